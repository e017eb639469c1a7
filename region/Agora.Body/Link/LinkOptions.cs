namespace Agora.Body.Link;

/// <summary>Where the service is, and how patient a link is with it.</summary>
public sealed record LinkOptions(Uri Address)
{
    public Credentials Credentials { get; init; } = new();

    /// <summary>
    /// Asked until the first time that it returns null, from any thread: why the region is not to link yet.
    /// </summary>
    public Func<string?> WhyWait { get; init; } = () => null;

    /// <summary>The longest that we stay silent. The protocol allows 2 s.</summary>
    public TimeSpan Heartbeat { get; init; } = TimeSpan.FromSeconds(1);

    /// <summary>How long the service may stay silent.</summary>
    public TimeSpan Patience { get; init; } = TimeSpan.FromSeconds(8);

    /// <summary>The wait before dialling again. It doubles up to <see cref="LongestRetry"/>.</summary>
    public TimeSpan FirstRetry { get; init; } = TimeSpan.FromMilliseconds(250);

    public TimeSpan LongestRetry { get; init; } = TimeSpan.FromSeconds(5);

    /// <summary>How many observations may wait to be sent, and commands to be started.</summary>
    public int QueueCapacity { get; init; } = 20_000;

    /// <summary>Reads <c>HOST:PORT</c>, which is cleartext, or an http or https URL.</summary>
    /// <exception cref="FormatException">It is neither.</exception>
    public static Uri ParseAddress(string text)
    {
        bool hasScheme = text.Contains("://", StringComparison.Ordinal);
        return Uri.TryCreate(hasScheme ? text : $"http://{text}", UriKind.Absolute, out Uri? address)
            && address is { Scheme: "http" or "https", PathAndQuery: "/" }
            && (hasScheme || text.EndsWith($":{address.Port}", StringComparison.Ordinal))
            ? address
            : throw new FormatException($"expected HOST:PORT or https://HOST:PORT, not \"{text}\"");
    }
}

using System.Diagnostics;
using Agora.V1;
using Grpc.Core;

namespace Agora.Body.Link;

/// <summary>
/// Keeps a link to the service, dialling again with back-off. However long a trouble lasts, it is
/// logged once.
/// </summary>
internal sealed class Dialer : IDisposable
{
    /// <summary>A link that lasted this long has put earlier troubles behind it.</summary>
    private static readonly TimeSpan Steady = TimeSpan.FromSeconds(10);

    private readonly Hello hello;
    private readonly LinkOptions options;
    private readonly IRegionLog log;
    private readonly Action wake;
    private readonly CancellationTokenSource stop = new();
    private readonly HashSet<StatusCode> troublesLogged = [];
    private readonly Stopwatch linkAge = new();
    private readonly Task dialling;
    private volatile ServiceLink? link;
    private bool logNextLink = true;

    /// <param name="wake">Called when <see cref="Link"/> changes or has new commands.</param>
    public Dialer(Hello hello, LinkOptions options, IRegionLog log, Action wake)
    {
        this.hello = hello;
        this.options = options;
        this.log = log;
        this.wake = wake;
        dialling = Task.Run(DialAsync);
    }

    /// <summary>The link that the service has welcomed, if there is one now.</summary>
    public ServiceLink? Link => link;

    /// <summary>The last link's welcome or trouble, as it would be logged.</summary>
    public string News { get; private set; } = "Dialling the service.";

    private string Service => $"the service at {options.Address.Authority}";

    public void Dispose()
    {
        stop.Cancel();
        Task.WaitAny(dialling);
        stop.Dispose();
    }

    private async Task DialAsync()
    {
        string firstNews = News;
        while (options.WhyWait() is { } reason)
        {
            if (News != reason)
            {
                log.Info(News = reason);
            }

            await Task.Delay(options.FirstRetry, stop.Token);
        }

        News = firstNews;
        TimeSpan retry = options.FirstRetry;
        while (true)
        {
            linkAge.Reset();
            Status status = await LinkOnceAsync();
            link = null;
            stop.Token.ThrowIfCancellationRequested();
            wake();

            if (linkAge.Elapsed >= Steady)
            {
                retry = options.FirstRetry;
                troublesLogged.Clear();
            }

            LogTrouble(status);

            // The jitter keeps a simulator's regions from dialling in step.
            await Task.Delay(retry * (1 - (Random.Shared.NextDouble() / 4)), stop.Token);
            retry = retry * 2 < options.LongestRetry ? retry * 2 : options.LongestRetry;
        }
    }

    private async Task<Status> LinkOnceAsync()
    {
        var attempt = new ServiceLink(options);
        try
        {
            return await attempt.RunAsync(hello, welcome => OnWelcome(attempt, welcome), wake, stop.Token);
        }
        catch (Exception error)
        {
            return new Status(StatusCode.Unavailable, error.Message);
        }
    }

    private void OnWelcome(ServiceLink welcomed, Welcome welcome)
    {
        linkAge.Start();
        troublesLogged.Remove(StatusCode.Unavailable);
        News = $"Linked to {Service}, which runs \"{welcome.Scenario}\".";
        if (logNextLink)
        {
            logNextLink = false;
            log.Info(News);
        }

        link = welcomed;
        wake();
    }

    private void LogTrouble(Status status)
    {
        // A dead service shows as any of several codes, by how far the call had come.
        (StatusCode trouble, string what) = status.StatusCode switch
        {
            StatusCode.Unavailable or StatusCode.Internal or StatusCode.Cancelled or StatusCode.Unknown =>
                (StatusCode.Unavailable, linkAge.IsRunning ? "Lost" : "Cannot reach"),
            StatusCode.DataLoss => (StatusCode.DataLoss, "Lost"),
            StatusCode refusal => (refusal, "Turned away by"),
        };
        string detail = status.Detail.TrimEnd('.');
        string why = trouble switch
        {
            StatusCode.Unauthenticated or StatusCode.PermissionDenied => options.Credentials.TokenAdvice,
            StatusCode.FailedPrecondition when detail.Contains("version", StringComparison.Ordinal) =>
                $"{detail}. Install the module that came with the service",
            StatusCode.Unavailable when !linkAge.IsRunning && !detail.Contains("[Agora]", StringComparison.Ordinal) =>
                $"{detail}. Start `agora serve`, or put its address into [Agora] as Service = \"HOST:PORT\". "
                + "That is its gRPC port, not the page's, with https:// only if it has TLS",
            _ => detail,
        };
        News = $"{what} {Service}: {why}. Trying again in the background.";
        if (troublesLogged.Add(trouble))
        {
            logNextLink = true;
            log.Warn(News);
        }
    }
}

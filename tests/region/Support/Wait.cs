using System.Diagnostics;

namespace Agora.Testing;

/// <summary>Waits for what other threads and processes do, with bounds that suit a loaded machine.</summary>
internal static class Wait
{
    /// <summary>What every time limit is multiplied by.</summary>
    public static double Patience { get; } =
        int.TryParse(Environment.GetEnvironmentVariable("AGORA_PATIENCE"), out int times) ? times : 1;

    public static void Until(string what, Func<bool> condition, double seconds = 30) =>
        For(what, () => condition() ? what : null, seconds);

    /// <summary>Returns the first thing that <paramref name="look"/> finds.</summary>
    public static T For<T>(string what, Func<T?> look, double seconds = 30, int pauseMs = 50)
        where T : class
    {
        seconds *= Patience;
        for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < seconds; Thread.Sleep(pauseMs))
        {
            if (look() is { } found)
            {
                return found;
            }
        }

        throw new TimeoutException($"waited {seconds} s in vain for: {what}");
    }
}

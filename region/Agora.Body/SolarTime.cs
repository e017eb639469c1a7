using Agora.V1;

namespace Agora.Body;

/// <summary>Tells the hour by a day cycle's sun, which rises at 6 and sets at 18 however long it is up.</summary>
public static class SolarTime
{
    private const int Samples = 288;
    private const int Halvings = 16;

    // A sun that rests on the horizon still gives light.
    private const double TwilightHeight = -0.1;

    /// <param name="now">How much of the cycle has passed, from 0 up to 1.</param>
    /// <param name="heightAt">The sine of the sun's angle above the horizon, at such a time.</param>
    public static Sun At(double now, Func<double, double> heightAt)
    {
        bool IsUp(double time) => heightAt(time - Math.Floor(time)) > 0;
        if (ToHorizon(now, -1, IsUp) is not { } since || ToHorizon(now, 1, IsUp) is not { } until)
        {
            return new Sun { Fixed = true, Hour = heightAt(now) > TwilightHeight ? 12 : 0 };
        }

        return new Sun { Hour = ((IsUp(now) ? 6 : 18) + (12 * since / (since + until))) % 24 };
    }

    // How far forward or back the sun crosses the horizon, or null if it never does.
    private static double? ToHorizon(double now, int direction, Func<double, bool> isUp)
    {
        bool wasUp = isUp(now);
        bool HasCrossed(double span) => isUp(now + (direction * span)) != wasUp;
        int sample = Enumerable.Range(1, Samples).FirstOrDefault(i => HasCrossed((double)i / Samples));
        if (sample == 0)
        {
            return null;
        }

        (double before, double after) = ((sample - 1.0) / Samples, (double)sample / Samples);
        for (int i = 0; i < Halvings; i++)
        {
            double middle = (before + after) / 2;
            (before, after) = HasCrossed(middle) ? (before, middle) : (middle, after);
        }

        return after;
    }
}

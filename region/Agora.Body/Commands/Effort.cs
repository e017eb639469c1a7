using Agora.V1;

namespace Agora.Body.Commands;

/// <summary>
/// What speed to ask of BulletSim, so that a walker keeps its pace. That engine pushes an avatar in proportion to
/// the speed that it lacks. At a human pace gravity is the stronger on a slope of some 30 degrees, such as the clear
/// ramp that builders lay over mesh stairs.
/// </summary>
public sealed class Effort
{
    // What any avatar walks with.
    private const double MostMetresPerSecond = 4.1;

    // What is added for the speed that it lacks now, and for the way that it has lost so far.
    private const double SpeedGain = 0.5;
    private const double DistanceGainPerSecond = 3;

    // One who turns away from a wall would leap.
    private const double SharpTurnRadians = 1;

    private (Vector Feet, double Seconds, double Heading)? last;
    private double extra;

    /// <summary>To be called once for each stride.</summary>
    public double Demand(Vector feet, double seconds, double headingRadians, double pace)
    {
        double room = Math.Max(0, MostMetresPerSecond - pace);
        double lack = 0;
        if (last is var (from, then, heading) && seconds > then && Ground.Turn(heading, headingRadians) < SharpTurnRadians)
        {
            double metres = ((feet.X - from.X) * Math.Cos(heading)) + ((feet.Y - from.Y) * Math.Sin(heading));
            lack = pace - (metres / (seconds - then));
            extra = Math.Clamp(extra + (DistanceGainPerSecond * lack * (seconds - then)), 0, room);
        }
        else
        {
            extra = 0;
        }

        last = (feet, seconds, headingRadians);
        return pace + Math.Clamp(extra + (SpeedGain * lack), 0, room);
    }
}

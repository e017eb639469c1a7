using System.Numerics;

namespace Agora.Body.Commands;

/// <summary>Someone else on the same floor, as seen from above.</summary>
public readonly record struct Passerby(Vector2 Position, Vector2 Velocity);

/// <summary>Chooses the step that is nearest to the wished one and runs into no one soon.</summary>
public static class Steering
{
    /// <summary>How near two middles come when the bodies touch, with a little to spare.</summary>
    public const float TouchingMetres = 0.72f;

    /// <summary>Under this the default physics engine does not move an avatar at all.</summary>
    public const double SlowestMetresPerSecond = 0.6;

    private const double ForesightSeconds = 2.5;

    // Costs are in radians of turn. Keeping right is a little cheaper, so that two who meet agree.
    private const double LeftCost = 0.15;
    private const double SlowCost = 0.3;
    private const double CollisionCost = 1.5;

    private static readonly double[] Turns = [0, -0.2, 0.2, -0.4, 0.4, -0.65, 0.65, -0.95, 0.95, -1.3, 1.3, -1.7, 1.7];

    /// <param name="metresLeft">To the end of the walk. Whoever stands beyond that is not in the way.</param>
    public static (double Heading, double Speed) Choose(
        Vector2 feet, double heading, double speed, double metresLeft, IReadOnlyList<Passerby> others)
    {
        (double Heading, double Speed, double Cost) best = (heading, speed, double.PositiveInfinity);
        foreach (double turn in Turns)
        {
            foreach (double pace in (ReadOnlySpan<double>)[speed, SlowestMetresPerSecond])
            {
                double cost = Math.Abs(turn) + (turn > 0 ? LeftCost : 0) + (pace < speed ? SlowCost : 0);
                if (cost >= best.Cost)
                {
                    continue;
                }

                // A slow step looks as far ahead in metres as a quick one, or it would only put
                // off what it does not avoid.
                (double sin, double cos) = Math.SinCos(heading + turn);
                var velocity = new Vector2((float)(cos * pace), (float)(sin * pace));
                double seconds = SecondsToCollision(feet, velocity, others);
                double haste = seconds * pace / speed;
                if (seconds * pace < metresLeft && haste < ForesightSeconds)
                {
                    cost += CollisionCost / (haste + 0.3);
                }

                best = cost < best.Cost ? (heading + turn, pace, cost) : best;
            }
        }

        return (best.Heading, best.Speed);
    }

    private static double SecondsToCollision(Vector2 feet, Vector2 velocity, IReadOnlyList<Passerby> others)
    {
        double soonest = double.PositiveInfinity;
        for (int i = 0; i < others.Count; i++)
        {
            Vector2 gap = others[i].Position - feet;
            Vector2 closing = velocity - others[i].Velocity;
            float approach = Vector2.Dot(gap, closing);
            float clearance = gap.LengthSquared() - (TouchingMetres * TouchingMetres);
            float discriminant = (approach * approach) - (closing.LengthSquared() * clearance);
            if (approach > 0.05f && discriminant > 0)
            {
                soonest = Math.Min(soonest, Math.Max(0, approach - Math.Sqrt(discriminant)) / closing.LengthSquared());
            }
        }

        return soonest;
    }
}

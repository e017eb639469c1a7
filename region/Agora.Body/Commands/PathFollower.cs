using Agora.V1;

namespace Agora.Body.Commands;

/// <summary>What <see cref="PathFollower"/> needs of an avatar.</summary>
public interface ILegs
{
    /// <summary>Where it stands, or null if it has left the region.</summary>
    Vector? Feet { get; }

    /// <summary>The physics engine's clock, so that a slow simulator does not pass for a wall.</summary>
    double Seconds { get; }

    /// <summary>Walks straight ahead for a few paces, or until the next call.</summary>
    void Stride(double headingRadians, double metresPerSecond);

    void Halt();
}

/// <summary>
/// Carries out a <c>Walk</c>. When something is in the way it steps aside, first to the right so
/// that two walkers who meet pass each other, and then gives up.
/// </summary>
public sealed class PathFollower(Walk walk, ILegs legs) : IActivity
{
    public const double GiveUpSeconds = 6;

    private const double UsualMetresPerSecond = 1.3;

    // Under this the default physics engine does not move an avatar at all.
    private const double SlowestMetresPerSecond = 0.6;
    private const double FastestMetresPerSecond = 4;

    // More than half of what the fastest walker covers in one of the simulator's frames.
    private const double ArrivalMetres = 0.2;
    private const double ProgressMetres = 0.2;

    private readonly double speed = walk.MetresPerSecond > 0
        ? Math.Clamp(walk.MetresPerSecond, SlowestMetresPerSecond, FastestMetresPerSecond)
        : UsualMetresPerSecond;

    private int next;
    private double closestMetres = double.PositiveInfinity;
    private double progressAt = legs.Seconds;

    public Ending? Poll()
    {
        if (legs.Feet is not { } feet)
        {
            return Ending.Failed("the NPC left the region");
        }

        while (next < walk.Path.Count && Ground.Distance(feet, walk.Path[next]) <= ArrivalMetres)
        {
            next++;
            closestMetres = double.PositiveInfinity;
        }

        if (next == walk.Path.Count)
        {
            legs.Halt();
            return Ending.Done;
        }

        Vector goal = walk.Path[next];
        double stalled = SecondsWithoutProgress(Ground.Distance(feet, goal));
        if (stalled >= GiveUpSeconds)
        {
            legs.Halt();
            return Ending.Failed(FormattableString.Invariant(
                $"stuck at ({feet.X:0.0}, {feet.Y:0.0}) on the way to ({goal.X:0.0}, {goal.Y:0.0})"));
        }

        legs.Stride(Ground.Heading(feet, goal) + Swerve(stalled), speed);
        return null;
    }

    public void Halt() => legs.Halt();

    private static double Swerve(double stalledSeconds) => stalledSeconds switch
    {
        >= 1 and < 1.8 => -Math.PI / 2,
        >= 3 and < 4.4 => Math.PI / 2,
        _ => 0,
    };

    private double SecondsWithoutProgress(double metresLeft)
    {
        if (metresLeft < closestMetres - ProgressMetres)
        {
            closestMetres = metresLeft;
            progressAt = legs.Seconds;
        }

        return legs.Seconds - progressAt;
    }
}

using Agora.V1;
using Vector2 = System.Numerics.Vector2;

namespace Agora.Body.Commands;

/// <summary>What <see cref="PathFollower"/> needs of an avatar.</summary>
public interface ILegs
{
    /// <summary>Where it stands, or null if it has left the region.</summary>
    Vector? Feet { get; }

    /// <summary>The physics engine's clock, so that a slow simulator does not pass for a wall.</summary>
    double Seconds { get; }

    /// <summary>Those within a few paces.</summary>
    IReadOnlyList<Passerby> Passersby();

    /// <summary>Walks straight ahead for a few paces, or until the next call.</summary>
    void Stride(double headingRadians, double metresPerSecond);

    void Halt();
}

/// <summary>
/// Carries out a <c>Walk</c>, in curves and round other people. When something is in the way it
/// steps aside, to the right and then to the left, and then gives up where it was stopped.
/// </summary>
public sealed class PathFollower(Walk walk, ILegs legs) : IActivity
{
    public const double GiveUpSeconds = 6;

    /// <summary>The longest that it then spends on taking its side-steps back.</summary>
    public const double ReturnSeconds = 1.5;

    private const double FastestMetresPerSecond = 4;

    // More than half of what the fastest walker covers in one of the simulator's frames.
    private const double ArrivalMetres = 0.2;
    private const double ProgressMetres = 0.2;
    private const double TurningRadiusMetres = 0.2;

    // A little more than a right angle, which would scrape along what is in the way.
    private const double SwerveRadians = 1.7;

    // One who has made way for someone is back on the path within this.
    private const float RejoinMetres = 2.5f;

    // A point that someone else stands on is reached from this far.
    private const double BesideMetres = 1.2;

    private readonly double speed = walk.MetresPerSecond > 0
        ? Math.Clamp(walk.MetresPerSecond, Steering.SlowestMetresPerSecond, FastestMetresPerSecond)
        : BodyRules.UsualMetresPerSecond;

    private int next;
    private Vector2? lastCorner;
    private Vector2 stoppedAt;
    private (double Heading, double Seconds)? lastStride;
    private double closestMetres = double.PositiveInfinity;
    private double progressAt = legs.Seconds;

    private Vector2 Corner => OnMap(walk.Path[next]);

    private bool IsLastLeg => next == walk.Path.Count - 1;

    public Ending? Poll()
    {
        if (legs.Feet is not { } position)
        {
            return Ending.Failed("the NPC left the region");
        }

        if (legs.Seconds == lastStride?.Seconds)
        {
            return null;
        }

        Vector2 feet = OnMap(position);
        IReadOnlyList<Passerby> others = legs.Passersby();
        lastCorner ??= feet;
        while (next < walk.Path.Count && HasReachedCorner(feet, others))
        {
            (lastCorner, closestMetres) = (Corner, double.PositiveInfinity);
            next++;
        }

        if (next == walk.Path.Count)
        {
            legs.Halt();
            return Ending.Done;
        }

        double stalled = SecondsWithoutProgress(Vector2.Distance(feet, Corner));
        if (stalled >= GiveUpSeconds)
        {
            return GiveUp(feet, stalled - GiveUpSeconds, others);
        }

        stoppedAt = stalled < 1 ? feet : stoppedAt;
        Stride(feet, Swerve(stalled), others);
        return null;
    }

    public void Halt() => legs.Halt();

    private static Vector2 OnMap(Vector point) => new((float)point.X, (float)point.Y);

    private static double Swerve(double stalledSeconds) => stalledSeconds switch
    {
        >= 1 and < 1.8 => -SwerveRadians,
        >= 3 and < 4.4 => SwerveRadians,
        _ => 0,
    };

    private bool HasReachedCorner(Vector2 feet, IReadOnlyList<Passerby> others)
    {
        Vector2 corner = Corner;
        float metres = Vector2.Distance(feet, corner);
        if (metres > BesideMetres)
        {
            return false;
        }

        return metres <= ArrivalMetres
            || (!IsLastLeg && Vector2.Dot(corner - lastCorner!.Value, corner - feet) < 0)
            || (IsLastLeg && others.Any(other =>
                other.Velocity.Length() < 0.3 && Vector2.Distance(other.Position, corner) < Steering.TouchingMetres));
    }

    private void Stride(Vector2 feet, double swerve, IReadOnlyList<Passerby> others)
    {
        // What it has stepped aside from is on the path, so it does not go back there.
        lastCorner = swerve == 0 ? lastCorner : feet;
        Vector2 back = lastCorner!.Value - Corner;
        float shortOfCorner = Math.Min(Vector2.Distance(feet, Corner), back.Length()) - RejoinMetres;
        Vector2 way = Corner - feet + (shortOfCorner > 0 ? Vector2.Normalize(back) * shortOfCorner : Vector2.Zero);
        double metresLeft = IsLastLeg ? Vector2.Distance(feet, Corner) : double.PositiveInfinity;
        (double heading, double pace) =
            Steering.Choose(feet, Math.Atan2(way.Y, way.X) + swerve, speed, metresLeft, others);

        // Near a corner a curve could become an orbit.
        if (lastStride is { } last && swerve == 0 && way.Length() > 3 * TurningRadiusMetres)
        {
            double most = speed * (legs.Seconds - last.Seconds) / TurningRadiusMetres;
            heading = last.Heading + Math.Clamp(Math.IEEERemainder(heading - last.Heading, Math.Tau), -most, most);
        }

        lastStride = (heading, legs.Seconds);
        legs.Stride(heading, pace);
    }

    // Goes back first, so that the reason and the last position say where the way is blocked.
    private Ending? GiveUp(Vector2 feet, double returningSeconds, IReadOnlyList<Passerby> others)
    {
        Vector2 back = stoppedAt - feet;
        if (back.Length() <= ArrivalMetres || returningSeconds >= ReturnSeconds)
        {
            legs.Halt();
            return Ending.Failed(WhyStuck(feet, others));
        }

        lastStride = (Math.Atan2(back.Y, back.X), legs.Seconds);
        legs.Stride(lastStride.Value.Heading, speed);
        return null;
    }

    private string WhyStuck(Vector2 feet, IReadOnlyList<Passerby> others)
    {
        string where = FormattableString.Invariant(
            $"stuck at ({feet.X:0.0}, {feet.Y:0.0}) on the way to ({Corner.X:0.0}, {Corner.Y:0.0})");

        // Whoever is beside or behind it may be stuck at the same thing.
        bool IsAhead(Vector2 gap) =>
            gap.Length() < BesideMetres && Vector2.Dot(gap, Vector2.Normalize(Corner - feet)) > gap.Length() / 2;
        return others.Any(other => IsAhead(other.Position - feet))
            ? $"{where}: someone is in the way"
            : where;
    }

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

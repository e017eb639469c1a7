using OpenMetaverse;

namespace Agora.Run;

/// <summary>A time for which the simulator listed an animation, in seconds.</summary>
internal sealed record Listing(UUID Animation, int Sequence, double Start, double Stop = double.PositiveInfinity);

/// <summary>A listed animation as a viewer plays it: one that does not loop ends, though it is still listed.</summary>
internal sealed record Playback(Listing Listing, Clip Clip)
{
    /// <summary>When it has faded out.</summary>
    public double End => Math.Min(
        Listing.Stop + Clip.File.EaseOutTime,
        Clip.File.Loop ? double.PositiveInfinity : Listing.Start + Clip.File.Length);

    /// <summary>A clip by itself, from time 0 on.</summary>
    public static Playback Of(Clip clip) => new(new Listing(UUID.Zero, 0, 0), clip);

    /// <summary>From 0 to 1: how much of it shows.</summary>
    public float Weight(double time) =>
        Ease(time - Listing.Start, Clip.File.EaseInTime) * Ease(End - time, Clip.File.EaseOutTime);

    public bool MovesAt(double time) => Weight(time) > 0 && Clip.MovesAt(time - Listing.Start);

    public float Moment(double time) => Clip.Moment(time - Listing.Start);

    private static float Ease(double seconds, float length)
    {
        float share = (float)Math.Clamp(seconds / Math.Max(length, 1e-3), 0, 1);
        return share * share * (3 - (2 * share));
    }
}

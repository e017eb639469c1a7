using OpenMetaverse;

namespace Agora.Run;

/// <summary>What a client knows of an avatar at one time.</summary>
/// <param name="Animations">All that the simulator has listed for it so far, except what has no asset.</param>
internal sealed record Sighting(
    uint LocalId, double Time, Frame Place, bool IsOnASeat, AvatarAppearanceEventArgs Look, Playback[] Animations)
{
    public double Heading => Vector3.UnitX * Place.Turn is var ahead ? Math.Atan2(ahead.Y, ahead.X) : 0;

    public Playback[] PlayingAt(double time) => [.. Animations.Where(one => one.Weight(time) > 0)];
}

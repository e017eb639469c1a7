using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Motions;

/// <summary>
/// The animations that an NPC has been told to play. A viewer plays one that does not loop only once, however long
/// the simulator lists it, so one that shows an activity is started again and again.
/// </summary>
internal sealed class Playlist(ScenePresence avatar)
{
    // Between two rounds of an activity the service stops its animation and starts it again, which would show.
    private const double GraceSeconds = 0.08;

    private readonly Dictionary<UUID, Playing> playing = [];

    private static double Now => Environment.TickCount64 / 1000.0;

    /// <param name="period">For an activity: the seconds between starts, which are infinite for a loop.</param>
    public void Play(UUID animation, double? period)
    {
        if (period is not null && playing.GetValueOrDefault(animation) is { Period: not null } old
            && avatar.Animator.Animations.HasAnimation(animation))
        {
            old.End = double.PositiveInfinity;
            return;
        }

        Remove(animation);
        playing[animation] = new Playing(period);
        avatar.Animator.AddAnimation(animation, UUID.Zero);
    }

    public void Stop(UUID animation)
    {
        if (playing.GetValueOrDefault(animation) is { Period: not null } repeated)
        {
            repeated.End = Now + GraceSeconds;
        }
        else
        {
            Remove(animation);
        }
    }

    public void StopAll()
    {
        foreach (UUID animation in playing.Keys)
        {
            Remove(animation);
        }
    }

    /// <summary>Call it every frame.</summary>
    public void Refresh()
    {
        foreach ((UUID animation, Playing one) in playing)
        {
            if (Now >= one.End)
            {
                Remove(animation);
            }
            else if (Now - one.Start >= one.Period)
            {
                one.Start = Now;
                avatar.Animator.RemoveAnimation(animation, allowNoDefault: false);
                avatar.Animator.AddAnimation(animation, UUID.Zero);
            }
        }
    }

    private void Remove(UUID animation)
    {
        if (playing.Remove(animation))
        {
            avatar.Animator.RemoveAnimation(animation, allowNoDefault: false);
        }
    }

    /// <param name="Period">Null unless it is repeated.</param>
    private sealed record Playing(double? Period)
    {
        public double Start { get; set; } = Now;

        public double End { get; set; } = double.PositiveInfinity;
    }
}

using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>
/// Takes off an NPC what its last seat's scripts put on it. They count on a viewer, which ends a seat's
/// animations when its avatar stands up, and an NPC has none.
/// </summary>
internal sealed class SeatLeftovers(ScenePresence avatar)
{
    private const string SittingState = "SIT";

    // A slow script may pose a sitter who has gone already.
    private const uint FramesToWatch = 330;

    // The prims of the seats that it has been on lately, each with the last frame in which it was.
    private readonly Dictionary<UUID, uint> prims = [];
    private SceneObjectGroup? seat;
    private UUID ownSitting;

    /// <summary>To be called each frame, since a script can unseat an NPC too.</summary>
    public void Sweep()
    {
        uint frame = avatar.Scene.Frame;
        SceneObjectGroup? left = seat;
        seat = avatar.ParentPart?.ParentGroup;
        if (left is not null && left != seat)
        {
            Array.ForEach(left.Parts, prim => prims[prim.UUID] = frame);
            avatar.Overrides.SetOverride(SittingState, ownSitting);
        }
        else if (seat is null)
        {
            ownSitting = avatar.Overrides.GetOverriddenAnimation(SittingState);
        }

        if (prims.Count == 0)
        {
            return;
        }

        foreach ((UUID prim, uint since) in prims)
        {
            if (frame - since > FramesToWatch || seat?.ContainsPart(prim) == true)
            {
                prims.Remove(prim);
            }
        }

        avatar.Animator.Animations.GetArrays(out UUID[] animations, out _, out UUID[] sources);
        foreach ((UUID animation, _) in animations.Zip(sources).Where(each => prims.ContainsKey(each.Second)))
        {
            avatar.Animator.RemoveAnimation(animation, allowNoDefault: false);
        }

        foreach (SceneObjectGroup prop in avatar.GetAttachments().Where(IsProp))
        {
            avatar.RemoveAttachment(prop);
            avatar.Scene.DeleteSceneObject(prop, silent: false);
        }
    }

    // Such as a book or a cup. What the module has put in a hand has an item's id.
    private bool IsProp(SceneObjectGroup worn) => worn.FromItemID.IsZero() && prims.ContainsKey(worn.RezzerID);
}

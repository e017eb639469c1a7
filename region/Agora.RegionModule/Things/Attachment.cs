using Agora.Body.Scripts;
using Agora.RegionModule.Furnishing;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Things;

/// <summary>
/// An object that an NPC wears for a while. It keeps its UUID and its running scripts, and comes off
/// with all that attaching changed set right again.
/// </summary>
internal sealed class Attachment
{
    private readonly (SceneObjectPart Prim, UUID Owner, UUID LastOwner)[] owners;
    private readonly byte lastPoint;
    private readonly Vector3 lastOffset;

    public Attachment(SceneObjectGroup thing, ScenePresence wearer)
    {
        Thing = thing;
        Wearer = wearer;
        Owner = thing.OwnerID;
        owners = [.. thing.Parts.Select(prim => (prim, prim.OwnerID, prim.LastOwnerID))];
        (lastPoint, lastOffset) = (thing.RootPart.Shape.LastAttachPoint, thing.RootPart.AttachedPos);
    }

    public SceneObjectGroup Thing { get; }

    public ScenePresence Wearer { get; }

    /// <summary>Whose it really is.</summary>
    public UUID Owner { get; }

    /// <summary>Takes it out of the region's database too. Call <see cref="TakeOff"/> even if this fails.</summary>
    public bool PutOn(string bodyPart, Grip grip)
    {
        // Viewers are shown an attachment only while its owner is in the region.
        Thing.SetOwnerId(Wearer.UUID);
        (Vector3 Offset, Quaternion Turn)? held = grip == Grip.Plain ? Grasp.Read(Thing)?.On(bodyPart) : null;
        bool attached = Thing.Scene.AttachmentsModule?.AttachObject(
            Wearer, Thing, (uint)Grasp.PointOf(bodyPart), silent: false, addToInventory: false, append: true) == true;
        if (attached && held is { } place)
        {
            Place(Thing, place.Offset, place.Turn);
        }
        else if (attached)
        {
            Adjust(grip);
        }

        return attached;
    }

    /// <summary>Moves something that is worn, in the frame of its attachment point.</summary>
    public static void Place(SceneObjectGroup worn, Vector3 offset, Quaternion turn)
    {
        worn.RootPart.AttachedPos = offset;
        worn.AbsolutePosition = offset;
        worn.UpdateGroupRotationR(turn);
        worn.ScheduleGroupForFullUpdate();
    }

    public void Adjust(Grip grip) => Place(
        Thing, grip.Offset.ToScene(), Quaternion.CreateFromEulers(grip.TurnDegrees.ToScene() * Utils.DEG_TO_RAD));

    // The simulator's own way to drop a thing does nothing on a parcel where the NPC may not build.
    public void TakeOff(Pose pose)
    {
        Wearer.RemoveAttachment(Thing);
        Thing.AttachedAvatar = UUID.Zero;
        Thing.ClearPartAttachmentData();
        Thing.IsAttachment = false;
        Thing.RootPart.SetParentLocalId(0);
        (Thing.RootPart.Shape.LastAttachPoint, Thing.RootPart.AttachedPos) = (lastPoint, lastOffset);
        foreach ((SceneObjectPart prim, UUID owner, UUID lastOwner) in owners)
        {
            (prim.OwnerID, prim.LastOwnerID) = (owner, lastOwner);
        }

        Thing.AbsolutePosition = pose.At();
        Thing.UpdateGroupRotationR(pose.Turn());
        if (Thing.RootPart.PhysActor is null)
        {
            Thing.ApplyPhysics();
        }

        Thing.Scene.EventManager.TriggerOnAttach(Thing.LocalId, Thing.UUID, UUID.Zero);
        Thing.Scene.EventManager.TriggerParcelPrimCountTainted();
        Thing.ScheduleGroupForFullUpdate();
    }
}

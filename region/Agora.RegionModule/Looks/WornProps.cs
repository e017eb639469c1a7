using Agora.RegionModule.Things;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Looks;

/// <summary>
/// Objects that NPCs wear for a while, one each, and that are no entities. Only the driver's thread may call it.
/// </summary>
internal sealed class WornProps(Scene scene)
{
    // A smith puts his hammer away after each round of work, and takes it up again at once.
    private const long LingerMs = 400;

    private readonly Dictionary<ScenePresence, (object Order, SceneObjectGroup Thing)> worn = [];
    private readonly Dictionary<ScenePresence, long> goneBy = [];

    /// <summary>Keeps what the avatar wears, if it was put on for an equal order, and returns whether it was.</summary>
    public bool Keep(ScenePresence avatar, object order)
    {
        if (worn.TryGetValue(avatar, out var old) && old.Order.Equals(order) && !old.Thing.IsDeleted)
        {
            goneBy.Remove(avatar);
            return true;
        }

        return false;
    }

    /// <summary>Puts on an object that is in no scene yet, in place of the last. False if that fails.</summary>
    public bool PutOn(
        ScenePresence avatar,
        object order,
        SceneObjectGroup thing,
        AttachmentPoint point,
        Vector3 offset,
        Quaternion turn)
    {
        Delete(avatar);
        thing.AbsolutePosition = avatar.AbsolutePosition;
        scene.AddNewSceneObject(thing, attachToBackup: false, sendClientUpdates: false);

        // Viewers are shown an attachment only while its owner is in the region.
        thing.SetOwnerId(avatar.UUID);
        if (scene.AttachmentsModule?.AttachObject(
            avatar, thing, (uint)point, silent: false, addToInventory: false, append: true) != true)
        {
            scene.DeleteSceneObject(thing, silent: true);
            return false;
        }

        Attachment.Place(thing, offset, turn);
        worn[avatar] = (order, thing);
        return true;
    }

    /// <summary>It goes in a moment, unless it is asked for again.</summary>
    public void TakeOff(ScenePresence avatar) => goneBy.TryAdd(avatar, Environment.TickCount64 + LingerMs);

    /// <summary>Call it every frame.</summary>
    public void Sweep()
    {
        foreach (ScenePresence avatar in worn.Keys.Concat(goneBy.Keys).Where(IsDue).ToList())
        {
            Delete(avatar);
        }

        bool IsDue(ScenePresence avatar) =>
            avatar.IsDeleted || Environment.TickCount64 >= goneBy.GetValueOrDefault(avatar, long.MaxValue);
    }

    public void Clear() => worn.Keys.ToList().ForEach(Delete);

    private void Delete(ScenePresence avatar)
    {
        goneBy.Remove(avatar);
        if (worn.Remove(avatar, out var old) && !old.Thing.IsDeleted && !avatar.IsDeleted)
        {
            avatar.RemoveAttachment(old.Thing);
            scene.DeleteSceneObject(old.Thing, silent: false);
        }
    }
}

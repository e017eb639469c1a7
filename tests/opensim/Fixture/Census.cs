using System.Text;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;
using OpenSim.Region.Framework.Scenes.Serialization;
using PermissionMask = OpenSim.Framework.PermissionMask;

namespace Agora.Fixture;

// Counting objects, and filling a prim's contents.
internal sealed partial class Builder
{
    public SeenObject[] Do(Census _) =>
    [
        .. scene.GetSceneObjectGroups().Where(thing => !thing.IsDeleted).Select(thing => new SeenObject(
            thing.UUID.ToString(),
            thing.Name,
            thing.OwnerID.ToString(),
            scene.GetScenePresence(thing.AttachedAvatar)?.Name ?? "",
            new Point(thing.AbsolutePosition.X, thing.AbsolutePosition.Y, thing.AbsolutePosition.Z),
            thing.PrimCount,
            [.. thing.RootPart.Inventory.GetInventoryItems().Select(item => item.Name).Order()],
            Running(thing))),
    ];

    public double Do(GroundAt point) => scene.Heightmap[point.X, point.Y];

    public void Do(ForbidBuilding _)
    {
        ILandObject parcel = scene.LandChannel.GetLandObject(128, 128);
        parcel.LandData.Flags &= ~(uint)(ParcelFlags.CreateObjects | ParcelFlags.CreateGroupObjects);
        scene.LandChannel.UpdateLandObject(parcel.LandData.LocalID, parcel.LandData);
    }

    public void Do(Shelve shelve)
    {
        SceneObjectGroup thing = Prim(shelve.Id).ParentGroup;
        Stock(
            shelve.Shelf,
            thing.Name,
            AssetType.Object,
            SceneObjectSerializer.ToOriginalXmlFormat(thing, doScriptStates: false));
        scene.DeleteSceneObject(thing, silent: false);
    }

    public string Do(Wearable wearable)
    {
        SceneObjectGroup thing = Prim(wearable.Id).ParentGroup;
        string xml = SceneObjectSerializer.ToOriginalXmlFormat(thing, doScriptStates: false);
        scene.DeleteSceneObject(thing, silent: false);
        var look = new AvatarAppearance();
        look.SetAttachment((int)AttachmentPoint.Chest, UUID.Random(), Store("worn", AssetType.Object, xml));
        return Util.GetFormattedXml((OpenMetaverse.StructuredData.OSD)look.PackForNotecard());
    }

    public string Do(Deposit deposit) => deposit.Text is { } text
        ? Stock(
            deposit.Shelf,
            deposit.Name,
            AssetType.Notecard,
            "Linden text version 2\n{\nLLEmbeddedItems version 1\n{\ncount 0\n}\n"
                + $"Text length {Encoding.UTF8.GetByteCount(text)}\n{text}}}")
        : Stock(
            deposit.Shelf,
            deposit.Name,
            deposit.IsSound ? AssetType.Sound : AssetType.Animation,
            "The simulator never reads it.");

    private UUID Store(string name, AssetType type, string data)
    {
        var asset = new AssetBase(UUID.Random(), name, (sbyte)type, UUID.Zero.ToString())
        {
            Data = Encoding.UTF8.GetBytes(data),
        };
        scene.AssetService.Store(asset);
        return asset.FullID;
    }

    private string Stock(string shelf, string name, AssetType type, string data)
    {
        SceneObjectPart prim = Prim(shelf);
        var item = new TaskInventoryItem
        {
            ItemID = UUID.Random(),
            AssetID = Store(name, type, data),
            Name = name,
            Description = "",
            Type = (int)type,
            InvType = (int)Enum.Parse<InventoryType>(type.ToString()),
            OwnerID = prim.OwnerID,
            BasePermissions = (uint)PermissionMask.All,
            CurrentPermissions = (uint)PermissionMask.All,
        };
        prim.Inventory.AddInventoryItem(item, allowedDrop: false);
        scene.ForceSceneObjectBackup(prim.ParentGroup);
        return item.AssetID.ToString();
    }
}

using System.Text;
using OpenMetaverse;
using OpenMetaverse.Assets;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;
using OpenSim.Region.Framework.Scenes.Serialization;

namespace Agora.Fixture;

// Filling a prim's contents.
internal sealed partial class Builder
{
    public void Do(PutNotecard put)
    {
        var notecard = new AssetNotecard { BodyText = put.Text };
        notecard.Encode();
        Stow(Prim(put.Id), put.Name, AssetType.Notecard, InventoryType.Notecard, notecard.AssetData);
    }

    public void Do(PutObject put)
    {
        SceneObjectPart holder = Prim(put.Id);
        PrimitiveBaseShape shape = PrimitiveBaseShape.CreateBox();
        shape.Scale = new Vector3(0.5f);
        var box = new SceneObjectGroup(holder.OwnerID, holder.AbsolutePosition, shape) { Name = put.Name };
        scene.AddNewSceneObject(box, attachToBackup: false);
        Stow(box.RootPart, "script", AssetType.LSLText, InventoryType.LSL, Encoding.UTF8.GetBytes(put.Script));
        byte[] xml = Encoding.UTF8.GetBytes(SceneObjectSerializer.ToOriginalXmlFormat(box));
        scene.DeleteSceneObject(box, silent: false);
        Stow(holder, put.Name, AssetType.Object, InventoryType.Object, xml);
    }

    public Placed Do(PutScript put) => new(put.Id, AddScript(Prim(put.Id), put.Script));

    public void Do(SaveObjects _) => scene.Backup(forced: true);

    public Counted[] Do(ListObjects _) => [.. scene.GetSceneObjectGroups().Select(each => new Counted(
        each.UUID.ToString(),
        each.Name,
        each.RootPart.Description,
        new Point(each.AbsolutePosition.X, each.AbsolutePosition.Y, each.AbsolutePosition.Z),
        each.IsAttachment ? each.AttachedAvatar.ToString() : ""))];

    private void Stow(SceneObjectPart prim, string name, AssetType type, InventoryType sort, byte[] data)
    {
        const uint Full = (uint)OpenSim.Framework.PermissionMask.All;
        var asset = new AssetBase(UUID.Random(), name, (sbyte)type, prim.OwnerID.ToString()) { Data = data };
        scene.AssetService.Store(asset);
        var item = new TaskInventoryItem
        {
            ItemID = UUID.Random(),
            AssetID = asset.FullID,
            Name = name,
            Description = "",
            Type = (int)type,
            InvType = (int)sort,
            OwnerID = prim.OwnerID,
            BasePermissions = Full,
            CurrentPermissions = Full,
            NextPermissions = Full,
        };
        prim.Inventory.AddInventoryItemExclusive(item, allowedDrop: false);
    }
}

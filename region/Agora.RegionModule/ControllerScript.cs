using System.Text;
using Agora.Body;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;
using PermissionMask = OpenSim.Framework.PermissionMask;

namespace Agora.RegionModule;

/// <summary>Puts the LSL controller on NPCs, in a tiny clear prim, for the simulator's script engine to run.</summary>
internal sealed class ControllerScript(Scene scene, string source)
{
    private const string Name = "npc_controller";

    private static readonly UUID ClearTexture = new("8dcd4a48-2d37-4909-9f78-f7a9eb4ef903");

    // Named after its text, so that the asset store gains one asset for each version and no more.
    private readonly UUID assetId = new(NpcIdentity.IdOf(source));
    private bool stored;

    /// <summary>Returns null once the script is started, or else why it is not.</summary>
    public string? Attach(ScenePresence wearer, UUID primId)
    {
        if (scene.RegionInfo.RegionSettings.DisableScripts || scene.AttachmentsModule is null)
        {
            return "scripts or attachments are switched off in this region";
        }

        // It starts out as the estate owner's, since a parcel may refuse other people's scripts.
        SceneObjectGroup prim = MakePrim(primId, scene.RegionInfo.EstateSettings.EstateOwner, wearer.AbsolutePosition);
        scene.AddNewSceneObject(prim, attachToBackup: false, sendClientUpdates: false);
        TaskInventoryItem script = MakeScript(prim.RootPart, wearer.UUID);
        prim.RootPart.Inventory.AddInventoryItem(script, allowedDrop: false);
        var errors = prim.RootPart.Inventory.CreateScriptInstanceEr(
            script.ItemID, 0, postOnRez: false, scene.DefaultScriptEngine, 0);

        prim.SetOwnerId(wearer.UUID);
        if (errors.Count == 0 && scene.AttachmentsModule.AttachObject(
            wearer, prim, (uint)AttachmentPoint.Root, silent: false, addToInventory: false, append: true))
        {
            prim.ResumeScripts();
            return null;
        }

        scene.DeleteSceneObject(prim, silent: true);
        return errors.Count > 0
            ? $"the controller script does not compile: {errors[0]}"
            : "the controller could not be attached";
    }

    private static SceneObjectGroup MakePrim(UUID id, UUID owner, Vector3 position)
    {
        PrimitiveBaseShape shape = PrimitiveBaseShape.CreateBox();
        shape.Scale = new Vector3(0.01f);
        shape.Textures = new Primitive.TextureEntry(ClearTexture);
        var part = new SceneObjectPart(owner, shape, position, Quaternion.Identity, Vector3.Zero)
        {
            UUID = id,
            Name = Name,
        };
        part.AddFlag(PrimFlags.Phantom);
        return new SceneObjectGroup(part);
    }

    private TaskInventoryItem MakeScript(SceneObjectPart prim, UUID owner)
    {
        if (!stored)
        {
            scene.AssetService.Store(new AssetBase(assetId, Name, (sbyte)AssetType.LSLText, prim.OwnerID.ToString())
            {
                Data = Encoding.UTF8.GetBytes(source),
            });
            stored = true;
        }

        return new TaskInventoryItem
        {
            ItemID = UUID.Random(),
            AssetID = assetId,
            Name = Name,
            Description = "",
            Type = (int)AssetType.LSLText,
            InvType = (int)InventoryType.LSL,
            OwnerID = owner,
            CreatorID = owner,
            BasePermissions = (uint)PermissionMask.All,
            CurrentPermissions = (uint)PermissionMask.All,
        };
    }
}

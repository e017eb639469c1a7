using System.Collections.Concurrent;
using System.Text;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;
using OpenSim.Region.Framework.Scenes.Animation;

namespace Agora.Fixture;

/// <summary>
/// Does in one region what a builder would do with a viewer. A request is answered by the public
/// <c>Do</c> that takes its type, in this part of the class or another.
/// </summary>
internal sealed partial class Builder
{
    private readonly Scene scene;
    private readonly ConcurrentQueue<Line> objectChat = [];

    public Builder(Scene scene)
    {
        this.scene = scene;
        scene.EventManager.OnChatFromWorld += Overhear;
        scene.EventManager.OnChatBroadcast += Overhear;
    }

    private IEnvironmentModule Sky => scene.RequestModuleInterface<IEnvironmentModule>();

    public Seen Do(Look _) => new(
        scene.PhysicsScene.EngineType,
        Sky.GetRegionSunDir(0).Z,
        [.. scene.GetScenePresences().Where(avatar => !avatar.IsDeleted).Select(Describe)],
        [.. objectChat]);

    public void Do(Move move) => Prim(move.Id).ParentGroup.UpdateGroupRotationPR(
        ToScene(move.Centre),
        move.HeadingRadians is { } heading
            ? Quaternion.CreateFromEulers(0, 0, (float)heading)
            : Prim(move.Id).ParentGroup.GroupRotation);

    public void Do(RemoveScript remove) => Prim(remove.Id).Inventory.GetInventoryItems(InventoryType.LSL)
        .ForEach(script => Prim(remove.Id).Inventory.RemoveInventoryItem(script.ItemID));

    public void Do(Remove remove)
    {
        if (Prim(remove.Id) is { } prim)
        {
            scene.DeleteSceneObject(prim.ParentGroup, silent: false);
        }
        else
        {
            scene.CloseAgent(new UUID(remove.Id), force: true);
        }
    }

    private static Vector3 ToScene(Point point) => new((float)point.X, (float)point.Y, (float)point.Z);

    private static SeenAvatar Describe(ScenePresence avatar)
    {
        Vector3 middle = avatar.AbsolutePosition;
        avatar.GetWorldRotation().GetEulerAngles(out _, out _, out float heading);
        avatar.Animator.Animations.GetArrays(out UUID[] animations, out _, out _);
        return new SeenAvatar(
            avatar.UUID.ToString(),
            avatar.Name,
            avatar.IsNPC,
            new Point(middle.X, middle.Y, middle.Z),
            heading,
            avatar.Velocity.Length(),
            avatar.ParentPart?.UUID.ToString() ?? (avatar.SitGround ? "ground" : ""),
            [.. animations.Select(DefaultAvatarAnimations.GetDefaultAnimationName)],
            [.. avatar.GetAttachments().Select(worn => new Worn(worn.UUID.ToString(), worn.Name, Running(worn)))]);
    }

    // RunningScriptCount is always 0 under YEngine. What is just being put on or deleted has no scene or no inventory.
    private static int Running(SceneObjectGroup worn) =>
        worn is { Scene: { } scene, RootPart.Inventory: { } inventory }
            ? inventory.GetInventoryList().Count(scene.RequestModuleInterface<IScriptModule>().GetScriptState)
            : 0;

    private SceneObjectPart Prim(string id) => scene.GetSceneObjectPart(new UUID(id));

    private void Overhear(object sender, OSChatMessage chat) =>
        objectChat.Enqueue(new Line(chat.SenderUUID.ToString(), chat.From, chat.Message, chat.Type.ToString()));

    public void Do(Prepare prepare)
    {
        ViewerEnvironment sky = Sky.GetRegionEnvironment().Clone();

        // The stock sun is up from 0.125 of its day to 0.875.
        double part = 0.125 + (0.75 * (prepare.Hour - 6) / 12);
        long secondsIntoDay = DateTimeOffset.UtcNow.ToUnixTimeSeconds() % sky.DayLength;
        sky.DayOffset = (int)((part * sky.DayLength) - secondsIntoDay);
        Sky.StoreOnRegion(sky);

        scene.RegionInfo.EstateSettings.AddEstateManager(new UUID(prepare.Manager));
        LandData parcel = scene.LandChannel.GetLandObject(128, 128).LandData;
        uint otherScripts = (uint)(ParcelFlags.AllowOtherScripts | ParcelFlags.AllowGroupScripts);
        parcel.Flags = prepare.BarOtherScripts ? parcel.Flags & ~otherScripts : parcel.Flags | otherScripts;
    }

    public Placed Do(Place place)
    {
        SceneObjectGroup box = RezBox(place, ToScene(place.Centre));
        if (place.Twin is not null)
        {
            box.LinkToGroup(RezBox(place, ToScene(place.Centre) + ToScene(place.Twin)));
        }

        string[] errors = place.Script is null ? [] : AddScript(box.RootPart, place.Script);
        box.HasGroupChanged = true;
        return new Placed(box.UUID.ToString(), errors);
    }

    private SceneObjectGroup RezBox(Place place, Vector3 centre)
    {
        PrimitiveBaseShape shape = PrimitiveBaseShape.CreateBox();
        shape.Scale = ToScene(place.Size);
        var turn = Quaternion.CreateFromEulers(0, 0, (float)double.DegreesToRadians(place.TurnDegrees));
        var box = new SceneObjectGroup(new UUID(place.Owner), centre, turn, shape) { Name = place.Name };
        if (place.Phantom)
        {
            box.RootPart.AddFlag(PrimFlags.Phantom);
        }

        scene.AddNewSceneObject(box, attachToBackup: true);
        return box;
    }

    private string[] AddScript(SceneObjectPart prim, string source)
    {
        var asset = new AssetBase(UUID.Random(), "script", (sbyte)AssetType.LSLText, prim.OwnerID.ToString())
        {
            Data = Encoding.UTF8.GetBytes(source),
        };
        scene.AssetService.Store(asset);
        var item = new TaskInventoryItem
        {
            ItemID = UUID.Random(),
            AssetID = asset.FullID,
            Name = "script",
            Description = "",
            Type = (int)AssetType.LSLText,
            InvType = (int)InventoryType.LSL,
            OwnerID = prim.OwnerID,
        };
        prim.Inventory.AddInventoryItem(item, allowedDrop: false);
        var errors = prim.Inventory.CreateScriptInstanceEr(item.ItemID, 0, false, scene.DefaultScriptEngine, 0);
        prim.ParentGroup.ResumeScripts();
        return [.. errors.Cast<string>()];
    }
}

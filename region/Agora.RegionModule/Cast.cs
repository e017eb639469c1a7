using Agora.Body;
using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;
using Action = Agora.V1.Command.ActionOneofCase;

namespace Agora.RegionModule;

/// <summary>
/// The NPCs that the module has made in one region. They outlast a link, so a service that comes
/// back finds them where they stood. Only the driver's thread may call it.
/// </summary>
internal sealed class Cast(
    Scene scene, INPCModule simulator, ScriptChannel scripts, ModuleSettings settings, RegionLog log)
{
    /// <summary>What <see cref="Start"/> can do.</summary>
    public static readonly Capability[] Capabilities =
        [Capability.Walk, Capability.Animate, Capability.Speak, Capability.Sit, Capability.Touch, Capability.Custom];

    private readonly Dictionary<UUID, Npc> members = [];
    private readonly ControllerScript controllerScript = new(scene, settings.ControllerSource);

    /// <summary>Returns our NPC with this UUID, if it is in the region.</summary>
    public Npc? Find(UUID id) => members.GetValueOrDefault(id) is { IsPresent: true } npc ? npc : null;

    /// <summary>Returns the NPC whose controller this very prim is.</summary>
    public Npc? WearerOf(SceneObjectPart prim) =>
        Find(prim.ParentGroup.AttachedAvatar) is { } npc && npc.ControllerPrim == prim.UUID ? npc : null;

    public IActivity Start(Command command)
    {
        var id = new UUID(NpcIdentity.Id(scene.RegionInfo.RegionID.Guid, command.Character));
        return (command.ActionCase, Find(id)) switch
        {
            (Action.Spawn, null) => Spawn(id, command.Character, command.Spawn),
            (Action.Spawn, _) => Spawned(id),
            (Action.Despawn, _) => Despawn(id),
            (_, null) => Ending.Failed($"{command.Character} has no NPC"),
            (Action.Walk, { } npc) => npc.Walk(command.Walk, WalkDivisor()),
            (Action.Face, { } npc) => npc.Face(command.Face),
            (Action.Animate, { } npc) => npc.Animate(command.Animate),
            (Action.Say, { } npc) => npc.Say(command.Say),
            (Action.Sit, { } npc) => npc.Sit(command.Sit),
            (Action.Stand, { } npc) => npc.Stand(),
            (Action.Touch, { } npc) => npc.Touch(command.Touch),
            (Action.Custom, { ControllerTrouble: { } trouble }) => Ending.Failed(trouble),
            (Action.Custom, { } npc) => npc.Controller.Start(command.Custom),
            _ => Ending.Failed($"the region module cannot carry out {command.ActionCase}"),
        };
    }

    public void StopAnimations()
    {
        foreach (Npc npc in members.Values.Where(npc => npc.IsPresent))
        {
            npc.StopAnimations();
        }
    }

    /// <summary>Removes every NPC.</summary>
    public void Dismiss() => members.Keys.ToList().ForEach(id => Despawn(id));

    private static Ending Spawned(UUID id) => Ending.Done with { EntityId = id.ToString() };

    private Ending Spawn(UUID id, string character, Spawn spawn)
    {
        // A closing region removes its avatars, and the service asks for them again.
        if (scene.ShuttingDown)
        {
            return Ending.Failed("the region is shutting down");
        }

        // The simulator keeps the UUID of an NPC that was kicked out, and would refuse it.
        Despawn(id);

        string displayName = string.IsNullOrWhiteSpace(spawn.DisplayName) ? character : spawn.DisplayName;
        (string first, string last) = NpcIdentity.Name(displayName, settings.LastName);
        var appearance = new AvatarAppearance();
        Vector3 middle = OnOrAboveGround(spawn.Position) + new Vector3(0, 0, appearance.AvatarBoxSize.Z / 2);

        // Any script that may call osNpc functions could drive an NPC without an owner.
        UUID owner = scene.RegionInfo.EstateSettings.EstateOwner;
        simulator.CreateNPC(
            first, last, middle, id, owner, groupTitle: "", groupID: UUID.Zero, senseAsAgent: true, scene, appearance);
        if (scene.GetScenePresence(id) is not { } avatar)
        {
            const string Full =
                "the region is full of avatars; raise [NPC] MaxNumberNPCsPerScene, which counts visitors too";
            log.WarnOnce($"Cannot make an NPC: {Full}.");
            return Ending.Failed(Full);
        }

        avatar.Rotation = Coordinates.Facing(spawn.HeadingRadians);
        var npc = new Npc(character, displayName, avatar, simulator, scripts);
        members[id] = npc;
        npc.ControllerTrouble = controllerScript.Attach(avatar, npc.ControllerPrim);
        if (npc.ControllerTrouble is not null)
        {
            log.WarnOnce($"Custom actions will fail: {npc.ControllerTrouble}.");
        }

        return Spawned(id);
    }

    private Ending Despawn(UUID id)
    {
        members.Remove(id);
        simulator.DeleteNPC(id, scene);
        return Ending.Done;
    }

    private Vector3 OnOrAboveGround(Vector? wanted)
    {
        Vector3 point = wanted?.ToScene() ?? Vector3.Zero;
        float x = Math.Clamp(point.X, 1, scene.RegionInfo.RegionSizeX - 1);
        float y = Math.Clamp(point.Y, 1, scene.RegionInfo.RegionSizeY - 1);
        return new Vector3(x, y, Math.Max(point.Z, scene.GetGroundHeight(x, y)));
    }

    private float WalkDivisor() => scene.PhysicsScene.EngineType == "ubODE" ? settings.UbOdeWalkDivisor : 1;
}

using System.Diagnostics;
using Agora.Body;
using Agora.Body.Commands;
using Agora.Body.Scripts;
using Agora.RegionModule.Looks;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>
/// The NPCs that play characters in one region: those that the module made, and those that it adopted.
/// They outlast a link, so a service that comes back finds them where they stood. Only the driver's
/// thread may call it.
/// </summary>
internal sealed class Cast(
    Scene scene, INPCModule simulator, ScriptChannel scripts, Wardrobe wardrobe, ModuleSettings settings, RegionLog log)
{
    private static readonly TimeSpan DressingTime = TimeSpan.FromSeconds(2);

    private readonly Dictionary<UUID, Npc> byId = [];
    private readonly Dictionary<string, Npc> byCharacter = new(StringComparer.OrdinalIgnoreCase);
    private readonly ControllerScript controllerScript = new(scene, settings.ControllerSource);
    private readonly WaitingList waiting = new();
    private readonly LastPlaces lastPlaces = new(scene.DataFolder("places"));
    private readonly Stopwatch clock = Stopwatch.StartNew();

    public IEnumerable<Npc> Members => byId.Values.Where(npc => npc.IsPresent);

    /// <summary>The characters for whom there is no room, the most important first.</summary>
    public IEnumerable<string> Waiting => waiting.Characters(clock.Elapsed.TotalSeconds);

    /// <summary>Returns the member with this UUID, if it is in the region.</summary>
    public Npc? Find(UUID id) => byId.GetValueOrDefault(id) is { IsPresent: true } npc ? npc : null;

    /// <exception cref="RefusalException">No NPC plays it.</exception>
    public Npc Playing(string character) => Find(character) ?? throw new RefusalException($"{character} has no NPC");

    /// <summary>Returns the character's NPC, which is made if there is none.</summary>
    /// <exception cref="RefusalException">There is no room.</exception>
    public Npc Spawn(string character, Spawn spawn)
    {
        if (Find(character) is { } present)
        {
            return present;
        }

        if (waiting.Admit(character, spawn.Rank, FreePlaces(), clock.Elapsed.TotalSeconds)
            && Create(character, spawn) is { } npc)
        {
            return npc;
        }

        string full = $"the region is full: it allows {settings.NpcCap} avatars, visitors included. "
            + "Set [NPC] MaxNumberNPCsPerScene = 0 for no limit, and restart the simulator";
        log.WarnOnce($"Some of the cast must wait, because {full}.");
        throw new RefusalException(full);
    }

    /// <summary>Keeps an NPC's place for <see cref="BringBack"/>.</summary>
    public void NotePlace(ScenePresence npc)
    {
        try
        {
            lastPlaces.Note(npc.UUID.Guid, npc.Feet(), npc.GetWorldRotation().Heading());
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            log.WarnOnce($"Cannot write to {scene.DataFolder("places")}: {error.Message}");
        }
    }

    /// <summary>
    /// Returns the character's NPC, which is made at its last place if there is none. Null if there is no
    /// room, or no order to make it by.
    /// </summary>
    public Npc? BringBack(string character, Spawn? order) =>
        Find(character) ?? (order is null ? null : Create(character, lastPlaces.Recall(IdOf(character), order)));

    /// <summary>Removes the character's NPC, unless someone else's script made it.</summary>
    public void Despawn(string character)
    {
        waiting.Remove(character);
        if (byCharacter.GetValueOrDefault(character) is { IsAdopted: false } npc)
        {
            Forget(npc);
            simulator.DeleteNPC(npc.Avatar.UUID, scene);
        }
    }

    /// <summary>Removes the NPCs of our own making that match. A linked service asks for them again.</summary>
    public void Dismiss(Func<Npc, bool> matches) =>
        byId.Values.Where(matches).ToList().ForEach(npc => Despawn(npc.Character));

    /// <summary>Takes in a message from a prim that an NPC with a trusted owner wears.</summary>
    public void Receive(ScenePresence wearer, SceneObjectPart prim, string[] fields)
    {
        Npc? npc = Find(wearer.UUID);
        if (fields is ["ready", .. string[] part])
        {
            if (npc is { IsAdopted: false })
            {
                ChangeController(npc, prim);
            }
            else
            {
                npc = Adopt(wearer, prim, part);
            }
        }

        if (npc?.ControllerPrim == prim.UUID)
        {
            npc.Controller.Receive(fields);
        }
    }

    /// <summary>Lets go of adopted NPCs that have left or taken the controller off, and tends the rest's poses.</summary>
    public void Refresh()
    {
        foreach (Npc npc in byId.Values)
        {
            if (npc.IsAdopted && !(npc.IsPresent && IsWorn(npc.ControllerPrim)))
            {
                Forget(npc);
            }
            else if (npc.IsPresent)
            {
                npc.SeatLeftovers.Sweep();
                npc.Playlist.Refresh();
            }
        }
    }

    /// <summary>The link is gone.</summary>
    public void Rest()
    {
        waiting.Clear();
        foreach (Npc npc in Members)
        {
            npc.Playlist.StopAll();
        }
    }

    private Npc? Find(string character) =>
        byCharacter.GetValueOrDefault(character) is { IsPresent: true } npc ? npc : null;

    // The cap counts visitors too. The simulator's own tally is of no use here: it subtracts a leaving
    // avatar twice, and is put right only some time later.
    private int FreePlaces() => settings.NpcCap > 0
        ? settings.NpcCap - scene.GetScenePresences().Count(avatar => !avatar.IsChildAgent)
        : int.MaxValue;

    private Guid IdOf(string character) => NpcIdentity.Id(scene.RegionInfo.RegionID.Guid, character);

    private bool IsWorn(UUID prim) => scene.GetSceneObjectPart(prim) is { ParentGroup.IsAttachment: true };

    private Npc Enlist(Npc npc) => byId[npc.Avatar.UUID] = byCharacter[npc.Character] = npc;

    private void Forget(Npc npc)
    {
        byId.Remove(npc.Avatar.UUID);
        byCharacter.Remove(npc.Character);
    }

    private Npc? Create(string character, Spawn spawn)
    {
        // The simulator keeps the UUID of an NPC that was kicked out, and would refuse it.
        Vacate(character);

        var id = new UUID(IdOf(character));
        string displayName = string.IsNullOrWhiteSpace(spawn.DisplayName) ? character : spawn.DisplayName;
        (string first, string last) = NpcIdentity.Name(displayName, settings.LastName);
        AvatarAppearance look = wardrobe.For(character, spawn);
        Vector3 middle = OnOrAboveGround(spawn.Position) + new Vector3(0, 0, look.AvatarBoxSize.Z / 2);

        // Any script that may call osNpc functions could drive an NPC without an owner.
        UUID owner = scene.RegionInfo.EstateSettings.EstateOwner;
        simulator.CreateNPC(
            first, last, middle, id, owner, groupTitle: "", groupID: UUID.Zero, senseAsAgent: true, scene, look);
        if (scene.GetScenePresence(id) is not { } avatar)
        {
            return null;
        }

        // The simulator puts on the look's attachments a moment later, unless the avatar has one by then.
        if (look.GetAttachments().Count > 0)
        {
            SpinWait.SpinUntil(avatar.HasAttachments, DressingTime);
        }

        avatar.Rotation = Coordinates.Facing(spawn.HeadingRadians);
        Npc npc =
            Enlist(new Npc(character, new Spawn(spawn) { DisplayName = displayName }, avatar, simulator, scripts));
        npc.ControllerTrouble = controllerScript.Attach(avatar, npc.ControllerPrim);
        if (npc.ControllerTrouble is not null)
        {
            log.WarnOnce($"Custom actions will fail: {npc.ControllerTrouble}.");
        }

        return npc;
    }

    // The newest NPC to claim a character plays it, and ours makes way.
    private Npc? Adopt(ScenePresence avatar, SceneObjectPart controller, string[] part)
    {
        try
        {
            string named = ObjectDescription.Symbol("CHARACTER", part.ElementAtOrDefault(0) ?? "", optional: true);
            string character = named.Length > 0
                ? named
                : ObjectDescription.Symbol(
                    "without a CHARACTER, its name",
                    NpcIdentity.Character(avatar.Firstname, avatar.Lastname, settings.LastName),
                    optional: false);
            string role = ObjectDescription.Symbol("ROLE", part.ElementAtOrDefault(1) ?? "", optional: true);
            if (byId.GetValueOrDefault(avatar.UUID) is { } before)
            {
                if (before.Avatar == avatar && (before.Character, before.Role) == (character, role))
                {
                    before.ControllerPrim = controller.UUID;
                    return before;
                }

                Forget(before);
            }

            Vacate(character);
            var given = new Spawn { DisplayName = avatar.Name, Role = role };
            return Enlist(new Npc(character, given, avatar, simulator, scripts)
            {
                IsAdopted = true,
                ControllerPrim = controller.UUID,
            });
        }
        catch (FormatException mistake)
        {
            log.WarnOnce($"Ignoring the controller on {avatar.Name}: {mistake.Message}.");
            return null;
        }
    }

    private void Vacate(string character)
    {
        Despawn(character);
        if (byCharacter.GetValueOrDefault(character) is { } adopted)
        {
            Forget(adopted);
        }
    }

    // A controller that came with the NPC's look replaces ours, or each order would be obeyed twice.
    private void ChangeController(Npc npc, SceneObjectPart prim)
    {
        if (npc.ControllerPrim != prim.UUID && !npc.WearsOwnController)
        {
            if (scene.GetSceneObjectGroup(npc.ControllerPrim) is { } ours)
            {
                npc.Avatar.RemoveAttachment(ours);
                scene.DeleteSceneObject(ours, silent: false);
            }

            (npc.ControllerPrim, npc.ControllerTrouble, npc.WearsOwnController) = (prim.UUID, null, true);
        }
    }

    private Vector3 OnOrAboveGround(Vector? wanted)
    {
        Vector3 point = wanted?.ToScene() ?? Vector3.Zero;
        float x = Math.Clamp(point.X, 1, scene.RegionInfo.RegionSizeX - 1);
        float y = Math.Clamp(point.Y, 1, scene.RegionInfo.RegionSizeY - 1);
        return new Vector3(x, y, Math.Max(point.Z, scene.GetGroundHeight(x, y)));
    }
}

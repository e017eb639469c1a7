using System.Text;
using Agora.Body;
using Agora.Body.Commands;
using Agora.Body.Scripts;
using Agora.RegionModule.Motions;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;
using OpenSim.Region.OptionalModules.World.NPC;

namespace Agora.RegionModule;

/// <summary>
/// One character's avatar and what it can do. The simulator fails in silence, so each action checks
/// for itself and gives a reason.
/// </summary>
/// <param name="part">How the character was asked for, or what an adopted NPC's controller said.</param>
internal sealed class Npc(
    string character, Spawn part, ScenePresence avatar, INPCModule simulator, ScriptChannel scripts)
{
    private readonly Seating seating = new(avatar);

    public string Character => character;

    public string DisplayName => part.DisplayName;

    public string Role => Look.Role;

    public Dress Look { get; set; } = Looks.Wardrobe.DressIn(part);

    public ScenePresence Avatar => avatar;

    public Playlist Playlist { get; } = new(avatar);

    public string Id { get; } = avatar.UUID.ToString();

    /// <summary>Whether someone's own script made it.</summary>
    public bool IsAdopted { get; init; }

    public bool IsPresent => avatar.IsPresent();

    public UUID ControllerPrim { get; set; } = UUID.Random();

    /// <summary>Whether its look brought a controller, in place of the module's.</summary>
    public bool WearsOwnController { get; set; }

    public ControllerMailbox Controller { get; } = new(message => scripts.SayAsWearer(avatar.UUID, message));

    public SeatLeftovers SeatLeftovers { get; } = new(avatar);

    /// <summary>Why the controller is not running, if it is not.</summary>
    public string? ControllerTrouble { get; set; }

    /// <param name="walkDivisor">What the physics engine divides a walker's speed by.</param>
    public IActivity Walk(Walk walk, float walkDivisor)
    {
        Stand();
        return new PathFollower(walk, new Legs(avatar, walkDivisor));
    }

    /// <summary>What would make it again where it now stands, or null if it is not ours to make.</summary>
    public Spawn? SpawnHere() => IsAdopted
        ? null
        : new Spawn(part)
        {
            Position = avatar.Feet(),
            HeadingRadians = avatar.GetWorldRotation().Heading(),
            Role = Look.Role,
            Sex = Look.Sex,
            Appearance = Look.Appearance,
        };

    public Ending Face(Face face)
    {
        // A seat decides which way its sitter faces.
        if (!avatar.IsSatOnObject && face.Target is not null && Ground.Distance(avatar.Feet(), face.Target) > 0.01)
        {
            avatar.Rotation = Coordinates.Facing(Ground.Heading(avatar.Feet(), face.Target));
        }

        return Ending.Done;
    }

    public Ending Animate(Animate animate, AnimationCatalog catalog)
    {
        UUID animation = catalog.Find(animate.Name);
        if (animate.Stop)
        {
            Playlist.Stop(animation);
        }
        else if (!Library.Same(animate.Name, Seating.Sleep) || seating.LieDown(catalog))
        {
            Playlist.Play(animation, animate.Repeat ? catalog.PeriodOf(animation) : null);
        }

        return Ending.Done;
    }

    public Ending Say(Say say)
    {
        RequireShort(say.Text);
        Func<UUID, Scene, string, int, bool> speak = say.Volume switch
        {
            Volume.Whisper => simulator.Whisper,
            Volume.Shout => simulator.Shout,
            _ => simulator.Say,
        };
        speak(avatar.UUID, avatar.Scene, say.Text, 0);
        return Ending.Done;
    }

    public Ending Tell(Tell tell)
    {
        RequireShort(tell.Text);
        if (!UUID.TryParse(tell.ReceiverId, out UUID id) || avatar.Scene.GetScenePresence(id) is not { IsNPC: false })
        {
            return Ending.Failed($"the region has no visitor {tell.ReceiverId}");
        }

        ((NPCAvatar)avatar.ControllingClient).InstantMessage(id, tell.Text);
        return Ending.Done;
    }

    public IActivity Sit(Sit sit, AnimationCatalog catalog)
    {
        if (sit.ObjectId.Length == 0)
        {
            Stand();
            seating.SitOnTheGround();
            return Ending.Done;
        }

        if (FindPrim(sit.ObjectId) is not { } seat)
        {
            return NoSuchObject(sit.ObjectId);
        }

        if (Vector3.Distance(seat.AbsolutePosition, avatar.AbsolutePosition) > BodyRules.SittingMetres)
        {
            return Ending.Failed($"{seat.Name} is more than {BodyRules.SittingMetres} m away");
        }

        if (avatar.ParentPart != seat)
        {
            Stand();
        }

        return seating.SitOn(seat, sit.Perch, catalog);
    }

    public Ending Stand()
    {
        seating.Leave();
        return Ending.Done;
    }

    public Ending Touch(Touch touch, MarkedObjects objects)
    {
        if (FindPrim(touch.ObjectId) is not { } prim)
        {
            return NoSuchObject(touch.ObjectId);
        }

        // A furnished or a made object has no script, yet plans may touch it.
        return simulator.Touch(avatar.UUID, prim.UUID) || objects.EntityOf(prim) is not null
            ? Ending.Done
            : Ending.Failed($"{prim.Name} has no script that handles a touch");
    }

    private static void RequireShort(string text)
    {
        if (Encoding.UTF8.GetByteCount(text) > BodyRules.ChatLineBytes)
        {
            throw new RefusalException($"the text is longer than {BodyRules.ChatLineBytes} bytes");
        }
    }

    private static Ending NoSuchObject(string id) => Ending.Failed($"the region has no object {id}");

    private SceneObjectPart? FindPrim(string id) =>
        UUID.TryParse(id, out UUID uuid) ? avatar.Scene.GetSceneObjectPart(uuid) : null;
}

using Agora.Body;
using Agora.Body.Commands;
using Agora.RegionModule.Archives;
using Agora.RegionModule.Looks;
using Agora.RegionModule.Motions;
using Agora.RegionModule.Things;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;
using Action = Agora.V1.Command.ActionOneofCase;

namespace Agora.RegionModule;

/// <summary>An OpenSimulator scene as the body of the service's agents.</summary>
internal sealed class SceneWorld : IWorld, IDisposable
{
    /// <summary>What <see cref="Start"/> can do.</summary>
    public static readonly Capability[] Capabilities =
    [
        Capability.Walk,
        Capability.Animate,
        Capability.Speak,
        Capability.Sit,
        Capability.Touch,
        Capability.Custom,
        Capability.Tell,
        Capability.Sound,
        Capability.Wield,
        Capability.Dress,
        .. Handling.Capabilities,
    ];

    private readonly Scene scene;
    private readonly ModuleSettings settings;
    private readonly RegionLog log;
    private readonly ScriptChannel scripts;
    private readonly Senses senses;
    private readonly UuidKeeper uuids;
    private readonly Tools tools;
    private readonly SoundPlayer sounds;
    private readonly AnimationCatalog animations;
    private readonly List<Observation> signals = [];
    private volatile bool hasNpcs;
    private bool stockTaken;

    /// <param name="wake">Called when there is news that should not wait for the next frame.</param>
    /// <exception cref="SetupException">The simulator lacks something that the module needs.</exception>
    public SceneWorld(Scene scene, ModuleSettings settings, RegionLog log, System.Action wake)
    {
        this.scene = scene;
        this.settings = settings;
        this.log = log;
        INPCModule npcs = scene.RequestModuleInterface<INPCModule>()
            ?? throw new SetupException("NPCs are switched off. Set [NPC] Enabled = true, and restart the simulator.");
        scripts = new ScriptChannel(scene, wake);
        senses = new Senses(scene, wake);
        uuids = new UuidKeeper(scene);
        Custody = new Custody(scene, log);
        Library = new Library(scene, settings.Library, IsTrusted, log);
        animations = new AnimationCatalog(scene.AssetService, Library);
        Wardrobe = new Wardrobe(scene, Library, log);
        tools = new Tools(scene, Library);
        sounds = new SoundPlayer(scene, Library);
        Objects = new MarkedObjects(scene, scripts, Custody, IsTrusted, log);
        Cast = new Cast(scene, npcs, scripts, Wardrobe, settings, log);
        Goods = new Goods(scene, Custody, Objects, Library, settings.MaxMadeObjects);
        Handling = new Handling(scene, Cast, Objects, Custody, Goods);
    }

    public Custody Custody { get; }

    public Library Library { get; }

    public Wardrobe Wardrobe { get; }

    public MarkedObjects Objects { get; }

    public Cast Cast { get; }

    public Goods Goods { get; }

    public Handling Handling { get; }

    /// <summary>Whether anything is furnished or marked, or an NPC adopted. Any thread may read it.</summary>
    public bool IsInhabited => Objects.HasMarks || hasNpcs;

    public bool IsClosing => Custody.IsClosed;

    public Sun Sun => Sky.SunOver(scene, Objects.Entities);

    /// <summary>Asks every object to announce itself. Any thread may call it.</summary>
    public void CallTheRoll() => scripts.SayToAll(MarkedObjects.RollCall);

    /// <summary>
    /// Lets an archive be written or read, while no driver runs. The region is then as after a restart, except
    /// that its NPCs are still there.
    /// </summary>
    public object? StandAside(Func<object?> archive)
    {
        Custody.TryTo(Custody.PutAside);
        SceneObjectGroup[] before = [.. Custody.Records.Select(each => each.Thing)];
        try
        {
            return uuids.During(archive);
        }
        finally
        {
            stockTaken = false;
            Objects.AwaitScripts();
            Custody.TryTo(() => Custody.Resettle(before));
        }
    }

    public void Refresh()
    {
        if (!stockTaken)
        {
            stockTaken = true;
            Handling.TakeStock();
        }

        while (scripts.TryTake(out SceneObjectPart? speaker, out string[]? fields))
        {
            Receive(speaker, fields);
        }

        Cast.Refresh();
        hasNpcs = Cast.Members.Any();
        tools.Worn.Sweep();
        sounds.Worn.Sweep();
        Array.ForEach(Custody.Holders, Cast.NotePlace);
        Goods.CedeLinked();
        Objects.Refresh();
    }

    public void Linked(Welcome welcome)
    {
        animations.Offer(welcome.Motions);
        Handling.HandBack();
    }

    // Avatars come first, so that a holder is known before what it holds.
    public IEnumerable<Entity> Look() =>
        scene.GetScenePresences().Where(IsPerceived).Select(Describe).Concat(Objects.Entities);

    public IReadOnlyList<Observation> TakeEvents()
    {
        List<Observation> taken = [.. signals];
        signals.Clear();
        while (senses.TryTake(out (UUID Avatar, Observation Event) next))
        {
            if (scene.GetScenePresence(next.Avatar) is { } doer && IsPerceived(doer) && Concerns(next.Event, doer))
            {
                taken.Add(next.Event);
            }
        }

        return taken;
    }

    public IActivity Start(Command command)
    {
        switch (command.ActionCase)
        {
            case Action.Spawn:
                return Ending.Done with { EntityId = Cast.Spawn(command.Character, command.Spawn).Id };
            case Action.Despawn:
                Cast.Despawn(command.Character);
                Objects.Refresh();
                return Ending.Done;
            default:
                return Handling.Start(command) ?? Act(Cast.Playing(command.Character), command);
        }
    }

    public void Rest()
    {
        Cast.Rest();
        tools.Worn.Clear();
        sounds.Worn.Clear();
    }

    public void Dispose()
    {
        senses.Dispose();
        Custody.Dispose();
        Cast.Dismiss(_ => true);
        Objects.Dispose();
        scripts.Dispose();
    }

    private IActivity Act(Npc npc, Command command) => command.ActionCase switch
    {
        Action.Walk => npc.Walk(command.Walk, scene.PhysicsScene.EngineType == "ubODE" ? settings.UbOdeWalkDivisor : 1),
        Action.Face => npc.Face(command.Face),
        Action.Animate => npc.Animate(command.Animate, animations),
        Action.PlaySound => sounds.Play(npc.Avatar, command.PlaySound),
        Action.Wield => tools.Wield(npc.Avatar, command.Wield),
        Action.Dress => Wardrobe.Dress(npc, command.Dress),
        Action.Say => npc.Say(command.Say),
        Action.Tell => npc.Tell(command.Tell),
        Action.Sit => npc.Sit(command.Sit, animations),
        Action.Stand => npc.Stand(),
        Action.Touch => npc.Touch(command.Touch, Objects),
        Action.Custom when npc.ControllerTrouble is { } trouble => Ending.Failed(trouble),
        Action.Custom => npc.Controller.Start(command.Custom),
        _ => Ending.Failed($"the region module cannot carry out {command.ActionCase}"),
    };

    private void Receive(SceneObjectPart speaker, string[] fields)
    {
        if (fields is ["signal" or "clear", string fact])
        {
            ReceiveSignal(speaker, new Signalled { Fact = fact, Holds = fields[0] == "signal" });
        }
        else if (Custody.HoldOn(speaker.ParentGroup) is not null
            || scene.GetScenePresence(speaker.ParentGroup.AttachedAvatar) is not { IsNPC: true } wearer)
        {
            Objects.Receive(speaker, fields);
        }
        else if (IsPerceived(wearer))
        {
            Cast.Receive(wearer, speaker, fields);
        }
        else if (fields is ["ready", ..] && OwnerOf(wearer) is var owner)
        {
            log.WarnOnce(owner.IsZero()
                ? "Ignoring a controller on an NPC without an owner. Make it with OS_NPC_CREATOR_OWNED."
                : $"Ignoring the NPCs of {owner}. To trust them, add that UUID to [Agora] TrustedOwners.");
        }
    }

    private void ReceiveSignal(SceneObjectPart speaker, Signalled signal)
    {
        if (IsTrusted(speaker.OwnerID) && !speaker.ParentGroup.IsAttachment)
        {
            // Only the last word on a fact matters, however long the service has been away.
            signals.RemoveAll(old => old.Signal.Fact == signal.Fact);
            signals.Add(new Observation { Signal = signal });
        }
        else
        {
            scripts.TellOwner(speaker, "Agora takes signals only from rezzed objects of the estate's owner, "
                + "a manager or one of [Agora] TrustedOwners.");
        }
    }

    // A click is reported as one on the object or the NPC that the prim belongs to.
    private bool Concerns(Observation seen, ScenePresence doer)
    {
        if (seen.InstantMessage is { } message)
        {
            return !doer.IsNPC && Cast.Find(new UUID(message.ReceiverId)) is not null;
        }

        if (seen.Touched is { } touched)
        {
            SceneObjectPart? prim = scene.GetSceneObjectPart(new UUID(touched.EntityId));
            string? id =
                prim is null ? null : Objects.EntityOf(prim)?.Id ?? Cast.Find(prim.ParentGroup.AttachedAvatar)?.Id;
            touched.EntityId = id ?? "";
            return id is not null;
        }

        return true;
    }

    private static UUID OwnerOf(ScenePresence npc) => ((INPC)npc.ControllingClient).Owner;

    private bool IsTrusted(UUID owner) =>
        owner.IsNotZero()
        && (scene.RegionInfo.EstateSettings.IsEstateManagerOrOwner(owner) || settings.TrustedOwners.Contains(owner));

    // An NPC is a script's mouthpiece, so it counts only if that script would.
    private bool IsPerceived(ScenePresence avatar) =>
        avatar.IsPresent() && (!avatar.IsNPC || Cast.Find(avatar.UUID) is not null || IsTrusted(OwnerOf(avatar)));

    private Entity Describe(ScenePresence avatar)
    {
        Npc? member = Cast.Find(avatar.UUID);
        return scene.Bounds().Confine(new Entity
        {
            Id = member?.Id ?? avatar.UUID.ToString(),
            Type = avatar.IsNPC ? EntityType.Npc : EntityType.Visitor,
            Name = member?.Character ?? "",
            DisplayName = member?.DisplayName ?? avatar.Name,
            Adopted = member is { IsAdopted: true },
            Kind = member is { IsAdopted: true } ? member.Role : "",
            Position = avatar.Feet(),
            HeadingRadians = avatar.GetWorldRotation().Heading(),
            Size = avatar.Appearance.AvatarSize.ToProto(),
        });
    }
}

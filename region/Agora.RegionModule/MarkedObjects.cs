using System.Collections.Concurrent;
using Agora.Body.Scripts;
using Agora.RegionModule.Furnishing;
using Agora.RegionModule.Things;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>
/// The prims that agents know of: those that a description marks, that <c>object.lsl</c> has announced, that were
/// furnished, or that agents made. Unless it says otherwise, only the driver's thread may call it.
/// </summary>
internal sealed class MarkedObjects : IDisposable
{
    /// <summary>The message that makes <c>object.lsl</c> announce itself again.</summary>
    public const string RollCall = "announce";

    private const long SurveyEveryMs = 1000;
    private const long AnswerWithinMs = 3000;
    private const long StartWithinMs = 300_000;

    private readonly Scene scene;
    private readonly ScriptChannel scripts;
    private readonly Custody custody;
    private readonly Func<UUID, bool> isTrusted;
    private readonly RegionLog log;
    private readonly Dictionary<UUID, Mark> marks = [];
    private readonly ConcurrentQueue<UUID> lostAScript = [];
    private readonly ConcurrentQueue<SceneObjectGroup> added = [];
    private readonly Dictionary<UUID, Entity> changedFixtures = [];
    private volatile HashSet<UUID> doorsAndGoods = [];
    private volatile int revision;
    private volatile bool hasMarks;
    private long surveyDue;

    public MarkedObjects(Scene scene, ScriptChannel scripts, Custody custody, Func<UUID, bool> isTrusted, RegionLog log)
    {
        this.scene = scene;
        this.scripts = scripts;
        this.custody = custody;
        this.isTrusted = isTrusted;
        this.log = log;
        scene.EventManager.OnRemoveScript += OnRemoveScript;
        scene.EventManager.OnObjectAddedToScene += added.Enqueue;
    }

    private enum Source
    {
        Script,
        Typed,
        Label,
        Made,
    }

    /// <summary>The portable ones come last, so that what they stand on is known before them.</summary>
    public IEnumerable<Entity> Entities =>
        Reported.Where(entity => !entity.Portable).Concat(Reported.Where(entity => entity.Portable));

    private IEnumerable<Entity> Reported => marks.Values.Select(mark => mark.Reported).OfType<Entity>();

    /// <summary>Rises when something that is not portable changes. Any thread may read it.</summary>
    public int Revision => revision;

    /// <summary>Whether agents knew of anything at the last survey. Any thread may read it.</summary>
    public bool HasMarks => hasMarks;

    /// <summary>What paths lead through, as of the last survey. Any thread may call it.</summary>
    public IReadOnlySet<UUID> DoorsAndGoods() => doorsAndGoods;

    /// <summary>How an object is reported, or was before it was taken.</summary>
    public Entity? Standing(UUID id) => marks.GetValueOrDefault(id)?.Standing;

    /// <summary>The pose that goes with <see cref="Standing"/>.</summary>
    public Pose StandingPose(UUID id) => marks[id].Pose!;

    public Grip GripOf(UUID id) => marks[id].Grip;

    /// <summary>The entity that a prim is, or is part of.</summary>
    public Entity? EntityOf(SceneObjectPart prim) =>
        (marks.GetValueOrDefault(prim.UUID) ?? marks.GetValueOrDefault(prim.ParentGroup.UUID))?.Reported;

    public void KnowMade(SceneObjectGroup thing, ObjectDescription description) =>
        Describe(thing.UUID, description, Source.Made);

    public void Forget(UUID id) => marks.Remove(id);

    /// <summary>Stands in for a script that has yet to speak.</summary>
    public void Assume(SceneObjectGroup thing, ObjectDescription description)
    {
        if (!marks.ContainsKey(thing.UUID))
        {
            Describe(thing.UUID, description, description.Typed.Length > 0 ? Source.Typed : Source.Script);
        }
    }

    /// <summary>Takes in the fields of a message that a prim sent.</summary>
    public void Receive(SceneObjectPart prim, string[] fields)
    {
        UUID owner = custody.HoldOn(prim.ParentGroup)?.Owner ?? prim.OwnerID;
        try
        {
            // An unedited script leaves it to the description.
            if (fields is ["marked", ..] && marks.GetValueOrDefault(prim.UUID)?.Source == Source.Script)
            {
                marks.Remove(prim.UUID);
                ReadTyped(prim);
            }

            if (ObjectDescription.Parse(fields) is not { } description)
            {
                return;
            }

            // Kept either way, for the day its owner is made a manager.
            Announce(prim, description);
            CheckTrust(prim, owner);
        }
        catch (FormatException mistake)
        {
            if (marks.GetValueOrDefault(prim.UUID)?.Source == Source.Script && custody.HoldOn(prim.ParentGroup) is null)
            {
                marks.Remove(prim.UUID);
            }

            TellOwner(prim, mistake.Message);
            if (isTrusted(owner))
            {
                log.WarnOnce($"Ignoring \"{prim.Name}\" ({prim.UUID}): {mistake.Message}.");
            }
        }
    }

    /// <summary>An archive has replaced prims. They stay known while their scripts are being compiled.</summary>
    public void AwaitScripts()
    {
        while (lostAScript.TryDequeue(out UUID id))
        {
            Doubt(id, scene.GetSceneObjectPart(id)?.Inventory.ContainsScripts() == true ? StartWithinMs : 0);
        }
    }

    /// <summary>Notices what was added, moved, deleted, given away or relieved of its script.</summary>
    public void Refresh()
    {
        while (added.TryDequeue(out SceneObjectGroup? thing))
        {
            ReadLabels(thing);
        }

        while (lostAScript.TryDequeue(out UUID id))
        {
            Doubt(id, AnswerWithinMs);
        }

        while (custody.TryTakeReleased(out UUID id))
        {
            Survey(id);
        }

        if (Environment.TickCount64 >= surveyDue)
        {
            surveyDue = Environment.TickCount64 + SurveyEveryMs;
            SurveyAll();
        }
    }

    public void SurveyAll()
    {
        custody.Audit();
        scene.ForEachSOG(thing => Array.ForEach(thing.IsAttachment ? [] : thing.Parts, ReadTyped));
        ILookup<bool, UUID> byPortable = marks.Keys.ToLookup(id => Standing(id)?.Portable == true);
        foreach (UUID id in byPortable[false])
        {
            Survey(id);
        }

        Stacking? stacking = changedFixtures.Count == 0 ? null : new Stacking(
            scene, [.. changedFixtures.Values], Reported.Where(IsFixture).ToDictionary(entity => entity.Id));
        changedFixtures.Clear();
        foreach (UUID id in byPortable[true])
        {
            if (stacking is not null)
            {
                TakeAlong(id, stacking);
            }

            Survey(id);
        }

        doorsAndGoods = [.. marks.Where(known => known.Value.IsDoorOrGood).Select(known => known.Key)];
        hasMarks = Reported.Any();
    }

    /// <summary>Looks at a prim now. Returns how it is reported, or null if agents must not see it.</summary>
    public Entity? Survey(UUID id)
    {
        if (!marks.TryGetValue(id, out Mark? mark))
        {
            return null;
        }

        Entity? before = mark.Standing;
        if (Environment.TickCount64 >= mark.ForgetAt
            || scene.GetSceneObjectPart(id) is not { ParentGroup.IsDeleted: false } prim)
        {
            marks.Remove(id);
        }
        else if (custody.HoldOn(prim.ParentGroup) is { } hold)
        {
            mark.ReportHeld(hold.Wearer);
        }
        else
        {
            bool visible = isTrusted(prim.OwnerID) && !prim.ParentGroup.IsAttachment;
            mark.ReportStanding(visible ? Place(prim, mark) : null, Pose.Of(prim.ParentGroup));
        }

        if (before is not null && IsFixture(before) && before != Standing(id))
        {
            changedFixtures.TryAdd(id, before);
        }

        if (before != Standing(id) && (before ?? Standing(id)) is { Portable: false })
        {
            revision++;
        }

        return marks.GetValueOrDefault(id)?.Reported;
    }

    /// <summary>Any thread may call it.</summary>
    public void TellOwner(string entityId, string text)
    {
        if (UUID.TryParse(entityId, out UUID id) && scene.GetSceneObjectPart(id) is { } prim)
        {
            scripts.TellOwner(prim, text);
        }
    }

    public void Dispose()
    {
        scene.EventManager.OnRemoveScript -= OnRemoveScript;
        scene.EventManager.OnObjectAddedToScene -= added.Enqueue;
    }

    private static bool IsFixture(Entity entity) => entity is { Type: EntityType.Object, Portable: false };

    // Unless the builder is moving it too, or the physics engine will.
    private void TakeAlong(UUID id, Stacking stacking)
    {
        Pose pose = StandingPose(id);
        if (scene.GetSceneObjectGroup(id) is { IsDeleted: false, IsSelected: false, UsesPhysics: false } thing
            && (custody.HoldOn(thing) is not null || pose.Fits(thing)))
        {
            Vector3 rootToUnderside = (Standing(id)!.Underside() - pose.At()) * Quaternion.Inverse(pose.Turn());
            custody.Shift(thing, at => stacking.Follow(at, rootToUnderside));
        }
    }

    // The script that it lost may have been another. Ours will answer.
    private void Doubt(UUID id, long forMs)
    {
        if (marks.GetValueOrDefault(id) is { Source: Source.Script } doubted)
        {
            doubted.ForgetAt = Environment.TickCount64 + forMs;
            scripts.SayToPrim(id, RollCall);
        }
    }

    // A good is what the scenario says, whatever the script in the library's model does.
    private void Announce(SceneObjectPart prim, ObjectDescription description)
    {
        if (marks.GetValueOrDefault(prim.UUID)?.Source != Source.Made)
        {
            Describe(prim.UUID, description, Source.Script);
        }

        if (prim.IsRoot && marks.GetValueOrDefault(prim.UUID) is { } mark && mark.Grip != description.Grip)
        {
            mark.Grip = description.Grip;
            custody.HoldOn(prim.ParentGroup)?.Adjust(description.Grip);
        }
    }

    private void ReadLabels(SceneObjectGroup thing)
    {
        foreach (SceneObjectPart prim in thing.Parts)
        {
            if (!thing.IsDeleted
                && marks.GetValueOrDefault(prim.UUID) is null or { Source: Source.Label }
                && Label.Read(prim) is { } label)
            {
                // Or a viewer would not send a click.
                prim.AddFlag(PrimFlags.Touch);
                Describe(prim.UUID, ObjectDescription.Of(label.Entity), Source.Label, label);
            }
        }
    }

    // The simulator raises no event when a description changes. A script's settings come before it.
    private void ReadTyped(SceneObjectPart prim)
    {
        Mark? mark = marks.GetValueOrDefault(prim.UUID);
        string text = prim.Description;
        if (mark is { Source: Source.Script or Source.Made } || text == mark?.Description.Typed)
        {
            return;
        }

        if (TypedMark.IsOne(text))
        {
            prim.AddFlag(PrimFlags.Touch);
            Describe(prim.UUID, ObjectDescription.Of(TypedMark.Model(text)), Source.Typed);
            CheckTrust(prim, prim.OwnerID);
        }
        else if (mark is { Source: Source.Typed })
        {
            marks.Remove(prim.UUID);
            revision++;
            ReadLabels(prim.ParentGroup);
        }
    }

    private void CheckTrust(SceneObjectPart prim, UUID owner)
    {
        if (!isTrusted(owner))
        {
            TellOwner(prim, "its owner is not the estate's owner, a manager or one of [Agora] TrustedOwners");
            log.WarnOnce($"Ignoring the objects of {owner}. To trust them, add that UUID to [Agora] TrustedOwners.");
        }
    }

    private void Describe(UUID id, ObjectDescription description, Source source, Label? label = null)
    {
        Mark mark = marks[id] = marks.GetValueOrDefault(id) ?? new Mark();
        (mark.Description, mark.Source, mark.Label, mark.ForgetAt) = (description, source, label, long.MaxValue);
        Survey(id);
    }

    // A root prim stands for its whole linkset, and only a whole linkset can be carried.
    private Entity Place(SceneObjectPart prim, Mark mark)
    {
        Quaternion rotation = prim.GetWorldRotation();
        double heading = (rotation * (mark.Label?.Turn ?? Quaternion.Identity)).Heading();
        (Vector3 centre, Vector3 size) = mark.Label is { } label
            ? (prim.GetWorldPosition() + (label.Offset * rotation), label.Entity.Size.ToScene())
            : Coordinates.Box(prim.IsRoot ? prim.ParentGroup.Parts : [prim], heading);
        Entity entity =
            mark.Description.Place(prim.UUID.ToString(), prim.Name, centre.ToProto(), heading, size.ToProto());
        entity.Portable &= prim.IsRoot;
        if (mark.Description.IsDoor && (prim.PhysActor is null || prim.ParentGroup.IsPhantom))
        {
            // It has opened without moving, and must not be touched shut.
            entity.Mark = V1.Mark.Unspecified;
        }

        return scene.Bounds().Confine(entity);
    }

    private void TellOwner(SceneObjectPart prim, string reason) =>
        scripts.TellOwner(prim, $"Agora cannot use this object: {reason}.");

    // On one of the simulator's threads.
    private void OnRemoveScript(uint primLocalId, UUID script)
    {
        if (scene.GetSceneObjectPart(primLocalId) is { } prim)
        {
            lostAScript.Enqueue(prim.UUID);
        }
    }

    // An entity that has not changed stays the same instance, which spares the tracker a comparison.
    private sealed class Mark
    {
        public ObjectDescription Description { get; set; } = null!;

        public Source Source { get; set; }

        public Label? Label { get; set; }

        public Grip Grip { get; set; } = Grip.Plain;

        public long ForgetAt { get; set; }

        public Entity? Standing { get; private set; }

        public Pose? Pose { get; private set; }

        public Entity? Reported { get; private set; }

        public bool IsDoorOrGood => Reported is { } entity && (entity.Portable || Description.IsDoor);

        public void ReportStanding(Entity? entity, Pose pose)
        {
            Reported = Standing = Equals(entity, Standing) ? Standing : entity;
            Pose = pose;
        }

        public void ReportHeld(ScenePresence holder)
        {
            string holderId = holder.UUID.ToString();
            if (Standing is not null && Reported?.HolderId != holderId)
            {
                Reported = holder.Scene.Bounds().Confine(
                    new Entity(Standing) { HolderId = holderId, Position = holder.AbsolutePosition.ToProto() });
            }
        }
    }
}

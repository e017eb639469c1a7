using System.Collections.Concurrent;
using Agora.Body.Scripts;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>The prims that <c>object.lsl</c> has announced. Only the driver's thread may call it.</summary>
internal sealed class MarkedObjects : IDisposable
{
    /// <summary>The message that makes <c>object.lsl</c> announce itself again.</summary>
    public const string RollCall = "announce";

    private const long SurveyEveryMs = 1000;
    private const long AnswerWithinMs = 3000;

    private readonly Scene scene;
    private readonly ScriptChannel scripts;
    private readonly Func<UUID, bool> isTrusted;
    private readonly RegionLog log;
    private readonly Dictionary<UUID, Mark> marks = [];
    private readonly ConcurrentQueue<UUID> lostAScript = [];
    private long surveyDue;

    public MarkedObjects(Scene scene, ScriptChannel scripts, Func<UUID, bool> isTrusted, RegionLog log)
    {
        this.scene = scene;
        this.scripts = scripts;
        this.isTrusted = isTrusted;
        this.log = log;
        scene.EventManager.OnRemoveScript += OnRemoveScript;
    }

    public IEnumerable<Entity> Entities => marks.Values.Select(mark => mark.Entity).OfType<Entity>();

    /// <summary>Takes in the fields of a message that a prim sent.</summary>
    public void Receive(SceneObjectPart prim, string[] fields)
    {
        try
        {
            if (ObjectDescription.Parse(fields) is not { } description)
            {
                return;
            }

            // Kept either way, for the day its owner is made a manager.
            marks[prim.UUID] = new Mark(description) { Entity = Survey(prim, description) };
            if (!isTrusted(prim.OwnerID))
            {
                TellOwner(prim, "its owner is not the estate's owner, a manager or one of [Agora] TrustedOwners");
                log.WarnOnce(
                    $"Ignoring the objects of {prim.OwnerID}. To trust them, add that UUID to [Agora] TrustedOwners.");
            }
        }
        catch (FormatException mistake)
        {
            marks.Remove(prim.UUID);
            TellOwner(prim, mistake.Message);
            if (isTrusted(prim.OwnerID))
            {
                log.WarnOnce($"Ignoring \"{prim.Name}\" ({prim.UUID}): {mistake.Message}.");
            }
        }
    }

    /// <summary>Notices what was moved, deleted, given away or relieved of its script.</summary>
    public void Refresh()
    {
        long now = Environment.TickCount64;
        while (lostAScript.TryDequeue(out UUID id))
        {
            // It may have been another script. Ours will answer.
            if (marks.TryGetValue(id, out Mark? doubted))
            {
                doubted.ForgetAt = now + AnswerWithinMs;
                scripts.SayToPrim(id, RollCall);
            }
        }

        if (now < surveyDue)
        {
            return;
        }

        surveyDue = now + SurveyEveryMs;
        foreach ((UUID id, Mark mark) in marks)
        {
            if (now < mark.ForgetAt && scene.TryGetSceneObjectPart(id, out SceneObjectPart prim))
            {
                Entity? surveyed = Survey(prim, mark.Description);
                mark.Entity = Equals(surveyed, mark.Entity) ? mark.Entity : surveyed;
            }
            else
            {
                marks.Remove(id);
            }
        }
    }

    public void Dispose() => scene.EventManager.OnRemoveScript -= OnRemoveScript;

    /// <summary>Returns null for what agents must not see. A root prim stands for its whole linkset.</summary>
    private Entity? Survey(SceneObjectPart prim, ObjectDescription description)
    {
        if (!isTrusted(prim.OwnerID) || prim.ParentGroup.IsAttachment)
        {
            return null;
        }

        double heading = prim.GetWorldRotation().Heading();
        (Vector3 centre, Vector3 size) = Coordinates.Box(prim.IsRoot ? prim.ParentGroup.Parts : [prim], heading);
        return description.Place(prim.UUID.ToString(), prim.Name, centre.ToProto(), heading, size.ToProto());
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

    private sealed class Mark(ObjectDescription description)
    {
        public ObjectDescription Description => description;

        public Entity? Entity { get; set; }

        public long ForgetAt { get; set; } = long.MaxValue;
    }
}

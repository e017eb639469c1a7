using Agora.V1;

namespace Agora.Body;

/// <summary>Turns successive looks at a region into a snapshot, then changes. Not thread-safe.</summary>
public sealed class ChangeTracker
{
    private const double CoarseMetres = 0.5;
    private const double PreciseMetres = 0.02;
    private const double PreciseRadians = 0.02;

    private readonly Dictionary<string, Entity> told = [];
    private readonly HashSet<string> present = [];
    private bool snapshotSent;

    /// <summary>Returns what the service must be told to know <paramref name="entities"/>.</summary>
    /// <param name="precise">Also report an avatar that only turned, or moved under half a metre.</param>
    public List<Observation> Update(IEnumerable<Entity> entities, bool precise)
    {
        List<Observation> changes = [];
        present.Clear();
        foreach (Entity entity in entities)
        {
            present.Add(entity.Id);
            if (Change(told.GetValueOrDefault(entity.Id), entity, precise) is { } change)
            {
                told[entity.Id] = entity;
                changes.Add(change);
            }
        }

        foreach (string id in told.Keys.Where(id => !present.Contains(id)).ToList())
        {
            told.Remove(id);
            changes.Add(new Observation { Removed = new Removed { Id = id } });
        }

        if (snapshotSent)
        {
            return changes;
        }

        snapshotSent = true;
        return [new Observation { Snapshot = new Snapshot { Entities = { told.Values } } }];
    }

    private static Observation? Change(Entity? before, Entity now, bool precise)
    {
        if (now.Equals(before))
        {
            return null;
        }

        if (before is null || !IsSameAvatar(before, now))
        {
            return new Observation { Entity = now };
        }

        double metres = double.Hypot(
            Ground.Distance(before.Position, now.Position), now.Position.Z - before.Position.Z);
        bool worthTelling = precise
            ? metres >= PreciseMetres || Ground.Turn(before.HeadingRadians, now.HeadingRadians) >= PreciseRadians
            : metres >= CoarseMetres;
        return worthTelling
            ? new Observation
            {
                Moved = new Moved { Id = now.Id, Position = now.Position, HeadingRadians = now.HeadingRadians },
            }
            : null;
    }

    private static bool IsSameAvatar(Entity before, Entity now) =>
        now.Type is EntityType.Npc or EntityType.Visitor
        && now.Equals(new Entity(before) { Position = now.Position, HeadingRadians = now.HeadingRadians });
}

using Agora.V1;
using OpenMetaverse;
using OpenMetaverse.StructuredData;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>
/// What a furnished object is to agents. It is kept in the prims' dynamic attributes, which the region's
/// database and archives save, so the object needs no script.
/// </summary>
/// <param name="Entity">As it stood when it was built.</param>
/// <param name="Offset">From the root prim to the middle of the entity's box, in the root's frame.</param>
/// <param name="Turn">From the root prim's rotation to the box's.</param>
internal sealed record Label(Entity Entity, Vector3 Offset, Quaternion Turn)
{
    private const string Space = "Agora";
    private const string Store = "furnishing";

    /// <param name="entity">Null for scenery.</param>
    public static void Write(SceneObjectGroup thing, Entity? entity)
    {
        foreach (SceneObjectPart prim in thing.Parts)
        {
            var store = new OSDMap { ["prim"] = prim.UUID };
            if (prim.IsRoot && entity is not null)
            {
                Quaternion unturn = Quaternion.Inverse(thing.GroupRotation);
                store["entity"] = entity.ToString();
                store["offset"] = OSD.FromVector3((entity.Position.ToScene() - thing.AbsolutePosition) * unturn);
                store["turn"] = OSD.FromQuaternion(unturn * Coordinates.Facing(entity.HeadingRadians));
            }

            (prim.DynAttrs ??= new DAMap()).SetStore(Space, Store, store);
        }
    }

    /// <summary>Returns null for any prim but the one that stands for a furnished object or location.</summary>
    public static Label? Read(SceneObjectPart prim)
    {
        try
        {
            return StoreOf(prim) is { } store && store.ContainsKey("entity")
                && Entity.Parser.ParseJson(store["entity"].AsString()) is { Position: not null, Size: not null } entity
                && entity.Spots.All(spot => spot.Position is not null)
                ? new Label(entity, store["offset"].AsVector3(), store["turn"].AsQuaternion())
                : null;
        }
        catch (IOException)
        {
            // Anyone can bring an object with any attributes into a region.
            return null;
        }
    }

    /// <summary>Whether furnishing made this very prim. A copy of it has another UUID.</summary>
    public static bool IsFurnished(SceneObjectPart prim) => StoreOf(prim)?["prim"].AsUUID() == prim.UUID;

    public static bool IsCopy(SceneObjectPart prim) => StoreOf(prim) is not null && !IsFurnished(prim);

    private static OSDMap? StoreOf(SceneObjectPart prim) =>
        prim.DynAttrs is { } attributes && attributes.TryGetStore(Space, Store, out OSDMap store) ? store : null;
}

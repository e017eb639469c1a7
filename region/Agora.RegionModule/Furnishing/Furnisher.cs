using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>Builds a scenario's ground plan in a region, and removes exactly that again.</summary>
internal sealed class Furnisher(Scene scene, RegionLog log)
{
    /// <summary>What is higher above the ground than this is not in the way.</summary>
    private const float HeadroomMetres = 30;

    private readonly Landscaper landscaper = new(scene, log);

    /// <summary>The objects that are nothing but furnished prims.</summary>
    public List<SceneObjectGroup> Furniture =>
        scene.GetSceneObjectGroups().FindAll(thing => !thing.IsDeleted && thing.Parts.All(Label.IsFurnished));

    /// <summary>Returns what it built, which is not saved yet.</summary>
    /// <param name="mayStay">Whether an object may be on the plan's ground.</param>
    /// <exception cref="RefusalException">Nothing has changed.</exception>
    public List<SceneObjectGroup> Furnish(GetFurnishingResponse plan, Func<SceneObjectGroup, bool> mayStay)
    {
        if (landscaper.HasShaped || Furniture.Count > 0)
        {
            throw new RefusalException("it is furnished already. `agora clear` removes that");
        }

        RequireRoom(plan.Ground, mayStay);
        landscaper.Shape(plan.Ground);
        return [.. plan.Furniture.Select(Build)];
    }

    /// <summary>
    /// Whether the ground is shaped, but what was built on it has been replaced by copies, as by
    /// <c>load oar</c>. They cannot be told from a builder's own.
    /// </summary>
    public bool IsReplaced => landscaper.HasShaped && Furniture.Count == 0
        && scene.GetSceneObjectGroups().Exists(thing => !thing.IsAttachment && Label.IsCopy(thing.RootPart));

    /// <summary>Returns how many objects it removed.</summary>
    public int Clear()
    {
        if (IsReplaced)
        {
            return 0;
        }

        List<SceneObjectGroup> furniture = Furniture;
        foreach (SceneObjectGroup thing in furniture)
        {
            thing.GetSittingAvatars().ForEach(sitter => sitter.StandUp());
            scene.DeleteSceneObject(thing, silent: false);
        }

        landscaper.Undo();
        return furniture.Count;
    }

    // A small clear prim, since one that covered the location would catch every click in it.
    private static Plank Marker(Entity location) => new(
        "Box", location.Position.ToScene(), new Vector3(0.1f), location.HeadingRadians, Colour: null, Solid: false);

    private void RequireRoom(FurnishedGround ground, Func<SceneObjectGroup, bool> mayStay)
    {
        int east = ground.West + ground.Columns - 1;
        int north = ground.South + (ground.Heights.Count / ground.Columns) - 1;
        string extent = $"the plan, from ({ground.West}, {ground.South}) to ({east}, {north}),";
        if (ground.West < 0 || ground.South < 0 || east > scene.Heightmap.Width || north > scene.Heightmap.Height)
        {
            throw new RefusalException($"{extent} does not fit in the region");
        }

        float ceiling = ground.Heights.Max() + HeadroomMetres;
        bool IsOnPlan(SceneObjectPart prim)
        {
            (Vector3 centre, Vector3 size) = Coordinates.Box([prim], 0);
            (Vector3 low, Vector3 high) = (centre - (size / 2), centre + (size / 2));
            return high.X > ground.West && low.X < east && high.Y > ground.South && low.Y < north && low.Z < ceiling;
        }

        if (scene.GetSceneObjectGroups().Find(
            thing => !thing.IsAttachment && thing.Parts.Any(IsOnPlan) && !mayStay(thing)) is { } obstacle)
        {
            throw new RefusalException(
                $"{extent} needs empty ground, and \"{obstacle.Name}\" stands at {obstacle.AbsolutePosition}");
        }
    }

    private SceneObjectGroup Build(Furniture furniture)
    {
        Entity entity = furniture.Entity;
        UUID owner = scene.RegionInfo.EstateSettings.EstateOwner;
        SceneObjectGroup thing = furniture.Handhold is { } handhold
            ? Props.Build(entity.DisplayName, owner, furniture.Pieces, handhold, entity.HeadingRadians)
            : Carpenter.Join(
                entity.DisplayName,
                owner,
                furniture.Pieces.Count > 0 ? furniture.Pieces.Select(Props.PlankOf) : [Marker(entity)]);
        Label.Write(thing, entity.Type == EntityType.Unspecified ? null : entity);
        scene.AddNewSceneObject(thing, attachToBackup: true);
        return thing;
    }
}

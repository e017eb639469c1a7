using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>Builds a scenario's ground plan in a region, and removes exactly that again.</summary>
internal sealed class Furnisher(Scene scene, RegionLog log)
{
    private readonly Landscaper landscaper = new(scene, log);

    /// <summary>The objects that are nothing but furnished prims.</summary>
    public List<SceneObjectGroup> Furniture =>
        scene.GetSceneObjectGroups().FindAll(thing => !thing.IsDeleted && thing.Parts.All(Label.IsFurnished));

    /// <summary>Returns what it built, which is not saved yet.</summary>
    /// <param name="middle">Where the plan's middle is wanted; null for where the plan has it.</param>
    /// <param name="mayStay">Whether an object may be on the plan's ground.</param>
    /// <exception cref="RefusalException">Nothing has changed.</exception>
    public List<SceneObjectGroup> Furnish(
        GetFurnishingResponse plan, Vector2? middle, Func<SceneObjectGroup, bool> mayStay)
    {
        if (landscaper.HasShaped || Furniture.Count > 0)
        {
            throw new RefusalException("it is furnished already. `agora clear` removes that");
        }

        plan = new BuildingSite(scene, scene.GetSceneObjectGroups().Where(thing => !thing.IsAttachment && !mayStay(thing)))
            .Fit(plan, middle);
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

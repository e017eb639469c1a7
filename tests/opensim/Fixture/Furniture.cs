using Agora.RegionModule.Furnishing;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.Fixture;

// Building from a ground plan.
internal sealed partial class Builder
{
    public Placed Do(Assemble assemble)
    {
        IEnumerable<Plank> planks = assemble.Blocks.Select(shape => new Plank(
            shape.Form, ToScene(shape.Centre), ToScene(shape.Size), shape.HeadingRadians, shape.Colour, shape.Solid));
        SceneObjectGroup built = Carpenter.Join(assemble.Name, new UUID(assemble.Owner), planks);
        scene.AddNewSceneObject(built, attachToBackup: true);
        string[] errors = assemble.Script is null ? [] : AddScript(built.RootPart, assemble.Script);
        scene.ForceSceneObjectBackup(built);
        return new Placed(built.UUID.ToString(), errors);
    }

    public void Do(Landscape ground)
    {
        for (int i = 0; i < ground.Heights.Length; i++)
        {
            scene.Heightmap[ground.West + (i % ground.Columns), ground.South + (i / ground.Columns)] =
                ground.Heights[i];
        }

        scene.PhysicsScene.SetTerrain(scene.Heightmap.GetFloatsSerialised());
        scene.SaveTerrain();
    }
}

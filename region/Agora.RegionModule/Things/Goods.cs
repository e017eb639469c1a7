using Agora.Body;
using Agora.Body.Scripts;
using Agora.RegionModule.Furnishing;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Things;

/// <summary>
/// The objects that agents make: copies of those in the library, or else plain prims. Only the driver's
/// thread may call it.
/// </summary>
internal sealed class Goods(Scene scene, Custody custody, MarkedObjects objects, Library library, int cap)
{
    // The least recently handled first.
    private readonly List<SceneObjectGroup> made = [];

    public int Cap => cap;

    public int Count => made.Count(thing => !thing.IsDeleted);

    /// <summary>Takes in one that the journal brought back.</summary>
    public void Know(SceneObjectGroup thing, Entity entity)
    {
        made.Add(thing);
        objects.KnowMade(thing, ObjectDescription.Of(entity));
    }

    /// <summary>Keeps a made object from being the next to be cleared away.</summary>
    public void Handled(SceneObjectGroup thing)
    {
        if (made.Remove(thing))
        {
            made.Add(thing);
        }
    }

    /// <summary>At the cap, clears away the one that has lain longest. Returns null if all are held.</summary>
    public SceneObjectGroup? Make(Make make, Vector3 underside)
    {
        made.RemoveAll(thing => thing.IsDeleted);
        while (made.Count >= cap)
        {
            if (made.Find(thing => custody.HoldOn(thing) is null) is not { } stalest)
            {
                return null;
            }

            Delete(stalest);
        }

        SceneObjectGroup good = library.Rez(make.Kind) ?? Plain(make);
        good.Name = make.DisplayName.Length > 0 ? make.DisplayName : make.Kind;
        (Vector3 centre, Vector3 size) = Coordinates.Box(good.Parts, 0);
        good.AbsolutePosition += underside + new Vector3(0, 0, size.Z / 2) - centre;
        scene.AddNewSceneObject(good, attachToBackup: false);
        Know(good, new Entity { Type = EntityType.Object, Kind = make.Kind, Portable = true });
        custody.AddMade(good, objects.Standing(good.UUID)!);
        good.CreateScriptInstances(0, postOnRez: true, scene.DefaultScriptEngine, 0);
        good.ResumeScripts();
        return good;
    }

    public void Delete(SceneObjectGroup thing)
    {
        made.Remove(thing);
        custody.DeleteMade(thing);
        objects.Survey(thing.UUID);
    }

    /// <summary>Returns how many there were.</summary>
    public int DeleteAll()
    {
        List<SceneObjectGroup> all = made.FindAll(thing => !thing.IsDeleted);
        all.ForEach(Delete);
        return all.Count;
    }

    private SceneObjectGroup Plain(Make make)
    {
        var plank = new Plank(
            "Cylinder", Vector3.Zero, make.Size?.ToScene() ?? Vector3.Zero, 0, Dye.For(make.Kind), Solid: false);
        return Carpenter.Join(make.Kind, scene.RegionInfo.EstateSettings.EstateOwner, [plank]);
    }
}

using Agora.Body;
using Agora.Body.Scripts;
using Agora.RegionModule.Furnishing;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Things;

/// <summary>
/// The objects that agents make: copies of those in the library, or else the scenario's shapes, or else
/// plain prims. Only the driver's thread may call it.
/// </summary>
internal sealed class Goods(Scene scene, Custody custody, MarkedObjects objects, Library library, int cap)
{
    // The least recently handled first.
    private readonly List<Good> made = [];

    public int Cap => cap;

    public int Count => made.Count(good => !good.Thing.IsDeleted);

    private UUID Owner => scene.RegionInfo.EstateSettings.EstateOwner;

    /// <summary>Takes in one that the journal brought back.</summary>
    public void Know(SceneObjectGroup thing, Entity entity)
    {
        made.Add(new Good(thing, thing.PrimCount));
        objects.KnowMade(thing, ObjectDescription.Of(entity));
    }

    /// <summary>Keeps a made object from being the next to be cleared away.</summary>
    public void Handled(SceneObjectGroup thing)
    {
        if (made.Find(good => good.Thing == thing) is { } handled)
        {
            made.Remove(handled);
            made.Add(handled);
        }
    }

    /// <summary>Gives up those to which a builder has linked prims, so that these are never cleared away.</summary>
    public void CedeLinked()
    {
        foreach (Good good in made.FindAll(good => !good.Thing.IsDeleted && good.Thing.PrimCount > good.Prims))
        {
            made.Remove(good);
            objects.Forget(good.Thing.UUID);
            custody.Cede(good.Thing);
        }
    }

    /// <summary>At the cap, clears away the one that has lain longest. Returns null if all are held.</summary>
    public SceneObjectGroup? Make(Make make, Vector3 underside)
    {
        made.RemoveAll(each => each.Thing.IsDeleted);
        while (made.Count >= cap)
        {
            if (made.Find(each => custody.HoldOn(each.Thing) is null) is not { } stalest)
            {
                return null;
            }

            Delete(stalest.Thing);
        }

        SceneObjectGroup good = make.Prop is { Pieces.Count: > 0 } prop
            ? library.RezIfThere(make.Kind) ?? Props.Build(make.Kind, Owner, prop.Pieces, prop.Handhold)
            : library.Rez(make.Kind) ?? Plain(make);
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
        made.RemoveAll(good => good.Thing == thing);
        custody.DeleteMade(thing);
        objects.Survey(thing.UUID);
    }

    /// <summary>Returns how many there were.</summary>
    public int DeleteAll()
    {
        List<Good> all = made.FindAll(good => !good.Thing.IsDeleted);
        all.ForEach(good => Delete(good.Thing));
        return all.Count;
    }

    private SceneObjectGroup Plain(Make make)
    {
        var plank = new Plank(
            "Cylinder", Vector3.Zero, make.Size?.ToScene() ?? Vector3.Zero, 0, Dye.For(make.Kind), Solid: false);
        return Carpenter.Join(make.Kind, Owner, [plank]);
    }

    /// <param name="Prims">How many it was made with.</param>
    private sealed record Good(SceneObjectGroup Thing, int Prims);
}

using Agora.Body.Commands;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>Where everyone in a scene is, read once a frame for all its walkers. For the driver's thread.</summary>
internal sealed class Crowd(Scene scene)
{
    private const float SightMetres = 5;
    private const float SameFloorMetres = 1.8f;

    private readonly List<(ScenePresence Avatar, Vector3 Middle, Vector3 Velocity)> everyone = [];
    private uint? frame;

    public static Crowd Of(Scene scene)
    {
        if (scene.RequestModuleInterface<Crowd>() is null)
        {
            scene.RegisterModuleInterface(new Crowd(scene));
        }

        return scene.RequestModuleInterface<Crowd>();
    }

    public IReadOnlyList<Passerby> Around(ScenePresence walker)
    {
        if (frame != scene.Frame)
        {
            frame = scene.Frame;
            everyone.Clear();

            // One who sits has no body in the physics engine.
            everyone.AddRange(scene.GetScenePresences()
                .Where(avatar => avatar.IsPresent() && !avatar.IsSatOnObject)
                .Select(avatar => (avatar, avatar.AbsolutePosition, avatar.Velocity)));
        }

        Vector3 here = walker.AbsolutePosition;
        List<Passerby> near = [];
        foreach ((ScenePresence avatar, Vector3 middle, Vector3 velocity) in everyone)
        {
            if (Math.Abs(middle.X - here.X) < SightMetres && Math.Abs(middle.Y - here.Y) < SightMetres
                && Math.Abs(middle.Z - here.Z) < SameFloorMetres && avatar != walker)
            {
                near.Add(new Passerby(new(middle.X, middle.Y), new(velocity.X, velocity.Y)));
            }
        }

        return near;
    }
}

using Agora.Body;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>The sky that visitors see. Each parcel may have its own, and each of those one for every height.</summary>
internal static class Sky
{
    /// <summary>The sun over the middle of a town's objects.</summary>
    public static Sun SunOver(Scene scene, IEnumerable<Entity> objects)
    {
        Vector3[] places = [.. objects.Where(thing => !thing.Portable).Select(thing => thing.Position.ToScene())];
        float Median(Func<Vector3, float> axis) => places.Select(axis).Order().ElementAt(places.Length / 2);
        Vector3 middle = places.Length > 0
            ? new Vector3(Median(place => place.X), Median(place => place.Y), Median(place => place.Z))
            : new Vector3(scene.RegionInfo.RegionSizeX, scene.RegionInfo.RegionSizeY, 0) / 2;
        if (EnvironmentAt(scene, middle) is not { } sky || sky.FindTrack(middle.Z) is not [var first, ..])
        {
            return new Sun { Fixed = true, Hour = 12 };
        }

        double now = (Util.UnixTimeSinceEpochSecs() + sky.DayOffset) % sky.DayLength / sky.DayLength;
        return SolarTime.At(now, time =>
        {
            // Before a cycle's first frame the simulator's sun stands still, and a viewer's goes on from the last.
            sky.getPositions_sundir(middle.Z, (float)(time < first.time ? time + 1 : time), out Vector3 toward);
            return toward.Z;
        });
    }

    private static ViewerEnvironment? EnvironmentAt(Scene scene, Vector3 place) =>
        (scene.RegionInfo.EstateSettings.AllowEnvironmentOverride
            ? scene.LandChannel.GetLandObject(place.X, place.Y)?.LandData.Environment
            : null)
        ?? scene.RequestModuleInterface<IEnvironmentModule>()?.GetRegionEnvironment();
}

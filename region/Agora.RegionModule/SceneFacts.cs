using Agora.Body;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

internal static class SceneFacts
{
    public static Bounds Bounds(this Scene scene) => new(scene.RegionInfo.RegionSizeX, scene.RegionInfo.RegionSizeY);

    /// <summary>Where the module keeps one sort of record for a region, under the simulator's working folder.</summary>
    public static string DataFolder(this Scene scene, string sort) =>
        Path.GetFullPath(Path.Combine("AgoraData", scene.RegionInfo.RegionID.ToString(), sort));
}

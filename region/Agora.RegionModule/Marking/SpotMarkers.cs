using Agora.RegionModule.Furnishing;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Marking;

/// <summary>
/// Phantom prims that show where the spots are. The region never saves them. Not thread-safe.
/// </summary>
internal sealed class SpotMarkers(Scene scene)
{
    public const int Most = 1000;

    private const string Name = "Agora spot";
    private const uint Green = 0x2fb344;
    private const uint Red = 0xe02424;
    private const uint Blue = 0x2f7de0;
    private const uint Yellow = 0xf2c21a;

    private readonly Dictionary<ReviewedSpot, SceneObjectGroup> shown = [];

    /// <summary>Shows these and no others, the troubled ones first.</summary>
    public void Show(IEnumerable<ReviewedSpot> spots)
    {
        HashSet<ReviewedSpot> wanted = [.. spots.OrderBy(spot => spot.Trouble.Length == 0).Take(Most)];
        foreach ((ReviewedSpot spot, SceneObjectGroup marker) in shown)
        {
            if (!wanted.Remove(spot))
            {
                shown.Remove(spot);
                if (!marker.IsDeleted)
                {
                    scene.DeleteSceneObject(marker, silent: false);
                }
            }
        }

        foreach (ReviewedSpot spot in wanted)
        {
            SceneObjectGroup marker = Carpenter.Join(Name, scene.RegionInfo.EstateSettings.EstateOwner, Planks(spot));
            marker.RootPart.Text = spot.ForThings ? "" : $"{spot.Spot.Name}\n{spot.Trouble}".TrimEnd();
            marker.RootPart.Color = System.Drawing.Color.FromArgb(0, byte.MaxValue, byte.MaxValue, byte.MaxValue);
            scene.AddNewSceneObject(marker, attachToBackup: false);
            shown[spot] = marker;
        }
    }

    private static IEnumerable<Plank> Planks(ReviewedSpot reviewed)
    {
        Spot spot = reviewed.Spot;
        Vector3 at = spot.Position.ToScene();
        if (reviewed.ForThings)
        {
            yield return Block("Box", at, new Vector3(0.12f), spot.HeadingRadians, Yellow);
            yield break;
        }

        // A post shows even if its foot is underground.
        bool isTroubled = reviewed.Trouble.Length > 0;
        uint colour = isTroubled ? Red : Green;
        yield return Block("Cylinder", at, new Vector3(0.06f, 0.06f, isTroubled ? 4 : 1), 0, colour);
        yield return Block("Cylinder", at, new Vector3(0.5f, 0.5f, 0.05f), 0, colour);
        yield return Pointer(at, spot.HeadingRadians, colour);
        if (spot.Perch is { } perch)
        {
            yield return Block("Sphere", perch.Position.ToScene(), new Vector3(0.2f), 0, Blue);
            yield return Pointer(perch.Position.ToScene(), perch.HeadingRadians, Blue);
        }
    }

    private static Plank Pointer(Vector3 from, double heading, uint colour) =>
        Block("Ramp", from + (new Vector3(0.3f, 0, 0) * Coordinates.Facing(heading)), new(0.4f, 0.1f, 0.1f), heading, colour);

    private static Plank Block(string form, Vector3 foot, Vector3 size, double heading, uint colour) =>
        new(form, foot + new Vector3(0, 0, size.Z / 2), size, heading, colour, Solid: false);
}

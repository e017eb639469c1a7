using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>A rectangle of the map, with its edges.</summary>
internal readonly record struct Plot(float West, float South, float East, float North)
{
    public Vector2 Middle => new((West + East) / 2, (South + North) / 2);

    public static Plot Of(FurnishedGround ground) => new(
        ground.West,
        ground.South,
        ground.West + ground.Columns - 1,
        ground.South + (ground.Heights.Count / ground.Columns) - 1);

    public static Plot Of(Scene scene) => new(0, 0, scene.Heightmap.Width, scene.Heightmap.Height);

    public Plot Moved(int east, int north) => new(West + east, South + north, East + east, North + north);

    public Plot Grown(float metres) => new(West - metres, South - metres, East + metres, North + metres);

    public Plot Within(Plot other) => new(
        Math.Max(West, other.West), Math.Max(South, other.South), Math.Min(East, other.East), Math.Min(North, other.North));

    public bool Overlaps(Plot other) => other.East > West && other.West < East && other.North > South && other.South < North;

    public float MetresTo(float x, float y) => float.Hypot(x - Math.Clamp(x, West, East), y - Math.Clamp(y, South, North));

    /// <summary>Those at whole metres, row by row from the south-west.</summary>
    public IEnumerable<(int X, int Y)> Points()
    {
        for (int y = (int)South; y <= North; y++)
        {
            for (int x = (int)West; x <= East; x++)
            {
                yield return (x, y);
            }
        }
    }

    public override string ToString() => FormattableString.Invariant($"from ({West}, {South}) to ({East}, {North})");
}

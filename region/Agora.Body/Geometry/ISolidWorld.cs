using System.Numerics;
using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace Agora.Body.Geometry;

/// <summary>A region's ground and solids. Only the <see cref="GeometryUploader"/>'s thread calls it.</summary>
public interface ISolidWorld
{
    /// <summary>In metres, a multiple of <see cref="TileMap.TileMetres"/>.</summary>
    (int X, int Y) Size { get; }

    double WaterLevel { get; }

    /// <summary>Fills in the terrain's heights, one a metre, row by row from the south-west.</summary>
    void ReadHeights(float[] heights);

    /// <summary>All that a walker would bump into now, but for doors and goods.</summary>
    IEnumerable<Solid> Solids();
}

/// <summary>One prim.</summary>
public readonly record struct Solid(Guid Id, string Name, uint Colour, Surface Surface, Placement Placement);

/// <summary>What takes a <see cref="Surface"/> to its size and place in the region.</summary>
public readonly record struct Placement(Vector3 Position, Quaternion Rotation, Vector3 Scale)
{
    public Vector3 Apply(Vector3 point) => Position + Vector3.Transform(point * Scale, Rotation);

    /// <summary>True if the difference would not matter to a walker: physics makes things at rest tremble.</summary>
    public bool IsCloseTo(Placement other)
    {
        const float Metres = 0.02f;
        Vector3 corner = new(0.5f, 0.5f, 0.5f);
        Vector3 another = new(0.5f, -0.5f, -0.5f);
        return this == other
            || (Vector3.Distance(Position, other.Position) < Metres
                && Vector3.Distance(Apply(corner), other.Apply(corner)) < Metres
                && Vector3.Distance(Apply(another), other.Apply(another)) < Metres);
    }
}

/// <summary>Triangles in a box of size 1 about the origin, which all prims of that shape share.</summary>
/// <param name="triangles">Three vertex numbers each, anticlockwise as seen from outside.</param>
public sealed class Surface(Vector3[] vertices, int[] triangles)
{
    public IReadOnlyList<Vector3> Vertices => vertices;

    public IReadOnlyList<int> Triangles => triangles;

    /// <summary>The same for the same surface in any run.</summary>
    public ulong Hash { get; } = BitConverter.ToUInt64(SHA256.HashData(
        [.. MemoryMarshal.AsBytes(vertices.AsSpan()), .. MemoryMarshal.AsBytes(triangles.AsSpan())]));
}

using System.Numerics;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using Agora.V1;

namespace Agora.Body.Geometry;

/// <summary>A region's geometry at one moment, cut into tiles as <c>geometry.proto</c> asks.</summary>
public sealed class TileMap
{
    public const int TileMetres = 32;

    /// <summary>A chunk ends with the first shape that takes it past this.</summary>
    public const int ChunkBytes = 512 * 1024;

    private const int MostTrianglesInAShape = 20_000;
    private const int LongestName = 64;
    private const float GreatestOverhang = 1024;
    private const float GreatestHeight = 50_000;

    private readonly (int X, int Y) size;
    private readonly float[] heights;
    private readonly ILookup<int, Solid> solids;

    /// <param name="heights">As <see cref="ISolidWorld.ReadHeights"/> gives them. They must not change.</param>
    public TileMap((int X, int Y) size, double waterLevel, float[] heights, IEnumerable<Solid> solids)
    {
        this.size = size;
        this.heights = heights;
        this.solids = solids.OrderBy(solid => solid.Id).ToLookup(solid => TileAt(solid.Placement.Position));
        Layout = new GeometryLayout
        {
            SizeX = (uint)size.X,
            SizeY = (uint)size.Y,
            WaterLevel = waterLevel,
            TileHashes = { Enumerable.Range(0, Across * (size.Y / TileMetres)).Select(Hash) },
        };
    }

    public GeometryLayout Layout { get; }

    private int Across => size.X / TileMetres;

    /// <summary>The parts of one tile, made as they are asked for.</summary>
    public IEnumerable<GeometryChunk> Chunks(uint tile)
    {
        var chunk = new GeometryChunk { Tile = tile, Heights = { Heights((int)tile) } };
        int bytes = 0;
        foreach (Shape shape in solids[(int)tile].SelectMany(Shapes))
        {
            if (bytes > ChunkBytes)
            {
                chunk.More = true;
                yield return chunk;
                (chunk, bytes) = (new GeometryChunk { Tile = tile, Part = chunk.Part + 1 }, 0);
            }

            chunk.Shapes.Add(shape);
            bytes += shape.CalculateSize();
        }

        yield return chunk;
    }

    // The service refuses a whole upload for one corner that is out of range, as NaN is.
    private IEnumerable<Shape> Shapes(Solid solid)
    {
        Vector3[] vertices = [.. solid.Surface.Vertices.Select(solid.Placement.Apply)];
        if (!vertices.All(IsInRange))
        {
            yield break;
        }

        string name = string.Concat(solid.Name.EnumerateRunes().Take(LongestName));
        foreach (int[] corners in solid.Surface.Triangles.Chunk(3 * MostTrianglesInAShape))
        {
            var shape = new Shape { Name = name, Colour = solid.Colour };
            Dictionary<int, uint> numbers = [];
            foreach (int corner in corners)
            {
                if (numbers.TryAdd(corner, (uint)numbers.Count))
                {
                    shape.Vertices.Add(vertices[corner].X);
                    shape.Vertices.Add(vertices[corner].Y);
                    shape.Vertices.Add(vertices[corner].Z);
                }

                shape.Triangles.Add(numbers[corner]);
            }

            yield return shape;
        }
    }

    private bool IsInRange(Vector3 point) =>
        Math.Abs(point.X - (size.X / 2)) <= (size.X / 2) + GreatestOverhang
        && Math.Abs(point.Y - (size.Y / 2)) <= (size.Y / 2) + GreatestOverhang
        && Math.Abs(point.Z) <= GreatestHeight;

    private int TileAt(Vector3 point) =>
        (Math.Clamp((int)point.Y, 0, size.Y - 1) / TileMetres * Across)
        + (Math.Clamp((int)point.X, 0, size.X - 1) / TileMetres);

    // The simulator has no samples on its north and east edges, so the last are repeated.
    private float[] Heights(int tile)
    {
        const int Side = TileMetres + 1;
        float[] samples = new float[Side * Side];
        for (int i = 0; i < samples.Length; i++)
        {
            int x = Math.Min((tile % Across * TileMetres) + (i % Side), size.X - 1);
            int y = Math.Min((tile / Across * TileMetres) + (i / Side), size.Y - 1);
            float height = heights[(y * size.X) + x];
            samples[i] = Math.Abs(height) <= GreatestHeight ? height : 0;
        }

        return samples;
    }

    private ulong Hash(int tile)
    {
        using var hash = IncrementalHash.CreateHash(HashAlgorithmName.SHA256);
        hash.AppendData(MemoryMarshal.AsBytes(Heights(tile).AsSpan()));
        foreach (Solid solid in solids[tile])
        {
            hash.AppendData(MemoryMarshal.AsBytes<ulong>([solid.Surface.Hash, solid.Colour]));
            hash.AppendData(MemoryMarshal.AsBytes<Placement>([solid.Placement]));
            hash.AppendData(MemoryMarshal.AsBytes(solid.Name.AsSpan()));
        }

        return BitConverter.ToUInt64(hash.GetCurrentHash());
    }
}

using System.Runtime.CompilerServices;
using Agora.Body.Geometry;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Geometry;

/// <summary>What is solid in a scene. It holds none of the simulator's locks while it looks.</summary>
/// <param name="doorsAndGoods">The ids of those objects, from any thread.</param>
internal sealed class SceneSolids(Scene scene, Func<IReadOnlySet<UUID>> doorsAndGoods) : ISolidWorld
{
    private readonly PrimSurfaces surfaces = new(scene);

    // Decoding a texture entry takes longer than all the rest of a look.
    private readonly ConditionalWeakTable<byte[], StrongBox<uint>> colours = [];

    public (int X, int Y) Size => ((int)scene.RegionInfo.RegionSizeX, (int)scene.RegionInfo.RegionSizeY);

    public double WaterLevel => scene.RegionInfo.RegionSettings.WaterHeight;

    public void ReadHeights(float[] heights)
    {
        TerrainData terrain = scene.Heightmap.GetTerrainData();
        int width = Size.X;
        for (int i = 0; i < heights.Length; i++)
        {
            heights[i] = terrain[i % width, i / width];
        }
    }

    public IEnumerable<Solid> Solids()
    {
        IReadOnlySet<UUID> leftOut = doorsAndGoods();
        foreach (SceneObjectGroup linkset in scene.GetSceneObjectGroups())
        {
            if (!IsSolid(linkset) || leftOut.Contains(linkset.UUID))
            {
                continue;
            }

            foreach (SceneObjectPart prim in linkset.Parts)
            {
                // A flexible prim, or one whose physics shape is "none", has no actor.
                if (prim.PhysActor is not null && !leftOut.Contains(prim.UUID) && surfaces.Of(prim) is { } surface)
                {
                    yield return new Solid(prim.UUID.Guid, linkset.Name, ColourOf(prim), surface, PlacementOf(prim));
                }
            }
        }

        surfaces.Sweep();
    }

    private static bool IsSolid(SceneObjectGroup linkset) =>
        linkset is { IsDeleted: false, IsAttachment: false, IsPhantom: false, IsVolumeDetect: false };

    private static Placement PlacementOf(SceneObjectPart prim)
    {
        Vector3 at = prim.GetWorldPosition();
        Quaternion turn = prim.GetWorldRotation();
        Vector3 size = prim.Scale;
        return new Placement(new(at.X, at.Y, at.Z), new(turn.X, turn.Y, turn.Z, turn.W), new(size.X, size.Y, size.Z));
    }

    // White is what an untinted prim has, and says nothing of its texture.
    private static StrongBox<uint> Tint(byte[] entry)
    {
        Color4 tint = new Primitive.TextureEntry(entry, 0, entry.Length).GetFace(0)?.RGBA ?? Color4.White;
        uint colour = ((uint)(tint.R * 255) << 16) | ((uint)(tint.G * 255) << 8) | (uint)(tint.B * 255);
        return new StrongBox<uint>(colour == 0xffffff ? 0 : colour);
    }

    private uint ColourOf(SceneObjectPart prim) =>
        prim.Shape.TextureEntry is { Length: > 16 } entry ? colours.GetValue(entry, Tint).Value : 0;
}

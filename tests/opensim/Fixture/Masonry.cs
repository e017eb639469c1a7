using System.Diagnostics;
using System.IO.Compression;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenMetaverse.StructuredData;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;

namespace Agora.Fixture;

// Building with every sort of prim, and following where avatars go.
internal sealed partial class Builder
{
    private readonly Dictionary<AssetType, UUID> stoneAssets = [];
    private readonly object filmGate = new();
    private Footage? footage;
    private long lastFrameEnd;

    public Placed[] Do(Erect erect) => [.. erect.Works.Select(Erect)];

    public Footage Do(Film _)
    {
        lock (filmGate)
        {
            if (footage is null)
            {
                lastFrameEnd = Stopwatch.GetTimestamp();
                scene.EventManager.OnRegionHeartbeatEnd += FilmFrame;
            }

            Footage taken = footage ?? new Footage([], 0, 0);
            footage = new Footage([], 0, 0);
            return taken;
        }
    }

    private static byte[] SculptMap()
    {
        const int Side = 64;
        var map = new ManagedImage(Side, Side, ManagedImage.ImageChannels.Color);
        for (int i = 0; i < Side * Side; i++)
        {
            (double sin, double cos) = Math.SinCos(Math.Tau * (i % Side) / Side);
            map.Red[i] = (byte)(127.5 + (127 * cos));
            map.Green[i] = (byte)(127.5 + (127 * sin));
            map.Blue[i] = (byte)(255 - (255 * (i / Side) / (Side - 1)));
        }

        return OpenJPEG.Encode(map, lossless: true);
    }

    // A mesh asset is a header that says where its blocks are, and the blocks, each compressed.
    private static byte[] ArchAsset()
    {
        static IEnumerable<ushort> Corners(double west, double east, double bottom, double top) =>
            Enumerable.Range(0, 8)
                .SelectMany(i => new[] { (i & 1) == 0 ? west : east, (i >> 1) & 1, i < 4 ? bottom : top })
                .Select(fraction => (ushort)(fraction * ushort.MaxValue));
        static OSD Bytes(IEnumerable<ushort> numbers) => OSD.FromBinary([.. numbers.SelectMany(BitConverter.GetBytes)]);

        int[] faces = [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5];
        var surface = new OSDMap
        {
            ["Position"] = Bytes([.. Corners(0, 0.25, 0, 0.8), .. Corners(0.75, 1, 0, 0.8), .. Corners(0, 1, 0.8, 1)]),
            ["PositionDomain"] = new OSDMap { ["Min"] = new Vector3(-0.5f), ["Max"] = new Vector3(0.5f) },
            ["TriangleList"] = Bytes(Enumerable.Range(0, 3).SelectMany(box => faces.Select(i => (ushort)(i + (8 * box))))),
        };
        (string, OSD)[] blocks =
        [
            ("high_lod", new OSDArray { surface }),
            ("physics_mesh", new OSDArray { surface }),
            ("physics_convex", new OSDMap { ["BoundingVerts"] = Bytes(Corners(0, 1, 0, 1)) }),
        ];

        var header = new OSDMap();
        using var body = new MemoryStream();
        foreach ((string name, OSD block) in blocks)
        {
            int offset = (int)body.Length;
            using (var packer = new ZLibStream(body, CompressionLevel.Optimal, leaveOpen: true))
            {
                packer.Write(OSDParser.SerializeLLSDBinary(block, prependHeader: false));
            }

            header[name] = new OSDMap { ["offset"] = offset, ["size"] = (int)body.Length - offset };
        }

        return [.. OSDParser.SerializeLLSDBinary(header, prependHeader: false), .. body.ToArray()];
    }

    private Placed Erect(Masonry work)
    {
        SceneObjectGroup linkset = Carve(work.Stones[0], work);
        List<(SceneObjectPart Prim, string Source)> scripts = [.. work.Scripts.Select(source => (linkset.RootPart, source))];
        foreach (Stone stone in work.Stones.Skip(1))
        {
            SceneObjectPart child = Carve(stone, work).RootPart;
            linkset.LinkToGroup(child.ParentGroup);
            if (stone.Script is not null)
            {
                scripts.Add((child, stone.Script));
            }
        }

        return new Placed(
            linkset.UUID.ToString(), [.. scripts.SelectMany(script => AddScript(script.Prim, script.Source))]);
    }

    private SceneObjectGroup Carve(Stone stone, Masonry work)
    {
        PrimitiveBaseShape shape = stone.Cut switch
        {
            Cut.Cylinder => PrimitiveBaseShape.CreateCylinder(),
            Cut.Sphere => PrimitiveBaseShape.CreateSphere(),
            Cut.Sculpt => Sculpted(SculptType.Cylinder, AssetType.Texture, SculptMap),
            Cut.Arch or Cut.ConvexArch => Sculpted(SculptType.Mesh, AssetType.Mesh, ArchAsset),
            _ => PrimitiveBaseShape.CreateBox(),
        };
        shape.Scale = ToScene(stone.Size);
        shape.ProfileHollow = stone.Cut switch { Cut.Tube => 25_000, Cut.Room => 45_000, _ => 0 };
        shape.ProfileBegin = (ushort)(stone.Cut == Cut.Room ? 6_250 : 0);
        if (stone.Cut == Cut.Cylinder)
        {
            (shape.ProfileShape, shape.PathCurve) = (ProfileShape.Circle, (byte)Extrusion.Straight);
        }

        Quaternion turn = Quaternion.CreateFromEulers(0, 0, (float)double.DegreesToRadians(stone.TurnDegrees))
            * Quaternion.CreateFromEulers((float)double.DegreesToRadians(stone.TiltDegrees), 0, 0);
        UUID owner = scene.RegionInfo.EstateSettings.EstateOwner;
        var prim = new SceneObjectGroup(owner, ToScene(stone.Centre), turn, shape) { Name = work.Name };
        prim.RootPart.PhysicsShapeType = (byte)(stone.Cut == Cut.ConvexArch ? PhysShapeType.convex : PhysShapeType.prim);
        if (work.Phantom)
        {
            prim.RootPart.AddFlag(PrimFlags.Phantom);
        }

        scene.AddNewSceneObject(prim, attachToBackup: false);
        return prim;
    }

    private PrimitiveBaseShape Sculpted(SculptType sort, AssetType type, Func<byte[]> make)
    {
        if (!stoneAssets.TryGetValue(type, out UUID id))
        {
            stoneAssets[type] = id = UUID.Random();
            scene.AssetService.Store(new AssetBase(id, "stone", (sbyte)type, UUID.Zero.ToString()) { Data = make() });
        }

        PrimitiveBaseShape shape = PrimitiveBaseShape.CreateBox();
        (shape.SculptEntry, shape.SculptType, shape.SculptTexture) = (true, (byte)sort, id);
        return shape;
    }

    private void FilmFrame(Scene _)
    {
        lock (filmGate)
        {
            double ms = Stopwatch.GetElapsedTime(lastFrameEnd).TotalMilliseconds;
            lastFrameEnd = Stopwatch.GetTimestamp();
            footage = new Footage(footage!.Tracks, footage.Frames + 1, Math.Max(footage.LongestFrameMs, ms));
            foreach (ScenePresence avatar in scene.GetScenePresences())
            {
                Vector3 middle = avatar.AbsolutePosition;
                footage.Tracks.TryAdd(avatar.Name, []);
                footage.Tracks[avatar.Name].Add(new Point(middle.X, middle.Y, middle.Z));
            }
        }
    }
}

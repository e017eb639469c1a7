using System.Runtime.InteropServices;
using Agora.Body.Geometry;
using Nini.Config;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;
using OpenSim.Region.PhysicsModule.Meshing;
using OpenSim.Region.PhysicsModule.ubODEMeshing;
using OpenSim.Region.PhysicsModules.SharedBase;
using Point = System.Numerics.Vector3;

namespace Agora.RegionModule.Geometry;

/// <summary>
/// The surfaces that the running physics engine gives to prims. Each comes from a private copy of
/// that engine's mesher, since the engine's own shares and frees what it makes.
/// </summary>
/// <remarks>
/// ubODE takes a hull for any prim whose physics shape is "convex hull", as an uploaded mesh's is by
/// default, and does not collide with one that it cannot mesh. BulletSim ignores that setting, and
/// takes a box for one that it cannot mesh.
/// </remarks>
internal sealed class PrimSurfaces
{
    private const float Detail = 32;

    /// <summary>How soon an asset that could not be had is asked for again.</summary>
    private const long RetryMs = 60_000;

    private readonly Scene scene;
    private readonly bool isUbOde;
    private readonly bool meshesSculpts;
    private readonly IniConfigSource mesherConfig = new();
    private Dictionary<Key, Entry> used = [];
    private Dictionary<Key, Entry> usedBefore = [];

    public PrimSurfaces(Scene scene)
    {
        this.scene = scene;
        isUbOde = scene.RequestModuleInterface<IMesher>() is ubMeshmerizer;
        meshesSculpts = isUbOde
            ? scene.Config.Configs["ODEPhysicsSettings"]?.GetBoolean("mesh_sculpted_prim", true) ?? true
            : scene.Config.Configs["BulletSim"]?.GetBoolean("MeshSculptedPrim", true) ?? true;

        IConfig startup = mesherConfig.AddConfig("Startup");
        startup.Set("meshing", isUbOde ? "ubODEMeshmerizer" : "Meshmerizer");
        startup.Set("CacheSculptMaps", false);
        startup.Set("DecodedSculptMapPath", ".");
        IConfig mesh = mesherConfig.AddConfig("Mesh");
        IConfig? theirs = scene.Config.Configs["Mesh"];
        foreach (string key in theirs?.GetKeys() ?? [])
        {
            mesh.Set(key, theirs!.Get(key));
        }

        mesh.Set("MeshFileCache", false);
    }

    /// <summary>Null if nothing collides with the prim.</summary>
    public Surface? Of(SceneObjectPart prim)
    {
        PrimitiveBaseShape shape = prim.Shape;
        var key = new Key(shape, isUbOde && prim.PhysicsShapeType == (byte)PhysShapeType.convex);
        if (!used.TryGetValue(key, out Entry entry))
        {
            if (!usedBefore.TryGetValue(key, out entry) || Environment.TickCount64 > entry.GoodUntil)
            {
                entry = Make(prim.Name, shape.Copy(), key.IsConvex);
            }

            used[key] = entry;
        }

        return entry.Surface;
    }

    /// <summary>Forgets the surfaces that were not asked for since the last call.</summary>
    public void Sweep() => (usedBefore, used) = (used, []);

    private Entry Make(string name, PrimitiveBaseShape shape, bool convex)
    {
        if (shape.SculptEntry && !meshesSculpts && shape.SculptType != (byte)SculptType.Mesh)
        {
            shape = PrimitiveBaseShape.CreateBox();
        }
        else if (shape.SculptEntry)
        {
            shape.SculptData = scene.AssetService.GetData(shape.SculptTexture.ToString()) ?? [];
        }

        if ((isUbOde ? ByUbOde(name, shape, convex) : ByBulletSim(name, shape)) is { } surface)
        {
            return new Entry(surface, long.MaxValue);
        }

        return new Entry(
            isUbOde ? null : ByBulletSim(name, PrimitiveBaseShape.CreateBox()),
            shape.SculptEntry && shape.SculptData.Length == 0 ? Environment.TickCount64 + RetryMs : long.MaxValue);
    }

    private Surface? ByBulletSim(string name, PrimitiveBaseShape shape)
    {
        var mesher = new Meshmerizer();
        mesher.Initialise(mesherConfig);
        try
        {
            return mesher.CreateMesh(name, shape, Vector3.One, Detail, isPhysical: true, shouldCache: false) is { } mesh
                ? new Surface([.. mesh.getVertexList().Select(v => new Point(v.X, v.Y, v.Z))], mesh.getIndexListAsInt())
                : null;
        }
        catch (Exception) when (shape.SculptEntry)
        {
            // A damaged asset can make it throw anything.
            return null;
        }
    }

    private Surface? ByUbOde(string name, PrimitiveBaseShape shape, bool convex)
    {
        var mesher = new ubMeshmerizer();
        mesher.Initialise(mesherConfig);
        if (mesher.CreateMesh(name, shape, Vector3.One, Detail, isPhysical: true, convex, forOde: true) is not { } mesh)
        {
            return null;
        }

        // Its meshes can be read only as the engine reads them.
        mesh.getVertexListAsPtrToFloatArray(out IntPtr vertexData, out _, out int vertexCount);
        mesh.getIndexListAsPtrToIntArray(out IntPtr indexData, out _, out int indexCount);
        float[] coordinates = new float[3 * vertexCount];
        int[] triangles = new int[indexCount];
        Marshal.Copy(vertexData, coordinates, 0, coordinates.Length);
        Marshal.Copy(indexData, triangles, 0, triangles.Length);

        // It keeps a pinned copy of its own until the seventh expiry.
        mesh.releasePinned();
        for (int expiry = 0; expiry < 7; expiry++)
        {
            mesher.ExpireReleaseMeshs();
        }

        return new Surface(MemoryMarshal.Cast<float, Point>(coordinates).ToArray(), triangles);
    }

    private readonly record struct Entry(Surface? Surface, long GoodUntil);

    /// <summary>All that decides a surface. The simulator's own key is a hash that collides.</summary>
    private readonly record struct Key(
        bool IsConvex,
        (UUID Asset, byte Type) Sculpt,
        (byte Curve, ushort Begin, ushort End, ushort Hollow) Profile,
        (byte Curve, ushort Begin, ushort End, byte Revolutions, sbyte Radius, sbyte Skew) Path,
        (byte ScaleX, byte ScaleY, byte ShearX, byte ShearY) Top,
        (sbyte TaperX, sbyte TaperY, sbyte TwistBegin, sbyte TwistEnd) Turn)
    {
        public Key(PrimitiveBaseShape s, bool isConvex)
            : this(
                isConvex,
                s.SculptEntry ? (s.SculptTexture, s.SculptType) : default,
                (s.ProfileCurve, s.ProfileBegin, s.ProfileEnd, s.ProfileHollow),
                (s.PathCurve, s.PathBegin, s.PathEnd, s.PathRevolutions, s.PathRadiusOffset, s.PathSkew),
                (s.PathScaleX, s.PathScaleY, s.PathShearX, s.PathShearY),
                (s.PathTaperX, s.PathTaperY, s.PathTwistBegin, s.PathTwist))
        {
        }
    }
}

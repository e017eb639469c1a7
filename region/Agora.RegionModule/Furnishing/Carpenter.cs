using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>One prim, in region coordinates.</summary>
/// <param name="Form">As furnishing.proto names it: Box, Cylinder, Sphere, Ramp, Roof or Ring.</param>
/// <param name="Colour">0xRRGGBB, or null for a prim that cannot be seen.</param>
internal sealed record Plank(string Form, Vector3 Centre, Vector3 Size, double HeadingRadians, uint? Colour, bool Solid)
{
    /// <summary>These three are as in furnishing.proto.</summary>
    public double TiltRadians { get; init; }

    public double Taper { get; init; }

    public double Hollow { get; init; }

    // The simulator's ring stands on its rim.
    public Quaternion Rotation => Quaternion.CreateFromAxisAngle(Vector3.UnitZ, (float)HeadingRadians)
        * Quaternion.CreateFromAxisAngle(Vector3.UnitY, (float)(TiltRadians + (Form == "Ring" ? Math.PI / 2 : 0)));
}

/// <summary>Makes objects of plain prims. It needs only the simulator's own assemblies.</summary>
internal static class Carpenter
{
    // Of a prim's path: a top that has shrunk to nothing, and one that has slid back by half the prim.
    private const byte FullTaper = 200;
    private const byte ShearToTheBack = 256 - 50;

    private static readonly UUID BlankTexture = new("5748decc-f629-461c-9a36-a35a221fe21f");
    private static readonly UUID ClearTexture = new("8dcd4a48-2d37-4909-9f78-f7a9eb4ef903");

    /// <summary>Links at least one plank into an object that is in no scene yet.</summary>
    public static SceneObjectGroup Join(string name, UUID owner, IEnumerable<Plank> planks)
    {
        // A root prim cannot opt out of its linkset's physics.
        Plank[] ordered = [.. planks.OrderByDescending(plank => plank.Solid)];
        Plank root = ordered[0];
        Quaternion unturn = Quaternion.Inverse(root.Rotation);
        var joined = new SceneObjectGroup(Prim(root, root.Rotation, Vector3.Zero));
        foreach (Plank plank in ordered.Skip(1))
        {
            SceneObjectPart child = Prim(plank, unturn * plank.Rotation, (plank.Centre - root.Centre) * unturn);
            child.PhysicsShapeType = (byte)(plank.Solid ? PhysShapeType.prim : PhysShapeType.none);
            joined.AddPart(child);
        }

        return joined;

        SceneObjectPart Prim(Plank plank, Quaternion rotation, Vector3 offset)
        {
            var prim = new SceneObjectPart(owner, ShapeOf(plank), root.Centre, rotation, offset) { Name = name };
            if (!root.Solid)
            {
                prim.AddFlag(PrimFlags.Phantom);
            }

            return prim;
        }
    }

    private static PrimitiveBaseShape ShapeOf(Plank plank)
    {
        PrimitiveBaseShape shape = plank.Form switch
        {
            "Cylinder" or "Ring" => PrimitiveBaseShape.CreateCylinder(),
            "Sphere" => PrimitiveBaseShape.CreateSphere(),
            _ => PrimitiveBaseShape.CreateBox(),
        };
        Vector3 size = Vector3.Max(plank.Size, new Vector3(0.01f));
        switch (plank.Form)
        {
            case "Cylinder":
                // The simulator's own "cylinder" is a square swept round a circle.
                (shape.ProfileShape, shape.PathCurve) = (ProfileShape.Circle, (byte)Extrusion.Straight);
                break;
            case "Ramp":
                (shape.PathScaleX, shape.PathShearX) = (FullTaper, ShearToTheBack);
                break;
            case "Roof":
                shape.PathScaleY = FullTaper;
                break;
            case "Ring":
                (shape.ProfileShape, shape.PathCurve) = (ProfileShape.Circle, (byte)Extrusion.Curve1);
                shape.PathScaleY = (byte)(FullTaper - (100 * Math.Clamp(size.Z / size.X, 0.05f, 0.5f)));
                size = new Vector3(size.Z, size.Y, size.X);
                break;
        }

        if (plank.Form is "Box" or "Cylinder")
        {
            shape.PathScaleX = shape.PathScaleY = (byte)Math.Round(100 * (1 + Math.Clamp(plank.Taper, -1, 1)));
            shape.ProfileHollow = Primitive.PackProfileHollow((float)Math.Clamp(plank.Hollow, 0, 0.95));
        }

        shape.Scale = size;
        var faces = new Primitive.TextureEntry(plank.Colour is null ? ClearTexture : BlankTexture);
        faces.DefaultTexture.RGBA = plank.Colour is { } rgb
            ? new Color4((byte)(rgb >> 16), (byte)(rgb >> 8), (byte)rgb, byte.MaxValue)
            : new Color4(1f, 1f, 1f, 0f);
        shape.Textures = faces;
        return shape;
    }
}

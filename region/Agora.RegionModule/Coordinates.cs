using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>Between the simulator's geometry and the protocol's.</summary>
internal static class Coordinates
{
    /// <summary>Rounds to millimetres, which hides the noise of single precision.</summary>
    public static Vector ToProto(this Vector3 v) =>
        new() { X = Math.Round(v.X, 3), Y = Math.Round(v.Y, 3), Z = Math.Round(v.Z, 3) };

    public static Vector3 ToScene(this Vector v) => new((float)v.X, (float)v.Y, (float)v.Z);

    /// <summary>The middle of the bottom of an object's box.</summary>
    public static Vector3 Underside(this Entity box) =>
        box.Position.ToScene() - new Vector3(0, 0, (float)box.Size.Z / 2);

    public static Quaternion Facing(double headingRadians) =>
        Quaternion.CreateFromAxisAngle(Vector3.UnitZ, (float)headingRadians);

    /// <summary>Where the X axis points, seen from above. If it points up or down, the Y axis decides.</summary>
    public static double Heading(this Quaternion rotation)
    {
        Vector3 ahead = Vector3.UnitX * rotation;
        Vector3 left = Vector3.UnitY * rotation;
        return Math.Abs(ahead.Z) < 0.99f ? Math.Atan2(ahead.Y, ahead.X) : Math.Atan2(-left.X, left.Y);
    }

    /// <summary>False once it has gone, and for one who only looks in from the next region.</summary>
    public static bool IsPresent(this ScenePresence avatar) => !avatar.IsDeleted && !avatar.IsChildAgent;

    /// <summary>The simulator places an avatar by the middle of its collision box.</summary>
    public static Vector Feet(this ScenePresence avatar) =>
        (avatar.AbsolutePosition - new Vector3(0, 0, avatar.Appearance.AvatarBoxSize.Z / 2)).ToProto();

    /// <summary>The upright box, turned by <paramref name="headingRadians"/>, that holds all the prims.</summary>
    public static (Vector3 Centre, Vector3 Size) Box(IEnumerable<SceneObjectPart> prims, double headingRadians)
    {
        Quaternion turn = Facing(headingRadians);
        Quaternion unturn = Quaternion.Inverse(turn);
        var low = new Vector3(float.MaxValue);
        var high = new Vector3(float.MinValue);
        foreach (SceneObjectPart prim in prims)
        {
            // The simulator takes every prim of an object that is in no scene yet for its root.
            SceneObjectPart root = prim.ParentGroup.RootPart;
            Vector3 middle =
                root.GroupPosition + (prim.IsRoot ? Vector3.Zero : prim.OffsetPosition * root.RotationOffset);
            Quaternion rotation = prim.IsRoot ? root.RotationOffset : root.RotationOffset * prim.RotationOffset;
            for (int corner = 0; corner < 8; corner++)
            {
                var side = new Vector3((corner & 1) - 0.5f, ((corner >> 1) & 1) - 0.5f, (corner >> 2) - 0.5f);
                Vector3 point = (middle + (prim.Scale * side * rotation)) * unturn;
                low = Vector3.Min(low, point);
                high = Vector3.Max(high, point);
            }
        }

        return ((low + high) * 0.5f * turn, high - low);
    }
}

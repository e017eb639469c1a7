using Agora.Body;
using OpenMetaverse;
using OpenMetaverse.StructuredData;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>
/// How a good or a tool is held. It is kept in the root prim's dynamic attributes, and so outlasts a restart.
/// </summary>
/// <param name="Palm">What lies in the palm, from the middle of the thing.</param>
/// <param name="Hangs">As in furnishing.proto.</param>
internal sealed record Grasp(Vector3 Palm, bool Hangs, Vector3 Size)
{
    private const string Space = "Agora";
    private const string Store = "grasp";

    // In the order of BodyRules.BodyParts.
    private static readonly AttachmentPoint[] Points =
    [
        AttachmentPoint.RightHand,
        AttachmentPoint.LeftHand,
        AttachmentPoint.RightHip,
        AttachmentPoint.Spine,
        AttachmentPoint.Chest,
        AttachmentPoint.Skull,
    ];

    public static AttachmentPoint PointOf(string bodyPart) => Points[Array.IndexOf(BodyRules.BodyParts, bodyPart)];

    /// <summary>Null for an object that <see cref="Props"/> did not make.</summary>
    public static Grasp? Read(SceneObjectGroup thing) =>
        thing.RootPart.DynAttrs is { } attributes && attributes.TryGetStore(Space, Store, out OSDMap store)
            ? new Grasp(store["palm"].AsVector3(), store["hangs"].AsBoolean(), thing.RootPart.Scale)
            : null;

    public void Write(SceneObjectGroup thing) => (thing.RootPart.DynAttrs ??= new DAMap()).SetStore(
        Space, Store, new OSDMap { ["palm"] = OSD.FromVector3(Palm), ["hangs"] = Hangs });

    /// <summary>Where its middle goes and how it is turned, in the frame of an attachment point.</summary>
    public (Vector3 Offset, Quaternion Turn) On(string bodyPart) => PointOf(bodyPart) switch
    {
        AttachmentPoint.RightHand => InHand(fingers: -Vector3.UnitY),
        AttachmentPoint.LeftHand => InHand(fingers: Vector3.UnitY),
        AttachmentPoint.RightHip => (new Vector3(0, -0.09f - (Size.Y / 2), 0), Quaternion.Identity),
        AttachmentPoint.Spine => Upright(new Vector3(0.03f - (Size.X / 2), 0, 0.15f), pitch: -1),
        AttachmentPoint.Chest => Upright(new Vector3((Size.X / 2) - 0.02f, 0, 0.1f), pitch: 1),
        _ => Upright(new Vector3(0, 0, 0.03f + (Size.Z / 2)), pitch: 0),
    };

    // The standard skeleton has these points turned by a quarter about z, and then by so many about y.
    private static (Vector3 Offset, Quaternion Turn) Upright(Vector3 offset, int pitch)
    {
        Quaternion unturn = Quaternion.Inverse(Quaternion.CreateFromEulers(0, pitch * Utils.PI_OVER_TWO, Utils.PI_OVER_TWO));
        return (offset * unturn, unturn);
    }

    // In a hand's frame the thumb points along x, and the palm faces down.
    private (Vector3 Offset, Quaternion Turn) InHand(Vector3 fingers)
    {
        Quaternion turn = Quaternion.CreateFromAxisAngle(Vector3.UnitX, fingers.Y * Utils.PI_OVER_TWO);
        if (!Hangs)
        {
            turn *= Quaternion.CreateFromAxisAngle(Vector3.UnitY, Utils.PI_OVER_TWO);
        }

        // The left hand mirrors the right, so that a thing lies against either palm.
        Vector3 palm = Palm with { Y = -fingers.Y * Palm.Y };
        return (new Vector3(0, 0, -0.01f) - (palm * turn), turn);
    }
}

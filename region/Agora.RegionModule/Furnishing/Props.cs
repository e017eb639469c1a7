using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>Makes goods and tools in the shapes that a scenario gives them.</summary>
internal static class Props
{
    public static Plank PlankOf(Piece piece) => new(
        piece.Form.ToString(),
        piece.Centre?.ToScene() ?? Vector3.Zero,
        piece.Size?.ToScene() ?? Vector3.Zero,
        piece.HeadingRadians,
        piece.Colour,
        piece.Solid)
    {
        TiltRadians = piece.TiltRadians,
        Taper = piece.Taper,
        Hollow = piece.Hollow,
    };

    /// <summary>
    /// Returns an object that is in no scene yet, and knows how it is held. Its root is a clear box round the
    /// pieces, since an object's heading and its fall are worked out from a root that stands upright.
    /// </summary>
    public static SceneObjectGroup Build(
        string name, UUID owner, IEnumerable<Piece> pieces, Handhold? handhold, double headingRadians = 0)
    {
        Plank[] planks = [.. pieces.Select(piece => PlankOf(piece) with { Solid = false })];
        (Vector3 centre, Vector3 size) = Coordinates.Box(Carpenter.Join(name, owner, planks).Parts, headingRadians);
        var root = new Plank("Box", centre, size, headingRadians, Colour: null, Solid: false);
        SceneObjectGroup prop = Carpenter.Join(name, owner, [root, .. planks]);
        Vector3 palm = ((handhold?.Point?.ToScene() ?? centre) - centre) * Quaternion.Inverse(root.Rotation);
        new Grasp(palm, handhold?.Hangs == true, size).Write(prop);
        return prop;
    }
}

using System.Xml.Linq;
using OpenMetaverse;
using OpenMetaverse.Rendering;
using Path = System.IO.Path;

namespace Agora.Run;

/// <summary>
/// Draws what a client has received, much as a viewer would. Prims have their colours and no textures, the ground
/// is flat, and meshes and sculpted prims are drawn as plain ones.
/// </summary>
internal sealed class Studio(Figure figure, Visitor client, string folder) : IDisposable
{
    private const float SceneMetres = 2.6f;
    private const float NearbyMetres = 6;

    // From the subject's front: where the pictures of a motion are taken.
    private static readonly double[] Sides = [-0.7, -0.7, -0.7, -Math.PI / 2, 0.7];

    private readonly Canvas canvas = new();
    private readonly MeshmerizerR mesher = new();

    /// <summary>The viewer's meshes, from the folder that <c>AGORA_AVATAR</c> names.</summary>
    public static Figure LoadFigure() => new(new AvatarFiles(Testing.ChildProcess.Setting("AGORA_AVATAR")));

    /// <summary>Draws each <c>.anim</c> file beside itself, on a plain figure. It needs no simulator.</summary>
    public static void DrawFiles(IEnumerable<string> paths)
    {
        Figure figure = LoadFigure();
        var shape = new Shape(figure.Files, []);
        Frame place = OnTheFloor(shape);
        var standing = Playback.Of(new Clip(File.ReadAllBytes(Path.Combine(
            Testing.ChildProcess.Setting("OPENSIM_BIN"), "assets/AnimationsAssetSet", $"{Animations.STAND}.dat"))));
        using var canvas = new Canvas();
        foreach (string path in paths)
        {
            var clip = new Clip(File.ReadAllBytes(path));
            Playback[] playing = [standing, Playback.Of(clip)];
            float length = clip.File.Length;
            for (int i = 0; i < Sides.Length; i++)
            {
                double time = (clip.File.Loop ? length : 0) + (length * (i + 0.25) / Sides.Length);
                canvas.Draw(
                    $"{Path.GetFileNameWithoutExtension(path)} {time % length:0.0} s",
                    new Camera(Vector3.UnitZ, Sides[i], 2.5f),
                    figure.Surfaces(shape, shape.Pose(place, isOnASeat: false, playing, time), playing, _ => null)
                        .Prepend(Surface.Floor(Vector3.Zero)));
            }

            canvas.Save(Path.ChangeExtension(path, "png"));
        }
    }

    /// <summary>Draws five moments of what an avatar would go on doing, with all that is round it.</summary>
    public void DrawActivity(string title, string id)
    {
        Sighting seen = client.See(id)!;
        var shape = new Shape(figure.Files, seen.Look.VisualParams);
        Vector3 middle = seen.Place.At + (new Vector3(0.25f, 0, 0.05f) * seen.Place.Turn);
        Surface[] scenery = Scenery(middle);
        double length = Math.Clamp(
            seen.PlayingAt(seen.Time).MaxBy(one => one.Listing.Start)?.Clip.File.Length ?? 0, 0.5, 6);
        for (int i = 0; i < Sides.Length; i++)
        {
            double later = length * i / Sides.Length;
            canvas.Draw(
                $"{title} +{later:0.0} s",
                new Camera(middle, seen.Heading + Sides[i], SceneMetres),
                [.. scenery, .. Person(seen, shape, later)]);
        }

        Save(title);
    }

    /// <summary>Draws each standing, all to one scale, and then their backs and their faces.</summary>
    public void DrawCast(IEnumerable<(string Name, string Id)> cast)
    {
        Playback[] standing = [Playback.Of(client.ClipOf(Animations.STAND)!)];
        var people = cast.Select(each =>
        {
            Sighting seen = client.See(each.Id)!;
            var shape = new Shape(figure.Files, seen.Look.VisualParams);
            Frame place = OnTheFloor(shape);
            seen = seen with { Time = 2, Place = place, IsOnASeat = false, Animations = standing };
            Vector3 head = shape.Pose(place, isOnASeat: false, standing, seen.Time)["mSkull"].At;
            return (Label: each.Name, Head: head, Body: Person(seen, shape, 0).ToArray());
        }).ToList();
        foreach ((string sheet, double side) in new[] { ("people", -0.3), ("backs", 2.4), ("faces", -0.4) })
        {
            people.ForEach(person => canvas.Draw(
                person.Label,
                sheet == "faces" ? new Camera(person.Head, side, 0.5f) : new Camera(Vector3.UnitZ, side, 2.5f),
                [Surface.Floor(Vector3.Zero), .. person.Body]));
            Save(sheet);
        }
    }

    /// <summary>Draws each from close by, as it stands in the region.</summary>
    public void DrawThings(IEnumerable<V1.Entity> things)
    {
        foreach (V1.Entity thing in things)
        {
            var middle = new Vector3((float)thing.Position.X, (float)thing.Position.Y, (float)thing.Position.Z);
            double size = Math.Max(thing.Size.Z, double.Hypot(thing.Size.X, thing.Size.Y));
            var camera = new Camera(middle, thing.HeadingRadians - 0.5, 1.6f * (float)size);
            canvas.Draw(thing.Name, camera, Scenery(middle));
        }

        Save("things");
    }

    public void Dispose() => canvas.Dispose();

    // The simulator keeps an avatar in a box that is 20 cm higher than it is.
    private static Frame OnTheFloor(Shape shape) => new(new(0, 0, (shape.Height + 0.2f) / 2), Quaternion.Identity);

    private void Save(string title) => canvas.Save(Path.Combine(folder, $"{title}.png"));

    private IEnumerable<Surface> Person(Sighting seen, Shape shape, double later)
    {
        double time = seen.Time + later;
        Dictionary<string, Frame> bones = shape.Pose(seen.Place, seen.IsOnASeat, seen.Animations, time);
        Frame? Socket(Primitive worn) => figure.Files.Avatar.Descendants("attachment_point")
            .FirstOrDefault(point => point.Number("id") == (int)worn.PrimData.AttachmentPoint) is { } point
            && bones.TryGetValue(point.Text("joint"), out Frame? bone) ? bone.Carry(FrameOf(point)) : null;
        ILookup<uint, Primitive> children = client.Prims.ToLookup(prim => prim.ParentID);
        return children[seen.LocalId]
            .SelectMany(worn => Socket(worn) is { } socket ? Linkset(worn, socket, children) : [])
            .SelectMany(Faces)
            .Concat(figure.Surfaces(shape, bones, seen.PlayingAt(time), slot => client.Bake(seen.Look, slot)));
    }

    private static Frame FrameOf(XElement point) =>
        new(point.Triple("position"), Quaternion.CreateFromEulers(point.Triple("rotation") * (MathF.PI / 180)));

    private Surface[] Scenery(Vector3 middle)
    {
        ILookup<uint, Primitive> children = client.Prims.ToLookup(prim => prim.ParentID);
        var region = new Frame(Vector3.Zero, Quaternion.Identity);
        return
        [
            Surface.Floor(middle with { Z = client.GroundAt(middle) }),
            .. children[0].SelectMany(root => Linkset(root, region, children))
                .Where(each => Vector3.Distance(each.Place.At, middle) < NearbyMetres + (each.Prim.Scale.Length() / 2))
                .SelectMany(Faces),
        ];
    }

    private static IEnumerable<(Primitive Prim, Frame Place)> Linkset(
        Primitive root, Frame parent, ILookup<uint, Primitive> children)
    {
        Frame place = parent.Carry(new Frame(root.Position, root.Rotation));
        return children[root.LocalID].Select(child => (child, place.Carry(new Frame(child.Position, child.Rotation))))
            .Prepend((root, place));
    }

    private IEnumerable<Surface> Faces((Primitive Prim, Frame Place) each) =>
        (mesher.GenerateFacetedMesh(each.Prim, DetailLevel.High)?.Faces ?? []).Select((face, i) => new Surface(
            Surface.Carried(face.Vertices, each.Place with { Scale = each.Prim.Scale }),
            [.. face.Indices.Select(index => (int)index)],
            each.Prim.Textures.GetFace((uint)i).RGBA));
}

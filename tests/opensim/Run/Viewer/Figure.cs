using System.Xml.Linq;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenMetaverse.Rendering;
using Path = System.IO.Path;

namespace Agora.Run;

/// <summary>The standard avatar's meshes, which take on a shape, a pose and baked textures.</summary>
internal sealed class Figure
{
    private static readonly (string Mesh, AvatarTextureIndex Bake)[] Parts =
    [
        ("head", AvatarTextureIndex.HeadBaked),
        ("upper_body", AvatarTextureIndex.UpperBaked),
        ("lower_body", AvatarTextureIndex.LowerBaked),
        ("eye", AvatarTextureIndex.EyesBaked),
        ("skirt", AvatarTextureIndex.SkirtBaked),
        ("eyelashes", AvatarTextureIndex.HeadBaked),
        ("hair", AvatarTextureIndex.HairBaked),
    ];

    private static readonly Color4 Plain = new(0.75f, 0.78f, 0.85f, 1);

    // By an animation's number for the pose of the hands.
    private static readonly string[] Hands =
        ["", "Relaxed", "Point", "Fist", "Relaxed_L", "Point_L", "Fist_L", "Relaxed_R", "Point_R", "Fist_R"];

    private readonly Dictionary<string, LindenMesh> meshes = [];
    private readonly Dictionary<string, Vector3> pivots = [];

    public Figure(AvatarFiles files)
    {
        Files = files;
        var skeleton = LindenSkeleton.Load(Path.Combine(AvatarFiles.SimulatorsFolder, "avatar_skeleton.xml"));
        foreach ((string name, _) in Parts)
        {
            meshes[name] = new LindenMesh(name, skeleton);
            meshes[name].LoadMesh(Path.Combine(files.Folder, $"avatar_{name}.llm"));
        }

        foreach (XElement bone in files.Bones)
        {
            pivots[bone.Text("name")] = pivots.GetValueOrDefault(AvatarFiles.ParentOf(bone)) + bone.Triple("pivot");
        }
    }

    public AvatarFiles Files { get; }

    /// <param name="playing">What shows now. The strongest sets the hands, and any may set the face.</param>
    /// <param name="bakes">A body without one is drawn plain, and hair or a skirt not at all.</param>
    public IEnumerable<Surface> Surfaces(
        Shape shape,
        Dictionary<string, Frame> bones,
        Playback[] playing,
        Func<AvatarTextureIndex, ManagedImage?> bakes)
    {
        Dictionary<string, float> morphs = new(shape.Morphs, shape.Morphs.Comparer);
        uint hands = playing.MaxBy(one => (one.Clip.File.Priority, one.Listing.Start))?.Clip.File.HandPose ?? 1;
        morphs[$"Hands_{Hands.ElementAtOrDefault((int)hands)}"] = 1;
        Array.ForEach(playing, one => morphs[one.Clip.File.ExpressionName] = 1);
        foreach ((string name, AvatarTextureIndex slot) in Parts)
        {
            ManagedImage? bake = bakes(slot);
            if (bake is null && name is ("skirt" or "hair"))
            {
                continue;
            }

            LindenMesh mesh = meshes[name];
            Vertex[] rest = Morphed(mesh, morphs, bake);
            int[] corners = [.. mesh.Faces.SelectMany(face => face.Indices).Select(index => (int)index)];
            IEnumerable<Vertex[]> copies = mesh.HasWeights
                ? [Skinned(mesh, rest, bones)]
                : [Surface.Carried(rest, bones["mEyeLeft"]), Surface.Carried(rest, bones["mEyeRight"])];
            foreach (Vertex[] vertices in copies)
            {
                yield return new Surface(vertices, corners, bake is null ? Plain : Color4.White, bake);
            }
        }
    }

    // A bake's fifth channel says where clothes are, and only there do they stand off the body.
    private Vertex[] Morphed(LindenMesh mesh, Dictionary<string, float> weights, ManagedImage? bake)
    {
        Vertex[] vertices =
            [.. mesh.Vertices.Select(v => new Vertex { Position = v.Coord, Normal = v.Normal, TexCoord = v.TexCoord })];
        string[] masked = [.. Files.Avatar.Descendants("mask").Select(mask => mask.Text("morph_name"))];
        foreach (LindenMesh.Morph morph in mesh.Morphs.Where(morph => weights.GetValueOrDefault(morph.Name) != 0))
        {
            ManagedImage? mask = bake?.Bump is not null && masked.Contains(morph.Name) ? bake : null;
            foreach (LindenMesh.MorphVertex change in morph.Vertices)
            {
                ref Vertex vertex = ref vertices[change.VertexIndex];
                float weight = weights[morph.Name] * (mask is null ? 1 : Cover(mask, vertex.TexCoord));
                vertex.Position += change.Coord * weight;
                vertex.Normal += change.Normal * (0.65f * weight);
                vertex.TexCoord += change.TexCoord * weight;
            }
        }

        return vertices;
    }

    private static float Cover(ManagedImage bake, Vector2 at)
    {
        static int Pixel(float share, int size) => Math.Clamp((int)(share * size), 0, size - 1);
        return bake.Bump[(Pixel(1 - at.Y, bake.Height) * bake.Width) + Pixel(at.X, bake.Width)] / 255f;
    }

    // A vertex's weight is a place in a list of bones, in which each follows its parent.
    private Vertex[] Skinned(LindenMesh mesh, Vertex[] rest, Dictionary<string, Frame> bones)
    {
        List<string> chain = [];
        foreach (XElement bone in Files.Bones.Where(bone => mesh.SkinJoints.Contains(bone.Text("name"))))
        {
            if (chain.LastOrDefault() != AvatarFiles.ParentOf(bone))
            {
                chain.Add(AvatarFiles.ParentOf(bone));
            }

            chain.Add(bone.Text("name"));
        }

        return [.. rest.Select((vertex, i) =>
        {
            float weight = mesh.Vertices[i].Weight;
            string first = chain[Math.Min((int)weight, chain.Count - 1)];
            string second = chain[Math.Min((int)weight + 1, chain.Count - 1)];
            Vector3 Blend(Func<string, Vector3> by) => Vector3.Lerp(by(first), by(second), weight % 1);
            return vertex with
            {
                Position = Blend(bone => bones[bone].Carry(vertex.Position - pivots[bone])),
                Normal = Blend(bone => vertex.Normal * bones[bone].Turn),
            };
        })];
    }
}

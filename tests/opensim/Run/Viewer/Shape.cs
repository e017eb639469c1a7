using System.Xml.Linq;
using OpenMetaverse;

namespace Agora.Run;

/// <summary>Where something is, and how it is turned and stretched.</summary>
internal sealed record Frame(Vector3 At, Quaternion Turn, Vector3 Scale)
{
    public Frame(Vector3 at, Quaternion turn)
        : this(at, turn, Vector3.One)
    {
    }

    public Vector3 Carry(Vector3 point) => At + (point * Scale * Turn);

    public Frame Carry(Frame child) => new(Carry(child.At), Turn * child.Turn, child.Scale);
}

/// <summary>The bones and morphs that a viewer makes of an avatar's sliders, and how it poses them.</summary>
internal sealed class Shape
{
    private const int MaleSlider = 80;
    private const int HoverSlider = 11001;

    private readonly AvatarFiles files;
    private readonly Dictionary<string, Frame> bones;
    private readonly float hover;

    /// <param name="sliders">As the simulator sends them. Any that are missing keep their defaults.</param>
    public Shape(AvatarFiles files, IEnumerable<byte> sliders)
    {
        this.files = files;
        bones = files.Bones.ToDictionary(
            bone => bone.Text("name"), bone => new Frame(bone.Triple("pos"), Quaternion.Identity));
        Dictionary<int, float> weights = Weights(sliders);
        hover = weights.GetValueOrDefault(HoverSlider);
        string otherSex = weights[MaleSlider] > 0.5 ? "female" : "male";
        foreach (XElement slider in files.Avatar.Descendants("param"))
        {
            float weight = slider.Text("sex") == otherSex ? slider.Number("value_default") : weights[IdOf(slider)];
            if (slider.Element("param_morph") is not null)
            {
                Morphs[slider.Text("name")] = weight;
            }

            foreach (XElement change in slider.Descendants("bone").Where(each => bones.ContainsKey(each.Text("name"))))
            {
                Frame bone = bones[change.Text("name")];
                bones[change.Text("name")] = bone with
                {
                    At = bone.At + (change.Triple("offset") * weight),
                    Scale = bone.Scale + (change.Triple("scale") * weight),
                };
            }
        }
    }

    public Dictionary<string, float> Morphs { get; } = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>As a viewer reckons it.</summary>
    public float Height => PelvisToFoot + (MathF.Sqrt(2) * Rise("mSkull", "mHead")) + Rise("mHead", "mNeck")
        + Rise("mNeck", "mChest") + Rise("mChest", "mTorso") + Rise("mTorso", "mPelvis");

    private float PelvisToFoot => Rise("mHipLeft", "mPelvis") - Rise("mKneeLeft", "mHipLeft")
        - Rise("mAnkleLeft", "mKneeLeft") - Rise("mFootLeft", "mAnkleLeft");

    /// <summary>Every bone, in the region.</summary>
    /// <param name="avatar">Where the simulator has it: by its middle, or on a seat by its pelvis.</param>
    public Dictionary<string, Frame> Pose(Frame avatar, bool isOnASeat, IEnumerable<Playback> playing, double time)
    {
        Dictionary<string, Frame> local = new(bones) { ["mPelvis"] = bones["mPelvis"] with { At = Vector3.Zero } };
        var tracks = playing.Where(one => one.Weight(time) > 0)
            .SelectMany(one => one.Clip.File.joints.Select(joint => (Playback: one, Joint: joint)))
            .Where(track => local.ContainsKey(track.Joint.Name))
            .OrderBy(track => (track.Playback.Clip.PriorityOf(track.Joint), track.Playback.Listing.Start));
        foreach ((Playback one, binBVHJoint joint) in tracks)
        {
            (Vector3 at, Quaternion turn, Vector3 scale) = local[joint.Name];
            if (joint.rotationkeys.Length > 0)
            {
                turn = Quaternion.Slerp(turn, Clip.Rotation(joint, one.Moment(time)), one.Weight(time));
            }

            if (joint.positionkeys.Length > 0)
            {
                at = Vector3.Lerp(at, Clip.Position(joint, one.Moment(time)), one.Weight(time));
            }

            turn.Normalize();
            local[joint.Name] = new Frame(at, turn, scale);
        }

        float lift = isOnASeat ? 0 : hover + PelvisToFoot - (Height / 2);
        var root = new Frame(avatar.At + new Vector3(0, 0, lift), avatar.Turn);
        Dictionary<string, Frame> placed = [];
        foreach (XElement bone in files.Bones)
        {
            placed[bone.Text("name")] =
                placed.GetValueOrDefault(AvatarFiles.ParentOf(bone), root).Carry(local[bone.Text("name")]);
        }

        return placed;
    }

    private static int IdOf(XElement element) => (int)element.Number("id");

    // From 0 to 1, along the trapezium by which one slider drives another.
    private static float Share(XElement driver, XElement link, float weight)
    {
        float top = driver.Number("value_max", 1);
        float rises = link.Number("min1", driver.Number("value_min"));
        float full = link.Number("max1", top);
        float falls = link.Number("max2", top);
        float ends = link.Number("min2", top);
        return weight <= rises ? (rises == full && rises <= driver.Number("value_min") ? 1 : 0)
            : weight <= full ? (weight - rises) / (full - rises)
            : weight <= falls ? 1
            : weight <= ends ? (ends - weight) / (ends - falls)
            : 0;
    }

    private float Rise(string bone, string parent) => bones[bone].At.Z * bones[parent].Scale.Z;

    private Dictionary<int, float> Weights(IEnumerable<byte> sent)
    {
        var sliders = files.Avatar.Descendants("param").Where(slider => slider.Text("shared") != "1")
            .DistinctBy(IdOf).ToDictionary(IdOf);
        var weights = sliders.ToDictionary(pair => pair.Key, pair => pair.Value.Number("value_default"));
        void Set(XElement slider, float share)
        {
            float weight = weights[IdOf(slider)] =
                float.Lerp(slider.Number("value_min"), slider.Number("value_max", 1), share);
            foreach (XElement link in slider.Descendants("driven").Where(link => sliders.ContainsKey(IdOf(link))))
            {
                Set(sliders[IdOf(link)], Share(slider, link, weight));
            }
        }

        foreach ((XElement slider, byte value) in
            sliders.Values.Where(slider => slider.Text("group") is "0" or "3").OrderBy(IdOf).Zip(sent))
        {
            Set(slider, value / 255f);
        }

        return weights;
    }
}

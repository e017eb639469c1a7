using Agora.Testing;
using OpenMetaverse;

namespace Agora.Run;

/// <summary>An animation asset, as OpenMetaverse reads it.</summary>
internal sealed class Clip
{
    private readonly byte[] bytes;

    public Clip(byte[] bytes)
    {
        this.bytes = bytes;
        File = new BinBVHAnimationReader(bytes);

        // The reader spreads the keys over the loop, and a viewer over the whole length.
        byte[] whole = [.. bytes];
        Span<byte> loop = whole.AsSpan(Array.IndexOf(bytes, (byte)0, 12) + 1);
        BitConverter.TryWriteBytes(loop, 0f);
        BitConverter.TryWriteBytes(loop[sizeof(float)..], File.Length);
        File.joints = new BinBVHAnimationReader(whole).joints;
    }

    public BinBVHAnimationReader File { get; }

    /// <summary>What <c>agora motions</c> writes, by name.</summary>
    public static Dictionary<string, Clip> OwnMotions(string scratch)
    {
        string folder = Path.Combine(scratch, "motions");
        using var agora = new ChildProcess(ChildProcess.Setting("AGORA_BIN"), ["motions", folder]);
        Check.Equal(0, agora.Finish(), "the exit code of agora motions");
        return Directory.GetFiles(folder).ToDictionary(
            file => Path.GetFileNameWithoutExtension(file), file => new Clip(System.IO.File.ReadAllBytes(file)));
    }

    public bool Is(Clip other) => bytes.AsSpan().SequenceEqual(other.bytes);

    /// <summary>The moment of the clip that a viewer shows so long after starting it.</summary>
    public float Moment(double seconds) => (float)(File.Loop && seconds > File.OutPoint
        ? File.InPoint + ((seconds - File.OutPoint) % Math.Max(File.OutPoint - File.InPoint, 1e-3))
        : Math.Min(seconds, File.Length));

    /// <summary>Whether any joint turns in the third of a second that follows.</summary>
    public bool MovesAt(double seconds) => File.joints.Any(joint => joint.rotationkeys.Length > 0
        && (Rotation(joint, Moment(seconds)) - Rotation(joint, Moment(seconds + 0.33))).Length() > 1e-4);

    public int PriorityOf(binBVHJoint joint) => joint.Priority < 0 ? File.Priority : joint.Priority;

    public static Quaternion Rotation(binBVHJoint joint, float moment)
    {
        static Quaternion Unpack(Vector3 key) => new(key.X, key.Y, key.Z);
        (Vector3 before, Vector3 after, float share) = Between(joint.rotationkeys, moment);
        return Quaternion.Slerp(Unpack(before), Unpack(after), share);
    }

    public static Vector3 Position(binBVHJoint joint, float moment)
    {
        // The reader takes a position's range for -0.5 to 1.5 m. It is -5 to 5 m.
        (Vector3 before, Vector3 after, float share) = Between(joint.positionkeys, moment);
        return (Vector3.Lerp(before, after, share) - new Vector3(0.5f)) * 5;
    }

    private static (Vector3 Before, Vector3 After, float Share) Between(binBVHJointKey[] keys, float time)
    {
        int next = Array.FindIndex(keys, key => key.time > time);
        binBVHJointKey after = next < 0 ? keys[^1] : keys[next];
        binBVHJointKey before = next > 0 ? keys[next - 1] : after;
        float share = next > 0 ? (time - before.time) / (after.time - before.time) : 0;
        return (before.key_element, after.key_element, share);
    }
}

using System.Collections.Concurrent;
using OpenMetaverse;

namespace Agora.Run;

// What avatars wear, and the sounds that they make.
internal sealed partial class Visitor
{
    private readonly ConcurrentQueue<UUID> triggeredSounds = [];

    /// <summary>The root prims of what an avatar wears on one point.</summary>
    public Primitive[] WornOn(string id, AttachmentPoint point) => Avatar(id) is { } wearer
        ? [.. Prims.FindAll(prim => prim.ParentID == wearer.LocalID && prim.PrimData.AttachmentPoint == point)]
        : [];

    public Primitive[] LinkedTo(Primitive root) => [.. Prims.FindAll(prim => prim.ParentID == root.LocalID)];

    public void ListenForSounds() => client.Sound.SoundTrigger += (_, sound) => triggeredSounds.Enqueue(sound.SoundID);

    public bool HeardOnce(string sound) => triggeredSounds.Contains(new UUID(sound));

    public bool HearsRepeating(string sound) =>
        Prims.FindAll(prim => prim.Sound == new UUID(sound) && prim.SoundFlags.HasFlag(SoundFlags.Loop)).Count > 0;
}

using OpenMetaverse.Packets;

namespace Agora.Run;

/// <summary>
/// What the simulator has said of one avatar's animations. A viewer reads packets one after another, but
/// OpenMetaverse reads them on several threads, so they are put back in order here.
/// </summary>
internal sealed class AnimationLog
{
    private readonly SortedList<uint, Listing[]> packets = [];

    public void Add(AvatarAnimationPacket packet, double seconds)
    {
        lock (packets)
        {
            packets.TryAdd(
                packet.Header.Sequence,
                [.. packet.AnimationList.Select(one => new Listing(one.AnimID, one.AnimSequenceID, seconds))]);
        }
    }

    /// <summary>A viewer starts an animation afresh when it is listed anew, or with another sequence number.</summary>
    public List<Listing> Listings()
    {
        static bool Same(Listing one, Listing other) => (one.Animation, one.Sequence) == (other.Animation, other.Sequence);
        List<Listing> ended = [];
        Listing[] running = [];
        lock (packets)
        {
            // The simulator always lists at least the way in which an avatar stands or sits.
            foreach (Listing[] listed in packets.Values.Where(listed => listed.Length > 0))
            {
                ended.AddRange(running.Where(old => !listed.Any(one => Same(one, old)))
                    .Select(old => old with { Stop = Math.Max(old.Start, listed[0].Start) }));
                running = [.. listed.Select(one => running.FirstOrDefault(old => Same(one, old)) ?? one)];
            }
        }

        return [.. ended.Concat(running).OrderBy(listing => listing.Start)];
    }
}

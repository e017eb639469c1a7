using Agora.Body;
using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes.Animation;
using OpenSim.Services.Interfaces;

namespace Agora.RegionModule.Motions;

/// <summary>
/// Finds an animation by its name: the builder's, or else one of Agora's own, or else the simulator's. Only the
/// driver's thread may call it.
/// </summary>
internal sealed class AnimationCatalog(IAssetService assets, Library library)
{
    private const double ShortestRepeatSeconds = 0.5;

    private readonly Dictionary<UUID, System.Lazy<UUID>> stored = [];
    private readonly Dictionary<UUID, double> periods = [];
    private Dictionary<string, System.Lazy<UUID>> own = [];

    /// <summary>Takes the service's motions, and stores them in the background.</summary>
    public void Offer(IEnumerable<Motion> motions)
    {
        own = new(StringComparer.OrdinalIgnoreCase);
        foreach (Motion motion in motions)
        {
            // Viewers keep an asset by its UUID for ever, so the UUID follows the content.
            var id = new UUID(NpcIdentity.IdOf(motion.Animation.ToBase64()));
            stored.TryAdd(id, new(() => Store(id, motion), System.Threading.LazyThreadSafetyMode.PublicationOnly));
            own[motion.Name] = stored[id];
        }

        List<System.Lazy<UUID>> all = [.. own.Values];
        Task.Run(() => all.ConvertAll(asset => asset.Value));
    }

    public bool IsBuilders(string name) => library.Find(AssetType.Animation, name) is not null;

    /// <exception cref="RefusalException">There is none of that name.</exception>
    public UUID Find(string name)
    {
        UUID animation = library.Find(AssetType.Animation, name)?.AssetID
            ?? Own(name)
            ?? DefaultAvatarAnimations.GetDefaultAnimation(name.ToUpperInvariant());
        if (animation.IsZero())
        {
            library.ReportMissing(AssetType.Animation, name, "it is not played");
            throw new RefusalException($"neither \"{library.Name}\" nor the simulator has an animation named {name}");
        }

        return animation;
    }

    /// <summary>One of Agora's own, if the service has sent it.</summary>
    public UUID? Own(string name) => own.GetValueOrDefault(name)?.Value;

    /// <summary>After how many seconds it must be started again to keep moving. Infinite if it loops.</summary>
    public double PeriodOf(UUID animation)
    {
        if (!periods.TryGetValue(animation, out double seconds))
        {
            periods[animation] = seconds = Period(assets.Get(animation.ToString())?.Data);
        }

        return seconds;
    }

    private UUID Store(UUID id, Motion motion)
    {
        assets.Store(new AssetBase(id, $"Agora {motion.Name}", (sbyte)AssetType.Animation, UUID.Zero.ToString())
        {
            Data = motion.Animation.ToByteArray(),
        });
        return id;
    }

    // The header has the version, the priority, the length, the name of a face, the loop's start and end, whether
    // it loops, and the times to ease in and out.
    private static double Period(ReadOnlySpan<byte> file)
    {
        ReadOnlySpan<byte> rest = file is [1, 0, 0, 0, ..] and { Length: > 12 } ? file[12..] : [];
        ReadOnlySpan<byte> loop = rest[(rest.IndexOf((byte)0) + 1)..];
        if (loop.Length < 20 || BitConverter.ToInt32(loop[8..]) != 0)
        {
            return double.PositiveInfinity;
        }

        float length = BitConverter.ToSingle(file[8..]);
        float easeOut = BitConverter.ToSingle(loop[16..]);
        return Math.Max(length - Math.Min(easeOut, length / 4), ShortestRepeatSeconds);
    }
}

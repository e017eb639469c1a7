using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Diagnostics;
using System.Net;
using Agora.Testing;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenMetaverse.Packets;

namespace Agora.Run;

// All that a viewer needs to draw the region.
internal sealed partial class Visitor
{
    private static readonly HttpClient Http = new(new SocketsHttpHandler { UseProxy = false });

    private readonly Stopwatch clock = Stopwatch.StartNew();
    private readonly ConcurrentDictionary<UUID, ImmutableList<Listing>> listings = [];
    private readonly Dictionary<UUID, Clip?> clips = [];
    private readonly Dictionary<UUID, ManagedImage?> bakes = [];

    /// <summary>The clock of every <see cref="Listing"/> and <see cref="Sighting"/>.</summary>
    public double Seconds => clock.Elapsed.TotalSeconds;

    public List<Primitive> Prims => client.Network.CurrentSim.ObjectsPrimitives.FindAll((Primitive _) => true);

    public float GroundAt(Vector3 point) =>
        client.Network.CurrentSim.TerrainHeightAtPoint((int)point.X, (int)point.Y, out float height) ? height : 0;

    /// <summary>Waits until no more prims arrive. Until then, news of animations queues behind them.</summary>
    public void AwaitPrims()
    {
        int count = 0;
        Wait.For("the prims", () => count == (count = Prims.Count) && count > 0 ? this : null, 120, pauseMs: 3000);
    }

    /// <summary>Null until the client knows where the avatar is and how it looks.</summary>
    public Sighting? See(string id)
    {
        if (Avatar(id) is not { } avatar || !looks.TryGetValue(avatar.ID, out AvatarAppearanceEventArgs? look))
        {
            return null;
        }

        var place = new Frame(avatar.Position, avatar.Rotation);
        bool isOnASeat = client.Network.CurrentSim.ObjectsPrimitives.TryGetValue(avatar.ParentID, out Primitive seat);
        return new Sighting(
            avatar.LocalID,
            Seconds,
            isOnASeat ? new Frame(seat.Position, seat.Rotation).Carry(place) : place,
            isOnASeat,
            look,
            [.. listings.GetValueOrDefault(avatar.ID, []).Where(listing => ClipOf(listing.Animation) is not null)
                .Select(listing => new Playback(listing, ClipOf(listing.Animation)!))]);
    }

    /// <summary>Downloads an animation. Null for one without an asset, such as a face that a viewer makes.</summary>
    public Clip? ClipOf(UUID animation)
    {
        if (!clips.TryGetValue(animation, out Clip? clip))
        {
            Uri assets =
                Wait.For("the assets' address", () => client.Network.CurrentSim.Caps?.CapabilityURI("ViewerAsset"));
            using HttpResponseMessage answer = Http.GetAsync($"{assets}?animatn_id={animation}").Result;
            clips[animation] = clip = answer.StatusCode == HttpStatusCode.NotFound
                ? null
                : new Clip(answer.EnsureSuccessStatusCode().Content.ReadAsByteArrayAsync().Result);
        }

        return clip;
    }

    /// <summary>Downloads one of an avatar's baked textures. Null if it has none in that slot.</summary>
    public ManagedImage? Bake(AvatarAppearanceEventArgs look, AvatarTextureIndex slot)
    {
        UUID texture = (look.FaceTextures[(int)slot] ?? look.DefaultTexture).TextureID;
        if (!bakes.TryGetValue(texture, out ManagedImage? bake) && texture != AppearanceManager.DEFAULT_AVATAR_TEXTURE)
        {
            bakes[texture] = bake = OpenJPEG.DecodeToImage(Download(texture), out ManagedImage image) ? image : null;
        }

        return bake;
    }

    // A viewer starts an animation afresh when its sequence number changes.
    private void NoteAnimations(object? sender, PacketReceivedEventArgs received)
    {
        var update = (AvatarAnimationPacket)received.Packet;
        double now = Seconds;
        Listing[] listed = [.. update.AnimationList.Select(one => new Listing(one.AnimID, one.AnimSequenceID, now))];
        static bool Same(Listing one, Listing other) =>
            (one.Animation, one.Sequence, one.Stop) == (other.Animation, other.Sequence, other.Stop);
        ImmutableList<Listing> Updated(ImmutableList<Listing> past) =>
        [
            .. past.Select(old => old.Stop < now || listed.Any(one => Same(one, old)) ? old : old with { Stop = now }),
            .. listed.Where(one => !past.Any(old => Same(one, old))),
        ];
        listings.AddOrUpdate(update.Sender.ID, _ => Updated([]), (_, past) => Updated(past));
    }
}

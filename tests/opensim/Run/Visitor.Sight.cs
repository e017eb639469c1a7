using System.Collections.Concurrent;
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
    private readonly ConcurrentDictionary<UUID, AnimationLog> animationLogs = [];
    private readonly ConcurrentDictionary<uint, (uint Packet, Frame Frame)> places = [];
    private readonly ConcurrentDictionary<uint, (uint Packet, uint LocalId)> parents = [];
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
        if (Avatar(id) is not { } avatar || !looks.TryGetValue(avatar.ID, out AvatarAppearanceEventArgs? look)
            || !parents.TryGetValue(avatar.LocalID, out (uint Packet, uint LocalId) parent))
        {
            return null;
        }

        Frame place = places[avatar.LocalID].Frame;
        bool isOnASeat = client.Network.CurrentSim.ObjectsPrimitives.TryGetValue(parent.LocalId, out Primitive seat);
        return new Sighting(
            avatar.LocalID,
            Seconds,
            isOnASeat ? new Frame(seat.Position, seat.Rotation).Carry(place) : place,
            isOnASeat,
            look,
            [.. Listings(avatar.ID).Where(listing => ClipOf(listing.Animation) is not null)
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

    private void NoteAnimations(object? sender, PacketReceivedEventArgs received)
    {
        var update = (AvatarAnimationPacket)received.Packet;
        animationLogs.GetOrAdd(update.Sender.ID, _ => new AnimationLog()).Add(update, Seconds);
    }

    // The library has just applied the packet, which may have been overtaken by a later one.
    private void NotePlaces(object? sender, PacketReceivedEventArgs received)
    {
        uint packet = received.Packet.Header.Sequence;
        IEnumerable<uint> ids = received.Packet is ImprovedTerseObjectUpdatePacket terse
            ? terse.ObjectData.Select(block => Utils.BytesToUInt(block.Data))
            : ((ObjectUpdatePacket)received.Packet).ObjectData.Select(block => block.ID);
        foreach (uint id in ids)
        {
            if (!received.Simulator.ObjectsAvatars.TryGetValue(id, out Avatar avatar))
            {
                continue;
            }

            if (packet >= places.GetValueOrDefault(id).Packet)
            {
                places[id] = (packet, new Frame(avatar.Position, avatar.Rotation));
            }

            if (received.Packet is ObjectUpdatePacket && packet >= parents.GetValueOrDefault(id).Packet)
            {
                parents[id] = (packet, avatar.ParentID);
            }
        }
    }

    private List<Listing> Listings(UUID avatar) => animationLogs.GetValueOrDefault(avatar)?.Listings() ?? [];
}

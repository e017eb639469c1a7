using System.Collections.Concurrent;
using Agora.Fixture;
using Agora.Testing;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenMetaverse.Packets;

namespace Agora.Run;

// How avatars look, and following one.
internal sealed partial class Visitor
{
    /// <summary>A viewer shows a cloud while any of these is the placeholder.</summary>
    private static readonly AvatarTextureIndex[] Bakes =
    [
        AvatarTextureIndex.HeadBaked,
        AvatarTextureIndex.UpperBaked,
        AvatarTextureIndex.LowerBaked,
        AvatarTextureIndex.EyesBaked,
        AvatarTextureIndex.HairBaked,
        AvatarTextureIndex.SkirtBaked,
    ];

    private readonly ConcurrentDictionary<UUID, AvatarAppearanceEventArgs> looks = [];
    private readonly Dictionary<UUID, byte[]> textures = [];

    /// <summary>The id of an avatar's upper baked texture, if the client has been told it.</summary>
    public string? Shirt(string id) =>
        looks.GetValueOrDefault(new UUID(id))?.FaceTextures[(int)AvatarTextureIndex.UpperBaked]?.TextureID.ToString();

    public bool SeesAMan(string id) => looks[new UUID(id)].VisualParams[31] > 0;

    public bool SawPlaying(string id, string animation) =>
        Listings(new UUID(id)).Any(listing => listing.Animation == new UUID(animation));

    /// <summary>Throws unless every baked texture of an avatar is a real one, which downloads and decodes.</summary>
    public void CheckIsNoCloud(string id, bool isBald = false)
    {
        AvatarAppearanceEventArgs look = Wait.For($"the look of {id}", () => looks.GetValueOrDefault(new UUID(id)));
        foreach (AvatarTextureIndex bake in Bakes)
        {
            UUID texture = (look.FaceTextures[(int)bake] ?? look.DefaultTexture).TextureID;
            Check.That(texture != AppearanceManager.DEFAULT_AVATAR_TEXTURE, $"{bake} of {id} is no placeholder");
            Check.That(OpenJPEG.DecodeToImage(Download(texture), out ManagedImage image), $"{bake} decodes");

            // A skirt is clear under its hem.
            int least = bake == AvatarTextureIndex.SkirtBaked ? 75 : 240;
            bool isHidden = isBald && bake == AvatarTextureIndex.HairBaked;
            Check.That(image.Alpha.Average(alpha => alpha) > least != isHidden, $"{bake} can be seen: {!isHidden}");
        }
    }

    /// <summary>Uploads a bake as a viewer does, and wears it in every slot. Returns its id.</summary>
    public string Dress()
    {
        var image = new ManagedImage(32, 32, ManagedImage.ImageChannels.Color | ManagedImage.ImageChannels.Alpha);
        Array.Fill(image.Alpha, byte.MaxValue);
        string? uploaded = null;
        Wait.Until(
            "the region's capabilities",
            () => client.Network.CurrentSim.Caps?.CapabilityURI("UploadBakedTexture") is not null);
        client.Assets.RequestUploadBakedTexture(OpenJPEG.Encode(image), id => uploaded = id.ToString());
        var bake = new UUID(Wait.For("the upload", () => uploaded));

        var faces = new Primitive.TextureEntry(AppearanceManager.DEFAULT_AVATAR_TEXTURE);
        Array.ForEach(Bakes, slot => faces.CreateFace((uint)slot).TextureID = bake);
        client.Network.SendPacket(new AgentSetAppearancePacket
        {
            AgentData =
            {
                AgentID = client.Self.AgentID,
                SessionID = client.Self.SessionID,
                SerialNum = 2,
                Size = new(0.45f, 0.6f, 1.8f),
            },
            ObjectData = { TextureEntry = faces.GetBytes() },
            VisualParam = [.. Enumerable.Repeat(new AgentSetAppearancePacket.VisualParamBlock(), 218)],
            WearableData = [],
        });
        return bake.ToString();
    }

    /// <summary>Walks in an avatar's footsteps, as the client sees them, until <paramref name="done"/>.</summary>
    public void Follow(Site site, string id, string until, Func<bool> done, double seconds)
    {
        Queue<Point> trail = [];
        Point? last = null;
        Wait.For(until, () =>
        {
            Point here = site.Avatar(client.Self.AgentID.ToString()).Middle;
            if (Sees(id) is { } leader && !(last?.MetresFrom(leader.X, leader.Y) < 1))
            {
                trail.Enqueue(last = leader);
            }

            while (trail.Count > 1 && here.MetresFrom(trail.Peek().X, trail.Peek().Y) < 1)
            {
                trail.Dequeue();
            }

            if (last?.MetresFrom(here.X, here.Y) > 3)
            {
                WalkToward(trail.Peek());
            }

            return done() ? until : null;
        }, seconds, pauseMs: 250);
    }

    private void WalkToward(Point point)
    {
        Utils.LongToUInts(client.Network.CurrentSim.Handle, out uint west, out uint south);
        client.Self.AutoPilot(west + point.X, south + point.Y, point.Z);
    }

    private byte[] Download(UUID texture)
    {
        if (!textures.TryGetValue(texture, out byte[]? data))
        {
            client.Assets.RequestImage(
                texture, (state, asset) => data = state == TextureRequestState.Finished ? asset.AssetData : data);
            textures[texture] = Wait.For($"the texture {texture}", () => data);
        }

        return textures[texture];
    }
}

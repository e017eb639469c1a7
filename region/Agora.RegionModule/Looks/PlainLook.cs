using Agora.Body;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenSim.Framework;
using OpenSim.Services.Interfaces;

namespace Agora.RegionModule.Looks;

/// <summary>
/// A figure in a tunic of its role's colour. The simulator bakes no textures for an NPC, and a viewer shows
/// one without them as a cloud, so they are painted here.
/// </summary>
internal sealed class PlainLook(IAssetService assets)
{
    private const int Pixels = 128;

    // As 0xAARRGGBB.
    private const uint Opaque = 0xFF000000;
    private const uint Clear = 0;
    private const uint Skin = 0xFFC8966E;
    private const uint Lips = 0xFFA5655A;
    private const uint Hair = 0xFF38281C;
    private const uint Leather = 0xFF6B4A2B;
    private const uint White = 0xFFF0EBE1;

    private readonly HashSet<UUID> stored = [];

    /// <summary>
    /// The colour at a point of the standard avatar's texture map, from 0 to 1 rightward and downward.
    /// </summary>
    private delegate uint Paint(double u, double v);

    public AvatarAppearance For(string role, string sex)
    {
        uint cloth = Opaque | Dye.For(role);
        var look = new AvatarAppearance();
        (AvatarTextureIndex Slot, uint Colour, Paint Paint)[] bakes =
        [
            (AvatarTextureIndex.HeadBaked, Skin, Head),
            (AvatarTextureIndex.EyesBaked, White, Eye),
            (AvatarTextureIndex.HairBaked, Hair, (_, _) => Hair),
            (AvatarTextureIndex.UpperBaked, cloth, (u, v) => v < 0.62 || u < 0.22 ? cloth : Skin),
            (AvatarTextureIndex.LowerBaked, cloth, (u, v) => u > 0.82 ? Leather : v < 0.42 ? cloth : Skin),
            (AvatarTextureIndex.SkirtBaked, cloth, (_, _) => cloth),
        ];
        look.Texture = new Primitive.TextureEntry(AppearanceManager.DEFAULT_AVATAR_TEXTURE);
        foreach ((AvatarTextureIndex slot, uint colour, Paint paint) in bakes)
        {
            look.Texture.CreateFace((uint)slot).TextureID = Store($"Agora {slot} {colour:X8}", paint);
        }

        look.VisualParams[(int)AvatarAppearance.VPElement.SHAPE_MALE] = sex == "male" ? byte.MaxValue : byte.MinValue;
        return look;
    }

    private static uint Head(double u, double v) => (Math.Abs(u - 0.5), v) switch
    {
        _ when u > 0.87 && v < 0.09 => Clear, // the eyelashes
        ( > 0.06 and < 0.22, > 0.16 and < 0.18) => Hair,
        ( < 0.07, > 0.40 and < 0.44) => Lips,
        ( < 0.13, > 0.93) => White,
        ( < 0.13, > 0.74) => Lips,
        _ => Skin,
    };

    private static uint Eye(double u, double v) => double.Hypot(u - 0.5, v - 0.5) switch
    {
        < 0.06 => Opaque,
        < 0.16 => Leather,
        _ => White,
    };

    // Viewers keep a texture by its UUID for ever, so a change to a painting needs a new name.
    private UUID Store(string name, Paint paint)
    {
        var id = new UUID(NpcIdentity.IdOf(name));
        if (!stored.Add(id))
        {
            return id;
        }

        var image = new ManagedImage(
            Pixels,
            Pixels,
            ManagedImage.ImageChannels.Color | ManagedImage.ImageChannels.Alpha | ManagedImage.ImageChannels.Bump);
        for (int i = 0; i < Pixels * Pixels; i++)
        {
            uint colour = paint(((i % Pixels) + 0.5) / Pixels, ((i / Pixels) + 0.5) / Pixels);
            (image.Alpha[i], image.Red[i], image.Green[i], image.Blue[i]) =
                ((byte)(colour >> 24), (byte)(colour >> 16), (byte)(colour >> 8), (byte)colour);
        }

        assets.Store(new AssetBase(id, name, (sbyte)AssetType.Texture, UUID.Zero.ToString())
        {
            Data = OpenJPEG.Encode(image, lossless: true),
        });
        return id;
    }
}

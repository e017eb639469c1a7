using Agora.Body;
using Agora.V1;
using OpenMetaverse;
using OpenMetaverse.Imaging;
using OpenSim.Framework;
using OpenSim.Services.Interfaces;

namespace Agora.RegionModule.Looks;

/// <summary>
/// A figure as an avatar. The simulator bakes no textures for an NPC, and a viewer shows one without them as a
/// cloud, so they are painted here.
/// </summary>
internal sealed class PlainLook(IAssetService assets)
{
    // Viewers keep a texture by its UUID for ever, so a change to a painting needs a new edition.
    private const int Edition = 1;

    private readonly HashSet<UUID> stored = [];

    public AvatarAppearance For(Figure figure)
    {
        var physique = new Physique(figure);
        var look = new AvatarAppearance
        {
            VisualParams = physique.Bytes,
            Texture = new Primitive.TextureEntry(AppearanceManager.DEFAULT_AVATAR_TEXTURE),
        };
        look.SetSize(look.AvatarSize with { Z = physique.ReportedMetres });
        foreach ((AvatarTextureIndex slot, Painting painting) in PaintingsOf(figure))
        {
            look.Texture.CreateFace((uint)slot).TextureID = Store(slot, painting);
        }

        return look;
    }

    private static (AvatarTextureIndex Slot, Painting Painting)[] PaintingsOf(Figure figure)
    {
        (uint skin, uint hair, uint clothes, Hem hem) = (figure.Skin, figure.Hair, figure.Clothes, figure.Hem);
        bool isBald = figure.Hairstyle == Hairstyle.Bald;
        bool isMan = figure.IsMale && figure.Maturity >= 0.5;
        bool isFair = skin >> 16 > 0xD0 && figure.Lot("eyes") < 0.5;
        return
        [
            (AvatarTextureIndex.HeadBaked, new HeadPainting(skin, hair, isBald, figure.Beard, isMan)),
            (AvatarTextureIndex.EyesBaked, new EyePainting(isFair ? 0x56707Eu : 0x54381Eu)),
            (AvatarTextureIndex.HairBaked, new HairPainting(hair, isBald)),
            (AvatarTextureIndex.UpperBaked, new UpperPainting(skin, clothes, figure.Trim, figure.Sleeves)),
            (AvatarTextureIndex.LowerBaked, new LowerPainting(skin, clothes, hem, figure.Trousers, figure.Shoes)),
            (AvatarTextureIndex.SkirtBaked, new SkirtPainting(clothes, figure.Trim, hem)),
        ];
    }

    private static ManagedImage Paint(Painting painting)
    {
        int side = painting.Pixels();
        var image = new ManagedImage(
            side,
            side,
            ManagedImage.ImageChannels.Color | ManagedImage.ImageChannels.Alpha | ManagedImage.ImageChannels.Bump);
        for (int i = 0; i < side * side; i++)
        {
            System.Numerics.Vector4 colour = 255 * painting.At(((i % side) + 0.5) / side, ((i / side) + 0.5) / side);
            (image.Red[i], image.Green[i], image.Blue[i], image.Alpha[i]) =
                (Level(colour.X), Level(colour.Y), Level(colour.Z), Level(colour.W));
        }

        return image;

        static byte Level(float value) => (byte)Math.Clamp(value + 0.5f, 0, 255);
    }

    private UUID Store(AvatarTextureIndex slot, Painting painting)
    {
        var id = new UUID(NpcIdentity.IdOf($"Agora {Edition} {painting}"));
        if (stored.Add(id) && assets.AssetsExist([id.ToString()]) is not [true])
        {
            assets.Store(new AssetBase(id, $"Agora {slot}", (sbyte)AssetType.Texture, UUID.Zero.ToString())
            {
                Data = OpenJPEG.Encode(Paint(painting), lossless: true),
            });
        }

        return id;
    }
}

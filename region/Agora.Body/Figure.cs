using Agora.V1;

namespace Agora.Body;

/// <summary>A character's body and clothes, with a choice made for all that the scenario left open.</summary>
/// <remarks>Colours are 0xRRGGBB.</remarks>
public sealed class Figure
{
    private const double GrownYears = 17;
    private const uint GreyHair = 0xB4B0A8;
    private const uint GreyingHair = 0x6E665E;

    private static readonly uint[] Skins = [0xEBC3A4, 0xDDAE88, 0xC8966E, 0xAE7A54, 0x8A5A3C, 0x64402C];
    private static readonly uint[] DarkHairs = [0x1E1814, 0x38281C];
    private static readonly uint[] Hairs = [.. DarkHairs, 0x5A3A22, 0x7A4526, 0xA8854E];
    private static readonly uint[] Dyes =
        [0xE4D9BE, 0xB9A582, 0xA8523C, 0xC99A3E, 0x55708C, 0x6B7A4A, 0x7D5A48, 0x7A4E66];

    private static readonly uint[] Trims = [0x5A3C24, 0x8C3B2E, 0x2F4A63, 0xD9CBA8];

    private readonly string character;

    public Figure(string character, Dress dress)
    {
        this.character = character.ToLowerInvariant();
        Appearance given = dress.Appearance ?? new Appearance();
        IsMale = dress.Sex == "male";
        Years = given.AgeYears > 0 ? given.AgeYears : 30;
        Metres = (given.HeightCm > 0 ? given.HeightCm : IsMale ? 170 : 158) / 100;
        BodyMassIndex = given.WeightKg > 0 ? given.WeightKg / (Metres * Metres) : 23;

        Skin = given.HasSkin ? given.Skin : Draw("skin", Skins);
        Hair = given.HasHair ? given.Hair : Years switch
        {
            >= 60 => GreyHair,
            >= 48 => GreyingHair,
            _ => Draw("hair", Skin >> 16 < 0xC0 ? DarkHairs : Hairs),
        };
        Hairstyle = given.Hairstyle != Hairstyle.Unspecified ? given.Hairstyle
            : IsMale ? Hairstyle.Short
            : Draw("hairstyle", Hairstyle.Long, Hairstyle.Tied);
        Beard = !IsMale || Years < GrownYears ? Beard.None
            : given.Beard != Beard.Unspecified ? given.Beard
            : Draw("beard", Beard.None, Beard.Short, Beard.Full);

        Clothes = given.HasClothes ? given.Clothes : Draw("clothes", Dyes);
        Trim = given.HasTrim ? given.Trim : Draw("trim", Trims);
        Hem = given.Hem != Hem.Unspecified ? given.Hem : IsMale ? Hem.Knee : Draw("hem", Hem.Calf, Hem.Ankle);
        Sleeves = given.Sleeves != Sleeves.Unspecified ? given.Sleeves : Draw("sleeves", Sleeves.Short, Sleeves.Long);
        Trousers = given.HasTrousers ? given.Trousers : Hem == Hem.Hip ? Trims[0] : null;
        Shoes = given.HasShoes ? given.Shoes : null;
    }

    public bool IsMale { get; }

    public double Years { get; }

    /// <summary>0 up to the age of 11, and 1 once grown.</summary>
    public double Maturity => Math.Clamp((Years - 11) / (GrownYears - 11), 0, 1);

    /// <summary>From the soles to the top of the head.</summary>
    public double Metres { get; }

    public double BodyMassIndex { get; }

    public uint Skin { get; }

    public uint Hair { get; }

    public Hairstyle Hairstyle { get; }

    public Beard Beard { get; }

    public uint Clothes { get; }

    public uint Trim { get; }

    public Hem Hem { get; }

    public Sleeves Sleeves { get; }

    /// <summary>Null for bare legs.</summary>
    public uint? Trousers { get; }

    /// <summary>Null for sandals.</summary>
    public uint? Shoes { get; }

    /// <summary>From 0 up to 1, and always the same for this character and this trait.</summary>
    public double Lot(string trait) => NpcIdentity.IdOf($"{character} {trait}").ToByteArray()[0] / 256.0;

    private T Draw<T>(string trait, params T[] choices) => choices[(int)(Lot(trait) * choices.Length)];
}

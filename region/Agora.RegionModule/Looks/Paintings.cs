using System.Numerics;
using Agora.Body;
using Agora.V1;

namespace Agora.RegionModule.Looks;

/// <summary>
/// One baked texture. Its text names it, so a painting holds all that it depends on and nothing else.
/// </summary>
internal abstract record Painting
{
    /// <summary>How many it has along each side.</summary>
    public virtual int Pixels() => 128;

    /// <summary>
    /// Red, green, blue and opacity, each from 0 to 1, at a point of the standard avatar's texture map, which
    /// runs from 0 to 1 rightward and downward.
    /// </summary>
    public abstract Vector4 At(double u, double v);

    protected static Vector4 Rgb(uint colour) =>
        new Vector4((byte)(colour >> 16), (byte)(colour >> 8), (byte)colour, 255) / 255;

    protected static Vector4 Shaded(Vector4 colour, double light) => colour * new Vector4(new Vector3((float)light), 1);

    protected static Vector4 Over(Vector4 under, Vector4 paint, double cover) =>
        Vector4.Lerp(under, paint, (float)Math.Clamp(cover, 0, 1));

    /// <summary>1 where <paramref name="inside"/> is positive and 0 elsewhere, with a soft edge.</summary>
    protected static double Edge(double inside, double softness = 0.008) =>
        Math.Clamp(0.5 + (inside / softness), 0, 1);

    protected static double Oval(double x, double y, double halfWidth, double halfHeight, double softness = 0.3) =>
        Edge(1 - double.Hypot(x / halfWidth, y / halfHeight), softness);

    /// <summary>Uneven stripes of light and shade, around 1.</summary>
    protected static double Folds(double across, double depth) =>
        1 + (depth * (Math.Sin(across) + (0.6 * Math.Sin((1.7 * across) + 1)) - 0.6));
}

/// <summary>The face is the top half. Under it are the scalp, the ears and the inside of the mouth.</summary>
internal sealed record HeadPainting(uint Skin, uint Hair, bool IsBald, Beard Beard, bool IsMan) : Painting
{
    public override int Pixels() => 256;

    public override Vector4 At(double u, double v)
    {
        double side = Math.Abs(u - 0.5);
        return (side, v) switch
        {
            _ when u > 0.87 && v < 0.09 => Vector4.Zero, // the eyelashes
            ( < 0.09, > 0.925) => Rgb(0xF0EBE1),
            ( < 0.034, > 0.75) or ( < 0.06, > 0.815) => Rgb(0x8C4440),
            ( > 0.285, > 0.665) => Shaded(Rgb(Skin), 0.93),
            _ when v < 0.525 + Math.Max(0, 0.11 - (0.45 * side)) => Face(side, v),
            _ => Over(Rgb(Skin), Locks(side, v), Scalp(side, v)),
        };
    }

    private Vector4 Locks(double side, double v) =>
        Shaded(Rgb(Hair), Folds((260 * side) + (3 * Math.Sin(70 * v)), 0.07));

    // The bald keep a fringe round the back.
    private double Scalp(double side, double v) =>
        Edge(Math.Clamp(1.12 - (1.3 * side), 0.72, 0.88) - v, 0.03) * (IsBald ? Edge(v - 0.7, 0.04) : 1);

    private Vector4 Face(double side, double v)
    {
        Vector4 skin = Rgb(Skin);
        Vector4 lips = skin * (IsMan ? new Vector4(0.84f, 0.68f, 0.68f, 1) : new Vector4(0.86f, 0.58f, 0.6f, 1));
        Vector4 hair = Locks(side, v);
        Vector4 face = Over(skin, lips, 0.2 * Oval(side - 0.19, v - 0.31, 0.07, 0.05, softness: 1.5));
        face = Over(face, Shaded(skin, 0.8), Oval(side - 0.125, v - 0.218, 0.07, 0.028, softness: 1));
        face = Over(face, Shaded(skin, 0.25), Oval(side - 0.128, v - 0.222, 0.05, 0.011, softness: 0.6));

        double arch = 0.166 + (2 * Math.Pow(side - 0.14, 2));
        face = Over(face, Shaded(hair, 0.8), Oval(side - 0.135, v - arch, 0.085, IsMan ? 0.012 : 0.007, softness: 0.6));
        double hairline = 1 - Oval(side, v - 0.3, 0.47, 0.275, softness: 0.06) - Edge(v - 0.24, 0.03);
        face = Over(face, hair, IsBald ? 0 : hairline);
        face = Over(face, hair, Whiskers(side, v));
        face = Over(face, lips, Oval(side, v - 0.408, 0.082, 0.023));
        return Over(face, Shaded(lips, 0.55), Oval(side, v - 0.406, 0.085, 0.004, softness: 0.8));
    }

    private double Whiskers(double side, double v)
    {
        double moustache = Oval(side, v - 0.372 - (2.2 * side * side), 0.115, 0.02);
        double cheekLine = 0.385 - (0.3 * Math.Max(0, side - 0.1)) - (1.6 * Math.Max(0, side - 0.35));
        return Beard switch
        {
            Beard.Moustache => moustache,
            Beard.Short => 0.7 * Math.Max(moustache, Edge(v - cheekLine - 0.02, 0.04) * Edge(0.55 - v, 0.04)),
            Beard.Full => Math.Max(moustache, Edge(v - cheekLine, 0.025) * Edge(0.58 - v, 0.03)),
            _ => 0,
        };
    }
}

internal sealed record EyePainting(uint Iris) : Painting
{
    public override int Pixels() => 64;

    public override Vector4 At(double u, double v) => Over(
        Over(Rgb(0xE8E2D8), Rgb(Iris), Oval(u - 0.5, v - 0.5, 0.21, 0.21, softness: 0.1)),
        Rgb(0x0A0808),
        Oval(u - 0.5, v - 0.5, 0.08, 0.08));
}

/// <summary>The strands run from left to right.</summary>
internal sealed record HairPainting(uint Hair, bool IsBald) : Painting
{
    public override Vector4 At(double u, double v) =>
        Shaded(Rgb(Hair), Folds((170 * v) + Math.Sin(14 * u), 0.09)) with { W = IsBald ? 0 : 1 };
}

/// <summary>The chest and the back side by side, and under them the top and the underside of an arm.</summary>
internal sealed record UpperPainting(uint Skin, uint Clothes, uint Trim, Sleeves Sleeves) : Painting
{
    public override int Pixels() => 256;

    public override Vector4 At(double u, double v)
    {
        Vector4 cloth = Rgb(Clothes);
        if (v > (u < 0.52 ? 0.625 : 0.585))
        {
            double cuff = Sleeves switch { Sleeves.None => 0.1, Sleeves.Short => 0.27, _ => 0.57 };
            return Bordered(Shaded(cloth, Folds(120 * v, 0.03)), cuff - (v < 0.79 ? u : u - 0.13));
        }

        double fromNeck = u < 0.52
            ? double.Hypot((u - 0.26) * 1.1, v) - 0.125
            : double.Hypot((u - 0.755) * 0.8, v) - 0.085;
        cloth = Shaded(cloth, Folds(110 * u, 0.02 + (0.07 * v)));
        return Bordered(Over(cloth, Rgb(Trim), Edge(v - (u < 0.52 ? 0.48 : 0.465))), fromNeck);
    }

    private Vector4 Bordered(Vector4 cloth, double fromEdge) =>
        Over(Rgb(Skin), Over(Rgb(Trim), cloth, Edge(fromEdge - 0.016)), Edge(fromEdge));
}

/// <summary>The legs from behind and from the front, and on the right a sole and a foot.</summary>
internal sealed record LowerPainting(uint Skin, uint Clothes, Hem Hem, uint? Trousers, uint? Shoes) : Painting
{
    private const uint Leather = 0x6B4A2B;

    public override Vector4 At(double u, double v)
    {
        if (u > (v < 0.45 ? 0.8 : 0.76))
        {
            bool isLeather = v is < 0.3 or (> 0.545 and < 0.585) or (> 0.64 and < 0.675);
            return Rgb(Shoes ?? (isLeather ? Leather : Skin));
        }

        // A leg that pokes through the skirt, or shows from under it, is clothed too.
        double hem = Hem switch { Hem.Hip => 0.18, Hem.Knee => 0.54, Hem.Calf => 0.74, _ => 0.94 };
        Vector4 leg = Trousers is { } trousers ? Shaded(Rgb(trousers), Folds(130 * u, 0.03)) : Rgb(Skin);
        return Over(leg, Shaded(Rgb(Clothes), 0.94), Edge(hem - v));
    }
}

/// <summary>From the belt down, and clear under the hem.</summary>
internal sealed record SkirtPainting(uint Clothes, uint Trim, Hem Hem) : Painting
{
    public override Vector4 At(double u, double v)
    {
        double hem = Hem switch { Hem.Hip => 0.33, Hem.Knee => 0.59, Hem.Calf => 0.78, _ => 0.97 };
        Vector4 cloth = Shaded(Rgb(Clothes), Folds(110 * u, 0.055));
        return Over(cloth, Rgb(Trim), Edge(0.035 - v) + Edge(v - hem + 0.03)) with { W = (float)Edge(hem - v) };
    }
}

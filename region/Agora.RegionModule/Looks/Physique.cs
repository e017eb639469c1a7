using Agora.Body;
using Agora.V1;
using OpenMetaverse;
using static OpenSim.Framework.AvatarAppearance.VPElement;
using Slider = OpenSim.Framework.AvatarAppearance.VPElement;

namespace Agora.RegionModule.Looks;

/// <summary>The sliders of a viewer's appearance editor, each from 0 to 1, that give a figure its shape.</summary>
internal sealed class Physique
{
    // Worked out from the standard skeleton, in metres: a woman's height with the lengths and the head at 0,
    // and what each adds at 1.
    private const double Shortest = 1.28;
    private const double ForLengths = 1.08;
    private const double ForHead = 0.066;
    private const double ForMan = 0.085;

    private static readonly Slider[] Lengths =
        [SHAPE_HEIGHT, SHAPE_LEG_LENGTH, SHAPE_TORSO_LENGTH, SHAPE_HIP_LENGTH, SHAPE_NECK_LENGTH];

    // These differ a little from one face to the next.
    private static readonly Slider[] Features =
    [
        SHAPE_NOSE_BIG_OUT,
        SHAPE_WIDE_NOSE,
        SHAPE_NOBLE_NOSE_BRIDGE,
        SHAPE_UPTURNED_NOSE_TIP,
        SHAPE_SQUARE_JAW,
        SHAPE_HIGH_CHEEK_BONES,
        SHAPE_LIP_WIDTH,
        SHAPE_HEAD_SHAPE,
        SHAPE_EYE_SPACING,
        SHAPE_BIG_EARS,
    ];

    // In the order in which they travel. The library lists them by their ids, with others that do not.
    private static readonly double[] Usual =
    [
        .. VisualParams.Params.Values
            .Where(slider => slider.Group == 0)
            .Take(OpenSim.Framework.AvatarAppearance.VISUALPARAM_COUNT)
            .Select(slider => (slider.DefaultValue - slider.MinValue) / (slider.MaxValue - slider.MinValue)),
    ];

    private readonly double[] sliders = [.. Usual];

    public Physique(Figure figure)
    {
        // The man's shape is too tall and too broad for a boy.
        bool isMan = figure.IsMale && figure.Maturity >= 0.5;
        this[SHAPE_MALE] = isMan ? 1 : 0;
        this[SHAPE_HEAD_SIZE] = 0.7;
        double fixedMetres = Shortest + (ForHead * this[SHAPE_HEAD_SIZE]) + (isMan ? ForMan : 0);
        double length = Math.Clamp((figure.Metres - fixedMetres) / ForLengths, 0, 1);
        Array.ForEach(Lengths, slider => this[slider] = length);
        this[SHAPE_ARM_LENGTH] = 0.2 + length;

        // A viewer measures from the ankles to the middle of the skull, or nearly so.
        ReportedMetres = (float)(fixedMetres + (ForLengths * length) - 0.135 - (0.075 * length));

        ShapeBody(figure, isMan);
        ShapeFace(figure);
        ShapeHair(figure.Hairstyle);
    }

    /// <summary>The height that a viewer would report, by which the simulator stands the avatar on the floor.</summary>
    public float ReportedMetres { get; }

    public byte[] Bytes => [.. sliders.Select(share => (byte)Math.Round(255 * Math.Clamp(share, 0, 1)))];

    private double this[Slider slider]
    {
        get => sliders[(int)slider];
        set => sliders[(int)slider] = value;
    }

    private static double ByAge(Figure figure, double child, double adult) =>
        double.Lerp(child, adult, figure.Maturity);

    private void ShapeBody(Figure figure, bool isMan)
    {
        // 0 for a usual build, and 1 for a very stout one.
        double stout = Math.Clamp((figure.BodyMassIndex - ByAge(figure, 17, 22)) / 15, -0.4, 1.3);
        this[SHAPE_THICKNESS] = ByAge(figure, 0, isMan ? 0.03 : 0.2) + (0.25 * stout);
        this[SHAPE_BODY_FAT] = ByAge(figure, 0.2, 0.05) + (0.5 * stout);
        this[SHAPE_BELLY_SIZE] = 0.4 * stout;
        this[SHAPE_LOVE_HANDLES] = ByAge(figure, 0.6, 0.4) + (0.2 * stout);
        this[SHAPE_SHOULDERS] = ByAge(figure, 0.1, 0.25);
        this[SHAPE_HIP_WIDTH] = ByAge(figure, 0.25, 0.5);
        this[SHAPE_BUTT_SIZE] = ByAge(figure, 0, 0.25);
        this[SHAPE_BREAST_SIZE] = figure.IsMale ? 0 : ByAge(figure, 0, 0.35);
        this[SHAPE_SADDLEBAGS] = 0.1;
        this[SHAPE_TORSO_MUSCLES] = ByAge(figure, 0.3, isMan ? 0.25 : 0.4);
        this[SHAPE_LEG_MUSCLES] = ByAge(figure, 0.25, 0.45);
        this[SHAPE_HAND_SIZE] = ByAge(figure, 0, 0.2);
        this[SHAPE_FOOT_SIZE] = ByAge(figure, 0, 0.15);
        this[SHAPE_MALE_PACKAGE] = 0;
        this[SKIRT_SKIRT_BUSTLE] = 0;
        this[SKIRT_SKIRT_LOOSENESS] = 0.22 + (0.15 * stout);
    }

    private void ShapeFace(Figure figure)
    {
        foreach (Slider slider in Features)
        {
            this[slider] += 0.3 * (figure.Lot(slider.ToString()) - 0.5);
        }

        double young = 1 - figure.Maturity;
        double old = Math.Clamp((figure.Years - 40) / 35, 0, 1);
        this[SHAPE_WIDE_EYES] += 0.12 + (0.1 * young);
        this[SHAPE_EYE_SIZE] += 0.15 * young;
        this[SHAPE_NOSE_BIG_OUT] += (0.1 * old) - (0.2 * young);
        this[SHAPE_SUNKEN_CHEEKS] += (0.25 * old) - (0.25 * young);
        this[SHAPE_SQUASH_STRETCH_HEAD] -= 0.25 * young;
        this[SHAPE_BAGGY_EYES] += 0.5 * old;
        this[SHAPE_JOWLS] += 0.35 * old;
        this[SHAPE_MOUTH_CORNER] = 0.4;
        if (figure.Beard == Beard.Full)
        {
            (this[SHAPE_DEEP_CHIN], this[SHAPE_DOUBLE_CHIN], this[SHAPE_SQUARE_JAW]) = (1, 0.8, 0.8);
        }
    }

    private void ShapeHair(Hairstyle style)
    {
        bool isLong = style == Hairstyle.Long;
        this[HAIR_HAIR_VOLUME] = 0.55;
        (this[HAIR_HAIR_BIG_FRONT], this[HAIR_HAIR_BIG_TOP], this[HAIR_HAIR_BIG_BACK]) = (0.4, 0.5, 0.5);
        this[HAIR_FRONT_FRINGE] = style == Hairstyle.Short ? 0.25 : 0;
        (this[HAIR_SIDE_FRINGE], this[HAIR_BACK_FRINGE]) = isLong ? (0.9, 1) : (0.1, 0.15);
        this[HAIR_HAIR_FRONT] = 0.1;
        (this[HAIR_HAIR_SIDES], this[HAIR_HAIR_BACK]) = isLong ? (1.0, 1.0) : (0.15, 0.2);
        this[HAIR_PONYTAIL] = style == Hairstyle.Tied ? 0.6 : 0;
    }
}

using Agora.V1;

namespace Agora.Body;

/// <summary>Geometry as seen from above. Headings are radians anticlockwise from east.</summary>
public static class Ground
{
    public static double Distance(Vector from, Vector to) => double.Hypot(to.X - from.X, to.Y - from.Y);

    /// <summary>To the nearest point of an entity's box.</summary>
    public static double DistanceToBox(Vector from, Entity box)
    {
        double metres = Distance(box.Position, from);
        (double sin, double cos) = Math.SinCos(Heading(box.Position, from) - box.HeadingRadians);
        return double.Hypot(
            Math.Max(0, Math.Abs(metres * cos) - (box.Size.X / 2)),
            Math.Max(0, Math.Abs(metres * sin) - (box.Size.Y / 2)));
    }

    public static double Heading(Vector from, Vector to) => Math.Atan2(to.Y - from.Y, to.X - from.X);

    /// <summary>The smaller angle between two headings, from 0 to π.</summary>
    public static double Turn(double from, double to) => Math.Abs(Math.IEEERemainder(to - from, Math.Tau));
}

using Agora.V1;

namespace Agora.Body;

/// <summary>Geometry as seen from above. Headings are radians anticlockwise from east.</summary>
public static class Ground
{
    public static double Distance(Vector from, Vector to) => double.Hypot(to.X - from.X, to.Y - from.Y);

    public static double Heading(Vector from, Vector to) => Math.Atan2(to.Y - from.Y, to.X - from.X);

    /// <summary>The smaller angle between two headings, from 0 to π.</summary>
    public static double Turn(double from, double to) => Math.Abs(Math.IEEERemainder(to - from, Math.Tau));
}

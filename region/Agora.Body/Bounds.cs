using Agora.V1;

namespace Agora.Body;

/// <summary>
/// A region's extent. The simulator lets avatars and prims stray outside it, and the service would end
/// the link of a body that said so.
/// </summary>
public sealed record Bounds(double Width, double Length)
{
    private const double Lowest = -100;
    private const double Highest = 10_000;

    public bool Contains(Vector point) =>
        point.X >= 0 && point.X < Width && point.Y >= 0 && point.Y < Length && point.Z is >= Lowest and <= Highest;

    /// <summary>Moves an entity and its spots to the nearest points inside, and returns it.</summary>
    public Entity Confine(Entity entity)
    {
        entity.Position = Confine(entity.Position);
        foreach (Spot spot in entity.Spots)
        {
            spot.Position = Confine(spot.Position);
        }

        return entity;
    }

    // Unlike Math.Clamp, this gives a number for NaN.
    private static double Clamp(double value, double low, double high) =>
        double.MinNumber(double.MaxNumber(value, low), high);

    private Vector Confine(Vector point) => Contains(point) ? point : new Vector
    {
        X = Clamp(point.X, 0, Width),
        Y = Clamp(point.Y, 0, Length),
        Z = Clamp(point.Z, Lowest, Highest),
    };
}

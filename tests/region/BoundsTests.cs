namespace Agora.Body.Tests;

public sealed class BoundsTests
{
    [Theory]
    [InlineData(10, 300, 21, 10, 300, 21)]
    [InlineData(-0.5, 600, 21, 0, 512, 21)]
    [InlineData(double.NaN, 1, double.PositiveInfinity, 0, 1, 10_000)]
    public void BringsAnEntityAndItsSpotsInside(double x, double y, double z, double inX, double inY, double inZ)
    {
        var point = new Vector { X = x, Y = y, Z = z };
        Entity entity = new Bounds(256, 512).Confine(
            new Entity { Position = point, Spots = { new Spot { Position = point } } });

        Assert.Equal(new Vector { X = inX, Y = inY, Z = inZ }, entity.Position);
        Assert.Equal(entity.Position, entity.Spots[0].Position);
    }

    [Theory]
    [InlineData(10, 14, 2)]
    [InlineData(14, 10, 3.5)]
    [InlineData(10.4, 11, 0)]
    public void MeasuresReachToTheNearestPointOfATurnedBox(double x, double y, double metres)
    {
        var bench = new Entity
        {
            Position = new Vector { X = 10, Y = 10 },
            Size = new Vector { X = 4, Y = 1 },
            HeadingRadians = Math.PI / 2,
        };
        Assert.Equal(metres, Ground.DistanceToBox(new Vector { X = x, Y = y }, bench), precision: 6);
    }
}

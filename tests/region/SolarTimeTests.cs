namespace Agora.Body.Tests;

public sealed class SolarTimeTests
{
    [Theory]
    [InlineData(0.1251, 6)]
    [InlineData(0.5, 12)]
    [InlineData(0.875, 18)]
    [InlineData(0.9375, 21)]
    [InlineData(0.0625, 3)]
    public void ALongDayAndAShortNightHaveTwelveHoursEach(double now, double hour)
    {
        Sun sun = SolarTime.At(now, time => 0.375 - Math.Abs(time - 0.5));
        Assert.False(sun.Fixed);
        Assert.Equal(hour, sun.Hour, tolerance: 0.01);
    }

    [Theory]
    [InlineData(0.125, 12)]
    [InlineData(0.625, 12)]
    [InlineData(0.8125, 21)]
    public void ACycleMayHoldTwoDays(double now, double hour) =>
        Assert.Equal(hour, SolarTime.At(now, time => Math.Sin(2 * Math.Tau * time)).Hour, tolerance: 0.01);

    [Theory]
    [InlineData(0.5, 0, 12)]
    [InlineData(0.5, 0.3, 12)]
    [InlineData(0, 0, 12)]
    [InlineData(-0.5, 0.3, 0)]
    public void ASunThatNeverCrossesTheHorizonIsFixed(double height, double swing, double hour) => Assert.Equal(
        new Sun { Fixed = true, Hour = hour }, SolarTime.At(0.3, time => height + (swing * Math.Sin(Math.Tau * time))));
}

using Agora.Body.Commands;

namespace Agora.Body.Tests;

public sealed class PathFollowerTests
{
    private readonly FakeLegs legs = new();

    [Theory]
    [InlineData(1.3, 1.3)]
    [InlineData(0, 1.3)]
    [InlineData(0.1, 0.6)]
    [InlineData(50, 4)]
    public void PassesEveryCornerAtAPaceThatTheSimulatorCanKeep(double asked, double kept)
    {
        Vector[] path = [Make.At(10, 0), Make.At(10, 10), Make.At(0, 10), Make.At(0, 0)];
        Assert.Equal(Ending.Done, Follow(asked, path));
        Assert.All(path, corner => Assert.Contains(legs.Track, feet => Ground.Distance(feet, corner) <= 0.2));
        Assert.InRange(legs.Seconds * kept, 38.5, 41);
        Assert.True(legs.Halted);
    }

    [Fact]
    public void APathThatGoesNowhereIsDoneAtOnce()
    {
        Assert.Equal(Ending.Done, Follow(1.3));
        Assert.Equal(Ending.Done, Follow(1.3, Make.At(0.1, 0), Make.At(0.1, 0)));
        Assert.Empty(legs.Track);
    }

    [Fact]
    public void StepsRoundSomeoneInTheWay()
    {
        legs.IsBlocked = feet => Math.Abs(feet.X - 3) < 0.45 && Math.Abs(feet.Y) < 0.6;
        Assert.Equal(Ending.Done, Follow(1.3, Make.At(8, 0)));
        Assert.All(legs.Track, feet => Assert.True(feet.Y <= 0.01, "passes on the right"));
    }

    [Fact]
    public void TriesTheLeftWhenTheRightIsShut()
    {
        legs.IsBlocked = feet => feet.Y < -0.1 || (Math.Abs(feet.X - 3) < 0.45 && feet.Y < 0.6);
        Assert.Equal(Ending.Done, Follow(1.3, Make.At(8, 0)));
    }

    [Fact]
    public void GivesUpAtAWallAndSaysWhere()
    {
        legs.IsBlocked = feet => feet.X > 3;
        Ending ending = Follow(1.3, Make.At(8, 0));
        Assert.Equal(Outcome.Failed, ending.Outcome);
        Assert.Matches(@"^stuck at \((2\.9|3\.0), .*\) on the way to \(8\.0, 0\.0\)$", ending.Reason);
        Assert.InRange(legs.Seconds - (3 / 1.3), PathFollower.GiveUpSeconds - 0.5, PathFollower.GiveUpSeconds + 0.5);
        Assert.True(legs.Halted);
    }

    [Fact]
    public void FailsWhenTheNpcIsGone()
    {
        legs.Feet = null;
        Assert.Equal(Ending.Failed("the NPC left the region"), Follow(1.3, Make.At(8, 0)));
    }

    private Ending Follow(double speed, params Vector[] path)
    {
        var follower = new PathFollower(new Walk { MetresPerSecond = speed, Path = { path } }, legs);
        return Enumerable.Range(0, 10_000).Select(_ => follower.Poll()).First(ending => ending is not null)!;
    }

    /// <summary>Each stride lasts one of the simulator's frames.</summary>
    private sealed class FakeLegs : ILegs
    {
        private const double FrameSeconds = 1.0 / 11;

        public Vector? Feet { get; set; } = Make.At(0, 0);

        public double Seconds => Track.Count * FrameSeconds;

        public Func<Vector, bool> IsBlocked { get; set; } = _ => false;

        public List<Vector> Track { get; } = [];

        public bool Halted { get; private set; }

        public Func<IReadOnlyList<Passerby>> Others { get; set; } = () => [];

        public IReadOnlyList<Passerby> Passersby() => Others();

        public void Stride(double headingRadians, double metresPerSecond)
        {
            double metres = metresPerSecond * FrameSeconds;
            Vector next = Make.At(
                Feet!.X + (metres * Math.Cos(headingRadians)), Feet.Y + (metres * Math.Sin(headingRadians)));
            Feet = IsBlocked(next) ? Feet : next;
            Track.Add(Feet);
            Halted = false;
        }

        public void Halt() => Halted = true;
    }
}

using Agora.Body.Commands;

namespace Agora.Body.Tests;

public sealed class PathFollowerTests
{
    private readonly FakeLegs legs = new();

    [Theory]
    [InlineData(1.3, 1.3)]
    [InlineData(0, 1.35)]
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
        Assert.InRange(
            legs.Seconds - (3 / 1.3) - PathFollower.GiveUpSeconds, -0.5, PathFollower.ReturnSeconds);
        Assert.Equal(0, legs.Feet!.Y, tolerance: 0.25);
        Assert.True(legs.Halted);
    }

    [Theory]
    [InlineData(3.7f, true)]
    [InlineData(2.1f, false)]
    public void BlamesOnlySomeoneWhoIsAhead(float x, bool isBlamed)
    {
        legs.IsBlocked = feet => feet.X > 3 || Math.Abs(feet.Y) > 0.1;
        legs.Others = () => legs.Seconds > 4 ? [new Passerby(new(x, 0), default)] : [];
        Ending ending = Follow(1.3, Make.At(8, 0));
        Assert.Equal(Outcome.Failed, ending.Outcome);
        Assert.Equal(isBlamed, ending.Reason.Contains("someone is in the way"));
    }

    [Fact]
    public void TurnsACornerInACurve()
    {
        Assert.Equal(Ending.Done, Follow(1.3, Make.At(5, 0), Make.At(5, 5)));
        double[] headings = [.. legs.Track.Zip(legs.Track.Skip(1), Ground.Heading)];
        Assert.All(headings.Zip(headings.Skip(1), Ground.Turn), turn => Assert.InRange(turn, 0, 0.6));
    }

    [Fact]
    public void PassesSomeoneWhoStandsOnThePathWithoutTouching()
    {
        legs.Others = () => [new Passerby(new(4, 0), default)];
        Assert.Equal(Ending.Done, Follow(1.3, Make.At(8, 0)));
        Assert.InRange(legs.Track.Min(feet => Ground.Distance(feet, Make.At(4, 0))), 0.65, 1);
        Assert.InRange(legs.Seconds, 6, 7.5);
    }

    [Fact]
    public void StopsBesideSomeoneWhoStandsOnTheGoal()
    {
        legs.Others = () => [new Passerby(new(8, 0), default)];
        Assert.Equal(Ending.Done, Follow(1.3, Make.At(8, 0)));
        Assert.InRange(Ground.Distance(legs.Feet!, Make.At(8, 0)), 0.65, 1.2);
    }

    [Fact]
    public void TwoWhoMeetPassLeftSideToLeftSide()
    {
        var others = new FakeLegs { Feet = Make.At(10, 0) };
        (legs.Others, others.Others) = (() => [others.AsSeen], () => [legs.AsSeen]);
        var east = new PathFollower(new Walk { Path = { Make.At(10, 0) } }, legs);
        var west = new PathFollower(new Walk { Path = { Make.At(0, 0) } }, others);
        for (int frame = 0; frame < 70; frame++)
        {
            Assert.Null(east.Poll() ?? west.Poll());
            Assert.True(Ground.Distance(legs.Feet!, others.Feet) > 0.65);
            Assert.True(Math.Abs(legs.Feet!.X - others.Feet.X) > 0.3 || legs.Feet.Y < others.Feet.Y);
        }

        Assert.True(legs.Feet!.X > 7 && others.Feet.X < 3);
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

        public Passerby AsSeen => new(
            new((float)Feet!.X, (float)Feet.Y),
            Track is [.., var a, var b] ? new((float)(b.X - a.X) * 11, (float)(b.Y - a.Y) * 11) : default);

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

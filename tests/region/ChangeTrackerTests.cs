namespace Agora.Body.Tests;

public sealed class ChangeTrackerTests
{
    private readonly ChangeTracker tracker = new();

    [Fact]
    public void OpensWithASnapshotEvenOfAnEmptyRegion()
    {
        Assert.Empty(Assert.Single(Update()).Snapshot.Entities);
        Assert.Empty(Update());
    }

    [Fact]
    public void ReportsWhatAppearsChangesAndGoes()
    {
        Assert.Equal([Make.Jug("jug", 1)], Assert.Single(Update(Make.Jug("jug", 1))).Snapshot.Entities);
        Assert.Equal(Make.Visitor("ann", 5), Assert.Single(Update(Make.Jug("jug", 1), Make.Visitor("ann", 5))).Entity);
        Assert.Equal(Make.Jug("jug", 1.1), Assert.Single(Update(Make.Jug("jug", 1.1), Make.Visitor("ann", 5))).Entity);
        Assert.Equal("jug", Assert.Single(Update(Make.Visitor("ann", 5))).Removed.Id);
    }

    [Fact]
    public void SmallStepsAddUpToAMove()
    {
        Update(Make.Visitor("ann", 5));
        Assert.Empty(Update(Make.Visitor("ann", 5.3)));
        Assert.Equal(5.6, Assert.Single(Update(Make.Visitor("ann", 5.6))).Moved.Position.X);
    }

    [Theory]
    [InlineData(5.1, 3.14, 1)]
    [InlineData(5, 3, 1)]
    [InlineData(5.005, -3.14, 0)]
    public void APreciseUpdateReportsAllButJitter(double x, double heading, int changes)
    {
        Update(Make.Visitor("ann", 5, heading: 3.14));
        Assert.Equal(changes, tracker.Update([Make.Visitor("ann", x, heading)], precise: true).Count);
    }

    [Fact]
    public void AnAvatarThatChangesInAnotherWayIsDescribedAgain()
    {
        Update(Make.Visitor("ann", 5));
        var renamed = new Entity(Make.Visitor("ann", 5)) { DisplayName = "Ann Roe" };
        Assert.Equal(renamed, Assert.Single(Update(renamed)).Entity);
    }

    private List<Observation> Update(params Entity[] entities) => tracker.Update(entities, precise: false);
}

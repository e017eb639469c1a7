using Agora.Body.Link;
using Agora.Testing;

namespace Agora.Body.Tests;

/// <summary>The link against <c>agora serve scenarios/agora</c>, with a fake region.</summary>
public sealed class RealServiceTests : IDisposable
{
    private readonly int port = Make.FreePort();
    private readonly FakeWorld world = new();
    private readonly FakeLog log = new();
    private readonly Stack<IDisposable> started = [];

    private Uri Address => new($"http://127.0.0.1:{port}");

    private LinkOptions Options => new(Address) { LongestRetry = TimeSpan.FromMilliseconds(250) };

    public void Dispose()
    {
        while (started.TryPop(out IDisposable? each))
        {
            each.Dispose();
        }
    }

    [Fact]
    public void TheServiceLearnsOfTheRegionAndOfItsChanges()
    {
        world.Add(Make.Jug("jug", 1));
        world.Add(Make.Visitor("ann", 5));
        StartService();
        Inspector.InspectorClient inspector = Link();
        Assert.Equal("A test", Assert.Single(inspector.ListRegions(new()).Regions).Body);
        Assert.Contains(inspector.ListEntities(new()).Entities, entity => entity.Id == "jug");

        world.Add(Make.Visitor("ann", 50));
        world.Entities.TryRemove("jug", out _);
        Wait.Until("the changes", () => inspector.ListEntities(new()).Entities is var known
            && known.All(entity => entity.Id != "jug") && known.Single(entity => entity.Id == "ann").Position.X == 50);
    }

    [Fact]
    public void AVisitorsGreetingIsAnswered()
    {
        StartService();
        Link();
        Wait.Until("Myrto to answer", () =>
        {
            world.Add(new Entity(Make.Visitor("ann", 0)) { Position = world.Entities["npc-Myrto"].Position });
            world.Hear("ann", "Hello Myrto");
            Thread.Sleep(500);
            return world.Started.Any(
                command => command is { Character: "Myrto", Say.Text: var text } && text.Contains("Ann"));
        });
    }

    [Fact]
    public void HeartbeatsKeepAQuietLinkPastEitherSidesPatience()
    {
        // With no capabilities the service has nothing to order once everyone has a body.
        StartService();
        Link(new Hello { Region = "Athens" });
        Thread.Sleep(TimeSpan.FromSeconds(10));
        Assert.StartsWith("Linked", Assert.Single(log.Lines));
    }

    [Fact]
    public void AServiceThatIsDownCostsOneLineAndFindsItsNpcsWhenItIsBack()
    {
        Drive(world, log);
        Wait.Until("the first line", () => !log.Lines.IsEmpty);
        ChildProcess first = StartService();
        AwaitCast();
        int npcs = world.Entities.Count;
        first.Kill();
        Wait.Until("the region to notice", () => world.Rests == 1);

        StartService();
        Assert.Equal(npcs, AwaitCast().ListAgents(new()).Agents.Count);
        Assert.Equal(npcs, world.Entities.Count);
        Assert.Equal(["Cannot", "Linked", "Lost", "Linked"], log.Lines.Select(line => line.Split(' ')[0]));
    }

    [Fact]
    public void ARegionThatIsReplacedIsToldSo()
    {
        StartService();
        Link();
        Drive(new FakeWorld(), new FakeLog());
        Wait.Until(
            "the log to say so", () => log.Lines.Any(line => line.StartsWith("Turned away", StringComparison.Ordinal)));
    }

    [Fact]
    public void TwoRegionsEachGetACast()
    {
        StartService();
        Inspector.InspectorClient inspector = Link();
        var sparta = new FakeWorld();
        Drive(sparta, new FakeLog(), new Hello(Make.Hello()) { Region = "Sparta" });
        Wait.Until("Sparta's cast", () => sparta.Entities.Count == world.Entities.Count);
        Assert.Equal(
            ["Athens", "Sparta"],
            inspector.ListRegions(new()).Regions.Where(region => region.Linked).Select(region => region.Name));
    }

    private T Keep<T>(T disposable)
        where T : IDisposable
    {
        started.Push(disposable);
        return disposable;
    }

    private ChildProcess StartService() => Keep(ChildProcess.Service(port));

    private void Drive(FakeWorld driven, FakeLog into, Hello? hello = null) =>
        Keep(new RegionDriver(driven, hello ?? Make.Hello(), Options, into));

    private Inspector.InspectorClient Link(Hello? hello = null)
    {
        Drive(world, log, hello);
        return AwaitCast();
    }

    private Inspector.InspectorClient AwaitCast()
    {
        Wait.Until(
            "a link", () => log.Lines.LastOrDefault()?.StartsWith("Linked", StringComparison.Ordinal) == true, 60);
        var inspector = new Inspector.InspectorClient(Keep(Make.Channel(port)));
        Wait.Until("every agent to have a body", () =>
            inspector.ListAgents(new()).Agents is
            {
                Count: > 0,
            } agents && agents.All(agent => agent.Position is not null));
        return inspector;
    }
}

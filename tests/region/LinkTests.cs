using Agora.Body.Link;
using Agora.Testing;
using Grpc.Core;

namespace Agora.Body.Tests;

/// <summary>The link's rules, against a stand-in that can misbehave as the real service never does.</summary>
public sealed class LinkTests : IDisposable
{
    private readonly StandIn service = new();
    private readonly FakeWorld world = new();
    private readonly FakeLog log = new();
    private RegionDriver? driver;

    private LinkOptions Brisk => new(service.Address)
    {
        Heartbeat = TimeSpan.FromMilliseconds(20),
        FirstRetry = TimeSpan.FromMilliseconds(10),
        LongestRetry = TimeSpan.FromMilliseconds(40),
    };

    public void Dispose()
    {
        driver?.Dispose();
        service.Dispose();
    }

    [Fact]
    public void SaysHelloThenASnapshotThenNumberedHeartbeats()
    {
        // Many heartbeats fall due before the region is looked at.
        world.OnRefresh = () => Thread.Sleep(200);
        world.Add(Make.Jug("jug", 1));
        StandIn.Connection link = Start(Brisk).Link;
        Wait.Until("heartbeats", () => link.Reports.Count(report => report.Observations.Count == 0) >= 3);

        Assert.Equal(new Hello(Make.Hello()) { ProtocolVersion = 1 }, link.Hello);
        Report[] reports = [.. link.Reports];
        Assert.Equal([Make.Jug("jug", 1)], reports[0].Observations[0].Snapshot.Entities);
        Assert.Equal(9, link.Observations.Last().Sun.Hour);
        Assert.Equal(Enumerable.Range(1, reports.Length), reports.Select(report => (int)report.Sequence));
    }

    [Fact]
    public void WhatACommandChangedComesBeforeItsResult()
    {
        StandIn.Connection link = Start(Brisk).Link;
        link.Do(new Command { Character = "Myrto", Spawn = new Spawn { Position = Make.At(5, 5) } });
        link.Do(new Command { Character = "Myrto", Walk = new Walk { Path = { Make.At(5.1, 5) } } });
        Assert.Equal(
            "Snapshot Sun Entity Result Moved Result",
            string.Join(' ', link.Observations.Select(seen => seen.WhatCase)));
    }

    [Fact]
    public void AFloodOfChatArrivesWholeAndInOrder()
    {
        StandIn.Connection link = Start(Brisk).Link;

        // More than one gRPC message may hold.
        string[] lines = [.. Enumerable.Range(0, 6000).Select(i => $"{i,1000}")];
        Array.ForEach(lines, line => world.Hear("ann", line));
        Wait.Until("the last line", () => link.Observations.Any(seen => seen.Chat?.Text == lines[^1]));
        Assert.Equal(lines, link.Observations.Select(seen => seen.Chat?.Text).OfType<string>());
    }

    [Fact]
    public void AnOverflowEndsTheLinkRatherThanDropALine()
    {
        StandIn.Connection link = Start(Brisk with { QueueCapacity = 10 }).Link;
        world.OnRefresh = () => Array.ForEach(new int[10_000], _ => world.Hear("ann", "Hello"));
        Wait.Until("the link to end", () => !link.IsOpen);
        Wait.Until("the log to say why", () => log.Lines.Any(line => line.Contains("does not keep up")));
    }

    [Fact]
    public void ANewLinkStartsAfreshAndGetsNoLateResult()
    {
        StandIn.Connection first = Start(Brisk).Link;
        first.Send(new Command { Touch = new Touch() });
        Wait.Until("the command to start", () => !world.Started.IsEmpty);
        first.Close();

        StandIn.Connection second = service.Link;
        Assert.Equal((1, 1), (world.Touch.Halts, world.Rests));
        Assert.Equal(
            new CommandResult { CommandId = 1, Outcome = Outcome.Done },
            second.Do(new Command { Stand = new Stand() }));
        Assert.NotNull(second.Observations.First().Snapshot);
    }

    [Fact]
    public void WhatVisitorsSaidWithNoLinkFollowsTheSnapshotAsMissed()
    {
        service.Refusal = new Status(StatusCode.Unavailable, "starting");
        world.Add(new Entity { Id = "ann", Type = EntityType.Visitor, DisplayName = "Ann Lee" });
        world.Hear("npc-Myrto", "Pots!");
        world.Hear("ann", "I am scared");
        int steps = 0;
        world.OnRefresh = () => steps++;
        Start(Brisk);
        Wait.Until("a whole step", () => steps >= 2);
        world.Entities.Clear();

        service.Refusal = null;
        StandIn.Connection link = service.Link;
        link.Do(new Command { Stand = new Stand() });
        Assert.Equal(
            "Snapshot Sun MissedLine Result", string.Join(' ', link.Observations.Select(seen => seen.WhatCase)));
        Assert.Equal(
            new MissedLine { SpeakerId = "ann", DisplayName = "Ann Lee", Text = "I am scared" },
            link.Observations.ElementAt(2).MissedLine);
    }

    [Fact]
    public void AStepComesBetweenTwoCalls()
    {
        int steps = 0;
        world.OnRefresh = () => steps++;
        Start(Brisk);
        int[] seen = [.. Enumerable.Range(0, 1000).Select(_ => driver!.Call(() => steps))];
        Assert.Distinct(seen);
    }

    [Fact]
    public void ASilentServiceIsDropped()
    {
        service.Mute = true;
        Start(Brisk with { Patience = TimeSpan.FromSeconds(1) });
        Wait.Until(
            "the log to say so",
            () => log.Lines.Any(line => line.Contains("it was silent for 1 s")));
        Wait.Until("another dial", () => service.Dials >= 2);
    }

    [Fact]
    public void ARefusalIsLoggedOnceInTheServicesWords()
    {
        service.Refusal = new Status(StatusCode.FailedPrecondition, "protocol_version: expected 2");
        Start(Brisk);
        Wait.Until("many dials", () => service.Dials >= 10);
        Assert.Contains("protocol_version: expected 2", Assert.Single(log.Lines));

        service.Refusal = null;
        Assert.True(service.Link.IsOpen);
        Assert.StartsWith("Linked", log.Lines.Last());
    }

    [Fact]
    public void AFaultInTheWorldCostsALinkAndNotTheProcess()
    {
        StandIn.Connection first = Start(Brisk).Link;
        world.OnRefresh = () => throw new InvalidOperationException("the scene is closing");
        Wait.Until("several links to fail", () => service.Dials >= 3);
        world.OnRefresh = null;
        Assert.NotSame(first, service.Link);
        Assert.Single(log.Lines, line => line.Contains("the scene is closing"));
        Assert.Equal(["Linked", "The", "Lost", "Linked"], log.Lines.Select(line => line.Split(' ')[0]));
    }

    [Theory]
    [InlineData("127.0.0.1:50051", "http://127.0.0.1:50051/")]
    [InlineData("[::1]:80", "http://[::1]/")]
    [InlineData("HTTPS://agora.example", "https://agora.example/")]
    public void ReadsAnAddress(string text, string address) =>
        Assert.Equal(new Uri(address), LinkOptions.ParseAddress(text));

    [Theory]
    [InlineData("")]
    [InlineData("localhost")]
    [InlineData("50051")]
    [InlineData("localhost:port")]
    [InlineData("grpc://localhost:50051")]
    [InlineData("http://localhost:50051/agora")]
    public void QuotesABadAddress(string text) =>
        Assert.EndsWith(
            $"not \"{text}\"", Assert.Throws<FormatException>(() => LinkOptions.ParseAddress(text)).Message);

    private StandIn Start(LinkOptions options)
    {
        driver = new RegionDriver(world, Make.Hello(), options, log);
        return service;
    }
}

using Agora.Fixture;
using Agora.Testing;
using Agora.V1;
using Google.Protobuf;

namespace Agora.Run;

/// <summary>
/// The whole product: <c>agora serve scenarios/agora</c>, the module, both scripts as shipped, a
/// visitor's client and grpcurl.
/// </summary>
internal sealed class Athens(Simulator simulator, string scratch) : IDisposable
{
    private const string MyrtoInWorld = "Myrto Resident";

    private static readonly Point Market = new(100, 100, 0);
    private static readonly Point Fountain = new(112, 100, 0);

    private readonly Site site = new("Athens");
    private readonly Service service = new(scratch, "scenarios/agora");
    private string myrto = "";
    private string[] cast = [];

    // Without the line that each link adds about the geometry, at a time of its own.
    private string[] Log =>
        [.. simulator.ModuleLog(site.Name).Where(line => !line.Contains("of the region's geometry"))];

    public void FirstBoot(Transcript story)
    {
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: true));
        site.Place(Site.Box("Market", Account.EstateOwner, Market.X, Market.Y, new Point(14, 14, 0.1)) with
        {
            Script = Repo.ObjectScript("", "market", isLocation: true),
            Phantom = true,
        });
        site.Place(Site.Box("Fountain", Account.EstateOwner, Fountain.X, Fountain.Y, new Point(2, 2, 1.2)) with
        {
            Script = Repo.Read("lsl/object.lsl"),
        });
        using var ann = new Visitor(Account.Ann, site.Name, (int)Fountain.X + 3, (int)Fountain.Y + 3);
        story.Note("A builder marked a market and a fountain, and Ann Lee logged in");

        StaysQuietWhileTheServiceIsDown(story, linesExpected: 1);
        service.Start();
        MyrtoAppears(story, ann);
        MyrtoDrinks(story, ann);
        MyrtoOnce("to be refreshed", agent => Thirst(agent).State == NeedState.Comfortable, 60);
        MyrtoAnswers(story, ann);

        service.Kill();
        story.Note("The service is killed");
        StaysQuietWhileTheServiceIsDown(story, linesExpected: 3);
        service.Start();
        EveryoneIsBackOnce(story);
        Check.Equal(4, Log.Length, "the number of the module's log lines");
    }

    public void SecondBoot(Transcript story)
    {
        using var ann = new Visitor(Account.Ann, site.Name, (int)Fountain.X + 3, (int)Fountain.Y + 3);
        EveryoneIsBackOnce(story);
        Check.Equal(4, KnownFountain().Spots.Count, "the number of the fountain's spots");
        Check.Equal("fountain-1", KnownFountain().Name, "the name that the service gave it before the restart");
        Grpcurl<SetReserveResponse>(
            "Director/SetReserve", """{"agent": "Myrto", "reserve": "water", "fraction": 0.2}""");
        story.Note("The fountain announced itself again; grpcurl drains Myrto's water");
        MyrtoDrinks(story, ann);
    }

    public void Dispose() => service.Dispose();

    private static T? TryGrpcurl<T>(string method, string request = "{}")
        where T : class, IMessage, new()
    {
        using var grpcurl = new ChildProcess(
            "grpcurl", ["-plaintext", "-d", request, $"127.0.0.1:{Simulator.ServicePort}", $"agora.v1.{method}"]);
        return grpcurl.Finish() == 0 ? JsonParser.Default.Parse<T>(string.Join('\n', grpcurl.Lines)) : null;
    }

    private static T Grpcurl<T>(string method, string request = "{}")
        where T : class, IMessage, new() => Wait.For($"grpcurl's {method}", () => TryGrpcurl<T>(method, request));

    private static Agent Myrto() => Grpcurl<Agent>("Inspector/GetAgent", """{"name": "Myrto"}""");

    private static Agent MyrtoOnce(string what, Func<Agent, bool> holds, double seconds) =>
        Wait.For($"Myrto {what}", () => Myrto() is var agent && holds(agent) ? agent : null, seconds, pauseMs: 250);

    private static bool IsAtStep(Agent agent, string start) => agent.Step.StartsWith(start, StringComparison.Ordinal);

    private static Need Thirst(Agent agent) => agent.Needs.Single(need => need.Name == "thirst");

    private static string Summary(Agent agent) =>
        $"grpcurl: thirst {Thirst(agent).State} (water {Thirst(agent).Amount:0}), "
        + $"goal {agent.Goal}, step {agent.Step}";

    private static Entity KnownFountain() =>
        Grpcurl<ListEntitiesResponse>("Inspector/ListEntities").Entities.Single(entity => entity.Kind == "fountain");

    private void StaysQuietWhileTheServiceIsDown(Transcript story, int linesExpected)
    {
        Wait.Until("the module to miss the service", () => Log.Length >= linesExpected);

        // Long enough for it to dial again several times.
        Thread.Sleep(TimeSpan.FromSeconds(4));
        Check.Equal(linesExpected, Log.Length, "the number of the module's log lines");
        Check.Contains("Trying again", Log[^1], "the module's log line");
        story.Note($"One log line: {Log[^1]}");
    }

    /// <summary>Returns the UUIDs of the region's NPCs, once it has one for each agent and no other.</summary>
    private string[] EmbodiedCast()
    {
        ListAgentsResponse listed = Wait.For("every agent to have a body", () =>
            Grpcurl<ListRegionsResponse>("Inspector/ListRegions").Regions is [{ Linked: true }]
            && Grpcurl<ListAgentsResponse>("Inspector/ListAgents") is { Agents.Count: > 0 } all
            && site.Npcs().Length >= all.Agents.Count
            && all.Agents.All(agent => agent.Position is not null) ? all : null, 60);
        Check.That(listed.Agents.Any(agent => agent.Name == "Myrto"), "grpcurl lists Myrto");
        SeenAvatar[] npcs = site.Npcs();
        Check.Equal(listed.Agents.Count, npcs.Length, "the number of NPCs in the simulator");
        myrto = npcs.Single(npc => npc.Name == MyrtoInWorld).Id;
        return [.. npcs.Select(npc => npc.Id).Order()];
    }

    private void MyrtoAppears(Transcript story, Visitor ann)
    {
        // Her day begins with the link, and her body comes only with the mesh.
        Agent atFirst = Wait.For(
            "the link", () => TryGrpcurl<Agent>("Inspector/GetAgent", """{"name": "Myrto"}"""), 60);
        Check.Equal(NeedState.Comfortable, Thirst(atFirst).State, "her thirst at first");

        cast = EmbodiedCast();
        story.Note($"Log: {Log[^1]}");
        Check.Near(0, site.Avatar(myrto).Middle.MetresFrom(Market.X, Market.Y), 15, "Myrto's distance from the market");
        Worn controller = Wait.For(
            "her controller to run",
            () => site.Avatar(myrto).Attachments.SingleOrDefault(worn => worn.Name == "Myrto"));
        Check.Equal(1, controller.RunningScripts, "the number of running scripts that she wears");
        Wait.Until("Ann's client to see her wearing it", () => ann.SeesWearing(myrto, controller.Id));
        story.Note(
            $"{cast.Length} NPCs appeared at the market; Ann's client sees Myrto ({myrto}) wearing the controller");

        story.Note(Summary(Myrto()));
    }

    private void MyrtoDrinks(Transcript story, Visitor ann)
    {
        Agent thirsty = MyrtoOnce(
            "to set out for the fountain",
            agent => agent.Goal == "Quench()" && IsAtStep(agent, "GoTo(fountain"),
            150);
        Check.Equal("thirst", thirsty.Motive, "her motive");
        Check.That(Thirst(thirsty).State > NeedState.Comfortable, "she is thirsty");
        story.Note(Summary(thirsty));

        story.Note(Summary(MyrtoOnce("to drink", agent => IsAtStep(agent, "Drink(fountain"), 120)));
        Spot[] spots = [.. KnownFountain().Spots];
        double FromBasin(Point? at) => spots.Min(spot => at?.MetresFrom(spot.Position)) ?? double.NaN;
        double metres = FromBasin(site.Avatar(myrto).Middle);
        Check.Near(0, metres, 0.6, "her distance from a basin spot in the simulator");
        Wait.Until("Ann's client to see her at the basin", () => FromBasin(ann.Sees(myrto)) < 0.6);
        story.Note($"The simulator has her {metres:0.00} m from a basin spot, and Ann's client sees her there");

        string controller = site.Avatar(myrto).Attachments.Single(worn => worn.Name == "Myrto").Id;
        Line emote = ann.Hear("her emote", line => line.SpeakerId == controller && line.Text.Contains("water"));
        Check.Equal("Myrto", emote.Speaker, "the emote's speaker");
        Check.That(emote.Text.StartsWith("/me ", StringComparison.Ordinal), "the emote starts with /me");
        Clip drink = Clip.OwnMotions(scratch)["drink"];
        Wait.Until("Ann's client to see her drink", () => ann.See(myrto)!.Animations.Any(one => one.Clip.Is(drink)));
        story.Note($"Ann hears the controller, \"{emote.Speaker}: {emote.Text}\", and sees the drink animation");

        story.Note(Summary(MyrtoOnce("to take in water", agent => Thirst(agent).Amount > Thirst(thirsty).Amount, 60)));
    }

    private void MyrtoAnswers(Transcript story, Visitor ann)
    {
        ann.Say("Hello Myrto");
        story.Note("Ann Lee: Hello Myrto");
        Line reply = ann.Hear("Myrto's reply", line => line.SpeakerId == myrto && line.Text.Contains("Ann"));
        story.Note($"{reply.Speaker}: {reply.Text}");
    }

    private void EveryoneIsBackOnce(Transcript story)
    {
        Check.That(EmbodiedCast().SequenceEqual(cast), "the NPCs have the UUIDs that they had");
        story.Note($"Linked again: the same {cast.Length} NPCs under the same UUIDs, and one Myrto");
    }
}

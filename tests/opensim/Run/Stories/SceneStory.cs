using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>A builder's script gives a signal, and a visitor watches a scene. The body is the module.</summary>
internal sealed class SceneStory : Story
{
    public override int Minutes => 4;

    public override void Tell(string scratch, Transcript story)
    {
        var site = new Site("Yard");
        using var simulator = new Simulator(scratch, site.Name);
        using var service = new Service(scratch, Parade.Scenario);
        simulator.Boot();
        Parade.Build(site);
        service.Start();
        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 128, 124);
        Parade.Watch(story, ann, service.Director, service.Inspector);
    }
}

/// <summary>The same with the scripts alone.</summary>
internal sealed class HostedSceneStory : Story
{
    public override int Minutes => 4;

    public override void Tell(string scratch, Transcript story)
    {
        var site = new Site("Yard");
        using var service = new FarService(scratch, Parade.Scenario);
        using var simulator = new Simulator(scratch, site.Name) { WithModule = false, Ini = FarService.Ini };
        service.Start("--push-to", FarService.SimulatorHost);
        simulator.Boot();
        Parade.Build(site);
        site.AwaitSaid(site.PlaceUnit(service.Notecard), "Linked to", 60);
        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 128, 124);
        Parade.Watch(story, ann, service.Director, service.Inspector);
    }
}

internal static class Parade
{
    public const string Scenario = "tests/opensim/scenarios/parade";

    public static void Build(Site site)
    {
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        foreach ((string name, double x) in new[] { ("yard", 128.0), ("green", 136.0) })
        {
            site.Place(Site.Box(name, Account.EstateOwner, x, 128, new Point(5, 5, 0.1)) with
            {
                Script = Repo.ObjectScript("", name, isLocation: true),
                Phantom = true,
            });
        }

        site.Place(Site.Box("Weather", Account.EstateOwner, 124, 120) with { Script = Relay(7), Phantom = true });
        site.Place(Site.Box("Ann's", Account.Ann, 126, 120) with { Script = Relay(8), Phantom = true });
    }

    public static void Watch(
        Transcript story, Visitor ann, Director.DirectorClient director, Inspector.InspectorClient inspector)
    {
        string[] Facts() => [.. inspector.ListRegions(new ListRegionsRequest()).Regions[0].Facts
            .Where(fact => fact.Holds).Select(fact => fact.Fact)];
        Wait.Until(
            "the cast",
            () => inspector.ListRegions(new ListRegionsRequest()).Regions is [{ Linked: true }]
                && inspector.ListAgents(new ListAgentsRequest()).Agents.All(agent => agent.Position is not null)
                && inspector.Query(new QueryRequest { Expression = "Type(green, location)" }).Value == "True",
            90);

        ann.Say("signal|alarm", channel: 8);
        ann.Say("signal|rain", channel: 7);
        ann.Hear("Ada to notice the rain", line => line.Text == "It is raining!");
        Check.Equal("rain()", Facts().Spell(), "what the town believes");
        ann.Say("clear|rain", channel: 7);
        Wait.Until("the rain to stop", () => Facts().Length == 0);
        story.Note("The estate owner's script made it rain and stop, and Ann's own was ignored");

        director.StartScene(new StartSceneRequest { Scene = "parade" });
        ann.Hear("the parade to begin", line => line.Text == "Follow me, Bion.", 90);
        ann.Hear("it to arrive", line => line.Text == "Here we are, Ann Lee.", 90);
        Vector bion = inspector.GetAgent(new GetAgentRequest { Name = "Bion" }).Position;
        Check.Near(0, new Point(136, 128, 0).MetresFrom(bion), 3, "Bion's distance from the green");
        story.Note("Ada and Bion gathered, walked to the green and spoke to Ann");
    }

    // Repeats to Agora what is said on a channel.
    private static string Relay(int channel) => $$"""
        default
        {
            state_entry() { llListen({{channel}}, "", NULL_KEY, ""); }
            listen(integer channel, string name, key id, string text) { llRegionSay(-24672002, text); }
        }
        """;
}

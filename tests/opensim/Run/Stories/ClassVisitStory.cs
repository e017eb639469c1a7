using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>What a teacher does to a real region through <c>Director</c>.</summary>
internal sealed class ClassVisitStory : Story
{
    private const string Ada = "Ada Resident";

    private readonly Site site = new("Yard");

    private SeenObject Jug => site.Things().Single(thing => thing.Name == "Jug");

    public override void Tell(string scratch, Transcript story)
    {
        string scenario = Repo.EditedScenario(
            "tests/opensim/scenarios/swap", scratch, ("[roles.neighbour]", "[roles.neighbour]\nbot = \"plain\""));
        WriteBot(scenario, "Good day.");
        using var simulator = new Simulator(scratch, site.Name);
        using var service = new Service(scratch, scenario, "--watch");
        simulator.Boot();
        Place("yard", 128, new Point(3, 3, 0.1), Repo.ObjectScript("", "yard", isLocation: true));
        Place("Jug", 160, new Point(0.2, 0.2, 0.2), Repo.ObjectScript("jug", "jug", isPortable: true));
        service.Start();
        string ada = Wait.For("Ada", () => site.Npcs().SingleOrDefault(npc => npc.Name == Ada), 60).Id;
        Wait.Until("the jug to be known", () => service.Inspector
            .Query(new QueryRequest { Expression = "Kind(jug, jug)" }).Value == "True");

        PausesInMidWalk(service, ada);
        story.Note("Paused in mid-walk, Ada stands still; resumed, she fetches the jug");

        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 100, 100);
        ann.Write(ada, "Hello");
        Check.Equal("Good day.", ann.Told(), "her answer from 60 m away");
        WriteBot(scenario, "Good evening.");
        Wait.Until("the reload", () => service.Inspector.ListRegions(new ListRegionsRequest()).Regions[0].Revision == 1);
        ann.Write(ada, "Hello");
        Check.Equal("Good evening.", ann.Told(), "her answer after the edit");
        Check.Equal("jug", service.Agent("Ada").Holdings.Single(), "what she holds");
        story.Note("She answers an instant message, and in new words once her bot's file is saved");

        Check.That(service.Director.StartFreshVisit(new StartFreshVisitRequest()).GoodsPutBack, "goods are put back");
        Wait.Until("her hands to be empty", () => service.Agent("Ada").Holdings.Count == 0);
        Check.Near(0, Jug.Root.MetresFrom(160, 128), 0.01, "the jug's distance from where the builder left it");
        story.Note("A fresh visit puts the jug back");

        service.Director.SpawnAgent(new SpawnAgentRequest { Name = "Zenon" });
        service.Director.RemoveAgent(new RemoveAgentRequest { Name = "Bion" });
        Wait.Until(
            "Zenon to come and Bion to go",
            () => site.Npcs().Select(npc => npc.Name).Order().SequenceEqual([Ada, "Zenon Resident"]));
        story.Note("A spawned agent gets an NPC, and a removed one loses its own");

        service.Kill();
        simulator.Logged(site.Name, "Lost the service");
        ann.Say("nobody wants to be my friend");
        ann.Hear("her own line", line => line.Text.StartsWith("nobody", StringComparison.Ordinal));
        service.Start();
        Check.That(ann.Told().Contains("adult you trust"), "she is told where to turn");
        Concern concern = service.Director.ListConcerns(new ListConcernsRequest()).Concerns.Single();
        Check.Equal($"{Account.Ann.First} {Account.Ann.Last}", concern.Visitor, "who is listed");
        story.Note("Her line of distress is answered and listed, though the service was down when she said it");
    }

    private static void WriteBot(string scenario, string greeting) => File.WriteAllText(
        Path.Combine(Directory.CreateDirectory(Path.Combine(scenario, "bots", "plain")).FullName, "plain.aiml"),
        $"<aiml><category><pattern>HELLO</pattern><template>{greeting}</template></category></aiml>");

    private void Place(string name, double x, Point size, string script) =>
        site.Place(Site.Box(name, Account.EstateOwner, x, 128, size) with { Script = script, Phantom = true });

    private void PausesInMidWalk(Service service, string ada)
    {
        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Ada", Goal = "Fetch(jug)" });
        Wait.Until("Ada to set off", () => site.Avatar(ada).Middle.X > 134, 90);
        service.Director.Pause(new PauseRequest());
        Thread.Sleep(TimeSpan.FromSeconds(3));
        double stopped = site.Avatar(ada).Middle.X;
        Thread.Sleep(TimeSpan.FromSeconds(3));
        Check.Near(stopped, site.Avatar(ada).Middle.X, 0.1, "where she stands");
        Check.That(stopped < 150, "she has stopped short of the jug");

        service.Director.Resume(new ResumeRequest());
        Wait.Until("Ada to hold the jug", () => Jug.Wearer == Ada, 90);
    }
}

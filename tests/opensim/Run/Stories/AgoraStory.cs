using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>
/// A newcomer's first hour: <c>agora furnish</c>, a restart, the town at work, and <c>agora clear</c>. To
/// keep it short the potter throws a pot in one round, he and his customer walk fast, and no one haggles.
/// </summary>
internal class AgoraStory : Story
{
    private readonly Site site = new("Athens");
    private Simulator simulator = null!;
    private Service service = null!;

    protected virtual Physics Physics => Physics.BulletSim;

    private SeenObject[] Objects => [.. site.Ask<SeenObject[]>(new Census()).Where(thing => thing.Wearer.Length == 0)];

    private Entity[] Entities => service.Entities();

    public override int Minutes => 5;

    public override void Tell(string scratch, Transcript story)
    {
        simulator = Own(new Simulator(scratch, site.Name) { Physics = Physics });
        service = Own(new Service(scratch, Scenario(scratch)));
        simulator.Boot();
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        service.Start();
        Furnish(story);
        simulator.Kill();
        simulator.Boot();
        IsAsPlanned();
        story.Note("After a crash every object has its kind, box and spots");

        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 133, 129);
        NoOneIsACloud(story, ann);
        story.SideBySide(("pot", APotIsMadeSoldAndOffered), ("tour", part => AnnFollowsTheGuide(part, ann)));
        Clear(story);
    }

    protected virtual string Scenario(string scratch) => Repo.EditedScenario(
        "scenarios/agora",
        scratch,
        ("rounds = 16", "rounds = 1"),
        ("[cast.Nikias]", "[cast.Nikias]\npace = 2.5"),
        ("pace = 1.45", "pace = 2.5"),
        ("thrift = 0.1", "thrift = 0"));

    private Entity Known(string name) => Entities.Single(entity => entity.Name == name);

    private void Furnish(Transcript story)
    {
        Wait.Until("the cast", () => site.Npcs().Length == 14, 60);
        string hut = site.Place(Site.Box("Hut", Account.EstateOwner, 100, 100));
        story.Note(simulator.Command("agora furnish", "\"Hut\" at (100, 100)"));
        site.Do(new Move(hut, new Point(40, 40, 21.5)));
        story.Note(simulator.Command("agora furnish", "Furnished with", 180));
        simulator.Command("agora furnish", "furnished already");
        IsAsPlanned();
    }

    private void IsAsPlanned()
    {
        Entity[] planned = [.. service.Bridge.GetFurnishing(new GetFurnishingRequest { Region = site.Name }).Furniture
            .Select(furniture => furniture.Entity).Where(entity => entity.Type != EntityType.Unspecified)];
        Wait.Until(
            "the service to know the plan",
            () => !planned.Select(entity => entity.Name).Except(Entities.Select(entity => entity.Name)).Any(),
            60);
        Dictionary<string, Entity> known = Entities.ToDictionary(entity => entity.Name);
        foreach (Entity thing in planned.Where(thing => !thing.Portable))
        {
            Entity seen = known[thing.Name];
            Check.Equal(
                (thing.Type, thing.Kind, thing.Spots.Count), (seen.Type, seen.Kind, seen.Spots.Count), thing.Name);
            IEnumerable<(Vector Planned, Vector Seen)> points =
                thing.Spots.Zip(seen.Spots, (a, b) => (a.Position, b.Position))
                .Append((thing.Position, seen.Position)).Append((thing.Size, seen.Size));
            Check.Near(
                0,
                points.Max(
                    pair => Body.Ground.Distance(pair.Planned, pair.Seen) + Math.Abs(pair.Planned.Z - pair.Seen.Z)),
                0.02,
                $"the error in {thing.Name}");
        }

        Check.Near(21.6, site.Ask<double>(new GroundAt(104, 132)), 0.02, "the height of the temple's hill");
    }

    private void NoOneIsACloud(Transcript story, Visitor ann)
    {
        Wait.Until("the cast", () => site.Npcs().Length == 14, 60);
        Dictionary<string, string> ids = site.Npcs().ToDictionary(npc => npc.Name.Split(' ')[0], npc => npc.Id);
        ids.ToList().ForEach(npc => ann.CheckIsNoCloud(npc.Value, isBald: npc.Key == "Theodoros"));
        Check.Equal(14, ids.Values.Select(ann.Shirt).Distinct().Count(), "the number of different tunics");
        Check.That(
            ann.SeesAMan(ids["Nikias"]) && !ann.SeesAMan(ids["Myrto"]),
            "Nikias has a man's figure, and Myrto a woman's");
        story.Note(
            "Ann's client downloads and decodes six baked textures for each of the 14, and none is the placeholder");
    }

    // Keeps at it, since a need or a closed stall may get in the way.
    private void Pursue(string agent, string goal, string what, Func<bool> achieved, double seconds) =>
        Wait.For(what, () => achieved() ? what : Urge(agent, goal), seconds, pauseMs: 500);

    private string? Urge(string agent, string goal)
    {
        if (service.Agent(agent) is { Motive: not "assigned" } mind
            && mind.GoalQueue.All(queued => queued.Motive != "assigned"))
        {
            foreach (Need need in mind.Needs)
            {
                service.Director.SetReserve(
                    new SetReserveRequest { Agent = agent, Reserve = need.Reserve, Fraction = 0.95 });
            }

            service.Director.AssignGoal(new AssignGoalRequest { Agent = agent, Goal = goal });
        }

        return null;
    }

    private void APotIsMadeSoldAndOffered(Transcript story)
    {
        string pot = "";
        IEnumerable<string> PotsOn(string place) => Entities
            .Where(entity => entity is { Kind: "pot", HolderId: "" })
            .Where(entity => Body.Ground.DistanceToBox(entity.Position, Known(place)) == 0)
            .Select(entity => entity.Id);
        SeenObject Pot() => site.Ask<SeenObject[]>(new Census()).Single(thing => thing.Id == pot);
        bool IsOffered() => Entities.Any(entity => entity.Id == pot)
            ? PotsOn("altar").Contains(pot)
            : throw new InvalidOperationException(
                $"the pot is gone:\n{service.Inspector.Explain(new ExplainRequest { Agent = "Dion" }).Text}");

        Pursue("Nikias", "CreatePottery()", "a pot on the stall", () => PotsOn("pottery_stall").Any(), 700);
        pot = PotsOn("pottery_stall").Single();
        story.Note("Nikias fetched clay and water, and his pot stands on the stall");

        string stallId = Known("pottery_stall").Id;
        SeenObject stall = Objects.Single(thing => thing.Id == stallId);
        double x = Pot().Root.X;
        site.Do(new Move(stall.Id, stall.Root with { X = stall.Root.X - 4 }));
        Wait.Until("the pot to go with the stall", () => Math.Abs(Pot().Root.X - (x - 4)) < 0.01);
        story.Note("The builder moves the stall by 4 m, and the pot goes with it");

        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Nikias", Goal = "KeepStall()" });
        Wait.Until(
            "Nikias to mind his stall",
            () => service.Agent("Nikias").Step.StartsWith("MindStall", StringComparison.Ordinal),
            90);
        double money = service.Agent("Dion").Money;
        Pursue("Dion", "Purchase(pot)", "Dion to hold the pot", () => Pot().Wearer == "Dion Resident", 400);
        Wait.Until("Dion to have paid", () => service.Agent("Dion").Money < money);
        story.Note($"Dion bought it for {money - service.Agent("Dion").Money} obols");

        Pursue("Dion", "VisitTemple(offering, pot)", "the pot on the altar", IsOffered, 400);
        story.Note("the same pot was laid on the altar");
    }

    private void AnnFollowsTheGuide(Transcript story, Visitor ann)
    {
        string guide = site.Npcs().Single(npc => npc.Name == "Ariadne Resident").Id;
        Entity temple = Known("temple");
        double FromTemple(string id) =>
            site.Avatar(id).Middle is var at ? Body.Ground.DistanceToBox(new Vector { X = at.X, Y = at.Y }, temple) : 0;

        ann.Hear("the guide's welcome", line => line.SpeakerId == guide, 120);
        Check.That(FromTemple(Account.Ann.Id) > 15, "Ann starts far from the temple");
        ann.Say("Ariadne, take me to the temple");
        story.Note(
            $"Ariadne: {ann.Hear("her answer", line => line.SpeakerId == guide && line.Text.Contains("ollow")).Text}");
        ann.Follow(
            site, guide, "both to reach the temple", () => FromTemple(guide) < 4 && FromTemple(Account.Ann.Id) < 7, 90);
        story.Note($"Ann walked behind her, and stands {FromTemple(Account.Ann.Id):0.0} m from the temple");
    }

    private void Clear(Transcript story)
    {
        string stool = site.Place(Site.Box("Stool", Account.EstateOwner, 133, 140));
        service.Kill();
        story.Note(simulator.Command("agora clear", "Cleared", 180));
        Check.That(
            Objects.All(thing => thing.Id == stool || thing.Name == "Hut"), "only the builder's objects are left");
        Check.That(Objects.Any(thing => thing.Id == stool), "the builder's stool is left");
        Check.Equal(0, site.Npcs().Length, "the number of NPCs who are left on the old ground");
        Check.Near(Site.GroundLevel, site.Ask<double>(new GroundAt(104, 132)), 0.001, "the height where the hill was");
        Check.Near(Site.GroundLevel, site.Ask<double>(new GroundAt(128, 162)), 0.001, "the height where the brook was");
    }
}

/// <summary>The same with the scenario as it is shipped, on the other physics engine.</summary>
internal sealed class AgoraInFullStory : AgoraStory
{
    public override bool IsLong => true;

    protected override Physics Physics => Physics.UbOde;

    protected override string Scenario(string scratch) => "scenarios/agora";
}

using Agora.Fixture;
using Agora.Testing;
using Agora.V1;
using OpenMetaverse;

namespace Agora.Run;

/// <summary>
/// A rented region with a mesh house and a house of one hollow prim, marked with descriptions and the unedited
/// object.lsl. Two pupils visit it.
/// </summary>
internal sealed class HostedCottageStory : Story
{
    // It poses whoever sits down, and once more just after they have left.
    private const string CarelessSeat = """
        default
        {
            state_entry() { llSitTarget(<0, 0, 0.6>, ZERO_ROTATION); }
            changed(integer change)
            {
                if (llAvatarOnSitTarget()) llRequestPermissions(llAvatarOnSitTarget(), PERMISSION_TRIGGER_ANIMATION);
                else if (llGetPermissions()) { llSleep(1.0); llStartAnimation("dance2"); llOwnerSay("posed again"); }
            }
            run_time_permissions(integer granted) { llStopAnimation("sit"); llStartAnimation("dance1"); }
        }
        """;

    private const string SlidingDoor = """
        default { touch_start(integer count) { llSetPos(llGetPos() + <1.4, 0, 0>); llOwnerSay("opened"); } }
        """;

    private readonly Site site = new("Field");
    private FarService service = null!;
    private Transcript story = null!;
    private string unit = "";
    private string ada = "";

    public override int Minutes => 3;

    public override void Tell(string scratch, Transcript story)
    {
        this.story = story;
        service = Own(new FarService(scratch, "tests/opensim/scenarios/cottage"));
        Simulator simulator = Own(new Simulator(scratch, site.Name) { WithModule = false, Ini = FarService.Ini });
        service.Start("--push-to", FarService.SimulatorHost);
        simulator.Boot();
        site.Do(new Prepare(Hour: 16, Account.Manager.Id, BarOtherScripts: false));

        // The mesh is open to the south, and so is the western corner of the hollow prim.
        Mark("Yard", "agora: location yard", Solid(Cut.Box, 128, 120, 3, 3, 0.1), phantom: true);
        Mark("Cottage", "agora: house", Solid(Cut.Arch, 128, 128, 9, 7, 4));
        string door = Mark("Door", "agora: door", Solid(Cut.Box, 128, 125.2, 1.4, 0.1, 2.6), SlidingDoor);
        string bench = Mark("Bench", " Agora: Bench  pew", Solid(Cut.Box, 128, 130, 1.6, 0.5, 0.45), CarelessSeat);
        Mark("Shed", "agora: scenery", Solid(Cut.Room, 139, 124, 6, 6, 3));
        Mark("Stool", "agora: stool milking", Solid(Cut.Box, 136, 116, 0.5, 0.5, 0.45) with { TurnDegrees = 30 });
        Mark("Cot", "agora: bed cot", Solid(Cut.Box, 140, 116, 2.2, 1, 0.5) with { TurnDegrees = 70 });
        string jug = Mark("Jug", "agora: jug portable", Solid(Cut.Box, 140, 125, 0.2, 0.2, 0.3), phantom: true);
        unit = site.PlaceUnit(service.Notecard + "last_name = Cooper");
        site.AwaitSaid(unit, "Linked to", 60);
        ada = Wait.For("Ada", () => service.Entities().SingleOrDefault(each => each.Name == "Ada"), 60).Id;

        DescriptionsAreEnough(jug);
        Pursue("Settle(pew)", () => Wait.Until("the bench to pose her", () => site.Avatar(ada).Animations.Contains("DANCE1"), 60));
        Check.Equal("opened", site.SaidBy(door).Where(line => !line.Contains('|')).Spell(), "what the door did");
        story.Note("Ada opened the door of the mesh house, and sat on the bench in it");

        Pursue("Fetch(ewer)");
        site.AwaitSaid(bench, "posed again");
        Check.Equal("", site.Avatar(ada).Animations.Where(name => name.StartsWith('D')).Spell(), "the poses left on her");
        story.Note("She left both of the bench's poses behind, and fetched the jug from inside the hollow prim");

        Visitor ann = Own(simulator.Visit(Account.Ann, site.Name, 138, 123));
        Visitor ben = Own(simulator.Visit(Account.Ben, site.Name, 138, 125));
        AWorryIsAnsweredInPrivate(ann, ben);
        WorkIsSeenAndHeard(ann);
        AFreshVisitPutsThingsBack(jug);
        SheRestsOn(ann, "Settle(milking)", new Vector3(136, 116, 21.45f));
        SheRestsOn(ann, "Retire(cot)", new Vector3(140, 116, 21.5f));

        (double hour, double sun) = (service.Region!.Hour, site.Look().SunHeight);
        Check.Near(sun, Math.Sin((hour - 6) * Math.PI / 12), 0.1, "the sun's height by the town's clock");
        Check.That(hour > 12, $"it is after noon at {hour:0.0}");
        story.Note($"The sun is {double.RadiansToDegrees(Math.Asin(sun)):0} degrees up, and the town's hour is {hour:0.0}");
    }

    private static Stone Solid(Cut cut, double x, double y, double length, double width, double height) =>
        new(cut, new Point(x, y, Site.GroundLevel + (height / 2)), new Point(length, width, height));

    private string Mark(string name, string description, Stone stone, string? ownScript = null, bool phantom = false)
    {
        string id = Hillside.Erect(
            site, new Masonry(name, [stone]) { Scripts = ownScript is null ? [] : [ownScript], Phantom = phantom })[0];
        site.Do(new Caption(id, description));
        site.PutScripts(id, ["object.lsl"]);
        return id;
    }

    private void Pursue(string goal, System.Action? meanwhile = null)
    {
        ulong before = service.Agent("Ada").RecentEvents.Select(each => each.Id).DefaultIfEmpty().Max();
        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Ada", Goal = goal });
        meanwhile?.Invoke();
        Event end = Wait.For(
            $"Ada to end {goal}",
            () => service.Agent("Ada").RecentEvents.FirstOrDefault(
                each => each.Id > before && each.Name == goal && each.Kind is "goal_done" or "goal_failed"),
            90,
            pauseMs: 250);
        Check.That(end.Kind == "goal_done", $"Ada does {goal}; she says \"{end.Reason}\"");
    }

    private void DescriptionsAreEnough(string jug)
    {
        Wait.Until("a mesh", () => service.Meshes > 0, 60);
        Wait.Until("the bench to have seats", () => service.Entities()
            .Any(each => each is { Kind: "bench", Name: "pew" } && each.Spots.Any(spot => spot.Name == "seat")));
        Check.That(service.Entities().All(each => each.Kind != "fountain"), "nothing is the script's example");
        site.Do(new Caption(jug, "agora: jug ewer portable"));
        Wait.Until("the jug's new name", () => service.Entities().Any(each => each is { Name: "ewer", Portable: true }), 5);
        story.Note("The service knows things by their descriptions, and sees one change");
    }

    private void AWorryIsAnsweredInPrivate(Visitor ann, Visitor ben)
    {
        Wait.Until("both pupils", () => service.Entities().Count(each => each.Type == EntityType.Visitor) == 2);
        ann.Say("I am being bullied and I am scared");
        string answer = ann.Told();
        Check.Equal("Ada Cooper", ann.Heard.Single(line => line.Text == answer).Speaker, "who answers");

        // What Ada said aloud before this, Ben would have heard first.
        ben.Say("Ada, hello");
        ben.Hear("Ada's greeting", line => line.Text.Contains("Good day"));
        Check.Equal(1, ben.Heard.Count(line => line.SpeakerId == ada), "the number of Ada's lines that Ben heard");
        story.Note($"Ann alone is told: {answer}");
    }

    private void WorkIsSeenAndHeard(Visitor ann)
    {
        string clang = site.Ask<string>(new Deposit(unit, "Anvil Clang", Text: null, IsSound: true));
        ann.ListenForSounds();
        double start = ann.Seconds;
        Pursue("Forge()", () => Wait.Until("the clang to repeat", () => ann.HearsRepeating(clang)));
        Check.That(ann.HeardOnce(clang), "Ann heard the single clang too");
        Wait.Until("the clang to stop", () => !ann.HearsRepeating(clang));

        Playback[] strokes = [.. ann.See(ada)!.Animations.Where(one => one.Listing.Start > start && !one.Clip.File.Loop)
            .GroupBy(one => one.Listing.Animation).MaxBy(group => group.Count())!];
        double moving = strokes.Sum(one => Math.Min(one.Clip.File.Length, one.Listing.Stop - one.Listing.Start))
            / (strokes[^1].Listing.Stop - strokes[0].Listing.Start);
        Check.That(strokes.Length >= 4 && moving >= 0.9, $"{strokes.Length} strokes fill {moving:P0} of her work");
        story.Note($"With no motions uploaded, {strokes.Length} strokes of a built-in fill {moving:P0} of her work");

        string hammer = site.Ask<string>(new Deposit(unit, "Hammer", Text: null));
        Pursue("Forge()", () => Wait.Until("the uploaded motion", () => ann.SawPlaying(ada, hammer)));
        Wait.Until("it to end", () => site.Avatar(ada).Animations.Length == 1);
        story.Note("Once the unit holds an animation named Hammer, she plays that");
    }

    private void SheRestsOn(Visitor ann, string goal, Vector3 top) => Pursue(goal, () =>
    {
        Wait.Until("her to sit", () => site.Avatar(ada).Seat.Length > 0, 60);
        Thread.Sleep(TimeSpan.FromSeconds(2.5));
        Sighting seen = ann.See(ada)!;
        Vector3 pelvis = new Shape(new AvatarFiles(AvatarFiles.SimulatorsFolder), seen.Look.VisualParams)
            .Pose(seen.Place, seen.IsOnASeat, seen.Animations, seen.Time)["mPelvis"].At;
        float error = Vector3.Distance(pelvis, top + new Vector3(0, 0, 0.1f));
        story.Note($"After {goal}, a viewer would have her pelvis {error:0.00} m from where it belongs");
        Check.Near(0, error, 0.15, "that distance");
    });

    private void AFreshVisitPutsThingsBack(string jug)
    {
        Wait.Until("two nails", () => service.Entities().Count(each => each.Kind == "nail") == 2);
        Check.That(service.Director.StartFreshVisit(new StartFreshVisitRequest()).GoodsPutBack, "goods are put back");
        Wait.Until("her hands to be empty", () => service.Agent("Ada").Holdings.Count == 0);
        service.AwaitCopiesToMatch(site);
        Point at = site.Things().Single(each => each.Id == jug).Root;
        Check.Near(0, at.MetresFrom(140, 125) + Math.Abs(at.Z - 21.15), 0.01, "the jug's distance from its place");
        Wait.Until("the nails to go", () => site.Things().All(each => each.Name != "nail"));
        story.Note("A fresh visit puts the jug back, and clears the nails away");
    }
}

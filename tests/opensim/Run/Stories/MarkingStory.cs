using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>
/// A simulator of two regions meets the service. One is named in the settings and left bare, and a builder marks
/// the other with descriptions alone.
/// </summary>
internal sealed class MarkingStory : Story
{
    private const string Scenario = """
        title = "Hamlet"
        import = ["body"]
        roles.villager = { idle = "Stroll()", traits = { bed = "cot" } }
        [cast.Ada]
        role = "villager"
        sex = "female"

        """;

    private readonly Site built = new("Built");
    private readonly Site bare = new("Bare");

    public override void Tell(string scratch, Transcript story)
    {
        string settings = Path.Combine(Directory.CreateDirectory(Path.Combine(scratch, "hamlet")).FullName, "scenario.toml");
        File.WriteAllText(settings, Scenario);
        using var service = new Service(scratch, Path.GetDirectoryName(settings)!);
        using var simulator = new Simulator(scratch, built.Name, bare.Name) { Ini = "[Agora Bare]" };
        service.Start();
        simulator.Boot();

        story.Note($"{built.Name}: {simulator.Logged(built.Name, "No cast so far")}");
        story.Note($"{bare.Name}: {simulator.Logged(bare.Name, "Nothing is marked here")}");
        Point start = Wait.For("Ada", () => bare.Npcs().SingleOrDefault()).Middle;
        Wait.Until("her to stroll", () => bare.Npcs()[0].Middle.MetresFrom(start.X, start.Y) > 2, 60);
        Check.Equal(0, built.Npcs().Length, "the number of NPCs in the region that nothing asks for");

        simulator.Command($"change region {built.Name}", $"is {built.Name}");
        string bench = DescriptionsAreEnough(simulator, service, story);
        MistakesAreShown(simulator, service, story);

        File.AppendAllText(settings, "display_name = \"Old Ada\"\n");
        service.Director.Reload(new ReloadRequest { Region = built.Name });
        Wait.Until("her new name", () => built.Npcs() is [{ Name: "Old Ada" }]);
        story.Note("After a reload she is Old Ada");

        built.Do(new Caption(bench, "a bench"));
        Wait.Until("a bench to be missed", () => Review(service).Lacks.Contains("the villager needs a `bench`"));
    }

    private static Stone Box(double x, double y, double bottom, Point size) =>
        new(Cut.Box, new Point(x, y, Site.GroundLevel + bottom + (size.Z / 2)), size);

    private ReviewMarkingResponse Review(Service service) =>
        service.Bridge.ReviewMarking(new ReviewMarkingRequest { Region = built.Name });

    private string Mark(string name, string description, params Stone[] stones)
    {
        string id = built.Ask<Placed[]>(new Erect([new Masonry(name, stones)]))[0].Id;
        built.Do(new Caption(id, description));
        return id;
    }

    // The bench has its back to the north, and a post that reaches two metres into the ground.
    private string DescriptionsAreEnough(Simulator simulator, Service service, Transcript story)
    {
        string bench = Mark(
            "Oak bench",
            " Agora: Bench",
            Box(132, 132, 0.35, new Point(2, 0.6, 0.1)),
            Box(132, 132.3, 0.45, new Point(2, 0.08, 0.5)),
            Box(132, 132, -2, new Point(0.2, 0.2, 2.35)));
        Wait.Until("a cast for the marked region", () => built.Npcs().Length == 1, 90);
        story.Note(simulator.Command("agora status", "the villager needs a `fountain` or a `well`"));
        Spot[] seats = Wait.For(
            "the seats",
            () => Review(service).Spots.Select(each => each.Spot).ToArray() is [var first, _, _] found
                && Math.Abs(first.Position.Z - Site.GroundLevel) < 0.2 ? found : null);
        foreach (Spot seat in seats)
        {
            Check.Near(Site.GroundLevel + 0.45, seat.Perch.Position.Z, 0.02, "the height of a perch");
            Check.Near(-Math.PI / 2, seat.Perch.HeadingRadians, 0.01, "where a sitter faces");
        }

        service.Director.SetReserve(
            new SetReserveRequest { Region = built.Name, Agent = "Ada", Reserve = "stamina", Fraction = 0.05 });
        Wait.Until("Ada to sit on the bench", () => built.Npcs()[0].Seat.Length > "ground".Length, 90);
        story.Note("The bench has three seats, and Ada sits on one");
        return bench;
    }

    private void MistakesAreShown(Simulator simulator, Service service, Transcript story)
    {
        string well = Mark("Well", "agora: well; basin 1.5 0 -2", Box(122, 128, 0, new Point(1, 1, 1)));
        Mark("Cot", "agora: bed cot", Box(124, 136, 0, new Point(2, 1, 0.5)));
        Wait.Until("nothing to be lacking", () => Review(service).Lacks.Count == 0);
        Mark("Spare cot", "agora: bed cot", Box(128, 136, 0, new Point(2, 1, 0.5)));
        story.Note(simulator.Logged(built.Name, "its spot `basin` is 2.0 m underground"));
        story.Note(simulator.Logged(built.Name, "is already named `cot`"));
        Check.Contains("underground", built.SaidBy(well).Spell(), "what the well's owner is told");

        string[] Markers() => built.Ask<string[]>(new FloatingTexts("Agora spot"));
        story.Note(simulator.Command("agora spots", "red for the 1 that no one can reach"));
        Check.Equal(6, Markers().Length, "the number of markers");
        Check.Contains("basin\nit is 2.0 m underground", Markers().Spell(), "the markers' texts");
        built.Do(new Caption(well, "agora: well"));
        Wait.Until("four good markers at the well", () => Markers().Count(text => text == "basin") == 4);
        simulator.Command("agora spots", "The markers are gone");
        Check.Equal(0, Markers().Length, "the number of markers");
        story.Note("The markers follow the mended description, and go when they are told to");
    }
}

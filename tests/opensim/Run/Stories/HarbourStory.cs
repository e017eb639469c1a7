using System.Text.RegularExpressions;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>
/// A builder follows docs/harbour.md: types its commands, makes its edits, and writes each description of its
/// tables into a prim of a village that is not laid out as the scenario's own.
/// </summary>
internal sealed class HarbourStory : Story
{
    private const string Prompt = "Region# ";

    // Where the first object of each description stands, and its size. The others are in a row to its east.
    private static readonly Dictionary<string, (double X, double Y, Point Size)> Village = new()
    {
        ["location market"] = (128, 128, new(16, 14, 3)),
        ["well"] = (132, 131, new(1.2, 1.2, 0.9)),
        ["bench"] = (122, 137, new(2, 0.5, 0.45)),
        ["bed"] = (116, 152, new(0.9, 2, 0.5)),
        ["hearth west"] = (118, 146, new(1.6, 0.6, 1.2)),
        ["hearth east"] = (138, 146, new(1.6, 0.6, 1.2)),
        ["shrine"] = (146, 138, new(0.6, 1, 1.8)),
        ["bollard"] = (134, 108, new(0.4, 0.4, 0.7)),
        ["smokehouse"] = (140, 116, new(1.8, 0.9, 0.9)),
        ["stall fish"] = (134, 121, new(3, 0.9, 0.9)),
        ["field"] = (150, 126, new(6, 6, 0.1)),
        ["stall carrot"] = (139, 128, new(0.9, 3, 0.9)),
        ["location inn"] = (111, 126, new(8, 6, 3)),
        ["stall inn"] = (110, 131, new(3, 0.9, 0.9)),
        ["stove"] = (105, 132, new(1.2, 0.8, 0.9)),
        ["stool"] = (108, 122, new(0.45, 0.45, 0.45)),
        ["bell"] = (123, 119, new(0.6, 0.6, 3)),
        ["location gate"] = (150, 148, new(5, 4, 3)),
        ["location quay"] = (128, 111, new(20, 4, 3)),
        ["lighthouse"] = (112, 109, new(3, 3, 10)),
    };

    private readonly Site site = new("Merrin");
    private string scratch = "";
    private Simulator simulator = null!;
    private Service service = null!;

    public override int Minutes => 5;

    public override void Tell(string scratch, Transcript story)
    {
        this.scratch = scratch;
        simulator = Own(new Simulator(scratch, site.Name));
        string[] parts = Repo.Read("docs/harbour.md").Split("```");
        for (int i = 1; i < parts.Length; i += 2)
        {
            string prose = parts[i - 1];
            string[] block = parts[i].Split('\n', StringSplitOptions.RemoveEmptyEntries);
            if (MarkAll(prose) is > 0 and int marks)
            {
                NothingIsLacking(marks, story);
                PeopleGoToWork(story);
            }

            if (block[0] == "diff")
            {
                Change(prose.Split('`')[^2], block[1..]);
                continue;
            }

            foreach (string step in Regex.Split(string.Join('\n', block[1..]), $@"\n(?=\$ |{Prompt})"))
            {
                story.Note(step.Split('\n')[0]);
                Type(step.Split('\n')[0], step.Split('\n')[1..]);
            }
        }
    }

    private static bool Shows(IEnumerable<string> printed, string[] shown) => Regex.IsMatch(
        string.Join('\n', printed),
        string.Join(".*", shown.SelectMany(line => line.Split("...")).Select(Regex.Escape)),
        RegexOptions.Singleline);

    private void Type(string line, string[] shown)
    {
        if (line.StartsWith(Prompt, StringComparison.Ordinal))
        {
            int before = simulator.Log.Count();
            simulator.Command(line[Prompt.Length..], shown[^1].Split("...")[^1]);
            Check.That(Shows(simulator.Log.Skip(before), shown), $"the console shows {shown.Spell()}");
            return;
        }

        string[] words = line.Split(' ')[2..];
        if (words is ["serve", string folder, .. string[] flags])
        {
            service = Own(new Service(scratch, [Path.Combine(scratch, folder), .. flags]));
            service.Start();
            Check.That(Shows(service.Process.Lines, shown), $"the service shows {shown.Spell()}");
            simulator.Boot();
            Wait.Until("nine people", () => site.Npcs().Length == 9, 90);
            return;
        }

        using var program = new ChildProcess(ChildProcess.Setting("AGORA_BIN"), words, scratch);
        Check.That(
            program.Finish(180) == 0 && Shows(program.Lines, shown),
            $"{line} succeeds and shows {shown.Spell()}; it shows {string.Join('\n', program.Lines)}");
    }

    private void Change(string file, string[] diff)
    {
        string Side(char mark) => string.Join('\n', diff.Where(line => line[0] == mark).Select(line => line[1..]));
        string path = Path.Combine(scratch, file);
        Check.Contains(Side('-'), File.ReadAllText(path), file);
        File.WriteAllText(path, File.ReadAllText(path).Replace(Side('-'), Side('+')));
    }

    // Returns how many prims it marked.
    private int MarkAll(string prose)
    {
        MatchCollection rows = Regex.Matches(prose, @"^\| `(agora: ([^`]+))` \| (\d+) \|", RegexOptions.Multiline);
        foreach (GroupCollection row in rows.Select(match => match.Groups))
        {
            string what = row[2].Value;
            (double x, double y, Point size) = Village[what];
            for (int copy = 0; copy < int.Parse(row[3].Value); copy++)
            {
                var centre = new Point(x + (3 * copy), y, Site.GroundLevel + (size.Z / 2));
                var work = new Masonry(what.Split(' ')[^1], [new Stone(Cut.Box, centre, size)])
                {
                    Phantom = what.StartsWith("location", StringComparison.Ordinal),
                };
                site.Do(new Caption(site.Ask<Placed[]>(new Erect([work]))[0].Id, row[1].Value));
            }
        }

        return rows.Sum(row => int.Parse(row.Groups[3].Value));
    }

    private void NothingIsLacking(int marks, Transcript story)
    {
        ReviewMarkingResponse Review() => service.Bridge.ReviewMarking(new ReviewMarkingRequest { Region = site.Name });
        HashSet<string> kinds = [.. Village.Keys.Select(what => what.Replace("location ", "").Split(' ')[0])];
        Wait.Until("every mark", () => service.Entities().Count(thing => kinds.Contains(thing.Kind)) == marks);
        Check.Equal("", Review().Lacks.Spell(), "what is lacking");
        Wait.Until("every spot to be good", () => Review().Mistakes.Count == 0);
        story.Note($"Nothing is lacking, and all {Review().Spots.Count} spots can be reached");
    }

    private void PeopleGoToWork(Transcript story)
    {
        void Await(string name, string action) => Wait.For(
            $"{name} to begin {action}",
            () => service.Agent(name).Step.StartsWith(action, StringComparison.Ordinal) ? name : null,
            seconds: 240,
            pauseMs: 250);

        // The sun may say that it is night.
        void Assign(string name, string goal) =>
            service.Director.AssignGoal(new AssignGoalRequest { Agent = name, Goal = goal });

        Assign("Bess", "Produce(tea)");
        Assign("Bess", "WaitOnGuests(inn_stall)");
        Assign("Silas", "RingTheHour()");
        Await("Silas", "Strike");
        Await("Bess", "WaitOnGuests");
        Assign("Hugh", "HaveAtInn(beverage)");
        Await("Hugh", "Consume(tea)");
        Check.That(
            site.Npcs().Single(npc => npc.Name.StartsWith("Hugh", StringComparison.Ordinal)).Seat.Length > "ground".Length,
            "Hugh sits on a stool");
        story.Note("Silas has rung the bell, and Bess has brought Hugh his tea");
    }
}

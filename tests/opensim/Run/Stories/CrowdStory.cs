using System.Diagnostics;
using System.Globalization;
using System.Text.RegularExpressions;
using Agora.Fixture;
using Agora.Testing;

namespace Agora.Run;

/// <summary>
/// The benchmark: the furnished Agora with 86 more commoners, and four visitors in the market who ask
/// whoever is nearest a question. The same region without the service stands beside it.
/// </summary>
internal sealed class CrowdStory : Story
{
    private const int Npcs = 100;

    private static readonly TimeSpan Length = TimeSpan.FromSeconds(75);
    private static readonly TimeSpan Pause = TimeSpan.FromMilliseconds(520);

    // Agents answer one visitor at most every two seconds, so four take turns.
    private static readonly Account[] Guests = [Account.Ann, Account.Ben, Account.Listed, Account.Manager];

    private readonly Site site = new("Athens");

    public override bool IsLong => true;

    public override void Tell(string scratch, Transcript story)
    {
        string citizens = string.Concat(Enumerable.Range(0, Npcs - 14).Select(i => $"""
            [cast.Citizen{(char)('a' + (i / 26))}{(char)('a' + (i % 26))}]
            role = "commoner"
            sex = "{(i % 2 == 0 ? "female" : "male")}"
            money = 12

            """));
        Simulator simulator = Own(new Simulator(scratch, site.Name) { Ini = "[NPC]\nMaxNumberNPCsPerScene = 0" });
        string scenario = Repo.EditedScenario("scenarios/agora", scratch, ("[cast.Chloe]", $"{citizens}[cast.Chloe]"));

        // What is measured is how soon an answer can come.
        File.AppendAllText(Path.Combine(scenario, "talk.toml"), "\n[replies]\npause_seconds = 0\n");
        using var service = new Service(scratch, scenario, "--data", Path.Combine(scratch, "data"));
        simulator.Boot();
        site.Do(new Prepare(Hour: 10, Account.Manager.Id, BarOtherScripts: false));
        service.Start();
        Wait.Until("the link", () => site.Npcs().Length > 0, 60);
        simulator.Command("agora furnish", "Furnished with", 180);
        (Account, Visitor)[] guests =
            [.. Guests.Select((guest, i) => (guest, Own(simulator.Visit(guest, site.Name, 133, 120 + (6 * i)))))];
        Wait.Until("the crowd", () => site.Npcs().Length == Npcs, 120);

        // For the mesh, the controllers' scripts and the runtime's compiler.
        Thread.Sleep(TimeSpan.FromSeconds(20));

        List<double> waits = [];
        List<int> walkers = [];
        TimeSpan serviceBefore = service.Process.ProcessorTime;
        void Ask() => waits.Add(AskTheNearest(guests[waits.Count % guests.Length], walkers));
        (double seconds, string cost) = Measure(simulator, story, $"{Npcs} agents", Length, Ask);
        story.Note($"On average {walkers.Average():0} of them were walking");
        double share = (service.Process.ProcessorTime - serviceBefore).TotalSeconds / seconds;
        story.Note($"The service used {share:P2} of a core");
        waits.Sort();
        double Within(double part) => waits[(int)Math.Ceiling(part * waits.Count) - 1];
        story.Note(
            $"{waits.Count} lines were answered in {Within(0.5):0} ms (median), "
            + $"{Within(0.99):0} ms (99th percentile), {Within(1):0} ms at worst");

        service.Kill();
        Measure(simulator, story, "The same NPCs with no service", Length / 5, () => { });
        story.Note($"Load average: {File.ReadAllText("/proc/loadavg").Trim()}");

        double Figure(string unit) =>
            double.Parse(Regex.Match(cost, $@"[\d.]+(?= {unit})").Value, CultureInfo.InvariantCulture);
        Check.That(Figure("frames a second") >= 11, "the simulator runs 11 frames a second");
        Check.That(Figure("ms a frame") < 2, "the module takes under 2 ms a frame");
        Check.That(share <= 0.03, "the service takes at most 3% of a core");
        Check.That(Within(0.99) <= 182, "99% of the lines are answered within two frames");
    }

    // Returns how long it took, and what the module says of its cost.
    private static (double Seconds, string Cost) Measure(
        Simulator simulator, Transcript story, string title, TimeSpan length, Action meanwhile)
    {
        simulator.Command("agora status", "ms a frame");
        TimeSpan before = simulator.Process.ProcessorTime;
        var clock = Stopwatch.StartNew();
        for (; clock.Elapsed < length; Thread.Sleep(Pause))
        {
            meanwhile();
        }

        string cost = simulator.Command("agora status", "ms a frame").Trim();
        double share = (simulator.Process.ProcessorTime - before) / clock.Elapsed;
        story.Note($"{title}. {cost}; the whole simulator used {share:P0} of a core");
        return (clock.Elapsed.TotalSeconds, cost);
    }

    // Milliseconds from the client's sending to its hearing.
    private double AskTheNearest((Account Account, Visitor Client) guest, List<int> walkers)
    {
        SeenAvatar[] avatars = site.Look().Avatars;
        walkers.Add(avatars.Count(avatar => avatar.IsNpc && avatar.Speed > 0.3));
        Point here = avatars.Single(avatar => avatar.Id == guest.Account.Id).Middle;
        SeenAvatar nearest =
            avatars.Where(avatar => avatar.IsNpc).MinBy(avatar => avatar.Middle.MetresFrom(here.X, here.Y))!;
        return guest.Client.TimeAnswer($"{nearest.Name.Split(' ')[0]}, what is your name?", nearest.Id);
    }
}

using System.Diagnostics;
using System.Globalization;
using System.Text.RegularExpressions;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>
/// The benchmark of docs/hosted.md: 25 NPCs live in the Agora under an Interface Unit, while a visitor
/// greets each in turn. AGORA_MINUTES says for how long, if not 30.
/// </summary>
internal sealed partial class HostedCrowdStory : Story
{
    private const int Npcs = 25;

    public override bool IsLong => true;

    public override void Tell(string scratch, Transcript story)
    {
        using var service = new FarService(scratch, "scenarios/agora");
        using var simulator = new Simulator(scratch, "Athens")
        {
            WithModule = false,
            Ini = FarService.Ini + $"ExternalHostNameForLSL = {FarService.SimulatorHost}",
        };
        service.Start("--log-level", "debug");
        simulator.Boot();
        var site = new Site("Athens");
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        site.FurnishWithWalls(service.Bridge.GetFurnishing(new GetFurnishingRequest { Region = site.Name }));
        string unit = site.PlaceUnit(service.Notecard);
        site.AwaitSaid(unit, "Linked to", 60);
        for (char letter = 'a'; service.Region!.AgentCount < Npcs; letter++)
        {
            service.Director.SpawnAgent(new SpawnAgentRequest { Name = $"Xenos{letter}" });
        }

        Wait.Until("every NPC", () => service.Agents().All(agent => agent.Position is not null), 60);
        IEnumerable<Event> events = service.Watch();
        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 133, 122);

        double minutes = double.Parse(Environment.GetEnvironmentVariable("AGORA_MINUTES") ?? "30", CultureInfo.InvariantCulture);
        (TimeSpan ofSimulator, TimeSpan ofService) = (simulator.Process.ProcessorTime, service.ProcessorTime);
        List<double> seconds = [];
        List<double> loads = [];
        var clock = Stopwatch.StartNew();
        for (var random = new Random(1); clock.Elapsed.TotalMinutes < minutes;)
        {
            // Sleepers answer no one.
            Agent[] awake = [.. service.Agents().Where(agent => !agent.Step.StartsWith("Sleep", StringComparison.Ordinal))];
            string name = awake[seconds.Count % awake.Length].Name;
            string npc = service.Entities().Single(entity => entity.Name == name).Id;
            Wait.Until($"Ann to be within earshot of {name}", () =>
            {
                ann.Join(site.Avatar(npc).Middle);

                // Slowly enough not to count as a flood, and at any moment of the unit's second.
                Thread.Sleep(4000 + random.Next(1000));
                Point her = site.Avatar(Account.Ann.Id).Middle;
                return site.Avatar(npc).Middle.MetresFrom(her.X, her.Y) < 13;
            }, 60);
            seconds.Add(TimeToAnswer(story, ann, name, npc));
            loads.Add(double.Parse(File.ReadAllText("/proc/loadavg").Split(' ')[0], CultureInfo.InvariantCulture));
        }

        double Share(TimeSpan used) => 100 * used / clock.Elapsed;
        story.Note($"{site.Npcs().Length} NPCs for {clock.Elapsed.TotalMinutes:0.0} minutes; load average {loads.Average():0.0}, at most {loads.Max():0.0}");
        story.Note($"Of a core, the simulator took {Share(simulator.Process.ProcessorTime - ofSimulator):0.0}% and the service {Share(service.ProcessorTime - ofService):0.0}%");
        story.Note("Made: " + Tally(events.Where(each => each.Kind == "made").Select(each => each.Name.Split('(', ',')[1])));
        story.Note("Failures: " + Tally(events.Where(each => each.Kind == "action_failed").Select(each => Regex.Replace(each.Reason, @"[\d.]+", "N"))));

        seconds.Sort();
        double p95 = seconds[(int)Math.Ceiling(0.95 * seconds.Count) - 1];
        story.Note($"{seconds.Count} lines, {seconds.Count(double.IsInfinity)} unanswered: median {seconds[seconds.Count / 2]:0.00} s, "
            + $"95th percentile {p95:0.00} s, slowest answer {seconds.Last(double.IsFinite):0.00} s");

        string[] said = site.SaidBy(unit);
        int throttled = said.Count(line => line.Contains("throttled"));
        int links = said.Count(line => line.Contains("Linked to"));
        story.Note($"{throttled} complaints of throttling, {links} link, delivery {service.Region.Delivery}");
        EveryCommandEndsOnce(story, service);
        service.AwaitCopiesToMatch(site);
        Check.Equal((0, 1, Npcs), (throttled, links, site.Npcs().Length), "throttling, links and NPCs");
    }

    private static string Tally(IEnumerable<string> words) =>
        string.Join(", ", words.GroupBy(word => word).OrderByDescending(same => same.Count()).Select(same => $"{same.Count()} {same.Key}"));

    // From her client's sending to its hearing the NPC say her name.
    private static double TimeToAnswer(Transcript story, Visitor ann, string name, string npc)
    {
        int before = ann.Heard.Count();
        var clock = Stopwatch.StartNew();
        ann.Say($"Hello {name}");
        for (; clock.Elapsed.TotalSeconds < 10; Thread.Sleep(10))
        {
            if (ann.Heard.Skip(before).Any(line => line.SpeakerId == npc && line.Text.Contains("Ann")))
            {
                double seconds = clock.Elapsed.TotalSeconds;
                ann.Say($"Goodbye {name}");
                return seconds;
            }
        }

        story.Note($"No answer from {name}: {string.Join(" / ", ann.Heard.Skip(before).Select(line => $"{line.Speaker}: {line.Text}"))}");
        return double.PositiveInfinity;
    }

    private static void EveryCommandEndsOnce(Transcript story, FarService service)
    {
        Match[] Logged() => [.. service.Log.Select(line => CommandLine().Match(line)).Where(match => match.Success)];
        string[] sent = [.. Logged().Where(match => !match.Groups[2].Success).Select(match => match.Groups[1].Value)];
        ILookup<string, string> Results() =>
            Logged().Where(match => match.Groups[2].Success).ToLookup(match => match.Groups[1].Value, match => match.Groups[2].Value);

        // The longest walk takes a minute or so.
        ILookup<string, string> results = Results();
        for (int i = 0; i < 60 && !sent.All(results.Contains); i++)
        {
            Thread.Sleep(3000);
            results = Results();
        }

        int lost = sent.Count(id => !results.Contains(id));
        int doubled = sent.Length - sent.Distinct().Count() + results.Count(same => same.Count() > 1);
        story.Note($"{sent.Length} commands, {lost} lost, {doubled} doubled: {Tally(sent.SelectMany(id => results[id]))}");
        Check.That(sent.Length > 0, "commands were sent");
        Check.Equal((0, 0), (lost, doubled), "the numbers of commands lost and doubled");
    }

    [GeneratedRegex(@"command (\d+) (?:goes to a unit|ended as OUTCOME_(\w+))")]
    private static partial Regex CommandLine();
}

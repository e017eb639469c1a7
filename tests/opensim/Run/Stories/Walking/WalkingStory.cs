using System.Diagnostics;
using Agora.Fixture;
using Agora.Testing;

namespace Agora.Run;

internal sealed class WalkingBulletsimStory() : WalkingStory(Physics.BulletSim, randomWalks: 20);

internal sealed class WalkingUbodeStory() : WalkingStory(Physics.UbOde, randomWalks: 20);

internal sealed class WalkingInFullBulletsimStory() : WalkingStory(Physics.BulletSim, randomWalks: 200);

internal sealed class WalkingInFullUbodeStory() : WalkingStory(Physics.UbOde, randomWalks: 200);

/// <summary>NPCs walk all over a region that the product did not furnish, and the fixture films every frame.</summary>
internal abstract partial class WalkingStory(Physics physics, int randomWalks) : Story
{
    private const int Crowd = 20;

    private readonly Site site = new("Hillside");
    private readonly Hillside village = new();
    private readonly Dictionary<string, List<Point>> tracks = [];
    private Errands errands = null!;

    public override bool IsLong => randomWalks > Crowd;

    public override void Tell(string scratch, Transcript story)
    {
        using var simulator = new Simulator(scratch, site.Name) { Physics = physics, Ini = "[NPC]\nMaxNumberNPCsPerScene = 60" };
        simulator.Boot();
        village.Build(site);
        BuildTrials();
        using Errands service = errands = new Errands(
            scratch, [.. Enumerable.Range(0, Crowd).Select(i => i % 2 == 0 ? "yard" : "green"), .. TrialStarts]);
        errands.Service.Start();
        errands.AwaitShapes("skybox floor", count: 2);
        errands.AwaitWalkers();
        site.Do(new Film());

        story.SideBySide([("crowd", CrowdWalks), .. Trials(simulator)]);
        CheckTracks(story);
        SaveTheRegion(story);
    }

    private void CrowdWalks(Transcript story)
    {
        string[] crowd = errands.Walkers[..Crowd];
        string[] at = [.. crowd.Select((_, i) => $"{(i % 2 == 0 ? "green" : "yard")} {i / 2}")];
        var clock = Stopwatch.StartNew();
        string[] failures = Errands.Each(crowd, (walker, i) => Walk(walker, at[i]));
        Check.Equal("", string.Concat(failures), "what went wrong at the gate");
        story.Note($"{Crowd} NPCs passed the gate, half each way, in {clock.Elapsed.TotalSeconds:0} s");

        // No two are sent to one post, where the second would queue.
        var random = new Random(1);
        int started = 0;
        List<string> failed = [];
        clock.Restart();
        Errands.Each(crowd, (walker, i) =>
        {
            while (Interlocked.Increment(ref started) <= randomWalks)
            {
                string from = at[i];
                lock (at)
                {
                    string[] free = [.. village.Posts.Select(post => post.Name).Except(at)];
                    at[i] = free[random.Next(free.Length)];
                }

                if (Walk(walker, at[i]) is { Length: > 0 } failure)
                {
                    story.Note($"from {from}: {failure}");
                    lock (failed)
                    {
                        failed.Add(failure);
                    }
                }
            }

            return i;
        });
        story.Note($"{randomWalks - failed.Count} of {randomWalks} random walks arrived, in {clock.Elapsed.TotalSeconds:0} s");
        Check.That(failed.Count <= randomWalks / 100, "at least 99% of the walks arrive");
    }

    /// <summary>Returns "" if the walker says that it has arrived, and the simulator agrees.</summary>
    private string Walk(string walker, string post, Point? feet = null)
    {
        feet ??= village.Posts.Single(known => known.Name == post).Feet;
        string reason = errands.Send(walker, post);
        Point middle = Track(walker)[^1];
        bool isThere = middle.MetresFrom(feet.X, feet.Y) < 1.3 && Math.Abs(middle.Z - 1 - feet.Z) < 0.7;
        return reason.Length == 0 && isThere ? "" : $"{walker} did not reach {post}, but {middle}: {reason}. ";
    }

    /// <summary>Where the middle of a walker has been in each frame so far.</summary>
    private Point[] Track(string walker)
    {
        lock (tracks)
        {
            foreach ((string name, List<Point> frames) in site.Ask<Footage>(new Film()).Tracks)
            {
                tracks.TryAdd(name.Split(' ')[0], []);
                tracks[name.Split(' ')[0]].AddRange(frames);
            }

            return [.. tracks.GetValueOrDefault(walker) ?? []];
        }
    }

    private void CheckTracks(Transcript story)
    {
        Check.That(village.WallBetween(new(104, 113, 22), new(104, 115, 22)) is not null, "a wall is noticed");
        List<double> paces = [];
        foreach (string walker in errands.Walkers)
        {
            Point[] track = Track(walker);
            foreach ((Point from, Point to) in track.Zip(track.Skip(1)))
            {
                Check.Equal(null, village.WallBetween(from, to), $"the wall that {walker} went through");
                Check.That(
                    Math.Max(Math.Abs(to.X - Hillside.FlowerBed.X), Math.Abs(to.Y - Hillside.FlowerBed.Y)) > 1,
                    $"{walker} keeps out of the flower bed");
                paces.Add(11 * from.MetresFrom(to.X, to.Y));
            }
        }

        double[] moving = [.. paces.Where(pace => pace > 0.3).Order()];
        story.Note($"no wall was crossed in {moving.Sum() / 11:0} m; the median pace is {moving[moving.Length / 2]:0.00} m/s");
        Check.Near(1.3, moving[moving.Length / 2], 0.25, "the pace");

        string[] door = [.. site.Look().ObjectChat.Where(line => line.Speaker == "door").Select(line => line.Text)];
        story.Note($"the door was touched open {door.Count(line => line == "touched open")} times");
        Check.That(!door.Contains("touched shut"), "no one touched the open door");
    }

    private void SaveTheRegion(Transcript story)
    {
        static string Agora(params string[] arguments)
        {
            using var program = new ChildProcess(ChildProcess.Setting("AGORA_BIN"), arguments);
            int code = program.Finish(300);
            return $"{string.Join('\n', program.Lines)}\nexit {code}";
        }

        string saved = Agora("save", errands.Scenario, "--connect", $"127.0.0.1:{Simulator.ServicePort}");
        Check.Contains("exit 0", saved, "what agora save says");
        story.Note(saved.Split('\n')[0]);
        Check.Contains("exit 0", Agora("check", errands.Scenario), "what agora check says of the saved region");

        // Each walks to the terrace, through the house's door and over the ford, with no simulator.
        string Post(string name) => errands.Entities.Single(thing => thing.DisplayName == name).Name;
        File.AppendAllText(Path.Combine(errands.Scenario, "errands.pdl"), $$"""
            task Round() {
              method round { do Reach({{Post("terrace 0")}}), Reach({{Post("house 2")}}), Reach({{Post("island")}}) }
            }
            """);
        File.WriteAllText(Path.Combine(errands.Scenario, "scenario.toml"), """
            title = "Rounds"
            [roles.walker]
            work = "Round()"
            [cast.Ann]
            role = "walker"
            sex = "female"
            start = "yard"
            """);
        string day = Agora("simulate", errands.Scenario, "--days", "0.1", "--json");
        Check.Contains("\"goals_failed\":0,", day, "the simulated day");
        Check.That(!day.Contains("\"goals_done\":0,"), "rounds were walked in the saved region");
    }
}

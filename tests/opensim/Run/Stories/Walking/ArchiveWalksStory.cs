using System.Collections.Concurrent;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

internal sealed class ArchiveWalksBulletsimStory() : ArchiveWalksStory(Physics.BulletSim);

internal sealed class ArchiveWalksUbodeStory() : ArchiveWalksStory(Physics.UbOde);

/// <summary>
/// Walks from seat to seat in a region that someone else has built, and that is marked by descriptions alone.
/// AGORA_OAR is the path of its archive.
/// </summary>
internal abstract class ArchiveWalksStory(Physics physics) : Story
{
    private const int Walks = 100;
    private const int MostWalkers = 12;
    private const string SeatNames = "chair|bench|sofa|couch|stool|ot+oman";

    private readonly Site site = new("Archive");
    private readonly ConcurrentDictionary<string, string> lastSeats = [];
    private readonly ConcurrentDictionary<string, bool> posers = [];
    private readonly ConcurrentDictionary<string, bool> keptPoses = [];
    private string[] names = [];

    public override bool IsLong => true;

    public override void Tell(string scratch, Transcript story)
    {
        if (Environment.GetEnvironmentVariable("AGORA_OAR") is not { Length: > 0 } archive)
        {
            story.Note("skipped: AGORA_OAR names no archive");
            return;
        }

        Simulator simulator = Own(new Simulator(scratch, site.Name) { Physics = physics });
        simulator.Boot();
        File.CreateSymbolicLink(Path.Combine(simulator.Bin, "trial.oar"), Path.GetFullPath(archive));
        simulator.Command("load oar trial.oar", "Start scripts done", 900);

        // The seats' scripts read their notecards a line at a time.
        Thread.Sleep(TimeSpan.FromSeconds(20));
        names = site.Ask<string[]>(new DescribeSeats(SeatNames));
        Check.That(names.Length >= 2, $"the archive has scripted seats, named like {SeatNames}");

        Errands errands = Own(new Errands(
            scratch, [.. Enumerable.Range(0, Math.Min(MostWalkers, names.Length / 2)).Select(i => $"seat-{2 * i}")]));
        errands.Service.Start();
        Wait.Until("the mesh", () => errands.Meshes > 0, 300);
        errands.AwaitWalkers();
        string[] seats = Reachable(errands, story);

        Task<int> walking = Task.Factory.StartNew(() => WalkAbout(errands, seats, story), TaskCreationOptions.LongRunning);
        WatchUntil(walking);
        story.Note($"{walking.Result} of {Walks} walks between {seats.Length} seats arrived at the first try");
        story.Note($"{keptPoses.Count} poses were kept; sitters were posed by {posers.Keys.Order().Spell()}");
        Check.That(walking.Result >= Walks * 0.98, "at least 98% of the walks arrive");
        Check.Equal("", keptPoses.Keys.Spell(), "the poses that were kept");
    }

    private string Called(string seat) => $"{seat} ({names[int.Parse(seat.Split('-')[1], null)]})";

    private string[] Reachable(Errands errands, Transcript story)
    {
        ILookup<string, ReviewedSpot> spots = errands.Service.Bridge
            .ReviewMarking(new ReviewMarkingRequest { Region = site.Name }).Spots
            .Where(spot => spot.Spot.Name == "seat").ToLookup(spot => spot.EntityId);
        ILookup<bool, Entity> seats = errands.Entities.Where(thing => thing.Kind == "bench")
            .ToLookup(seat => spots[seat.Id].Any(spot => spot.Trouble.Length == 0));
        story.Note($"the seats are {seats[true].Select(seat => Called(seat.Name)).Spell()}");
        foreach (Entity seat in seats[false])
        {
            story.Note($"left out {Called(seat.Name)}: {spots[seat.Id].FirstOrDefault()?.Trouble ?? "it has no spot"}");
        }

        Check.That(seats[true].Count() > errands.Walkers.Length, "there are more seats within reach than walkers");
        return [.. seats[true].Select(seat => seat.Name).Order()];
    }

    // No two are sent to one seat, where the second would queue. Returns how many walks ended on their seat.
    private int WalkAbout(Errands errands, string[] seats, Transcript story)
    {
        var random = new Random(1);
        string[] goals = [.. errands.Walkers.Select(_ => "")];
        int started = 0;
        return Errands.Each(errands.Walkers, (walker, i) =>
        {
            int arrived = 0;
            while (Interlocked.Increment(ref started) <= Walks)
            {
                string from = goals[i];
                lock (goals)
                {
                    string[] free = [.. seats.Except(goals)];
                    goals[i] = free[random.Next(free.Length)];
                }

                string reason = errands.Assign(walker, $"Rest({goals[i]}, seat)");
                if (reason.Length == 0 && lastSeats.GetValueOrDefault(walker) == $"agora: bench {goals[i]}")
                {
                    arrived++;
                }
                else
                {
                    story.Note($"from {from} to {Called(goals[i])}: {(reason.Length > 0 ? reason : "was not seen on it")}");
                }
            }

            return arrived;
        }).Sum();
    }

    // A pose is kept if it is there at two looks in a row, with no seat.
    private void WatchUntil(Task end)
    {
        string[] before = [];
        while (!end.Wait(TimeSpan.FromSeconds(0.5)))
        {
            ILookup<bool, Sitter> npcs = site.Ask<Sitter[]>(new Sitters())
                .Where(npc => npc.Name.StartsWith("Walker", StringComparison.Ordinal)).ToLookup(npc => npc.Seat is not null);
            foreach (Sitter sitter in npcs[true])
            {
                lastSeats[sitter.Name] = sitter.Seat!;
                Array.ForEach(sitter.Posers, poser => posers[poser] = true);
            }

            string[] now = [.. npcs[false].SelectMany(npc => npc.Posers.Select(poser => $"{npc.Name} from {poser}"))];
            now.Intersect(before).ToList().ForEach(pose => keptPoses[pose] = true);
            before = now;
        }
    }
}

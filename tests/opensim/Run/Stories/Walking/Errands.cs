using System.Collections.Concurrent;
using Agora.Testing;
using Agora.V1;
using Grpc.Core;

namespace Agora.Run;

/// <summary>A service whose characters want nothing, and walk where they are sent.</summary>
internal sealed class Errands : IDisposable
{
    private readonly ConcurrentDictionary<string, ConcurrentQueue<Event>> events = [];

    /// <param name="starts">For each character, the location at which it appears.</param>
    public Errands(string scratch, params string[] starts)
    {
        Walkers = [.. starts.Select((_, i) => $"Walker{i}")];
        Scenario = Directory.CreateDirectory(Path.Combine(scratch, "errands")).FullName;
        IEnumerable<string> cast = starts.Select((start, i) =>
            $"[cast.{Walkers[i]}]\nrole = \"walker\"\nsex = \"female\"\nstart = \"{start}\"\n");
        File.WriteAllText(
            Path.Combine(Scenario, "scenario.toml"),
            $"title = \"Errands\"\nimport = [\"go\"]\n[roles.walker]\n{string.Concat(cast)}");
        File.WriteAllText(
            Path.Combine(Scenario, "errands.pdl"), """
            action Reach([post]) { plan { walkTo [post] at stand } }
            action Rest([seat], [spot]) {
              plan {
                walkTo [seat] at [spot]
                sit on [seat]
                wait 4
                stand
              }
            }
            """);
        Service = new Service(scratch, Scenario);
    }

    public string[] Walkers { get; }

    public string Scenario { get; }

    public Service Service { get; }

    public int Meshes => Service.Process.Lines.Count(line => line.Contains("has a new mesh"));

    public IEnumerable<Entity> Entities => Service.Entities();

    /// <summary>Waits until the service's mesh was made with so many shapes of this name.</summary>
    public void AwaitShapes(string name, int count = 1, double seconds = 120) =>
        Wait.For($"a mesh with {name}", () => Shapes().Count(shape => shape.Name == name) >= count ? name : null, seconds, 1000);

    public List<V1.Shape> Shapes()
    {
        try
        {
            return [.. Service.Inspector.DownloadGeometry(new DownloadGeometryRequest()).ResponseStream.ReadAllAsync()
                .ToBlockingEnumerable().SelectMany(response => response.Piece.Shapes)];
        }
        catch (RpcException error) when (error.StatusCode == StatusCode.FailedPrecondition)
        {
            return [];
        }
    }

    /// <summary>Waits for the link and for every walker's NPC.</summary>
    public void AwaitWalkers(double seconds = 60)
    {
        Wait.Until("the link", () => Service.Inspector.ListRegions(new ListRegionsRequest()).Regions.Count > 0, 60);
        Wait.Until("the NPCs", () => Entities.Count(thing => thing.Type == EntityType.Npc) == Walkers.Length, seconds);
        IAsyncStreamReader<WatchEventsResponse> stream =
            Service.Inspector.WatchEvents(new WatchEventsRequest()).ResponseStream;
        Task.Run(async () =>
        {
            await foreach (WatchEventsResponse next in stream.ReadAllAsync())
            {
                events.GetOrAdd(next.Event.Agent, _ => []).Enqueue(next.Event);
            }
        });
    }

    /// <summary>Sends a walker to the post of this name. Returns why its first try failed, or "" if it arrived.</summary>
    /// <param name="awaitRetries">False returns at the first failure, while the walker plans again.</param>
    public string Send(string walker, string post, bool awaitRetries = true)
    {
        Entity target = Wait.For(post, () => Entities.FirstOrDefault(thing => thing.DisplayName == post), pauseMs: 500);
        return Assign(walker, $"Reach({target.Name})", awaitRetries);
    }

    /// <summary>As <see cref="Send"/>, for any goal. <c>Rest(SEAT, SPOT)</c> sits there for a moment.</summary>
    public string Assign(string walker, string goal, bool awaitRetries = true)
    {
        bool Ends(Event e) => e.Kind is "goal_done" or "goal_failed" || (e.Kind == "action_failed" && !awaitRetries);

        ConcurrentQueue<Event> seen = events[walker] = [];
        Service.Director.AssignGoal(new AssignGoalRequest { Agent = walker, Goal = goal });
        Wait.Until($"{walker} to end {goal}", () => seen.Any(Ends), 400);
        return seen.FirstOrDefault(e => e.Kind is "action_failed" or "goal_failed")?.Reason ?? "";
    }

    /// <summary>Runs something for each of <paramref name="walkers"/> at once.</summary>
    public static T[] Each<T>(IEnumerable<string> walkers, Func<string, int, T> errand) => Task.WhenAll(walkers.Select(
        (walker, i) => Task.Factory.StartNew(() => errand(walker, i), TaskCreationOptions.LongRunning))).Result;

    public void Dispose() => Service.Dispose();
}

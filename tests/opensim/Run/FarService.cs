using Agora.Testing;
using Agora.V1;
using Grpc.Core;
using Grpc.Core.Interceptors;
using Grpc.Net.Client;

namespace Agora.Run;

/// <summary>
/// <c>agora serve</c> as though on another machine: in a network namespace of its own, with one cable to the
/// simulator's. Disposing kills it.
/// </summary>
internal sealed class FarService : IDisposable
{
    public const string SimulatorHost = "192.0.2.1";
    public const string Host = "192.0.2.2";
    public const string UnitPort = $"{Host}:8051";

    /// <summary>Stands in for a public address, which the simulator would let scripts call as it is.</summary>
    public const string Ini = $"[Network]\nOutboundDisallowForUserScriptsExcept = {UnitPort}\n";

    private readonly string scratch;
    private readonly string scenario;
    private readonly ChildProcess network = new("unshare", ["--net", "sh", "-c", "echo apart; exec cat"]);
    private readonly List<GrpcChannel> channels = [];
    private ChildProcess? process;

    public FarService(string scratch, string scenario)
    {
        this.scratch = scratch;
        this.scenario = scenario;
        Directory.CreateDirectory(Data);
        Wait.Until("a second network", () => network.Lines.Contains("apart"));
        Shell($"""
            ip link add near type veth peer name far netns {network.Id}
            ip address add {SimulatorHost}/24 dev near
            ip link set near up
            nsenter -t {network.Id} -n sh -ec 'ip link set lo up; ip address add {Host}/24 dev far; ip link set far up'
            """);
        string notecard = Path.Combine(scratch, "notecard.txt");
        Shell($"\"$1\" notecard http://{UnitPort} --data \"$2\" >\"$3\"", Program, Data, notecard);
        Notecard = File.ReadAllText(notecard);
    }

    /// <summary>What <c>agora notecard</c> printed.</summary>
    public string Notecard { get; }

    public IEnumerable<string> Log => process?.Lines ?? [];

    /// <summary>How many meshes its log tells of.</summary>
    public int Meshes => Log.Count(line => line.Contains("has a new mesh"));

    public TimeSpan ProcessorTime => process!.ProcessorTime;

    public Inspector.InspectorClient Inspector { get; private set; } = null!;

    public Director.DirectorClient Director { get; private set; } = null!;

    public Bridge.BridgeClient Bridge { get; private set; } = null!;

    /// <summary>The one region, once it has linked.</summary>
    public Region? Region => Inspector.ListRegions(new ListRegionsRequest()).Regions.SingleOrDefault();

    private static string Program => ChildProcess.Setting("AGORA_BIN");

    private string Data => Path.Combine(scratch, "data");

    /// <summary>Starts it, killing it first if it runs, and waits until it serves.</summary>
    public void Start(params string[] flags)
    {
        process?.Dispose();
        string[] serve = [Program, "serve", scenario, "--data", Data, "--grpc", $"{Host}:50051", "--unit-http", UnitPort];
        process = new ChildProcess(
            "nsenter",
            ["-t", $"{network.Id}", "-n", .. serve, .. flags],
            Repo.PathOf(""),
            Path.Combine(scratch, "service.log"));
        Wait.Until("the service", () => process.HasExited || Log.Any(line => line.Contains("serving")), 60);
        Check.That(!process.HasExited, $"the service runs; it said: {string.Join('\n', Log)}");

        channels.Add(GrpcChannel.ForAddress(
            $"http://{Host}:50051", new GrpcChannelOptions { HttpHandler = new SocketsHttpHandler { UseProxy = false } }));
        Inspector = new(As("director"));
        Director = new(As("director"));
        Bridge = new(As("region"));
    }

    public Agent Agent(string name) => Inspector.GetAgent(new GetAgentRequest { Name = name });

    public Agent[] Agents() => [.. Inspector.ListAgents(new ListAgentsRequest()).Agents];

    public Entity[] Entities() => [.. Inspector.ListEntities(new ListEntitiesRequest()).Entities];

    /// <summary>Gathers the region's events from now until the service stops.</summary>
    public IEnumerable<Event> Watch()
    {
        var events = new System.Collections.Concurrent.ConcurrentQueue<Event>();
        IAsyncStreamReader<WatchEventsResponse> stream = Inspector.WatchEvents(new WatchEventsRequest()).ResponseStream;
        Task.Run(async () =>
        {
            await foreach (WatchEventsResponse each in stream.ReadAllAsync())
            {
                events.Enqueue(each.Event);
            }
        });
        return events;
    }

    /// <summary>Waits for the NPCs to wear their controllers, a copy of each thing that they hold, and no more.</summary>
    public void AwaitCopiesToMatch(Site site) => Wait.For(
        "the NPCs to wear what they hold",
        () => Entities() is var known
            && site.Npcs().All(npc => npc.Attachments.Length == 1 + known.Count(thing => thing.HolderId == npc.Id)) ? known : null,
        pauseMs: 250);

    public void Dispose()
    {
        channels.ForEach(channel => channel.Dispose());
        process?.Dispose();
        network.Dispose();
    }

    private static void Shell(string script, params string[] arguments)
    {
        using var shell = new ChildProcess("sh", ["-ec", script, "sh", .. arguments]);
        Check.That(shell.Finish() == 0, $"{script} succeeded; it printed: {string.Join('\n', shell.Lines)}");
    }

    private CallInvoker As(string right)
    {
        string token = File.ReadAllText(Path.Combine(Data, "tokens", right)).Trim();
        return channels[^1].Intercept(_ => new Metadata { { "authorization", $"Bearer {token}" } });
    }
}

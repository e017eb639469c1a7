using System.Collections.Concurrent;
using System.Threading.Channels;
using Agora.V1;
using Grpc.Core;

namespace Agora.Testing;

/// <summary>A service on loopback that gives the commands a test tells it to, and records what it is told.</summary>
internal sealed class StandIn : Bridge.BridgeBase, IDisposable
{
    private readonly Server server;
    private volatile Connection? link;
    private int dials;

    /// <param name="port">0 for any that is free.</param>
    public StandIn(int port = 0)
    {
        server = new Server
        {
            Services = { Bridge.BindService(this) },
            Ports = { { "127.0.0.1", port, ServerCredentials.Insecure } },
        };
        server.Start();
    }

    public Uri Address => new($"http://127.0.0.1:{server.Ports.Single().BoundPort}");

    public int Dials => dials;

    /// <summary>If set, the answer to every hello.</summary>
    public Status? Refusal { get; set; }

    /// <summary>Whether to fall silent after the welcome.</summary>
    public bool Mute { get; set; }

    /// <summary>Waits until a body is linked and has sent its snapshot.</summary>
    public Connection Link =>
        Wait.For(
            "a link to the stand-in", () => link is { IsOpen: true, Reports.IsEmpty: false } open ? open : null, 60);

    public override async Task Connect(
        IAsyncStreamReader<ConnectRequest> requestStream,
        IServerStreamWriter<ConnectResponse> responseStream,
        ServerCallContext context)
    {
        await requestStream.MoveNext();
        Interlocked.Increment(ref dials);
        if (Refusal is { } refusal)
        {
            throw new RpcException(refusal);
        }

        var connection = new Connection(requestStream.Current.Hello);
        link = connection;
        await responseStream.WriteAsync(
            new ConnectResponse
            {
                Welcome = new Welcome
                {
                    ProtocolVersion = 1,
                    Scenario = "Stand-in",

                    // For a builder's animation of that name to win over.
                    Motions = { new Motion { Name = "throw_pot" } },
                },
            });
        await Task.WhenAny(connection.ReadAsync(requestStream), connection.WriteAsync(responseStream, Mute));
        connection.Close();
    }

    public void Dispose() => server.KillAsync().Wait();

    /// <summary>One link, as the service sees it.</summary>
    internal sealed class Connection(Hello hello)
    {
        private readonly Channel<Orders> orders = System.Threading.Channels.Channel.CreateUnbounded<Orders>();
        private ulong lastId;

        public Hello Hello => hello;

        public bool IsOpen { get; private set; } = true;

        public ConcurrentQueue<Report> Reports { get; } = [];

        /// <summary>The region as the reports so far describe it, by id.</summary>
        public ConcurrentDictionary<string, Entity> Entities { get; } = [];

        public IEnumerable<Observation> Observations => Reports.SelectMany(report => report.Observations);

        /// <summary>Sends a command, numbering it unless it has an id. Returns the id.</summary>
        public ulong Send(Command command)
        {
            var numbered = new Command(command)
            {
                Id = command.Id > 0 ? command.Id : Interlocked.Increment(ref lastId),
            };
            orders.Writer.TryWrite(new Orders { Commands = { numbered } });
            return numbered.Id;
        }

        public CommandResult ResultOf(ulong id) => Wait.For(
            $"the result of command {id}", () =>
                Observations.SingleOrDefault(seen => seen.Result?.CommandId == id)?.Result, 90);

        public CommandResult Do(Command command) => ResultOf(Send(command));

        public void Close()
        {
            IsOpen = false;
            orders.Writer.TryComplete();
        }

        public async Task ReadAsync(IAsyncStreamReader<ConnectRequest> stream)
        {
            while (await stream.MoveNext())
            {
                foreach (Observation observation in stream.Current.Report.Observations)
                {
                    Apply(observation);
                }

                Reports.Enqueue(stream.Current.Report);
            }
        }

        public async Task WriteAsync(IServerStreamWriter<ConnectResponse> stream, bool mute)
        {
            using var heartbeat = mute ? null : new Timer(_ => orders.Writer.TryWrite(new Orders()), null, 0, 200);
            await foreach (Orders next in orders.Reader.ReadAllAsync())
            {
                await stream.WriteAsync(new ConnectResponse { Orders = next });
            }
        }

        private void Apply(Observation observation)
        {
            foreach (Entity entity in observation.Snapshot?.Entities ?? [])
            {
                Entities[entity.Id] = entity;
            }

            if (observation.Entity is { } changed)
            {
                Entities[changed.Id] = changed;
            }
            else if (observation.Moved is { } moved)
            {
                Entities[moved.Id] = new Entity(Entities[moved.Id])
                {
                    Position = moved.Position,
                    HeadingRadians = moved.HeadingRadians,
                };
            }
            else if (observation.Removed is { } removed)
            {
                Entities.TryRemove(removed.Id, out _);
            }
        }
    }
}

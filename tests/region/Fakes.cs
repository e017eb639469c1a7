using System.Collections.Concurrent;
using System.Net;
using System.Net.Sockets;
using Agora.Body.Commands;
using Grpc.Net.Client;

namespace Agora.Body.Tests;

/// <summary>An activity that ends when the test says so.</summary>
internal sealed class FakeActivity : IActivity
{
    public Ending? Ending { get; set; }

    public int Halts { get; private set; }

    public Ending? Poll() => Ending;

    public void Halt() => Halts++;
}

internal sealed class FakeLog : IRegionLog
{
    public ConcurrentQueue<string> Lines { get; } = [];

    public void Info(string message) => Lines.Enqueue(message);

    public void Warn(string message) => Lines.Enqueue(message);
}

/// <summary>
/// A region in which NPCs appear and arrive at once, a <c>Touch</c> never ends, and all else is done.
/// </summary>
internal sealed class FakeWorld : IWorld
{
    private readonly ConcurrentQueue<Chat> chat = [];

    public ConcurrentDictionary<string, Entity> Entities { get; } = [];

    public ConcurrentQueue<Command> Started { get; } = [];

    public FakeActivity Touch { get; } = new();

    public int Rests { get; private set; }

    /// <summary>Called at each step, on the driver's thread.</summary>
    public Action? OnRefresh { get; set; }

    /// <summary>Called with each command, before it is carried out.</summary>
    public Action<Command>? OnStart { get; set; }

    public Sun Sun => new() { Hour = 9 };

    public bool IsClosing => false;

    public void Add(Entity entity) => Entities[entity.Id] = entity;

    public void Hear(string speakerId, string text) => chat.Enqueue(new Chat { SpeakerId = speakerId, Text = text });

    public void Refresh() => OnRefresh?.Invoke();

    public IEnumerable<Entity> Look() => Entities.Values;

    public void Linked(Welcome welcome)
    {
    }

    public IReadOnlyList<Observation> TakeEvents()
    {
        List<Observation> taken = [];
        while (chat.TryDequeue(out Chat? line))
        {
            taken.Add(new Observation { Chat = line });
        }

        return taken;
    }

    public IActivity Start(Command command)
    {
        OnStart?.Invoke(command);
        string id = $"npc-{command.Character}";
        if (command.Spawn is { } spawn)
        {
            Entities.TryAdd(
                id, new Entity { Id = id, Type = EntityType.Npc, Name = command.Character, Position = spawn.Position });
        }
        else if (command.Walk?.Path.LastOrDefault() is { } end)
        {
            Add(new Entity(Entities[id]) { Position = end });
        }
        else if (command.Give is { } give)
        {
            Add(new Entity(Entities[give.ObjectId]) { HolderId = $"npc-{give.Receiver}" });
        }

        Started.Enqueue(command);
        return command.Touch is not null ? Touch : Ending.Done with { EntityId = command.Spawn is null ? "" : id };
    }

    public void Rest() => Rests++;
}

internal static class Make
{
    public static int FreePort()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        return ((IPEndPoint)listener.LocalEndpoint).Port;
    }

    public static GrpcChannel Channel(int port) => GrpcChannel.ForAddress(
        $"http://127.0.0.1:{port}", new() { HttpHandler = new SocketsHttpHandler { UseProxy = false } });

    public static Vector At(double x, double y) => new() { X = x, Y = y, Z = 21 };

    public static Entity Visitor(string id, double x, double heading = 0) =>
        new()
        {
            Id = id,
            Type = EntityType.Visitor,
            DisplayName = "Ann Lee",
            Position = At(x, 128),
            HeadingRadians = heading,
        };

    public static Entity Jug(string id, double x) =>
        new() { Id = id, Type = EntityType.Object, Kind = "jug", Position = At(x, 128) };

    public static Hello Hello() => new()
    {
        Region = "Athens",
        Body = "A test",
        Capabilities = { Capability.Walk, Capability.Animate, Capability.Speak, Capability.Sit, Capability.Custom },
    };
}

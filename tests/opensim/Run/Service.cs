using Agora.Testing;
using Agora.V1;
using Grpc.Net.Client;

namespace Agora.Run;

/// <summary><c>agora serve</c>, where the module looks for it by default. Disposing kills it.</summary>
/// <param name="arguments">The scenario, as a path from the repository's root, and any flags but <c>--grpc</c>.</param>
internal sealed class Service(string scratch, params string[] arguments) : IDisposable
{
    private ChildProcess? process;
    private GrpcChannel? channel;

    public ChildProcess Process => process ?? throw new InvalidOperationException("the service was not started");

    public Bridge.BridgeClient Bridge => new(channel);

    public Inspector.InspectorClient Inspector => new(channel);

    public Director.DirectorClient Director => new(channel);

    /// <summary>Starts it, or starts it again, and waits until it serves.</summary>
    public void Start()
    {
        Dispose();
        process = ChildProcess.Service(Simulator.ServicePort, arguments, Path.Combine(scratch, "service.log"));
        channel = GrpcChannel.ForAddress(
            $"http://127.0.0.1:{Simulator.ServicePort}",
            new GrpcChannelOptions { HttpHandler = new SocketsHttpHandler { UseProxy = false } });
    }

    public void Kill() => Process.Kill();

    public Agent Agent(string name) => Inspector.GetAgent(new GetAgentRequest { Name = name });

    /// <summary>Those of its one region; none until that has linked.</summary>
    public Entity[] Entities() => Inspector.ListRegions(new ListRegionsRequest()).Regions is [{ Linked: true }]
        ? [.. Inspector.ListEntities(new ListEntitiesRequest()).Entities]
        : [];

    public void Dispose()
    {
        channel?.Dispose();
        process?.Dispose();
    }
}

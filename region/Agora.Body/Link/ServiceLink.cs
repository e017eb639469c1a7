using System.Threading.Channels;
using Agora.V1;
using Grpc.Core;
using Grpc.Net.Client;

namespace Agora.Body.Link;

/// <summary>
/// One <c>Bridge.Connect</c> stream, from dialling to its end. <see cref="Send"/>,
/// <see cref="Commands"/> and <see cref="Abort"/> suit any thread and never wait for the network.
/// </summary>
internal sealed class ServiceLink(LinkOptions options)
{
    private const uint ProtocolVersion = 1;
    private const int ReportBytes = 256 * 1024;

    private readonly Outbox outbox = new(options.QueueCapacity);
    private readonly Channel<Command> inbox = Channel.CreateBounded<Command>(options.QueueCapacity);
    private readonly TaskCompletionSource<Status> aborted = new(TaskCreationOptions.RunContinuationsAsynchronously);

    public ChannelReader<Command> Commands => inbox.Reader;

    /// <summary>Empty until the service has sent it.</summary>
    public Welcome Welcome { get; private set; } = new();

    /// <summary>
    /// Queues observations. Rather than lose one, a full queue ends the link, which the service
    /// notices.
    /// </summary>
    public void Send(IEnumerable<Observation> observations)
    {
        if (!observations.All(outbox.TryAdd))
        {
            Abort("the service does not keep up with the region");
        }
    }

    /// <summary>Ends the link from this side, as <see cref="StatusCode.DataLoss"/>.</summary>
    public void Abort(string reason) => aborted.TrySetResult(new Status(StatusCode.DataLoss, reason));

    /// <summary>Runs the link and returns why it ended.</summary>
    public async Task<Status> RunAsync(
        Hello hello, Action<Welcome> onWelcome, Action onCommands, CancellationToken stop)
    {
        // A channel of its own, so that the channel's back-off is not added to the dialer's.
        using GrpcChannel channel = options.Credentials.OpenChannel(options.Address);
        using var ending = CancellationTokenSource.CreateLinkedTokenSource(stop);
        using var call = new Bridge.BridgeClient(channel).Connect(cancellationToken: ending.Token);

        Task writing = WriteAsync(call.RequestStream, hello, ending.Token);
        Task<Status> reading = ReadAsync(call.ResponseStream, onWelcome, onCommands, ending.Token);
        Status status = await await Task.WhenAny(reading, aborted.Task);

        // A broken stream fails the writer too, but only the reader learns the service's reason.
        await ending.CancelAsync();
        await Task.WhenAll(reading, writing).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        return status;
    }

    private async Task WriteAsync(IClientStreamWriter<ConnectRequest> stream, Hello hello, CancellationToken ending)
    {
        await stream.WriteAsync(
            new ConnectRequest { Hello = new Hello(hello) { ProtocolVersion = ProtocolVersion } }, ending);

        // No heartbeat may come before the snapshot.
        await outbox.Filled.WaitAsync(ending);
        for (ulong sequence = 1; ; sequence++)
        {
            var report = new Report { Sequence = sequence, Observations = { outbox.Take(ReportBytes) } };
            await stream.WriteAsync(new ConnectRequest { Report = report }, ending);
            await outbox.Filled.WaitAsync(options.Heartbeat, ending)
                .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        }
    }

    private async Task<Status> ReadAsync(
        IAsyncStreamReader<ConnectResponse> stream,
        Action<Welcome> onWelcome,
        Action onCommands,
        CancellationToken ending)
    {
        try
        {
            if ((await NextAsync(stream, ending)).Welcome is not { ProtocolVersion: ProtocolVersion } welcome)
            {
                return new Status(
                    StatusCode.FailedPrecondition, $"it does not speak protocol version {ProtocolVersion}");
            }

            Welcome = welcome;
            onWelcome(welcome);
            while (true)
            {
                if ((await NextAsync(stream, ending)).Orders is { Commands.Count: > 0 } orders)
                {
                    foreach (Command command in orders.Commands)
                    {
                        await inbox.Writer.WriteAsync(command, ending);
                    }

                    onCommands();
                }
            }
        }
        catch (RpcException error)
        {
            // gRPC wraps a socket's few plain words in a paragraph of its own.
            return new Status(
                error.StatusCode, error.Status.DebugException?.GetBaseException().Message ?? error.Status.Detail);
        }
        catch (TimeoutException)
        {
            return new Status(StatusCode.Unavailable, $"it was silent for {options.Patience.TotalSeconds} s");
        }
    }

    private async Task<ConnectResponse> NextAsync(
        IAsyncStreamReader<ConnectResponse> stream, CancellationToken ending) =>
        await stream.MoveNext(ending).WaitAsync(options.Patience, ending)
            ? stream.Current
            : throw new RpcException(new Status(StatusCode.Unavailable, "it closed the link"));
}

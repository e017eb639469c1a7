using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using System.Threading.Channels;

namespace Agora.Testing;

/// <summary>
/// A bad network on loopback. It passes TCP on to a port, each way after <see cref="Delay"/>. While it is
/// <see cref="Stalled"/> it passes nothing, not even the end of a connection, and afterwards all of it.
/// </summary>
internal sealed class Proxy : IDisposable
{
    private readonly TcpListener listener = new(IPAddress.Loopback, 0);
    private readonly CancellationTokenSource stop = new();
    private readonly Stopwatch clock = Stopwatch.StartNew();
    private readonly int target;
    private volatile bool stalled;

    public Proxy(int target)
    {
        this.target = target;
        listener.Start();
        _ = AcceptAsync(stop.Token);
    }

    public int Port => ((IPEndPoint)listener.LocalEndpoint).Port;

    public TimeSpan Delay { get; init; }

    public bool Stalled
    {
        get => stalled;
        set => stalled = value;
    }

    public void Dispose()
    {
        stop.Cancel();
        stop.Dispose();
        listener.Dispose();
    }

    private static async Task ReadAsync(Socket from, Action<byte[]> arrived, CancellationToken stop)
    {
        byte[] buffer = new byte[64 * 1024];
        for (int count; (count = await from.ReceiveAsync(buffer, stop)) > 0;)
        {
            arrived(buffer[..count]);
        }
    }

    private async Task AcceptAsync(CancellationToken stopping)
    {
        while (true)
        {
            _ = CarryAsync(await listener.AcceptSocketAsync(stopping), stopping);
        }
    }

    private async Task CarryAsync(Socket accepted, CancellationToken stopping)
    {
        using Socket near = accepted;
        using var far = new Socket(SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
        near.NoDelay = true;
        await far.ConnectAsync(IPAddress.Loopback, target, stopping);
        await Task.WhenAll(PassAsync(near, far, stopping), PassAsync(far, near, stopping));
    }

    private async Task PassAsync(Socket from, Socket to, CancellationToken stopping)
    {
        // No bytes stand for the end.
        var underWay = Channel.CreateUnbounded<(TimeSpan Due, byte[] Bytes)>();
        void Arrived(byte[] bytes) => underWay.Writer.TryWrite((clock.Elapsed + Delay, bytes));
        _ = ReadAsync(from, Arrived, stopping).ContinueWith(_ => Arrived([]), TaskScheduler.Default);

        await foreach ((TimeSpan due, byte[] bytes) in underWay.Reader.ReadAllAsync(stopping))
        {
            while (Stalled || clock.Elapsed < due)
            {
                await Task.Delay(5, stopping);
            }

            if (bytes.Length == 0)
            {
                to.Shutdown(SocketShutdown.Send);
                return;
            }

            await to.SendAsync(bytes, stopping);
        }
    }
}

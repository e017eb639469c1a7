using System.Diagnostics;
using Agora.Body.Link;
using Agora.V1;
using Grpc.Core;
using Grpc.Net.Client;

namespace Agora.Body.Geometry;

/// <summary>
/// Keeps the service told of a region's geometry, on a thread and a connection of its own, so that
/// neither the simulator nor chat ever waits for it.
/// </summary>
public sealed class GeometryUploader : IDisposable
{
    public const int LongestSideMetres = 1024;

    private static readonly TimeSpan CallPatience = TimeSpan.FromSeconds(60);

    private readonly string region;
    private readonly ISolidWorld world;
    private readonly LinkOptions options;
    private readonly Func<object?> currentLink;
    private readonly IRegionLog log;
    private readonly CancellationTokenSource stop = new();
    private readonly Thread thread;
    private (object? Link, TileMap? Map) told;
    private string? lastTrouble;

    /// <param name="currentLink">Null while the region has no link, and another object for each link.</param>
    public GeometryUploader(
        string region, ISolidWorld world, LinkOptions options, Func<object?> currentLink, IRegionLog log)
    {
        (this.region, this.world, this.options, this.currentLink, this.log) = (region, world, options, currentLink, log);
        thread = new Thread(Run) { Name = $"Agora geometry ({region})", IsBackground = true };
        thread.Start();
    }

    public void Dispose()
    {
        stop.Cancel();
        thread.Join();
        stop.Dispose();
    }

    /// <summary>Sends the layout, then whatever the service lacks. Returns how many tiles that was.</summary>
    public static int Upload(string region, TileMap map, Func<UploadGeometryRequest, UploadGeometryResponse> call)
    {
        IList<uint> missing = call(new UploadGeometryRequest { Region = region, Layout = map.Layout }).MissingTiles;
        var request = new UploadGeometryRequest { Region = region };
        int bytes = 0;
        foreach (GeometryChunk chunk in missing.SelectMany(map.Chunks))
        {
            if (bytes > TileMap.ChunkBytes)
            {
                call(request);
                (request, bytes) = (new UploadGeometryRequest { Region = region }, 0);
            }

            request.Chunks.Add(chunk);
            bytes += chunk.CalculateSize();
        }

        if (bytes > 0)
        {
            call(request);
        }

        return missing.Count;
    }

    private void Run()
    {
        if (Math.Max(world.Size.X, world.Size.Y) > LongestSideMetres)
        {
            log.Warn($"The region is {world.Size.X} by {world.Size.Y} m, but paths can be found on at most "
                + $"{LongestSideMetres} m a side. NPCs will walk in straight lines here.");
            return;
        }

        var survey = new GeometrySurvey(world);
        for (TimeSpan rest = TimeSpan.Zero; !stop.Token.WaitHandle.WaitOne(rest);)
        {
            long began = Stopwatch.GetTimestamp();
            try
            {
                survey.Look();

                // Looking takes a hundredth of the time, within these bounds.
                double seconds = survey.Map is null ? 0 : 100 * Stopwatch.GetElapsedTime(began).TotalSeconds;
                rest = TimeSpan.FromSeconds(Math.Clamp(seconds, 1, 4));
                Tell(currentLink(), survey.Map);
            }
            catch (Exception trouble)
            {
                // Left alone it would end the whole simulator.
                rest = TimeSpan.FromSeconds(4);
                Report(trouble);
            }
        }
    }

    private void Tell(object? link, TileMap? map)
    {
        if (link is null || map is null || told == (link, map))
        {
            return;
        }

        using GrpcChannel channel = options.Credentials.OpenChannel(options.Address);
        var service = new Bridge.BridgeClient(channel);
        try
        {
            int sent = Upload(region, map, request => service.UploadGeometry(
                request, deadline: DateTime.UtcNow + CallPatience, cancellationToken: stop.Token));
            if (told.Link != link && sent > 0)
            {
                log.Info($"Sent {sent} of the {map.Layout.TileHashes.Count} tiles of the region's geometry.");
            }

            (told, lastTrouble) = ((link, map), null);
        }
        catch (RpcException refusal) when (refusal.StatusCode
            is StatusCode.InvalidArgument or StatusCode.ResourceExhausted or StatusCode.Unimplemented)
        {
            // The same map would be refused again.
            told = (link, map);
            Report(refusal);
        }
    }

    // The dialer speaks of a service that is away.
    private void Report(Exception trouble)
    {
        string? what = trouble switch
        {
            RpcException { StatusCode: StatusCode.Unavailable or StatusCode.Cancelled or StatusCode.Internal } => null,
            RpcException refusal => $"The service did not take the region's geometry: {refusal.Status.Detail}",
            _ => $"Cannot read the region's geometry: {trouble}",
        };
        if (what is not null && what != lastTrouble)
        {
            log.Warn(lastTrouble = what);
        }
    }
}

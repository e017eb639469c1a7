using Agora.Body;
using Agora.Body.Commands;
using Agora.Body.Link;
using Agora.V1;
using Grpc.Core;
using Grpc.Net.Client;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Marking;

/// <summary>
/// Asks the service how the marking stands, for a while after each change to it. It logs new mistakes, tells
/// their objects' owners, and keeps the markers of <c>agora spots</c> up to date. Thread-safe.
/// </summary>
internal sealed class MarkingWatch : IDisposable
{
    private static readonly TimeSpan Interval = TimeSpan.FromSeconds(3);
    private static readonly TimeSpan ServicePatience = TimeSpan.FromSeconds(10);

    // Long enough for an edit to reach the mesh.
    private const int ReviewsAfterAChange = 10;

    private readonly Scene scene;
    private readonly MarkedObjects objects;
    private readonly RegionDriver driver;
    private readonly LinkOptions link;
    private readonly RegionLog log;
    private readonly SpotMarkers markers;
    private readonly CancellationTokenSource stop = new();
    private readonly Task watching;

    // Under the lock of the markers.
    private bool showsMarkers;

    // The watching task's own. A trouble is told when two reviews in a row have had it.
    private HashSet<string> lastTroubles = [];
    private readonly HashSet<string> told = [];

    public MarkingWatch(Scene scene, MarkedObjects objects, RegionDriver driver, LinkOptions link, RegionLog log)
    {
        this.scene = scene;
        this.objects = objects;
        this.driver = driver;
        this.link = link;
        this.log = log;
        markers = new SpotMarkers(scene);
        watching = Task.Run(WatchAsync);
    }

    /// <summary>Lines for <c>agora status</c>; none while there is no one to ask.</summary>
    public IEnumerable<string> Status() => TryReview() is { } review ? MarkingReport.Lines(review) : [];

    /// <exception cref="RefusalException">The service cannot be asked.</exception>
    public string ToggleMarkers()
    {
        if (HideMarkers())
        {
            return "The markers are gone.";
        }

        ReviewMarkingResponse review = TryReview()
            ?? throw new RefusalException($"the spots come from the service. {driver.LinkStatus}");
        lock (markers)
        {
            showsMarkers = true;
            markers.Show(review.Spots);
        }

        return $"Showing {Math.Min(review.Spots.Count, SpotMarkers.Most)} of {review.Spots.Count} spots: green to "
            + "stand on, blue to sit or lie on, yellow for things, and red for the "
            + $"{review.Spots.Count(spot => spot.Trouble.Length > 0)} that no one can reach. "
            + "`agora spots` hides them again.";
    }

    /// <summary>Returns whether they were shown.</summary>
    public bool HideMarkers()
    {
        lock (markers)
        {
            bool wereShown = showsMarkers;
            showsMarkers = false;
            markers.Show([]);
            return wereShown;
        }
    }

    public void Dispose()
    {
        stop.Cancel();
        Task.WaitAny(watching);
        stop.Dispose();
        HideMarkers();
    }

    private async Task WatchAsync()
    {
        (object? Link, int Revision) known = default;
        for (int reviewsLeft = 0; ; reviewsLeft = Math.Max(0, reviewsLeft - 1))
        {
            await Task.Delay(Interval, stop.Token);
            if (known != (driver.CurrentLink, objects.Revision))
            {
                (known, reviewsLeft) = ((driver.CurrentLink, objects.Revision), ReviewsAfterAChange);
            }

            if ((reviewsLeft > 0 || Volatile.Read(ref showsMarkers)) && TryReview() is { } review)
            {
                Tell(review);
                lock (markers)
                {
                    markers.Show(showsMarkers ? review.Spots : []);
                }
            }
        }
    }

    private void Tell(ReviewMarkingResponse review)
    {
        HashSet<string> troubles = [];
        bool IsNews(string trouble) => troubles.Add(trouble) && lastTroubles.Contains(trouble) && told.Add(trouble);

        if (!objects.HasMarks && IsNews(nameof(MarkingReport.FirstSteps)))
        {
            log.Info($"Nothing is marked here, so people only stroll. {MarkingReport.FirstSteps}");
        }

        foreach (MarkingMistake mistake in review.Mistakes.Where(each => IsNews($"{each.EntityId} {each.Text}")))
        {
            log.Warn(MarkingReport.Line(mistake));
            objects.TellOwner(mistake.EntityId, $"Agora: {mistake.Text}");
        }

        told.IntersectWith(troubles);
        lastTroubles = troubles;
    }

    private ReviewMarkingResponse? TryReview()
    {
        if (driver.CurrentLink is null)
        {
            return null;
        }

        using GrpcChannel channel = link.Credentials.OpenChannel(link.Address);
        try
        {
            return new Bridge.BridgeClient(channel).ReviewMarking(
                new ReviewMarkingRequest { Region = scene.Name },
                deadline: DateTime.UtcNow + ServicePatience,
                cancellationToken: stop.Token);
        }
        catch (RpcException)
        {
            // The link has the same trouble, and logs it.
            return null;
        }
    }
}

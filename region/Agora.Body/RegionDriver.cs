using System.Collections.Concurrent;
using System.Diagnostics;
using Agora.Body.Commands;
using Agora.Body.Link;
using Agora.V1;

namespace Agora.Body;

/// <summary>
/// Keeps one region linked to the service and steps it on a thread of its own, so that the
/// simulator's threads only ever queue an event and call <see cref="Wake"/>.
/// </summary>
public sealed class RegionDriver : IDisposable
{
    private static readonly TimeSpan LongestSleep = TimeSpan.FromMilliseconds(200);

    private readonly IWorld world;
    private readonly IRegionLog log;
    private readonly MissedLines missed;
    private readonly Dialer dialer;
    private readonly Thread thread;
    private readonly ManualResetEventSlim wanted = new(initialState: false, spinCount: 0);
    private readonly Stopwatch clock = Stopwatch.StartNew();
    private readonly Stopwatch busy = new();
    private readonly ConcurrentQueue<Task> errands = [];
    private volatile bool stopping;
    private Session? session;
    private string? lastFault;

    /// <summary>Starts to dial at once, and goes on until disposed.</summary>
    public RegionDriver(IWorld world, Hello hello, LinkOptions options, IRegionLog log)
    {
        this.world = world;
        this.log = log;
        missed = new MissedLines(world);
        dialer = new Dialer(hello, options, log, Wake);
        thread = new Thread(Run) { Name = $"Agora ({hello.Region})", IsBackground = true };
        thread.Start();
    }

    /// <summary>How the link stands, in a sentence for the operator.</summary>
    public string LinkStatus => dialer.News;

    /// <summary>Stands for the link that there is now, if any. Any thread may read it.</summary>
    public object? CurrentLink => dialer.Link;

    /// <summary>The time spent in steps so far. Read it inside <see cref="Call"/>.</summary>
    public TimeSpan BusyTime => busy.Elapsed;

    /// <summary>Does work that needs the world on the driver's thread, and waits for its result or exception.</summary>
    /// <exception cref="RefusalException">The driver has been disposed of.</exception>
    public T Call<T>(Func<T> work)
    {
        var errand = new Task<T>(work);
        lock (errands)
        {
            errands.Enqueue(stopping ? throw new RefusalException("the region is being archived or stopped") : errand);
        }

        Wake();
        return errand.GetAwaiter().GetResult();
    }

    public void Call(Action work) => Call(() =>
    {
        work();
        return true;
    });

    /// <summary>Asks for a step soon. Any thread may call it, and it never waits.</summary>
    public void Wake() => wanted.Set();

    /// <summary>Ends the link and its commands. The world is not called again.</summary>
    public void Dispose()
    {
        lock (errands)
        {
            stopping = true;
        }

        Wake();
        thread.Join();
        dialer.Dispose();
    }

    private void Run()
    {
        for (bool isLast = false; !isLast;)
        {
            wanted.Wait(LongestSleep);
            wanted.Reset();
            isLast = stopping;

            // Only those that are there now, so that a step comes between one caller's calls.
            for (int left = errands.Count; left > 0 && errands.TryDequeue(out Task? errand); left--)
            {
                errand.RunSynchronously();
            }

            busy.Start();
            try
            {
                Step(isLast ? null : dialer.Link);
            }
            catch (Exception fault)
            {
                // Left alone it would end the whole simulator. A new link starts from a snapshot.
                Report(fault);
                dialer.Link?.Abort("the region module failed");
            }

            busy.Stop();
        }
    }

    private void Step(ServiceLink? link)
    {
        if (world.IsClosing)
        {
            return;
        }

        if (session is { } ended && ended.Link != link)
        {
            session = null;
            ended.Abandon();
        }

        world.Refresh();
        IReadOnlyList<Observation> heard = world.TakeEvents();
        if (link is null)
        {
            missed.Keep(heard);
        }
        else if (session is null)
        {
            world.Linked(link.Welcome);
            session = new Session(link, world);
            heard = [.. missed.Take(), .. heard];
        }

        session?.Step(clock.Elapsed.TotalSeconds, heard);
    }

    private void Report(Exception fault)
    {
        if (fault.Message != lastFault)
        {
            lastFault = fault.Message;
            log.Warn($"The region module failed and will link again: {fault}");
        }
    }
}

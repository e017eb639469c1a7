using Agora.V1;

namespace Agora.Body.Link;

/// <summary>
/// Observations that wait to be sent, in order. A newer position or description replaces an unsent
/// one in its place, and nothing else is ever dropped. Thread-safe.
/// </summary>
public sealed class Outbox(int capacity)
{
    private readonly object gate = new();
    private readonly LinkedList<Observation> waiting = [];
    private readonly Dictionary<string, LinkedListNode<Observation>> latestAbout = [];
    private TaskCompletionSource filled = NewSignal();

    /// <summary>Completes when there is something to take.</summary>
    public Task Filled
    {
        get
        {
            lock (gate)
            {
                return filled.Task;
            }
        }
    }

    /// <summary>Queues an observation, or returns false if there is no room for it.</summary>
    public bool TryAdd(Observation observation)
    {
        string? subject = SubjectOf(observation);
        lock (gate)
        {
            if (subject is not null && latestAbout.TryGetValue(subject, out var latest)
                && latest.Value.WhatCase == observation.WhatCase)
            {
                latest.Value = observation;
                return true;
            }

            if (waiting.Count >= capacity)
            {
                return false;
            }

            LinkedListNode<Observation> added = waiting.AddLast(observation);
            if (subject is not null)
            {
                latestAbout[subject] = added;
            }

            filled.TrySetResult();
            return true;
        }
    }

    /// <summary>Takes the oldest observations, stopping once they reach <paramref name="bytes"/>.</summary>
    public List<Observation> Take(int bytes)
    {
        List<Observation> taken = [];
        lock (gate)
        {
            while (bytes > 0 && waiting.First is { } oldest)
            {
                waiting.RemoveFirst();
                if (SubjectOf(oldest.Value) is { } subject && latestAbout[subject] == oldest)
                {
                    latestAbout.Remove(subject);
                }

                bytes -= oldest.Value.CalculateSize();
                taken.Add(oldest.Value);
            }

            if (waiting.Count == 0 && filled.Task.IsCompleted)
            {
                filled = NewSignal();
            }
        }

        return taken;
    }

    private static string? SubjectOf(Observation observation) =>
        observation.Moved?.Id ?? observation.Entity?.Id ?? observation.Removed?.Id;

    private static TaskCompletionSource NewSignal() => new(TaskCreationOptions.RunContinuationsAsynchronously);
}

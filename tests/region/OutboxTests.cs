using Agora.Body.Link;

namespace Agora.Body.Tests;

public sealed class OutboxTests
{
    private const int Everything = int.MaxValue;

    [Fact]
    public void ANewerPositionReplacesAnUnsentOneInItsPlace()
    {
        Outbox outbox = Holding(Moved("a", 1), Moved("b", 1), Result(1), Moved("a", 2));
        Assert.Equal([Moved("a", 2), Moved("b", 1), Result(1)], outbox.Take(Everything));
    }

    [Fact]
    public void APositionNeverOvertakesADescriptionOrARemoval()
    {
        Observation[] story = [Moved("a", 1), Described("a", 2), Moved("a", 3), Removed("a"), Described("a", 4)];
        Assert.Equal(story, Holding(story).Take(Everything));
    }

    [Fact]
    public void EqualResultsAndChatAreAllKept()
    {
        var chat = new Observation { Chat = new Chat { SpeakerId = "a", Text = "Hello" } };
        Assert.Equal([chat, chat, Result(1), Result(1)], Holding(chat, chat, Result(1), Result(1)).Take(Everything));
    }

    [Fact]
    public void AFullOutboxRefusesAResultButStillTakesANewerPosition()
    {
        var outbox = new Outbox(capacity: 2);
        Assert.True(outbox.TryAdd(Moved("a", 1)) && outbox.TryAdd(Result(1)));
        Assert.False(outbox.TryAdd(Result(2)));
        Assert.True(outbox.TryAdd(Moved("a", 2)));
        Assert.Equal([Moved("a", 2), Result(1)], outbox.Take(Everything));
    }

    [Fact]
    public void IsFilledExactlyWhileSomethingWaits()
    {
        var outbox = new Outbox(capacity: 2);
        Task filled = outbox.Filled;
        Assert.False(filled.IsCompleted);
        outbox.TryAdd(Result(1));
        outbox.TryAdd(Result(2));
        Assert.True(filled.IsCompleted);
        Assert.Equal([Result(1)], outbox.Take(bytes: 1));
        Assert.True(outbox.Filled.IsCompleted);
        outbox.Take(bytes: 1);
        Assert.False(outbox.Filled.IsCompleted);
    }

    [Fact]
    public void AReaderEndsUpKnowingWhatItWouldWithoutCoalescing()
    {
        var random = new Random(1);
        for (int round = 0; round < 200; round++)
        {
            var outbox = new Outbox(capacity: 100);
            List<Observation> added = [];
            List<Observation> taken = [];
            for (int i = 0; i < 60; i++)
            {
                string id = $"{random.Next(3)}";
                added.Add(random.Next(6) switch
                {
                    0 => Described(id, i),
                    1 => Removed(id),
                    2 => Result(i),
                    _ => Moved(id, i),
                });
                Assert.True(outbox.TryAdd(added[^1]));
                taken.AddRange(random.Next(8) == 0 ? outbox.Take(random.Next(1, 100)) : []);
            }

            taken.AddRange(outbox.Take(Everything));
            Assert.Equal(Positions(added), Positions(taken));
            Assert.Equal(added.Where(each => each.Result is not null), taken.Where(each => each.Result is not null));
        }
    }

    private static Dictionary<string, double> Positions(List<Observation> observations)
    {
        Dictionary<string, double> known = [];
        foreach (Observation each in observations)
        {
            if (each.Entity is { } entity)
            {
                known[entity.Id] = entity.Position.X;
            }
            else if (each.Moved is { } moved && known.ContainsKey(moved.Id))
            {
                known[moved.Id] = moved.Position.X;
            }
            else if (each.Removed is { } removed)
            {
                known.Remove(removed.Id);
            }
        }

        return known;
    }

    private static Outbox Holding(params Observation[] observations)
    {
        var outbox = new Outbox(capacity: 100);
        Assert.All(observations, observation => Assert.True(outbox.TryAdd(observation)));
        return outbox;
    }

    private static Observation Moved(string id, double x) =>
        new() { Moved = new Moved { Id = id, Position = Make.At(x, 0) } };

    private static Observation Described(string id, double x) => new() { Entity = Make.Visitor(id, x) };

    private static Observation Removed(string id) => new() { Removed = new Removed { Id = id } };

    private static Observation Result(int id) => new() { Result = new CommandResult { CommandId = (ulong)id } };
}

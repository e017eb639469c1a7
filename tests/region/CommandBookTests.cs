using Agora.Body.Commands;

namespace Agora.Body.Tests;

public sealed class CommandBookTests
{
    private readonly Dictionary<ulong, FakeActivity> activities = [];
    private readonly CommandBook book;

    public CommandBookTests() => book = new CommandBook(command =>
    {
        activities.Add(command.Id, new FakeActivity());
        return activities[command.Id];
    });

    [Fact]
    public void ACommandEndsOnceHoweverOftenItIsSent()
    {
        book.Accept(Walk(1), now: 0);
        book.Accept(Walk(1), now: 0);
        Assert.Empty(Poll(1));
        activities[1].Ending = Ending.Failed("stuck");
        Assert.Equal("stuck", Assert.Single(book.Poll(2)).Reason);
        book.Accept(Walk(1), now: 3);
        Assert.Empty(Poll(1000));
    }

    [Theory]
    [InlineData(10, 10)]
    [InlineData(0, CommandBook.DefaultTimeoutSeconds)]
    [InlineData(double.NaN, CommandBook.DefaultTimeoutSeconds)]
    public void ALateCommandIsHalted(double stated, double applied)
    {
        book.Accept(new Command(Walk(1)) { TimeoutSeconds = stated }, now: 5);
        Assert.Empty(Poll(5 + applied - 0.1));
        Assert.Equal([(1, Outcome.TimedOut)], Poll(5 + applied));
        Assert.Equal(1, activities[1].Halts);
    }

    [Fact]
    public void CancelIsDoneWhetherOrNotItFindsItsCommand()
    {
        book.Accept(Walk(1), now: 0);
        book.Accept(Cancel(2, target: 1), now: 0);
        book.Accept(Cancel(3, target: 1), now: 0);
        Assert.Equal([(1, Outcome.Cancelled), (2, Outcome.Done), (3, Outcome.Done)], Poll(0));
        Assert.Equal(1, activities[1].Halts);
    }

    [Fact]
    public void WhatHasTakenEffectCannotBeCancelled()
    {
        var instant = new CommandBook(_ => Ending.Done);
        instant.Accept(Walk(1), now: 0);
        instant.Accept(Cancel(2, target: 1), now: 0);
        Assert.Equal([Outcome.Done, Outcome.Done], instant.Poll(0).Select(result => result.Outcome));
    }

    [Fact]
    public void ANewWalkCancelsOnlyThatCharactersWalk()
    {
        book.Accept(Walk(1), now: 0);
        book.Accept(Walk(2, "Kleon"), now: 0);
        book.Accept(new Command { Id = 3, Character = "Myrto", Custom = new Custom() }, now: 0);
        book.Accept(Walk(4, "MYRTO"), now: 0);
        Assert.Equal([(1, Outcome.Cancelled)], Poll(0));

        book.Accept(new Command { Id = 5, Character = "Myrto", Despawn = new Despawn() }, now: 0);
        Assert.Equal([(3, Outcome.Cancelled), (4, Outcome.Cancelled)], Poll(0));
    }

    [Fact]
    public void AFaultInTheSimulatorFailsOnlyItsCommand()
    {
        var faulty = new CommandBook(
            command => command.Id == 1 ? throw new InvalidOperationException("no physics") : Ending.Done);
        faulty.Accept(Walk(1), now: 0);
        faulty.Accept(Walk(2), now: 0);
        Assert.Equal(["the simulator failed: no physics", ""], faulty.Poll(0).Select(result => result.Reason));
    }

    [Fact]
    public void AbandonedCommandsAreHaltedWithoutAResult()
    {
        book.Accept(Walk(1), now: 0);
        book.Accept(Walk(2), now: 0);
        book.Abandon();
        Assert.Empty(Poll(1000));
        Assert.All(activities.Values, activity => Assert.Equal(1, activity.Halts));
    }

    [Fact]
    public void EveryCommandOfARandomRunEndsExactlyOnce()
    {
        const int Commands = 2000;
        var random = new Random(1);
        List<(int Id, Outcome Outcome)> ended = [];
        for (int id = 1; id <= Commands; id++)
        {
            book.Accept(
                random.Next(4) == 0 ? Cancel(id, id - random.Next(Math.Min(id, 5))) : Walk(id, $"c{random.Next(9)}"),
                now: id);
            book.Accept(Walk(random.Next(1, id + 1)), now: id);
            if (activities.TryGetValue((ulong)(id - random.Next(Math.Min(id, 9))), out FakeActivity? lucky))
            {
                lucky.Ending = Ending.Done;
            }

            ended.AddRange(Poll(id));
        }

        ended.AddRange(Poll(double.MaxValue));
        Assert.Equal(Enumerable.Range(1, Commands), ended.Select(each => each.Id).Order());
        Assert.Equal(3, ended.Select(each => each.Outcome).Distinct().Count());
    }

    private static Command Walk(int id, string character = "Myrto") =>
        new() { Id = (ulong)id, Character = character, TimeoutSeconds = 12, Walk = new Walk() };

    private static Command Cancel(int id, int target) =>
        new() { Id = (ulong)id, Cancel = new Cancel { CommandId = (ulong)target } };

    private List<(int, Outcome)> Poll(double now) =>
        book.Poll(now).ConvertAll(result => ((int)result.CommandId, result.Outcome));
}

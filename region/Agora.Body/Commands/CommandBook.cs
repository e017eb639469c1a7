using Agora.V1;
using Action = Agora.V1.Command.ActionOneofCase;

namespace Agora.Body.Commands;

/// <summary>
/// Sees that each command of one link ends exactly once, whatever is repeated, cancelled, late or
/// broken. Times are seconds on any steady clock. Not thread-safe.
/// </summary>
public sealed class CommandBook(Func<Command, IActivity> start)
{
    /// <summary>The limit of a command that states none.</summary>
    public const double DefaultTimeoutSeconds = 600;

    private readonly List<Entry> open = [];
    private List<CommandResult> results = [];
    private ulong? lastId;

    /// <summary>Starts a command, unless its id shows it to be a repeat.</summary>
    public void Accept(Command command, double now)
    {
        if (command.Id <= lastId)
        {
            return;
        }

        lastId = command.Id;
        foreach (Entry displaced in open.FindAll(entry => Displaces(command, entry.Command)))
        {
            Halt(displaced, Outcome.Cancelled);
        }

        double timeout = command.TimeoutSeconds > 0 ? command.TimeoutSeconds : DefaultTimeoutSeconds;
        IActivity activity = command.ActionCase == Action.Cancel ? Ending.Done : Start(command);
        var started = new Entry(command, activity, now + timeout);
        open.Add(started);
        Advance(started, now);
    }

    /// <summary>Advances every open command, and returns the results since the last call.</summary>
    public List<CommandResult> Poll(double now)
    {
        foreach (Entry entry in open.ToArray())
        {
            Advance(entry, now);
        }

        List<CommandResult> ended = results;
        results = [];
        return ended;
    }

    /// <summary>The link is gone: halts every open command, with no result.</summary>
    public void Abandon()
    {
        open.ForEach(entry => entry.Activity.Halt());
        open.Clear();
        results.Clear();
    }

    private static bool Displaces(Command newer, Command older)
    {
        bool sameCharacter = string.Equals(newer.Character, older.Character, StringComparison.OrdinalIgnoreCase);
        return newer.ActionCase switch
        {
            Action.Cancel => older.Id == newer.Cancel.CommandId,
            Action.Despawn => sameCharacter,
            Action.Walk or Action.Sit => sameCharacter && older.ActionCase is Action.Walk or Action.Sit,
            _ => false,
        };
    }

    private static Ending Broken(Exception error) =>
        Ending.Failed(error is RefusalException ? error.Message : $"the simulator failed: {error.Message}");

    private IActivity Start(Command command)
    {
        try
        {
            return start(command);
        }
        catch (Exception error)
        {
            return Broken(error);
        }
    }

    private void Advance(Entry entry, double now)
    {
        Ending? ending;
        try
        {
            ending = entry.Activity.Poll();
        }
        catch (Exception error)
        {
            ending = Broken(error);
        }

        if (ending is not null)
        {
            Close(entry, ending);
        }
        else if (now >= entry.Deadline)
        {
            Halt(entry, Outcome.TimedOut);
        }
    }

    private void Halt(Entry entry, Outcome outcome)
    {
        Close(entry, new Ending(outcome));
        entry.Activity.Halt();
    }

    private void Close(Entry entry, Ending ending)
    {
        open.Remove(entry);
        results.Add(new CommandResult
        {
            CommandId = entry.Command.Id,
            Outcome = ending.Outcome,
            Reason = ending.Reason,
            EntityId = ending.EntityId,
        });
    }

    private sealed record Entry(Command Command, IActivity Activity, double Deadline);
}

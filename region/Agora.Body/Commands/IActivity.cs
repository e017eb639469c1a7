using Agora.V1;

namespace Agora.Body.Commands;

/// <summary>A command under way. It is polled until it ends or is halted, and never after.</summary>
public interface IActivity
{
    /// <summary>Does a little work without waiting. Returns null until it has ended.</summary>
    Ending? Poll();

    /// <summary>Stops it early.</summary>
    void Halt();
}

/// <summary>How a command ended. It also serves as the activity of a command that takes no time.</summary>
public sealed record Ending(Outcome Outcome, string Reason = "", string EntityId = "") : IActivity
{
    public static Ending Done { get; } = new(Outcome.Done);

    public static Ending Failed(string reason) => new(Outcome.Failed, reason);

    Ending? IActivity.Poll() => this;

    void IActivity.Halt()
    {
    }
}

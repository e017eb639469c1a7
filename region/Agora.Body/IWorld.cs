using Agora.Body.Commands;
using Agora.V1;

namespace Agora.Body;

/// <summary>
/// A region as <see cref="RegionDriver"/> sees it. Only the driver's thread calls it.
/// </summary>
public interface IWorld
{
    /// <summary>The time of day, as the sky shows it.</summary>
    Sun Sun { get; }

    /// <summary>A region that is stopping empties itself, which the service must not hear of.</summary>
    bool IsClosing { get; }

    /// <summary>Catches up with the region. Called before each step, linked or not.</summary>
    void Refresh();

    /// <summary>A link has begun, and its snapshot is about to be taken.</summary>
    void Linked(Welcome welcome);

    /// <summary>
    /// Returns all that agents can perceive. The caller keeps the entities, so none may be
    /// changed afterwards. Returning the same instance again says cheaply that nothing changed.
    /// </summary>
    IEnumerable<Entity> Look();

    /// <summary>Returns the chat, instant messages and touches since the last call.</summary>
    IReadOnlyList<Observation> TakeEvents();

    /// <summary>Begins any command but <c>Cancel</c>.</summary>
    /// <exception cref="RefusalException">The command fails for that reason.</exception>
    IActivity Start(Command command);

    /// <summary>The link is gone: ends what outlasts its command, such as an animation.</summary>
    void Rest();
}

/// <summary>The simulator's log. Any thread may call it.</summary>
public interface IRegionLog
{
    void Info(string message);

    void Warn(string message);
}

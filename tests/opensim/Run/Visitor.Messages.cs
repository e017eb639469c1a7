using System.Collections.Concurrent;
using Agora.Testing;
using OpenMetaverse;

namespace Agora.Run;

// Instant messages and clicks.
internal sealed partial class Visitor
{
    private readonly ConcurrentQueue<InstantMessage> told = [];

    public void Write(string avatar, string text) => client.Self.InstantMessage(new UUID(avatar), text);

    /// <summary>Waits for the next instant message from an avatar.</summary>
    public string Told() => Wait.For(
        "an instant message",
        () => told.TryDequeue(out InstantMessage next) && next.Dialog == InstantMessageDialog.MessageFromAgent
            ? next.Message
            : null);

    public void Touch(string prim) => client.Self.Touch(Prim(prim).LocalID);

    /// <summary>Waits until the client knows of a prim.</summary>
    public Primitive Prim(string id) => Wait.For(
        $"the client to see {id}", () => client.Network.CurrentSim.ObjectsPrimitives.Find(prim => prim.ID == new UUID(id)));
}

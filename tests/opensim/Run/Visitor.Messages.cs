using System.Collections.Concurrent;
using System.Diagnostics;
using Agora.Testing;
using OpenMetaverse;

namespace Agora.Run;

// Instant messages, and what is done with the mouse.
internal sealed partial class Visitor
{
    private readonly ConcurrentQueue<InstantMessage> told = [];
    private readonly ConcurrentQueue<string> toldInChat = [];

    public void Write(string avatar, string text) => client.Self.InstantMessage(new UUID(avatar), text);

    /// <summary>Waits for the next instant message from an avatar, or line of chat that is for this one alone.</summary>
    public string Told() => Wait.For(
        "a private message",
        () => told.TryDequeue(out InstantMessage next) && next.Dialog == InstantMessageDialog.MessageFromAgent
            ? next.Message
            : toldInChat.TryDequeue(out string? line) ? line : null);

    /// <summary>
    /// Says a line, and returns the milliseconds until an avatar speaks; infinity after five seconds.
    /// </summary>
    public double TimeAnswer(string text, string avatar)
    {
        var answered = new TaskCompletionSource<long>();
        void OnChat(object? sender, ChatEventArgs chat)
        {
            if (chat.SourceID == new UUID(avatar) && chat.Message.Length > 0)
            {
                answered.TrySetResult(Stopwatch.GetTimestamp());
            }
        }

        client.Self.ChatFromSimulator += OnChat;
        long asked = Stopwatch.GetTimestamp();
        client.Self.Chat(text, 0, ChatType.Normal);
        bool inTime = answered.Task.Wait(TimeSpan.FromSeconds(5));
        client.Self.ChatFromSimulator -= OnChat;
        return inTime
            ? Stopwatch.GetElapsedTime(asked, answered.Task.Result).TotalMilliseconds
            : double.PositiveInfinity;
    }

    private void NoteIfPrivate(object? sender, ChatEventArgs chat)
    {
        // The client library has no name for the type that viewers call "direct".
        if ((int)chat.Type == 9)
        {
            toldInChat.Enqueue(chat.Message);
        }
    }

    public void Touch(string prim) => client.Self.Touch(Prim(prim).LocalID);

    public void Link(string root, string child) =>
        client.Objects.LinkPrims(client.Network.CurrentSim, [Prim(root).LocalID, Prim(child).LocalID]);

    /// <summary>Waits until the client knows of a prim.</summary>
    public Primitive Prim(string id) => Wait.For(
        $"the client to see {id}",
        () => client.Network.CurrentSim.ObjectsPrimitives.Find(prim => prim.ID == new UUID(id)));
}

using System.Collections.Concurrent;
using Agora.Fixture;
using Agora.Testing;
using OpenMetaverse;
using OpenMetaverse.Packets;

namespace Agora.Run;

/// <summary>A person's avatar, logged in over the viewer's own protocol.</summary>
internal sealed partial class Visitor : IDisposable
{
    private readonly GridClient client;
    private readonly ConcurrentQueue<Line> heard = [];

    public Visitor(Account account, string region, int x, int y)
    {
        Settings.LOG_LEVEL = Helpers.LogLevel.None;
        client = new GridClient();
        client.Settings.SEND_AGENT_APPEARANCE = false;
        client.Settings.USE_ASSET_CACHE = false;
        client.Settings.MULTIPLE_SIMS = false;
        client.Settings.STORE_LAND_PATCHES = true;
        client.Self.ChatFromSimulator += (_, chat) =>
            heard.Enqueue(new Line(chat.SourceID.ToString(), chat.FromName, chat.Message, chat.Type.ToString()));
        client.Self.ChatFromSimulator += NoteIfPrivate;
        client.Self.IM += (_, message) => told.Enqueue(message.IM);
        client.Avatars.AvatarAppearance += (_, look) => looks[look.AvatarID] = look;

        // The library's own events do not say in which order their packets were sent.
        client.Network.RegisterCallback(PacketType.AvatarAnimation, NoteAnimations, isAsync: false);
        client.Network.RegisterCallback(PacketType.ObjectUpdate, NotePlaces, isAsync: false);
        client.Network.RegisterCallback(PacketType.ImprovedTerseObjectUpdate, NotePlaces, isAsync: false);

        LoginParams login = client.Network.DefaultLoginParams(
            account.First, account.Last, Account.Password, "Agora tests", "1");
        login.URI = Simulator.LoginUrl;
        login.Start = NetworkManager.StartLocation(region, x, y, 23);
        Wait.Until($"{account.First} to log in", () => client.Network.Login(login), 90);
    }

    public IEnumerable<Line> Heard => heard.Where(line => line.Text.Length > 0);

    public void Say(string text, int channel = 0, bool shout = false)
    {
        client.Self.Chat("", 0, ChatType.StartTyping);
        client.Self.Chat(text, channel, shout ? ChatType.Shout : ChatType.Normal);
    }

    public Line Hear(string what, Func<Line, bool> matches, double seconds = 30) =>
        Wait.For($"the visitor to hear {what}", () => Heard.FirstOrDefault(matches), seconds);

    /// <summary>Where the client last saw the middle of an avatar, if it sees it.</summary>
    public Point? Sees(string id) => Avatar(id) is { Position: var at } ? new Point(at.X, at.Y, at.Z) : null;

    public bool SeesWearing(string id, string primId) =>
        Avatar(id) is { } wearer
        && client.Network.CurrentSim.ObjectsPrimitives.Find(prim => prim.ID == new UUID(primId))
            ?.ParentID == wearer.LocalID;

    public void Dispose()
    {
        try
        {
            client.Network.Logout();
        }
        catch (PlatformNotSupportedException)
        {
            // The library aborts a thread, which .NET no longer allows. The logout is sent by then.
        }
    }

    private Avatar? Avatar(string id) =>
        client.Network.CurrentSim.ObjectsAvatars.Find(avatar => avatar.ID == new UUID(id));
}

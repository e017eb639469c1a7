using System.Collections.Concurrent;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;
using OpenSim.Region.OptionalModules.World.NPC;
using InstantMessage = Agora.V1.InstantMessage;

namespace Agora.RegionModule;

/// <summary>
/// Collects what avatars say, write and click. The simulator's threads only queue it: whether it counts is
/// judged when it is taken, on the driver's thread.
/// </summary>
internal sealed class Senses : IDisposable
{
    private readonly Scene scene;
    private readonly Action wake;
    private readonly ConcurrentQueue<(UUID Avatar, Observation Event)> noticed = [];

    public Senses(Scene scene, Action wake)
    {
        this.scene = scene;
        this.wake = wake;
        scene.EventManager.OnChatFromClient += OnChat;
        scene.EventManager.OnNewClient += OnNewClient;
    }

    /// <summary>Takes the oldest event, with the avatar who caused it.</summary>
    public bool TryTake(out (UUID Avatar, Observation Event) next) => noticed.TryDequeue(out next);

    public void Dispose()
    {
        scene.EventManager.OnChatFromClient -= OnChat;
        scene.EventManager.OnNewClient -= OnNewClient;
        scene.ForEachClient(client => client.OnGrabObject -= OnClick);
    }

    private void Notice(UUID avatar, Observation seen)
    {
        noticed.Enqueue((avatar, seen));
        wake();
    }

    // The scene's own event for a touch is raised only for a prim whose script handles it.
    private void OnNewClient(IClientAPI client)
    {
        if (client is NPCAvatar npc)
        {
            npc.OnInstantMessageToNPC += OnInstantMessage;
        }
        else
        {
            client.OnGrabObject += OnClick;
        }
    }

    // Typing notices come this way too.
    private void OnChat(object sender, OSChatMessage chat)
    {
        Volume? volume = chat.Type switch
        {
            ChatTypeEnum.Whisper => Volume.Whisper,
            ChatTypeEnum.Say => Volume.Unspecified,
            ChatTypeEnum.Shout => Volume.Shout,
            _ => null,
        };
        if (volume is not null && chat is { Channel: 0, Sender.AgentId: var speaker, Message.Length: > 0 })
        {
            var line = new Chat { SpeakerId = speaker.ToString(), Text = chat.Message, Volume = volume.Value };
            Notice(speaker, new Observation { Chat = line });
        }
    }

    // A script's message bears its owner's id, but another dialog.
    private void OnInstantMessage(GridInstantMessage message)
    {
        if (message is { dialog: (byte)InstantMessageDialog.MessageFromAgent, message.Length: > 0 })
        {
            var written = new InstantMessage
            {
                SenderId = message.fromAgentID.ToString(),
                ReceiverId = message.toAgentID.ToString(),
                Text = message.message,
            };
            Notice(new UUID(message.fromAgentID), new Observation { InstantMessage = written });
        }
    }

    private void OnClick(uint localId, Vector3 offset, IClientAPI client, List<SurfaceTouchEventArgs> surface)
    {
        if (scene.GetSceneObjectPart(localId) is { } prim)
        {
            var touched = new Touched { ToucherId = client.AgentId.ToString(), EntityId = prim.UUID.ToString() };
            Notice(client.AgentId, new Observation { Touched = touched });
        }
    }
}

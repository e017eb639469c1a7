using System.Collections.Concurrent;
using Agora.Body;
using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>An OpenSimulator scene as the body of the service's agents.</summary>
internal sealed class SceneWorld : IWorld, IDisposable
{
    private readonly Scene scene;
    private readonly ModuleSettings settings;
    private readonly Action wake;
    private readonly ScriptChannel scripts;
    private readonly MarkedObjects objects;
    private readonly Cast cast;
    private readonly ConcurrentQueue<Chat> heard = [];

    /// <param name="wake">Called when there is news that should not wait for the next frame.</param>
    /// <exception cref="SetupException">The simulator lacks something that the module needs.</exception>
    public SceneWorld(Scene scene, ModuleSettings settings, RegionLog log, Action wake)
    {
        this.scene = scene;
        this.settings = settings;
        this.wake = wake;
        INPCModule npcs = scene.RequestModuleInterface<INPCModule>()
            ?? throw new SetupException("NPCs are switched off. Set [NPC] Enabled = true.");
        scripts = new ScriptChannel(scene, wake);
        objects = new MarkedObjects(scene, scripts, IsTrusted, log);
        cast = new Cast(scene, npcs, scripts, settings, log);
        scene.EventManager.OnChatFromClient += OnChat;
    }

    public double SunHour =>
        24.0 * (scene.RequestModuleInterface<IEnvironmentModule>()?.GetRegionDayFractionTime() ?? 0.5f) % 24;

    /// <summary>Asks every object to announce itself. Any thread may call it.</summary>
    public void CallTheRoll() => scripts.SayToAll(MarkedObjects.RollCall);

    public void Refresh()
    {
        while (scripts.TryTake(out SceneObjectPart? speaker, out string[]? fields))
        {
            if (cast.WearerOf(speaker) is { } wearer)
            {
                wearer.Controller.Receive(fields);
            }
            else
            {
                objects.Receive(speaker, fields);
            }
        }

        objects.Refresh();
    }

    public IEnumerable<Entity> Look() =>
        objects.Entities.Concat(scene.GetScenePresences().Where(IsPerceived).Select(Describe));

    public IReadOnlyList<Chat> TakeChat()
    {
        List<Chat> taken = [];
        while (heard.TryDequeue(out Chat? chat))
        {
            // The service knows what its own NPCs say, and they must not answer themselves.
            if (scene.GetScenePresence(new UUID(chat.SpeakerId)) is { } speaker
                && IsPerceived(speaker) && cast.Find(speaker.UUID) is null)
            {
                taken.Add(chat);
            }
        }

        return taken;
    }

    public IActivity Start(Command command) => cast.Start(command);

    public void Rest() => cast.StopAnimations();

    public void Dispose()
    {
        scene.EventManager.OnChatFromClient -= OnChat;
        cast.Dismiss();
        objects.Dispose();
        scripts.Dispose();
    }

    private bool IsTrusted(UUID owner) =>
        scene.RegionInfo.EstateSettings.IsEstateManagerOrOwner(owner) || settings.TrustedOwners.Contains(owner);

    // An NPC is a script's mouthpiece, so it counts only if that script would.
    private bool IsPerceived(ScenePresence avatar) =>
        avatar.IsPresent()
        && (!avatar.IsNPC || cast.Find(avatar.UUID) is not null || IsTrusted(((INPC)avatar.ControllingClient).Owner));

    private Entity Describe(ScenePresence avatar)
    {
        Npc? ours = cast.Find(avatar.UUID);
        return new Entity
        {
            Id = avatar.UUID.ToString(),
            Type = avatar.IsNPC ? EntityType.Npc : EntityType.Visitor,
            Name = ours?.Character ?? "",
            DisplayName = ours?.DisplayName ?? avatar.Name,
            Position = avatar.Feet(),
            HeadingRadians = avatar.GetWorldRotation().Heading(),
            Size = avatar.Appearance.AvatarSize.ToProto(),
        };
    }

    // On one of the simulator's threads. Typing notices come this way too.
    private void OnChat(object sender, OSChatMessage chat)
    {
        Volume? volume = chat.Type switch
        {
            ChatTypeEnum.Whisper => Volume.Whisper,
            ChatTypeEnum.Say => Volume.Unspecified,
            ChatTypeEnum.Shout => Volume.Shout,
            _ => null,
        };
        if (volume is not null && chat is { Channel: 0, Sender: not null, Message.Length: > 0 })
        {
            heard.Enqueue(
                new Chat { SpeakerId = chat.Sender.AgentId.ToString(), Text = chat.Message, Volume = volume.Value });
            wake();
        }
    }
}

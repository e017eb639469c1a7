using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;
using Agora.Body.Scripts;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>
/// Talks with LSL scripts as another script would, so that they need no function of ours. Thread-safe.
/// </summary>
internal sealed class ScriptChannel : IDisposable
{
    private const string SpeakerName = "Agora";

    private readonly Scene scene;
    private readonly IWorldComm comm;
    private readonly Action wake;
    private readonly UUID listener = UUID.Random();
    private readonly ConcurrentQueue<(UUID Speaker, string Message)> heard = [];

    /// <exception cref="SetupException">Scripts cannot talk in this simulator.</exception>
    public ScriptChannel(Scene scene, Action wake)
    {
        this.scene = scene;
        this.wake = wake;
        comm = scene.RequestModuleInterface<IWorldComm>()
            ?? throw new SetupException("the simulator's WorldCommModule is not loaded.");
        comm.Listen(listener, listener, ScriptMessage.ToBody, "", UUID.Zero, "");
        scene.EventManager.OnScriptListenEvent += OnListen;
    }

    /// <summary>
    /// Takes the oldest message from a prim that still exists. The simulator vouches for the speaker.
    /// </summary>
    public bool TryTake([NotNullWhen(true)] out SceneObjectPart? speaker, [NotNullWhen(true)] out string[]? fields)
    {
        while (heard.TryDequeue(out var next))
        {
            if (scene.TryGetSceneObjectPart(next.Speaker, out speaker))
            {
                fields = ScriptMessage.Split(next.Message);
                return true;
            }
        }

        (speaker, fields) = (null, null);
        return false;
    }

    public void SayToAll(string message) =>
        comm.DeliverMessage(ChatTypeEnum.Region, ScriptMessage.ToScripts, SpeakerName, listener, message);

    public void SayToPrim(UUID prim, string message) =>
        comm.DeliverMessageTo(prim, ScriptMessage.ToScripts, Vector3.Zero, SpeakerName, listener, message);

    /// <summary>
    /// Speaks in an NPC's own voice, the only one that its controller obeys, to its attachments alone.
    /// </summary>
    public void SayAsWearer(UUID npc, string message) =>
        comm.DeliverMessageTo(npc, ScriptMessage.ToScripts, Vector3.Zero, SpeakerName, npc, message);

    /// <summary>Tells a prim's owner something, as <c>llOwnerSay</c> does.</summary>
    public void TellOwner(SceneObjectPart prim, string text) =>
        scene.SimChatBroadcast(
            text, ChatTypeEnum.Owner, 0, prim.AbsolutePosition, prim.Name, prim.UUID, fromAgent: false);

    public void Dispose()
    {
        scene.EventManager.OnScriptListenEvent -= OnListen;
        comm.DeleteListener(listener);
    }

    private void OnListen(UUID script, int channel, string name, UUID speaker, string message)
    {
        if (script == listener)
        {
            heard.Enqueue((speaker, message));
            wake();
        }
    }
}

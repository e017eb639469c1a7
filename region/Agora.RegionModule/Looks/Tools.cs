using Agora.Body.Commands;
using Agora.RegionModule.Furnishing;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Looks;

/// <summary>Shows tools in NPCs' hands: the library's object of that name, or else the scenario's shape.</summary>
internal sealed class Tools(Scene scene, Library library)
{
    public WornProps Worn { get; } = new(scene);

    public Ending Wield(ScenePresence avatar, Wield wield)
    {
        if (wield.Tool.Length == 0)
        {
            Worn.TakeOff(avatar);
            return Ending.Done;
        }

        if (wield.BodyPart is not ("right_hand" or "left_hand"))
        {
            return Ending.Failed($"body_part `{wield.BodyPart}` is neither right_hand nor left_hand");
        }

        if (Worn.Keep(avatar, wield))
        {
            return Ending.Done;
        }

        if (Make(wield) is not { } tool)
        {
            return Ending.Failed($"neither \"{library.Name}\" nor the scenario has a shape for {wield.Tool}");
        }

        // A builder's model is held as it stood, by the point that the scenario names or else by its middle.
        (Vector3 centre, Vector3 size) = Coordinates.Box(tool.Parts, 0);
        Handhold? handhold = wield.Prop?.Handhold;
        Vector3 palm = handhold?.Point?.ToScene() - new Vector3(0, 0, size.Z / 2) ?? Vector3.Zero;
        Grasp grasp = Grasp.Read(tool) ?? new Grasp(palm, handhold?.Hangs == true, size);
        (Vector3 offset, Quaternion turn) = grasp.On(wield.BodyPart);
        offset += (tool.AbsolutePosition - centre) * turn;
        return Worn.PutOn(avatar, wield, tool, Grasp.PointOf(wield.BodyPart), offset, turn * tool.GroupRotation)
            ? Ending.Done
            : Ending.Failed($"the simulator would not attach {wield.Tool}");
    }

    private SceneObjectGroup? Make(Wield wield) => wield.Prop is { Pieces.Count: > 0 } prop
        ? library.RezIfThere(wield.Tool)
            ?? Props.Build(wield.Tool, scene.RegionInfo.EstateSettings.EstateOwner, prop.Pieces, prop.Handhold)
        : library.Rez(wield.Tool, without: "the hand stays empty");
}

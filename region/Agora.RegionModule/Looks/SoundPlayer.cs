using Agora.Body.Commands;
using Agora.RegionModule.Furnishing;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Looks;

/// <summary>Plays the library's sounds where an NPC is. Only a prim can repeat one, so the NPC wears one.</summary>
internal sealed class SoundPlayer(Scene scene, Library library)
{
    private const double Gain = 1;

    public WornProps Worn { get; } = new(scene);

    public Ending Play(ScenePresence avatar, PlaySound play)
    {
        if (play.Stop)
        {
            Worn.TakeOff(avatar);
            return Ending.Done;
        }

        if (library.Find(AssetType.Sound, play.Name)?.AssetID is not { } sound)
        {
            library.ReportMissing(AssetType.Sound, play.Name, "it is not played");
            return Ending.Failed($"\"{library.Name}\" has no sound named {play.Name}");
        }

        if (scene.RequestModuleInterface<ISoundModule>() is not { } player)
        {
            return Ending.Failed("the simulator's sounds are switched off");
        }

        if (!play.Repeat)
        {
            ulong region = scene.RegionInfo.RegionHandle;
            player.TriggerSound(sound, avatar.UUID, avatar.UUID, UUID.Zero, Gain, avatar.AbsolutePosition, region);
        }
        else if (!Worn.Keep(avatar, sound))
        {
            SceneObjectGroup source = Carpenter.Join(
                play.Name, avatar.UUID, [new Plank("Box", Vector3.Zero, Vector3.Zero, 0, Colour: null, Solid: false)]);
            if (!Worn.PutOn(avatar, sound, source, AttachmentPoint.Root, Vector3.Zero, Quaternion.Identity))
            {
                return Ending.Failed($"the simulator would not attach a prim for {play.Name}");
            }

            player.LoopSound(source.RootPart, sound, Gain, isMaster: false, isSlave: false);
        }

        return Ending.Done;
    }
}

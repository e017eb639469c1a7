using Agora.Body;
using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenMetaverse.StructuredData;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Looks;

/// <summary>
/// What NPCs wear: the library's appearance notecards, as <c>osOwnerSaveAppearance</c> writes them. Only
/// the driver's thread may call it.
/// </summary>
internal sealed class Wardrobe(Scene scene, Library library, RegionLog log)
{
    private static readonly AvatarTextureIndex[] NeededBakes =
        [AvatarTextureIndex.HeadBaked, AvatarTextureIndex.UpperBaked, AvatarTextureIndex.LowerBaked];

    private readonly PlainLook plain = new(scene.AssetService);

    /// <summary>The notecard named after the character, or else after its role, or else the plain look.</summary>
    public AvatarAppearance For(string character, Spawn spawn) =>
        Saved(character, spawn.Role) ?? plain.For(new Figure(character, DressIn(spawn)));

    /// <summary>Changes a plain look to the one that the scenario now gives. Any other stays.</summary>
    public Ending Dress(Npc npc, Dress dress)
    {
        if (npc.IsAdopted || npc.Look.Equals(dress))
        {
            return Ending.Done;
        }

        npc.Look = dress;
        if (Saved(npc.Character, dress.Role) is null)
        {
            AvatarAppearance look = plain.For(new Figure(npc.Character, dress));
            ScenePresence avatar = npc.Avatar;
            look.Serial = avatar.Appearance.Serial + 1;
            avatar.Appearance = look;
            avatar.SetSize(look.AvatarBoxSize, look.AvatarFeetOffset);
            avatar.SendAppearanceToAllOtherAgents();
        }

        return Ending.Done;
    }

    public static Dress DressIn(Spawn spawn) =>
        new() { Role = spawn.Role, Sex = spawn.Sex, Appearance = spawn.Appearance };

    /// <summary>Keeps what an avatar wears now as the look of a role or a character.</summary>
    /// <exception cref="RefusalException">The avatar has no look to keep.</exception>
    public void Save(string name, ScenePresence model)
    {
        if (NeededBakes.Any(
            slot => model.Appearance.Texture.GetFace((uint)slot).TextureID == AppearanceManager.DEFAULT_AVATAR_TEXTURE))
        {
            throw new RefusalException($"{model.Name} is still a cloud. Wait until the viewer has baked the textures");
        }

        // They would be thrown away when the avatar leaves.
        scene.RequestModuleInterface<IAvatarFactoryModule>().SaveBakedTextures(model.UUID);
        Vector3 ahead = model.AbsolutePosition + (Vector3.UnitX * model.GetWorldRotation());
        library.WriteNotecard(
            name,
            Util.GetFormattedXml((OSD)model.Appearance.PackForNotecard()),
            scene.Bounds().Contains(ahead.ToProto()) ? ahead : model.AbsolutePosition);
    }

    private static AvatarAppearance? Parse(string? text)
    {
        try
        {
            return OSDParser.DeserializeLLSDXml((text ?? "").TrimStart('\uFEFF').Trim()) is OSDMap map
                && map.ContainsKey("visualparams")
                ? new AvatarAppearance(map)
                : null;
        }
        catch (Exception error) when (error is OSDException or System.Xml.XmlException)
        {
            return null;
        }
    }

    private AvatarAppearance? Saved(string character, string role)
    {
        TaskInventoryItem? card =
            library.Find(AssetType.Notecard, character) ?? library.Find(AssetType.Notecard, role);
        if (card is null)
        {
            if (role.Length > 0)
            {
                library.ReportMissing(AssetType.Notecard, role, "the role has a plain look");
            }
        }
        else if (Parse(library.ReadNotecard(card)) is { } look)
        {
            return look;
        }
        else
        {
            log.WarnOnce(
                $"The notecard \"{card.Name}\" in \"{library.Name}\" is no appearance: a plain look stands in.");
        }

        return null;
    }
}

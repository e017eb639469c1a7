using System.Xml.Linq;
using OpenMetaverse;

namespace Agora.Run;

/// <summary>
/// The definition of the standard avatar. The simulator's <c>openmetaverse_data</c> has its bones and sliders, and
/// a viewer's <c>character</c> folder has its meshes too.
/// </summary>
internal sealed class AvatarFiles(string folder)
{
    public static string SimulatorsFolder =>
        Path.Combine(Testing.ChildProcess.Setting("OPENSIM_BIN"), "openmetaverse_data");

    public string Folder => folder;

    public XElement Avatar { get; } = XElement.Load(Path.Combine(folder, "avatar_lad.xml"));

    /// <summary>Those that the standard meshes follow, each after its parent.</summary>
    public XElement[] Bones { get; } =
        [.. XElement.Load(Path.Combine(folder, "avatar_skeleton.xml")).Descendants("bone").Where(IsStandard)];

    /// <summary>The pelvis is its own parent.</summary>
    public static string ParentOf(XElement bone) =>
        (bone.Ancestors("bone").FirstOrDefault(IsStandard) ?? bone).Text("name");

    private static bool IsStandard(XElement bone) => bone.Text("support") != "extended";
}

internal static class XmlAttributes
{
    public static string Text(this XElement element, string name) => element.Attribute(name)?.Value ?? "";

    public static float Number(this XElement element, string name, float otherwise = 0) =>
        (float?)element.Attribute(name) ?? otherwise;

    public static Vector3 Triple(this XElement element, string name) =>
        element.Text(name).Split(' ', StringSplitOptions.RemoveEmptyEntries).Select(Convert.ToSingle).ToArray()
            is [var x, var y, var z] ? new Vector3(x, y, z) : Vector3.Zero;
}

using System.Text.RegularExpressions;
using Agora.Testing;

namespace Agora.Run;

/// <summary>The project's files, and its scripts as a builder would edit them.</summary>
internal static class Repo
{
    public static string PathOf(string file) => Path.Combine(ChildProcess.Setting("AGORA_ROOT"), file);

    public static string Read(string file) => File.ReadAllText(PathOf(file));

    /// <summary>
    /// Copies a scenario into a scratch folder, with changes to its scenario.toml. Returns the copy's path.
    /// </summary>
    public static string EditedScenario(string folder, string scratch, params (string Old, string New)[] edits)
    {
        string copy = Path.Combine(scratch, "scenario");
        Check.Equal(0, new ChildProcess("cp", ["-r", PathOf(folder), copy]).Finish(), "the exit code of cp");
        string text = Read($"{folder}/scenario.toml");
        foreach ((string old, string replacement) in edits)
        {
            Check.That(text.Contains(old, StringComparison.Ordinal), $"{folder} says {old}");
            text = text.Replace(old, replacement);
        }

        File.WriteAllText(Path.Combine(copy, "scenario.toml"), text);
        return copy;
    }

    /// <summary>object.lsl with its settings filled in.</summary>
    public static string ObjectScript(
        string kind, string name = "", bool isLocation = false, string spots = "", bool isPortable = false)
    {
        string script = Read("lsl/object.lsl");
        (string, string)[] settings =
        [
            ("KIND", $"\"{kind}\""),
            ("NAME", $"\"{name}\""),
            ("IS_LOCATION", isLocation ? "TRUE" : "FALSE"),
            ("SPOTS", $"[{spots}]"),
            ("IS_PORTABLE", isPortable ? "TRUE" : "FALSE"),
        ];
        foreach ((string setting, string value) in settings)
        {
            script = Regex.Replace(script, $"(?<= {setting} = )[^;]*", value);
        }

        return script;
    }

    /// <summary>
    /// npc_controller.lsl with two more actions, saved as Notepad does. <c>echo</c> fails with its
    /// arguments as the reason, and <c>linger</c> never ends.
    /// </summary>
    public static string ExtendedController() => AsNotepadSaves(Read("lsl/npc_controller.lsl")
        .Replace("    if (action == \"emote\")", """
            if (action == "echo") fail(ticket, "(" + llDumpList2String(arguments, ")(") + ")");
            else if (action == "linger") llSay(PUBLIC_CHANNEL, "lingering as " + (string)ticket);
            else if (action == "emote")
            """)
        .Replace(
            "abandon(integer ticket)\n{",
            "abandon(integer ticket)\n{ llSay(PUBLIC_CHANNEL, \"abandoned \" + (string)ticket);"));

    public static string AsNotepadSaves(string text) => '\uFEFF' + text.ReplaceLineEndings("\r\n");
}

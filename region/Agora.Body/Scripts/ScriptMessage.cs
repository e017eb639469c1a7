namespace Agora.Body.Scripts;

/// <summary>
/// The messages between a body and the LSL scripts, as docs/lsl.md defines them: percent-encoded
/// fields joined by a bar, said on two chat channels.
/// </summary>
public static class ScriptMessage
{
    /// <summary>The channel on which the scripts listen.</summary>
    public const int ToScripts = -24672001;

    /// <summary>The channel on which the scripts speak.</summary>
    public const int ToBody = -24672002;

    public static string Join(IEnumerable<string> fields) => string.Join('|', fields.Select(Uri.EscapeDataString));

    public static string[] Split(string message) => Array.ConvertAll(message.Split('|'), Uri.UnescapeDataString);
}

using Agora.Body.Link;
using Nini.Config;
using OpenMetaverse;

namespace Agora.RegionModule;

/// <summary>
/// The simulator is set up in a way that the module cannot work with. The message says how to mend it.
/// </summary>
internal sealed class SetupException(string message) : Exception(message);

/// <summary>One region's settings: the ini section <c>[Agora]</c>, overridden by <c>[Agora REGION]</c>.</summary>
internal sealed record ModuleSettings(
    Uri Service, IReadOnlySet<UUID> TrustedOwners, string LastName, string ControllerSource)
{
    private static readonly string[] Keys =
    [
        "Enabled",
        "Service",
        "Token",
        "Certificate",
        "TrustedOwners",
        "LastName",
        "ControllerScript",
        "Library",
        "MaxMadeObjects",
    ];

    /// <summary>The name of the library prim.</summary>
    public string Library { get; private init; } = "";

    public int MaxMadeObjects { get; private init; }

    /// <summary>How many avatars the simulator allows in a region before it refuses an NPC. 0 for any number.</summary>
    public int NpcCap { get; private init; }

    public Credentials Credentials { get; private init; } = new();

    /// <summary>What ubODE divides a walker's speed by.</summary>
    public float UbOdeWalkDivisor { get; private init; }

    /// <summary>Returns null if the module is not enabled for the region.</summary>
    /// <exception cref="SetupException">A key is unknown or has a bad value.</exception>
    public static ModuleSettings? Read(IConfigSource source, string region)
    {
        Dictionary<string, Entry> entries = new(StringComparer.OrdinalIgnoreCase);
        foreach (IConfig section in SettingSources.For(source, region))
        {
            foreach (string key in section.GetKeys())
            {
                entries[key] = Keys.Contains(key, StringComparer.OrdinalIgnoreCase)
                    ? new Entry(section.Name, section.GetString(key).Trim())
                    : throw new SetupException(
                        $"[{section.Name}] has no key {key}. Its keys are {string.Join(", ", Keys)}.");
            }
        }

        T Get<T>(string key, string fallback, Func<string, T> parse)
        {
            Entry entry = entries.GetValueOrDefault(key) ?? new Entry("Agora", fallback);
            try
            {
                return parse(entry.Value);
            }
            catch (Exception error) when (error is FormatException or IOException or UnauthorizedAccessException)
            {
                throw new SetupException($"[{entry.Section}] {key}: {error.Message}");
            }
        }

        if (!Get("Enabled", "false", ParseSwitch))
        {
            return null;
        }

        return new ModuleSettings(
            Get("Service", "127.0.0.1:50051", LinkOptions.ParseAddress),
            Get("TrustedOwners", "", ParseOwners),
            Get("LastName", "Resident", name => name),
            Get("ControllerScript", "", ReadController))
        {
            Credentials = new Credentials(
                Get("Token", "", Credentials.ParseToken), Get("Certificate", "", Credentials.ReadCertificates)),
            Library = Get("Library", "Agora Library", name => name),
            MaxMadeObjects = Get("MaxMadeObjects", "500", ParseCount),
            NpcCap = Math.Max(0, source.Configs["NPC"]?.GetInt("MaxNumberNPCsPerScene", 40) ?? 40),
            UbOdeWalkDivisor = source.Configs["ODEPhysicsSettings"]?.GetFloat("av_movement_divisor_walk", 1.3f) ?? 1.3f,
        };
    }

    private static bool ParseSwitch(string text) =>
        bool.TryParse(text, out bool on) ? on : throw new FormatException($"expected true or false, not \"{text}\"");

    private static int ParseCount(string text) => int.TryParse(text, out int count) && count > 0
        ? count
        : throw new FormatException($"expected a whole number above 0, not \"{text}\"");

    private static HashSet<UUID> ParseOwners(string text) => text
        .Split([',', ' ', '\t'], StringSplitOptions.RemoveEmptyEntries)
        .Select(word => UUID.TryParse(word, out UUID id)
            ? id
            : throw new FormatException($"expected a UUID, not \"{word}\""))
        .ToHashSet();

    private static string ReadController(string path)
    {
        using var reader = new StreamReader(path.Length > 0
            ? File.OpenRead(path)
            : typeof(ModuleSettings).Assembly.GetManifestResourceStream("npc_controller.lsl")!);
        return reader.ReadToEnd();
    }

    private sealed record Entry(string Section, string Value);
}

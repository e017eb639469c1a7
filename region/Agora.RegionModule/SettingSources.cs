using Nini.Config;
using Nini.Ini;

namespace Agora.RegionModule;

/// <summary>Where a region's settings come from.</summary>
internal static class SettingSources
{
    /// <summary>
    /// The sections that bear on a region, each overriding those before it. Beside the simulator's own ini
    /// files, which a grid manager may rewrite, there is an <c>Agora.ini</c> in the module's folder.
    /// </summary>
    /// <exception cref="SetupException">That file cannot be read.</exception>
    public static IEnumerable<IConfig> For(IConfigSource simulator, string region)
    {
        IConfig[] sections = [.. OwnSections(), .. simulator.Configs.Cast<IConfig>()];
        IEnumerable<IConfig> Named(string name) => sections.Where(section => IsNamed(section, name));
        return [.. Named("Agora"), FromEnvironment(), .. Named($"Agora {region}")];
    }

    /// <summary>Whether a section is named after the region.</summary>
    /// <exception cref="SetupException"><c>Agora.ini</c> cannot be read.</exception>
    public static bool Mention(IConfigSource simulator, string region) =>
        For(simulator, region).Any(section => IsNamed(section, $"Agora {region}"));

    /// <summary>The names of the sections that are meant for the module, yet bear on none of these regions.</summary>
    /// <exception cref="SetupException"><c>Agora.ini</c> cannot be read.</exception>
    public static IEnumerable<string> Strays(IConfigSource simulator, IEnumerable<string> regions)
    {
        string[] known = ["Agora", .. regions.Select(region => $"Agora {region}")];
        return simulator.Configs.Cast<IConfig>()
            .Where(section => section.Name.StartsWith("Agora ", StringComparison.OrdinalIgnoreCase))
            .Concat(OwnSections())
            .Where(section => !known.Any(name => IsNamed(section, name)))
            .Select(section => section.Name);
    }

    private static bool IsNamed(IConfig section, string name)
    {
        static string[] Words(string text) => text.Split([' ', '\t', '"'], StringSplitOptions.RemoveEmptyEntries);
        return Words(section.Name).SequenceEqual(Words(name), StringComparer.OrdinalIgnoreCase);
    }

    private static IEnumerable<IConfig> OwnSections()
    {
        string folder = Path.GetDirectoryName(typeof(SettingSources).Assembly.Location)!;
        var anyCase = new EnumerationOptions { MatchCasing = MatchCasing.CaseInsensitive };
        return Directory.GetFiles(folder, "Agora.ini", anyCase).Order()
            .SelectMany(file => Load(file).Configs.Cast<IConfig>());
    }

    private static IniConfigSource Load(string file)
    {
        try
        {
            using var reader = new IniReader(new StringReader(File.ReadAllText(file).ReplaceLineEndings()));
            return Gather(reader);
        }
        catch (Exception error) when (error is IniException or IOException or UnauthorizedAccessException)
        {
            throw new SetupException($"{file}: {error.Message}");
        }
    }

    // Nini's own loader drops a section that is opened again, and crashes on a key that comes before any.
    private static IniConfigSource Gather(IniReader reader)
    {
        var source = new IniConfigSource();
        IConfig? section = null;
        while (reader.Read())
        {
            if (reader.Type == IniType.Section)
            {
                section = source.Configs[reader.Name] ?? source.AddConfig(reader.Name);
            }
            else if (reader.Type == IniType.Key)
            {
                (section ?? throw new IniException($"expected [Agora] before {reader.Name}"))
                    .Set(reader.Name, reader.Value);
            }
        }

        return source;
    }

    // By these, a container links a simulator without editing its files.
    private static IConfig FromEnvironment()
    {
        IConfig section = new IniConfigSource().AddConfig("Agora, from the environment");
        (string, string)[] variables = [("Service", "AGORA_SERVICE"), ("Token", "AGORA_REGION_TOKEN")];
        foreach ((string key, string variable) in variables)
        {
            if (Environment.GetEnvironmentVariable(variable) is { Length: > 0 } value)
            {
                section.Set(key, value);
            }
        }

        return section;
    }
}

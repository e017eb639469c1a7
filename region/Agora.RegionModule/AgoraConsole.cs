using Agora.Body.Commands;
using Mono.Addins;
using Nini.Config;
using OpenSim.Framework;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>The <c>agora</c> commands of the simulator's console, for all its regions.</summary>
[Extension(Path = "/OpenSim/RegionModules", NodeName = "RegionModule", Id = "AgoraConsole")]
public sealed class AgoraConsole : ISharedRegionModule
{
    private static readonly Verb[] Verbs =
    [
        new("agora status", [], "Show each region's link, NPCs and objects, and what it lacks", (region, _) => region.Status())
        {
            ForAllRegions = true,
        },
        new(
            "agora furnish",
            ["[<x> <y>]"],
            "Build the scenario's world.toml on empty ground, with its middle at x and y",
            (region, words) => region.Furnish(words))
        {
            ReadsItsArguments = true,
        },
        new("agora spots", [], "Show markers for all spots, or hide them again", (region, _) => region.Spots()),
        new("agora clear", [], "Remove what was furnished and what agents made", (region, _) => region.Clear()),
        new(
            "agora save look",
            ["<role or character>", "<first name>", "<last name>"],
            "Keep an avatar's look for NPCs to wear",
            (region, words) => region.SaveLook(words[0], words[1], words[2])),
    ];

    public string Name => "Agora console";

    public Type? ReplaceableInterface => null;

    private static List<Scene> Chosen =>
        MainConsole.Instance.ConsoleScene is Scene chosen ? [chosen] : [.. SceneManager.Instance.Scenes];

    public void Initialise(IConfigSource source) =>
        SceneManager.Instance.OnRegionsReadyStatusChange += manager => WarnOfStrays(source, manager);

    public void PostInitialise()
    {
        foreach (Verb verb in Verbs)
        {
            MainConsole.Instance.Commands.AddCommand(
                "Agora", shared: true, verb.Name, verb.Usage, verb.Help, (_, words) => Run(verb, words));
        }
    }

    public void AddRegion(Scene scene)
    {
    }

    public void RegionLoaded(Scene scene)
    {
    }

    public void RemoveRegion(Scene scene)
    {
    }

    public void Close()
    {
    }

    private static void WarnOfStrays(IConfigSource source, SceneManager manager)
    {
        string[] regions = [.. manager.Scenes.Select(scene => scene.Name)];
        try
        {
            foreach (string section in manager.AllRegionsReady ? SettingSources.Strays(source, regions) : [])
            {
                new RegionLog("Settings").Warn(
                    $"Ignoring [{section}]. Expected [Agora], or [Agora REGION] with one of: {string.Join(", ", regions)}.");
            }
        }
        catch (SetupException)
        {
            // Each region has said so.
        }
    }

    private static void Run(Verb verb, string[] words)
    {
        string[] arguments = words[verb.Name.Split(' ').Length..];
        if (arguments.Length != verb.Arguments.Length && !verb.ReadsItsArguments)
        {
            Print($"Usage: {verb.Usage}");
        }
        else if (Chosen.Count > 1 && !verb.ForAllRegions)
        {
            Print("Choose a region first: change region <name>");
        }
        else
        {
            Chosen.ForEach(scene => Print($"{scene.Name}: {Answer(scene, region => verb.Work(region, arguments))}"));
        }
    }

    private static string Answer(Scene scene, Func<ConsoleCommands, string> work)
    {
        AgoraModule module = scene.RequestModuleInterface<AgoraModule>();
        try
        {
            return module.Commands is { } region ? work(region) : module.WhyNotRunning;
        }
        catch (Exception refusal) when (refusal is RefusalException or IOException or UnauthorizedAccessException)
        {
            return $"Not done: {refusal.Message.TrimEnd('.')}.";
        }
    }

    private static void Print(string text) => MainConsole.Instance.Output("{0}", text);

    private sealed record Verb(
        string Name, string[] Arguments, string Help, Func<ConsoleCommands, string[], string> Work)
    {
        public bool ForAllRegions { get; init; }

        public bool ReadsItsArguments { get; init; }

        public string Usage => string.Join(' ', [Name, .. Arguments]);
    }
}

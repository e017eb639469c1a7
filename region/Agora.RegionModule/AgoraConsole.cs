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
    public string Name => "Agora console";

    public Type? ReplaceableInterface => null;

    private static List<Scene> Chosen =>
        MainConsole.Instance.ConsoleScene is Scene chosen ? [chosen] : [.. SceneManager.Instance.Scenes];

    public void Initialise(IConfigSource source)
    {
    }

    public void PostInitialise()
    {
        Add("agora status", "", "Show each region's link, NPCs, objects and library",
            words => words is [] ? desk => desk.Status() : null, forAll: true);
        Add("agora furnish", "", "Build the scenario's world.toml on empty ground",
            words => words is [] ? desk => desk.Furnish() : null);
        Add("agora clear", "", "Remove what was furnished and what agents made",
            words => words is [] ? desk => desk.Clear() : null);
        Add("agora save look", " <role or character> <first name> <last name>", "Keep an avatar's look for NPCs to wear",
            words => words is [var name, var first, var last] ? desk => desk.SaveLook(name, first, last) : null);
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

    /// <param name="parse">Returns the work that the words after the command ask for, or null if they are wrong.</param>
    private static void Add(
        string command, string arguments, string help, Func<string[], Func<RegionDesk, string>?> parse, bool forAll = false) =>
        MainConsole.Instance.Commands.AddCommand("Agora", shared: true, command, command + arguments, help, (_, words) =>
        {
            if (parse(words[command.Split(' ').Length..]) is not { } work)
            {
                Print($"Usage: {command}{arguments}");
            }
            else if (Chosen.Count > 1 && !forAll)
            {
                Print("Choose a region first: change region <name>");
            }
            else
            {
                Chosen.ForEach(scene => Print($"{scene.Name}: {Answer(scene, work)}"));
            }
        });

    private static string Answer(Scene scene, Func<RegionDesk, string> work)
    {
        AgoraModule module = scene.RequestModuleInterface<AgoraModule>();
        try
        {
            return module.Desk is { } desk ? work(desk) : module.WhyNotRunning;
        }
        catch (Exception refusal) when (refusal is RefusalException or IOException or UnauthorizedAccessException)
        {
            return $"Not done: {refusal.Message.TrimEnd('.')}.";
        }
    }

    private static void Print(string text) => MainConsole.Instance.Output("{0}", text);
}

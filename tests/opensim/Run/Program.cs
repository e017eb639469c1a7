using System.Globalization;
using Agora.Testing;

namespace Agora.Run;

/// <summary>Boots the simulator twice and tells the stories. Its one argument is an empty scratch folder.</summary>
internal static class Program
{
    private static void Main(string[] arguments)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        string readyBin = ChildProcess.Setting("OPENSIM_BIN");
        ClientLibrary.LoadFrom(readyBin);
        bool passed = Run(readyBin, arguments.Single());
        Console.WriteLine(passed ? "PASSED" : "FAILED");

        // The client library leaves threads running.
        Environment.Exit(passed ? 0 : 1);
    }

    private static bool Run(string readyBin, string scratch)
    {
        using var simulator = new Simulator(readyBin, scratch);
        using var athens = new AthensStory(simulator, scratch);
        using var workshop = new Workshop(simulator);
        if (!Transcript.Tell("First boot", story => FirstBoot(simulator, story)).Result)
        {
            return false;
        }

        bool[] first = Task.WhenAll(
            Transcript.Tell("Athens, on the real service", athens.FirstBoot),
            Transcript.Tell("Workshop, on a stand-in for the service", workshop.FirstBoot)).Result;
        if (!Transcript.Tell("Second boot", story => SecondBoot(simulator, story)).Result)
        {
            return false;
        }

        // A region's story goes on only if its first half held.
        bool[] second = Task.WhenAll(
            first[0] ? Transcript.Tell("Athens again", athens.SecondBoot) : Task.FromResult(false),
            first[1] ? Transcript.Tell("Workshop again", workshop.SecondBoot) : Task.FromResult(false)).Result;
        return second.All(passed => passed);
    }

    private static void FirstBoot(Simulator simulator, Transcript story)
    {
        simulator.Boot("BulletSim", "Meshmerizer", Repo.ExtendedController());
        simulator.CreateAccount(Account.Ann);
        simulator.CreateAccount(Account.Ben);
        story.Note("OpenSimulator is up with three regions, on BulletSim");

        string complaint = simulator.ModuleLog("Attic").Single();
        Check.Contains("[Agora Attic] has no key Servise", complaint, "Attic's log line");
        story.Note($"Attic's log: {complaint}");
    }

    private static void SecondBoot(Simulator simulator, Transcript story)
    {
        simulator.ShutDown();
        story.Note("OpenSimulator shut down cleanly");
        simulator.Boot("ubODE", "ubODEMeshmerizer", "default { state_entry() { llNoSuchFunction(); } }");
        story.Note("OpenSimulator is up again, on ubODE");
    }
}

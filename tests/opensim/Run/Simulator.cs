using Agora.Testing;

namespace Agora.Run;

/// <summary>Someone with an account, or merely an owner of prims.</summary>
internal sealed record Account(string First, string Last, string Id)
{
    public const string Password = "loopback-only";

    public static readonly Account EstateOwner = new("Estate", "Owner", "00000000-0000-4000-8000-000000000001");
    public static readonly Account Manager = new("Estate", "Manager", "00000000-0000-4000-8000-000000000002");
    public static readonly Account Listed = new("Listed", "Builder", "00000000-0000-4000-8000-000000000003");
    public static readonly Account Ann = new("Ann", "Lee", "00000000-0000-4000-8000-000000000004");
    public static readonly Account Ben = new("Ben", "Roe", "00000000-0000-4000-8000-000000000005");
}

/// <summary>
/// A scratch copy of the simulator, with the module installed as docs/opensim.md says. Athens links
/// to the real service, Workshop to a stand-in, and Attic has a mistake in its settings.
/// </summary>
internal sealed class Simulator : IDisposable
{
    public const string LoginUrl = "http://127.0.0.1:9000/";
    public const int ServicePort = 50051;
    public const int StandInPort = 50052;

    private static readonly string[] Regions = ["Athens", "Workshop", "Attic"];

    // What a simulator that has been used keeps of its own set-up and state.
    private static readonly string[] NotCopied =
        ["OpenSim.ini", "Regions", "config", "addin-db-004", "ScriptEngines", "assetcache", "startup_commands.txt"];

    private readonly string bin;
    private ChildProcess? process;

    public Simulator(string readyBin, string scratch)
    {
        bin = Path.Combine(scratch, "bin");
        Copy(new DirectoryInfo(readyBin), bin);
        InstallModules();
        Configure();
    }

    /// <summary>What this boot has printed.</summary>
    public IEnumerable<string> Log => process?.Lines ?? [];

    /// <summary>What the module has logged for a region in this boot.</summary>
    public string[] ModuleLog(string region) =>
        [.. Log.Select(line => line.Split($"[AGORA]: {region}: ")).Where(parts => parts.Length == 2)
            .Select(parts => parts[1])];

    public void Boot(string physics, string mesher, string workshopController)
    {
        Write("config/physics.ini", $"[Startup]\nphysics = {physics}\nmeshing = {mesher}\n");
        Write("config/my_controller.lsl", workshopController);
        process?.Dispose();
        process = new ChildProcess("dotnet", ["OpenSim.dll", "-console=basic"], bin);
        Wait.Until("the simulator to boot", () => process.HasExited || Regions.All(IsOpen), 180);
        Check.That(!process.HasExited, "the simulator is running");
    }

    public void CreateAccount(Account account)
    {
        process!.Type(
            $"create user {account.First} {account.Last} {Account.Password} nobody@example.org {account.Id} Default");
        Wait.Until(
            $"{account.First}'s account",
            () => Log.Any(line => line.Contains($"Account {account.First} {account.Last} {account.Id} created")));
    }

    public void ShutDown()
    {
        process!.Type("shutdown");
        Check.Equal(0, process.Finish(), "the simulator's exit code");
        File.Move(Path.Combine(bin, "OpenSim.log"), Path.Combine(bin, $"OpenSim.{DateTime.UtcNow:HHmmss}.log"));
    }

    public void Dispose() => process?.Dispose();

    private static void Copy(DirectoryInfo from, string to)
    {
        Directory.CreateDirectory(to);
        foreach (FileSystemInfo entry in from.EnumerateFileSystemInfos())
        {
            if (NotCopied.Contains(entry.Name) || entry.Extension is ".db" or ".log")
            {
                continue;
            }

            if (entry is DirectoryInfo folder)
            {
                Copy(folder, Path.Combine(to, entry.Name));
            }
            else
            {
                File.Copy(entry.FullName, Path.Combine(to, entry.Name));
            }
        }
    }

    private bool IsOpen(string region) =>
        Log.Any(line => line.Contains($"{region} - LOGINS ENABLED", StringComparison.OrdinalIgnoreCase));

    private void InstallModules()
    {
        // On a first installation, overwriting one of the simulator's own files is an error.
        bool upgrade = File.Exists(Path.Combine(bin, "Agora.RegionModule.dll"));
        foreach (string file in Directory.GetFiles(Repo.PathOf("build/module")))
        {
            File.Copy(file, Path.Combine(bin, Path.GetFileName(file)), overwrite: upgrade);
        }

        File.Copy(
            Repo.PathOf("build/dotnet/bin/Agora.Fixture/release/Agora.Fixture.dll"),
            Path.Combine(bin, "Agora.Fixture.dll"));
    }

    private void Configure()
    {
        string[] examples = ["OpenSim.ini", "config-include/StandaloneCommon.ini", "config-include/FlotsamCache.ini"];
        foreach (string file in examples)
        {
            File.Copy(Path.Combine(bin, $"{file}.example"), Path.Combine(bin, file), overwrite: true);
        }

        Write("config/Agora.ini", Repo.Read("deploy/Agora.ini"));
        Write("config/test.ini", Repo.AsNotepadSaves($"""
            [Estates]
            DefaultEstateName = Test
            DefaultEstateOwnerName = {Account.EstateOwner.First} {Account.EstateOwner.Last}
            DefaultEstateOwnerUUID = {Account.EstateOwner.Id}
            DefaultEstateOwnerEMail = nobody@example.org
            DefaultEstateOwnerPassword = {Account.Password}
            [Terrain]
            InitialTerrain = flat
            [Map]
            GenerateMaptiles = false

            ; Everyone may make an NPC and speak through it, so that only our own guards are tested.
            [OSSL]
            Allow_osNpcCreate = true
            Allow_osNpcSay = true

            [Agora Workshop]
            service = 127.0.0.1:{StandInPort}
            TrustedOwners = {Guid.NewGuid()}, {Account.Listed.Id}
            ControllerScript = config/my_controller.lsl
            [Agora Attic]
            Servise = 127.0.0.1:{StandInPort}
            """));
        Write("Regions/Regions.ini", string.Concat(Regions.Select((name, i) => $"""
            [{name}]
            RegionUUID = 00000000-0000-4000-8000-00000000010{i}
            Location = {1000 + (10 * i)},1000
            InternalAddress = 127.0.0.1
            InternalPort = {9000 + i}
            ExternalHostName = 127.0.0.1

            """)));
    }

    private void Write(string file, string text)
    {
        string path = Path.Combine(bin, file);
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        File.WriteAllText(path, text);
    }
}

using System.IO.Compression;
using System.Text.RegularExpressions;
using Agora.Testing;

namespace Agora.Run;

internal enum Physics
{
    BulletSim,
    UbOde,
}

/// <summary>
/// A scratch copy of the simulator, with stock settings and flat ground. Set its properties, then call
/// <see cref="Boot"/>. Its regions and accounts outlast a boot. Disposing kills it.
/// </summary>
internal sealed class Simulator : IDisposable
{
    public const string LoginUrl = "http://127.0.0.1:9000/";
    public const int ServicePort = 50051;
    public const int StandInPort = 50052;

    // What a simulator that has been used keeps of its own set-up and state.
    private static readonly string[] NotCopied =
        ["OpenSim.ini", "Regions", "config", "addin-db-004", "ScriptEngines", "assetcache", "startup_commands.txt"];

    private static readonly string[] NotYet = ["Not started yet.", "Waiting for an archive"];

    private readonly string scratch;
    private readonly string[] regions;
    private readonly HashSet<Account> accounts = [Account.EstateOwner];
    private ChildProcess? process;

    public Simulator(string scratch, params string[] regions)
    {
        this.scratch = scratch;
        this.regions = regions;
        Copy(new DirectoryInfo(ChildProcess.Setting("OPENSIM_BIN")), Bin);
        string[] examples = ["OpenSim.ini", "config-include/StandaloneCommon.ini", "config-include/FlotsamCache.ini"];
        foreach (string file in examples)
        {
            File.Copy(Path.Combine(Bin, $"{file}.example"), Path.Combine(Bin, file), overwrite: true);
        }
    }

    public string Bin => Path.Combine(scratch, "bin");

    /// <summary>Whether our module is installed, as docs/opensim.md says.</summary>
    public bool WithModule { get; init; } = true;

    /// <summary>The side of each region.</summary>
    public int RegionMetres { get; init; } = 256;

    /// <summary>For the next boot.</summary>
    public Physics Physics { get; set; }

    /// <summary>Sections that override all other settings, for the next boot.</summary>
    public string Ini { get; set; } = "";

    public ChildProcess Process => process ?? throw new InvalidOperationException("the simulator was not booted");

    /// <summary>What this boot has printed.</summary>
    public IEnumerable<string> Log => process?.Lines ?? [];

    /// <summary>What the module has logged for a region in this boot.</summary>
    public string[] ModuleLog(string region) =>
        [.. Log.Select(line => line.Split($"[AGORA]: {region}: ")).Where(parts => parts.Length == 2)
            .Select(parts => parts[1])];

    /// <summary>Waits for the one line of the module's that holds <paramref name="words"/>, and returns it.</summary>
    public string Logged(string region, string words) => Wait.For(
        $"\"{words}\" in {region}'s log", () => ModuleLog(region).SingleOrDefault(line => line.Contains(words)));

    /// <summary>Starts it, and waits until every region is open.</summary>
    public void Boot()
    {
        if (process is null)
        {
            InstallModules();
        }

        Configure();
        process?.Dispose();

        // A shell's background jobs ignore SIGINT, and pass that on.
        string[] command = ["--default-signal=INT", "dotnet", "OpenSim.dll", "-console=basic"];
        process = new ChildProcess("env", command, Bin, Path.Combine(scratch, "simulator.log"));
        Wait.Until("the simulator to boot", () => process.HasExited || regions.All(IsOpen), 180);
        Check.That(!process.HasExited, "the simulator is running");
    }

    /// <summary>
    /// Types a console command, and returns the first later line that holds <paramref name="answer"/>. For two
    /// seconds after a boot or an archive the module refuses commands, so then it is typed again.
    /// </summary>
    public string Command(string line, string answer, double seconds = 60)
    {
        int before = Log.Count();
        string? Answer()
        {
            string[] lines = [.. Log.Skip(before)];
            string? found = lines.FirstOrDefault(each => each.Contains(answer, StringComparison.Ordinal));
            if (found is null && lines.Any(each => NotYet.Any(each.Contains)))
            {
                Thread.Sleep(500);
                before = Log.Count();
                Process.Type(line);
            }

            return found;
        }

        Process.Type(line);
        try
        {
            return Wait.For($"\"{answer}\" after \"{line}\"", Answer, seconds);
        }
        catch (TimeoutException silence)
        {
            string printed = string.Join('\n', Log.Skip(before).Take(8));
            throw new TimeoutException($"{silence.Message}; it printed:\n{printed}");
        }
    }

    /// <summary>Logs a real client in, making its account if need be.</summary>
    public Visitor Visit(Account account, string region, int x, int y)
    {
        CreateAccount(account);
        return new Visitor(account, region, x, y);
    }

    public void CreateAccount(Account account)
    {
        lock (accounts)
        {
            if (accounts.Add(account))
            {
                string name = $"{account.First} {account.Last}";
                Command(
                    $"create user {name} {Account.Password} nobody@example.org {account.Id} Default",
                    $"Account {name} {account.Id} created");
            }
        }
    }

    /// <summary>Stops it as its operator would, from the console.</summary>
    public void ShutDown()
    {
        Process.Type("shutdown");
        Check.Equal(0, Process.Finish(), "the simulator's exit code");
    }

    /// <summary>Stops it as a service manager would, with SIGTERM.</summary>
    public void Terminate() => Process.Terminate();

    /// <summary>Stops it with the signal that <c>docker compose stop</c> would send.</summary>
    public void StopAsComposeDoes()
    {
        Match set = Regex.Match(Repo.Read("docker-compose.yml"), @"\n  opensim:\n(?:    .*\n)*? +stop_signal: SIG(\w+)");
        Process.Signal(set.Success ? set.Groups[1].Value : "TERM");
        Process.Finish();
    }

    /// <summary>Stops it as a power cut would.</summary>
    public void Kill() => Process.Kill();

    /// <summary>Writes a file under the simulator's bin/.</summary>
    public void Write(string file, string text)
    {
        string path = Path.Combine(Bin, file);
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        File.WriteAllText(path, text);
    }

    public void Dispose() => process?.Dispose();

    private static void Copy(DirectoryInfo from, string to)
    {
        Directory.CreateDirectory(to);
        foreach (FileSystemInfo entry in from.EnumerateFileSystemInfos())
        {
            // The copy may come from a simulator that has our module already.
            if (NotCopied.Contains(entry.Name) || entry.Extension is ".db" or ".log"
                || entry.Name.StartsWith("Agora", StringComparison.OrdinalIgnoreCase))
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
        File.Copy(
            Repo.PathOf("build/dotnet/bin/Agora.Fixture/release/Agora.Fixture.dll"),
            Path.Combine(Bin, "Agora.Fixture.dll"));
        if (!WithModule)
        {
            return;
        }

        // On a first installation, overwriting one of the simulator's own files is an error.
        bool upgrade = File.Exists(Path.Combine(ChildProcess.Setting("OPENSIM_BIN"), "Agora.RegionModule.dll"));
        ZipFile.ExtractToDirectory(Repo.PathOf("build/agora-module.zip"), Bin, overwriteFiles: upgrade);
    }

    private void Configure()
    {
        bool bullet = Physics == Physics.BulletSim;
        Write("config/harness.ini", $"""
            [Startup]
            physics = {(bullet ? "BulletSim" : "ubODE")}
            meshing = {(bullet ? "Meshmerizer" : "ubODEMeshmerizer")}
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
            """);
        Write("config/story.ini", Repo.AsNotepadSaves(Ini));
        Write("Regions/Regions.ini", string.Concat(regions.Select((name, i) => $"""
            [{name}]
            RegionUUID = 00000000-0000-4000-8000-0000000001{i:00}
            Location = {1000 + (20 * i)},1000
            SizeX = {RegionMetres}
            SizeY = {RegionMetres}
            InternalAddress = 127.0.0.1
            InternalPort = {9000 + i}
            ExternalHostName = 127.0.0.1

            """)));
    }
}

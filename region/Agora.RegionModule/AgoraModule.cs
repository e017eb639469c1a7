using Agora.Body;
using Agora.Body.Geometry;
using Agora.Body.Link;
using Agora.RegionModule.Archives;
using Agora.RegionModule.Geometry;
using Agora.RegionModule.Marking;
using Agora.RegionModule.Things;
using Agora.V1;
using Mono.Addins;
using Nini.Config;
using OpenSim;
using OpenSim.Region.Framework.Interfaces;
using OpenSim.Region.Framework.Scenes;

// Without the dependency, the simulator loads the module on its first boot and never again.
[assembly: Addin("Agora.RegionModule", "1.0")]
[assembly: AddinDependency("OpenSim.Region.Framework", VersionInfo.VersionNumber)]

namespace Agora.RegionModule;

/// <summary>Links a region to the Agora service. The simulator makes one for each of its regions.</summary>
[Extension(Path = "/OpenSim/RegionModules", NodeName = "RegionModule", Id = "AgoraModule")]
public sealed class AgoraModule : INonSharedRegionModule, IDisposable
{
    /// <summary>Time for objects to announce themselves, so that the first snapshot has them.</summary>
    private const int RollCallFrames = 22;

    // Held while the driver is started or stopped, and throughout an archive.
    private readonly object gate = new();
    private IConfigSource? config;
    private Func<RegionDriver>? makeDriver;
    private SceneWorld? world;
    private RegionDriver? driver;
    private GeometryUploader? uploader;
    private MarkingWatch? marking;
    private int framesSinceReady;

    public string Name => "Agora";

    public Type? ReplaceableInterface => null;

    /// <summary>For the console. Null unless the module is running in this region.</summary>
    internal ConsoleCommands? Commands { get; private set; }

    internal string WhyNotRunning { get; private set; } = "Not started yet.";

    public void Initialise(IConfigSource source) => config = source;

    public void AddRegion(Scene scene) => scene.RegisterModuleInterface(this);

    public void RegionLoaded(Scene scene)
    {
        var log = new RegionLog(scene.Name);
        scene.EventManager.OnRegionHeartbeatEnd += OnFrameEnd;
        ArchiveWatch.Install(scene);
        try
        {
            if (config is null || ModuleSettings.Read(config, scene.Name) is not { } settings)
            {
                WhyNotRunning = "Switched off. Set [Agora] Enabled = true, and restart the simulator.";
                return;
            }

            var loaded = new SceneWorld(scene, settings, log, wake: () => driver?.Wake());
            var hello = new Hello
            {
                Region = scene.Name,
                RegionId = scene.RegionInfo.RegionID.ToString(),
                Body = $"OpenSimulator {RunningVersion()}",
                Capabilities = { SceneWorld.Capabilities },
                RegionSize = new Vector { X = scene.RegionInfo.RegionSizeX, Y = scene.RegionInfo.RegionSizeY },
                SendsGeometry = true,
                TakesMotions = true,
            };
            world = loaded;
            bool isNamed = SettingSources.Mention(config, scene.Name);
            var link = new LinkOptions(settings.Service)
            {
                Credentials = settings.Credentials,
                WhyWait = () => isNamed || loaded.IsInhabited || IsAlone(scene) ? null : NoCast(scene),
            };
            makeDriver = () =>
            {
                var started = new RegionDriver(loaded, hello, link, log);
                marking = new MarkingWatch(scene, loaded.Objects, started, link, log);
                Commands = new ConsoleCommands(scene, loaded, started, marking, link, settings, log);
                var solids = new SceneSolids(scene, loaded.Objects.DoorsAndGoods);
                uploader = new GeometryUploader(scene.Name, solids, link, () => started.CurrentLink, log);
                return started;
            };

            // A closing scene empties itself before it removes its modules. The service must not
            // hear that every object was deleted.
            scene.EventManager.OnSceneShuttingDown += RemoveRegion;
        }
        catch (SetupException mistake)
        {
            log.Warn(WhyNotRunning = $"Not started: {mistake.Message}");
        }
    }

    public void RemoveRegion(Scene scene)
    {
        scene.EventManager.OnRegionHeartbeatEnd -= OnFrameEnd;
        scene.EventManager.OnSceneShuttingDown -= RemoveRegion;
        Dispose();
    }

    public void Close() => Dispose();

    public void Dispose()
    {
        lock (gate)
        {
            StopDriver();
            world?.Dispose();
            (makeDriver, world) = (null, null);
        }
    }

    /// <summary>Ends the link for as long as an archive is written or read, and then starts as at a boot.</summary>
    internal object? StandAside(Func<object?> archive)
    {
        lock (gate)
        {
            if (world is null)
            {
                return archive();
            }

            (WhyNotRunning, framesSinceReady) = ("Waiting for an archive to be written or read.", 0);
            StopDriver();
            return world.StandAside(archive);
        }
    }

    // Those in which the module is switched off do not count.
    private static bool IsAlone(Scene scene) => SceneManager.Instance.Scenes.All(
        other => other == scene || other.RequestModuleInterface<AgoraModule>()?.world is null);

    private static string NoCast(Scene scene) =>
        "No cast so far. Of several regions, one gets a cast when it is furnished, when a prim in it is marked with a "
        + $"description such as `agora: bench`, or when Agora.ini has a section [Agora {scene.Name}].";

    private static string RunningVersion() => typeof(VersionInfo).Assembly.GetName().Version?.ToString() ?? "";

    // A builder's objects come back even if the module has been switched off since the crash.
    private void Recover(Scene scene)
    {
        using Custody? standIn = world is null ? new Custody(scene, new RegionLog(scene.Name)) : null;
        Custody custody = standIn ?? world!.Custody;
        custody.TryTo(() => custody.Recover(madeToo: standIn is null));
    }

    private void StopDriver()
    {
        Commands = null;
        marking?.Dispose();
        uploader?.Dispose();
        driver?.Dispose();
        (marking, uploader, driver) = (null, null, null);
    }

    // Stepping between frames sees each position once, and keeps out of the physics engine's way.
    private void OnFrameEnd(Scene scene)
    {
        if (driver is { } running)
        {
            running.Wake();
        }
        else if (scene.Ready && Monitor.TryEnter(gate))
        {
            try
            {
                StartByFrames(scene);
            }
            finally
            {
                Monitor.Exit(gate);
            }
        }
    }

    private void StartByFrames(Scene scene)
    {
        if (++framesSinceReady == 1)
        {
            Recover(scene);
            world?.CallTheRoll();
        }
        else if (framesSinceReady == RollCallFrames)
        {
            driver = makeDriver?.Invoke();
        }
    }
}

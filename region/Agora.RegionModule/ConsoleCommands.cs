using System.Diagnostics;
using System.Globalization;
using Agora.Body;
using Agora.Body.Commands;
using Agora.Body.Link;
using Agora.RegionModule.Furnishing;
using Agora.RegionModule.Marking;
using Agora.V1;
using Grpc.Core;
using Grpc.Net.Client;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>
/// What the console's commands do in one running region. Each returns its answer or throws
/// <see cref="RefusalException"/>, and waits while the driver's thread does the work.
/// </summary>
internal sealed class ConsoleCommands(
    Scene scene,
    SceneWorld world,
    RegionDriver driver,
    MarkingWatch marking,
    LinkOptions link,
    ModuleSettings settings,
    RegionLog log)
{
    private static readonly TimeSpan ServicePatience = TimeSpan.FromSeconds(30);

    private readonly Furnisher furnisher = new(scene, log);
    private (uint Frame, TimeSpan Busy, long Timestamp) lastStatus =
        (scene.Frame, TimeSpan.Zero, Stopwatch.GetTimestamp());

    public string Status()
    {
        string[] own = driver.Call<string[]>(() => [driver.LinkStatus, Npcs(), Objects(), Shelf(), Cost()]);
        return string.Join("\n  ", own.Concat(marking.Status()));
    }

    public string Spots() => marking.ToggleMarkers();

    /// <param name="place">The words for the plan's middle, if there are any.</param>
    public string Furnish(string[] place)
    {
        OpenMetaverse.Vector2? middle = place.Length > 0 ? ReadPlace(string.Join(' ', place)) : null;
        GetFurnishingResponse plan = FetchPlan();
        marking.HideMarkers();
        List<SceneObjectGroup> built = driver.Call(() =>
        {
            List<SceneObjectGroup> furniture = furnisher.Furnish(
                plan, middle, mayStay: thing => thing == world.Library.Prim || world.Custody.IsMade(thing));

            // They may be inside a wall now.
            world.Goods.DeleteAll();
            return furniture;
        });

        // So may the cast. A step later, that includes those whom the service asked for during the work.
        driver.Call(() => world.Cast.Dismiss(_ => true));

        // A slow disk keeps only the console waiting.
        built.ForEach(scene.ForceSceneObjectBackup);
        return $"Furnished with {built.Count} objects of {built.Sum(thing => thing.PrimCount)} prims.";
    }

    public string Clear() => driver.Call(() =>
    {
        int made = world.Goods.Count;
        world.Handling.PutBack();
        int furnished = furnisher.Clear();
        if (furnished > 0)
        {
            // The ground that they stood on may be under water now.
            world.Cast.Dismiss(_ => true);
        }

        world.Objects.SurveyAll();
        return $"Cleared {furnished} furnished objects, and {made} that agents made."
            + (furnisher.IsReplaced ? " Furniture from an archive stays, with its ground, until you delete it." : "");
    });

    /// <param name="name">Of a role or a character.</param>
    public string SaveLook(string name, string first, string last) => driver.Call(() =>
    {
        ScenePresence model = scene.GetScenePresences().Find(avatar => avatar.IsPresent()
            && avatar.Name.Equals($"{first} {last}", StringComparison.OrdinalIgnoreCase))
            ?? throw new RefusalException($"{first} {last} is not in the region");
        world.Wardrobe.Save(name, model);
        world.Cast.Dismiss(npc => Library.Same(npc.Role, name) || Library.Same(npc.Character, name));
        return $"Saved the look of {model.Name} as \"{name}\" in {Locate(world.Library.Prim!)}.";
    });

    // As typed, or as pasted from a viewer: <60.5, 190, 21>.
    private static OpenMetaverse.Vector2 ReadPlace(string text) =>
        text.Split(" ,<>()".ToCharArray(), StringSplitOptions.RemoveEmptyEntries)
            .Select(word => float.TryParse(word, CultureInfo.InvariantCulture, out float metres) ? metres : float.NaN)
            .ToArray() is [var x, var y, ..] and { Length: <= 3 } numbers && numbers.All(metres => Math.Abs(metres) < 1e6)
            ? new(x, y)
            : throw new RefusalException($"expected the place for the plan's middle, such as 60 190, and found {text}");

    private static string Locate(SceneObjectGroup thing) => $"\"{thing.Name}\" at {thing.AbsolutePosition}";

    private static string Listed(string heading, IEnumerable<string> items) =>
        items.Any() ? $"; {heading}: {string.Join(", ", items)}" : "";

    private GetFurnishingResponse FetchPlan()
    {
        using GrpcChannel channel = link.Credentials.OpenChannel(link.Address);
        try
        {
            return new Bridge.BridgeClient(channel).GetFurnishing(
                new GetFurnishingRequest { Region = scene.Name }, deadline: DateTime.UtcNow + ServicePatience);
        }
        catch (RpcException error)
        {
            throw new RefusalException(error.StatusCode switch
            {
                StatusCode.FailedPrecondition or StatusCode.ResourceExhausted => error.Status.Detail,
                StatusCode.Unimplemented => "the service is older than this module",
                _ => $"the plan comes from the service. {driver.LinkStatus.TrimEnd('.')}",
            });
        }
    }

    private string Npcs() =>
        $"NPCs: {world.Cast.Members.Count()}, of which {world.Cast.Members.Count(npc => npc.IsAdopted)} adopted; "
        + (settings.NpcCap > 0 ? $"[NPC] MaxNumberNPCsPerScene = {settings.NpcCap}" : "no cap")
        + Listed("waiting for room", world.Cast.Waiting);

    private string Objects() =>
        $"Objects: {world.Objects.Entities.Count()} known, "
        + $"{world.Objects.Entities.Count(thing => thing.HolderId.Length > 0)} held, "
        + $"{world.Goods.Count} made by agents; [Agora] MaxMadeObjects = {world.Goods.Cap}";

    private string Shelf() => world.Library.Prim is { } prim
        ? $"Library: {Locate(prim)}{Listed("missing", world.Library.Missing)}"
        : $"Library: none; no trusted owner has a prim named \"{world.Library.Name}\"";

    private string Cost()
    {
        (uint frame, TimeSpan busy, long timestamp) = lastStatus;
        lastStatus = (scene.Frame, driver.BusyTime, Stopwatch.GetTimestamp());
        double frames = Math.Max(1, lastStatus.Frame - frame);
        double seconds = Stopwatch.GetElapsedTime(timestamp).TotalSeconds;
        double ms = (lastStatus.Busy - busy).TotalMilliseconds / frames;
        return FormattableString.Invariant(
            $"Last {seconds:0} s: {frames / seconds:0.0} frames a second; the module took {ms:0.00} ms a frame");
    }
}

using System.Text;
using OpenMetaverse;
using OpenSim.Framework;
using OpenSim.Region.Framework.Scenes;
using PermissionMask = OpenSim.Framework.PermissionMask;

namespace Agora.RegionModule;

/// <summary>
/// The prim in which a builder keeps animations, sounds, appearance notecards, goods and tools. Names
/// are matched in any letter case, and a space matches an underscore. Only the driver's thread may call it.
/// </summary>
internal sealed class Library(Scene scene, string primName, Func<UUID, bool> isTrusted, RegionLog log)
{
    private const long SearchEveryMs = 2000;

    private readonly SortedSet<string> missing = [];
    private SceneObjectGroup? found;
    private long searchDue;

    public string Name => primName;

    /// <summary>What was asked for in vain, such as <c>animation "juggle"</c>.</summary>
    public IEnumerable<string> Missing => missing;

    public SceneObjectGroup? Prim
    {
        get
        {
            if (!IsLibrary(found))
            {
                found = null;
            }

            if (found is null && Environment.TickCount64 >= searchDue)
            {
                searchDue = Environment.TickCount64 + SearchEveryMs;
                found = scene.GetSceneObjectGroups().Find(IsLibrary);
            }

            return found;
        }
    }

    public TaskInventoryItem? Find(AssetType type, string name)
    {
        TaskInventoryItem? item = Prim?.RootPart.Inventory.GetInventoryItems()
            .Find(item => item.Type == (int)type && Same(item.Name, name));
        if (item is not null)
        {
            missing.Remove(Describe(type, name));
        }

        return item;
    }

    /// <summary>Logs it once, if the builder has a library at all.</summary>
    public void ReportMissing(AssetType type, string name, string consequence)
    {
        missing.Add(Describe(type, name));
        if (Prim is not null)
        {
            log.WarnOnce($"\"{primName}\" has no {Describe(type, name)}: {consequence}.");
        }
    }

    /// <summary>
    /// Returns a copy of an object, phantom and in no scene yet, or null if there is none of that name.
    /// </summary>
    public SceneObjectGroup? Rez(string name, string without = "a plain prim stands in")
    {
        if (Find(AssetType.Object, name) is not { } item
            || !Prim!.RootPart.Inventory.GetRezReadySceneObjects(item, out var copies, out _, out _, out _)
            || copies is not [SceneObjectGroup copy])
        {
            ReportMissing(AssetType.Object, name, without);
            return null;
        }

        if ((item.CurrentPermissions & (uint)PermissionMask.Copy) == 0)
        {
            log.WarnOnce($"\"{item.Name}\" in \"{primName}\" may not be copied: {without}.");
            return null;
        }

        copy.ClearPartAttachmentData();
        copy.ForEachPart(prim =>
        {
            prim.RemFlag(PrimFlags.Physics | PrimFlags.TemporaryOnRez);
            prim.AddFlag(PrimFlags.Phantom);
        });
        return copy;
    }

    /// <summary>The same for something that the scenario has a shape for, and so is not missed.</summary>
    public SceneObjectGroup? RezIfThere(string name) =>
        Find(AssetType.Object, name) is null ? null : Rez(name, "the scenario's shape stands in");

    /// <summary>Returns null if the asset service does not have it.</summary>
    public string? ReadNotecard(TaskInventoryItem item) => scene.AssetService.Get(item.AssetID.ToString()) is { } asset
        ? string.Join('\n', SLUtil.ParseNotecardToArray(asset.Data))
        : null;

    /// <summary>
    /// Replaces any notecard of that name. If there is no library, makes one at <paramref name="spare"/>.
    /// </summary>
    public void WriteNotecard(string name, string text, Vector3 spare)
    {
        searchDue = 0;
        SceneObjectPart shelf = (found = Prim ?? MakePrim(spare)).RootPart;
        var asset = new AssetBase(UUID.Random(), name, (sbyte)AssetType.Notecard, shelf.OwnerID.ToString())
        {
            Data = Encoding.UTF8.GetBytes(
                "Linden text version 2\n{\nLLEmbeddedItems version 1\n{\ncount 0\n}\n"
                + $"Text length {Encoding.UTF8.GetByteCount(text)}\n{text}}}"),
        };
        scene.AssetService.Store(asset);
        if (Find(AssetType.Notecard, name) is { } old)
        {
            shelf.Inventory.RemoveInventoryItem(old.ItemID);
        }

        var item = new TaskInventoryItem
        {
            ItemID = UUID.Random(),
            AssetID = asset.FullID,
            Name = name,
            Description = "",
            Type = (int)AssetType.Notecard,
            InvType = (int)InventoryType.Notecard,
            OwnerID = shelf.OwnerID,
            CreatorID = shelf.OwnerID,
            BasePermissions = (uint)PermissionMask.All,
            CurrentPermissions = (uint)PermissionMask.All,
            NextPermissions = (uint)PermissionMask.All,
        };
        shelf.Inventory.AddInventoryItem(item, allowedDrop: false);
        scene.ForceSceneObjectBackup(found);
        missing.Remove(Describe(AssetType.Notecard, name));
    }

    public static bool Same(string one, string other) =>
        one.Trim().Replace(' ', '_').Equals(other.Trim().Replace(' ', '_'), StringComparison.OrdinalIgnoreCase);

    private static string Describe(AssetType type, string name) => $"{type.ToString().ToLowerInvariant()} \"{name}\"";

    private bool IsLibrary(SceneObjectGroup? candidate) =>
        candidate is { IsDeleted: false, IsAttachment: false }
        && candidate.Name.AsSpan().Trim().Equals(primName, StringComparison.OrdinalIgnoreCase)
        && isTrusted(candidate.OwnerID);

    private SceneObjectGroup MakePrim(Vector3 position)
    {
        SceneObjectGroup box = Furnishing.Carpenter.Join(
            primName,
            scene.RegionInfo.EstateSettings.EstateOwner,
            [new Furnishing.Plank("Box", position, new Vector3(0.5f), 0, Body.Dye.For(primName), Solid: false)]);
        scene.AddNewSceneObject(box, attachToBackup: true);
        return box;
    }
}

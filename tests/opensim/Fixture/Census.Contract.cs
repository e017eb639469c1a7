namespace Agora.Fixture;

/// <summary>The answer is a <see cref="SeenObject"/> for every object in the region, worn or not.</summary>
internal sealed record Census;

/// <param name="Wearer">An avatar's name, or "".</param>
/// <param name="Contents">The names of the items in its root prim.</param>
internal sealed record SeenObject(
    string Id, string Name, string Owner, string Wearer, Point Root, int Prims, string[] Contents, int RunningScripts);

/// <summary>The answer is the ground's height.</summary>
internal sealed record GroundAt(int X, int Y);

/// <summary>Lets no one but the parcel's owner put anything down.</summary>
internal sealed record ForbidBuilding;

/// <summary>Takes an object out of the region and into a prim's contents, under its own name.</summary>
internal sealed record Shelve(string Id, string Shelf);

/// <summary>
/// Puts a notecard, or with no text an animation or a sound, into a prim. The answer is the asset's id.
/// </summary>
internal sealed record Deposit(string Shelf, string Name, string? Text, bool IsSound = false);

/// <summary>
/// Takes an object out of the region. The answer is the text of an appearance notecard that wears it.
/// </summary>
internal sealed record Wearable(string Id);

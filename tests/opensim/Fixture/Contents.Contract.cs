namespace Agora.Fixture;

/// <summary>Saves a notecard in a prim, in place of any of that name.</summary>
internal sealed record PutNotecard(string Id, string Name, string Text);

/// <summary>Drops a small box that holds a script into a prim.</summary>
internal sealed record PutObject(string Id, string Name, string Script);

/// <summary>Saves a script in a prim. The answer is a <see cref="Placed"/>.</summary>
internal sealed record PutScript(string Id, string Script);

/// <summary>Saves every object now, as the simulator does every few minutes.</summary>
internal sealed record SaveObjects;

/// <summary>The answer is a <see cref="Counted"/> for each object, worn or not.</summary>
internal sealed record ListObjects;

/// <param name="Wearer">An avatar's id, or "".</param>
internal sealed record Counted(string Id, string Name, string Description, Point Centre, string Wearer);

namespace Agora.Fixture;

/// <summary>Types into a prim's description.</summary>
internal sealed record Caption(string Id, string Text);

/// <summary>The answer is the floating text of each object of this name.</summary>
internal sealed record FloatingTexts(string Name);

namespace Agora.Fixture;

/// <summary>Saves a script in a prim that is already there. The answer is a <see cref="Placed"/>.</summary>
internal sealed record PutScript(string Id, string Script);

/// <summary>Saves every object now, as the simulator does every few minutes.</summary>
internal sealed record SaveObjects;

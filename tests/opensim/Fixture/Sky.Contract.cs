namespace Agora.Fixture;

/// <summary>Stops the region's sky where the stock one is after this part of its day.</summary>
internal sealed record FixSky(float Part);

namespace Agora.Fixture;

internal enum Cut
{
    Box,
    Cylinder,
    Sphere,

    /// <summary>A box with a square hole along its Z axis, of half its width.</summary>
    Tube,

    /// <summary>A box that is nine tenths hollow, and lacks the western half of its southern side.</summary>
    Room,

    /// <summary>A sculpted pillar that fills the cylinder of its size.</summary>
    Sculpt,

    /// <summary>An uploaded mesh: two piers along X, each a quarter of its length, under a lintel.</summary>
    Arch,

    /// <summary>The same, with the physics shape that an upload has by default.</summary>
    ConvexArch,
}

/// <param name="TiltDegrees">About its own X axis.</param>
internal sealed record Stone(
    Cut Cut, Point Centre, Point Size, double TurnDegrees = 0, string? Script = null, double TiltDegrees = 0);

/// <summary>A linkset whose root is its first stone, which gets the scripts.</summary>
internal sealed record Masonry(string Name, Stone[] Stones)
{
    public string[] Scripts { get; init; } = [];

    public bool Phantom { get; init; }
}

/// <summary>Rezzes linksets for the estate's owner. The answer is a <see cref="Placed"/> for each.</summary>
internal sealed record Erect(Masonry[] Works);

/// <summary>The answer is a <see cref="Footage"/> of the frames since the last such request.</summary>
internal sealed record Film;

/// <param name="Tracks">By avatar's name, where its middle was at the end of each frame.</param>
/// <param name="LongestFrameMs">From the end of one frame to the end of the next, which takes 91 ms at best.</param>
internal sealed record Footage(Dictionary<string, List<Point>> Tracks, int Frames, double LongestFrameMs);

namespace Agora.Fixture;

// What the run and the fixture module say to each other: a request is posted as JSON to
// FixtureAddress.Url + REGION/TYPE.

internal static class FixtureAddress
{
    public const string Url = "http://127.0.0.1:9100/";
}

internal sealed record Point(double X, double Y, double Z);

/// <summary>Sets the sun to an hour of daylight, names an estate manager, and may bar the parcel to other people's scripts.</summary>
internal sealed record Prepare(double Hour, string Manager, bool BarOtherScripts);

/// <summary>Rezzes a box. The answer is a <see cref="Placed"/>.</summary>
internal sealed record Place(string Name, string Owner, Point Centre, Point Size)
{
    public string? Script { get; init; }

    public double TurnDegrees { get; init; }

    public bool Phantom { get; init; }

    /// <summary>Links a second box of the same size, this far from the first.</summary>
    public Point? Twin { get; init; }
}

internal sealed record Placed(string Id, string[] ScriptErrors);

internal sealed record Move(string Id, Point Centre)
{
    /// <summary>Null leaves it turned as it is.</summary>
    public double? HeadingRadians { get; init; }
}

/// <summary>Deletes every script of a prim.</summary>
internal sealed record RemoveScript(string Id);

/// <summary>Deletes an object, or kicks an avatar out.</summary>
internal sealed record Remove(string Id);

/// <summary>The answer is a <see cref="Seen"/>.</summary>
internal sealed record Look;

/// <param name="SunHeight">The sine of the sun's angle above the horizon.</param>
/// <param name="ObjectChat">What objects said on any channel or to their owners, and script errors.</param>
internal sealed record Seen(string Physics, double SunHeight, SeenAvatar[] Avatars, Line[] ObjectChat);

/// <param name="Seat">An object's id, "ground" or "".</param>
internal sealed record SeenAvatar(
    string Id,
    string Name,
    bool IsNpc,
    Point Middle,
    double HeadingRadians,
    double Speed,
    string Seat,
    string[] Animations,
    Worn[] Attachments);

internal sealed record Worn(string Id, string Name, int RunningScripts);

internal sealed record Line(string SpeakerId, string Speaker, string Text, string Volume);

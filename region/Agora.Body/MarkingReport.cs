using System.Globalization;
using Agora.V1;

namespace Agora.Body;

/// <summary>The service's review of a region's marking, in words for the console.</summary>
public static class MarkingReport
{
    public const string FirstSteps =
        "Type `agora furnish` to build the scenario's own town, or mark yours: type `agora: bench` or "
        + "`agora: well` into a prim's description. `agora status` lists what the cast needs.";

    public static string Line(MarkingMistake mistake) => string.Create(
        CultureInfo.InvariantCulture,
        $"\"{mistake.DisplayName}\" at <{mistake.Position.X:0}, {mistake.Position.Y:0}, {mistake.Position.Z:0}>: "
        + $"{mistake.Text}");

    public static IEnumerable<string> Lines(ReviewMarkingResponse review) =>
    [
        $"Spots: {review.Spots.Count}, of which no one can reach {review.Spots.Count(spot => spot.Trouble.Length > 0)}",
        .. Listed("Mistakes", review.Mistakes.Select(Line)),
        .. Listed("Still lacking", review.Lacks),
    ];

    private static IEnumerable<string> Listed(string heading, IEnumerable<string> items) =>
        items.Any() ? [$"{heading}:", .. items.Select(item => $"  {item}")] : [$"{heading}: none"];
}

using Agora.V1;

namespace Agora.Body.Scripts;

/// <summary>
/// A prim's description such as <c>agora: bench</c>. The service reads it; a body needs only two of its words.
/// </summary>
public static class TypedMark
{
    private const string Prefix = "agora:";

    // What an Interface Unit leaves on the objects that it rezzes.
    private static readonly string[] UnitsOwn = ["agora:goods:", "agora:copy"];

    public static bool IsOne(string? text) =>
        text.AsSpan().TrimStart().StartsWith(Prefix, StringComparison.OrdinalIgnoreCase)
        && !UnitsOwn.Any(own => text!.StartsWith(own, StringComparison.Ordinal));

    /// <param name="text">One of which <see cref="IsOne"/> is true.</param>
    public static Entity Model(string text)
    {
        string[] words = text.TrimStart()[Prefix.Length..].Split(';')[0].Replace(',', ' ').Split();
        bool Has(string word) => words.Contains(word, StringComparer.OrdinalIgnoreCase);
        return new Entity
        {
            Type = EntityType.Object,
            Description = text,
            Portable = Has("portable") && !Has("location"),
            Mark = Has("door") ? Mark.Door : Mark.Unspecified,
        };
    }
}

using System.Globalization;
using System.Text.RegularExpressions;
using Agora.V1;

namespace Agora.Body.Scripts;

/// <summary>What <c>object.lsl</c> says of its prim.</summary>
public sealed partial class ObjectDescription
{
    private const int HeadFields = 3;
    private const int SpotFields = 5;

    private readonly EntityType type;
    private readonly string kind;
    private readonly string name;

    // Relative to the middle of the object's underside, and to its heading.
    private readonly List<Spot> spots;

    private ObjectDescription(string[] fields)
    {
        type = fields[0] == "location" ? EntityType.Location : EntityType.Object;
        kind = Symbol("KIND", fields[1], optional: type == EntityType.Location);
        name = Symbol("NAME", fields[2], optional: type == EntityType.Object);
        spots = fields.Skip(HeadFields).Chunk(SpotFields).Select(ParseSpot).ToList();
    }

    /// <summary>Reads the fields of a message. Returns null if it is about something else.</summary>
    /// <exception cref="FormatException">With words for the builder.</exception>
    public static ObjectDescription? Parse(string[] fields) => fields switch
    {
        ["object" or "location", _, _, ..] when (fields.Length - HeadFields) % SpotFields == 0 =>
            new ObjectDescription(fields),
        ["object" or "location", ..] => throw new FormatException("its description is cut short"),
        _ => null,
    };

    /// <summary>Returns the entity that this makes of a box, with its spots in region coordinates.</summary>
    public Entity Place(string id, string displayName, Vector centre, double headingRadians, Vector size)
    {
        (double sin, double cos) = Math.SinCos(headingRadians);
        IEnumerable<Spot> placed = spots.Select(spot => new Spot
        {
            Name = spot.Name,
            Position = new Vector
            {
                X = centre.X + (spot.Position.X * cos) - (spot.Position.Y * sin),
                Y = centre.Y + (spot.Position.X * sin) + (spot.Position.Y * cos),
                Z = centre.Z - (size.Z / 2) + spot.Position.Z,
            },
            HeadingRadians = Math.IEEERemainder(headingRadians + spot.HeadingRadians, Math.Tau),
        });
        return new Entity
        {
            Id = id,
            Type = type,
            Name = name,
            DisplayName = displayName,
            Kind = kind,
            Position = centre,
            HeadingRadians = headingRadians,
            Size = size,
            Spots = { placed },
        };
    }

    private static Spot ParseSpot(string[] fields) => new()
    {
        Name = Symbol("a spot's name", fields[0], optional: false),
        Position = new Vector
        {
            X = Whole(fields[1]) / 100.0,
            Y = Whole(fields[2]) / 100.0,
            Z = Whole(fields[3]) / 100.0,
        },
        HeadingRadians = double.DegreesToRadians(Whole(fields[4])),
    };

    private static int Whole(string text) => int.TryParse(text, CultureInfo.InvariantCulture, out int number)
        ? number
        : throw new FormatException($"expected a whole number in a spot, not \"{text}\"");

    private static string Symbol(string what, string typed, bool optional)
    {
        string text = typed.Trim();
        return SymbolPattern().IsMatch(text) || (optional && text.Length == 0)
            ? text
            : throw new FormatException(
                $"{what} must be one word (a letter, then letters, digits, _ or -), not \"{text}\"");
    }

    [GeneratedRegex(@"^\p{L}[\p{L}0-9_-]*\z")]
    private static partial Regex SymbolPattern();
}

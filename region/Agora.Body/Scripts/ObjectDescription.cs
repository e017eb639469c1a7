using System.Globalization;
using System.Text.RegularExpressions;
using Agora.V1;

namespace Agora.Body.Scripts;

/// <summary>How an object sits on a body part: an offset in metres, and a turn about each axis in degrees.</summary>
public sealed record Grip(Vector Offset, Vector TurnDegrees)
{
    public static Grip Plain { get; } = new(new Vector(), new Vector());
}

/// <summary>What an object is to agents, wherever it stands: what <c>object.lsl</c> says of its prim.</summary>
public sealed partial class ObjectDescription
{
    private const int HeadFields = 3;
    private const int SpotFields = 5;

    // Its spots are relative to the middle of the object's underside, and to its heading.
    private readonly Entity model;

    private ObjectDescription(Entity model) => this.model = model;

    public Grip Grip { get; private set; } = Grip.Plain;

    public bool IsDoor => model.Mark == Mark.Door;

    /// <summary>The <see cref="TypedMark"/> that it was made of, or "".</summary>
    public string Typed => model.Description;

    /// <summary>Reads the fields of a message. Returns null if it is about something else.</summary>
    /// <exception cref="FormatException">With words for the builder.</exception>
    public static ObjectDescription? Parse(string[] fields)
    {
        if (fields is not ["object" or "location", ..])
        {
            return null;
        }

        int end = fields.Length;
        while (end > HeadFields && fields[end - 1].StartsWith('+'))
        {
            end--;
        }

        if (end < HeadFields || (end - HeadFields) % SpotFields != 0)
        {
            throw new FormatException("its description is cut short");
        }

        bool isLocation = fields[0] == "location";
        var description = new ObjectDescription(new Entity
        {
            Type = isLocation ? EntityType.Location : EntityType.Object,
            Kind = Symbol("KIND", fields[1], optional: isLocation),
            Name = Symbol("NAME", fields[2], optional: !isLocation),
            Spots = { fields[HeadFields..end].Chunk(SpotFields).Select(ParseSpot) },
        });
        foreach (string trait in fields[end..])
        {
            description.Add(trait.Split(','));
        }

        return description;
    }

    /// <summary>Describes an entity, so that it can be placed elsewhere.</summary>
    public static ObjectDescription Of(Entity entity)
    {
        var model = new Entity(entity);
        foreach (Spot spot in model.Spots)
        {
            (double x, double y) = Turn(
                spot.Position.X - entity.Position.X, spot.Position.Y - entity.Position.Y, -entity.HeadingRadians);
            spot.Position = new Vector { X = x, Y = y, Z = spot.Position.Z - entity.Position.Z + (entity.Size.Z / 2) };
            spot.HeadingRadians -= entity.HeadingRadians;
        }

        return new ObjectDescription(model);
    }

    /// <summary>Returns the text, trimmed, if plans can use it as a name.</summary>
    /// <exception cref="FormatException">
    /// With words for the builder, who knows it as <paramref name="what"/>.
    /// </exception>
    public static string Symbol(string what, string typed, bool optional)
    {
        string text = typed.Trim();
        return SymbolPattern().IsMatch(text) || (optional && text.Length == 0)
            ? text
            : throw new FormatException(
                $"{what} must be one word (a letter, then letters, digits, _ or -), not \"{text}\"");
    }

    /// <summary>Returns the entity that this makes of a box, with its spots in region coordinates.</summary>
    public Entity Place(string id, string displayName, Vector centre, double headingRadians, Vector size)
    {
        var entity = new Entity(model)
        {
            Id = id,
            DisplayName = displayName,
            Position = centre,
            HeadingRadians = headingRadians,
            Size = size,
        };
        foreach (Spot spot in entity.Spots)
        {
            (double x, double y) = Turn(spot.Position.X, spot.Position.Y, headingRadians);
            spot.Position = new Vector
            {
                X = centre.X + x,
                Y = centre.Y + y,
                Z = centre.Z - (size.Z / 2) + spot.Position.Z,
            };
            spot.HeadingRadians = Math.IEEERemainder(headingRadians + spot.HeadingRadians, Math.Tau);
        }

        return entity;
    }

    private static (double X, double Y) Turn(double x, double y, double radians)
    {
        (double sin, double cos) = Math.SinCos(radians);
        return ((x * cos) - (y * sin), (x * sin) + (y * cos));
    }

    private static Spot ParseSpot(string[] fields) => new()
    {
        Name = Symbol("a spot's name", fields[0], optional: false),
        Position = ParseVector(fields[1..4], perUnit: 100),
        HeadingRadians = double.DegreesToRadians(Whole(fields[4])),
    };

    private static Vector ParseVector(string[] xyz, double perUnit) =>
        new() { X = Whole(xyz[0]) / perUnit, Y = Whole(xyz[1]) / perUnit, Z = Whole(xyz[2]) / perUnit };

    private static int Whole(string text) => int.TryParse(text, CultureInfo.InvariantCulture, out int number)
        ? number
        : throw new FormatException($"expected a whole number in a spot or the grip, not \"{text}\"");

    [GeneratedRegex(@"^\p{L}[\p{L}0-9_-]*\z")]
    private static partial Regex SymbolPattern();

    // One that a newer script knows is ignored.
    private void Add(string[] trait)
    {
        switch (trait)
        {
            case ["+portable", _, _, _, _, _, _] when model.Type == EntityType.Object:
                model.Portable = true;
                Grip = new Grip(ParseVector(trait[1..4], perUnit: 1000), ParseVector(trait[4..], perUnit: 1));
                break;
            case ["+mark", string mark]:
                model.Mark = mark switch
                {
                    "door" => Mark.Door,
                    "keep_out" => Mark.KeepOut,
                    "link" => Mark.Link,
                    _ => Mark.Unspecified,
                };
                break;
            case ["+function", .. string[] name]:
                model.Functions.Add(Symbol("each of FUNCTIONS", string.Join(',', name), optional: false));
                break;
        }
    }
}

using Agora.Fixture;
using Agora.V1;

namespace Agora.Run;

// A ground plan as a builder would make it by hand, with object.lsl and without the module.
internal sealed partial class Site
{
    /// <summary>Returns the ids of all that it placed.</summary>
    public string[] Furnish(GetFurnishingResponse plan)
    {
        if (plan.Ground.Heights.Any(height => height != GroundLevel))
        {
            Do(new Landscape(plan.Ground.West, plan.Ground.South, plan.Ground.Columns, [.. plan.Ground.Heights]));
        }

        return [.. plan.Furniture.SelectMany(Objects).Select(Rez)];
    }

    private static Point ToPoint(Vector v) => new(v.X, v.Y, v.Z);

    // A thing of several prims gets its script in a clear one, whose box is the plan's.
    private static IEnumerable<Assemble> Objects(Furniture furniture)
    {
        Entity thing = furniture.Entity;
        Block[] shapes = [.. furniture.Pieces.Select(piece => new Block(
            piece.Form.ToString(),
            ToPoint(piece.Centre),
            ToPoint(piece.Size),
            piece.HeadingRadians,
            piece.Colour,
            piece.Solid))];
        var box =
            new Block("Box", ToPoint(thing.Position), ToPoint(thing.Size), thing.HeadingRadians, null, Solid: false);
        var built = new Assemble(thing.DisplayName, Account.EstateOwner.Id, shapes, Script: null);
        if (thing.Type == EntityType.Unspecified)
        {
            return [built];
        }

        Assemble marked = built with { Script = ScriptFor(thing) };
        return shapes switch
        {
            [Block only] when only.Size == box.Size => [marked],
            [] => [marked with { Blocks = [box] }],
            [Block first, ..] when thing.Portable => [marked with { Blocks = [box with { Colour = first.Colour }] }],
            _ => [built, marked with { Blocks = [box] }],
        };
    }

    private static string ScriptFor(Entity thing)
    {
        var underside = new Vector { Z = thing.Size.Z / 2 };
        Entity atOrigin = Body.Scripts.ObjectDescription.Of(thing).Place("", "", underside, 0, thing.Size);
        IEnumerable<string> spots = atOrigin.Spots.Select(spot =>
            $"\"{spot.Name}\", <{spot.Position.X:0.00}, {spot.Position.Y:0.00}, {spot.Position.Z:0.00}>, "
            + $"{double.RadiansToDegrees(spot.HeadingRadians):0}");
        return Repo.ObjectScript(
            thing.Kind, thing.Name, thing.Type == EntityType.Location, string.Join(", ", spots), thing.Portable);
    }

    private string Rez(Assemble assemble)
    {
        Placed placed = Ask<Placed>(assemble);
        Check.Equal("", string.Join('\n', placed.ScriptErrors), $"the compiler's errors for {assemble.Name}");
        return placed.Id;
    }
}

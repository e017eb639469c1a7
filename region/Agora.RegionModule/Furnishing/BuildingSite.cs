using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Furnishing;

/// <summary>Fits a ground plan into a region: its place, its height, and a bank from its edge to the terrain.</summary>
/// <param name="others">The objects that must stay as they are.</param>
internal sealed class BuildingSite(Scene scene, IEnumerable<SceneObjectGroup> others)
{
    // What is higher above the ground than this is not in the way.
    private const float HeadroomMetres = 30;

    // A plan that would lie deeper than this in the terrain is raised.
    private const float DeepestCutMetres = 2;

    // A bank is so many times as wide as it is high, within these bounds.
    private const float BankWidthPerHeight = 4;
    private const float NarrowestBankMetres = 6;
    private const float WidestBankMetres = 40;

    // A bank fades out over this distance from an object, which keeps the ground that it stands on.
    private const float BerthMetres = 4;
    private const int SearchStepMetres = 8;

    private readonly Plot region = Plot.Of(scene);
    private readonly Footprint[] footprints = [.. others.SelectMany(thing => thing.Parts).Select(Footprint.Of)];

    /// <summary>Returns a copy of the plan, as it is to be built.</summary>
    /// <param name="middle">Where its middle is wanted; null for where the plan has it.</param>
    /// <exception cref="RefusalException">There is no room there.</exception>
    public GetFurnishingResponse Fit(GetFurnishingResponse plan, Vector2? middle)
    {
        plan = plan.Clone();
        Plot plot = Plot.Of(plan.Ground);
        Vector2 shift = (middle ?? plot.Middle) - plot.Middle;
        (int east, int north) = ((int)Math.Round(shift.X), (int)Math.Round(shift.Y));
        plot = plot.Moved(east, north);
        (plan.Ground.West, plan.Ground.South) = ((int)plot.West, (int)plot.South);
        if (plot.Within(region) != plot)
        {
            throw new RefusalException($"the plan, {plot}, does not fit in the region, which is {region}");
        }

        float lift = Raise(plan.Ground);
        float ceiling = plan.Ground.Heights.Max() + HeadroomMetres;
        Footprint[] low = [.. footprints.Where(prim => prim.Bottom < ceiling)];
        RequireRoom(plot, low);
        foreach (Vector point in plan.Furniture.SelectMany(PointsOf).OfType<Vector>())
        {
            (point.X, point.Y, point.Z) = (point.X + east, point.Y + north, point.Z + lift);
        }

        plan.Ground = WithBank(plan.Ground, low);
        return plan;
    }

    private static IEnumerable<Vector?> PointsOf(Furniture furniture) =>
    [
        furniture.Entity.Position,
        furniture.Handhold?.Point,
        .. furniture.Entity.Spots.SelectMany(spot => new[] { spot.Position, spot.Perch?.Position }),
        .. furniture.Pieces.Select(piece => piece.Centre),
    ];

    // Beyond the plan's edge, the height of that edge.
    private static float HeightOf(FurnishedGround ground, int x, int y) => ground.Heights[
        (Math.Clamp(y - ground.South, 0, (ground.Heights.Count / ground.Columns) - 1) * ground.Columns)
        + Math.Clamp(x - ground.West, 0, ground.Columns - 1)];

    private float TerrainAt(int x, int y) =>
        scene.Heightmap[Math.Min(x, scene.Heightmap.Width - 1), Math.Min(y, scene.Heightmap.Height - 1)];

    // How far the terrain is above the plan, all round its edge.
    private float[] Steps(FurnishedGround ground)
    {
        Plot plot = Plot.Of(ground);
        Plot inside = plot.Grown(-1);
        return [.. plot.Points().Where(point => inside.MetresTo(point.X, point.Y) > 0)
            .Select(point => TerrainAt(point.X, point.Y) - HeightOf(ground, point.X, point.Y)).Order()];
    }

    // Returns by how much. The region's water cannot follow it up, so its brooks may run dry.
    private float Raise(FurnishedGround ground)
    {
        float[] steps = Steps(ground);
        if (steps[steps.Length / 2] <= DeepestCutMetres)
        {
            return 0;
        }

        double water = scene.RegionInfo.RegionSettings.WaterHeight;
        float lift = Math.Max(steps[steps.Length / 2], (float)(water - ground.WaterLevel));
        ground.WaterLevel = water;
        for (int i = 0; i < ground.Heights.Count; i++)
        {
            ground.Heights[i] += lift;
        }

        return lift;
    }

    private void RequireRoom(Plot plot, Footprint[] prims)
    {
        string[] obstacles = [.. prims.Where(prim => prim.Plot.Overlaps(plot)).Select(prim => prim.Thing).Distinct()
            .Select(thing => FormattableString.Invariant(
                $"\n  \"{thing.Name}\" at ({thing.AbsolutePosition.X:0}, {thing.AbsolutePosition.Y:0})"))
            .Order(StringComparer.OrdinalIgnoreCase)];
        if (obstacles.Length > 0)
        {
            string advice = NearestFree(plot, prims) is { } free
                ? FormattableString.Invariant($"There is room for `agora furnish {free.Middle.X} {free.Middle.Y}`")
                : "The region has no room elsewhere";
            throw new RefusalException(
                $"the plan, {plot}, needs empty ground. {advice}. In the way:{string.Concat(obstacles)}");
        }
    }

    private Plot? NearestFree(Plot plot, Footprint[] prims)
    {
        int steps = (int)Math.Max(region.East, region.North) / SearchStepMetres;
        return new Plot(-steps, -steps, steps, steps).Points()
            .OrderBy(step => (step.X * step.X) + (step.Y * step.Y))
            .Select(step => plot.Moved(step.X * SearchStepMetres, step.Y * SearchStepMetres))
            .Where(other => other.Within(region) == other && !prims.Any(prim => prim.Plot.Overlaps(other)))
            .Cast<Plot?>().FirstOrDefault();
    }

    private FurnishedGround WithBank(FurnishedGround ground, Footprint[] prims)
    {
        Plot plot = Plot.Of(ground);
        float width = Math.Clamp(
            MathF.Ceiling(BankWidthPerHeight * Steps(ground).Max(Math.Abs)), NarrowestBankMetres, WidestBankMetres);
        Plot whole = plot.Grown(width).Within(region);
        Plot[] near = [.. prims.Select(prim => prim.Plot.Grown(1)).Where(whole.Grown(BerthMetres).Overlaps)];
        float Blend((int X, int Y) point)
        {
            (int x, int y) = point;
            if (plot.MetresTo(x, y) == 0)
            {
                return HeightOf(ground, x, y);
            }

            float berth = near.Select(prim => prim.MetresTo(x, y) / BerthMetres).Append(1).Min();
            float share = Math.Clamp(1 - (plot.MetresTo(x, y) / width), 0, berth);
            return float.Lerp(TerrainAt(x, y), HeightOf(ground, x, y), share * share * (3 - (2 * share)));
        }

        return new FurnishedGround
        {
            West = (int)whole.West,
            South = (int)whole.South,
            Columns = (int)(whole.East - whole.West) + 1,
            Heights = { whole.Points().Select(Blend) },
            WaterLevel = ground.WaterLevel,
        };
    }

    private sealed record Footprint(SceneObjectGroup Thing, Plot Plot, float Bottom)
    {
        public static Footprint Of(SceneObjectPart prim)
        {
            (Vector3 centre, Vector3 size) = Coordinates.Box([prim], 0);
            (Vector3 low, Vector3 high) = (centre - (size / 2), centre + (size / 2));
            return new Footprint(prim.ParentGroup, new Plot(low.X, low.Y, high.X, high.Y), low.Z);
        }
    }
}

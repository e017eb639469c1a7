using Agora.Fixture;

namespace Agora.Run;

/// <summary>
/// A village that a builder made by hand, with none of the product's help but <c>object.lsl</c>. It knows
/// its own walls, so that a walk can be judged without the navigation mesh.
/// </summary>
internal sealed class Hillside
{
    /// <summary>The middle of the yard's only gate, which is 1.2 m wide.</summary>
    public static readonly Point Gate = new(108, 114, Level);

    public static readonly Point OpenArch = new(146, 122, Level);
    public static readonly Point ConvexArch = new(130, 122, Level);
    public static readonly Point FlowerBed = new(120, 132, Level);

    private const double Level = Site.GroundLevel;
    private const double WallHeight = 3;

    // The square of ground that is shaped. The rest of the region is level.
    private const int Corner = 80;
    private const int Side = 100;

    private readonly List<Masonry> works = [];
    private readonly List<(string Name, Stone Box)> walls = [];
    private readonly List<(string Name, Point Feet)> posts = [];

    public Hillside()
    {
        Yard();
        House();
        Terrace();
        Garden("open", Cut.Arch, OpenArch);
        Garden("convex", Cut.ConvexArch, ConvexArch);
        Hill();
        Pond();
    }

    /// <summary>Places to stand, each an object of this name with one spot.</summary>
    public IReadOnlyList<(string Name, Point Feet)> Posts => posts;

    /// <summary>A hill rises to the north, and there is a pond with an island to the south-east.</summary>
    public static double GroundAt(double x, double y)
    {
        if (Math.Min(x, y) < Corner || Math.Max(x, y) >= Corner + Side)
        {
            return Level;
        }

        double fromMoat = Math.Abs(double.Hypot(x - 148, y - 104) - 5);
        return Math.Min(Level, 19.6 + (0.4 * fromMoat)) + (0.3 * Math.Clamp(y - 138, 0, 14));
    }

    public static string Script(string kind, string spots = "", string mark = "") =>
        Repo.ObjectScript(kind, spots: spots).Replace("MARK = \"\"", $"MARK = \"{mark}\"");

    public static string[] Erect(Site site, params Masonry[] works)
    {
        Placed[] placed = site.Ask<Placed[]>(new Erect(works));
        Check.Equal("", string.Join('\n', placed.SelectMany(work => work.ScriptErrors)), "the compiler's errors");
        return [.. placed.Select(work => work.Id)];
    }

    /// <summary>A phantom prim under the feet, with one spot.</summary>
    public static Masonry Post(string name, Point feet) =>
        new(name, [new Stone(Cut.Box, feet with { Z = feet.Z + 0.05 }, new Point(0.1, 0.1, 0.1))])
        {
            Phantom = true,
            Scripts = [Script("post", "\"stand\", <0, 0, 0>")],
        };

    public static Masonry Location(string name, Point centre, double length, double width) =>
        new(name, [Upright(centre.X, centre.Y, new Point(length, width, 2))])
        {
            Phantom = true,
            Scripts = [Repo.ObjectScript("", name, isLocation: true)],
        };

    public static Stone Upright(double x, double y, Point size, Cut cut = Cut.Box) =>
        new(cut, new Point(x, y, GroundAt(x, y) + (size.Z / 2)), size);

    public void Build(Site site)
    {
        IEnumerable<double> heights =
            Enumerable.Range(0, Side * Side).Select(i => GroundAt(Corner + (i % Side), Corner + (i / Side)));
        site.Do(new Landscape(Corner, Corner, Side, [.. heights.Select(height => (float)height)]));
        Erect(site, [.. works, .. posts.Select(post => Post(post.Name, post.Feet))]);
    }

    /// <summary>The wall that the middle of an avatar was in, or went through from one frame to the next.</summary>
    public string? WallBetween(Point from, Point to)
    {
        int steps = 1 + (int)(from.MetresFrom(to.X, to.Y) / 0.05);
        for (int step = 0; step <= steps; step++)
        {
            double Lerp(double a, double b) => a + ((b - a) * step / steps);
            var point = new Point(Lerp(from.X, to.X), Lerp(from.Y, to.Y), Lerp(from.Z, to.Z));
            if (walls.Find(wall => Holds(wall.Box, point)) is { Name: { } name })
            {
                return FormattableString.Invariant($"{name} at ({point.X:0.0}, {point.Y:0.0}, {point.Z:0.0})");
            }
        }

        return null;
    }

    private static bool Holds(Stone box, Point point)
    {
        Point local = Turn(new Point(point.X - box.Centre.X, point.Y - box.Centre.Y, 0), -box.TurnDegrees);
        return Math.Abs(local.X) < box.Size.X / 2 && Math.Abs(local.Y) < box.Size.Y / 2
            && Math.Abs(point.Z - box.Centre.Z) < box.Size.Z / 2;
    }

    private static Point Turn(Point point, double degrees)
    {
        (double sin, double cos) = Math.SinCos(double.DegreesToRadians(degrees));
        return new Point((point.X * cos) - (point.Y * sin), (point.X * sin) + (point.Y * cos), point.Z);
    }

    private static Stone Wall(double west, double south, double east, double north) => Upright(
        (west + east) / 2,
        (south + north) / 2,
        new Point(Math.Max(east - west, 0.2), Math.Max(north - south, 0.2), WallHeight));

    private void AddWalls(string name, params Stone[] stones)
    {
        works.Add(new Masonry(name, stones));
        walls.AddRange(stones.Select(stone => (name, stone)));
    }

    private void AddPost(string name, double x, double y, double above = 0) =>
        posts.Add((name, new Point(x, y, GroundAt(x, y) + above)));

    private void Yard()
    {
        AddWalls(
            "yard wall",
            Wall(100, 100, 116, 100),
            Wall(100, 100, 100, 114),
            Wall(116, 100, 116, 114),
            Wall(100, 114, Gate.X - 0.6, 114),
            Wall(Gate.X + 0.6, 114, 116, 114));
        works.Add(Location("yard", new Point(108, 107, 0), 12, 8));
        works.Add(Location("green", new Point(108, 121, 0), 12, 8));
        for (int i = 0; i < 10; i++)
        {
            AddPost($"yard {i}", 103 + (2.5 * (i % 5)), 103 + (2.5 * (i / 5)));
            AddPost($"green {i}", 103 + (2.5 * (i % 5)), 123 + (2.5 * (i / 5)));
        }
    }

    // It stands askew. Its door swings inward on a touch, and shut on the next or after 15 s.
    private void House()
    {
        const double Degrees = 25;
        static Point Place(double x, double y, double z)
        {
            Point turned = Turn(new Point(x, y, z), Degrees);
            return new Point(128 + turned.X, 106 + turned.Y, Level + z);
        }

        static Stone Part(double x, double y, double z, Point size) => new(Cut.Box, Place(x, y, z), size, Degrees);

        AddWalls(
            "house",
            Part(0, -3.5, 1.5, new Point(9, 0.2, 3)),
            Part(-4.5, 0, 1.5, new Point(0.2, 7, 3)),
            Part(4.5, 0, 1.5, new Point(0.2, 7, 3)),
            Part(-2.6, 3.5, 1.5, new Point(3.8, 0.2, 3)),
            Part(2.6, 3.5, 1.5, new Point(3.8, 0.2, 3)),
            Part(0, 0, 3.1, new Point(9.4, 7.4, 0.2)));
        const string Hinge = """
            vector shut; rotation shutTurn; integer open;
            swing(integer opening, string why) {
                open = opening;
                llSetTimerEvent(15.0 * open);
                rotation turn = shutTurn * llEuler2Rot(<0, 0, -PI_BY_TWO * open>);
                llSetLinkPrimitiveParamsFast(LINK_THIS,
                    [PRIM_POSITION, shut + <-0.7, 0, 0> * shutTurn + <0.7, 0, 0> * turn, PRIM_ROTATION, turn]);
                llOwnerSay(why);
            }
            default {
                state_entry() { shut = llGetPos(); shutTurn = llGetRot(); }
                touch_start(integer n) { if (open) swing(FALSE, "touched shut"); else swing(TRUE, "touched open"); }
                timer() { swing(FALSE, "fell shut"); }
            }
            """;
        works.Add(new Masonry("door", [Part(0, 3.5, 1.4, new Point(1.4, 0.08, 2.8))])
        {
            Scripts = [Hinge, Script("", mark: "door")],
        });
        posts.AddRange([("house 0", Place(-3, 2, 0)), ("house 1", Place(3, 2, 0)), ("house 2", Place(-3, -2, 0))]);
        posts.Add(("house 3", Place(3, -2, 0)));
    }

    private void Terrace()
    {
        const int Steps = 12;
        AddWalls("terrace", Upright(96, 133, new Point(8, 8, 2.4)));
        works.Add(new Masonry("stairs", [.. Enumerable.Range(1, Steps).Select(
            step => Upright(100.2 + (0.4 * (Steps - step)), 133, new Point(0.4, 2, 0.2 * step)))]));
        for (int i = 0; i < 4; i++)
        {
            AddPost($"terrace {i}", 94 + (3 * (i % 2)), 131 + (4 * (i / 2)), above: 2.4);
        }
    }

    // The arch is in its south wall, and there is a gap in its north wall.
    private void Garden(string name, Cut cut, Point arch)
    {
        (double x, double y) = (arch.X, arch.Y);
        AddWalls(
            $"{name} garden wall",
            Wall(x - 5, y, x - 2, y),
            Wall(x + 2, y, x + 5, y),
            Wall(x - 5, y, x - 5, y + 9),
            Wall(x + 5, y, x + 5, y + 9),
            Wall(x - 5, y + 9, x + 3, y + 9));
        works.Add(new Masonry($"{name} arch", [Upright(x, y, new Point(4, 0.6, 4), cut)]));
        walls.Add(($"{name} arch", Upright(x - 1.5, y, new Point(1, 0.6, 4))));
        walls.Add(($"{name} arch", Upright(x + 1.5, y, new Point(1, 0.6, 4))));
        AddPost($"before {name} arch", x, y - 4);
        AddPost($"{name} garden 0", x, y + 4);
        AddPost($"{name} garden 1", x - 3, y + 7);
    }

    private void Hill()
    {
        for (int i = 0; i < 8; i++)
        {
            Stone pillar = Upright(106 + (5 * i), 144, new Point(2, 2, 4), i % 2 == 0 ? Cut.Cylinder : Cut.Sculpt);
            pillar = pillar with { Centre = pillar.Centre with { Z = pillar.Centre.Z - 0.5 } };
            works.Add(new Masonry($"pillar {i}", [pillar]));
            walls.Add(($"pillar {i}", pillar with { Size = new Point(1.3, 1.3, 4) }));
            AddPost($"hill {i}", 106 + (5 * i), 147 + (3 * (i % 3)));
        }

        works.Add(new Masonry("flower bed", [Upright(FlowerBed.X, FlowerBed.Y, new Point(4, 4, 1))])
        {
            Phantom = true,
            Scripts = [Script("", mark: "Keep_Out")],
        });
    }

    // Only the ford leads to the island.
    private void Pond()
    {
        string spots = string.Join(", ", new[] { -2.0, 1, 4 }.Select(
            x => FormattableString.Invariant($"\"way\", <{x}, 0, {GroundAt(142 + x, 104) - GroundAt(142, 104):0.00}>")));
        works.Add(new Masonry("ford", [Upright(142, 104, new Point(0.2, 0.2, 0.2))])
        {
            Phantom = true,
            Scripts = [Script("", spots, "link")],
        });
        AddPost("island", 148, 104);
    }
}

using Agora.Fixture;
using Agora.Testing;

namespace Agora.Run;

// One walker each, at the same time as the crowd's walks.
internal abstract partial class WalkingStory
{
    private const double Level = Site.GroundLevel;
    private const double Sky = 1500;

    private const string Patrol = """
        default { state_entry() {
            llSetKeyframedMotion([<9, 0, 0>, 9.0, <0, 9, 0>, 9.0, <-9, -9, 0>, 9.0], [KFM_DATA, KFM_TRANSLATION, KFM_MODE, KFM_LOOP]);
        } }
        """;

    // In the root, for a leaf that is one of its children.
    private const string Portcullis = """
        default { touch_start(integer n) {
            integer leaf = llDetectedLinkNumber(0);
            vector at = llList2Vector(llGetLinkPrimitiveParams(leaf, [PRIM_POS_LOCAL]), 0);
            llSetLinkPrimitiveParamsFast(leaf, [PRIM_POS_LOCAL, at + <0, 0, 3>]);
            llOwnerSay("touched");
        } }
        """;

    private const string Veil = """
        default { touch_start(integer n) { llSetStatus(STATUS_PHANTOM, TRUE); llOwnerSay("touched"); } }
        """;

    private static readonly string[] TrialStarts =
        ["lane", "lane", "pen", "stockade", "meadow", "skybox", "common", "keep", "shrine"];

    private readonly Dictionary<string, Point> trialPosts = new()
    {
        ["beyond the pen"] = new(40, 50, Level),
        ["beyond the stockade"] = new(40, 90, Level),
        ["far meadow"] = new(40, 136, Level),
        ["near meadow"] = new(40, 124, Level),
        ["sky post"] = new(40, 206, Sky),
        ["beyond the open arch"] = Hillside.OpenArch with { Y = Hillside.OpenArch.Y + 2.5 },
        ["at the convex arch"] = Hillside.ConvexArch with { Y = Hillside.ConvexArch.Y - 2.5 },
        ["beyond the convex arch"] = Hillside.ConvexArch with { Y = Hillside.ConvexArch.Y + 2.5 },
        ["beyond the keep"] = new(40, 167, Level),
        ["in the keep"] = new(40, 161, Level),
        ["beyond the shrine"] = new(40, 237, Level),
        ["in the shrine"] = new(40, 231, Level),
        ["beyond Ann"] = new(200, 48, Level),
    };

    private static Stone Fence(double x, double y, double length, double width) =>
        Hillside.Upright(x, y, new Point(length, width, 3));

    // Goods are not in the mesh, so the service learns of this one only by walking into it.
    private static Masonry Crate(double x, double y) => new("crate", [Fence(x, y, 2, 0.5)])
    {
        Scripts = [Repo.ObjectScript("crate", isPortable: true)],
    };

    // A square of 8 m with a gap in its north side, and perhaps one in its south side.
    private static Masonry Enclosure(string name, double y, double southLength) => new(
        name,
        [
            Fence(36, y, 0.2, 8),
            Fence(44, y, 0.2, 8),
            Fence(37.6, y + 4, 3.2, 0.2),
            Fence(42.4, y + 4, 3.2, 0.2),
            Fence(36 + (southLength / 2), y - 4, southLength, 0.2),
        ]);

    private void BuildTrials()
    {
        static Masonry InTheSky(Masonry work) =>
            work with { Stones = [.. work.Stones.Select(s => s with { Centre = s.Centre with { Z = s.Centre.Z + Sky - Level } })] };

        string door = Hillside.Script("", mark: "door");
        Masonry keep = Enclosure("portcullis", 160, southLength: 8);
        Hillside.Erect(
            site,
            [
                Hillside.Location("lane", new Point(138, 116, 0), 6, 2),
                Hillside.Location("pen", new Point(40, 40, 0), 1, 1),
                Enclosure("pen fence", 40, southLength: 6),
                Crate(40, 44),
                Hillside.Location("stockade", new Point(40, 80, 0), 1, 1),
                Enclosure("stockade fence", 80, southLength: 8),
                Crate(40, 84),
                Hillside.Location("keep", new Point(40, 160, 0), 1, 1),
                keep with { Stones = [.. keep.Stones, Fence(40, 164, 1.6, 0.1) with { Script = door }], Scripts = [Portcullis] },
                Hillside.Location("shrine", new Point(40, 230, 0), 1, 1),
                Enclosure("shrine fence", 230, southLength: 8),
                new Masonry("veil", [Fence(40, 234, 1.6, 0.1)]) { Scripts = [Veil, door] },
                Hillside.Location("meadow", new Point(40, 122, 0), 1, 1),
                new Masonry("patrol", [Fence(220, 220, 1, 1)]) { Scripts = [Patrol] },
                new Masonry("curtain", [Fence(40, 128, 20, 0.2)]) { Phantom = true },
                InTheSky(Hillside.Location("skybox", new Point(40, 194, 0), 1, 1)),
                InTheSky(new Masonry("skybox floor", [new Stone(Cut.Box, new(40, 200, Level - 0.25), new(20, 20, 0.5)), Fence(40, 200, 8, 0.2)])),
                Hillside.Location("common", new Point(200, 32, 0), 0.1, 0.1),
                .. trialPosts.Select(post => Hillside.Post(post.Key, post.Value)),
            ]);
    }

    private (string, Action<Transcript>)[] Trials(Simulator simulator)
    {
        string[] walkers = errands.Walkers[Crowd..];
        return
        [
            ("arches", story => Arches(walkers[0], story)),
            ("door", story => DoorAndFord(walkers[1], story)),
            ("another way", _ => Arrive(walkers[2], "beyond the pen")),
            ("no way", story => NoWay(walkers[3], story)),
            ("edits", _ => Edits(walkers[4])),
            ("lifting door", _ => OutAndIn(walkers[7], "keep", "portcullis")),
            ("phantom door", _ => OutAndIn(walkers[8], "shrine", "veil")),
            ("shapes", _ => Shapes()),
            ("skybox", _ => Check.That(Arrive(walkers[5], "sky post").Any(at => Math.Abs(at.X - 40) > 4), "its wall is walked round")),
            ("visitor", story => PassAVisitor(walkers[6], simulator, story)),
        ];
    }

    /// <summary>Returns the track of this walk alone.</summary>
    private Point[] Arrive(string walker, string post)
    {
        int before = Track(walker).Length;
        Check.Equal("", Walk(walker, post, trialPosts.GetValueOrDefault(post)), "what went wrong");
        return Track(walker)[before..];
    }

    // Only ubODE collides with an uploaded mesh's hull.
    private void Arches(string walker, Transcript story)
    {
        static bool Passes(Point[] track, Point arch) => track.Any(point => Math.Abs(point.X - arch.X) < 1 && Math.Abs(point.Y - arch.Y) < 0.2);

        Point[] first = Arrive(walker, "beyond the open arch");
        Check.That(Passes(first, Hillside.OpenArch), "the open arch is walked through");
        Arrive(walker, "at the convex arch");
        Point[] second = Arrive(walker, "beyond the convex arch");
        Check.That(
            physics == Physics.BulletSim || !second.Any(point => point.MetresFrom(Hillside.ConvexArch.X, Hillside.ConvexArch.Y) < 1),
            "the hull is not walked into first");
        Check.Equal(physics == Physics.BulletSim, Passes(second, Hillside.ConvexArch), "whether the convex arch is tried");
        story.Note($"went through the open arch, and {(physics == Physics.UbOde ? "round" : "through")} the convex one");
    }

    private void DoorAndFord(string walker, Transcript story)
    {
        Arrive(walker, "house 0");
        Check.That(site.Look().ObjectChat.Any(line => line.Text == "touched open"), "the door was touched");
        Arrive(walker, "island");
        story.Note("went through the door both ways, and over the ford");
    }

    private void OutAndIn(string walker, string place, string door)
    {
        Arrive(walker, $"beyond the {place}");
        Arrive(walker, $"in the {place}");
        Check.Equal(1, site.Look().ObjectChat.Count(line => line.Speaker == door && line.Text == "touched"), "the touches");
    }

    private void NoWay(string walker, Transcript story)
    {
        string reason = errands.Send(walker, "beyond the stockade", awaitRetries: false);
        Check.Contains("stuck at (", reason, "the reason");
        story.Note(reason);
    }

    private void Shapes()
    {
        ILookup<string, int> triangles = errands.Shapes().ToLookup(shape => shape.Name, shape => shape.Triangles.Count / 3);
        Check.Equal(36, triangles["open arch"].Single(), "the triangles of the open arch");
        Check.Equal(physics == Physics.UbOde ? 12 : 36, triangles["convex arch"].Single(), "those of the convex one");
        Check.That(triangles["pillar 1"].Single() > 500, "the sculpt has its own surface");
        foreach (string name in new[] { "patrol", "crate", "door", "curtain" })
        {
            Check.That(!triangles.Contains(name), $"the {name} is left out");
        }
    }

    private void Edits(string walker)
    {
        static double Detour(Point[] track) => track.Max(point => Math.Abs(point.X - 40));

        Check.That(Detour(Arrive(walker, "far meadow")) < 1.5, "the phantom curtain is walked through");
        Hillside.Erect(site, new Masonry("new wall", [Fence(40, 130, 10, 0.2)]));
        errands.AwaitShapes("new wall");
        Point[] back = Arrive(walker, "near meadow");
        Check.That(Detour(back) > 5, "the new wall is walked round");
        Check.That(!back.Any(point => point.MetresFrom(40, 130) < 1.5), "the new wall is not walked into first");
    }

    private void PassAVisitor(string walker, Simulator simulator, Transcript story)
    {
        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 200, 40);
        Wait.Until("Ann to land", () => Track("Ann") is [.., { Z: < Level + 1.5 }]);
        Point her = Track("Ann")[^1];
        double nearest = Arrive(walker, "beyond Ann").Min(point => point.MetresFrom(her.X, her.Y));
        Check.That(nearest is > 0.6 and < 1.5, $"Ann is passed closely and untouched; the gap was {nearest:0.00} m");
        story.Note($"passed {nearest:0.00} m from Ann's middle");
    }
}

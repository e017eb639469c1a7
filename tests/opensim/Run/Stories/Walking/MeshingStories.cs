using System.Diagnostics;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>Measures what meshing 15,000 prims costs the simulator's frames and the service's answers.</summary>
internal sealed class MeshingCityStory : Story
{
    private const int Houses = 500;
    private const int PrimsAHouse = 30;

    public override bool IsLong => true;

    public override void Tell(string scratch, Transcript story)
    {
        var site = new Site("City");
        using var simulator = new Simulator(scratch, site.Name) { Physics = Physics.UbOde };
        simulator.Boot();
        using var errands = new Errands(scratch, "square");
        Hillside.Erect(site, Hillside.Location("square", new Point(4, 4, 0), 2, 2), Hillside.Post("far", new Point(60, 44, 21)));

        foreach (int[] street in Enumerable.Range(0, Houses).Chunk(25))
        {
            Hillside.Erect(site, [.. street.Select(House)]);
        }

        site.Do(new Film());
        Thread.Sleep(TimeSpan.FromSeconds(20));
        Footage idle = site.Ask<Footage>(new Film());
        story.Note($"with no service, the longest of {idle.Frames} frames took {idle.LongestFrameMs:0} ms");

        // The first avatar among so many prims stalls the simulator, whether it is an NPC or not.
        using (simulator.Visit(Account.Ann, site.Name, 4, 8))
        {
            Thread.Sleep(TimeSpan.FromSeconds(6));
        }

        story.Note($"as a first visitor came, the longest took {site.Ask<Footage>(new Film()).LongestFrameMs:0} ms");

        errands.Service.Start();
        Measure("the first mesh", errands, site, story, () => { });
        story.Note($"{errands.Shapes().Sum(shape => shape.Triangles.Count / 3)} triangles; the service's peak memory is "
            + $"{Process.GetProcessById(errands.Service.Process.Id).PeakWorkingSet64 >> 20} MiB");
        Check.Equal(Houses * PrimsAHouse, errands.Shapes().Count, "the shapes in the mesh");
        Measure("a new wall", errands, site, story, () =>
            Hillside.Erect(site, new Masonry("new wall", [Hillside.Upright(4, 100, new Point(3, 0.2, 3))])));

        errands.AwaitWalkers();
        Check.Equal("", errands.Send(errands.Walkers[0], "far"), "what went wrong on a walk through the streets");
    }

    // Four walls with a doorway, a roof, columns, and ornaments of every sort.
    private static Masonry House(int number)
    {
        (double x, double y) = (13 + (10.5 * (number % 23)), 13 + (10.5 * (number / 23)));
        Stone At(double east, double north, double up, Point size, Cut cut = Cut.Box) =>
            new(cut, new Point(x + east, y + north, Site.GroundLevel + up + (size.Z / 2)), size);

        return new Masonry(
            $"house {number}",
            [
                At(0, 3, 0, new(6, 0.2, 3)),
                At(-3, 0, 0, new(0.2, 6, 3)),
                At(3, 0, 0, new(0.2, 6, 3)),
                At(-1.9, -3, 0, new(2.2, 0.2, 3)),
                At(1.9, -3, 0, new(2.2, 0.2, 3)),
                At(0, 0, 3, new(7, 7, 0.2)),
                .. Enumerable.Range(0, 6).Select(i => At(i % 2 == 0 ? -3.4 : 3.4, -3 + (3 * (i / 2)), 0, new(0.4, 0.4, 3), Cut.Cylinder)),
                .. Enumerable.Range(0, 12).Select(i => At(-2.5 + (i % 6), 2.5, i / 6, new(0.8, 0.5, 0.8))),
                At(-2, 0, 0, new(0.8, 0.8, 1), Cut.Tube),
                At(2, 0, 0, new(0.8, 0.8, 1), Cut.Tube),
                At(0, 0, 3.2, new(3, 0.5, 2), Cut.Arch),
                At(0, 2, 3.2, new(3, 0.5, 2), Cut.ConvexArch),
                At(-3, -3, 3.2, new(0.6, 0.6, 0.6), Cut.Sphere),
                At(3, -3, 3.2, new(0.6, 0.6, 1), Cut.Sculpt),
            ]);
    }

    private static void Measure(string what, Errands errands, Site site, Transcript story, Action cause)
    {
        int meshes = errands.Meshes;
        List<double> answersMs = [];
        errands.Service.Inspector.ListRegions(new ListRegionsRequest());
        TimeSpan cpu = errands.Service.Process.ProcessorTime;
        site.Do(new Film());
        var clock = Stopwatch.StartNew();
        cause();
        Wait.Until(
            what,
            () =>
            {
                // It takes the region's lock, and steps the region.
                long asked = Stopwatch.GetTimestamp();
                errands.Service.Inspector.ListRegions(new ListRegionsRequest());
                answersMs.Add(Stopwatch.GetElapsedTime(asked).TotalMilliseconds);
                return errands.Meshes > meshes;
            },
            300);
        Footage footage = site.Ask<Footage>(new Film());
        story.Note($"{what} took {clock.Elapsed.TotalSeconds:0.0} s, and "
            + $"{(errands.Service.Process.ProcessorTime - cpu).TotalSeconds:0.0} s of the service's CPU; "
            + $"the longest of {footage.Frames} frames took {footage.LongestFrameMs:0} ms; "
            + $"of {answersMs.Count} answers the median took {answersMs.Order().ElementAt(answersMs.Count / 2):0.0} ms "
            + $"and the slowest {answersMs.Max():0} ms; load {File.ReadAllText("/proc/loadavg").Split(' ')[0]}");
    }
}

/// <summary>The largest region that has paths, and the smallest that has none.</summary>
internal sealed class MeshingLargeStory : Story
{
    public override bool IsLong => true;

    public override void Tell(string scratch, Transcript story)
    {
        Walk(1024, Path.Combine(scratch, "largest"), (_, errands) =>
        {
            var clock = Stopwatch.StartNew();
            errands.AwaitShapes("wall", seconds: 600);
            story.Note($"1,024 m were meshed in {clock.Elapsed.TotalSeconds:0} s, and "
                + $"{errands.Service.Process.ProcessorTime.TotalSeconds:0.0} s of the service's CPU");
        });
        Walk(1280, Path.Combine(scratch, "too-large"), (simulator, _) => story.Note(Wait.For(
            "the warning", () => simulator.ModuleLog("Plain").FirstOrDefault(line => line.Contains("at most 1024 m")))));
    }

    private static void Walk(int metres, string scratch, Action<Simulator, Errands> awaitGeometry)
    {
        var site = new Site("Plain");
        using var simulator = new Simulator(scratch, site.Name) { RegionMetres = metres };
        simulator.Boot();
        Hillside.Erect(
            site,
            Hillside.Location("corner", new Point(1010, 100, 0), 1, 1),
            new Masonry("wall", [Hillside.Upright(metres == 1024 ? 1010 : 900, 104, new Point(12, 0.2, 3))]),
            Hillside.Post("post", new Point(1010, 108, Site.GroundLevel)));
        using var errands = new Errands(scratch, "corner");
        errands.Service.Start();
        awaitGeometry(simulator, errands);
        errands.AwaitWalkers();
        Check.Equal("", errands.Send(errands.Walkers[0], "post"), "what went wrong");
        Check.Near(0, site.Npcs().Single().Middle.MetresFrom(1010, 108), 0.6, "the distance from the post");
    }
}

using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>To a script a mesh arch is a box, so it shuts a pen until the builder leads a link through it.</summary>
internal sealed class HostedWaypointsStory : Story
{
    private const double X = 110;
    private const double Y = 128;
    private const string Errand = "GoTo(herm,foot)";

    private readonly Site site = new("Field");

    public override void Tell(string scratch, Transcript story)
    {
        using var service = new FarService(scratch, "scenarios/agora");
        using var simulator = new Simulator(scratch, site.Name) { WithModule = false, Ini = FarService.Ini };
        service.Start("--push-to", FarService.SimulatorHost);
        simulator.Boot();
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));

        // The arch is on the far side from the cast.
        var arch = new Stone(Cut.Arch, new Point(X - 3, Y, Site.GroundLevel + 2), new Point(6.4, 0.4, 4), 90);
        Stone[] walls = [Wall(0, 3, 0), Wall(3, 0, 90), Wall(0, -3, 0)];
        site.Ask<Placed[]>(new Erect([
            Hillside.Location("market", new Point(128, Y, 0), 8, 8),
            new Masonry("Pen", walls) { Scripts = [Repo.ObjectScript("scenery")] },
            new Masonry("Pen's arch", [arch]) { Scripts = [Repo.ObjectScript("scenery")] },
            Marker(Repo.ObjectScript("herm", "herm", spots: "\"foot\", <0, 0.6, 0>, \"foot\", <0, -0.6, 0>")),
        ]));
        site.AwaitSaid(site.PlaceUnit(service.Notecard), "Linked to", 60);
        Wait.Until("a mesh and the cast", () => service.Meshes > 0 && service.Agents().All(agent => agent.Position is not null), 90);

        Event shut = Send(service, "Kleon");
        Check.Contains("cannot reach herm: Pen", shut.Reason, "why the errand fails");
        story.Note($"Kleon: {shut.Reason}");

        // Someone else goes, since an agent remembers what it could not reach.
        int before = service.Meshes;
        site.Ask<Placed[]>(new Erect([Marker(Hillside.Script("", "\"in\", <-1.5, 0, 0>, \"out\", <-4.5, 0, 0>", "link"))]));
        Wait.Until("a new mesh", () => service.Meshes > before, 60);
        Event open = Send(service, "Dion");
        Check.That(open.Kind == "goal_done", $"Dion gets in; he says \"{open.Reason}\"");
        story.Note("With a link, Dion walked round the pen and in through its arch");
    }

    private static Stone Wall(double x, double y, double turn) =>
        new(Cut.Box, new Point(X + x, Y + y, Site.GroundLevel + 2), new Point(6.4, 0.4, 4), turn);

    private static Masonry Marker(string script) =>
        new("Marker", [new Stone(Cut.Box, new Point(X, Y, Site.GroundLevel + 0.1), new Point(0.2, 0.2, 0.2))])
        {
            Scripts = [script],
            Phantom = true,
        };

    private static Event Send(FarService service, string agent)
    {
        service.Director.AssignGoal(new AssignGoalRequest { Agent = agent, Goal = Errand });
        return Wait.For(
            $"{agent} to end his errand",
            () => service.Agent(agent).RecentEvents
                .FirstOrDefault(each => each is { Name: Errand, Kind: "goal_done" or "goal_failed" }),
            120,
            pauseMs: 250);
    }
}

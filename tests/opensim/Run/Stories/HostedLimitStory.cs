using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>As many objects as a unit keeps track of, each with four spots, fit in its scripts' memory.</summary>
internal sealed class HostedLimitStory : Story
{
    private const int MostThings = 300;

    public override void Tell(string scratch, Transcript story)
    {
        var site = new Site("Yard");
        using var service = new FarService(scratch, Parade.Scenario);
        using var simulator = new Simulator(scratch, site.Name) { WithModule = false, Ini = FarService.Ini };
        service.Start("--push-to", FarService.SimulatorHost);
        simulator.Boot();
        for (int i = 0; i <= MostThings; i++)
        {
            Place fountain = Site.Box($"Fountain {i}", Account.EstateOwner, 40 + (6 * (i % 20)), 40 + (6 * (i / 20)));
            site.Place(fountain with { Script = Repo.Read("lsl/object.lsl") });
        }

        string unit = site.PlaceUnit(service.Notecard);
        story.Note(site.AwaitSaid(unit, $"only {MostThings} objects", 60));
        for (int link = 0; link < 2; link++)
        {
            service.Start("--push-to", FarService.SimulatorHost);
            Wait.Until("a mesh", () => service.Meshes > 0, 30);
            Check.Equal(MostThings, service.Entities().Count(each => each.Type == EntityType.Object), "the number of objects");
        }

        story.Note($"The service learns of all {MostThings} at each link");
    }
}

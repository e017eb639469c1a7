using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>What else goes on in a builder's region: a backup tool, careless linking, and archives.</summary>
internal sealed class MishapsStory : Story
{
    private readonly Site site = new("Yard");
    private Simulator simulator = null!;

    private static Vector At(double x, double y) => new() { X = x, Y = y, Z = Site.GroundLevel };

    public override void Tell(string scratch, Transcript story)
    {
        simulator = Own(new Simulator(scratch, site.Name));
        using (var standIn = new StandIn(Simulator.ServicePort))
        {
            simulator.Boot();
            TheDatabaseIsLockedAtAPutDown(story, standIn.Link);
            AStatueIsLinkedToAPot(story, standIn.Link);
        }

        Own(new Service(scratch, "scenarios/agora")).Start();
        TheFurnitureComesBackFromAnArchive(story);
    }

    private static string Do(StandIn.Connection link, Command command)
    {
        CommandResult result = link.Do(new Command(command) { Character = "Ada" });
        Check.That(result.Outcome == Outcome.Done, $"the outcome is Done in {result}");
        return result.EntityId;
    }

    private void TheDatabaseIsLockedAtAPutDown(Transcript story, StandIn.Connection link)
    {
        string jug = site.Place(Site.Box("Jug", Account.EstateOwner, 31, 28, new Point(0.2, 0.2, 0.2)) with
        {
            Script = Repo.ObjectScript("jug", isPortable: true),
        });
        Wait.Until("the jug", () => link.Entities.ContainsKey(jug));
        Do(link, new Command { Spawn = new Spawn { Position = At(30, 28) } });
        Do(link, new Command { Take = new Take { ObjectId = jug, BodyPart = "right_hand" } });

        using (var backup = new ChildProcess("sqlite3", ["-cmd", ".timeout 9000", "OpenSim.db"], simulator.Bin))
        {
            backup.Type("BEGIN EXCLUSIVE; SELECT 'locked';");
            Wait.Until("the lock", () => backup.Lines.Contains("locked"));
            ulong put = link.Send(
                new Command { Character = "Ada", PutDown = new PutDown { ObjectId = jug, Position = At(29, 28) } });
            story.Note(Wait.For(
                "the save to fail",
                () => simulator.ModuleLog(site.Name).FirstOrDefault(line => line.Contains("Cannot save \"Jug\"")),
                90));
            link.ResultOf(put);
            simulator.Kill();
        }

        simulator.Boot();
        story.Note(simulator.Logged(site.Name, "Restored \"Jug\""));
        SeenObject restored = site.Things().Single(thing => thing.Id == jug);
        Check.Near(0, restored.Root.MetresFrom(29, 28), 0.01, "the jug's distance from where it was put");
        Check.Equal("script", string.Join(", ", restored.Contents), "its contents");
    }

    private void AStatueIsLinkedToAPot(Transcript story, StandIn.Connection link)
    {
        var make = new Make { Kind = "pot", Size = new Vector { X = 0.3, Y = 0.3, Z = 0.3 }, Position = At(31, 30) };
        string pot = Do(link, new Command { Make = make });
        string statue = site.Place(Site.Box("Statue", Account.EstateOwner, 32, 31));
        using (Visitor owner = simulator.Visit(Account.EstateOwner, site.Name, 28, 34))
        {
            owner.Link(pot, statue);
            Wait.Until("agents to forget the pot", () => !link.Entities.ContainsKey(pot));
        }

        simulator.Command("agora clear", "and 0 that agents made");
        simulator.Kill();
        simulator.Boot();
        Check.Equal(2, site.Things().Single(thing => thing.Id == pot).Prims, "the prims of the pot and the statue");
        story.Note("A pot to which the builder has linked a statue outlasts `agora clear` and a crash");
    }

    private void TheFurnitureComesBackFromAnArchive(Transcript story)
    {
        double Hill() => site.Ask<double>(new GroundAt(104, 132));
        Wait.Until("the cast", () => site.Npcs().Length == 14, 60);
        simulator.Command("agora furnish", "Furnished with", 180);
        Wait.Until("the new orchard to bear fruit", () => site.Things().Count(thing => thing.Name == "apple") > 5);
        double hill = Hill();

        simulator.Command("save oar town.oar", "Finished writing out OAR", 180);
        simulator.Command("load oar town.oar", "Successfully loaded archive", 180);
        story.Note(simulator.Command("agora clear", "Furniture from an archive stays"));
        Check.That(hill > Site.GroundLevel + 0.1, "there was a hill");
        Check.Near(hill, Hill(), 0.02, "the height of the hill under that furniture");
    }
}

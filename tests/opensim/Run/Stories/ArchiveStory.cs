using System.Formats.Tar;
using System.IO.Compression;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary><c>save oar</c> and <c>load oar</c> in a town that is running.</summary>
internal sealed class ArchiveStory : Story
{
    private readonly Site site = new("Athens");
    private Simulator simulator = null!;

    private string Names => site.Things().Select(thing => thing.Name).Order(StringComparer.Ordinal).Spell();

    public override void Tell(string scratch, Transcript story)
    {
        simulator = Own(new Simulator(scratch, site.Name));
        using (var standIn = new StandIn(Simulator.ServicePort))
        {
            simulator.Boot();
            WhileThingsAreHeld(story, standIn);
        }

        Service service = Own(new Service(scratch, "scenarios/agora"));
        service.Start();
        TheFurnishedAgora(story, service);
    }

    private void Save(string arguments) => simulator.Command($"save oar {arguments}", "Finished writing out OAR", 180);

    private void Load(string arguments) => simulator.Command($"load oar {arguments}", "Successfully loaded", 180);

    // An archive can be read before the service has noticed that the old link ended, so the module is asked.
    private void LoadAndLink(string archive)
    {
        Load(archive);
        Wait.Until("the module to link again", () => simulator.Log.Reverse()
            .TakeWhile(line => !line.Contains("Successfully loaded"))
            .Any(line => line.Contains("Linked to the service")));
    }

    // The names of an archive's objects.
    private string Contents(string archive)
    {
        using var tar = new TarReader(
            new GZipStream(File.OpenRead(Path.Combine(simulator.Bin, archive)), CompressionMode.Decompress));
        List<string> names = [];
        while (tar.GetNextEntry() is { } entry)
        {
            names.AddRange(entry.Name.Split("objects/").Skip(1).Select(file => file.Split('_')[0]));
        }

        return names.Order(StringComparer.Ordinal).Spell();
    }

    private void WhileThingsAreHeld(Transcript story, StandIn standIn)
    {
        string table = site.Place(Site.Box("Table", Account.EstateOwner, 30, 31) with
        {
            Script = Repo.ObjectScript("table"),
        });
        string jug = site.Place(Site.Box("Jug", Account.EstateOwner, 31, 28, new Point(0.2, 0.2, 0.2)) with
        {
            Script = Repo.ObjectScript("jug", isPortable: true),
            Twin = new Point(0, 0, 0.2),
        });
        var ada = new Puppet(standIn, "Ada");
        Wait.Until("the table and the jug", () => standIn.Link.Entities.Count == 2);
        string adaId = ada.Spawn(30, 28);
        ada.Take(jug);
        string fig = ada.Make(new Make { Kind = "fig", BodyPart = "left_hand" });
        string pot = ada.Make(new Make { Kind = "pot", Position = Puppet.At(30, 31, 1) });

        void NothingChanges(string what, Action archive)
        {
            StandIn.Connection old = standIn.Link;
            archive();
            Wait.Until($"a new link after {what}", () => standIn.Link != old);
            Check.Equal(
                new[] { (adaId, ""), (table, ""), (jug, adaId), (fig, adaId), (pot, "") }.Order().Spell(),
                standIn.Link.Entities.Values.Select(entity => (entity.Id, entity.HolderId)).Order().Spell(),
                $"what the service sees, and in whose hands, after {what}");
            Check.Equal("Ada, Jug, Table, fig, pot", Names, $"the region's objects after {what}");
            Wait.Until("the jug's script", () => site.Things().Single(thing => thing.Id == jug).RunningScripts == 1);
            story.Note($"After {what} each thing is there once, under its UUID, and Ada holds the jug and the fig");
        }

        NothingChanges("save oar", () => Save("yard.oar"));
        Check.Equal("Jug, Table", Contents("yard.oar"), "the archive's objects");
        NothingChanges("load oar", () => Load("yard.oar"));
        site.Do(new Move(table, new Point(33, 31, Site.GroundLevel + 0.5)));
        Wait.Until("the pot to go with the table", () => standIn.Link.Entities[pot].Position.X == 33);
        NothingChanges("save oar --all, and load oar at once", () =>
        {
            Save("--all all.oar");
            Load("yard.oar");
        });
        Check.Near(30, standIn.Link.Entities[pot].Position.X, 0.01, "the pot's x, now that the table is back");
        NothingChanges("load oar --merge", () => Load("--merge yard.oar"));

        simulator.Command("agora clear", "and 2 that agents made");
        simulator.ShutDown();
        simulator.Boot();
        SeenObject saved = site.Things().Single(thing => thing.Id == jug);
        Check.Equal("Jug, Table", Names, "the objects in the region's database");
        Check.Equal((2, "script"), (saved.Prims, saved.Contents.Single()), "the jug's prims and contents");
        Check.Near(0, saved.Root.MetresFrom(31, 28), 0.01, "the jug's distance from its home");
        Array.ForEach([table, jug], id => site.Do(new Remove(id)));
    }

    private void TheFurnishedAgora(Transcript story, Service service)
    {
        double Hill() => site.Ask<double>(new GroundAt(104, 132));
        int Loose() => site.Things().Count(thing => thing.Wearer.Length == 0);
        Dictionary<string, string> Known() => service.Entities().ToDictionary(each => each.Id, each => each.Name);
        Wait.Until("the cast", () => site.Npcs().Length == 14, 60);
        simulator.Command("agora furnish", "Furnished with", 180);
        Wait.Until("the orchard to bear fruit", () => service.Entities().Count(thing => thing.Kind == "apple") > 5);
        double hill = Hill();
        Check.That(hill > Site.GroundLevel + 0.1, "there is a hill");

        Entity[] before = [.. service.Entities().Where(entity => entity.Type != EntityType.Npc)];
        Save("town.oar");
        LoadAndLink("town.oar");
        Dictionary<string, string> after = Wait.For("the link", () => Known() is { Count: > 0 } known ? known : null);
        Check.Equal(
            "",
            before.Where(entity => after.GetValueOrDefault(entity.Id) != entity.Name).Select(each => each.Name).Spell(),
            "the list of what was lost or renamed");
        story.Note($"All {before.Length} objects and goods of the Agora keep their names");

        service.Kill();
        story.Note(simulator.Command("agora clear", "Cleared", 180));
        Check.Equal(0, Loose(), "the number of objects left");
        Check.Near(Site.GroundLevel, Hill(), 0.001, "the height where the hill was");

        service.Start();
        simulator.Command("agora furnish", "Furnished with", 180);
        LoadAndLink("town.oar");
        story.Note(simulator.Command("agora clear", "Furniture from an archive stays"));
        Check.Near(hill, Hill(), 0.02, "the height of the hill under the furniture of an earlier furnishing");
    }
}

using Agora.Body.Scripts;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

// object.lsl, and whose scripts the module heeds.
internal sealed partial class Workshop
{
    private static string Running(string statements) =>
        $"default {{ state_entry() {{ {statements} llOwnerSay(\"finished\"); }} }}";

    private Entity Reported(string id) => Wait.For($"a report of {id}", () => Link.Entities.GetValueOrDefault(id));

    private string Complaint(Place place, string part)
    {
        string id = site.Place(place);
        string complaint = Wait.For($"a word to the owner of {place.Name}", () => site.SaidBy(id).FirstOrDefault());
        Check.Contains(part, complaint, "what its owner is told");
        Check.That(!Link.Entities.ContainsKey(id), $"{place.Name} is not reported");
        return complaint;
    }

    private void RunScript(Account owner, string statements)
    {
        string id = site.Place(
            Site.Box("Gadget", owner, 126, 132) with { Script = Running(statements), Phantom = true });
        Wait.Until($"{owner.First}'s script to finish", () => site.SaidBy(id).Contains("finished"));
    }

    private void ReportsObjects(Transcript story)
    {
        // Two boxes of 2 x 1 x 1 m, linked end to end and turned to point north.
        string id = site.Place(Site.Box("Long table", Account.EstateOwner, 60, 60, new Point(2, 1, 1)) with
        {
            Script = Repo.ObjectScript("τράπεζα", spots: """ "head", <3, 0, 0>, "top", <0, 0, 1>, 45 """),
            TurnDegrees = 90,
            Twin = new Point(0, 2, 0),
        });
        Entity table = Reported(id);
        Check.That(
            table is { Type: EntityType.Object, Kind: "τράπεζα", Name: "", DisplayName: "Long table" },
            $"the table is described in {table}");
        Check.Equal(new Vector { X = 60, Y = 61, Z = 21.5 }, table.Position, "its centre");
        Check.Equal(new Vector { X = 4, Y = 1, Z = 1 }, table.Size, "its size");
        Check.Near(0, Body.Ground.Distance(At(60, 64), table.Spots[0].Position), 0.01, "the error in its first spot");
        Check.Near(-Math.PI / 2, table.Spots[0].HeadingRadians, 0.01, "that spot's heading");
        Check.Near(22, table.Spots[1].Position.Z, 0.01, "the height of its second spot");
        Check.Near(3 * Math.PI / 4, table.Spots[1].HeadingRadians, 0.01, "that spot's heading");

        string jar = site.Place(
            Site.Box("Jar", Account.EstateOwner, 50, 50) with { Script = Repo.ObjectScript("jar") });
        Reported(jar);
        site.Do(new Move(id, new Point(70, 60, 21.5)));
        Wait.Until("its spots to move with it", () => Math.Abs(Link.Entities[id].Spots[0].Position.X - 70) < 0.01);
        site.Do(new RemoveScript(id));
        site.Do(new Remove(jar));
        Wait.Until("both to be reported gone", () => !Link.Entities.ContainsKey(id) && !Link.Entities.ContainsKey(jar));
        story.Note(
            "Objects: a turned linkset and its spots are reported, then its move, its lost script and a deletion");

        Place box = Site.Box("Box", Account.EstateOwner, 40, 40);
        Complaint(box with { Script = Repo.ObjectScript("jar", spots: "\"rim\", 1.5") }, "spot 1 must be");
        string crowded = string.Join(',', Enumerable.Repeat("\"rim\", <1, 2, 3>", 80));
        Complaint(box with { Script = Repo.ObjectScript("jar", spots: crowded) }, "too many spots");
        string reason = Complaint(box with { Script = Repo.ObjectScript("wine jar") }, "wine jar");
        story.Note($"Objects: the owner hears of a mistake: {reason}");
    }

    private void TrustsOnlyBuilders(Transcript story, Visitor ben)
    {
        string location = Repo.ObjectScript("", "stoa", isLocation: true);
        string stoa = site.Place(Site.Box("Stoa", Account.Manager, 80, 80) with { Script = location });
        string altar = site.Place(
            Site.Box("Altar", Account.Listed, 84, 80) with { Script = Repo.ObjectScript("altar") });
        Check.Equal(EntityType.Location, Reported(stoa).Type, "the type of the manager's prim");
        Check.Equal("altar", Reported(altar).Kind, "the kind of the listed owner's prim");
        string complaint = Complaint(
            Site.Box("Trap", Account.Ben, 88, 80) with { Script = Repo.ObjectScript("trap") }, "TrustedOwners");
        ben.Hear("why", line => line.Text == complaint);

        static string Puppet(string line) =>
            $"""osNpcSay(osNpcCreate("Puppet", "Person", <124, 134, 22>, "", OS_NPC_CREATOR_OWNED), "{line}");""";
        RunScript(Account.Ben, """llSay(0, "from Ben's prim");""" + Puppet("from Ben's puppet"));
        RunScript(Account.Listed, Puppet("from a builder's puppet"));
        ben.Hear("his own puppet", line => line.Text == "from Ben's puppet");
        Wait.Until(
            "the builder's puppet", () => Link.Observations.Any(seen => seen.Chat?.Text == "from a builder's puppet"));
        Check.That(
            Link.Observations.All(seen => seen.Chat?.Text.Contains("from Ben's") != true),
            "what Ben's script said is not reported");
        Check.Equal(
            1,
            Link.Entities.Values.Count(entity => entity.DisplayName == "Puppet Person"),
            "the number of puppets reported");
        story.Note("Trust: a manager's and a listed owner's objects count; a visitor's object, script and NPC do not");
    }

    private void IgnoresAVisitorsOrders(Transcript story, Visitor ben)
    {
        int heardBefore = ben.Heard.Count();
        ulong lingering = Begin(Custom("linger"));
        Line started = Wait.For(
            "the action to start",
            () => ben.Heard.Skip(heardBefore).FirstOrDefault(line => line.Text.Contains("lingering")));
        string ticket = started.Text.Split(' ')[^1];

        string Orders(string text) => $"""
            llRegionSay({ScriptMessage.ToScripts}, "do|900|emote|{text}");
            llRegionSayTo("{npc}", {ScriptMessage.ToScripts}, "do|901|emote|{text}");
            osNpcSay("{npc}", {ScriptMessage.ToScripts}, "do|902|emote|{text}");
            """;
        RunScript(Account.Ben, Orders("obeys Ben") + $"""llRegionSay({ScriptMessage.ToBody}, "done|{ticket}");""");

        // The same orders do get through from the NPC's owner, and after Ben's.
        RunScript(Account.EstateOwner, Orders("obeys her owner"));
        ben.Hear("her obey her owner", line => line.Text == "/me obeys her owner");
        Check.That(ben.Heard.All(line => line.Text != "/me obeys Ben"), "she does not obey Ben");
        Link.Do(new Command { Cancel = new Cancel { CommandId = lingering } });
        Ends(lingering, Outcome.Cancelled);
        story.Note("Trust: a visitor's script can neither give the controller an order nor end one");
    }
}

using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>A builder's own animations, looks and goods, and what becomes of the objects that agents make.</summary>
internal sealed class LibraryStory : Story
{
    private const int Cap = 4;

    private readonly Site site = new("Store");
    private Simulator simulator = null!;
    private StandIn service = null!;
    private string shelf = "";

    private StandIn.Connection Link => service.Link;

    private SeenObject[] Objects => site.Ask<SeenObject[]>(new Census());

    public override void Tell(string scratch, Transcript story)
    {
        simulator = Own(new Simulator(scratch, site.Name) { Ini = $"[Agora]\nMaxMadeObjects = {Cap}" });
        service = Own(new StandIn(Simulator.ServicePort));
        simulator.Boot();
        site.Do(new Deposit(site.Place(Site.Box("Agora Library", Account.Ben, 120, 120)), "juggle", Text: null));
        shelf = site.Place(Site.Box("agora library ", Account.EstateOwner, 122, 120));
        using (Visitor ann = simulator.Visit(Account.Ann, site.Name, 124, 124))
        {
            Animates(story, ann);
            Dresses(story, ann);
            MakesGoods(story, ann);
            Check.Contains(
                "missing: animation \"juggle\", notecard \"baker\", object \"fig\"",
                simulator.Command("agora status", "Library:"),
                "the status");
        }

        KeepsABuildersOwn(story);
        CapsWhatIsMade(story);
    }

    private static Vector At(double x, double y) => new() { X = x, Y = y, Z = Site.GroundLevel };

    private CommandResult Do(Command command, Outcome outcome = Outcome.Done)
    {
        CommandResult result =
            Link.Do(new Command(command) { Character = command.Character is "" ? "Nikias" : command.Character });
        Check.That(result.Outcome == outcome, $"the outcome is {outcome} in {result}");
        return result;
    }

    private string Spawn(string character, string role, double x) =>
        Do(new Command { Character = character, Spawn = new Spawn { Role = role, Position = At(x, 128) } }).EntityId;

    private string Make(string kind, double x) => Do(new Command
    {
        Make = new Make { Kind = kind, Size = new Vector { X = 0.1, Y = 0.1, Z = 0.1 }, Position = At(x, 126) },
    }).EntityId;

    private void Animates(Transcript story, Visitor ann)
    {
        string animation = site.Ask<string>(new Deposit(shelf, "Throw Pot", Text: null));
        string nikias = Spawn("Nikias", "potter", 128);
        Wait.Until("Ann to see him", () => ann.Sees(nikias) is not null);
        Do(new Command { Animate = new Animate { Name = "throw_pot" } });
        Wait.Until("Ann's client to see the builder's animation", () => ann.SawPlaying(nikias, animation));
        string reason = Do(new Command { Animate = new Animate { Name = "juggle" } }, Outcome.Failed).Reason;
        Check.Contains("juggle", reason, "the reason");
        story.Note($"An animation comes from the library, but not from a visitor's prim of that name: {reason}");
    }

    private void Dresses(Transcript story, Visitor ann)
    {
        const string Save = "agora save look potter ann lee";
        string thratta = Spawn("Thratta", "baker", 130);
        string nikias = Spawn("Nikias", "potter", 128);
        ann.CheckIsNoCloud(nikias);
        story.Note(simulator.Command("agora save look potter No One", "No One is not in the region"));

        string bake = ann.Dress();
        Wait.Until("Nikias to be dressed like Ann", () =>
        {
            simulator.Command(Save, $"{site.Name}: ");
            Spawn("Nikias", "potter", 128);
            Thread.Sleep(1000);
            return ann.Shirt(nikias) == bake;
        });
        ann.CheckIsNoCloud(nikias);
        Check.That(ann.Shirt(thratta) != bake, "the baker is dressed as she was");
        story.Note(simulator.Log.Last(line => line.Contains("Saved the look")));

        // A character's own notecard comes before its role's, and may bring a controller.
        string controller = Repo.ExtendedController().TrimStart('\uFEFF');
        string worn = site.Place(Site.Box("Amulet", Account.EstateOwner, 10, 10) with { Script = controller });
        site.Do(new Deposit(shelf, "LYKON", Repo.AsNotepadSaves(site.Ask<string>(new Wearable(worn)))));
        string lykon = Spawn("Lykon", "potter", 132);
        Wait.Until("Lykon to obey through the look's controller", () =>
            Link.Do(new Command { Character = "Lykon", Custom = new Custom { Name = "echo", Arguments = { "a" } } })
                .Reason == "(a)");
        Check.Equal(1, site.Avatar(lykon).Attachments.Length, "the number of controllers that he wears");

        site.Do(new Deposit(shelf, "Dion", "A shopping list"));
        ann.CheckIsNoCloud(Spawn("Dion", "potter", 134));
        story.Note(simulator.Logged(site.Name, "\"Dion\""));
    }

    private void MakesGoods(Transcript story, Visitor ann)
    {
        string model = site.Place(Site.Box("Pot", Account.EstateOwner, 10, 20, new Point(0.3, 0.3, 0.2)) with
        {
            Script = Repo.ObjectScript("vase", isPortable: true).Replace(
                "OFFSET = <0.0, 0.0, 0.0>", "OFFSET = <0.0, 0.25, 0.0>"),
            Twin = new Point(0, 0, 0.2),
        });
        site.Do(new Shelve(model, shelf));
        var make = new Make { Kind = "pot", DisplayName = "red pot", BodyPart = "left_hand" };
        string pot = Do(new Command { Make = make }).EntityId;
        Check.Equal(
            ("red pot", 2, "Nikias Resident"),
            Objects.Where(thing => thing.Id == pot).Select(thing => (thing.Name, thing.Prims, thing.Wearer)).Single(),
            "the pot");
        Wait.Until(
            "Ann's client to see it in the model's grip", () => Math.Abs(ann.Prim(pot).Position.Y - 0.25) < 0.001);
        Check.Equal("pot", Link.Entities[pot].Kind, "its kind");

        ann.Touch(
            site.Npcs().Single(npc => npc.Name == "Nikias Resident").Attachments.Single(each => each.Id != pot).Id);
        Touched touched = Wait.For(
            "her click", () => Link.Observations.Select(seen => seen.Touched).FirstOrDefault(each => each is not null));
        Check.Equal("Nikias", Link.Entities[touched.EntityId].Name, "whom a click on his attachment is for");

        Make("fig", 127);
        story.Note($"A pot is a copy of the library's. {simulator.Logged(site.Name, "\"fig\"")}");
    }

    private void KeepsABuildersOwn(Transcript story)
    {
        string cup = site.Place(Site.Box("Cup", Account.EstateOwner, 127, 129, new Point(0.1, 0.1, 0.1)) with
        {
            Script = Repo.ObjectScript("cup", spots: "\"far\", <-200, 0, 0>", isPortable: true),
        });
        Check.Equal(
            0,
            Wait.For("the cup", () => Link.Entities.GetValueOrDefault(cup)).Spots[0].Position.X,
            "a spot beyond the edge");
        void IsHome(string when) => Check.That(
            Objects.Single(thing => thing.Id == cup) is { Wearer: "", Root: var at } && at.MetresFrom(127, 129) < 0.01,
            $"the cup is where the builder left it {when}");
        var take = new Command { Take = new Take { ObjectId = cup, BodyPart = "hip" } };

        string reason = Do(new Command { UseUp = new UseUp { ObjectId = cup } }, Outcome.Failed).Reason;
        Do(take);
        Do(new Command { PutDown = new PutDown { ObjectId = cup, Position = At(-3, 128) } }, Outcome.Failed);
        Do(new Command { UseUp = new UseUp { ObjectId = cup } });
        IsHome("after it was used up");

        Do(take);
        site.Do(new Remove(Link.Entities[cup].HolderId));
        Wait.Until("the cup to be free", () => Link.Entities[cup].HolderId.Length == 0);
        IsHome("after its holder was kicked out");

        Spawn("Nikias", "potter", 128);
        Do(take);
        site.Do(new Remove(cup));
        Wait.Until("the cup to be restored", () => Link.Entities.GetValueOrDefault(cup) is { HolderId: "" });
        IsHome("after it was deleted from his hand");

        Do(take);
        Do(new Command { PutDown = new PutDown { ObjectId = cup, Position = At(129, 129) } });
        Do(new Command { MoveObject = new MoveObject { ObjectId = cup, Position = At(129, 127) } });
        Do(new Command { PutBack = new PutBack() });
        IsHome("after PutBack");
        Check.Equal(
            cup, Link.Entities.Values.Single(entity => entity.Portable).Id, "the only portable thing after PutBack");
        story.Note($"A builder's cup outlives being used up, its holder's removal and a deletion: {reason}");
    }

    private void CapsWhatIsMade(Transcript story)
    {
        string held = Do(new Command { Make = new Make { Kind = "fig", BodyPart = "hip" } }).EntityId;
        string[] figs = [.. Enumerable.Range(0, 6).Select(i => Make("fig", 120 + i))];
        string expected = string.Join(' ', figs[^(Cap - 1)..].Append(held).Order());
        string Figs() =>
            string.Join(' ', Objects.Where(thing => thing.Name == "fig").Select(thing => thing.Id).Order());
        Check.Equal(expected, Figs(), "the figs at the cap");

        simulator.Kill();
        simulator.Boot();
        Check.Equal(
            "Nikias", Link.Entities[Link.Entities[held].HolderId].Name, "who holds a fig in the first snapshot");
        Check.Equal(expected, Figs(), "the figs after a crash");
        story.Note($"Of seven figs, the one in hand and the newest {Cap - 1} are kept, through a crash too");
        story.Note(simulator.Command("agora clear", $"and {Cap} that agents made"));
        Check.Equal("", Figs(), "the figs after agora clear");
    }
}

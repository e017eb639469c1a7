using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>A visitor does the Agora's shopping quest by chat and walking, and the service is killed half-way.</summary>
internal abstract class ShoppingTrip : Story
{
    private Visitor ann = null!;
    private Transcript story = null!;

    public override int Minutes => 5;

    protected Site Site { get; } = new("Athens");

    protected abstract Director.DirectorClient Director { get; }

    protected abstract Entity[] Entities { get; }

    private VisitorProgress? Progress => Director.ListProgress(new ListProgressRequest()).Visitors.SingleOrDefault();

    public override void Tell(string scratch, Transcript story)
    {
        this.story = story;
        Simulator simulator = Open(scratch);
        AwaitCast();
        ann = Own(simulator.Visit(Account.Ann, Site.Name, 133, 129));

        Say("Myrto", "can I help you?", "Buy a loaf");
        Buy("Thratta", "can I buy a loaf?");
        Buy("Phaidra", "i want some figs");
        Say("Nikias", "how much is a pot", "2 obols");
        Say("Nikias", "thats too much", "One obol, then");
        Say("Nikias", "ok", "Here you are");

        // She has been told of the pot, which he is still holding out.
        Restart();
        AwaitCast();
        Check.Equal("bread, figs, pot", Progress!.Bag.Select(item => item.Good).Spell(), "her bag after the crash");
        Check.Equal(5, Progress!.Money, "her money after the crash");
        story.Note("The service is killed as she gets the pot, and comes back with her three goods and five obols");

        Buy("Melitta", "a basket please");
        Say("Myrto", "hello", "How many obols");
        Say("Myrto", "six", "That is right");
        Say("Myrto", "here is your bread, the figs, the pot and the basket", "sweeten");
        Say("Myrto", "hunny", "You have finished");

        QuestProgress quest = Progress!.Quests.Single();
        Check.Equal((true, quest.TopScore), (quest.Finished, quest.Score), "whether she has finished, and her score");
        Check.Equal((5.0, 0), (Progress!.Money, Progress!.Bag.Count), "her money and the number of her goods");
        Wait.Until("Myrto to have put it all away", () =>
            Entities is var all && !all.Any(thing => thing.Kind is "pot" or "basket" && thing.HolderId == NpcOf("Myrto")));
        story.Note($"She has finished with {quest.Score} points, in {quest.Seconds:0} s");
    }

    /// <summary>Returns once the town is built and the service runs.</summary>
    protected abstract Simulator Open(string scratch);

    /// <summary>Kills the service, and starts it again.</summary>
    protected abstract void Restart();

    private void AwaitCast() => Wait.Until(
        "the cast", () => Entities.Count(entity => entity.Type == EntityType.Npc) == 14 && Site.Npcs().Length == 14, 90);

    private string NpcOf(string agent) => Entities.Single(entity => entity.Name == agent).Id;

    private void Buy(string seller, string line)
    {
        Say(seller, line, "Will you take it?");
        Say(seller, "yes", "Here you are");
        string npc = NpcOf(seller);
        Wait.Until($"Ann to see a ware in {seller}'s hand", () => Site.Things().Any(
            thing => thing.Wearer.StartsWith(seller, StringComparison.Ordinal) && thing.Name != seller && ann.SeesWearing(npc, thing.Id)));
    }

    private void Say(string agent, string line, string expected)
    {
        string npc = NpcOf(agent);
        ann.WalkUpTo(agent, () => Site.Avatar(npc).Middle);

        // Any faster would count as a flood.
        Thread.Sleep(TimeSpan.FromSeconds(1.5));
        int before = ann.Heard.Count();
        ann.Say($"{agent}, {line}");
        Line reply = Wait.For(
            $"{agent} to say \"{expected}\"",
            () => ann.Heard.Skip(before).FirstOrDefault(said => said.SpeakerId == npc && said.Text.Contains(expected)));
        story.Note($"Ann: {agent}, {line} — {reply.Text}");
    }
}

/// <summary>With the region module.</summary>
internal sealed class ShoppingStory : ShoppingTrip
{
    private Service service = null!;

    protected override Director.DirectorClient Director => service.Director;

    protected override Entity[] Entities => service.Entities();

    protected override Simulator Open(string scratch)
    {
        Simulator simulator = Own(new Simulator(scratch, Site.Name));
        service = Own(new Service(scratch, "scenarios/agora", "--data", Path.Combine(scratch, "data")));
        simulator.Boot();
        Site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        service.Start();
        Wait.Until("the cast", () => Site.Npcs().Length == 14, 60);
        simulator.Command("agora furnish", "Furnished with", 180);
        return simulator;
    }

    protected override void Restart()
    {
        service.Kill();
        service.Start();
    }
}

/// <summary>With the scripts alone.</summary>
internal sealed class HostedShoppingStory : ShoppingTrip
{
    private FarService service = null!;

    protected override Director.DirectorClient Director => service.Director;

    protected override Entity[] Entities => service.Region is { Linked: true } ? service.Entities() : [];

    protected override Simulator Open(string scratch)
    {
        service = Own(new FarService(scratch, "scenarios/agora"));
        Simulator simulator = Own(new Simulator(scratch, Site.Name)
        {
            WithModule = false,
            Ini = FarService.Ini + $"ExternalHostNameForLSL = {FarService.SimulatorHost}",
        });
        service.Start();
        simulator.Boot();
        Site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        Site.FurnishWithWalls(service.Bridge.GetFurnishing(new GetFurnishingRequest { Region = Site.Name }));
        Site.AwaitSaid(Site.PlaceUnit(service.Notecard), "Linked to", 60);
        return simulator;
    }

    protected override void Restart() => service.Start();
}

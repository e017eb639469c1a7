using System.Diagnostics;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>The region of <see cref="HostedStory"/> that works.</summary>
internal sealed class HostedAthens(Simulator simulator, FarService service) : IDisposable
{
    public static readonly string[] Lines = ["[1, 2", "{\"a\": 'b'}", "Χαῖρε, ὦ ξένε", string.Concat(Enumerable.Repeat("ten chars;", 100))];

    // What a teacher had before Agora: it makes its NPCs anew at each start, and when told to.
    private const string OwnScript = """
        list npcs;
        make()
        {
            osNpcRemove(llList2Key(npcs, 0));
            osNpcRemove(llList2Key(npcs, 1));
            llSleep(2.0);
            npcs = [osNpcCreate("Myrto", "Melite", <133, 120, 23>, ""), osNpcCreate("Old", "Tom", <133, 117, 23>, "", OS_NPC_CREATOR_OWNED)];
        }
        default
        {
            state_entry() { llListen(7, "", NULL_KEY, "again"); llSetTimerEvent(1.0); }
            changed(integer change) { if (change & CHANGED_REGION_START) llSetTimerEvent(1.0); }
            timer() { llSetTimerEvent(0.0); make(); }
            listen(integer channel, string name, key id, string text) { make(); }
        }
        """;

    // A visitor's script that says all that the unit and the controllers would.
    private const string Mimic = """
        default
        {
            state_entry() { llSetTimerEvent(1.0); }
            timer()
            {
                llRegionSay(-24672001, "do|1|emote|mimicked");
                llRegionSay(-24672001, "place|0|<5, 5, 25>|<0, 0, 0, 1>");
                llRegionSay(-24672001, "vanish");
                llRegionSay(-24672002, "ready|Mimic|commoner");
                llRegionSay(-24672002, "object|fountain|mimicked");
                llRegionSay(-24672002, "heard|" + (string)llGetOwner() + "|Hello%20Kleon");
            }
        }
        """;

    private readonly Site site = new("Athens");
    private Visitor? ann;
    private string unit = "";
    private string jug = "";

    public void Live(Transcript story)
    {
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        site.FurnishWithWalls(service.Bridge.GetFurnishing(new GetFurnishingRequest { Region = site.Name }));
        site.Place(Site.Box("Teacher's own", Account.EstateOwner, 133, 112) with { Script = OwnScript, Phantom = true });
        site.Place(Site.Box("Mimic", Account.Ann, 133, 128) with { Script = Mimic, Phantom = true });
        Wait.Until("the teacher's two NPCs", () => site.Npcs().Length == 2);
        Place worn = Site.Box("Worn", Account.EstateOwner, 10, 10) with { Script = Repo.Read("lsl/npc_controller.lsl") };
        string look = site.Ask<string>(new Wearable(site.Place(worn)));
        unit = site.PlaceUnit(service.Notecard + "adopt = Old Tom, guide");
        site.Do(new Deposit(unit, "baker", look));
        story.Note(site.AwaitSaid(unit, "Linked to", 60));

        // The simulator's addresses name 127.0.0.1, as they do when no one has set its host name.
        Region region = Wait.For("the refusal", () => service.Region is { PushTrouble.Length: > 0 } seen ? seen : null);
        Check.Equal(Delivery.Replies, region.Delivery, "how commands travel");
        Check.Contains($"posts from {FarService.SimulatorHost} but its address is on 127.0.0.1", region.PushTrouble, "why");
        EveryoneIsThereOnce();
        Check.Equal("Myrto Melite", site.Avatar(NpcOf("Myrto")).Name, "the name of Myrto's NPC");
        Check.Equal("guide", service.Agent("Old_Tom").Role, "Old Tom's role");
        story.Note($"15 agents, the teacher's two among them, on replies alone: {region.PushTrouble}");
        Check.Equal(1, site.Avatar(NpcOf("Thratta")).Attachments.Count(each => each.Name == "Thratta"), "the number of controllers on the baker, whose look has one");
        ann = simulator.Visit(Account.Ann, site.Name, 133, 122);
        Answers(story, "Myrto");

        string[] before = NpcIds();
        Resume(story, "service", () => service.Start("--push-to", FarService.SimulatorHost));
        Check.That(NpcIds().SequenceEqual(before), "the NPCs are the same ones");
        Wait.Until("pushes to work", () => service.Region!.Delivery == Delivery.Push);
        story.Note($"With --push-to, commands are pushed from {FarService.Host} to {FarService.SimulatorHost}");

        jug = service.Entities().Single(entity => entity.Name == "jug").Id;
        story.SideBySide(("potter", ThePotterMakesAPot), ("teacher", TheTeachersNpcsComeAliveAgain));
        Answers(story, "Nikias");

        Check.That(!ann.Heard.Any(line => line.Text.Contains("mimicked")), "no controller obeyed the visitor's script");
        Check.That(!service.Entities().Any(entity => entity.Name is "mimicked" or "Mimic"), "it fed the service nothing");
        Check.That(!site.Things().Any(each => each.Root.MetresFrom(5, 5) < 1), "it moved nothing");
        Check.That(!site.SaidBy(unit).Any(line => line.Contains("throttled")), "no request was throttled");
    }

    public void OutliveRestarts(Transcript story)
    {
        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Nikias", Goal = "AcquireJug(potters_wheel)" });
        Wait.Until("Nikias to hold the jug", () => Thing(jug).HolderId != "", 90);
        Dispose();
        site.Do(new SaveObjects());
        simulator.Kill();
        story.Note("The simulator is killed while Nikias holds the jug");

        // This time its addresses name the host that it posts from, which needs no flag.
        service.Start();
        simulator.Ini += $"ExternalHostNameForLSL = {FarService.SimulatorHost}\n";
        simulator.Boot();
        Resume(story, "simulator", () => { });
        Wait.Until("pushes to work", () => service.Region!.Delivery == Delivery.Push);
        SeenObject original = site.Things().Single(each => each.Id == jug);
        Check.That(original.Root.Z < 30 || Thing(jug).HolderId != "", "the jug is back on the ground, or held again");
        Check.Equal(1, service.Entities().Count(entity => entity.Kind == "jug"), "the number of jugs");

        simulator.ShutDown();
        simulator.Boot();
        Resume(story, "simulator alone", () => { });
        ann = simulator.Visit(Account.Ann, site.Name, 133, 122);
        Answers(story, "Myrto");
    }

    public void OutliveAnEditOfTheScript(Transcript story)
    {
        string[] before = NpcIds();
        string kleon = NpcOf("Kleon");
        int Links() => site.SaidBy(unit).Count(line => line.Contains("Linked to"));
        int links = Links();
        site.Do(new RemoveScript(unit));
        site.PutScripts(unit, Site.UnitScripts.Reverse());
        Wait.Until("the new scripts to link", () => Links() > links, 60);
        Answers(story, "Kleon");
        EveryoneIsThereOnce();
        Check.That(NpcIds().SequenceEqual(before), "the NPCs are the same ones");

        service.Director.RemoveAgent(new RemoveAgentRequest { Name = "Kleon" });
        Wait.Until("Kleon's NPC to go", () => !NpcIds().Contains(kleon));
        story.Note("With its scripts saved anew, the unit still knows which NPCs are of its own making");
    }

    public void Dispose()
    {
        ann?.Dispose();
        ann = null;
    }

    private string[] NpcIds() => [.. site.Npcs().Select(npc => npc.Id).Order()];

    private Entity Thing(string id) => service.Entities().Single(entity => entity.Id == id);

    private string NpcOf(string agent) =>
        Wait.For($"{agent}'s NPC", () => service.Entities().SingleOrDefault(entity => entity.Name == agent)).Id;

    private void EveryoneIsThereOnce(double seconds = 60) => Wait.For(
        "each of 15 agents to have one NPC",
        () => service.Region is { Linked: true, AgentCount: 15 }
            && service.Entities().Where(entity => entity.Type == EntityType.Npc).Select(npc => npc.Id).Order().ToArray() is { Length: 15 } known
            && known.SequenceEqual(NpcIds()) ? known : null,
        seconds,
        pauseMs: 250);

    private void Resume(Transcript story, string side, System.Action restart)
    {
        restart();
        var clock = Stopwatch.StartNew();
        EveryoneIsThereOnce(seconds: 30);
        Check.Equal(15, site.Npcs().Select(npc => npc.Name.Split(' ')[0]).Distinct().Count(), "the number of first names");
        double seconds = clock.Elapsed.TotalSeconds;
        Wait.Until(
            "someone to walk again",
            () => service.Agents().Any(agent => agent.Path.Count > 0) && site.Npcs().Any(npc => npc.Speed > 0.8),
            30 - (seconds / Wait.Patience));
        story.Note($"After a restart of the {side}, each agent had one NPC in {seconds:0} s, and they walked in {clock.Elapsed.TotalSeconds:0} s");
    }

    private void Answers(Transcript story, string agent)
    {
        string npc = NpcOf(agent);
        int before = ann!.Heard.Count();
        Line reply = Wait.For($"{agent}'s reply", () =>
        {
            if (ann.Heard.Skip(before).FirstOrDefault(line => line.SpeakerId == npc && line.Text.Contains("Ann")) is { } said)
            {
                return said;
            }

            ann.Join(site.Avatar(npc).Middle);
            ann.Say($"Hello {agent}");
            return null;
        }, pauseMs: 3000);
        story.Note($"Ann: Hello {agent}. {reply.Speaker}: {reply.Text}");
    }

    private void ThePotterMakesAPot(Transcript story)
    {
        IEnumerable<Event> events = service.Watch();
        string potter = NpcOf("Nikias");
        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Nikias", Goal = "CreatePottery()" });

        Wait.For("Nikias to take the jug", () => Thing(jug).HolderId == potter ? "" : null, 150, pauseMs: 500);
        Wait.Until("him to wear a copy of it", () => site.Things().Any(each => each.Wearer == "Nikias Resident" && each.Name == Thing(jug).DisplayName));
        Check.Equal("", site.Things().Single(each => each.Id == jug).Wearer, "the wearer of the builder's own jug");
        story.Note("Nikias wears a copy of the jug, and the builder's own is not attached");

        Entity stall = service.Entities().Single(entity => entity.Name == "pottery_stall");
        SeenObject pot = Wait.For(
            "a pot on the stall",
            () => site.Things().FirstOrDefault(each =>
                each is { Name: "pot", Wearer: "" } && each.Root.Z < 30 && each.Root.MetresFrom(stall.Position) < 1.5),
            200,
            pauseMs: 500);
        Check.Near(stall.Spots.First(spot => spot.Name == "shelf").Position.Z + 0.15, pot.Root.Z, 0.02, "the pot's height");
        service.AwaitCopiesToMatch(site);
        story.Note("His round: " + string.Join(", ", events.Where(each => each is { Agent: "Nikias", Kind: "action_done" }).Select(each => each.Name)));
    }

    private void TheTeachersNpcsComeAliveAgain(Transcript story)
    {
        string[] old = [NpcOf("Myrto"), NpcOf("Old_Tom")];
        ann!.Join(new Point(133, 116, 22));
        ann.Say("again", channel: 7, shout: true);
        Wait.Until("their script to remove them", () => !NpcIds().Intersect(old).Any());
        EveryoneIsThereOnce();
        Check.Equal("Myrto Melite", site.Avatar(NpcOf("Myrto")).Name, "the name of Myrto's NPC");

        string tom = NpcOf("Old_Tom");
        Point start = site.Avatar(tom).Middle;
        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Old_Tom", Goal = "GoTo(shrine, front)" });
        Wait.Until("Old Tom to walk", () => site.Avatar(tom).Middle.MetresFrom(start.X, start.Y) > 3, 90);
        story.Note("The teacher's script made its NPCs anew. Both were adopted again, and Old Tom walks");

        string myrto = NpcOf("Myrto");
        service.Director.AssignGoal(new AssignGoalRequest { Agent = "Myrto", Goal = "Recite()" });
        Wait.For("Myrto to recite", () =>
        {
            ann.Join(site.Avatar(myrto).Middle);
            return ann.Heard.FirstOrDefault(line => line.SpeakerId == myrto && line.Text == Lines[^1]);
        }, 120, pauseMs: 2000);
        Check.That(!Lines.Except(ann.Heard.Select(line => line.Text)).Any(), "Ann heard each of her lines unchanged");
        story.Note("Ann's client heard brackets, quotes, Greek and 1,000 characters unchanged");
    }
}

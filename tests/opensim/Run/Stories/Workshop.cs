using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>
/// A second region of the same simulator, where a stand-in for the service gives each command in
/// turn to one NPC. The checks are in the other parts of this class.
/// </summary>
internal sealed partial class Workshop(Simulator simulator) : IDisposable
{
    // Athens has a character of this name too.
    private const string Character = "Myrto";

    private readonly Site site = new("Workshop");
    private readonly StandIn service = new(Simulator.StandInPort);
    private string npc = "";

    private StandIn.Connection Link => service.Link;

    private SeenAvatar Seen => site.Avatar(npc);

    public void FirstBoot(Transcript story)
    {
        site.Do(new Prepare(Hour: 12, Account.Manager.Id, BarOtherScripts: false));
        using var ben = new Visitor(Account.Ben, site.Name, 128, 134);
        Check.Equal(
            "Walk Animate Speak Sit Touch Custom Tell Sound Wield Dress Hold Make Arrange PutBack",
            string.Join(' ', Link.Hello.Capabilities),
            "what the module declares");
        story.Note($"{Link.Hello.Body} declares {string.Join(", ", Link.Hello.Capabilities)}");

        Spawns(story);
        Speaks(story, ben);
        Hears(story, ben);
        Animates(story, ben);
        Touches(story);
        CarriesOutCustomActions(story, ben);
        ReportsObjects(story);
        TrustsOnlyBuilders(story, ben);
        IgnoresAVisitorsOrders(story, ben);
        Sits(story);
        Walks(story);
        StopsWhenTheLinkEnds(story);
        ComesBackAndLeaves(story);
    }

    public void SecondBoot(Transcript story)
    {
        Check.Equal("ubODE", site.Look().Physics, "the physics engine");
        Check.That(
            Link.Observations.First().Snapshot.Entities.Any(entity => entity.Kind == "altar"),
            "the first snapshot has the altar");

        // The fixture's manager lasts for one boot.
        Check.That(Link.Entities.Values.All(entity => entity.Name != "stoa"), "a former manager's stoa is left out");
        site.Do(new Prepare(Hour: 12, Account.Manager.Id, BarOtherScripts: false));
        Wait.Until("the stoa", () => Link.Entities.Values.Any(entity => entity.Name == "stoa"));
        Check.That(Link.Entities.Values.All(entity => entity.Kind != "trap"), "the visitor's object is still left out");
        story.Note("A builder's object is in the first snapshot, and a new manager's counts at once");

        Spawns(story);
        story.Note($"With a broken controller, an action fails: {Fails(Custom("emote", "waves"), "does not compile")}");
        Sits(story);
        Walks(story);
    }

    public void Dispose() => service.Dispose();

    private static Vector At(double x, double y) => new() { X = x, Y = y, Z = Site.GroundLevel };

    private static Command Custom(string name, params string[] arguments) =>
        new() { Custom = new Custom { Name = name, Arguments = { arguments } } };

    // The height is left at 0, under the ground.
    private static Command Spawn(string character, double x, double y, string displayName = "") => new()
    {
        Character = character,
        Spawn = new Spawn { DisplayName = displayName, Position = new Vector { X = x, Y = y }, HeadingRadians = 1 },
    };

    private ulong Begin(Command command) =>
        Link.Send(command.Character.Length > 0 ? command : new Command(command) { Character = Character });

    private CommandResult Ends(ulong id, Outcome outcome)
    {
        CommandResult result = Link.ResultOf(id);
        Check.That(result.Outcome == outcome, $"the outcome is {outcome} in {result}");
        return result;
    }

    private CommandResult Does(Command command) => Ends(Begin(command), Outcome.Done);

    private string Fails(Command command, string reason)
    {
        string given = Ends(Begin(command), Outcome.Failed).Reason;
        Check.Contains(reason, given, "the reason");
        return given;
    }

    private void Spawns(Transcript story)
    {
        npc = Does(Spawn(Character, 128, 128, "Myrto of Melite")).EntityId;
        Check.Equal(npc, Does(Spawn("MYRTO", 50, 50)).EntityId, "the id from a second Spawn");
        Check.Equal("Myrto of Melite", site.Npcs().Single(seen => seen.Id == npc).Name, "her name");
        Check.Equal(Character, Link.Entities[npc].Name, "her entity's name");
        Check.Near(1, Seen.HeadingRadians, 0.05, "her heading");
        Check.Near(0, Seen.Middle.MetresFrom(128, 128), 0.3, "her distance from where she was to appear");
        Wait.Until(
            "her feet to be reported on the ground",
            () => Math.Abs(Link.Entities[npc].Position.Z - Site.GroundLevel) < 0.15);
        Fails(new Command { Character = "Nobody", Stand = new Stand() }, "Nobody has no NPC");
        Fails(new Command(), "cannot carry out None");
        story.Note(
            $"Spawn: one NPC for two requests, her feet at {Link.Entities[npc].Position.Z:0.00} m on ground of 21 m");
    }

    private void StopsWhenTheLinkEnds(Transcript story)
    {
        Does(new Command { Animate = new Animate { Name = "dance1" } });
        Begin(Walk(1.3, At(128, 30)));
        Wait.Until("her to walk", () => Seen.Speed > 0.5);
        Link.Close();
        Wait.Until(
            "her to stop walking and dancing",
            () => Seen is { Speed: < 0.05 } seen && !seen.Animations.Contains("DANCE1"),
            10);

        Check.Equal(
            Character,
            Link.Observations.First().Snapshot.Entities.Single(entity => entity.Id == npc).Name,
            "her name in the new snapshot");
        Check.That(Link.Observations.All(seen => seen.Result is null), "no result reaches the new link");
        story.Note("A lost link stops her walk and her dance, and the next snapshot has her");

        double hour =
            Wait.For("the sun", () => Link.Observations.FirstOrDefault(seen => seen.Sun is not null)).Sun.Hour;
        Check.Near(12.25, hour, 0.3, "the hour");
        Check.That(site.Look().SunHeight > 0.9, "the sun is overhead");
        story.Note($"Sun: hour {hour:0.0}, with the simulator's sun overhead");
    }

    private void ComesBackAndLeaves(Transcript story)
    {
        site.Do(new Remove(npc));
        Wait.Until("her to be reported gone", () => !Link.Entities.ContainsKey(npc));
        Check.Equal(npc, Does(Spawn(Character, 128, 128)).EntityId, "her id after being kicked out");
        Does(Custom("emote", "is back"));
        Does(new Command { Despawn = new Despawn() });
        Check.That(!Link.Entities.ContainsKey(npc), "her removal is reported before the result");
        Check.That(site.Npcs().All(seen => seen.Id != npc), "she has left the simulator");
        story.Note("Kicked out, she comes back under the same UUID; Despawn removes her");

        ulong[] spawns = [.. Enumerable.Range(0, 40).Select(i => Begin(Spawn($"Extra-{i}", 20 + (2 * i), 200)))];
        CommandResult[] crowd = [.. spawns.Select(Link.ResultOf)];
        Check.Equal(
            crowd.Count(result => result.Outcome == Outcome.Done),
            site.Npcs().Count(seen => seen.Middle.Y > 190),
            "the size of the crowd");
        Check.Contains("MaxNumberNPCsPerScene", crowd[^1].Reason, "the reason for the last Spawn");
        Check.Equal(
            1,
            simulator.ModuleLog(site.Name).Count(line => line.Contains("MaxNumberNPCsPerScene")),
            "the number of log lines about it");
        story.Note($"At the simulator's cap, Spawn fails: {crowd[^1].Reason}");
    }
}

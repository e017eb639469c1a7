using System.Diagnostics;
using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

// Each capability that the module declares.
internal sealed partial class Workshop
{
    private const string AwkwardText = "[χαῖρε] {\"a\": 1} 100% |done|1| %7C <1,2,3> \\n";

    private static Command Walk(double metresPerSecond, params Vector[] path) =>
        new() { Walk = new Walk { MetresPerSecond = metresPerSecond, Path = { path } } };

    private void Speaks(Transcript story, Visitor ben)
    {
        (Volume, string)[] volumes =
            [(Volume.Whisper, "Whisper"), (Volume.Unspecified, "Normal"), (Volume.Shout, "Shout")];
        foreach ((Volume volume, string heardAs) in volumes)
        {
            Does(new Command { Say = new Say { Text = AwkwardText, Volume = volume } });
            Check.Equal(
                AwkwardText,
                ben.Hear(heardAs, line => line.SpeakerId == npc && line.Volume == heardAs).Text,
                "what Ben heard");
        }

        string longest = new('λ', 500);
        Does(new Command { Say = new Say { Text = longest } });
        ben.Hear("1,000 bytes", line => line.Text == longest);
        Fails(new Command { Say = new Say { Text = longest + "!" } }, "1000 bytes");
        story.Note("Say: Ben's client hears a whisper, speech, a shout and 1,000 bytes of Greek unchanged");
    }

    private void Hears(Transcript story, Visitor ben)
    {
        ben.Say("on another channel", channel: 5);
        ben.Say(AwkwardText, shout: true);
        IEnumerable<Chat> others =
            Link.Observations.Select(seen => seen.Chat).Where(chat => chat is not null && chat.SpeakerId != npc);
        Wait.Until("Ben's line", others.Any);
        var expected = new Chat { SpeakerId = Account.Ben.Id, Text = AwkwardText, Volume = Volume.Shout };
        Check.Equal(expected, others.Single(), "the only chat reported besides her own");
        Check.That(
            Link.Entities[Account.Ben.Id] is { Type: EntityType.Visitor, DisplayName: "Ben Roe", Name: "" },
            "Ben is reported as a visitor");
        story.Note("Chat: Ben's line is reported, but not his typing or other channels");
    }

    private void Animates(Transcript story, Visitor ben)
    {
        Does(new Command { Animate = new Animate { Name = "Drink" } });
        Check.That(Seen.Animations.Contains("DRINK"), "the simulator plays the animation");
        Wait.Until("Ben's client to see it", () => ben.SawPlaying(npc, OpenMetaverse.Animations.DRINK.ToString()));
        Does(new Command { Animate = new Animate { Name = "drink", Stop = true } });
        Check.That(!Seen.Animations.Contains("DRINK"), "the animation has stopped");
        string reason = Fails(new Command { Animate = new Animate { Name = "juggle" } }, "juggle");
        story.Note($"Animate: starts and stops, or fails: {reason}");
    }

    private void Touches(Transcript story)
    {
        string gong = site.Place(Site.Box("Gong", Account.EstateOwner, 120, 135) with
        {
            Script = "default { touch_start(integer n) { llSay(0, llDetectedKey(0)); } }",
        });
        string stone = site.Place(Site.Box("Stone", Account.EstateOwner, 118, 135));
        Does(new Command { Touch = new Touch { ObjectId = gong } });
        Wait.Until("the gong to name her", () => site.SaidBy(gong).Contains(npc));
        Fails(new Command { Touch = new Touch { ObjectId = "no key" } }, "no object");
        string reason = Fails(new Command { Touch = new Touch { ObjectId = stone } }, "Stone");
        story.Note($"Touch: a script feels it, or it fails: {reason}");
    }

    private void CarriesOutCustomActions(Transcript story, Visitor ben)
    {
        Does(Custom("Emote", AwkwardText));
        Check.Equal(
            "Myrto of Melite",
            ben.Hear("the emote", line => line.Text == $"/me {AwkwardText}").Speaker,
            "the emote's speaker");

        string[] arguments = [AwkwardText, "", " padded ", "007", "1.50", "two\nlines"];
        Check.Equal(
            $"({string.Join(")(", arguments)})",
            Fails(Custom("echo", arguments), "("),
            "the arguments as the script had them");

        ulong lingering = Begin(new Command(Custom("linger")) { TimeoutSeconds = 0.5 });
        Ends(lingering, Outcome.TimedOut);
        ben.Hear("that the script was told", line => line.Text.StartsWith("abandoned", StringComparison.Ordinal));

        // More than a script's event queue holds.
        foreach (ulong id in Enumerable.Range(0, 100).Select(_ => Begin(Custom("echo"))).ToList())
        {
            Ends(id, Outcome.Failed);
        }

        story.Note("Custom: emote, a builder's own actions, a time-out and 100 at once; arguments stay text");
        story.Note($"Custom: an unknown action fails: {Fails(Custom("juggle"), "juggle")}");
    }

    private void Sits(Transcript story)
    {
        string bench = site.Place(Site.Box("Bench", Account.EstateOwner, 130, 128, new Point(1, 2, 0.5)));
        string throne = site.Place(Site.Box("Throne", Account.EstateOwner, 160, 160));
        Does(new Command { Sit = new Sit { ObjectId = bench } });
        Check.Equal(bench, Seen.Seat, "her seat");
        Check.Near(0, Seen.Middle.MetresFrom(129.75, 128), 0.1, "her distance from the bench's near edge");
        Check.Near(0, Body.Ground.Turn(Math.PI, Seen.HeadingRadians), 0.2, "her turn from the way she came");
        Does(new Command { Stand = new Stand() });
        Check.Equal("", Seen.Seat, "her seat after standing up");
        site.Do(new Remove(bench));
        string reason = Fails(new Command { Sit = new Sit { ObjectId = throne } }, "10 m");
        Does(new Command { Sit = new Sit() });
        Check.Equal("ground", Seen.Seat, "her seat");
        story.Note($"Sit: on a bench, up again and on the ground, or it fails: {reason}");
    }

    // She starts out seated.
    private void Walks(Transcript story)
    {
        Does(Walk(3, At(128, 126)));
        var clock = Stopwatch.StartNew();
        ulong walk = Begin(Walk(1.3, At(128, 122), At(132, 122)));
        List<SeenAvatar> track = [];
        Wait.Until("her to arrive", () =>
        {
            track.Add(Seen);
            return Link.Observations.Any(seen => seen.Result?.CommandId == walk);
        }, 60);
        Ends(walk, Outcome.Done);
        Check.Near(
            0,
            Body.Ground.Distance(Link.Entities[npc].Position, At(132, 122)),
            0.5,
            "her reported distance from the end");
        Check.Near(0, track.Min(seen => seen.Middle.MetresFrom(128, 122)), 0.6, "her least distance from the corner");
        double pace = track.Select(seen => seen.Speed).Order().ElementAt(track.Count / 2);
        Check.Near(1.3, pace, 0.2, "her median speed");
        double seconds = clock.Elapsed.TotalSeconds;
        Wait.Until("her to stand still", () => Seen.Speed < 0.05);
        double miss = Seen.Middle.MetresFrom(132, 122);
        Check.Near(0, miss, 0.5, "her distance from the end");

        Does(new Command { Face = new Face { Target = At(132, 22) } });
        Check.Near(-Math.PI / 2, Seen.HeadingRadians, 0.05, "her heading");
        Check.Near(-Math.PI / 2, Link.Entities[npc].HeadingRadians, 0.05, "her reported heading");
        story.Note($"Walk: 8 m round a corner in {seconds:0.0} s at {pace:0.00} m/s, ending {miss:0.00} m off");
        story.Note("Face: she turns on the spot");

        IsStoppedByAWall(story);
        IsCancelled(story);
        PassesAnother(story);
    }

    private void IsStoppedByAWall(Transcript story)
    {
        string wall = site.Place(Site.Box("Wall", Account.EstateOwner, 134, 122, new Point(0.2, 20, 4)));
        string reason = Fails(Walk(1.3, At(134.3, 122)), "stuck");
        Check.That(Seen.Middle.X < 134, "she is on her own side of the wall");
        site.Do(new Remove(wall));
        story.Note($"Walk: a thin wall stops her: {reason}");
    }

    private void IsCancelled(Transcript story)
    {
        ulong first = Begin(Walk(1.3, At(30, 122)));
        ulong second = Begin(Walk(1.3, At(30, 120)));
        Ends(first, Outcome.Cancelled);
        Wait.Until("her to walk", () => Seen.Speed > 0.5);
        Link.Do(new Command { Cancel = new Cancel { CommandId = second } });
        Ends(second, Outcome.Cancelled);
        Wait.Until("her to stand still", () => Seen.Speed < 0.05, 10);
        story.Note("Walk: a newer walk cancels the older, and Cancel stops her");
    }

    private void PassesAnother(Transcript story)
    {
        Does(Spawn("West", 100, 100));
        Does(Spawn("East", 104, 100));
        ulong eastward = Begin(new Command(Walk(1.3, At(104, 100))) { Character = "West" });
        ulong westward = Begin(new Command(Walk(1.3, At(100, 100))) { Character = "East" });
        Ends(eastward, Outcome.Done);
        Ends(westward, Outcome.Done);
        Check.Near(104, site.Npcs().Single(seen => seen.Name == "West Resident").Middle.X, 0.6, "where West ends up");
        story.Note("Walk: two NPCs who meet head-on pass each other");
    }
}

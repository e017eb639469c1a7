using Agora.Testing;
using Grpc.Core;

namespace Agora.Run;

/// <summary>
/// What an operator is told of each mistake, and who appears in a region that is too small for the cast.
/// </summary>
internal sealed class SetupStory : Story
{
    private const string Token = "a-token-for-this-story-only-0123456789";

    private readonly Site site = new("Athens");

    public override void Tell(string scratch, Transcript story)
    {
        using var simulator = new Simulator(scratch, site.Name, "Sparta", "Thebes", "Delphi");
        void Says(string region, string advice)
        {
            story.Note(simulator.Logged(region, advice));
            Check.Contains(advice, simulator.Command("agora status", $"{region}: "), "the status");
        }

        simulator.Ini = "[NPC]\nEnabled = false";
        simulator.Boot();
        Says(site.Name, "[NPC] Enabled = true");
        simulator.Kill();

        simulator.Ini = $"""
            [NPC]
            MaxNumberNPCsPerScene = 4
            [Agora Athens]
            Token = {Token}
            [Agora Sparta]
            Token = a-token-of-another-service-0123456789
            [Agora Thebes]
            Service = 127.0.0.1:{Simulator.StandInPort}
            [Agora  "Delphi"]
            Enabled = false
            [Agora Korinth]
            Enabled = false
            """;
        using var newer = new StandIn(Simulator.StandInPort)
        {
            Refusal = new Status(
                StatusCode.FailedPrecondition, "hello.protocol_version: this service speaks version 2, not 1"),
        };
        simulator.Boot();
        Says(site.Name, "Service = \"HOST:PORT\"");
        Says("Thebes", "Install the module that came with the service");
        story.Note(simulator.Command("agora status", "Delphi: Switched off. Set [Agora] Enabled = true"));
        story.Note(simulator.Logged("Settings", "Ignoring [Agora Korinth]"));
        Check.Equal(1, simulator.ModuleLog("Settings").Length, "the number of sections that are ignored");
        story.Note(simulator.Command("agora furnish", "Choose a region first"));
        simulator.Command($"change region {site.Name}", $"is {site.Name}");
        story.Note(simulator.Command("agora furnish", "the plan comes from the service. Cannot reach"));
        story.Note(simulator.Command("agora save look potter", "Usage: agora save look <role"));
        simulator.Command("change region root", "is root");

        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 100, 100);
        using var service = new Service(scratch, "scenarios/agora", "--region-token", Token);
        service.Start();
        Says("Sparta", "Token = ");
        TheCastAppearsInOrder(simulator, ann, story);
    }

    private void TheCastAppearsInOrder(Simulator simulator, Visitor ann, Transcript story)
    {
        string Present() => string.Join(' ', site.Npcs().Select(npc => npc.Name.Split(' ')[0]).Order());
        story.Note(simulator.Logged(site.Name, "MaxNumberNPCsPerScene = 0"));
        Check.Equal("Ariadne Kleon Myrto", Present(), "the cast beside one visitor");
        Wait.Until(
            "all the others to wait",
            () => simulator.Command("agora status", "NPCs: 3").EndsWith("Chloe", StringComparison.Ordinal));
        story.Note(simulator.Command("agora status", "waiting for room: Theodoros, Nikias, Phaidra"));

        ann.Dispose();
        Wait.Until("a fourth NPC", () => site.Npcs().Length == 4, 90);
        Check.Equal("Ariadne Kleon Myrto Theodoros", Present(), "the cast when the visitor has left");
        story.Note("The visitor leaves, and the next in the cast takes her place");
    }
}

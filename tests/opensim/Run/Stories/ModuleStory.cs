namespace Agora.Run;

/// <summary>
/// Three regions of one simulator, through a boot on each physics engine. Athens links to the real
/// service, Workshop to a stand-in, and Attic has a mistake in its settings.
/// </summary>
internal sealed class ModuleStory : Story
{
    private const string Controller = "config/my_controller.lsl";

    public override int Minutes => 3;

    public override void Tell(string scratch, Transcript story)
    {
        using var simulator = new Simulator(scratch, "Athens", "Workshop", "Attic")
        {
            Ini = $"""
                ; Everyone may make an NPC and speak through it, so that only our own guards are tested.
                [OSSL]
                Allow_osNpcCreate = true
                Allow_osNpcSay = true

                [Agora Athens]
                [Agora Workshop]
                service = 127.0.0.1:{Simulator.StandInPort}
                TrustedOwners = {Guid.NewGuid()}, {Account.Listed.Id}
                ControllerScript = {Controller}
                [Agora Attic]
                Servise = 127.0.0.1:{Simulator.StandInPort}
                """,
        };
        using var athens = new Athens(simulator, scratch);
        using var workshop = new Workshop(simulator);

        simulator.Write(Controller, Repo.ExtendedController());
        simulator.Boot();
        simulator.CreateAccount(Account.Ann);
        simulator.CreateAccount(Account.Ben);
        string complaint = simulator.ModuleLog("Attic").Single();
        Check.Contains("[Agora Attic] has no key Servise", complaint, "Attic's log line");
        story.Note($"Up on BulletSim. Attic's log: {complaint}");
        story.SideBySide(("Athens", athens.FirstBoot), ("Workshop", workshop.FirstBoot));

        simulator.ShutDown();
        simulator.Physics = Physics.UbOde;
        simulator.Write(Controller, "default { state_entry() { llNoSuchFunction(); } }");
        simulator.Boot();
        story.Note("Shut down cleanly, and up again on ubODE");
        story.SideBySide(("Athens", athens.SecondBoot), ("Workshop", workshop.SecondBoot));
    }
}

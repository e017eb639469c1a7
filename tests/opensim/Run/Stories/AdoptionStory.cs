using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>NPCs that people's own scripts make, and that wear the controller.</summary>
internal sealed class AdoptionStory : Story
{
    private readonly Site site = new("Yard");

    public override void Tell(string scratch, Transcript story)
    {
        // Everyone may make an NPC, so that only our own guards are tested.
        using var simulator = new Simulator(scratch, site.Name)
        {
            Ini = "[OSSL]\nAllow_osNpcCreate = true\nAllow_osNpcRemove = true",
        };
        using var service = new Service(scratch, "tests/opensim/scenarios/swap");
        simulator.Boot();
        service.Start();
        using Visitor ann = simulator.Visit(Account.Ann, site.Name, 128, 128);
        string ours = Wait.For("our own Ada", () => Named("Ada Resident").SingleOrDefault()).Id;

        // The script engine can lose a script that starts together with its very first.
        Wait.Until("her controller to run", () => site.Avatar(ours).Attachments.Any(worn => worn.RunningScripts > 0));

        story.Note(simulator.Command("agora furnish", "has no world.toml"));

        string maker = Maker(Account.EstateOwner, "Ada", "Resident", role: "");
        ann.Touch(maker);
        string first = Plays(service, ann, "Ada", "Ada Resident", unlike: ours);
        story.Note("A script's NPC named Ada becomes the scenario's Ada, and ours makes way");

        ann.Touch(maker);
        Plays(service, ann, "Ada", "Ada Resident", unlike: first);
        story.Note("The script makes her again under another UUID, and she is Ada again");

        ann.Touch(Maker(Account.EstateOwner, "Old", "Timon", role: "neighbour"));
        string timon = Plays(service, ann, "Old_Timon", "Old Timon", unlike: "");
        Check.Equal(
            ("neighbour", Origin.Adopted),
            (service.Agent("Old_Timon").Role, service.Agent("Old_Timon").Origin),
            "what he is");
        service.Kill();
        service.Start();
        Check.Equal(
            timon, Plays(service, ann, "Old_Timon", "Old Timon", unlike: ""), "his id after the service's restart");
        story.Note("One who is not in the cast becomes a new agent in the controller's ROLE, after a restart too");

        string bion = Wait.For("our own Bion", () => Named("Bion Resident").SingleOrDefault()).Id;
        ann.Touch(Maker(Account.Ben, "Bion", "Resident", role: "neighbour"));
        string warning = simulator.Logged(site.Name, Account.Ben.Id);
        Check.Equal(
            bion,
            service.Entities().Single(entity => entity.DisplayName.StartsWith("Bion", StringComparison.Ordinal)).Id,
            "Bion's id");
        story.Note($"A visitor's NPC is neither adopted nor reported: {warning}");
    }

    private SeenAvatar[] Named(string name) => [.. site.Npcs().Where(npc => npc.Name == name)];

    // Makes an NPC from an appearance that wears the controller, at each touch.
    private string Maker(Account owner, string first, string last, string role)
    {
        string controller = Repo.Read("lsl/npc_controller.lsl").Replace("ROLE = \"\"", $"ROLE = \"{role}\"");
        string worn = site.Ask<string>(
            new Wearable(site.Place(Site.Box("Controller", owner, 10, 10) with { Script = controller })));
        string maker = site.Place(Site.Box("Maker", owner, 125, 125) with
        {
            Script = $$"""
                key npc;
                default {
                    touch_start(integer count) {
                        osNpcRemove(npc);
                        npc = osNpcCreate("{{first}}", "{{last}}", <130, 132, 22>, "look", OS_NPC_CREATOR_OWNED);
                    }
                }
                """,
            Phantom = true,
        });
        site.Do(new Deposit(maker, "look", worn));
        return maker;
    }

    // Returns the id of the NPC, once it is the only one of its name and obeys the service.
    private string Plays(Service service, Visitor ann, string agent, string avatar, string unlike)
    {
        string id = Wait.For(
            $"{agent} to be adopted",
            () => service.Entities().SingleOrDefault(
                entity => entity.Name == agent && entity.Id != unlike && entity.Adopted),
            60).Id;
        Check.Equal(id, Named(avatar).Single().Id, $"the only {avatar}");
        int before = ann.Heard.Count();
        service.Director.AssignGoal(new AssignGoalRequest { Agent = agent, Goal = "Greet()" });
        string controller = site.Avatar(id).Attachments.Single().Id;
        Wait.Until(
            $"{agent} to wave",
            () => ann.Heard.Skip(before).Any(line => line.SpeakerId == controller && line.Text == "/me waves"));
        return id;
    }
}

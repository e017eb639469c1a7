using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary>A furnished town with a visitor in it. In the Agora, tour.pdl shows every activity in minutes.</summary>
internal sealed class Tour : IDisposable
{
    private readonly Site site = new("Athens");
    private readonly Simulator simulator;
    private readonly Service service;
    private readonly Dictionary<string, string> ids;

    /// <summary>Returns when the visitor sees everyone.</summary>
    public Tour(string scratch, string scenario, Physics physics)
    {
        simulator = new Simulator(scratch, site.Name) { Physics = physics };
        service = new Service(scratch, scenario);
        simulator.Boot();
        site.Do(new Prepare(Hour: 9, Account.Manager.Id, BarOtherScripts: false));
        service.Start();
        Wait.Until("the link", () => site.Npcs().Length > 0, 60);
        simulator.Command("agora furnish", "Furnished with", 180);
        Client = simulator.Visit(Account.Ann, site.Name, 133, 129);
        Client.AwaitPrims();
        ids = Wait.For("the cast", () =>
        {
            var bodies = Entities.Where(entity => entity.Type == EntityType.Npc)
                .ToDictionary(npc => npc.Name, npc => npc.Id);
            return Agents.All(agent => bodies.TryGetValue(agent.Name, out string? id) && Client.See(id) is not null)
                ? bodies
                : null;
        }, 90, pauseMs: 500);
    }

    public Visitor Client { get; }

    public Agent[] Agents => [.. service.Inspector.ListAgents(new ListAgentsRequest()).Agents];

    public Entity[] Entities => service.Entities();

    /// <summary>Whether everyone has done what <see cref="Begin"/> asked.</summary>
    public bool IsOver => !Agents.Any(IsOnIt);

    public static bool IsOnIt(Agent agent) => agent.Goal == "ShowAll()";

    /// <summary>A copy of the Agora with tour.pdl, in which a ware takes one round of work.</summary>
    public static string QuickAgora(string scratch, params (string Old, string New)[] edits)
    {
        string copy = Repo.EditedScenario(
            "scenarios/agora",
            scratch,
            [
                ("rounds = 6,", "rounds = 1,"),
                ("rounds = 16", "rounds = 1"),
                ("rounds = 20", "rounds = 1"),
                ("rounds = 24", "rounds = 2"),
                ("[cast.Nikias]", "[cast.Nikias]\npace = 2.5"),
                .. edits,
            ]);
        File.Copy(Repo.PathOf("tests/opensim/scenarios/tour.pdl"), Path.Combine(copy, "tour.pdl"));
        return copy;
    }

    public string IdOf(Agent agent) => ids[agent.Name];

    public void Begin()
    {
        foreach (Agent agent in Agents)
        {
            foreach (Need need in service.Agent(agent.Name).Needs)
            {
                service.Director.SetReserve(
                    new SetReserveRequest { Agent = agent.Name, Reserve = need.Reserve, Fraction = 0.95 });
            }

            service.Director.AssignGoal(new AssignGoalRequest { Agent = agent.Name, Goal = "ShowAll()" });
        }

        Wait.Until("the tour to begin", () => !IsOver);
    }

    public void Dispose()
    {
        Client.Dispose();
        service.Dispose();
        simulator.Dispose();
    }
}

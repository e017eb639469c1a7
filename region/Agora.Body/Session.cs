using Agora.Body.Commands;
using Agora.Body.Link;
using Agora.V1;

namespace Agora.Body;

/// <summary>
/// All that lasts as long as one link: what the service has been told, and the commands that it
/// has given. A new link starts afresh, so no late result can reach it.
/// </summary>
internal sealed class Session(ServiceLink link, IWorld world)
{
    private const double SunEverySeconds = 30;
    private const double PreciseEverySeconds = 1;

    private readonly ChangeTracker tracker = new();
    private readonly CommandBook commands = new(world.Start);
    private double sunDue;
    private double preciseDue;

    public ServiceLink Link => link;

    public void Step(double now, IReadOnlyList<Observation> heard)
    {
        while (link.Commands.TryRead(out Command? command))
        {
            commands.Accept(command, now);
        }

        List<CommandResult> results = commands.Poll(now);

        // The service judges an arrival, and who is in earshot, by the positions sent before it.
        bool precise = results.Count > 0 || heard.Count > 0 || now >= preciseDue;
        if (precise)
        {
            preciseDue = now + PreciseEverySeconds;
        }

        List<Observation> news = tracker.Update(world.Look(), precise);
        if (now >= sunDue)
        {
            sunDue = now + SunEverySeconds;
            news.Add(new Observation { Sun = world.Sun });
        }

        news.AddRange(results.Select(result => new Observation { Result = result }));
        news.AddRange(heard);
        link.Send(news);
    }

    public void Abandon()
    {
        commands.Abandon();
        world.Rest();
    }
}

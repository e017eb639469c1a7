using Agora.V1;

namespace Agora.Run;

/// <summary>
/// No test, but a tool: draws the cast, each activity that it comes upon, and the goods. docs/motions.md says how
/// to use it.
/// </summary>
internal sealed class PicturesStory : Story
{
    // For an animation to have eased in.
    private const double SettlingSeconds = 1;

    public override bool IsTool => true;

    public override void Tell(string scratch, Transcript story)
    {
        Figure figure = Studio.LoadFigure();
        string folder = Directory.CreateDirectory(Path.Combine(scratch, "pictures")).FullName;
        string? scenario = Environment.GetEnvironmentVariable("AGORA_SCENARIO");
        double seconds =
            double.TryParse(Environment.GetEnvironmentVariable("AGORA_SECONDS"), out double set) ? set : 180;
        Tour tour = Own(new Tour(scratch, scenario ?? Tour.QuickAgora(scratch), Physics.BulletSim));
        using var studio = new Studio(figure, tour.Client, folder);
        studio.DrawCast(tour.Agents.Select(agent => (agent.Name, tour.IdOf(agent))));
        if (scenario is null)
        {
            tour.Begin();
        }

        HashSet<string> drawn = [];
        Dictionary<string, (string Title, double Since)> doing = [];
        double end = tour.Client.Seconds + seconds;
        for (; tour.Client.Seconds < end && (scenario is not null || !tour.IsOver); Thread.Sleep(250))
        {
            foreach (Agent agent in tour.Agents)
            {
                string title = TitleOf(agent);
                if (doing.GetValueOrDefault(agent.Name).Title != title)
                {
                    doing[agent.Name] = (title, tour.Client.Seconds);
                }
                else if (tour.Client.Seconds > doing[agent.Name].Since + SettlingSeconds && drawn.Add(title))
                {
                    studio.DrawActivity(title, tour.IdOf(agent));
                    break;
                }
            }
        }

        studio.DrawThings(tour.Entities
            .Where(thing => thing is { Portable: true, HolderId: "" }).DistinctBy(thing => thing.Kind)
            .Concat(tour.Entities.Where(thing => thing.Kind == "stall")));
        story.Note($"The pictures are in {folder}: people, backs, faces, things, {drawn.Order().Spell()}");
    }

    // Such as `walking-pot` or `rest-seated`.
    private static string TitleOf(Agent agent) => string.Join(
        '-',
        agent.Holdings.Select(name => name.Split('-')[0]).Distinct().Prepend(agent.Activity.ToLowerInvariant())
            .Concat(agent.Seated ? ["seated"] : []));
}

using Agora.V1;

namespace Agora.Body;

/// <summary>
/// Holds what visitors type while there is no link, so that the service can still notice a child in distress.
/// </summary>
internal sealed class MissedLines(IWorld world)
{
    // With the rest of a first report, they fit in a link's queue.
    private const int Most = 1000;

    private readonly Queue<Observation> lines = [];

    /// <summary>Keeps the visitors' lines among these events. The oldest make way.</summary>
    public void Keep(IEnumerable<Observation> events)
    {
        foreach (Observation seen in events)
        {
            if ((seen.Chat?.Text ?? seen.InstantMessage?.Text) is { } text
                && (seen.Chat?.SpeakerId ?? seen.InstantMessage?.SenderId) is { } id
                && world.Look().FirstOrDefault(each => each.Id == id) is { Type: EntityType.Visitor } visitor)
            {
                var line = new MissedLine { SpeakerId = id, DisplayName = visitor.DisplayName, Text = text };
                lines.Enqueue(new Observation { MissedLine = line });
            }

            if (lines.Count > Most)
            {
                lines.Dequeue();
            }
        }
    }

    public Observation[] Take()
    {
        Observation[] taken = [.. lines];
        lines.Clear();
        return taken;
    }
}

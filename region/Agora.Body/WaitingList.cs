namespace Agora.Body;

/// <summary>
/// The characters for whom a full region had no room. A place that comes free is kept for the lowest
/// rank among them, whoever asks first. Times are seconds on any steady clock. Not thread-safe.
/// </summary>
public sealed class WaitingList
{
    /// <summary>The service asks again at least once a minute for as long as it wants a character.</summary>
    public const double PatienceSeconds = 90;

    private readonly Dictionary<string, (uint Rank, double Until)> waiting = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>Says whether a character may have one of the free places, and notes one who may not.</summary>
    public bool Admit(string character, uint rank, int freePlaces, double now)
    {
        Remove(character);
        if (freePlaces > waiting.Values.Count(other => other.Rank < rank && now < other.Until))
        {
            return true;
        }

        waiting[character] = (rank, now + PatienceSeconds);
        return false;
    }

    public void Remove(string character) => waiting.Remove(character);

    public void Clear() => waiting.Clear();

    /// <summary>Who waits, the most important first.</summary>
    public IEnumerable<string> Characters(double now) =>
        waiting.Where(entry => now < entry.Value.Until).OrderBy(entry => entry.Value.Rank).Select(entry => entry.Key);
}

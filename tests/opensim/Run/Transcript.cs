using System.Diagnostics;

namespace Agora.Run;

/// <summary>A story's account of what was checked. Stories run side by side, so each line has its title.</summary>
internal sealed class Transcript(string title)
{
    private static readonly DateTime Start = Process.GetCurrentProcess().StartTime;

    /// <summary>Runs a story on a thread of its own. The result says whether it passed.</summary>
    public static Task<bool> Tell(string title, Action<Transcript> story) =>
        Task.Factory.StartNew(() => new Transcript(title).Run(story), TaskCreationOptions.LongRunning);

    public void Note(string line) => Console.WriteLine($"{(DateTime.Now - Start).TotalSeconds,5:0} s  {title}: {line}");

    /// <summary>Tells parts of this story at the same time, and throws if any of them fails.</summary>
    public void SideBySide(params (string Title, Action<Transcript> Story)[] parts) =>
        Check.That(
            Task.WhenAll(parts.Select(part => Tell($"{title}/{part.Title}", part.Story))).Result.All(passed => passed),
            "every part passed");

    private bool Run(Action<Transcript> story)
    {
        try
        {
            story(this);
            Note("PASSED");
            return true;
        }
        catch (Exception failure)
        {
            Note($"FAILED: {failure}");
            return false;
        }
    }
}

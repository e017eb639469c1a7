using System.Diagnostics;

namespace Agora.Run;

/// <summary>
/// One story's account of what was checked. Stories run side by side, so each is printed whole when it
/// ends.
/// </summary>
internal sealed class Transcript
{
    private static readonly DateTime Start = Process.GetCurrentProcess().StartTime;

    private readonly List<string> lines = [];

    /// <summary>Runs a story on a thread of its own and prints it. The result says whether it passed.</summary>
    public static Task<bool> Tell(string title, Action<Transcript> story) =>
        Task.Factory.StartNew(() => new Transcript().Run(title, story), TaskCreationOptions.LongRunning);

    public void Note(string line) => lines.Add($"{(DateTime.Now - Start).TotalSeconds,5:0} s  {line}");

    private bool Run(string title, Action<Transcript> story)
    {
        try
        {
            story(this);
            return true;
        }
        catch (Exception failure)
        {
            Note($"FAILED: {failure}");
            return false;
        }
        finally
        {
            Console.WriteLine(string.Join('\n', [title, .. lines, ""]));
        }
    }
}

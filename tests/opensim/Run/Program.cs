using System.Globalization;
using Agora.Testing;

namespace Agora.Run;

/// <summary>Lists the short or the long stories, or tells one in an empty scratch folder. See ../run.sh.</summary>
internal static class Program
{
    private static void Main(string[] arguments)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        string? scratch = arguments is [not "--draw", string folder] ? folder : null;
        ClientLibrary.LoadFrom(ChildProcess.Setting("OPENSIM_BIN"), scratch);

        // The client library leaves threads running.
        Environment.Exit(Run(arguments) ? 0 : 1);
    }

    private static bool Run(string[] arguments)
    {
        switch (arguments)
        {
            case ["--short" or "--long"]:
                Console.WriteLine(
                    Names(Story.All.Where(story => !story.IsTool && story.IsLong == (arguments[0] == "--long"))));
                return true;
            case ["--draw", .. string[] files]:
                Studio.DrawFiles(files);
                return true;
            case [string name, string scratch] when Story.All.SingleOrDefault(each => each.Name == name) is { } story:
                using (story)
                {
                    return Transcript.Tell(name, transcript => story.Tell(scratch, transcript)).Result;
                }

            default:
                Console.Error.WriteLine($"The stories are: {Names(Story.All)}");
                return false;
        }
    }

    private static string Names(IEnumerable<Story> stories) => string.Join(' ', stories.Select(story => story.Name));
}

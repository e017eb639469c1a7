using System.Text.Json;

namespace Agora.Run;

/// <summary>
/// One test in a real simulator. It has a process, a network and a scratch folder to itself.
/// <c>NpcCapStory</c> is found by reflection and told by <c>run.sh npc-cap</c>.
/// </summary>
internal abstract class Story : IDisposable
{
    private readonly Stack<IDisposable> owned = [];

    public virtual string Name => JsonNamingPolicy.KebabCaseLower.ConvertName(GetType().Name.Replace("Story", ""));

    /// <summary>A long story is left to <c>./dev bench</c>.</summary>
    public virtual bool IsLong => false;

    /// <summary>A tool is told only when it is asked for by name.</summary>
    public virtual bool IsTool => false;

    /// <summary>Roughly how long it takes. The slowest start first, so that none is left to run alone.</summary>
    public virtual int Minutes => 2;

    public static IEnumerable<Story> All => typeof(Story).Assembly.GetTypes()
        .Where(type => type.IsSubclassOf(typeof(Story)) && !type.IsAbstract)
        .Select(type => (Story)Activator.CreateInstance(type)!)
        .OrderBy(story => (-story.Minutes, story.Name));

    /// <summary>Passes unless it throws.</summary>
    public abstract void Tell(string scratch, Transcript story);

    public void Dispose()
    {
        while (owned.TryPop(out IDisposable? each))
        {
            each.Dispose();
        }
    }

    /// <summary>Has it disposed of when the story ends.</summary>
    protected T Own<T>(T thing)
        where T : IDisposable
    {
        owned.Push(thing);
        return thing;
    }
}

using System.Text.RegularExpressions;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.Fixture;

// Seats, and what their scripts do to NPCs.
internal sealed partial class Builder
{
    public Sitter[] Do(Sitters _) => [.. scene.GetScenePresences().Where(avatar => avatar.IsNPC).Select(AsSitter)];

    public string[] Do(DescribeSeats describe)
    {
        SceneObjectGroup[] seats = [.. scene.GetSceneObjectGroups()
            .Where(thing => thing.ContainsScripts() && Regex.IsMatch(thing.Name, describe.Pattern, RegexOptions.IgnoreCase))
            .OrderBy(thing => (thing.AbsolutePosition.X, thing.AbsolutePosition.Y))];
        for (int i = 0; i < seats.Length; i++)
        {
            seats[i].RootPart.Description = $"agora: bench seat-{i}";
            seats[i].HasGroupChanged = true;
        }

        return [.. seats.Select(seat => seat.Name)];
    }

    private Sitter AsSitter(ScenePresence npc)
    {
        npc.Animator.Animations.GetArrays(out _, out _, out UUID[] sources);
        return new Sitter(
            npc.Firstname,
            new Point(npc.AbsolutePosition.X, npc.AbsolutePosition.Y, npc.AbsolutePosition.Z),
            npc.ParentPart?.ParentGroup.RootPart.Description,
            [.. sources.Where(id => id.IsNotZero() && id != npc.UUID)
                .Select(id => scene.GetSceneObjectPart(id)?.ParentGroup.Name ?? $"{id}")]);
    }
}

using Agora.Fixture;
using Agora.V1;

namespace Agora.Run;

// Setting a region up as docs/hosted.md says.
internal sealed partial class Site
{
    public static readonly string[] UnitScripts =
        ["unit_cast.lsl", "unit_actions.lsl", "unit_things.lsl", "unit_survey.lsl", "interface_unit.lsl"];

    /// <summary>Returns the id of a new Interface Unit.</summary>
    public string PlaceUnit(
        string notecard, Account? owner = null, double x = 20, string title = "Interface Unit", string lacking = "")
    {
        string unit = Place(Box(title, owner ?? Account.EstateOwner, x, 20));
        foreach ((string name, string script) in new[] { ("Agora controller", "npc_controller"), ("Agora goods", "object") })
        {
            Place box = Box(name, owner ?? Account.EstateOwner, x, 22) with { Script = Repo.Read($"lsl/{script}.lsl") };
            Do(new Shelve(Place(box), unit));
        }

        Do(new Deposit(unit, "Agora", notecard));
        PutScripts(unit, UnitScripts.Except([lacking]));
        return unit;
    }

    /// <summary>Saves files of lsl/ in a prim.</summary>
    public void PutScripts(string id, IEnumerable<string> files)
    {
        foreach (string file in files)
        {
            Placed placed = Ask<Placed>(new PutScript(id, Repo.Read($"lsl/{file}")));
            Check.Equal("", string.Join('\n', placed.ScriptErrors), $"the compiler's errors for {file}");
        }
    }

    /// <summary>As <see cref="Furnish"/>, but with object.lsl in all that is solid, so that paths go round it.</summary>
    public void FurnishWithWalls(GetFurnishingResponse plan)
    {
        Furnish(new GetFurnishingResponse { Ground = plan.Ground });
        foreach (Assemble each in plan.Furniture.SelectMany(Objects))
        {
            bool isWall = each.Script is null && each.Blocks.Any(block => block.Solid);
            Rez(isWall ? each with { Script = Repo.ObjectScript("scenery") } : each);
        }
    }

    public SeenObject[] Things() => Ask<SeenObject[]>(new Census());

    /// <summary>Waits for an object to say something, and returns the whole line.</summary>
    public string AwaitSaid(string id, string part, double seconds = 30) => Testing.Wait.For(
        $"an object to say \"{part}\"",
        () => SaidBy(id).FirstOrDefault(line => line.Contains(part, StringComparison.Ordinal)),
        seconds,
        pauseMs: 250);
}

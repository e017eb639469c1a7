using System.Text.RegularExpressions;
using Agora.Fixture;

namespace Agora.Run;

/// <summary>
/// The Agora on a rented region: scripts with stock OSSL rights and no module, with the service in
/// another network. Meanwhile, in the Attic and the Höhle, units that cannot work say why.
/// </summary>
internal sealed class HostedStory : Story
{
    public override int Minutes => 6;

    public override void Tell(string scratch, Transcript story)
    {
        using var service = new FarService(scratch, HastyAgora(scratch));
        using var simulator = new Simulator(scratch, "Athens", "Attic", "Höhle") { WithModule = false, Ini = FarService.Ini };
        service.Start();
        simulator.Boot();
        using var athens = new HostedAthens(simulator, service);
        try
        {
            story.SideBySide(
                ("Athens", athens.Live),
                ("Attic", attic => UnitsSayWhatIsWrong(attic, service)),
                ("Höhle", cave => AUnitNamesTheNames(cave, simulator, service)));
            athens.OutliveRestarts(story);
            athens.OutliveAnEditOfTheScript(story);
        }
        finally
        {
            File.WriteAllLines(Path.Combine(scratch, "chat.log"), new Site("Athens").Look().ObjectChat.Select(line => $"{line}"));
        }
    }

    // The same round of work, but run rather than walked, and with one turn of the wheel.
    private static string HastyAgora(string scratch)
    {
        string from = Repo.PathOf("scenarios/agora");
        string folder = Path.Combine(scratch, "agora");
        foreach (string file in Directory.GetFiles(from, "*", SearchOption.AllDirectories))
        {
            string copy = Path.Combine(folder, Path.GetRelativePath(from, file));
            Directory.CreateDirectory(Path.GetDirectoryName(copy)!);
            File.Copy(file, copy);
        }

        string settings = Path.Combine(folder, "scenario.toml");
        string text = File.ReadAllText(settings).Replace("[cast.Nikias]", "[cast.Nikias]\npace = 3");
        File.WriteAllText(settings, Regex.Replace(text, @"(?<=rounds = )\d+|(?<=\nseconds = )\d+", "1"));
        File.WriteAllText(Path.Combine(folder, "recite.pdl"), $$"""
            action Recite() {
              plan { {{string.Concat(HostedAthens.Lines.Select(line => $"say \"{line.Replace("\"", "\\\"")}\"; "))}}wait 1 }
            }
            """);
        return folder;
    }

    private static void UnitsSayWhatIsWrong(Transcript story, FarService service)
    {
        var attic = new Site("Attic");
        (string Notecard, Account Owner, string Expected)[] units =
        [
            (service.Notecard, Account.Ben, "must own or manage the estate"),
            (Repo.AsNotepadSaves($"\tSERVICE=http://{FarService.UnitPort}/ \nToken = not-the-right-token"),
                Account.EstateOwner, "does not accept the token"),
            ($"service = \"http://{FarService.UnitPort}\" # at school\ntoken = \"not-the-right-token\"",
                Account.EstateOwner, "does not accept the token"),
            ($"service = http://{FarService.UnitPort}\ntoken = “curly”", Account.EstateOwner, ": the token must be plain ASCII"),
            ("# Mine\nservise = https://example.org", Account.EstateOwner, "line 2: expected service, token"),
            ("token = abc", Account.EstateOwner, "needs a line such as"),
            ($"service = http://{FarService.Host}:50051", Account.EstateOwner, "needs a public address"),
        ];
        string[] ids = [.. units.Select((unit, i) => attic.PlaceUnit(unit.Notecard, unit.Owner, x: 20 + (3 * i)))];
        foreach ((string id, string expected) in ids.Zip(units.Select(unit => unit.Expected)))
        {
            story.Note(attic.AwaitSaid(id, expected));
        }

        string partial = attic.PlaceUnit(service.Notecard, x: 60, lacking: "unit_things.lsl");
        story.Note(attic.AwaitSaid(partial, "No answer from unit_things.lsl."));
        story.Note(attic.AwaitSaid(ids[0], "osGetNPCList"));
        Check.That(!attic.SaidBy(ids[0]).Any(line => line.Contains("in order")), "Ben's unit has no rights");
        Check.Equal(0, attic.Npcs().Length, "the number of NPCs in the Attic");
        Array.ForEach([.. ids, partial], id => attic.Do(new Remove(id)));
    }

    // Its owner is not in the region, where a script could simply look the name up.
    private static void AUnitNamesTheNames(Transcript story, Simulator simulator, FarService service)
    {
        var cave = new Site("Höhle");
        Account zoe = Account.Manager with { First = "Zoë" };
        simulator.CreateAccount(zoe);
        cave.Do(new Prepare(Hour: 9, zoe.Id, BarOtherScripts: false));
        string unit = cave.PlaceUnit(service.Notecard, zoe, title: "Ἀγορά");
        story.Note(cave.AwaitSaid(
            unit,
            ": the unit's name \"Ἀγορά\" and its owner's name \"Zoë Manager\" and the region's name \"Höhle\" must be"));
        cave.Do(new Remove(unit));
    }
}

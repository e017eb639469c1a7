using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

/// <summary><c>agora furnish</c> in a region that has buildings and a plateau.</summary>
internal sealed class FurnishingStory : Story
{
    private readonly Site site = new("Upland");

    public override int Minutes => 1;

    public override void Tell(string scratch, Transcript story)
    {
        Simulator simulator = Own(new Simulator(scratch, site.Name));
        Errands errands = Own(new Errands(scratch, "green"));
        File.WriteAllText(Path.Combine(errands.Scenario, "world.toml"), """
            ground.size = [20, 20]
            locations.green = { at = [128, 128], size = [4, 4] }
            objects.post = { kind = "post", at = [133, 128], size = [0.2, 0.2, 1], stand_at.stand = [[1, 0]] }
            """);
        simulator.Boot();
        errands.Service.Start();

        // It rises eastward, from 27 m to 33 m.
        site.Do(new Landscape(20, 150, 80, [.. Enumerable.Range(0, 80 * 80).Select(i => 27 + (0.075f * (i % 80)))]));
        float[] before = Section();
        site.Place(Site.Box("Hut", Account.EstateOwner, 125, 125));
        site.Place(Site.Box("Barn", Account.EstateOwner, 131, 135));
        site.Place(new Place("Shrine", Account.EstateOwner.Id, new Point(60, 204, 30.5), new Point(1, 1, 1)));
        site.Place(new Place("Statue", Account.EstateOwner.Id, new Point(46, 195, 29.5), new Point(1, 1, 1)));
        double underTheStatue = site.Ask<double>(new GroundAt(46, 195));

        story.Note(simulator.Command("agora furnish", "There is room for `agora furnish "));
        Wait.Until("both obstacles", () => simulator.Log.Count(line => line.Contains("\" at (1")) == 2);
        story.Note(simulator.Command("agora furnish 250 128", "does not fit in the region"));
        story.Note(simulator.Command("agora furnish north", "expected the place for the plan's middle"));
        story.Note(simulator.Command("agora furnish <60, 190.2, 30>", "Furnished with"));

        Entity post = Wait.For("the post", () => errands.Entities.FirstOrDefault(thing => thing.Name == "post"));
        Check.Near(0, Body.Ground.Distance(post.Spots.Single().Position, new Vector { X = 66, Y = 190 }), 0.01, "its spot's error");
        Check.Near(30, post.Spots.Single().Position.Z, 0.1, "its spot's height");
        float[] after = Section();
        Check.Near(30, after[22], 0.1, "the height of the plan's low side");
        Check.Near(0, after.Zip(after.Skip(1), (a, b) => Math.Abs(a - b)).Max(), 0.3, "the steepest metre");
        Check.Equal(underTheStatue, site.Ask<double>(new GroundAt(46, 195)), "the ground under the statue");
        errands.AwaitShapes("post");
        errands.AwaitWalkers();
        Check.Equal("", errands.Assign(errands.Walkers[0], "Reach(post)"), "what went wrong");

        simulator.Command("agora clear", "Cleared");
        Check.Near(0, before.Zip(Section(), (a, b) => Math.Abs(a - b)).Max(), 0.02, "what is left of the bank");
        story.Note("The plan lies level with the plateau, in a bank that `agora clear` removes");
    }

    private float[] Section() => [.. Enumerable.Range(30, 60).Select(x => site.Ask<float>(new GroundAt(x, 184)))];
}

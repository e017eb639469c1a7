using Agora.Fixture;
using Agora.Testing;
using Agora.V1;
using OpenMetaverse;
using Primitive = OpenMetaverse.Primitive;

namespace Agora.Run;

/// <summary>Bodies, clothes, goods, tools and sounds, as a client receives them.</summary>
internal sealed class LooksStory : Story
{
    // A handle that is held near its foot, under a head that strikes forward.
    private static readonly Prop Hammer = Prop.Parser.ParseJson("""
        {
          "pieces": [
            { "form": "FORM_CYLINDER", "centre": { "z": 0.15 }, "size": { "x": 0.03, "y": 0.03, "z": 0.3 } },
            { "form": "FORM_BOX", "centre": { "x": 0.02, "z": 0.3 }, "size": { "x": 0.14, "y": 0.05, "z": 0.05 } }
          ],
          "handhold": { "point": { "z": 0.05 } }
        }
        """);

    private readonly Site site = new("Smithy");
    private Simulator simulator = null!;
    private StandIn service = null!;
    private Puppet lykon = null!;
    private string smith = "";
    private string shelf = "";

    public override int Minutes => 1;

    public override void Tell(string scratch, Transcript story)
    {
        simulator = Own(new Simulator(scratch, site.Name));
        service = Own(new StandIn(Simulator.ServicePort));
        lykon = new Puppet(service, "Lykon");
        simulator.Boot();
        shelf = site.Place(Site.Box("Agora Library", Account.EstateOwner, 122, 120));
        Visitor ann = Own(simulator.Visit(Account.Ann, site.Name, 124, 124));
        ShapesBodies(story, ann);
        HoldsGoods(story, ann);
        PlaysSounds(story, ann);
        WieldsTools(story, ann);
    }

    // In the frame of the hand, where the thumb points along x and the right hand's fingers along -y.
    private static Vector3 HeadOf(Visitor ann, Primitive root) => root.Position + (Wait.For(
        "the hammer's head",
        () => ann.LinkedTo(root).FirstOrDefault(prim => prim.Type == PrimType.Box)).Position * root.Rotation);

    private void ShapesBodies(Transcript story, Visitor ann)
    {
        string Appear(string name, double x, double years, double centimetres) =>
            new Puppet(service, name).Do(new Command
            {
                Spawn = new Spawn
                {
                    Sex = "male",
                    Position = Puppet.At(x, 128),
                    Appearance = new Appearance { AgeYears = years, HeightCm = centimetres },
                },
            });

        smith = Appear("Lykon", 128, 32, 180);
        string boy = Appear("Timon", 130, 9, 135);
        ann.CheckIsNoCloud(smith);
        ann.CheckIsNoCloud(boy);
        Check.That(ann.SeesAMan(smith) && !ann.SeesAMan(boy), "only the grown one has a man's shape");
        Check.That(ann.Shirt(smith) != ann.Shirt(boy), "they are dressed differently");
        Wait.Until(
            "the middle of the boy to be lower by half of 45 cm",
            () => Math.Abs(site.Avatar(smith).Middle.Z - site.Avatar(boy).Middle.Z - 0.225) < 0.05);
        Check.Near(Site.GroundLevel, service.Link.Entities[boy].Position.Z, 0.15, "the height of the boy's feet");

        string? before = ann.Shirt(smith);
        var red = new Appearance { AgeYears = 32, HeightCm = 180, Clothes = 0xFF0000 };
        lykon.Do(new Command { Dress = new Dress { Sex = "male", Appearance = red } });
        Wait.Until("Ann to see his new clothes", () => ann.Shirt(smith) != before);
        ann.CheckIsNoCloud(smith);
        story.Note("A boy is smaller than a man, and the man changes his clothes where he stands");
    }

    private void HoldsGoods(Transcript story, Visitor ann)
    {
        string good = lykon.Make(new Make { Kind = "hammer", Prop = Hammer, Position = Puppet.At(129, 129, 1) });
        Entity standing = Wait.For("the good", () => service.Link.Entities.GetValueOrDefault(good));
        Check.Near(0.325, standing.Size.Z, 0.005, "its height");
        Check.Near(0.325, ann.Prim(good).Scale.Z, 0.005, "the height of the clear box round it");
        Check.Near(Site.GroundLevel + 1, standing.Position.Z - (standing.Size.Z / 2), 0.005, "its underside");

        lykon.Take(good);
        AwaitHammer(ann, AttachmentPoint.RightHand, fingers: -1);
        lykon.Do(new Command { UseUp = new UseUp { ObjectId = good } });
        story.Note("A good has its shape, stands on its underside, and is held by its grip");
    }

    private void PlaysSounds(Transcript story, Visitor ann)
    {
        string clang = site.Ask<string>(new Deposit(shelf, "Anvil Clang", Text: null, IsSound: true));
        ann.ListenForSounds();
        lykon.Do(new Command { PlaySound = new PlaySound { Name = "anvil_clang" } });
        Wait.Until("Ann to hear it once", () => ann.HeardOnce(clang));
        lykon.Do(new Command { PlaySound = new PlaySound { Name = "anvil_clang", Repeat = true } });
        Wait.Until("Ann to hear it over and over", () => ann.HearsRepeating(clang));
        lykon.Do(new Command { PlaySound = new PlaySound { Stop = true } });
        Wait.Until("it to stop", () => !ann.HearsRepeating(clang));
        string reason =
            service.Link.Do(new Command { Character = "Lykon", PlaySound = new PlaySound { Name = "bell" } }).Reason;
        Check.Contains("bell", reason, "the reason");
        story.Note($"A builder's sound plays once or repeats. Of another: {reason}");
    }

    private void WieldsTools(Transcript story, Visitor ann)
    {
        var wield = new Command { Wield = new Wield { Tool = "hammer", BodyPart = "left_hand", Prop = Hammer } };
        Primitive[] InHand() => ann.WornOn(smith, AttachmentPoint.LeftHand);
        lykon.Do(wield);
        AwaitHammer(ann, AttachmentPoint.LeftHand, fingers: 1);
        Check.That(!service.Link.Entities.Values.Any(entity => entity.Portable), "a tool is no entity");
        lykon.Do(new Command { Wield = new Wield() });
        Wait.Until("the hand to be empty", () => InHand().Length == 0);

        string own = site.Place(Site.Box("Hammer", Account.EstateOwner, 10, 20, new Point(0.1, 0.1, 0.5)));
        site.Do(new Shelve(own, shelf));
        lykon.Do(wield);
        Wait.Until(
            "the builder's hammer, held 5 cm from its foot",
            () => InHand() is [{ Scale.Z: 0.5f } model] && Math.Abs(model.Position.X - 0.2) < 0.005);
        service.Link.Close();
        Wait.Until("the tool to go with the link", () => InHand().Length == 0);
        story.Note("A tool comes and goes, and the library's model takes the place of the scenario's shape");
    }

    private void AwaitHammer(Visitor ann, AttachmentPoint hand, int fingers) => Wait.Until(
        "the hammer's head to be 25 cm beyond the thumb, and to lead with the knuckles",
        () => ann.WornOn(smith, hand) is [Primitive root]
            && Vector3.Distance(HeadOf(ann, root), new Vector3(0.25f, 0.02f * fingers, -0.01f)) < 0.01);
}

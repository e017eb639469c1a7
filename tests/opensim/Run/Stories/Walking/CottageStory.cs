using Agora.Fixture;
using Agora.Testing;
using Agora.V1;

namespace Agora.Run;

internal sealed class CottageBulletsimStory() : CottageStory(Physics.BulletSim);

internal sealed class CottageUbodeStory() : CottageStory(Physics.UbOde);

/// <summary>What builders really have: ramps for stairs, houses askew, scripted seats and skies of their own.</summary>
internal abstract class CottageStory(Physics physics) : Story
{
    private const double Level = Site.GroundLevel;
    private const double FloorMetres = 2.6;

    // As AVsitter does, it changes the pose now and then, and leaves it to a viewer to end it.
    private const string Sitter = """
        default {
            state_entry() { llSitTarget(<0, 0, 0.6>, ZERO_ROTATION); }
            changed(integer change) {
                if (llAvatarOnSitTarget()) llRequestPermissions(llAvatarOnSitTarget(), PERMISSION_TRIGGER_ANIMATION);
            }
            run_time_permissions(integer given) { llStopAnimation("sit"); llStartAnimation("sit_female"); llSetTimerEvent(5); }
            timer() { llStartAnimation("sit_generic"); llSetTimerEvent(0); llOwnerSay("posed again"); }
        }
        """;

    // It throws its sitter off, in the pose.
    private const string PoseBall = """
        default {
            state_entry() { llSitTarget(<0, 0, 0.4>, ZERO_ROTATION); }
            changed(integer change) {
                if (llAvatarOnSitTarget()) llRequestPermissions(llAvatarOnSitTarget(), PERMISSION_TRIGGER_ANIMATION);
            }
            run_time_permissions(integer given) { llStartAnimation("yoga_float"); llSleep(2); llUnSit(llGetPermissionsKey()); }
        }
        """;

    private static readonly (double Degrees, double Lip, double Turn)[] Stairs = [(37, 0.3, 0), (35, 0.25, 30), (45, 0, 115)];

    private readonly Site site = new("Cottage");
    private Errands errands = null!;

    public override void Tell(string scratch, Transcript story)
    {
        Simulator simulator = Own(new Simulator(scratch, site.Name) { Physics = physics });
        simulator.Boot();
        site.Do(new Prepare(Hour: 7, Account.Manager.Id, BarOtherScripts: false));
        int[] lanes = [.. Enumerable.Range(0, Stairs.Length)];
        Array.ForEach(lanes, BuildCottage);
        BuildSeats();
        errands = Own(new Errands(scratch, [.. lanes.Select(lane => $"foot{lane}"), "lawn", "lawn"]));
        errands.Service.Start();
        errands.AwaitShapes("couch");
        errands.AwaitWalkers();
        site.Do(new Film());
        story.SideBySide(
        [
            .. lanes.Select(lane => ($"stairs {lane}", (Action<Transcript>)(part => UpAndDown(lane, part)))),
            ("couch", part => SitsAndLeavesNoPose(errands.Walkers[^2], "couch", part)),
            ("pose ball", part => SitsAndLeavesNoPose(errands.Walkers[^1], "ball", part)),
            ("sun", FollowsTheSun),
        ]);
        KeptThePace(story);
    }

    // From the top of the lane's stairs, which rise toward -x before they are turned.
    private static Point In(int lane, double x, double y, double z)
    {
        (double sin, double cos) = Math.SinCos(double.DegreesToRadians(Stairs[lane].Turn));
        return new Point(100 + (30 * lane) + (x * cos) - (y * sin), 100 + (x * sin) + (y * cos), Level + z);
    }

    // A clear wedge, whose foot may hang in the air, leads to a room with a doorway of one metre.
    private void BuildCottage(int lane)
    {
        (double degrees, double lip, double turn) = Stairs[lane];
        double run = (FloorMetres - lip) / Math.Tan(double.DegreesToRadians(degrees));
        Block Part(string form, double x, double y, double bottom, Point size) =>
            new(form, In(lane, x, y, bottom + (size.Z / 2)), size, double.DegreesToRadians(turn), null, Solid: true);
        site.Do(new Assemble(
            "cottage",
            Account.EstateOwner.Id,
            [
                Part("Box", -4, 0, 0, new(8, 6, FloorMetres)),
                Part("Ramp", run / 2, 0, lip, new(run, 3, FloorMetres - lip)),
                Part("Box", -3, -0.75, FloorMetres, new(0.2, 4.5, 3)),
                Part("Box", -3, 2.75, FloorMetres, new(0.2, 0.5, 3)),
            ],
            Script: null));
        Hillside.Erect(
            site,
            new Masonry($"foot{lane}", [new Stone(Cut.Box, In(lane, run + 3, 0, 1), new(0.5, 0.5, 2))])
            {
                Phantom = true,
                Scripts = [Repo.ObjectScript("", $"foot{lane}", isLocation: true)],
            },
            Hillside.Post($"room {lane}", In(lane, -6, -1, FloorMetres)),
            Hillside.Post($"garden {lane}", In(lane, run + 3, 2, 0)));
    }

    private void BuildSeats()
    {
        static Stone Seat(double x, Point size, Cut cut = Cut.Box) => new(cut, new Point(x, 60, Level + 0.25), size);
        static string Marked(string name) => Repo.ObjectScript("bench", name, spots: "\"seat\", <1.2, 0, 0>");
        Hillside.Erect(
            site,
            Hillside.Location("lawn", new Point(104, 56, 0), 4, 2),
            new Masonry("couch", [Seat(100, new(0.8, 2, 0.5))]) { Scripts = [Marked("couch"), Sitter] },
            new Masonry("ball", [Seat(108, new(0.5, 0.5, 0.5)), Seat(107.5, new(0.2, 0.2, 0.2), Cut.Sphere) with { Script = PoseBall }])
            {
                Scripts = [Marked("ball")],
            });
    }

    private Sitter Seen(string walker) => site.Ask<Sitter[]>(new Sitters()).Single(npc => npc.Name == walker);

    private void UpAndDown(int lane, Transcript story)
    {
        string walker = errands.Walkers[lane];
        Check.Equal("", errands.Send(walker, $"room {lane}"), "what went wrong on the way up");
        Check.Near(Level + FloorMetres + 1, Seen(walker).Middle.Z, 0.4, "her height");
        Check.Equal("", errands.Send(walker, $"garden {lane}"), "what went wrong on the way down");
        story.Note($"up and down {Stairs[lane].Degrees} degrees, and through a doorway turned by {Stairs[lane].Turn}");
    }

    private void SitsAndLeavesNoPose(string walker, string seat, Transcript story)
    {
        Task<string> rest = Task.Run(() => errands.Assign(walker, $"Rest({seat}, seat)"));
        Wait.Until("the seat's pose", () => Seen(walker) is { Seat: not null } her && her.Posers.Contains(seat));
        Check.Equal("", rest.Result, "what went wrong");
        Wait.Until(
            "the script's last word", () => seat != "couch" || site.Look().ObjectChat.Any(line => line.Text == "posed again"));
        Wait.Until("the pose to end", () => Seen(walker) is { Seat: null, Posers: [] }, 2);
        story.Note("posed by the seat's script, and rid of the pose on her feet");
    }

    private void FollowsTheSun(Transcript story)
    {
        double Hour() => errands.Service.Inspector.ListRegions(new ListRegionsRequest()).Regions.Single().Hour;
        Check.Near(7.1, Hour(), 0.25, "the hour");
        Check.Near(0.3, site.Look().SunHeight, 0.15, "the height of the sun");
        site.Do(new FixSky(Part: 0));
        Check.That(site.Look().SunHeight < -0.5, "it is dark");
        Wait.Until("an evening", () => Hour() is >= 18 and < 19, 45);
        story.Note("7:00 an hour after sunrise, and an evening under a fixed midnight");
    }

    // Whoever pushes up a slope must not shoot off its top. On the way down, ubODE lets any avatar slide.
    private void KeptThePace(Transcript story)
    {
        const int Frames = 4;
        bool Slides(Point from, Point to) => physics == Physics.UbOde && to.Z < from.Z - 0.1;
        double[] paces = [.. site.Ask<Footage>(new Film()).Tracks
            .Where(track => errands.Walkers[..Stairs.Length].Contains(track.Key.Split(' ')[0]))
            .SelectMany(track => track.Value.Zip(
                track.Value.Skip(Frames),
                (a, b) => Slides(a, b) ? 0 : a.MetresFrom(b.X, b.Y) * 11 / Frames))
            .Where(pace => pace > 0.3).Order()];
        story.Note($"the median pace is {paces[paces.Length / 2]:0.00} m/s, and the fastest {paces[^1]:0.00}");
        Check.Near(1.35, paces[paces.Length / 2], 0.15, "the median pace");
        Check.That(paces[^1] < 3, "no one runs");
    }
}

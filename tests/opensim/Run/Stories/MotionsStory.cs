using System.Text.RegularExpressions;
using Agora.Testing;
using Agora.V1;
using OpenMetaverse;

namespace Agora.Run;

/// <summary>
/// Follows everyone in the Agora with a real client, and works out from the assets that it downloads what a viewer
/// would show. The vote is taken with a built-in animation that does not loop.
/// </summary>
internal class MotionsStory : Story
{
    // From the service to the client.
    private const double LagSeconds = 0.3;
    private const double LongestGestureSeconds = 20;
    private const float PelvisAboveSeatMetres = 0.1f;

    private readonly List<Sample> samples = [];
    private readonly Dictionary<string, float> pelvisErrors = [];
    private Dictionary<string, Clip> ownMotions = [];
    private Dictionary<string, string> animationOf = [];
    private AvatarFiles avatar = null!;

    public override int Minutes => 4;

    protected virtual Physics Physics => Physics.BulletSim;

    public override void Tell(string scratch, Transcript story)
    {
        avatar = new AvatarFiles(AvatarFiles.SimulatorsFolder);
        ownMotions = Clip.OwnMotions(scratch);
        OurFilesAreReadBack(story);
        string scenario = Scenario(scratch);
        animationOf = AnimationsOfActivities(scenario);
        Tour tour = Own(new Tour(scratch, scenario, Physics));
        Watch(tour);

        var seen = tour.Agents.ToDictionary(agent => agent.Name, agent => tour.Client.See(tour.IdOf(agent))!.Animations
            .ToLookup(NameOf));
        File.WriteAllLines(Path.Combine(scratch, "timeline.log"), Timeline(seen));
        story.Note($"The pelvis is off by {pelvisErrors.Select(each => $"{each.Value:0.00} m {each.Key}").Spell()}");
        EachActivityMoves(story, seen);
        NoAnimationOutlastsItsActivity(story, seen);
        foreach (string place in Places)
        {
            Check.Near(0, pelvisErrors.GetValueOrDefault(place, float.NaN), 0.15, $"the pelvis's error {place}");
        }
    }

    /// <summary>Where someone must have been seen.</summary>
    protected virtual string[] Places =>
        ["lying on a bed", "sitting on a bench", "lying on the ground", "sitting on the ground"];

    /// <summary>What someone must have been seen to do.</summary>
    protected virtual string[] Activities =>
        ["hammer", "throw", "knead", "weave", "dig", "pluck", "draw", "pour", "carrying", "wash", "pray", "vote"];

    protected virtual string Scenario(string scratch) => Tour.QuickAgora(scratch, ("\"raise_hand\"", "\"hello\""));

    protected virtual void Watch(Tour tour)
    {
        tour.Begin();
        Wait.For("the tour to end", () => Note(tour).Any(Tour.IsOnIt) ? null : tour, 300, pauseMs: 150);
    }

    /// <summary>Notes what everyone does now, and measures whoever has sat or lain for a while.</summary>
    protected Agent[] Note(Tour tour)
    {
        Agent[] agents = tour.Agents;
        double now = tour.Client.Seconds;
        foreach (Agent agent in agents)
        {
            Sample? last = samples.FindLast(sample => sample.Agent == agent.Name);
            double since = last?.Activity == agent.Activity ? last.Since : now;
            samples.Add(new Sample(agent.Name, agent.Activity, since, now));
            if (agent is { Seated: true, Activity: "sleep" or "rest" } && now - since > 3 && last!.Time - since <= 3)
            {
                MeasurePelvis(tour, agent);
            }
        }

        return agents;
    }

    private static Dictionary<string, string> AnimationsOfActivities(string scenario)
    {
        Dictionary<string, string> found = new(StringComparer.OrdinalIgnoreCase) { ["walking"] = "walk" };
        var tables = new Regex("""(?s)\[activities\.(\w+)\](?:(?!\n\[).)*?\nanimation = "(\w+)""");
        string[] files = [.. Directory.GetFiles(Repo.PathOf("library"), "*.toml"), $"{scenario}/scenario.toml"];
        foreach (string file in files)
        {
            foreach (Match table in tables.Matches(File.ReadAllText(file)))
            {
                found[table.Groups[1].Value] = table.Groups[2].Value;
            }
        }

        return found;
    }

    private void OurFilesAreReadBack(Transcript story)
    {
        string[] bones = [.. avatar.Bones.Select(bone => bone.Text("name"))];
        foreach ((string name, Clip clip) in ownMotions)
        {
            Check.That(clip.File is { Loop: true, EaseInTime: > 0, EaseOutTime: > 0 }, $"{name} loops and eases");
            Check.That(clip.MovesAt(0) || clip.MovesAt(clip.File.Length / 2), $"{name} moves");
            foreach (binBVHJoint joint in clip.File.joints)
            {
                Check.That(bones.Contains(joint.Name), $"an avatar has the joint {joint.Name} of {name}");
                Check.Equal(Clip.Rotation(joint, 0), Clip.Rotation(joint, clip.File.Length + 1), $"the end of {name}");
            }
        }

        story.Note($"OpenMetaverse reads all {ownMotions.Count} files of `agora motions`");
    }

    private string NameOf(Playback one) =>
        ownMotions.FirstOrDefault(own => own.Value.Is(one.Clip)).Key
        ?? Animations.ToDictionary().GetValueOrDefault(one.Listing.Animation, "?").ToLowerInvariant();

    // For whoever must find out why the story failed.
    private IEnumerable<string> Timeline(Dictionary<string, ILookup<string, Playback>> seen) => samples
        .Where(sample => sample.Since == sample.Time)
        .Select(sample => $"{sample.Agent} {sample.Time:000.00} {sample.Activity}")
        .Concat(seen.SelectMany(agent => agent.Value.SelectMany(group => group.Select(
            one => $"{agent.Key} {one.Listing.Start:000.00}     {group.Key} until {one.Listing.Stop:0.00}"))))
        .Order();

    private void EachActivityMoves(Transcript story, Dictionary<string, ILookup<string, Playback>> seen)
    {
        bool Moves(Sample sample) => seen[sample.Agent][animationOf.GetValueOrDefault(sample.Activity, "")]
            .Any(one => one.MovesAt(sample.Time) || one.MovesAt(sample.Time + LagSeconds));
        var shares = samples.Where(sample => sample.Activity != "standing")
            .GroupBy(sample => sample.Activity.ToLowerInvariant())
            .ToDictionary(group => group.Key, group => group.Average(sample => Moves(sample) ? 1.0 : 0));
        story.Note(shares.OrderBy(each => each.Value).Select(each => $"{each.Key} moves {each.Value:P0}").Spell());
        Check.Equal("", Activities.Except(shares.Keys).Spell(), "the activities that no one was seen at");
        Check.Equal("", shares.Keys.Where(name => shares[name] < 0.9).Spell(), "those that move under 90% of the time");
        Check.That(seen.Values.All(played => !played["type"].Any()), "no one types");
    }

    // A gesture belongs to no activity, and must end by itself.
    private void NoAnimationOutlastsItsActivity(Transcript story, Dictionary<string, ILookup<string, Playback>> seen)
    {
        int count = 0;
        foreach (IGrouping<string, Sample> life in samples.GroupBy(sample => sample.Agent))
        {
            foreach ((string name, Listing listing) in seen[life.Key]
                .Where(group => !Regex.IsMatch(group.Key, "^(stand|sit|walk$|lie$)"))
                .SelectMany(group => group.Select(one => (group.Key, one.Listing))))
            {
                // An activity may have begun or ended at any time between two samples, or just before the first.
                double[] own = [.. life.Zip(life.Skip(1), (before, after) => new[] { before, after })
                    .Where(pair => pair.Any(sample => animationOf.GetValueOrDefault(sample.Activity) == name))
                    .SelectMany(pair => pair.Select(sample => sample.Time)).Append(life.First().Time)];
                double[] stray = [.. life.Select(sample => sample.Time)
                    .Where(time => time > listing.Start + 1 && time < listing.Stop)
                    .Where(time => !own.Any(at => Math.Abs(time - at) < 1))];
                bool isGesture = name is "talk" or "hello" || !animationOf.ContainsValue(name);
                Check.That(
                    stray.Length == 0 || (isGesture && stray[^1] - stray[0] < LongestGestureSeconds),
                    $"{life.Key}'s {name} from {listing.Start:0.0} s to {listing.Stop:0.0} s ends with its activity");
                count++;
            }
        }

        story.Note($"None of {count} animations outlasted its activity by a second");
    }

    private void MeasurePelvis(Tour tour, Agent agent)
    {
        Sighting seen = tour.Client.See(tour.IdOf(agent))!;
        Dictionary<string, Frame> bones =
            new Shape(avatar, seen.Look.VisualParams).Pose(seen.Place, seen.IsOnASeat, seen.Animations, seen.Time);
        static Vector Flat(Vector3 point) => new() { X = point.X, Y = point.Y };
        Vector3 pelvis = bones["mPelvis"].At;
        Vector3 surface = seen.Place.At with { Z = tour.Client.GroundAt(pelvis) };
        string place = "the ground";
        if (seen.IsOnASeat)
        {
            Entity seat = tour.Entities.Where(thing => thing.Kind is "bed" or "bench")
                .MinBy(thing => Body.Ground.Distance(thing.Position, Flat(pelvis)))!;

            // The middle of the seat beside a spot, on the top of its box.
            Vector3 middle = new(
                (float)seat.Position.X, (float)seat.Position.Y, (float)(seat.Position.Z + (seat.Size.Z / 2)));
            Vector3 along = Vector3.UnitY * Quaternion.CreateFromEulers(0, 0, (float)seat.HeadingRadians);
            surface = seat.Spots.Select(spot => new Vector3((float)spot.Position.X, (float)spot.Position.Y, middle.Z))
                .Select(spot => middle + (along * Vector3.Dot(spot - middle, along)))
                .MinBy(point => Vector3.Distance(point, pelvis));
            place = $"a {seat.Kind}";
            string[] ends = seat.Kind == "bed" ? ["mSkull", "mAnkleLeft", "mAnkleRight"] : [];
            Check.That(
                ends.All(bone => Body.Ground.DistanceToBox(Flat(bones[bone].At), seat) == 0),
                $"{agent.Name}'s head and feet are on {seat.Name}");
        }

        bool lies = bones["mHead"].At.Z - pelvis.Z < 0.2;
        Check.Equal(agent.Activity == "sleep", lies, $"whether {agent.Name} lies on {place}");
        place = $"{(lies ? "lying" : "sitting")} on {place}";
        float error = Vector3.Distance(pelvis, surface + new Vector3(0, 0, PelvisAboveSeatMetres));
        pelvisErrors[place] = Math.Max(error, pelvisErrors.GetValueOrDefault(place));
    }

    private sealed record Sample(string Agent, string Activity, double Since, double Time);
}

/// <summary>The same on the other physics engine.</summary>
internal sealed class MotionsOnUbodeStory : MotionsStory
{
    protected override Physics Physics => Physics.UbOde;
}

/// <summary>The same for a whole day of the Agora, which lasts 12 minutes, with everyone left to themselves.</summary>
internal sealed class MotionsAllDayStory : MotionsStory
{
    public override bool IsLong => true;

    protected override string[] Places => ["lying on a bed"];

    protected override string[] Activities => ["walking", "sip", "sleep"];

    protected override string Scenario(string scratch) =>
        Repo.EditedScenario("scenarios/agora", scratch, ("day_hours = 4", "day_hours = 0.2\nfollow_sun = false"));

    protected override void Watch(Tour tour)
    {
        for (double end = tour.Client.Seconds + (0.2 * 3600); tour.Client.Seconds < end; Thread.Sleep(150))
        {
            Note(tour);
        }
    }
}

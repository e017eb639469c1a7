using OpenSim.Framework;

namespace Agora.Fixture;

internal sealed partial class Builder
{
    public void Do(FixSky fix)
    {
        ViewerEnvironment sky = Sky.GetRegionEnvironment().Clone();
        List<DayCycle.TrackEntry> track = sky.FindTrack(0);
        DayCycle.TrackEntry kept = track.MinBy(frame => Math.Abs(frame.time - fix.Part));
        track.Clear();
        track.Add(kept);
        Sky.StoreOnRegion(sky);
    }
}

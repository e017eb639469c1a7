using Agora.Fixture;
using Agora.Testing;
using OpenMetaverse;

namespace Agora.Run;

// Getting about on foot.
internal sealed partial class Visitor
{
    /// <summary>Walks up to someone who may be walking too, and steps aside where something is in the way.</summary>
    public void WalkUpTo(string who, Func<Point> place, double metres = 5)
    {
        var random = new Random(1);
        Vector3 before = Vector3.Zero;
        Wait.For($"the visitor to reach {who}", () =>
        {
            Vector3 here = client.Self.SimPosition;
            Point there = place();
            if (there.MetresFrom(here.X, here.Y) <= metres)
            {
                HeadFor(here.X, here.Y);
                return who;
            }

            if (Vector3.Distance(here, before) < 0.5)
            {
                HeadFor(here.X + random.Next(-8, 9), here.Y + random.Next(-8, 9));
                Thread.Sleep(2500);
            }

            before = client.Self.SimPosition;
            HeadFor(there.X, there.Y);
            return null;
        }, 180, pauseMs: 1000);
    }

    private void HeadFor(double x, double y) => client.Self.AutoPilotLocal((int)Math.Round(x), (int)Math.Round(y), client.Self.SimPosition.Z);
}

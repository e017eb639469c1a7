using Agora.Fixture;
using OpenMetaverse;

namespace Agora.Run;

// Getting about in a hurry.
internal sealed partial class Visitor
{
    /// <summary>Teleports to 2 m from someone, unless she is within 8 m already.</summary>
    public void Join(Point other)
    {
        var beside = new Vector3((float)other.X + 1.5f, (float)other.Y + 1.5f, (float)other.Z + 0.3f);
        if (Vector3.Distance(client.Self.SimPosition, beside) > 8)
        {
            client.Self.Teleport(client.Network.CurrentSim.Handle, beside);
        }
    }
}

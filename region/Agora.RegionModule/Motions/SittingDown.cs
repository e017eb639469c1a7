using Agora.Body;
using Agora.Body.Commands;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Motions;

/// <summary>
/// Has the simulator seat an avatar: on a sit target, or else where it thinks best.
/// Asks three times, since ubODE finds no seat on a prim that has only just appeared. It answers on another
/// thread, so each request gets a second: one still open would seat the NPC again after it has stood up.
/// </summary>
internal sealed class SittingDown(ScenePresence avatar, SceneObjectPart seat) : IActivity
{
    private const uint FramesForAnAnswer = 11;
    private const int MostRequests = 3;
    private const float HalfASeatMetres = 0.25f;

    // Where the sitter stood, in the seat's frame.
    private readonly Vector3 from =
        (avatar.AbsolutePosition - seat.AbsolutePosition) * Quaternion.Inverse(seat.GetWorldRotation());

    private int requests;
    private uint nextRequestFrame;
    private bool wasSeated;

    private bool IsSeated => avatar.ParentPart?.ParentGroup == seat.ParentGroup;

    public Ending? Poll()
    {
        // A frame later, that other thread has placed the sitter too.
        if (wasSeated && IsSeated)
        {
            TakeTheNearestPlace();
            return Ending.Done;
        }

        if (!IsSeated && avatar.Scene.Frame >= nextRequestFrame)
        {
            if (++requests > MostRequests)
            {
                return Ending.Failed($"there is no place to sit on {seat.Name}");
            }

            nextRequestFrame = avatar.Scene.Frame + FramesForAnAnswer;
            avatar.HandleAgentRequestSit(avatar.ControllingClient, avatar.UUID, seat.UUID, Vector3.Zero);
        }

        wasSeated = IsSeated;
        return null;
    }

    public void Halt()
    {
    }

    // Without a sit target the simulator seats everyone in the middle of a bench, in one another's laps.
    private void TakeTheNearestPlace()
    {
        bool isUpright = (Vector3.UnitZ * seat.GetWorldRotation()).Z > 0.99f;
        if (avatar.ParentPart != seat || !seat.IsRoot || seat.IsSitTargetSet || !isUpright)
        {
            return;
        }

        Vector3 room = Vector3.Max((seat.Scale / 2) - new Vector3(HalfASeatMetres), Vector3.Zero);
        var place = new Vector3(
            Math.Clamp(from.X, -room.X, room.X), Math.Clamp(from.Y, -room.Y, room.Y), avatar.OffsetPosition.Z);
        avatar.Rotation = Coordinates.Facing(Ground.Heading(place.ToProto(), from.ToProto()));
        avatar.OffsetPosition = place;
        avatar.SendAvatarDataToAllAgents();
    }
}

using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule;

/// <summary>Walks an avatar with the simulator's autopilot.</summary>
/// <param name="walkDivisor">What the physics engine divides a walker's speed by.</param>
internal sealed class Legs(ScenePresence avatar, float walkDivisor) : ILegs
{
    /// <summary>
    /// The autopilot jumps the last half metre to its target, even through a wall. So the target is
    /// kept well ahead, and the walk is ended by <see cref="Halt"/>.
    /// </summary>
    private const float LeadMetres = 2;

    private readonly Crowd crowd = Crowd.Of(avatar.Scene);

    // ubODE keeps the pace by itself.
    private readonly Effort? effort = avatar.Scene.PhysicsScene.EngineType == "ubODE" ? null : new Effort();

    public Vector? Feet => avatar.IsPresent() ? avatar.Feet() : null;

    public double Seconds => avatar.Scene.Frame * (double)avatar.Scene.FrameTime;

    public IReadOnlyList<Passerby> Passersby() => crowd.Around(avatar);

    public void Stride(double headingRadians, double metresPerSecond)
    {
        Vector3 lead = new Vector3(LeadMetres, 0, 0) * Coordinates.Facing(headingRadians);
        double demand = effort?.Demand(avatar.Feet(), Seconds, headingRadians, metresPerSecond) ?? metresPerSecond;
        avatar.SpeedModifier = (float)demand * walkDivisor / ScenePresence.AgentControlNormalVel;
        avatar.MoveToTarget(avatar.AbsolutePosition + lead, noFly: true, landAtTarget: false, running: false);
    }

    public void Halt()
    {
        if (avatar.IsPresent())
        {
            avatar.ResetMoveToTarget();
            avatar.Velocity = Vector3.Zero;
            avatar.TargetVelocity = Vector3.Zero;
        }
    }
}

using Agora.Body.Commands;
using Agora.V1;
using OpenMetaverse;
using OpenSim.Region.Framework.Scenes;

namespace Agora.RegionModule.Motions;

/// <summary>
/// Puts an NPC where a viewer will draw it on a seat, a bed or the ground. A viewer starts with the pelvis where
/// the simulator has the avatar, and each animation moves it from there by the same metres for a body of any size.
/// </summary>
internal sealed class Seating(ScenePresence avatar)
{
    /// <summary>The animation that lays its player down.</summary>
    public const string Sleep = "sleep";

    // Of a body's height: how far its pelvis is above what it rests on.
    private const float PelvisShare = 0.065f;

    // Where the simulator's animations, and Agora's for lying, move the pelvis.
    private static readonly Vector3 Sitting = new(-0.35f, 0, -0.47f);
    private static readonly Vector3 SittingOnTheGround = new(0, 0, -0.86f);
    private static readonly Vector3 Lying = new(0, 0, -0.97f);

    // Where it stood: in the seat's frame, or the region's for the ground.
    private (SceneObjectPart? Seat, Vector3 Place)? origin;
    private bool isLying;

    /// <param name="perch">Where, unless the seat has a sit target. Null leaves it to the simulator.</param>
    public IActivity SitOn(SceneObjectPart prim, Perch? perch, AnimationCatalog catalog)
    {
        SceneObjectPart seat = prim.ParentGroup.RootPart;
        Quaternion unturn = Quaternion.Inverse(seat.GetWorldRotation());
        Vector3 OnTheSeat(Vector3 point) => (point - seat.AbsolutePosition) * unturn;
        if (!avatar.IsSitting)
        {
            (origin, isLying) = ((seat, OnTheSeat(avatar.AbsolutePosition)), false);
        }

        bool forbidsSitting = seat.SitActiveRange < 0;
        if (perch?.Position is null || forbidsSitting || seat.ParentGroup.Parts.Any(part => part.IsSitTargetSet))
        {
            return new SittingDown(avatar, prim);
        }

        if (avatar.IsSitting)
        {
            return Ending.Done;
        }

        // What a physics engine calls when it has found a place.
        Quaternion facing = Coordinates.Facing(perch.HeadingRadians);
        Vector3 pelvis = perch.Position.ToScene() + new Vector3(0, 0, PelvisShare * avatar.Appearance.AvatarHeight);
        avatar.PhysicsSitResponse(
            status: 1, seat.LocalId, OnTheSeat(pelvis - ((perch.Lying ? Lying : Sitting) * facing)), unturn * facing);
        if (!avatar.IsSatOnObject)
        {
            return Ending.Failed($"{seat.Name} is on land that the NPC may not enter");
        }

        if (perch.Lying)
        {
            StayLying(catalog);
        }

        return Ending.Done;
    }

    public void SitOnTheGround()
    {
        origin = (null, avatar.AbsolutePosition);
        Vector3 feet = avatar.Feet().ToScene();
        avatar.HandleAgentSitOnGround();

        // With no seat a viewer takes this for the middle of the body, and has the pelvis as much above it as
        // it belongs above the ground.
        avatar.AbsolutePosition = feet - SittingOnTheGround;
        avatar.SendAvatarDataToAllAgents();
    }

    /// <summary>
    /// Moves a sitter so that its pelvis will stay in place when it lies. Returns false for a seat that has
    /// animations of its own to pose a sitter with.
    /// </summary>
    public bool LieDown(AnimationCatalog catalog)
    {
        if (isLying || !avatar.IsSitting)
        {
            return true;
        }

        if (avatar.ParentPart is not { } seat)
        {
            avatar.AbsolutePosition += SittingOnTheGround - Lying;
        }
        else if (seat.IsSitTargetSet && catalog.IsBuilders(Sleep))
        {
            // The builder has made the two to suit each other.
            return true;
        }
        else if (seat.IsSitTargetSet && seat.ParentGroup.Parts.Any(HasAnimations))
        {
            return false;
        }
        else
        {
            avatar.OffsetPosition += (Sitting - Lying) * avatar.Rotation;
        }

        avatar.SendAvatarDataToAllAgents();
        StayLying(catalog);
        return true;
    }

    /// <summary>
    /// Stands it up where it stood before. The simulator would drop it from above the seat, perhaps beyond a wall.
    /// </summary>
    public void Leave()
    {
        if (avatar.IsSitting && origin is var (seat, place) && seat == avatar.ParentPart?.ParentGroup.RootPart)
        {
            avatar.StandUp(addPhys: false);
            avatar.AbsolutePosition = seat is null ? place : seat.AbsolutePosition + (place * seat.GetWorldRotation());
            avatar.AddToPhysicalScene(isFlying: false);
            avatar.SendAvatarDataToAllAgents();
        }
        else if (avatar.IsSitting)
        {
            avatar.StandUp();
        }

        (origin, isLying) = (null, false);
    }

    private static bool HasAnimations(SceneObjectPart prim) =>
        prim.Inventory.GetInventoryItems(InventoryType.Animation).Count > 0;

    // In the place of the simulator's sitting, so that it ends with standing up.
    private void StayLying(AnimationCatalog catalog)
    {
        isLying = true;
        if (catalog.Own("lie") is { } lie)
        {
            avatar.Animator.Animations.SetDefaultAnimation(
                lie, avatar.ControllingClient.NextAnimationSequenceNumber, UUID.Zero);
            avatar.Animator.SendAnimPack();
        }
    }
}

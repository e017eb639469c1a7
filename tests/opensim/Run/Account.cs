namespace Agora.Run;

/// <summary>Someone with an account, or merely an owner of prims.</summary>
internal sealed record Account(string First, string Last, string Id)
{
    public const string Password = "loopback-only";

    public static readonly Account EstateOwner = new("Estate", "Owner", "00000000-0000-4000-8000-000000000001");
    public static readonly Account Manager = new("Estate", "Manager", "00000000-0000-4000-8000-000000000002");
    public static readonly Account Listed = new("Listed", "Builder", "00000000-0000-4000-8000-000000000003");
    public static readonly Account Ann = new("Ann", "Lee", "00000000-0000-4000-8000-000000000004");
    public static readonly Account Ben = new("Ben", "Roe", "00000000-0000-4000-8000-000000000005");
}

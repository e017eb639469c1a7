namespace Agora.Body.Tests;

public sealed class NpcIdentityTests
{
    private static readonly Guid Athens = new("00000000-0000-4000-8000-000000000100");

    // The start of `printf %s REGION/myrto | sha256sum`.
    [Fact]
    public void TheRecipeForAnIdNeverChanges() =>
        Assert.Equal("6cf384ea1111bb720746f9f32d45421f", NpcIdentity.Id(Athens, "Myrto").ToString("N"));

    [Fact]
    public void AnIdDependsOnRegionAndCharacterButNotOnLetterCase()
    {
        Guid id = NpcIdentity.Id(Athens, "Myrto");
        Assert.Equal(id, NpcIdentity.Id(Athens, "MYRTO"));
        Assert.NotEqual(id, NpcIdentity.Id(Athens, "Myrto-2"));
        Assert.NotEqual(id, NpcIdentity.Id(Guid.Empty, "Myrto"));
    }

    [Theory]
    [InlineData("Myrto", "Myrto", "Resident")]
    [InlineData(" Ann \t Lee ", "Ann", "Lee")]
    [InlineData("Kleon the Potter", "Kleon", "the Potter")]
    public void ANameSplitsAfterItsFirstWord(string displayName, string first, string last) =>
        Assert.Equal((first, last), NpcIdentity.Name(displayName, "Resident"));

    [Theory]
    [InlineData("Myrto", "Resident", "Myrto")]
    [InlineData("Myrto", "Athenian", "Myrto")]
    [InlineData("Kleon", "the Potter", "Kleon_the_Potter")]
    public void AnAvatarsNameStandsForACharacter(string first, string last, string character) =>
        Assert.Equal(character, NpcIdentity.Character(first, last, spareLastName: "Athenian"));
}

namespace Agora.Body.Tests;

public sealed class WaitingListTests
{
    private readonly WaitingList list = new();

    public WaitingListTests()
    {
        Assert.False(list.Admit("Chloe", rank: 13, freePlaces: 0, now: 0));
        Assert.False(list.Admit("Nikias", rank: 4, freePlaces: 0, now: 0));
    }

    [Fact]
    public void KeepsAFreePlaceForTheMoreImportantWhoeverAsksFirst()
    {
        Assert.Equal(["Nikias", "Chloe"], list.Characters(now: 1));
        Assert.False(list.Admit("Chloe", rank: 13, freePlaces: 1, now: 1));
        Assert.True(list.Admit("NIKIAS", rank: 4, freePlaces: 1, now: 2));
        Assert.Equal(["Chloe"], list.Characters(now: 2));
    }

    [Fact]
    public void AdmitsTheLessImportantWhenThereIsRoomForBoth() =>
        Assert.True(list.Admit("Chloe", rank: 13, freePlaces: 2, now: 1));

    [Fact]
    public void KeepsNoPlaceForOneWhoIsNoLongerAskedFor() =>
        Assert.True(list.Admit("Chloe", rank: 13, freePlaces: 1, now: WaitingList.PatienceSeconds));
}

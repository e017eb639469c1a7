using Agora.Body.Scripts;

namespace Agora.Body.Tests;

public sealed class ObjectTraitTests
{
    private static readonly Vector Cube = new() { X = 2, Y = 2, Z = 2 };

    [Fact]
    public void OnlyAnObjectThatSaysSoIsPortable()
    {
        Assert.False(Place("object|jug|").Portable);
        Assert.False(Place("location||yard|+portable,0,0,0,0,0,0").Portable);
        Assert.True(Place("object|jug||+portable,0,0,0,0,0,0").Portable);
    }

    [Fact]
    public void TraitsFollowTheSpotsAndUnknownOnesAreIgnored()
    {
        const string Message = "object|jug||rim|0|0|30|0|+shiny|+portable,50,0,-125,0,90,0|+function,Drink";
        Assert.Equal(
            new Grip(new Vector { X = 0.05, Z = -0.125 }, new Vector { Y = 90 }),
            ObjectDescription.Parse(ScriptMessage.Split(Message))!.Grip);
        Assert.Equal("rim", Assert.Single(Place(Message).Spots).Name);
        Assert.Equal(["Drink"], Place(Message).Functions);
    }

    [Theory]
    [InlineData("object|jug||+function,Drink%20up", "FUNCTIONS")]
    [InlineData("object|jug||+portable,a,0,0,0,0,0", "grip")]
    [InlineData("object|jug||rim|0|+function,Drink", "cut short")]
    public void AMistakeIsNamed(string message, string words) =>
        Assert.Contains(words, Assert.Throws<FormatException>(() => Place(message)).Message);

    [Fact]
    public void AnEntitysSpotsFollowItToAnotherPlace()
    {
        var stall = new Entity
        {
            Position = new Vector { X = 10, Y = 10, Z = 1 },
            Size = Cube,
            HeadingRadians = Math.PI / 2,
            Spots = { new Spot { Position = new Vector { X = 10, Y = 13 }, HeadingRadians = 0.5 } },
        };
        Spot moved = ObjectDescription.Of(stall).Place("", "", new Vector { X = 50, Z = 6 }, 0, Cube).Spots[0];
        Assert.Equal(0, Ground.Distance(new Vector { X = 53 }, moved.Position), precision: 6);
        Assert.Equal(5, moved.Position.Z, precision: 6);
        Assert.Equal(0.5 - (Math.PI / 2), moved.HeadingRadians, precision: 6);
    }

    private static Entity Place(string message) =>
        ObjectDescription.Parse(ScriptMessage.Split(message))!.Place("id", "", new Vector(), 0, Cube);
}

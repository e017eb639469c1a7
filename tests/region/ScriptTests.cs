using Agora.Body.Commands;
using Agora.Body.Scripts;

namespace Agora.Body.Tests;

public sealed class ScriptMessageTests
{
    [Fact]
    public void AnyFieldsSurviveTheRoundTrip()
    {
        string[] pieces = ["|", "%", "%7C", " ", "+", "\n", "\"", "[", "χ", "😀", "a", "7"];
        var random = new Random(1);
        for (int round = 0; round < 500; round++)
        {
            string[] fields = [.. Enumerable.Range(0, random.Next(1, 5))
                .Select(_ => string.Concat(random.GetItems(pieces, random.Next(5))))];
            Assert.Equal(fields, ScriptMessage.Split(ScriptMessage.Join(fields)));
        }
    }

    [Fact]
    public void AMessageCutInMidEscapeIsStillRead() =>
        Assert.Equal(["failed", "1", "no %C"], ScriptMessage.Split("failed|1|no%20%C"));
}

public sealed class ControllerMailboxTests
{
    private readonly List<string> sent = [];
    private readonly ControllerMailbox mailbox;

    public ControllerMailboxTests() => mailbox = new ControllerMailbox(sent.Add);

    [Fact]
    public void HoldsAnOrderUntilTheScriptListens()
    {
        IActivity order = Emote("a|b");
        Assert.Empty(sent);
        Receive("ready");
        Assert.Equal(["do|1|emote|a%7Cb"], sent);
        Assert.Null(order.Poll());
        Receive("done|1");
        Assert.Equal(Ending.Done, order.Poll());
    }

    [Fact]
    public void TheFirstAnswerCountsAndStrayOnesDoNoHarm()
    {
        Receive("ready");
        IActivity order = Emote();
        Receive("done|7", "done", "", "failed|1|no%20hands", "done|1");
        Assert.Equal(Ending.Failed("no hands"), order.Poll());
    }

    [Fact]
    public void AHaltedOrderIsCancelledIfSentAndNeverSentIfNot()
    {
        Emote().Halt();
        Receive("ready");
        Emote().Halt();
        Assert.Equal(["do|2|emote|waves", "cancel|2"], sent);
    }

    [Fact]
    public void AResetFailsWhatWasUnderWay()
    {
        Receive("ready");
        IActivity order = Emote();
        Receive("ready");
        Assert.Equal(Ending.Failed("the controller script was reset"), order.Poll());
    }

    [Fact]
    public void NeverFloodsTheScriptsQueue()
    {
        Receive("ready");
        for (int i = 0; i < 100; i++)
        {
            Emote();
        }

        Assert.Equal(ControllerMailbox.MostUnderWay, sent.Count);
        Receive("done|1");
        Assert.Equal($"do|{ControllerMailbox.MostUnderWay + 1}|emote|waves", sent[^1]);
    }

    private IActivity Emote(string text = "waves") =>
        mailbox.Start(new Custom { Name = "emote", Arguments = { text } });

    private void Receive(params string[] messages) =>
        Array.ForEach(messages, message => mailbox.Receive(ScriptMessage.Split(message)));
}

public sealed class ObjectDescriptionTests
{
    [Fact]
    public void SpotsTurnWithTheObjectAndStartFromItsUnderside()
    {
        Entity fountain = Parse("object|fountain||basin|150|0|10|180")!
            .Place("id", "The Nine Spouts", Make.At(100, 50), Math.PI / 2, size: new Vector { X = 1, Y = 1, Z = 2 });
        Assert.Equal((EntityType.Object, "fountain", ""), (fountain.Type, fountain.Kind, fountain.Name));
        Spot spot = Assert.Single(fountain.Spots);
        Assert.Equal(100, spot.Position.X, precision: 6);
        Assert.Equal(51.5, spot.Position.Y, precision: 6);
        Assert.Equal(20.1, spot.Position.Z, precision: 6);
        Assert.Equal(-Math.PI / 2, spot.HeadingRadians, precision: 6);
    }

    [Fact]
    public void ALocationNeedsNoKindAndStraySpacesAreForgiven()
    {
        Entity market = Parse("location||%20ἀγορά-2%20")!.Place("id", "", Make.At(0, 0), 0, new Vector());
        Assert.Equal((EntityType.Location, "", "ἀγορά-2"), (market.Type, market.Kind, market.Name));
    }

    [Theory]
    [InlineData("object||", "KIND must be one word")]
    [InlineData("object|wine%20jar|", "not \"wine jar\"")]
    [InlineData("object|jar|2nd", "NAME must be one word")]
    [InlineData("object|jar|f(x)", "NAME must be one word")]
    [InlineData("location|square|", "NAME must be one word")]
    [InlineData("object|jar|||0|0|0|0", "a spot's name")]
    [InlineData("object|jar||rim|NaN|0|0|0", "not \"NaN\"")]
    [InlineData("object|jar||rim|0|0", "cut short")]
    [InlineData("object", "cut short")]
    public void AMistakeIsNamed(string message, string complaint) =>
        Assert.Contains(complaint, Assert.Throws<FormatException>(() => Parse(message)).Message);

    [Fact]
    public void OtherMessagesAreNotDescriptions() => Assert.Null(Parse("done|1|x"));

    private static ObjectDescription? Parse(string message) => ObjectDescription.Parse(ScriptMessage.Split(message));
}

// Intents, notes, and which of them and the patterns answers.

#include "absl/strings/str_replace.h"
#include "tests/dialog/bot_fixture.h"
#include "tests/support/status_matchers.h"

namespace agora::dialog {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Le;
using testing::SizeIs;
using testing::StartsWith;

constexpr absl::string_view kCrafts =
    "Clay comes from the pit by the brook. It is washed and left to dry. "
    "Then it is kneaded like dough. Boys tread it with their feet.\n\n"
    "The kiln gets as hot as 950 degrees. It burns brushwood.\n\n"
    "Bronze is made of copper and tin. Bronze is heavy.\n\n"
    "A millstone is very heavy.\n";

class UnderstandingTest : public BotFixture {
 protected:
  void WriteShop() {
    Write("intents/price.txt",
          "how much is a jug\nwhat does it cost\n\nwhat is the price\n"
          "is it expensive\nhow many coins do you want for it\n");
    Write("intents/opening_hours.txt",
          "when do you open\nwhat time do you close\nare you open today\n"
          "what are your opening hours\n");
    Write("shop.aiml",
          Aiml(Rule("PRICE", "Two obols for: <input/>") +
               Rule("OPENING HOURS", "From dawn.") + Rule("*", "No idea.")));
  }

  std::string SourceOf(absl::string_view input) {
    const Source source = Ask(input).source;
    return absl::StrCat(source.file, ":", source.line);
  }
};

TEST_F(UnderstandingTest, AnIntentIsKnownInOtherWordsAndSpellings) {
  WriteShop();
  Load();
  EXPECT_EQ(Say("wat dose the vase cost"),
            "Two obols for: wat dose the vase cost");
  EXPECT_THAT(Say("Hi! Are these very expensiv?"), StartsWith("Two obols"));
  EXPECT_EQ(Say("wen are u closing"), "From dawn.");
  EXPECT_THAT(SourceOf("what is your price"), EndsWith("/intents/price.txt:4"));
}

TEST_F(UnderstandingTest, ALineOnAnotherSubjectIsAMiss) {
  WriteShop();
  Write("notes/crafts.txt", kCrafts);
  Load();
  for (const char* line : {"what is the capital of France", "do you like cats",
                           "how hot is the weather in summer", "???", ""}) {
    const Reply reply = Ask(line);
    EXPECT_EQ(reply.text, "No idea.") << line;
    EXPECT_TRUE(reply.is_fallback);
    EXPECT_THAT(reply.source.file, IsEmpty());
  }
}

TEST_F(UnderstandingTest, LinesThatOnlyLookLikeAnIntentCanBeListed) {
  WriteShop();
  Load();
  EXPECT_THAT(Say("how much is enough"), StartsWith("Two obols"));
  Write("intents/_others.txt", "how much is enough\n");
  Load();
  EXPECT_EQ(Say("how much is enough"), "No idea.");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(UnderstandingTest, AnExampleBeatsAnyNumberOfSimilarHeadings) {
  Write("intents/method.txt", "how is it made");
  Write("notes/a.md", "## How is it made? How is it done?\n\nBy hand.");
  Load(Rule("METHOD", "Like this."));
  EXPECT_EQ(Say("um, how is it made, please?"), "Like this.");
}

TEST_F(UnderstandingTest, AsksWhichOfTwoIntentsWasMeant) {
  Write("intents/buy.txt", "buying\n");
  Write("intents/mend.txt", "mending\n");
  Load(Rule("BUY", "Sold.") + Rule("MEND", "Mended."));
  const Reply reply = Ask("buying, mending");
  EXPECT_THAT(reply.text,
              testing::AllOf(HasSubstr("Do you mean"), HasSubstr("\"buying\""),
                             HasSubstr("\"mending\"")));
  EXPECT_TRUE(reply.is_fallback);
}

TEST_F(UnderstandingTest, OffersAHeadingThatNearlyFitsAndYesTakesIt) {
  Write("notes/a.md", "## How hot is the kiln?\n\nVery.");
  Load(Rule("YES", "Good."));
  const Reply offer = Ask("how hot is the oven");
  EXPECT_EQ(offer.text, "I am not sure. Do you mean \"How hot is the kiln?\"?");
  EXPECT_TRUE(offer.is_fallback);
  EXPECT_EQ(Say("yes please"), "Very.");
  EXPECT_EQ(Say("yes"), "Good.");
}

TEST_F(UnderstandingTest, OfSeveralSentencesTheMainOneIsAnswered) {
  Write("notes/crafts.txt", kCrafts);
  Load(Rule("MY NAME IS *", "Hello, <star/>.") + Rule("*", "No idea."));
  EXPECT_EQ(Say("Howdy! My name is Tom."), "Hello, Tom.");
  EXPECT_THAT(Say("What is bronze? We came here on a very long trip."),
              StartsWith("Bronze"));
  EXPECT_EQ(Say("Howdy! Who is Zeus?"), "No idea.");
}

TEST_F(UnderstandingTest, WarnsOfAnIntentWithNoPatternOrNoExample) {
  Write("intents/haggle.txt", "too dear\n");
  Write("intents/price.txt", "\r\n");
  Load(Rule("PRICE", "Two."));
  EXPECT_THAT(Diagnostics(),
              ElementsAre(HasSubstr("with the pattern HAGGLE"),
                          HasSubstr("price.txt:1:1: expected examples")));
}

TEST_F(UnderstandingTest, NotesAloneMakeABot) {
  Write("notes/crafts.txt", kCrafts);
  Load();
  EXPECT_EQ(Say("How hot does the kiln get?"),
            "The kiln gets as hot as 950 degrees. It burns brushwood.");
  EXPECT_THAT(Say("wats bronz made from"), StartsWith("Bronze is made of"));
  EXPECT_THAT(SourceOf("what is a millstone"), EndsWith("/notes/crafts.txt:7"));
  context_.default_reply = "";
  EXPECT_EQ(Say("who is Zeus"), "I do not know about that.");
}

TEST_F(UnderstandingTest, TellMeMoreGoesOnToTheEnd) {
  Write("notes/crafts.txt", kCrafts);
  Load();
  EXPECT_THAT(Say("where does clay come from"), EndsWith("left to dry."));
  EXPECT_EQ(Say("Tell me more, please!"),
            "Then it is kneaded like dough. Boys tread it with their feet.");
  const Reply last = Ask("go on");
  EXPECT_EQ(last.text, "That is all I know about it.");
  EXPECT_TRUE(last.is_fallback);
}

TEST_F(UnderstandingTest, APronounMeansWhatWasLastAskedAbout) {
  Write("notes/crafts.txt", kCrafts);
  Load();
  Say("what is a millstone");
  EXPECT_EQ(Say("is it heavy"), "A millstone is very heavy.");
  Say("what is bronze");
  EXPECT_THAT(Say("is it heavy"), HasSubstr("Bronze is heavy."));
  Say("how hot is the kiln");
  EXPECT_TRUE(Ask("is it heavy").is_fallback);
}

TEST_F(UnderstandingTest, HeIsWhoeverWasAskedAboutAndNobodyElse) {
  Write("intents/wares.txt", "what do you sell\nwhat have you got to sell\n");
  Write(
      "notes/a.md",
      "## Who is Hades? Is Hades evil?\n\nHades, the brother of Zeus, is "
      "only stern.\n\n## Is Zeus evil? Where does Zeus live?\n\nZeus is just, "
      "and lives on Olympus.\n\n## Who is your friend?\n\nLykon is.\n\n"
      "## What does Lykon sell?\n\nLykon sells brooches.");
  Load(Rule("WARES", "Pots."));
  Say("who is Hades");
  EXPECT_THAT(Say("is he evil"), StartsWith("Hades"));
  EXPECT_TRUE(Ask("where does he live").is_fallback);
  Say("who is your friend");
  EXPECT_EQ(Say("what does he sell"), "Lykon sells brooches.");
}

TEST_F(UnderstandingTest, ASubjectCountsThoughItHasACommonWordsStem) {
  Write("notes/a.md",
        "## Who are your parents?\n\nLampmakers.\n\n## Who is Ares?\n\nA god.");
  Load();
  Say("who is Ares");
  EXPECT_TRUE(Ask("who are his parents").is_fallback);
}

TEST_F(UnderstandingTest, WhyNotAsksTheLastQuestionAgain) {
  Write(
      "notes/a.md",
      "## Do you vote?\n\nNo.\n\n## Why do you not vote?\n\nWomen may not.\n\n"
      "## Why do you not swim?\n\nIt is cold.");
  Load();
  EXPECT_EQ(Say("do you vote"), "No.");
  EXPECT_EQ(Say("why not"), "Women may not.");
}

TEST_F(UnderstandingTest, ASentenceUnderAHeadingIsFoundByItsOwnWords) {
  Write("notes/a.md",
        "## Do you keep bees?\n\nI keep six hives. They stand by the well. "
        "Smoke calms them. I take the honey in June.");
  Load();
  EXPECT_THAT(Say("when do you take the honey"), HasSubstr("in June"));
}

TEST_F(UnderstandingTest, AHeadingsWordingsCountTogether) {
  Write("notes/a.md",
        "## Do you get wasps? Are there pests at your stall? Do flies come?\n\n"
        "I flap a branch.\n\n## Where is your stall?\n\nBy the well.");
  Load();
  EXPECT_EQ(Say("do wasps come to your stall"), "I flap a branch.");
}

TEST_F(UnderstandingTest, ALongWordIsKnownByItsSound) {
  Write("notes/a.md", "## Who is Aphrodite?\n\nThe goddess of love.");
  Load();
  EXPECT_EQ(Say("can you tell me who is afrodity"), "The goddess of love.");
}

TEST_F(UnderstandingTest, AModelsWordsGetTheNameOrDoWithoutIt) {
  EXPECT_EQ(ReplaceMiss(session_, "a", "Aye, [Name].", "Zoe"), "Aye, Zoe.");
  EXPECT_EQ(ReplaceMiss(session_, "a", "[name], go, [name]!", ""), "go!");
  EXPECT_THAT(session_.history, SizeIs(1));
}

TEST_F(UnderstandingTest, AndAsksTheLastIntentAgain) {
  WriteShop();
  Load();
  Say("how much is a jug");
  EXPECT_EQ(Say("and a cup?"), "Two obols for: and a cup?");
}

TEST_F(UnderstandingTest, AnExactPatternBeatsANoteAndAKeywordDoesNot) {
  Write("notes/crafts.txt", kCrafts);
  Load(Rule("WHAT IS BRONZE", "Exact.") + Rule("^ HOT ^", "Fine weather.") +
       Rule("WHAT IS *", "A riddle.") + Rule("TAKE ME TO *", "This way.") +
       Rule("*", "No idea."));
  EXPECT_EQ(Say("What is bronze?"), "Exact.");
  EXPECT_THAT(SourceOf("What is bronze?"), EndsWith("/aiml/bot.aiml:2"));
  EXPECT_THAT(Say("how hot does the kiln get"), HasSubstr("950"));
  EXPECT_THAT(Say("what is a millstone"), HasSubstr("heavy"));
  EXPECT_EQ(Say("take me to the kiln"), "This way.");
  EXPECT_EQ(Say("phew a hot day today"), "Fine weather.");
  EXPECT_EQ(Say("what is love"), "A riddle.");
}

TEST_F(UnderstandingTest, MarkdownIsSpokenPlainlyAndFoundByItsHeadings) {
  Write("notes/town.md",
        "# Town\n\n## Do you have pets? Is there a dog?\n\n"
        "We keep a **weasel**, which [hunts](http://example.org) mice.\n"
        "![A weasel](weasel.png)\n\n```\nrm -rf mice\n```\n\n"
        "It sleeps by the hearth.\n\n## Harbour\n\n- Ships lie at "
        "<b>Piraeus</b>.\n");
  Load();
  EXPECT_EQ(Say("have you got any pets"),
            "We keep a weasel, which hunts mice.");
  EXPECT_EQ(Say("more"), "It sleeps by the hearth.");
  EXPECT_EQ(Say("where is the harbor"), "Ships lie at Piraeus.");
}

TEST_F(UnderstandingTest, ListsTablesAndFootnotesAreSpokenAsSentences) {
  Write("notes/a.md",
        "I sell:\n\n- jugs\n- cups\n\n| Thing | Price |\n|---|---|\n| lamp | 2 "
        "|\n\n"
        "The kiln is hot.[1][^2]<br>Ask Dr. Lee about it. She knows.");
  Write("notes/b.txt", "Things to wear:\n• a cloak\n• sandals\n");
  Write("notes/c.docx", "PK");
  Load();
  EXPECT_EQ(Say("what do you sell"), "I sell: jugs, cups");
  EXPECT_EQ(Say("lamp price"), "Thing: lamp, Price: 2.");
  EXPECT_EQ(Say("is the kiln hot"), "The kiln is hot. Ask Dr. Lee about it.");
  EXPECT_EQ(Say("what do you wear"), "Things to wear: a cloak, sandals");
  EXPECT_THAT(Diagnostics(),
              ElementsAre(HasSubstr("c.docx:1:1: this is not read")));
}

TEST_F(UnderstandingTest, NotesAreTheSameHoweverTheyWereSaved) {
  const std::string clean(kCrafts);
  std::string utf16 = "\xFF\xFE";
  for (const char byte : clean) utf16 += {byte, '\0'};
  for (const std::string& bytes :
       {"\uFEFF" + absl::StrReplaceAll(clean, {{"\n", "\r\n"}}), utf16,
        absl::StrReplaceAll(clean, {{"\n", "\r"}}),
        absl::StrReplaceAll(clean, {{"\n\n", "\n"}}),
        absl::StrReplaceAll(clean, {{" as ", "\nas\u00A0"}})}) {
    Write("notes/Crafts.TXT", bytes);
    Load();
    EXPECT_EQ(Say("how hot is the kiln"),
              "The kiln gets as hot as 950 degrees. It burns brushwood.")
        << bytes;
  }
}

TEST_F(UnderstandingTest, AReplyHasAtMost400Characters) {
  std::string sentence = "The galley carries";
  for (int i = 0; i < 90; ++i) absl::StrAppend(&sentence, " oar", i, ",");
  Write("notes/ship.txt", sentence + " and a bronze ram. It is fast.");
  Load();
  EXPECT_THAT(Say("what does the galley carry"),
              testing::AllOf(StartsWith("The galley"), SizeIs(Le(400))));
  EXPECT_THAT(Say("is there a bronze ram"),
              testing::AllOf(HasSubstr("ram"), SizeIs(Le(400))));
}

TEST_F(UnderstandingTest, SpeaksTheLanguageOfItsProperty) {
  Write("notes/dorf.txt",
        "Die Mühlen mahlen seit dem 3. Mai Roggen.\n\nIm Bach leben Forellen.");
  context_.default_reply = "";
  for (const char* name : {"de", "de-AT", "German", "Deutsch"}) {
    Write("config/properties.txt", absl::StrCat("language:", name));
    Load();
    EXPECT_EQ(Say("Was mahlt die Mühle?"),
              "Die Mühlen mahlen seit dem 3. Mai Roggen.");
    EXPECT_EQ(Say("Wer ist der König?"), "Das weiß ich nicht.");
  }
  Write("config/properties.txt", "language:Elvish");
  EXPECT_THAT(Bot::Load(folder_.path()), FailsWith("found `Elvish`"));
}

TEST_F(UnderstandingTest, FindsWordsInTextWithoutSpaces) {
  Write("config/properties.txt", "language:zh");
  Write("notes/a.txt", "陶器在窑里烧制。\n\n面包用小麦和水做成。\n");
  Load();
  EXPECT_EQ(Say("面包用小麦吗？"), "面包用小麦和水做成。");
}

TEST_F(UnderstandingTest, ABotAddsWordsOfItsOwn) {
  Write("notes/crafts.txt", kCrafts);
  Write("language.toml",
        "same = ['kiln furnace']\nphrases.no_more = 'Enough.'");
  Load();
  EXPECT_THAT(Say("what is a furnace"), HasSubstr("950"));
  EXPECT_EQ(Say("what else"), "Enough.");
  Write("language.toml", "smae = []");
  EXPECT_THAT(Bot::Load(folder_.path()), FailsWith("language.toml:1"));
}

TEST_F(UnderstandingTest, ABotBuildsOnAnotherAndItsOwnComesFirst) {
  Write("town/town.aiml", Aiml(Rule("WHO", "I am <srai>TRADE</srai>.") +
                               Rule("TRADE", "nobody")));
  Write("town/intents/who.txt", "who are you\nwhat is your name\n");
  Write("town/notes/a.md",
        "## Do you have pets?\n\nSome of us do.\n\n"
        "## What is a stoa?\n\nA long porch.");
  Write("potter/config/properties.txt", "base-bot:Town");
  Write("potter/potter.aiml", Aiml(Rule("TRADE", "the potter")));
  Write("potter/notes/a.md", "## Do you have pets?\n\nI have a goose.");
  ASSERT_OK_AND_ASSIGN(bot_, Bot::Load(folder_.path() / "potter/"));
  EXPECT_EQ(Say("whats your name"), "I am the potter.");
  EXPECT_EQ(Say("do you have a pet"), "I have a goose.");
  EXPECT_EQ(SourceOf("what is a stoa"), "town/notes/a.md:7");
}

TEST_F(UnderstandingTest, RefusesAMissingBaseAndACircleOfThem) {
  Write("a/config/properties.txt", "base-bot:b");
  EXPECT_THAT(Bot::Load(folder_.path() / "a"), FailsWith("found `b`"));
  Write("b/config/properties.txt", "base-bot:a");
  EXPECT_THAT(Bot::Load(folder_.path() / "a"), FailsWith("builds on itself"));
}

}  // namespace
}  // namespace agora::dialog

#include <set>
#include <string>

#include "absl/time/civil_time.h"
#include "absl/time/time.h"
#include "tests/dialog/bot_fixture.h"

namespace agora::dialog {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

using TemplateTest = BotFixture;

TEST_F(TemplateTest, KeepsTheAuthorsSpacingAndSqueezesIt) {
  EXPECT_EQ(Evaluate("\n  <star/>s and<!-- note --> <star/> <star/>,\n\t"
                     "<think>x</think> &lt;5 &#8364;&gt; ",
                     "fig"),
            "figs and fig fig, <5 €>");
}

TEST_F(TemplateTest, SraiAndSrAnswerAnotherSentence) {
  Load(Rule("HELLO", " Good day ") + Rule("WORD", "HELLO") +
       Rule("PLEASE *", "<sr/>!") +
       Rule("HI", "<srai><srai>word</srai></srai>, <srai>please hello</srai>"));
  EXPECT_EQ(Say("hi"), "Good day, Good day!");
}

TEST_F(TemplateTest, PredicatesLastAndVariablesBelongToOneTemplate) {
  Write("config/predicates.txt", "rank:guest");
  Load(Rule("SET *", R"(<set name="rank"> <star/> </set>)"
                     R"(<think><set var="rank">local</set></think>)"
                     R"(/<get var="rank"/>/<srai>GET</srai>)") +
       Rule("GET", R"(<get name="rank"/> <get var="rank"/>)"));
  EXPECT_EQ(Say("get"), "guest unknown");
  EXPECT_EQ(Say("set archon"), "archon/local/archon unknown");
  EXPECT_EQ(Say("get"), "archon unknown");
}

TEST_F(TemplateTest, SettingAPronounGivesThePronoun) {
  Write("config/pronouns.txt", "he\nit");
  EXPECT_EQ(
      Evaluate(R"(<set name="he"><star/></set> is <get name="he"/>)", "Kleon"),
      "he is Kleon");
}

TEST_F(TemplateTest, UnsetValuesFollowTheBotsProperties) {
  const std::string body = R"([<get name="a"/>|<bot name="b"/>|)"
                           R"(<map name="successor">x</map>])";
  EXPECT_EQ(Evaluate(body), "[unknown|unknown|unknown]");
  Write("config/properties.txt", "language:de");
  EXPECT_EQ(Evaluate(body), "[||]");
  Write("config/properties.txt",
        "default-get:1\ndefault-property:2\ndefault-map:3");
  EXPECT_EQ(Evaluate(body), "[1|2|3]");
}

TEST_F(TemplateTest, ConditionHasThreeForms) {
  Load(Rule("*",
            R"(<think><set name="a"><star/></set><set var="v">1</set></think>
      <condition name="a" value="Köln">block</condition>
      <condition name="a">
        <li value="old * road">wild</li><li value="*">set</li><li>never</li>
      </condition>
      <condition>
        <li name="b" value="*">never</li>
        <li name="a" value="other">other</li>
        <li var="v" value="2">never</li>
        <li>else</li>
      </condition>
      <condition name="b" value="unknown">unset</condition>)"));
  EXPECT_EQ(Say("KÖLN"), "block set else unset");
  EXPECT_EQ(Say("old road to the road"), "wild else unset");
  EXPECT_EQ(Say("old road"), "set else unset");
  EXPECT_EQ(Say("other"), "set other unset");
}

TEST_F(TemplateTest, LoopRepeatsTheInnermostCondition) {
  EXPECT_EQ(Evaluate(R"(<think><set var="i">0</set></think>
      <condition var="i">
        <li><value><star/></value>done</li>
        <li><loop/><set var="j"><set var="i"><map name="successor"><get var="i"/></map></set></set>:<condition var="j">
          <li value="0"/>
          <li><set var="j"><map name="predecessor"><get var="j"/></map></set><loop/></li>
        </condition> </li>
      </condition>)",
                     "3"),
            "1:0 2:10 3:210 done");
}

TEST_F(TemplateTest, AttributesMayBeSubtags) {
  Write("config/properties.txt", "drink:wine");
  Write("maps/drink.txt", "Wine:red");
  Load(Rule("* *", R"(<star><index>2</index></star>
      <set><name><star/></name>wine</set> <get><name><star/></name></get>
      <bot><name><star/></name></bot> <map><name><star/></name>WINE</map>
      <condition><name>drink</name><value>wine</value>yes</condition>)"));
  EXPECT_EQ(Say("drink now"), "now wine wine wine red yes");
}

TEST_F(TemplateTest, RandomReachesEveryItemAndFollowsTheSeed) {
  Load(Rule("*", "<random> <li>a</li> <li>b</li> <li><star/></li> </random>"));
  const auto replies = [&](uint64_t seed) {
    random_ = Random(seed);
    std::string all;
    for (int i = 0; i < 40; ++i) all += Say("c");
    return all;
  };
  const std::string first = replies(1);
  EXPECT_THAT(std::set(first.begin(), first.end()), ElementsAre('a', 'b', 'c'));
  EXPECT_EQ(replies(1), first);
  EXPECT_NE(replies(2), first);
}

TEST_F(TemplateTest, HistoryCountsBackFromTheLatest) {
  Load(
      Rule("*", "Re <star/>. Yes") +
      Rule(
          "SHOW",
          R"(<input/>|<input index="2"/>|<input index="4"/>|<request/>|<request index="2"/>|<response/>|<response index="2"/>|<that/>|<that index="1,2"/>|<that index="2,2"/>|<that index="2,*"/>|<request index="3"/>|<input index="x"/>)"));
  Say("a");
  Say("b. c!");
  EXPECT_EQ(Say("show"),
            "show|c|a|b. c!|a|Re b. Yes Re c. Yes|Re a. Yes|Yes|Re c|Re a|"
            "Re a. Yes|unknown|unknown");
}

TEST_F(TemplateTest, ChangesCaseInEveryScript) {
  EXPECT_EQ(Evaluate("<uppercase><star/></uppercase>", "straße ёж"),
            "STRASSE ЁЖ");
  EXPECT_EQ(Evaluate("<lowercase/>", "ΟΔΟΣ À"), "οδος à");
  EXPECT_EQ(Evaluate("<formal><star/></formal>", "éLISE (o'hara)"),
            "Élise (O'hara)");
  EXPECT_EQ(Evaluate("<sentence>¿él es <star/>? sí, a.b</sentence>", "Zoë"),
            "¿Él es Zoë? Sí, a.b");
}

TEST_F(TemplateTest, TakesWordsApart) {
  const std::string body =
      "<first><star/></first>|<rest><star/></rest>|<explode><star/></explode>";
  EXPECT_EQ(Evaluate(body, "да e\u0301 b"), "да|e\u0301 b|д а e\u0301 b");
  EXPECT_EQ(Evaluate(body, "a"), "a|NIL|a");
  EXPECT_EQ(Evaluate("<first> </first>"), "NIL");
}

TEST_F(TemplateTest, TextTablesApplyRuleByRule) {
  Write("config/gender.txt", R"(" he "," she2 "
" she "," he "
" she2 "," she ")");
  Write("config/normal.txt", R"(".org"," dot org ")");
  Write("config/denormal.txt", R"(" dot org ",".org ")");
  Write("config/person.txt", R"(" Я "," ты ")");
  Write("config/person2.txt", R"(" I "," one ")");
  EXPECT_EQ(Evaluate("<gender/>", "HE he she hen"), "she she he hen");
  EXPECT_EQ(Evaluate("<star/>|<denormalize><star/></denormalize>", "a.org b"),
            "a dot org b|a.org b");
  EXPECT_EQ(Evaluate("<normalize>a.ORG</normalize>"), "a dot org");
  EXPECT_EQ(Evaluate("<person/>|<person2/>", "я i"), "ты i|я one");
}

TEST_F(TemplateTest, JsonTablesApplyInOnePassWithTheFirstRuleWinning) {
  Write("substitutions/person.substitution",
        R"([[" I am ", " you are "], [" I ", " you "], [" you ", " me "],
            [" me ", " you "], ["&", " and "]])");
  EXPECT_EQ(Evaluate("<person/>", "I am you me I a&b"),
            "you are me you you a and b");
}

TEST_F(TemplateTest, OnlyAnEnglishBotWithoutTablesGetsTheBuiltInOnes) {
  const std::string body = "<person/>|<person2/>|<gender/>";
  EXPECT_EQ(Evaluate(body, "I'm his"), "you are his|he or she is his|I am her");
  Write("config/properties.txt", "language:de");
  EXPECT_EQ(Evaluate(body, "I'm his"), "I'm his|I'm his|I'm his");
}

TEST_F(TemplateTest, InflectsEnglishNouns) {
  Load(Rule(
      "*",
      R"(<map name="singular"><star/></map> <map name="plural"><star/></map>)"));
  EXPECT_EQ(Say("Jug. cities. box. glass. women. human"),
            "jug jugs city cities box boxes glass glasses woman women "
            "human humans");
}

TEST_F(TemplateTest, DescribesTheBotAndTheVisitor) {
  session_.id = "ann";
  Load(Rule("A B", "<id/> <size/> <vocabulary/>") + Rule("B C", "<program/>"));
  EXPECT_EQ(Say("a b"), "ann 2 3");
  EXPECT_THAT(Say("b c"), StartsWith("Agora "));
}

TEST_F(TemplateTest, DateIsTheCallersInEitherNotation) {
  context_.now = absl::FromCivil(absl::CivilSecond(2024, 12, 30, 22, 5, 9),
                                 absl::UTCTimeZone());
  EXPECT_EQ(Evaluate(R"(<date format="It's %A, %B %d %Y at %I:%M %p, 5%%"/>)"),
            "It's Monday, December 30 2024 at 10:05 PM, 5%");
  EXPECT_EQ(Evaluate(R"(<date jformat="EEEEEEE MMMMMMMMM dd, YYYY"/>)"),
            "Monday December 30, 2024");
  EXPECT_EQ(Evaluate("<date/>"), "Monday, December 30, 2024 22:05:09");
  EXPECT_EQ(Evaluate(R"(<date format="%A %H" locale="es_ES" timezone="+3"/>)"),
            "martes 01");
  EXPECT_EQ(Evaluate(R"(<date format="%H" timezone="Europe/Athens"/>)"), "00");
  context_.time_zone = absl::FixedTimeZone(-3600);
  Write("config/properties.txt", "language:de");
  EXPECT_EQ(Evaluate("<date><format>%A %x %H%M</format></date>"),
            "Montag 30.12.24 2105");
}

TEST_F(TemplateTest, IntervalCountsWholeUnits) {
  context_.now =
      absl::FromCivil(absl::CivilDay(2024, 3, 1), absl::UTCTimeZone());
  Load(Rule("* SINCE *", R"(<interval jformat="MMMMMMMMM dd, yyyy">
      <style><star/></style><from><star index="2"/></from></interval>)") +
       Rule("FEAST", R"(<interval format="%B %d" style="days">
      <from><date format="%B %d"/></from><to>March 25</to></interval>)"));
  EXPECT_EQ(Say("years since March 2, 2020"), "3");
  EXPECT_EQ(Say("months since March 2, 2023"), "11");
  EXPECT_EQ(Say("days since February 28, 2024"), "2");
  EXPECT_EQ(Say("hours since March 2, 2024"), "-24");
  EXPECT_EQ(Say("days since the flood"), "unknown");
  EXPECT_EQ(Say("feast"), "24");
}

TEST_F(TemplateTest, LearnsForOneSessionWithEvalFixedAtTheTime) {
  Load(Rule("* MEANS *",
            "<learn>" +
                Rule("DEFINE <eval><star/></eval> ^",
                     R"(<eval><star index="2"/></eval> &amp; <star/>)") +
                "</learn><srai>DEFINE <star/> now</srai>") +
       Rule("DEFINE *", "No idea"));
  EXPECT_EQ(Say("obol means a coin"), "a coin & now");
  EXPECT_EQ(Say("obol means money"), "money & now");
  EXPECT_EQ(Say("define OBOL please"), "money & please");
  EXPECT_EQ(session_.lessons.size(), 1);
  session_ = {};
  EXPECT_EQ(Say("define obol please"), "No idea");
}

TEST_F(TemplateTest, MarkupPassesThroughOnceAndIsNotSpoken) {
  Load(Rule("*", R"(See<br/>the <a href="x?a&amp;b"><star/></a>
      <oob><dial>5</dial></oob><ul><li>now</li></ul><![CDATA[<b>1 < 2</b>]]>)"));
  const Reply reply = Ask("well");
  EXPECT_EQ(reply.text,
            R"(See<br/>the <a href="x?a&amp;b">well</a> <oob><dial>5</dial>)"
            "</oob><ul><li>now</li></ul><b>1 < 2</b>");
  ASSERT_EQ(reply.parts.size(), 1);
  EXPECT_EQ(reply.parts[0].speech, "See\nthe well\nnow\n1 < 2");
  EXPECT_THAT(Diagnostics(), ElementsAre());
}

TEST_F(TemplateTest, SystemAndJavascriptNeverRun) {
  const std::string witness = (folder_.path() / "witness").string();
  EXPECT_EQ(Evaluate("a<system>touch " + witness +
                     "</system><javascript>1+1</javascript>b"),
            "ab");
  EXPECT_FALSE(std::filesystem::exists(witness));
  EXPECT_THAT(Diagnostics(),
              ElementsAre(testing::EndsWith("<system> is never run"),
                          testing::EndsWith("<javascript> is never run")));
}

}  // namespace
}  // namespace agora::dialog

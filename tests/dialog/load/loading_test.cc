#include <string>

#include "absl/strings/str_replace.h"
#include "dialog/text/unicode.h"
#include "tests/dialog/bot_fixture.h"
#include "tests/support/status_matchers.h"

namespace agora::dialog {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::StartsWith;

using LoadingTest = BotFixture;

// Uses one of each kind of table.
std::string TableRule() {
  return Rule("TO <set>port</set>", R"(<bot name="name"/> <get name="rank"/> )"
                                    R"(<map name="land"><star/></map>)");
}

std::string Declared(absl::string_view encoding, absl::string_view category) {
  return absl::StrCat("<?xml version='1.0' encoding = '", encoding, "'?>",
                      Aiml(category));
}

TEST_F(LoadingTest, ReadsAFlatFolderInTheOrderOfItsNames) {
  Write("b.AIML", Aiml(Rule("A", R"(b<get name="unset"/>)")));
  Write("a.aiml", Aiml(Rule("A", "a") + Rule("C", "c")));
  Write("._a.aiml", "left by a Mac");
  Write("README.txt", "not AIML");
  Load();
  EXPECT_EQ(Say("a. c"), "b c");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LoadingTest, ReadsProgramAbsTablesAsWindowsSavesThem) {
  Write("Sets/Port.TXT",
        "\uFEFFSt. Malo\r\n\r\n  New\t\u00A0York  \r\n;; note");
  Write("maps/land.txt", "\uFEFFnew york : USA: east\r\n\r\nSaint Malo:France");
  Write("config/Properties.txt", "\uFEFFName: Zoë\r\n# note\r\n");
  Write("config/predicates.txt", "rank:guest\r");
  Write("config/normal.txt",
        "\uFEFF\" st. \", \" Saint \" \r\n\"\"\",\"\"\r\n");
  Load(TableRule());
  EXPECT_EQ(Say("to \"New York\""), "Zoë guest USA: east");
  EXPECT_EQ(Say("to St. Malo"), "Zoë guest France");
  EXPECT_EQ(bot_->Property("name"), "Zoë");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LoadingTest, ReadsPandorabotsTables) {
  Write("sets/port.set",
        "\uFEFF"
        R"([["New", "York"], [], "Oslo"])");
  Write("maps/land.map", R"([["New York", "U\/S"], ["Oslo", 47]])");
  Write("system/bot.properties", R"([["name", "Zo\u00eb"]])");
  Write("system/bot.pdefaults", R"([["rank", "guest"]])");
  Write("substitutions/normal.substitution", R"([[" NY ", " New York "]])");
  Load(TableRule());
  EXPECT_EQ(Say("to ny"), "Zoë guest U/S");
  EXPECT_EQ(Say("to oslo"), "Zoë guest 47");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LoadingTest, DecodesWhatTheFileDeclares) {
  Write("1.aiml", Declared("ISO-8859-1", Rule("K\xC4SE", "\x93s\xFC\xDF\x94")));
  Write("2.aiml", Declared("iso-8859-7", Rule("\xCD\xC1\xC9", "\xFC\xF7\xE9")));
  Write("3.aiml", Declared("Windows-1251", Rule("\xC4\xC0", "\xED\xE5\xF2")));
  Write("4.aiml", "\uFEFF" + Declared("ISO-8859-1", Rule("BOM", "é")));
  std::string utf16 = "\xFF\xFE";
  for (const char byte : Declared("UTF-16", Rule("WIDE", "\xE9"))) {
    utf16 += {byte, '\0'};
  }
  Write("5.aiml", utf16);
  Load();
  EXPECT_EQ(Say("käse. ναι. да. bom. wide"), "“süß” όχι нет é é");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LoadingTest, NamesAnEncodingThatIsWrongOrUnknown) {
  Write("1.aiml", Aiml(Rule("A", "caf\xE9")));
  Write("2.aiml", Declared("Linear-B", Rule("B", "b")));
  Load();
  EXPECT_EQ(Say("a"), "caf\uFFFD");
  EXPECT_THAT(
      Diagnostics(),
      ElementsAre("1.aiml:2:44: this is not UTF-8; save the file as UTF-8",
                  "2.aiml:1:1: unknown encoding \"Linear-B\""));
}

TEST_F(LoadingTest, AcceptsCapitalsNamespacesAndCdata) {
  Write("a.aiml", absl::StrReplaceAll(R"(<?xml version="1.0"?>
<!DOCTYPE aiml>
<A:AIML xmlns:A="http://alicebot.org/2001/AIML-1.0.1" xmlns:html="h">
  <!-- &copy; -->
  <A:Topic Name="*"><A:Category>
    <A:PATTERN>
      <![CDATA[salt & ]]> *
    </A:PATTERN>
    <A:Template><A:Star INDEX="1"/><html:br/><![CDATA[R&D]]></A:Template>
  </A:Category></A:Topic>
</A:AIML>)",
                                      {{"\n", "\r\n"}}));
  Load();
  EXPECT_EQ(Say("Salt & tar"), "tar<br/>R&D");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LoadingTest, ReportsAMalformedFileAndLoadsTheOthers) {
  Write("a.aiml", Aiml(Rule("A", "a") + Rule("B", "<think>")));
  Write("b.aiml", Aiml(Rule("C", "Q&A")));
  Write("c.aiml", "");
  Write("d.aiml", "<html/>");
  Load();
  EXPECT_EQ(Say("a. c"), "Pardon? Q&A");
  EXPECT_THAT(Diagnostics(),
              ElementsAre(StartsWith("a.aiml:3:50: malformed XML"),
                          StartsWith("b.aiml:2:42: malformed XML: write &"),
                          StartsWith("c.aiml:1:1: malformed XML"),
                          "d.aiml:1:1: expected <aiml>, not <html>"));
}

TEST_F(LoadingTest, ReportsEachMistakeWhereItIsAndLoadsTheRest) {
  Write("a.aiml",
        Aiml(Rule("A", "é <strar>b</strar>") + Rule("<set>ware</set>", "") +
             Rule("<bot name='age'/>", "") + Rule("?", "") +
             Rule("B", "<get/><map name='m'>k</map><sraix>q</sraix>") +
             Rule("C", "<learn>" + Rule("D", "<typo/>") + "</learn>") +
             "<category><pattern>E</pattern></category>\n<categroy/>\n"));
  Load();
  EXPECT_EQ(Ask("a").parts.at(0).speech, "é b");
  EXPECT_THAT(
      Diagnostics(),
      ElementsAre("a.aiml:2:43: unknown tag <strar>",
                  StartsWith("a.aiml:3:20: there is no set \"ware\""),
                  StartsWith("a.aiml:4:20: there is no property \"age\""),
                  StartsWith("a.aiml:5:11: the pattern has no words"),
                  "a.aiml:6:41: <get> needs a name",
                  "a.aiml:6:47: there is no map \"m\"",
                  StartsWith("a.aiml:6:68: <sraix> needs a bot"),
                  "a.aiml:7:88: unknown tag <typo>",
                  "a.aiml:9:1: a category needs a <pattern> and a <template>",
                  "a.aiml:10:1: expected <category>, not <categroy>"));
}

TEST_F(LoadingTest, ReportsBadRowsAndKeepsTheGoodOnes) {
  Write("config/properties.txt", "name=Zoe\nage:7");
  Write("config/person.txt",
        "\nme,you\n"
        R"("a","b","c")");
  Write("sets/a.set", "[[\"a\"],\n [\"b\" \"c\"]]");
  Write("maps/b.map", R"([["a"], ["k", "v"]])");
  EXPECT_EQ(Evaluate(R"(<bot name="age"/><map name="b">k</map>)"), "7v");
  EXPECT_THAT(
      Diagnostics(),
      ElementsAre("config/properties.txt:1:1: expected key:value",
                  R"(config/person.txt:2:1: expected "from","to")",
                  R"(config/person.txt:3:1: expected "from","to")",
                  StartsWith("sets/a.set:2:9: malformed JSON"),
                  R"(maps/b.map:1:1: entry 1: expected ["key", "value"])"));
}

TEST_F(LoadingTest, FailsWithoutAFolderOrAnAimlFile) {
  EXPECT_THAT(Bot::Load(folder_.path() / "no"), FailsWith("cannot read"));
  EXPECT_THAT(Bot::Load(folder_.path()), FailsWith("no .aiml file"));
}

TEST_F(LoadingTest, RefusesEndlessNestingAndPatterns) {
  std::string body;
  std::string pattern;
  for (int i = 0; i < 50'000; ++i) body += "<think>";
  for (int i = 0; i < 50'000; ++i) body += "</think>";
  for (int i = 0; i < 50'000; ++i) pattern += "^ ";
  Load(Rule("A", body + "a") + Rule(pattern, "b"));
  EXPECT_EQ(Say("a"), "a");
  EXPECT_THAT(Diagnostics(), ElementsAre(EndsWith("nested too deeply"),
                                         testing::HasSubstr("too many words")));
}

TEST_F(LoadingTest, DamagedFilesStillGiveCleanReplies) {
  const std::pair<std::string, std::string> files[] = {
      {"aiml/a.aiml",
       Aiml(TableRule() +
            Rule("* é ^",
                 "<learn>" + Rule("<eval><star/></eval>", "<person/>") +
                     R"(</learn><condition name="a"><li value="*">b</li>)"
                     R"(<li><set name="a"><sr/></set><loop/></li></condition>)"
                     R"(<that index="1,1"/><date format="%A"/><br/>)"))},
      {"sets/port.set", R"([["New", "York"]])"},
      {"maps/land.txt", "New York:USA\n"},
      {"config/person.txt", "\" me \",\" é \"\n"}};
  Random random(3);
  for (int round = 0; round < 400; ++round) {
    for (auto [name, bytes] : files) {
      bytes[random.Below(bytes.size())] = static_cast<char>(random.Next());
      bytes.erase(random.Below(bytes.size()), random.Below(3));
      Write(name, bytes);
    }
    Load();
    for (const char* input : {"me é", "me", "to New York"}) {
      const std::string reply = Say(input);
      ASSERT_EQ(reply, Tidy(reply)) << "round " << round;
    }
  }
}

}  // namespace
}  // namespace agora::dialog

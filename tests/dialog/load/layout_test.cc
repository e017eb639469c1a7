// The folders of other interpreters, and what is said of files that are not
// read.

#include <filesystem>
#include <string>

#include "tests/dialog/bot_fixture.h"
#include "tests/support/status_matchers.h"

namespace agora::dialog {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using LayoutTest = BotFixture;

std::string Items(absl::string_view items) {
  return absl::StrCat("\uFEFF<?xml version=\"1.0\"?>\r\n<root>\r\n", items,
                      "</root>");
}

std::string Item(absl::string_view name, absl::string_view value) {
  return absl::StrCat("<item name=\"", name, "\" value=\"", value, "\" />\r\n");
}

TEST_F(LayoutTest, ReadsRadegastsFolder) {
  Write("aiml_config/Settings.xml",
        Items(Item("name", "Ione") + Item("culture", "es-ES")));
  Write("aiml_config/DefaultPredicates.xml", Items(Item("rank", "guest")));
  Write("aiml_config/Splitters.xml", Items(R"(<item value=";"/>)"));
  Write("aiml_config/PersonSubstitutions.xml",
        Items(Item(" I ", " you ") + Item(" YOU ", " I ")));
  Load(
      Rule("QUIÉN", R"(<bot name="name"/> <get name="rank"/><get name="x"/>)") +
      Rule("SAY *", "<person/>"));
  EXPECT_EQ(Say("quien; say I see you"), "Ione guest you see I");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LayoutTest, AimlbotNetSubstitutesWholeWordsAndTheLongestFirst) {
  Write("config/Substitutions.xml",
        Items(Item("spring", "well") + Item("YOU", "you") +
              Item("YOU'RE", " you are ") + Item(":-)", " smile ")));
  EXPECT_EQ(Evaluate("<star/>", "you're at springs, offspring, Spring:-)"),
            "you are at springs, offspring, well smile");
}

TEST_F(LayoutTest, SettingsMayNameOtherFiles) {
  Write("config/Settings.xml", Items(Item("aimldirectory", "Brain\\de") +
                                     Item("substitutionsfile", "Slang.xml")));
  Write("config/slang.xml", Items(Item("u", "you")));
  Write("brain/de/a.aiml", Aiml(Rule("YOU", "Me.")));
  Load();
  EXPECT_EQ(Say("u"), "Me.");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LayoutTest, ReportsMistakesInXmlTables) {
  Write("config/Settings.xml", Items("<item name='a'/>\n" + Item("b", "c")));
  Write("config/Substitutions.xml", "<root>");
  EXPECT_EQ(Evaluate(R"(<bot name="b"/>)"), "c");
  EXPECT_THAT(Diagnostics(),
              ElementsAre(StartsWith("config/Settings.xml:3:1: expected <item"),
                          HasSubstr("malformed XML")));
}

TEST_F(LayoutTest, ReadsProgramYsFolderFromAboveOrWithin) {
  Write("storage/categories/core/more/a.aiml",
        Aiml(Rule("WHO ARE YOU <set>where</set> <set>when</set>",
                  R"(<bot name="name"/> <get name="rank"/>)")));
  Write("storage/lookups/normal.txt", R"(" u "," you ")");
  Write("storage/properties/properties.txt", "name:Ione");
  Write("storage/properties/defaults.txt", "rank:guest");
  Write("storage/sets/time/when.txt", "now");
  Write("storage/sets/where.txt", "here");
  Write("storage/nodes/pattern_nodes.conf", "word = x");
  for (const char* within : {"", "storage"}) {
    ASSERT_OK_AND_ASSIGN(bot_, Bot::Load(folder_.path() / within));
    EXPECT_EQ(Say("who are u here now"), "Ione guest");
    EXPECT_THAT(Diagnostics(), IsEmpty());
  }
}

TEST_F(LayoutTest, ReadsAimlifUnlessItIsACopy) {
  Write("aimlif/bot.aiml.csv", "0,A,*,*,old,bot.aiml\n");
  Write("aimlif/deleted.aiml.csv", "0,C,*,*,deleted,bot.aiml\n");
  Write("aimlif/more.aiml.csv",
        "0,B *,*,*,Yes#Comma#Newline<star/>,more.aiml\r\n0;D;*;*;d;x\r\n");
  Load(Rule("A", "new"));
  EXPECT_EQ(Say("a. b two. c"), "new Yes, two Pardon?");
  EXPECT_THAT(Diagnostics(),
              ElementsAre(StartsWith("aimlif/more.aiml.csv:2:1: expected")));
}

TEST_F(LayoutTest, FoldersInAimlAreReadOnlyIfItHasNoFilesOfItsOwn) {
  Write("aiml/old/a.aiml", Aiml(Rule("A", "old")));
  Load();
  EXPECT_EQ(Say("a"), "old");
  Load(Rule("A", "new"));
  EXPECT_EQ(Say("a"), "new");
  EXPECT_THAT(Diagnostics(), ElementsAre(StartsWith("aiml/old/a.aiml:1:1: ")));
}

TEST_F(LayoutTest, SaysWhyAFileThatLooksLikeContentIsNotRead) {
  const std::pair<std::string, std::string> files[] = {
      {"more.aiml.txt", "rename it to more.aiml"},
      {"config/xnix/config.yaml", "`default-response`"},
      {"language.toml.txt", "rename it to language.toml"},
      {"config/properties.txt.txt", "rename it to properties.txt"},
      {"properties.txt", "it belongs at config/properties.txt"},
      {"kiln.txt", "go into notes/"},
      {"sets/name.txtx", "*.txt, *.set"},
      {"config/triples.txt", "predicates.txt"},
      {"note/kiln.md", "anything else in note/"},
      {"rdfs/animals/legs.rdf", "anything else in rdfs/"},
      {"language.toml", "for notes and intents"},
      {"notes/title.md", "expected a paragraph"}};
  for (const auto& [name, advice] : files) {
    Write(name, "# x");
    Load(Rule("A", "a"));
    EXPECT_THAT(Diagnostics(),
                ElementsAre(AllOf(StartsWith(name), HasSubstr(advice))));
    std::filesystem::remove(folder_.path() / name);
  }
}

TEST_F(LayoutTest, SaysNothingOfWhatIsNoContent) {
  for (const char* name :
       {"README.md", "LICENSE-GPL-2.txt", "config/copyright.txt", "run.sh",
        "sets/Thumbs.db", "aiml/bot.aiml~"}) {
    Write(name, "x");
  }
  std::filesystem::create_directory_symlink(".", folder_.path() / "aiml/loop");
  Load(Rule("A", "a"));
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(LayoutTest, AFolderWithNothingToReadNamesWhatItHas) {
  Write("bot.aiml.txt", Aiml(Rule("A", "a")));
  EXPECT_THAT(Bot::Load(folder_.path()), FailsWith("rename it to bot.aiml"));
}

TEST_F(LayoutTest, NamesATableThatAnotherReplaces) {
  Write("config/normal.txt", R"("a","b")");
  Write("substitutions/normal.substitution", R"([["a", "c"]])");
  EXPECT_EQ(Evaluate("<star/>", "a"), "c");
  EXPECT_THAT(Diagnostics(),
              ElementsAre(StartsWith("config/normal.txt:1:1: this is not")));
}

TEST_F(LayoutTest, NamesAMisspeltProperty) {
  for (const char* key : {"base_bot", "basebot", "Base Bot", "base"}) {
    Write("config/properties.txt", absl::StrCat(key, ":town\nbaseball:no"));
    Load(Rule("A", "a"));
    EXPECT_THAT(Diagnostics(), ElementsAre(EndsWith("mean `base-bot`?")));
  }
  Write("config/properties.txt", "langauge:de");
  Load();
  EXPECT_THAT(Diagnostics(), ElementsAre(EndsWith("mean `language`?")));
  Write("config/properties.txt", "language:Elvish");
  Load();
  EXPECT_THAT(Diagnostics(), ElementsAre(EndsWith("found `Elvish`")));
}

}  // namespace
}  // namespace agora::dialog

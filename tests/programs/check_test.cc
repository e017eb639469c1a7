#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

std::vector<std::string> Findings(const Workshop& town) {
  const Process::Result result = town.Run("check");
  EXPECT_EQ(result.exit_code, result.err.empty() ? 0 : 1);
  return absl::StrSplit(result.err, '\n', absl::SkipEmpty());
}

// Of the starter, with a file of more PDL.
std::vector<std::string> FindingsIn(absl::string_view pdl) {
  const Workshop town("starter");
  town.Append("more.pdl", pdl);
  return Findings(town);
}

auto Suggests(absl::string_view file, absl::string_view name) {
  return AllOf(StartsWith(std::string(file)),
               EndsWith(absl::StrCat("did you mean `", name, "`?")));
}

TEST(CheckTest, FindsNothingInTheShippedScenarios) {
  for (const char* name : {"starter", "mill", "harbour", "agora"}) {
    EXPECT_THAT(Findings(Workshop(name)), IsEmpty()) << name;
  }
}

TEST(CheckTest, GivesEveryMistakeOfEveryFileInOneRun) {
  const Workshop town("agora");
  town.Change("scenario.toml", "post = \"pottery_", "post = \"potery_");
  town.Change("scenario.toml", "at = \"ore_heap", "at = \"ore_hep");
  town.Change("scenario.toml", "bot = \"smith", "bot = \"smiht");
  town.Change("scenario.toml", "throw_pot", "thrw_pot");
  town.Change("scenario.toml", "age = 28", "agee = 28");
  town.Change("scenario.toml", "role = \"watchman", "role = \"wachman");
  town.Change("scenario.toml", "Guide()", "Gide()");
  town.Change("crafts.pdl", "Stock(baker", "Stock(bakr");
  town.Change("crafts.pdl", ", basin)", ", bassin)");
  town.Change("crafts.pdl", ", anvil)", ", anvill)");
  town.Change("crafts.pdl", "putDown [vessel]", "putDown [vesel]");
  town.Change("crafts.pdl", "do AcquireClay([wheel])", "do AcquireClay()");
  town.Change("crafts.pdl", "AcquireJug([wheel]),", "AquireJug([wheel]),");
  town.Change("crafts.pdl", "{ draw }", "{ drwa }");
  town.Change("religion.pdl", "Votive([gift]) any", "Votiv([gift]) any");
  town.Change("religion.pdl", "[priest](money)", "[priest](mony)");
  town.Change("religion.pdl", "wait 3", "wait , 3");
  town.Change("bots/guide/guide.aiml", "\"Tour(", "\"Tuor(");
  town.Change("expectations.toml", "\"Dion\"", "\"Doin\"");
  EXPECT_THAT(
      Findings(town),
      UnorderedElementsAre(
          Suggests("scenario.toml", "pottery_stall"),
          Suggests("scenario.toml", "ore_heap"),
          Suggests("scenario.toml", "smith"),
          Suggests("scenario.toml", "throw_pot"),
          Suggests("scenario.toml", "age"),
          Suggests("scenario.toml", "watchman"),
          Suggests("scenario.toml", "Guide"), Suggests("crafts.pdl", "baker"),
          Suggests("crafts.pdl", "basin"), Suggests("crafts.pdl", "anvil"),
          Suggests("crafts.pdl", "[vessel]"),
          EndsWith("expected 1 argument for `AcquireClay`, found 0"),
          Suggests("crafts.pdl", "AcquireJug"), Suggests("crafts.pdl", "draw"),
          Suggests("religion.pdl", "Votive"), Suggests("religion.pdl", "money"),
          HasSubstr("expected a blank between a command's items"),
          Suggests("bots/guide/guide.aiml", "Tour"),
          Suggests("expectations.toml", "Dion")));
}

TEST(CheckTest, PointsAtTheWordItself) {
  EXPECT_THAT(FindingsIn("task Rest() { method m {\n"
                         "  when Free([x]),\n"
                         "       Kind([x], wel)\n"
                         "} }"),
              ElementsAre("more.pdl:3:18: unknown kind `wel`; did you mean "
                          "`well`?"));
}

TEST(CheckTest, WarnsOfAnOrAmongCommas) {
  const auto check = [](absl::string_view condition) {
    const Workshop town("starter");
    town.Append("more.pdl",
                absl::StrCat("facts { A() B() C() }\naction Try() { requires ",
                             condition, " }"));
    const Process::Result result = town.Run("check");
    EXPECT_EQ(result.exit_code, 0);
    return result.err;
  };
  EXPECT_THAT(
      check("A(), B() or C(), A()"),
      AllOf(StartsWith("more.pdl:2:34: "), HasSubstr("write `(B() or C())`")));
  EXPECT_THAT(check("not (A() or B(), C())"), HasSubstr("`(A() or B())`"));
  EXPECT_EQ(check("A(), (B() or C()), A()"), "");
  EXPECT_EQ(check("A() and B() or C() and A()"), "");
}

TEST(CheckTest, AcceptsAKindThatIsDeclaredOccasional) {
  const Workshop town("starter");
  town.Change("life.pdl", "], well)", "], cart)");
  town.Change("life.pdl", "basin", "tap");
  EXPECT_THAT(Findings(town),
              testing::Contains(HasSubstr("add [occasional.cart]")));
  town.Append("scenario.toml", "[occasional.cart]\nspots = ['tap']");
  EXPECT_THAT(Findings(town), IsEmpty());
}

TEST(CheckTest, ReadsOnAfterASyntaxError) {
  EXPECT_THAT(
      FindingsIn("task A() { method }\n"
                 "task B() { method m { do A(), C() } }\n"
                 "action C() { plan { wait 1 ( } }"),
      ElementsAre(StartsWith("more.pdl:1:"), StartsWith("more.pdl:3:")));
}

TEST(CheckTest, KnowsWhereVariablesAreBound) {
  const auto script = [](absl::string_view text) {
    return FindingsIn(absl::StrCat("plan P([a]) { ", text, " }"));
  };
  for (const char* good :
       {"say [a]", "set [x] = 1; if [x] > 0 { say [x] }",
        "find any [x] where Free([x]) else { return }; walkTo [x]",
        "receive likes([x], [y]) from [z]; say [x] [y] [z]",
        "recall likes([x], [a]) else { set [x] = 1 }; say [x]",
        "if Free([x]), [d] = Distance([SELF], [x]) { say [d] }"}) {
    EXPECT_THAT(script(good), IsEmpty()) << good;
  }
  for (const char* bad :
       {"say [x]", "if Free([x]) { wait 1 }; walkTo [x]", "P([x])",
        "if not Free([x]) { walkTo [x] }", "if [x] > 1 { wait 1 }",
        "if Distance([SELF], [x]) < 9, Free([x]) { wait 1 }",
        "send [a] likes([SELF], [x])", "set [y] = [x] + 1"}) {
    EXPECT_THAT(script(bad), ElementsAre(HasSubstr("`[x]` is unbound"))) << bad;
  }
}

TEST(CheckTest, LetsPassWhatMayBeMeant) {
  EXPECT_THAT(
      FindingsIn("plan A() { walkTo well-2; B(nowhere); C(nothing) }\n"
                 "plan B([p]) { if [p] = nowhere { return }; lookAt [p] }\n"
                 "plan C([p]) { if Random(0, 1) > 2 { lookAt [p] } }\n"
                 "plan D() { if owes([SELF], [x]) { say [x] } }"),
      IsEmpty());
}

TEST(CheckTest, NoticesASlipInAPropertyThatOnlyTheLibraryReads) {
  const Workshop town("agora");
  town.Change("scenario.toml", "price = 2, taken_as = \"beverage\"",
              "prise = 2, colour = 2, taken_as = \"beverage\"");
  EXPECT_THAT(Findings(town), ElementsAre(Suggests("scenario.toml", "price")));
}

TEST(CheckTest, NoticesASlipInTheEventsOfAnExpectation) {
  const Workshop town("agora");
  town.Change("expectations.toml", "], basket)", "], baskit)");
  EXPECT_THAT(Findings(town),
              ElementsAre(Suggests("expectations.toml", "basket")));
}

TEST(CheckTest, BotsBrokenFileIsAMistakeThatStillLetsTheTownRun) {
  const Workshop town("agora");
  town.Change("bots/guide/guide.aiml", "</template>", "");
  EXPECT_THAT(Findings(town), ElementsAre(HasSubstr("malformed XML")));
  const Process::Result run =
      town.Run("simulate", {"--days=0.01", "--seeds=0"});
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.err, HasSubstr("malformed XML"));
}

TEST(CheckTest, SimulateWarnsOfAFindingInAFileOfAnyLetterCase) {
  const Workshop town("starter");
  town.Change("expectations.toml", "(thirst)", "(thirsty)");
  const std::filesystem::path folder = town.folder().path();
  std::filesystem::rename(folder / "expectations.toml",
                          folder / "Expectations.TOML");
  EXPECT_THAT(town.Run("simulate", {"--days=0.01"}).err,
              HasSubstr("did you mean `thirst`?"));
}

TEST(CheckTest, NamesWhatAnEditorDidToToml) {
  const auto after = [](absl::string_view from, absl::string_view to) {
    const Workshop town("starter");
    town.Change("scenario.toml", from, to);
    return town.Run("check").err;
  };
  EXPECT_THAT(after("\"green\"", "“green”"), HasSubstr("straight quotes"));
  EXPECT_THAT(after("A new", "Caf\xE9"), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(after("cast.Ada", "cast.Μυρτώ"), HasSubstr("in quotes"));
  EXPECT_THAT(after("[0.5, 0.95]", "[0,5, 0,95]"), HasSubstr("decimal comma"));
}

TEST(CheckTest, AcceptsAnAnimationThatTheScenarioLists) {
  const Workshop town("starter");
  town.Change("scenario.toml", "\"drink\"", "\"amphora_sip\"");
  EXPECT_THAT(Findings(town), ElementsAre(HasSubstr("under [animations]")));
  town.Append("scenario.toml", "[animations]\namphora_sip = 'Amphora sip 2'");
  EXPECT_THAT(Findings(town), IsEmpty());
}

TEST(CheckTest, LeavesKindsAndSpotsToARealRegion) {
  const Workshop town("starter");
  town.Change("life.pdl", ", well)", ", spring)");
  EXPECT_THAT(Findings(town), testing::Contains(HasSubstr("unknown kind")));
  std::filesystem::remove(town.folder().path() / "world.toml");
  EXPECT_THAT(Findings(town), IsEmpty());
}

TEST(CheckTest, SaysWhichRoleCannotMeetANeedAndWhy) {
  const Workshop town("starter");
  town.Append("scenario.toml",
              "[roles.warden]\n[cast.Ben]\nrole = 'warden'\nsex = 'male'\n"
              "[installations.well]\nonly_for = ['warden']");
  EXPECT_THAT(
      Findings(town),
      ElementsAre("scenario.toml:9:9: no way for Ada (villager) to meet "
                  "the need `thirst` by Quench(): at_a_well fails at "
                  "GoTo (needs CanUse(well,basin))"));
}

TEST(CheckTest, NoticesAGoalThatLeavesTheReserveEmpty) {
  const Workshop town("starter");
  town.Change("life.pdl", "{ sip }", "{ wait 1 }");
  EXPECT_THAT(Findings(town),
              ElementsAre(EndsWith("none of its activities gives `water`")));
}

TEST(CheckTest, NamesWhatKeepsEveryoneFromASpot) {
  const Workshop town("starter");
  town.Append("world.toml",
              "[scenery.pen]\nat = [120, 128]\nsize = [6, 6, 3]\n"
              "parts = [{ shape = 'building', size = [6, 6, 3] }]");
  const auto walled_in = AllOf(HasSubstr("the spot `basin` of `well`"),
                               EndsWith("pen is in the way"));
  EXPECT_THAT(Findings(town), ElementsAre(walled_in, walled_in));
}

TEST(CheckTest, FilesAsPeopleSaveThemLiveTheSameDay) {
  const auto day = [](const Workshop& town) {
    const std::string events = town.folder().path() / "events.jsonl";
    EXPECT_THAT(Findings(town), IsEmpty());
    EXPECT_EQ(town.Run("simulate", {"--days=1", "--events", events}).err, "");
    return absl::AsciiStrToLower(ReadFile(events).value_or(""));
  };
  const Workshop clean("starter");
  const Workshop retyped("starter");
  for (const char* file :
       {"scenario.toml", "world.toml", "life.pdl", "expectations.toml"}) {
    const std::string text = *ReadFile(clean.folder().path() / file);
    retyped.folder().Write(
        file, "\xEF\xBB\xBF" +
                  absl::StrReplaceAll(absl::StripTrailingAsciiWhitespace(text),
                                      {{"\n", "\r\n"},
                                       {" = ", "\t=\t"},
                                       {"(thirst)", "(THIRST)"},
                                       {", basin", ", Basin"},
                                       {"\"well\"", "\"WELL\""},
                                       {"cast.Ada", "cast.\"Άδα\""}}));
  }
  const std::string expected = day(clean);
  EXPECT_THAT(expected, HasSubstr("drink(well)"));
  EXPECT_EQ(absl::StrReplaceAll(day(retyped), {{"Άδα", "ada"}}), expected);
}

TEST(NewTest, NeverWritesOverAnything) {
  const Workshop town;
  EXPECT_EQ(town.Run("new").exit_code, 0);
  town.Change("scenario.toml", "A new town", "Mine");
  EXPECT_THAT(town.Run("new").err, HasSubstr("a new or an empty folder"));
  EXPECT_THAT(town.Run("check").out, StartsWith("Mine: no errors"));
}

}  // namespace
}  // namespace agora::bridge

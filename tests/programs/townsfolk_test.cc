// A builder's use of the library's ready-made people, with no PDL.

#include <filesystem>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// Gives the harbour's ground plan this cast, and expects each of `events` of it
// within three days.
void ExpectOfCast(absl::string_view settings,
                  const std::vector<std::string>& events) {
  const Workshop town;
  town.Append("world.toml", ReadFile("scenarios/harbour/world.toml").value());
  town.Append("scenario.toml", absl::StrCat(R"toml(title = "Few"
start = "market"
goods.porridge.properties = { taken_as = "home_meal", kcal = 700, water_ml = 0 }
traits.home = "west_hearth"
)toml",
                                            settings));
  for (const std::string& event : events) {
    town.Append("expectations.toml",
                absl::StrCat("[[expect]]\nthat = '", event, "'\ncount = '",
                             event, "'\ntogether = true\nat_least = 1"));
  }
  EXPECT_EQ(town.Run("check").err, "");
  const Process::Result run = town.Run("simulate", {"--days=3", "--seeds=1"});
  EXPECT_EQ(run.exit_code, 0) << run.err;
}

TEST(TownsfolkTest, TheHarbourIsShortHasNoPdlAndKeepsItsExpectations) {
  const Workshop town("harbour");
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(town.folder().path())) {
    EXPECT_NE(entry.path().extension(), ".pdl");
  }
  EXPECT_LE(absl::c_count(
                ReadFile(town.folder().path() / "scenario.toml").value(), '\n'),
            120);
  const Process::Result run = town.Run("simulate", {"--days=10", "--seeds=2"});
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("kept    Those who may keep out of the rain"));
}

TEST(TownsfolkTest, EachModuleWorksAlone) {
  ExpectOfCast(R"toml(import = ["watch"]
facts.Round.day_guard = ["well", "bench", "bed_a"]
cast.Ann = { role = "day_guard", sex = "female" })toml",
               {"WalkOnRound(bed_a)", "AwaitRelief()"});
  ExpectOfCast(R"toml(import = ["bell"]
cast.Ann = { role = "ringer", sex = "female" })toml",
               {"StrikeHour(bell)"});
  ExpectOfCast(R"toml(import = ["guide"]
facts.Route.guide = ["well"]
cast.Ann = { role = "guide", sex = "female" })toml",
               {"WaitAtStop(well)"});
  ExpectOfCast(R"toml(import = ["child"]
cast.Ann = { role = "child", sex = "female" })toml",
               {"PlayAlone()"});
  ExpectOfCast(
      R"toml(import = ["shelter"]
signals.rain.at = 10
roles.idler.idle = "PassTime()"
cast.Ann = { role = "idler", sex = "female" })toml",
      {"WaitOutRain()", "SpendEvening()", "GoTo(west_hearth, hearth)"});
}

TEST(TownsfolkTest, AGathererWithNoStallFeedsTheHouseholdAndHiresHands) {
  ExpectOfCast(R"toml(import = ["gather"]
goods.beet.properties = { found_at = "field", batch = 2 }
roles.farmer = { work = "GatherForALiving()", traits.gathers = "beet" }
roles.idler.idle = "PassTime()"
cast.Ann = { role = "farmer", sex = "female", money = 30 }
cast.Bob = { role = "idler", sex = "male" })toml",
               {"PutAway(beet)", "LabourBeside(Ann)", "paid Pay(Bob, 6)"});
}

TEST(TownsfolkTest, AWageComesFromTheOneWhoIsNamedAndNotTheRichest) {
  ExpectOfCast(R"toml(import = ["bell"]
roles.idler.idle = "PassTime()"
cast.Ann = { role = "ringer", sex = "female", traits.paid_by = "Bob" }
cast.Bob = { role = "idler", sex = "male", money = 20 }
cast.Cy = { role = "idler", sex = "male", money = 90 })toml",
               {"DrawWageFrom(Bob)"});
}

TEST(TownsfolkTest, SomeoneBusyAndPennilessEarnsAMealAndPaysWhatIsAsked) {
  // With one loaf on the stall, the baker always asks a coin more.
  ExpectOfCast(R"toml(import = ["gather"]
goods.bun.properties = { price = 1, taken_as = "meal", kcal = 700, water_ml = 0, made_of = "flour", rounds = 1, batch = 1 }
goods.flour.properties = { found_at = "field", batch = 1 }
facts.Stock.baker.bun = 1
roles.baker = { work = "PlyTrade()", traits = { post = "fish_stall", bench = "smokehouse" } }
roles.miser = { work = "Stroll()", traits = { home = false, thrift = 1 } }
cast.Ann = { role = "baker", sex = "female", money = 30 }
cast.Bob = { role = "miser", sex = "male" })toml",
               {"Hire(Bob)", "Buy(Ann, bun)"});
}

TEST(TownsfolkTest, CheckFindsSlipsInFactsAndTraits) {
  const Workshop town("harbour");
  town.Change("scenario.toml", R"("gate", "inn")", R"("gaet", "inn")");
  town.Change("scenario.toml", "Route.guide", "Route.giude");
  town.Change("scenario.toml", R"(relief = "Davy")", R"(relief = "Davey")");
  town.Change("scenario.toml", R"(["inn"])", R"(["inn", "Inn"])");
  town.Change("scenario.toml", "Haunt =", "Hant =");
  town.Change("lines.toml", "bell.story", "bel.story");
  town.Change("scenario.toml", R"("angling")", R"("anglin")");
  EXPECT_THAT(
      town.Run("check").err,
      AllOf(HasSubstr("did you mean `gate`"), HasSubstr("did you mean `guide`"),
            HasSubstr("did you mean `Davy`"), HasSubstr("did you mean `bell`"),
            HasSubstr("each name once in a list"),
            HasSubstr("did you mean `Haunt`"),
            HasSubstr("did you mean `angling`")));
}

TEST(TownsfolkTest, APuzzledDefaultIsAMissOnlyWhenItIsSaid) {
  const Workshop town("harbour");
  const std::string questions = town.folder().Write("questions.csv",
                                                    R"(question,expected,outcome
where is the pub,the inn,answered
where can i buy fish,fish stall,answered
tell me about the bell,wrecked,answered
what is jory doing,would tell you,answered
do you like hugh,Hugh,answered
how do i get to the castle,,missed
)");
  const Process::Result result = town.Run("ask", {questions});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST(TownsfolkTest, NewCopiesAnyShippedScenarioAndNothingElse) {
  const Workshop town;
  EXPECT_THAT(town.Run("new", {"--from", "../library"}).err,
              HasSubstr("expected one of agora, harbour, mill, starter"));
  EXPECT_EQ(town.Run("new", {"--from", "Harbour"}).exit_code, 0);
  EXPECT_THAT(town.Run("check").out, HasSubstr("Gull Haven: no errors"));
}

}  // namespace
}  // namespace agora::bridge

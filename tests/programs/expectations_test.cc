#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// A scenario hour lasts ten minutes. Each hour, Ada and Ben tick once and then
// doze for half of it. Cy rings twice an hour, and never dozes.
constexpr absl::string_view kClockwork = R"toml(title = "Clockwork"
activities.doze = {}
roles.ticker.idle = "Tick(slow)"
roles.ringer.idle = "Ring()"
cast.Ada = { role = "ticker", sex = "female" }
cast.Ben = { role = "ticker", sex = "male" }
cast.Cy = { role = "ringer", sex = "male" }
)toml";

constexpr absl::string_view kLife = R"(
action Tick([how]) { plan { wait 270; doze for 300; wait 28 } }
action Ring() { plan { wait 298 } }
)";

Process::Result Expecting(absl::string_view keys,
                          const std::vector<std::string>& flags = {
                              "--days=1", "--seeds=1"}) {
  const Workshop town;
  town.Append("scenario.toml", kClockwork);
  town.Append("life.pdl", kLife);
  town.Append("world.toml", "ground.size = [12, 12]");
  town.Append("expectations.toml",
              absl::StrCat("[[expect]]\nthat = 'So'\n", keys));
  return town.Run("simulate", flags);
}

// The lowest and the highest figure.
std::string Measured(absl::string_view keys) {
  const Process::Result result =
      Expecting(absl::StrCat(keys, "\nat_least = 0"));
  EXPECT_EQ(result.err, "");
  const std::string& out = result.out;
  const size_t start = out.find("So: ") + 4;
  return out.substr(start, out.find('\n', start) - start);
}

TEST(ExpectationsTest, CountsEventsOfEachOrOfAllTogether) {
  EXPECT_EQ(Measured("count = 'Tick([how])'"), "0 to 24");
  EXPECT_EQ(Measured("count = 'tick(SLOW)'\nwho = 'ticker'"), "24");
  EXPECT_EQ(Measured("count = 'Tick(Cy)'\nwho = 'ticker'"), "0");
  EXPECT_EQ(Measured("count = 'goal_done'\nwho = 'cy'\nper_hours = 2"), "4");
  EXPECT_EQ(Measured("count = 'goal_done'\ntogether = true"), "96");
  EXPECT_EQ(Measured("count = 'goal_done Ring()'\nout_of = 'goal_done'\n"
                     "together = true"),
            "0.5");
}

TEST(ExpectationsTest, MeasuresHowLongAConditionHolds) {
  const std::string dozing = " = '[SELF](activity) = doze'\n";
  EXPECT_EQ(Measured("hours" + dozing), "0 to 12 h");
  EXPECT_EQ(Measured("hours" + dozing + "together = true"), "24 h");
  EXPECT_EQ(Measured("hours" + dozing + "out_of = 'True'"), "0 to 0.5");
  EXPECT_EQ(Measured("stretch" + dozing), "0 to 0.5 h");
  EXPECT_EQ(Measured("stretch" + dozing + "together = true"), "0 h");
  EXPECT_EQ(Measured("stretch = 'True'\nended_by = 'Ring()'"), "0.5 to 24 h");
}

TEST(ExpectationsTest, NoticesADayThatWasLivedBefore) {
  EXPECT_EQ(Measured("repeats = 'goal_done'\nwho = 'ticker'"), "1");
  EXPECT_EQ(Measured("repeats = 'goal_done'\nwho = 'Cy'"), "0");
  EXPECT_EQ(Measured("repeats = 'goal_done'\nwho = 'Cy'\nper_hours = 2"),
            "0 to 1");
}

TEST(ExpectationsTest, FailsWithWhoAndWhenAndTheSeed) {
  const Process::Result result =
      Expecting("count = 'goal_done'\nper_hours = 1\nat_most = 1",
                {"--days=0.5", "--seed=7"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, AllOf(HasSubstr("over 3 seed(s)"),
                                HasSubstr("BROKEN  So: 1 to 2")));
  EXPECT_EQ(result.err,
            "expectations.toml:2:8: expected \"So\", but Cy had 2 in the 1 h "
            "from 8:00 on day 1, with --seed 7\n");
}

TEST(ExpectationsTest, ComparesOneWithOthers) {
  const std::string goals = "count = 'goal_done'\n";
  EXPECT_EQ(Expecting(goals + "who = 'Cy'\nmore_than = 'ticker'").err, "");
  EXPECT_THAT(Expecting(goals + "who = 'Ada'\nmore_than = 'Ben'").err,
              HasSubstr("the lead over Ben was 0"));
}

TEST(ExpectationsTest, SaysNothingOfARunThatIsTooShortOrOfACrowd) {
  const std::string never = "count = 'said'\nat_least = 1\n";
  for (const char* key : {"per_hours = 25", "needs_days = 2"}) {
    const Process::Result result = Expecting(never + key);
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.out, HasSubstr("1 more need a longer run"));
  }
  EXPECT_EQ(Expecting(never, {"--days=0.1", "--population=2"}).exit_code, 0);
  const Process::Result json = Expecting(never, {"--days=0.1", "--json"});
  EXPECT_EQ(json.exit_code, 1);
  EXPECT_THAT(json.out, Not(HasSubstr("BROKEN")));
}

TEST(ExpectationsTest, RefusesOneThatCouldNotFail) {
  EXPECT_THAT(Expecting("count = 'said'").err, HasSubstr("`at_least`"));
  EXPECT_THAT(Expecting("at_most = 1").err, HasSubstr("exactly one of count"));
  EXPECT_THAT(Expecting("count = 'goal_faild'\nat_most = 1").err,
              HasSubstr("did you mean `goal_failed`?"));
  EXPECT_THAT(Expecting("count = 'Rnig()'\nat_most = 1").err,
              HasSubstr("did you mean `Ring`?"));
  EXPECT_THAT(Expecting("count = 'Tick()'\nat_most = 1").err,
              HasSubstr("expected 1 argument"));
  EXPECT_THAT(Expecting("count = 'said'\nat_most = 0,5").err,
              HasSubstr("decimal comma"));
}

TEST(ExpectationsTest, TheAgoraKeepsItsPromises) {
  const Process::Result result =
      Workshop("agora").Run("simulate", {"--days=5", "--seeds=2"});
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out, HasSubstr("kept    The potter sells"));
}

TEST(ExpectationsTest, TheAgoraBreaksThemWhenPotsCostTooMuch) {
  const Workshop town("agora");
  town.Change("scenario.toml", "2, taken_as = \"keepsake\", made_of = \"clay\"",
              "200, taken_as = \"keepsake\", made_of = \"clay\"");
  EXPECT_THAT(town.Run("simulate", {"--days=5", "--seeds=1"}).err,
              HasSubstr("The potter sells\", but Nikias had 0"));
}

}  // namespace
}  // namespace agora::bridge

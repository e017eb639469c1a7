// The pace of replies.

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/talk/visit.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr absl::string_view kFirst =
    "Ah! The well was dug by my grandfather, in the year of the drought.";
constexpr absl::string_view kSecond =
    "It is 12.5 fathoms deep, and it has never once run dry.";
constexpr absl::string_view kThird =
    "People still come from the next valley to fill their jars.";

class RepliesTest : public Visit {
 protected:
  // With the usual pause, unless `replies` sets another.
  void Begin(const std::string& replies = "") {
    Open({.aiml = absl::StrCat(
              Category("STORY", story_),
              Category("SHOW", absl::StrCat(story_, "<run plan='Point()'/>",
                                            "You see?"))),
          .pdl = "plan Point() { say \"There.\" }",
          .replies = replies});
    zoe_ = Arrive("Zoe", "Ann");
  }

  // The seconds until Ann's next line.
  double Wait(absl::string_view line) {
    const double asked = absl::ToDoubleSeconds(simulation().now());
    const size_t before = Events("said", "Ann").size();
    Say(zoe_, line);
    Run(12);
    return Events("said", "Ann").at(before).time() - asked;
  }

  static std::string ByAnn(absl::string_view text) {
    return absl::StrCat("Ann> ", text);
  }

  const std::string story_ = absl::StrCat(kFirst, " ", kSecond, " ", kThird);
  std::string zoe_;
};

TEST_F(RepliesTest, ALongerReplyComesAfterALongerPause) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  EXPECT_NEAR(Wait("hello"), 0.6, 0.15);
  EXPECT_NEAR(Wait("story"), 1.5, 0.15);
}

TEST_F(RepliesTest, ALongReplyComesASentenceAtATime) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  EXPECT_THAT(Say(zoe_, "story"), IsEmpty());
  EXPECT_THAT(Run(2), ElementsAre(ByAnn(kFirst)));
  EXPECT_THAT(Run(2), ElementsAre(ByAnn(kSecond)));
  EXPECT_THAT(Run(2), ElementsAre(ByAnn(kThird)));
}

TEST_F(RepliesTest, WithNoPauseAReplyIsWholeAndAtOnce) {
  ASSERT_NO_FATAL_FAILURE(Begin("pause_seconds = 0"));
  EXPECT_THAT(Say(zoe_, "story"), ElementsAre(ByAnn(story_)));
}

TEST_F(RepliesTest, TheDirectorIsAnsweredAtOnce) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  EXPECT_EQ(Talk("Ann", "story"), story_);
}

TEST_F(RepliesTest, ANewLineHurriesTheLastReplyAndLosesNoneOfIt) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  Say(zoe_, "story");
  Run(2);
  EXPECT_THAT(Say(zoe_, "Bob, hello"),
              ElementsAre(ByAnn(absl::StrCat(kSecond, " ", kThird))));
  EXPECT_THAT(Run(10), ElementsAre("Bob> Good day."));
}

TEST_F(RepliesTest, OneWhoWalksOffHearsTheRestInOne) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  Say(zoe_, "story");
  Run(2);
  ASSERT_OK(body().MoveVisitor(zoe_, Position("Ann") + Vec3{0, -17}));
  EXPECT_THAT(Run(10), ElementsAre(ByAnn(absl::StrCat(kSecond, " ", kThird))));
}

TEST_F(RepliesTest, APlanWaitsForTheWordsBeforeIt) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  Say(zoe_, "show");
  EXPECT_THAT(Run(10), ElementsAre(ByAnn(kFirst), ByAnn(kSecond), ByAnn(kThird),
                                   "Ann> There.", "Ann> You see?"));
}

TEST_F(RepliesTest, AReloadLosesNoWords) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  Say(zoe_, "story");
  simulation().Apply(input::Reload{simulation().inspector().scenario()});
  EXPECT_THAT(Run(10), ElementsAre(ByAnn(story_)));
}

TEST_F(RepliesTest, NothingMoreIsSaidToOneWhoIsForgotten) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  Say(zoe_, "story");
  Calls(simulation()).ForgetVisitor("Zoe");
  EXPECT_THAT(Run(10), IsEmpty());
}

TEST_F(RepliesTest, OneWhoIsRemovedSaysNoMore) {
  ASSERT_NO_FATAL_FAILURE(Begin());
  Say(zoe_, "story");
  ASSERT_OK(Calls(simulation()).RemoveAgent("Ann"));
  EXPECT_THAT(Run(10), IsEmpty());
}

TEST(ReplyRulesTest, ANegativePauseIsRefused) {
  EXPECT_THAT(LoadYard({.replies = "pause_seconds = -1"}).status().message(),
              testing::HasSubstr("pause_seconds"));
}

}  // namespace
}  // namespace agora::agents

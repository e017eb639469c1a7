#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/village.h"

namespace agora::agents {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

using SpeechTest = Village;

TEST_F(SpeechTest, UsesEveryWordingBeforeAnyAgain) {
  Play({"repeat 5 { speak hail }"}, 10, "",
       R"(lines.hail = ["{Hi|Ho}, {you|there}!", "Hail!"])");

  EXPECT_THAT(Said(), UnorderedElementsAre("Hi, you!", "Hi, there!", "Ho, you!",
                                           "Ho, there!", "Hail!"));
}

TEST_F(SpeechTest, WhatANeighbourHasSaidCountsToo) {
  Play({"repeat 2 { speak hail }", "wait 1\nrepeat 2 { speak hail }"}, 10, "",
       R"(lines.hail = "{One|Two|Three|Four}")");

  std::set<std::string> lines;
  for (const v1::Event& event : AllEvents("said")) lines.insert(event.text());
  EXPECT_EQ(lines.size(), 4);
}

TEST_F(SpeechTest, FillsBlanksFromThePlanTheConditionAndOtherLines) {
  Play({"Offer(apple, Cy)"}, 10, "plan Offer([Ware], [buyer]) { speak offer }",
       R"toml(
    lines.offer = { when = "[price] = [ware](price)", say = "[oath]! [self] sells [BUYER] a [ware] for [price]. [ware]s!" }
    lines.oath = "upon my word")toml");

  EXPECT_THAT(
      Said(),
      ElementsAre(
          "Upon my word! Ann sells Cyril a red apple for 2. Red apples!"));
}

TEST_F(SpeechTest, ALastResortWaitsUntilNothingElseCanBeSaid) {
  Play({"repeat 2 { speak rich }\npay 10 to Bob\nspeak rich\nspeak never"}, 10,
       "", R"(
    lines.rich = [{ when = "[SELF](money) > 0", say = "Coins!" }, { say = "Alas.", last_resort = true }]
    lines.never = { when = "False", say = "No." })");

  EXPECT_THAT(Said(), ElementsAre("Coins!", "Coins!", "Alas."));
}

TEST_F(SpeechTest, NamesTheMistakesInLines) {
  const char* const pdl = "plan Greet([other]) { speak hail }";
  EXPECT_THAT(Mistakes(pdl, "lines.hail = 'Hi [other]'"), IsEmpty());
  EXPECT_THAT(
      Mistakes(pdl, "lines.hail = 'Hi [othr]'"),
      AllOf(HasSubstr("test.toml:1:14"), HasSubstr("did you mean `other`")));
  EXPECT_THAT(Mistakes(pdl, "lines.haill = 'Hi'"),
              HasSubstr("did you mean `haill`"));
  EXPECT_THAT(Mistakes(pdl, "lines.hail = 'Hi [hail]'"),
              HasSubstr("back to itself"));
  std::vector<std::string> mistakes;
  for (const char* line :
       {"{Hi|Ho", "Hi|Ho", "Hi [other", "Hi]", "{a|{b|c}}", "[]", "[{a|b}]"}) {
    mistakes.push_back(
        Mistakes(pdl, absl::StrCat("lines.hail = '", line, "'")));
  }
  EXPECT_THAT(mistakes, Each(HasSubstr("{this|that}")));
}

TEST_F(SpeechTest, OneWhoIsBusyAnswersAtOnceAndStopsWithTheAction) {
  Play({"busy with sweep\nreceive hi(Bob, Ann)\nsay \"Yes?\"",
        "wait 20\nsend Ann hi(Bob, Ann)"},
       10, "", "activities.sweep = {}");
  EXPECT_EQ(Agent().activity(), "sweep");

  Run(12);
  EXPECT_THAT(Said(), ElementsAre("Yes?"));
  EXPECT_EQ(Agent().activity(), "standing");
}

TEST_F(SpeechTest, EventsAreNumberedAcrossARestartAndSayWhereTheAgentStood) {
  Play({"say \"One\""}, 5);
  Restart();
  Assign("Ann", "Ann_()");
  Run(5);

  const std::vector<v1::Event> said = Events("said");
  ASSERT_EQ(said.size(), 2);
  EXPECT_GT(said[0].id(), 0);
  EXPECT_GT(said[1].id(), Events("goal_done")[0].id());
  EXPECT_EQ(said[1].position().x(), Position("Ann").x);
}

}  // namespace

}  // namespace agora::agents

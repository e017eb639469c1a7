// Statements, facts, memory, messages and perception, as a script meets them.

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/agents/calls.h"
#include "tests/agents/village.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using ScriptTest = Village;

TEST_F(ScriptTest, RunsConditionsLoopsAndCalls) {
  Play({R"(set [n] = 0
           repeat 3 { set [n] = [n] + 2 }
           while [n] > 4 { Tell([n]); set [n] = [n] - 1 }
           if [n] = 5 { say "five" } else if [n] = 4 { say "four" })"},
       10, R"(plan Tell([n]) { say "n is " [n]; return; say "unreachable" })");
  EXPECT_THAT(Said(), ElementsAre("n is 6", "n is 5", "four"));
}

TEST_F(ScriptTest, NpcWithinAgreesWithDistance) {
  Start("");
  for (const std::string metres : {"0.01", "2", "4", "8", "500"}) {
    const std::string within = "NpcWithin([x], " + metres + ")";
    const std::string near =
        "Kind([x], npc), Distance([SELF], [x]) < " + metres;
    EXPECT_EQ(Query(absl::StrCat("not (", within, ", not (", near, "))")),
              "True");
    EXPECT_EQ(Query(absl::StrCat("not (", near, ", not ", within, ")")),
              "True");
  }
  EXPECT_EQ(Query("NpcWithin([x], 500), [x] = Bob"), "True");
  EXPECT_EQ(Query("not NpcWithin(Bob, 0.01), not NpcWithin(well, 500)"),
            "True");
}

TEST_F(ScriptTest, ElseHandlesAFailureAndMayBindWhatTheCommandDidNot) {
  Play({R"(find nearest [x] where Kind([x], dragon) else { set [x] = well }
           say [x]
           fail "no " [x] " water"
           say "unreachable")"});
  EXPECT_THAT(Said(), ElementsAre("well", "failed"));
  EXPECT_EQ(Failure(), "test.pdl:5: no well water");
}

TEST_F(ScriptTest, ALoopThatNeverWaitsFailsAndHoldsNoOneUp) {
  Play({"while True { set [x] = 1 }", R"(wait 2; say "alive")"}, 5);
  EXPECT_THAT(Failure(), HasSubstr("1000 steps without waiting"));
  EXPECT_THAT(Said("Bob"), ElementsAre("alive"));
}

TEST_F(ScriptTest, AConditionWithTooManyCombinationsFailsInsteadOfAnswering) {
  const std::string vast =
      "not (Type([a], [b]), Type([c], [d]), Type([e], [f]), Type([g], [h]), "
      "Type([i], [j]), Type([k], [l]), Type([m], [n]), Type([o], [p]), [p] = "
      "1)";
  Start("action Ponder() { plan { if " + vast + " { say \"so\" } } }\n" +
        "task Muse() { method m { when " + vast + " } }");
  Assign("Ann", "Ponder()");
  Assign("Bob", "Muse()");
  Run(0.5);
  EXPECT_THAT(Failure(), HasSubstr("test.pdl:1: conditions tried over 200000"));
  EXPECT_THAT(Said(), IsEmpty());
  EXPECT_THAT(Events("goal_failed", "Bob").at(0).reason(), HasSubstr("200000"));
}

TEST_F(ScriptTest, RememberingAgainMakesAMemoryTheNewest) {
  Play(
      {"remember is(x, 1); remember is(x, 2); remember is(x, 1)\n"
       "recall is(x, [v]); say [v] \" \" [v] / 3"});
  EXPECT_THAT(Said(), ElementsAre("1 0.33"));
}

TEST_F(ScriptTest, EndlessRecursionFails) {
  Play({"Deeper()"}, 10, "plan Deeper() { wait 0; Deeper() }");
  EXPECT_THAT(Failure(), HasSubstr("nested over 32 deep"));
}

TEST_F(ScriptTest, NamesTheOperandThatIsWrong) {
  Play({"walkTo [SELF](home)", "wait [SELF](money) - 11", "pay 1 to well"}, 2);
  EXPECT_THAT(Failure("Ann"), HasSubstr("Ann(home) has no value"));
  EXPECT_THAT(Failure("Bob"), HasSubstr("-1 is no number from 0"));
  EXPECT_THAT(Failure("Cy"), HasSubstr("well is no other agent"));
}

TEST_F(ScriptTest, AnActionThatIsCalledChecksWhatItRequires) {
  Play({"Draw()"}, 2, R"(action Draw() { requires At([SELF], well)
                                         plan { say "drawn" } })");
  EXPECT_THAT(Failure(), HasSubstr("Draw() requires At(Ann,well)"));
}

TEST_F(ScriptTest, ConditionsReadTheRegion) {
  Play({R"(
    if On([x], table), Kind([x], [k]), Free([x]) { say [k] " at " [x](price) }
    if Role([p], peasant), [p] != Bob { say [p] }
    if Doing([p], Nap), [p](motive) = assigned { say [p] " naps" }
    if Type([l], location), At([SELF], [l]) { say [l] }
    if CanUse(forge, [spot]) { say [spot] }
    if [p](sex) = female { say [p] " has " [p](money) }
    say Count(table, apple) " and " Vacancies(table, shelf)
    say Distance(well, forge)
    if Hour() >= 8, Hour() < 9, Random(2, 3) >= 2 { say "morning" })",
        "Nap()"},
       5, "plan Nap() { wait 60 }");
  EXPECT_THAT(Said(),
              ElementsAre("red apple at 2", "Cyril", "Bob naps", "green",
                          "work", "Ann has 10", "1 and 1", "24", "morning"));
}

TEST_F(ScriptTest, PerceivesTheNearestThingThatPassesTheFilters) {
  Play({R"(walkTo well
           find nearest [x] where Type([x], object); say [x]
           remember seen([SELF], well)
           find nearest [x] where Type([x], object) and not seen([SELF], [x])
           if [x] != well { say "another" }
           find nearest [x] where Kind([x], forge) or Role([x], smith); say [x]
           find nearest [x] within 10 where Kind([x], forge))"});
  EXPECT_THAT(Said(), ElementsAre("well", "another", "forge", "failed"));
  EXPECT_THAT(Failure(), HasSubstr("found nothing where Kind([x],forge)"));
}

TEST_F(ScriptTest, PerceivesAnyOfThoseThatPass) {
  Play({"repeat 30 { find any [x] where Role([x], peasant); say [x] }"});
  EXPECT_THAT(Said(),
              AllOf(testing::Contains("Bob"), testing::Contains("Cyril"),
                    testing::Each(testing::AnyOf("Bob", "Cyril"))));
}

TEST_F(ScriptTest, RemembersRecallsAndForgets) {
  Play({R"(remember owes(Bob, 3); remember owes(Cy, 4); remember likes(Bob, Bob)
           remember likes(Bob, Cy)
           recall owes([who], [sum]); say [who] " " [sum]
           forget owes([anyone], 4)
           forget likes([x], [x])
           recall owes(Cy, [debt]))",
        R"(wait 1; if not owes([a], [b]) { say "private" })"});
  EXPECT_THAT(Said(), ElementsAre("Cyril 4", "failed"));
  EXPECT_THAT(Said("Bob"), ElementsAre("private"));
  EXPECT_THAT(Agent().memory(), ElementsAre("owes(Bob,3)", "likes(Bob,Cy)"));
}

TEST_F(ScriptTest, TheOldestMemoryMakesWay) {
  Play(
      {"set [n] = 0; repeat 1001 { set [n] = [n] + 1; remember saw(day, [n])"
       "; wait 0 }"});
  ASSERT_EQ(Agent().memory_size(), 1000);
  EXPECT_EQ(Agent().memory(0), "saw(day,2)");
}

TEST_F(ScriptTest, ReceivesTheMessagesThatFitInOrder) {
  Play({R"(repeat 2 {
             receive wantsToBuy([who], [what]) from [sender]
             send [sender] priceIs([what], [what](price))
           }
           receive greets(Bob, Ann) within 0; say "greeted")",
        R"(send Ann greets(Bob, Ann); send Ann wantsToBuy([SELF], apple)
           receive priceIs(apple, [p]) from Ann; say [p])",
        R"(wait 3; send Ann wantsToBuy([SELF], apple)
           receive priceIs(apple, [p]) from Bob within 5)"});
  EXPECT_THAT(Said("Ann"), ElementsAre("greeted"));
  EXPECT_THAT(Said("Bob"), ElementsAre("2"));
  EXPECT_THAT(Names("message"),
              ElementsAre("priceIs(apple,2)", "priceIs(apple,2)"));
  EXPECT_THAT(Failure("Cy"), HasSubstr("no one sent priceIs(apple,[p])"));
  EXPECT_NEAR(Events("action_failed", "Cy")[0].time(), 1 + 3 + 5, 0.2);
}

TEST_F(ScriptTest, AMessageGoesStale) {
  Play({"wait 130; receive greets([a], [b]) within 1",
        "send Ann greets(Bob, Ann)"},
       140);
  EXPECT_THAT(Said(), ElementsAre("failed"));
}

TEST_F(ScriptTest, TwoWhoAnswerEachOtherForEverLetTimePass) {
  Play({"while True { send Bob says(Ann, hi); receive says(Bob, hi) }",
        "while True { receive says(Ann, hi); send Ann says(Bob, hi) }"},
       10);
  EXPECT_NEAR(static_cast<double>(Names("message").size()), 50, 2);
  EXPECT_THAT(Failure(), IsEmpty());
}

TEST_F(ScriptTest, TheDirectorAddsMemoriesWithWordsOfItsOwn) {
  Start(
      R"(action Tell() { plan { recall likes([x], [y]); say [x] "+" [y] } })");
  ASSERT_OK(Calls(simulation()).Remember("ann", "Σαπφώ", "LIKES", "lyre-7"));
  ASSERT_OK(Calls(simulation()).Remember("ann", "σαπφώ", "likes", "LYRE-7"));
  Assign("Ann", "tell()");
  Run(2);
  EXPECT_THAT(Said(), ElementsAre("Σαπφώ+lyre-7"));
  EXPECT_THAT(Agent().memory(), UnorderedElementsAre("likes(Σαπφώ,lyre-7)"));
}

}  // namespace
}  // namespace agora::agents

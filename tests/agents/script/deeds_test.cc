// Commands that move an agent, goods or money, on the embedded region.

#include <cmath>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/agents/village.h"

namespace agora::agents {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

using MovingTest = Village;
using HandlingTest = Village;

constexpr Vec3 kRim = {141.3, 128, 21};

TEST_F(MovingTest, WalksToASpotAndFacesItsWay) {
  Play({"walkTo well at rim"});
  EXPECT_LT(Distance(Position("Ann"), kRim), 0.3);
  EXPECT_NEAR(std::abs(Entity("Ann").heading_radians()), 3.14, 0.1);
}

TEST_F(MovingTest, WalksUpToADistanceIntoALocationAndAbout) {
  Play(
      {"walkTo forge within 5", "walkTo meadow",
       R"(repeat 5 { wander in meadow; if At([SELF], meadow) { say "in" } })"});
  EXPECT_NEAR(GroundDistance(Position("Ann"), Position("forge")), 5, 0.2);
  EXPECT_LT(GroundDistance(Position("Bob"), Position("meadow")), 4.3);
  EXPECT_THAT(Said("Cy"), SizeIs(5));
}

TEST_F(MovingTest, CatchesUpWithAndFollowsSomeoneWhoMoves) {
  Play({"walkTo meadow; walkTo tree", "wait 5; follow Ann for 70",
        "wait 45; walkTo Ann; lookAt Ann"});
  EXPECT_LT(GroundDistance(Position("Bob"), Position("Ann")), 2.6);
  EXPECT_LT(GroundDistance(Position("Cy"), Position("Ann")), 2.6);
  EXPECT_NEAR(Entity("Cy").heading_radians(),
              HeadingTo(Position("Cy"), Position("Ann")), 0.01);
}

TEST_F(MovingTest, GoesOnToWhereAThingHasBeenMoved) {
  Play({"walkTo well at rim", "walkTo well"}, 1);
  const Vec3 shift = {0, 8, 0};
  const Vec3 base =
      Position("well") - Vec3{0, 0, Entity("well").size().z() / 2};
  ASSERT_TRUE(body().MoveObject(Entity("well").id(), base + shift, 0).ok());
  Run(60);
  EXPECT_LT(Distance(Position("Ann"), kRim + shift), 0.3);
  EXPECT_LT(GroundDistance(Position("Bob"), base + shift), 3);
}

TEST_F(MovingTest, QueuesForASpotInTheOrderOfAsking) {
  const std::string use =
      "walkTo well at rim; say Hour(); wait 20; walkTo green";
  Play({use, "wait 2; " + use, "wait 1; " + use}, 0);
  for (int second = 0; second < 120; ++second) {
    Run(1);
    int on_spot = 0;
    for (const char* name : {"Ann", "Bob", "Cy"}) {
      on_spot += Distance(Position(name), kRim) < 0.3 ? 1 : 0;
    }
    ASSERT_LE(on_spot, 1) << second;
  }
  EXPECT_THAT(Names("queued", "Bob"), ElementsAre("Queue(well,rim)"));
  EXPECT_THAT(Names("turn_came", "Bob"), ElementsAre("Queue(well,rim)"));
  const auto turn = [&](const char* name) {
    return Events("said", name).at(0).time();
  };
  EXPECT_GT(turn("Cy"), turn("Ann") + 20);
  EXPECT_GT(turn("Bob"), turn("Cy") + 20);
  EXPECT_THAT(Failure("Bob"), IsEmpty());
}

TEST_F(MovingTest, TwoWhoWantEachOthersSpotsBothGetThem) {
  Play({"walkTo well at rim; wait 20; walkTo forge at work; say \"there\"",
        "walkTo forge at work; wait 20; walkTo well at rim; say \"there\""},
       120, "", "installations.forge.spots = ['none']");
  EXPECT_THAT(Said("Ann"), ElementsAre("there"));
  EXPECT_THAT(Said("Bob"), ElementsAre("there"));
}

TEST_F(MovingTest, WalkingUpToSomethingDoesNotEndOnASpot) {
  // The forge's spot lies 1.3 m from it, on the way from the green.
  Play({"walkTo forge within 1.5"});
  EXPECT_LT(GroundDistance(Position("Ann"), Position("forge")), 1.6);
  EXPECT_GT(GroundDistance(Position("Ann"), {117.3, 128}), 0.7);
}

TEST_F(MovingTest, OneWhoHasFinishedMakesWay) {
  Play({"walkTo well at rim", "wait 60; walkTo well at rim"});
  EXPECT_LT(Distance(Position("Bob"), kRim), 0.3);
  EXPECT_GT(Distance(Position("Ann"), kRim), 0.7);
}

TEST_F(MovingTest, GivesUpAQueueThatDoesNotMove) {
  Play({"walkTo well at rim; wait 500", "wait 1; walkTo well at rim"}, 150);
  EXPECT_THAT(Failure("Bob"), HasSubstr("the queue is too slow"));
}

TEST_F(MovingTest, LeavesTheQueueOfAnObjectThatIsRemoved) {
  Play({"walkTo well at rim; wait 500", "wait 1; walkTo well at rim"}, 30);
  RemoveObject("well");
  Run(1);
  EXPECT_THAT(Failure("Bob"), HasSubstr("well is gone"));
}

TEST_F(MovingTest, AnInstallationIsOnlyForItsProfession) {
  Play({"walkTo forge at work; say \"mine\"", "walkTo forge at work",
        "walkTo well at bucket"});
  EXPECT_THAT(Said("Ann"), ElementsAre("mine"));
  EXPECT_THAT(Failure("Bob"), HasSubstr("forge is not for a peasant"));
  EXPECT_THAT(Failure("Cy"), HasSubstr("well has no spot bucket"));
}

TEST_F(MovingTest, AnUnreachableTargetFailsAtOnceAndNamesWhatIsInTheWay) {
  Play({R"(walkTo chest at front else {
             if not CanUse(chest, front) { say "avoided" }
             walkTo chest at front
           })"},
       0.5);
  EXPECT_THAT(Said(), ElementsAre("avoided", "failed"));
  EXPECT_THAT(Failure(), HasSubstr("cannot reach chest: vault is in the way"));
}

TEST_F(HandlingTest, TwoNeverTakeOneApple) {
  Play({"claim windfall; wait 30; walkTo table; take windfall on left_hand",
        "walkTo table; take windfall", "wait 60; walkTo Ann; take windfall"});
  EXPECT_THAT(Agent().holdings(), ElementsAre("windfall"));
  EXPECT_THAT(Failure("Bob"), HasSubstr("windfall is taken"));
  EXPECT_THAT(Failure("Cy"), HasSubstr("windfall is taken"));
}

TEST_F(HandlingTest, AClaimEndsWhenReleasedOrWithItsGoal) {
  Play({"claim windfall; wait 1; release windfall; wait 100",
        "wait 2; claim windfall; wait 1",
        "wait 4; walkTo table; take windfall"});
  EXPECT_THAT(Failure("Bob"), IsEmpty());
  EXPECT_THAT(Agent("Cy").holdings(), ElementsAre("windfall"));
}

TEST_F(HandlingTest, AThingOutOfReachCannotBeTaken) {
  Play({"take windfall", "useUp windfall",
        "make [x] as apple; putDown [x] on table"});
  EXPECT_THAT(Failure("Ann"), HasSubstr("windfall is out of reach"));
  EXPECT_THAT(Failure("Bob"), HasSubstr("windfall is out of reach"));
  EXPECT_THAT(Failure("Cy"), HasSubstr("table is out of reach"));
}

TEST_F(HandlingTest, SaysWhyAThingWillNotDo) {
  Play({"make [x] as apple; walkTo table; take windfall on right_hand",
        "take Ann", "sit on green"});
  EXPECT_THAT(Failure("Ann"), HasSubstr("right_hand is full"));
  EXPECT_THAT(Failure("Bob"), HasSubstr("Ann is not portable"));
  EXPECT_THAT(Failure("Cy"), HasSubstr("green is no object"));
}

TEST_F(HandlingTest, SmallSumsAddUpExactly) {
  Play({"repeat 100 { pay 0.1 to Bob }"});
  EXPECT_THAT(Failure(), IsEmpty());
  EXPECT_EQ(Agent("Ann").money(), 0);
  EXPECT_EQ(Agent("Bob").money(), 20);
}

TEST_F(HandlingTest, TakesMoneyOnlyFromAnotherWhoHasIt) {
  Play({R"(take money 4 from Bob
           take money 7 from Bob else { say "too much" }
           take money 0 - 1 from Bob else { say "too little" }
           take money 1 from Ann else { say "my own" })"});
  EXPECT_THAT(Said(), ElementsAre("too much", "too little", "my own"));
  EXPECT_EQ(Agent("Ann").money(), 14);
  EXPECT_EQ(Agent("Bob").money(), 6);
}

TEST_F(HandlingTest, BarterWithSomeoneWhoWalksOffLosesNothing) {
  // Each round begins a frame later, so one begins at the very edge of reach.
  Play({R"(set [delay] = 0
           make [own] as apple
           repeat 40 {
             walkTo green; walkTo Bob within 1
             send Bob leaves(Bob, now); wait [delay]
             if Holds(Bob, [his]), Holds(Ann, [hers]) {
               give [hers] to Bob for [his] else {}
             }
             say Count(Ann, apple); set [delay] = [delay] + 0.1
             receive rests(Bob, now) within 100
           })",
        R"(make [own] as apple
           while True {
             receive leaves(Bob, now) within 200
             walkTo well; wander in green; send Ann rests(Bob, now)
           })"},
       1500);
  EXPECT_EQ(Said(), std::vector<std::string>(40, "1"));
  EXPECT_THAT(Names("gave"),
              SizeIs(testing::AllOf(testing::Gt(0), testing::Lt(40))));
}

TEST_F(HandlingTest, MakesPutsDownAndUsesUp) {
  Play({R"(walkTo table
           make [a] as apple; make [b] as apple; make [c] as apple
           putDown [a] on table
           putDown [b] on table else { say "full"; useUp [b] }
           walkTo green; putDown [c]
           say Count(table, apple) Count([SELF], apple))"});
  EXPECT_THAT(Said(), ElementsAre("full", "20"));
  EXPECT_THAT(Names("made"), testing::Contains("Make(apple,apple-1)"));
  EXPECT_THAT(Names("used_up"), ElementsAre("UseUp(apple,apple-2)"));
  EXPECT_EQ(Entity("apple-2").id(), "");
  EXPECT_LT(GroundDistance(Position("apple-3"), Position("Ann")), 0.6);
}

TEST_F(HandlingTest, TwoWhoPutDownAtOnceDoNotShareAShelf) {
  const std::string script = R"(walkTo table; make [a] as apple
                                receive go([who], [when]) within 100
                                putDown [a] on table)";
  Play({script, script, "wait 30; send Ann go(Cy, now); send Bob go(Cy, now)"});
  EXPECT_THAT(Failure("Ann") + Failure("Bob"),
              HasSubstr("table has no empty shelf"));
  EXPECT_EQ(Agent("Ann").holdings_size() + Agent("Bob").holdings_size(), 1);
}

TEST_F(HandlingTest, ABodyCarriesSixThings) {
  Play({"repeat 7 { make [x] as apple }"});
  EXPECT_THAT(Agent().holdings(), SizeIs(6));
  EXPECT_THAT(Failure(), HasSubstr("Ann can carry no more"));
}

TEST_F(HandlingTest, MoneyMovesOnlyWithTheThing) {
  Play({R"(make [x] as apple; walkTo meadow
           give [x] to Bob for 3 else { say "too far" }
           walkTo Bob
           give [x] to Bob for 11 else { say "too dear" }
           give [x] to Bob for 3
           pay 1 to Cy)"});
  EXPECT_THAT(Said(), ElementsAre("too far", "too dear"));
  EXPECT_THAT(Agent("Bob").holdings(), ElementsAre("apple-1"));
  EXPECT_EQ(Agent("Ann").money(), 12);
  EXPECT_EQ(Agent("Bob").money(), 7);
  EXPECT_EQ(Agent("Cy").money(), 11);
}

TEST_F(HandlingTest, MoneyThatIsDueCannotBeSpentMeanwhile) {
  Play(
      {"make [x] as apple; walkTo Bob; send Bob pays(Bob, 10); wait 0.1\n"
       "give [x] to Bob for 10",
       "receive pays(Bob, [sum]); pay [sum] to Cy"});
  EXPECT_EQ(Agent("Ann").money(), 20);
  EXPECT_THAT(Failure("Bob"), HasSubstr("Bob cannot pay 10"));
}

TEST_F(HandlingTest, BartersOneThingForAnother) {
  Play(
      {"make [x] as apple; walkTo Bob; receive offers(Bob, [y])\n"
       "take [y] from Bob for [x]",
       "make [y] as anvil; send Ann offers(Bob, [y])"});
  EXPECT_THAT(Agent("Ann").holdings(), ElementsAre("anvil-1"));
  EXPECT_THAT(Agent("Bob").holdings(), ElementsAre("apple-1"));
}

TEST_F(HandlingTest, AHeavyLoadTurnsWalkingIntoCarrying) {
  Play({"make [x] as anvil; walkTo meadow", "make [x] as apple; walkTo meadow"},
       3);
  EXPECT_EQ(Agent("Ann").activity(), "carrying");
  EXPECT_EQ(Agent("Bob").activity(), "walking");
}

TEST_F(HandlingTest, ACropFillsItsSpotsAndGrowsBack) {
  Play({R"(walkTo tree within 2
           while On([x], tree) { useUp [x] }
           say Count(tree, apple); wait 100
           say Count(tree, apple); wait 500
           say Count(tree, apple))"},
       700, "",
       "installations.tree.grows = "
       "{ good = 'apple', spot = 'branch', every_hours = 1 }");
  EXPECT_THAT(Names("used_up"), SizeIs(2));
  EXPECT_THAT(Said(), ElementsAre("0", "1", "2"));
}

TEST_F(HandlingTest, APlantThatComesLaterIsFilledAtOnce) {
  Start("",
        "installations.tree.grows = "
        "{ good = 'apple', spot = 'branch', every_hours = 1 }");
  Run(1);
  ASSERT_THAT(Names("grew", ""), SizeIs(2));

  v1::Entity sapling = Entity("tree");
  sapling.set_id("another");
  sapling.set_name("sapling");
  for (v1::Spot& spot : *sapling.mutable_spots()) {
    spot.mutable_position()->set_x(spot.position().x() + 3);
  }
  v1::Observation seen;
  *seen.mutable_entity() = sapling;
  simulation().Apply(seen);
  Run(1);
  EXPECT_THAT(Names("grew", ""), SizeIs(4));
}

}  // namespace
}  // namespace agora::agents

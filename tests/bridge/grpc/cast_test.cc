// Agents who come and go, and what a body may tell them.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bridge/service/validation.h"
#include "tests/bridge/grpc/stage.h"

namespace agora::bridge {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Ne;
using ::testing::Property;
using ::testing::StartsWith;

using CastTest = Stage;

auto IsFor(const std::string& character) {
  return Property(&v1::Command::character, character);
}

std::string Adopted(const std::string& id, const std::string& fields) {
  return absl::StrCat("{ id: '", id, "' type: ENTITY_TYPE_NPC adopted: true ",
                      "position { x: 20 y: 20 z: 21 } ", fields, " }");
}

std::string VisitorAt(int x) {
  return absl::StrCat("entity { id: 'zoe' type: ENTITY_TYPE_VISITOR ",
                      "display_name: 'Zoe Lee' position { x: ", x,
                      " y: 20 z: 21 } }");
}

TEST_F(CastTest, SpawnedAgentLivesInItsRole) {
  Embed();
  Run(600);
  const v1::Agent dora =
      Call(&Director::SpawnAgent,
           "name: 'Δώρα' display_name: 'Dora Lee' position { x: 45 y: 25 }")
          .agent();
  EXPECT_EQ(dora.role(), "villager");
  EXPECT_EQ(dora.origin(), v1::ORIGIN_SPAWNED);
  EXPECT_EQ(dora.needs(0).state(), v1::NEED_STATE_COMFORTABLE);
  Run(1);
  EXPECT_NEAR(Agent("δώρα").position().x(), 45, 0.5);
  EXPECT_EQ(Entity("Δώρα")->display_name(), "Dora Lee");

  Call(&Director::SetReserve, "agent: 'Δώρα' reserve: 'water' fraction: 0.2");
  Run(200);
  EXPECT_GT(Agent("Δώρα").needs(0).amount(), 0.9);
}

TEST_F(CastTest, SpawnSaysWhatIsWrongAndAddsNoOne) {
  Embed();
  const std::pair<std::string, std::string> cases[] = {
      {"", "INVALID_ARGUMENT: name"},
      {"name: 'Dora Lee'", "INVALID_ARGUMENT: name"},
      {"name: '12'", "INVALID_ARGUMENT: name"},
      {"name: 'ann'", "ALREADY_EXISTS: name"},
      {"name: 'bell'", "ALREADY_EXISTS: name"},
      {"name: 'Dora' role: 'king'",
       "INVALID_ARGUMENT: role: expected one of smith, villager"},
      {"name: 'Dora' position { x: nan }", "INVALID_ARGUMENT: position.x"},
      {"name: 'Dora' position { x: -1 }", "INVALID_ARGUMENT: position.x"},
      {"name: 'Dora' position { x: 300 }", "INVALID_ARGUMENT: position.x"},
      {"name: 'Dora' position { y: 900 }", "INVALID_ARGUMENT: position.y"}};
  for (const auto& [request, error] : cases) {
    EXPECT_THAT(Try(&Director::SpawnAgent, request), StartsWith(error));
  }
  EXPECT_THAT(AgentNames(), ElementsAre("Ann", "Bob", "Cy"));
}

TEST_F(CastTest, RemovedAgentGivesUpItsNpcItsSpotAndItsDialogs) {
  Embed();
  Talk("Zoe", "I like figs");
  Call(&Director::SetReserve, "agent: 'Cy' reserve: 'water' fraction: 0.2");
  Run(5);
  Call(&Director::RemoveAgent, "name: 'Ann'");
  Call(&Director::RemoveAgent, "name: 'bob'");
  Run(40);
  EXPECT_FALSE(Entity("Ann"));
  EXPECT_GT(Agent("Cy").needs(0).amount(), 0.9);
  EXPECT_THAT(Try(&Director::RemoveAgent, "name: 'Ann'"),
              StartsWith("NOT_FOUND: name"));

  EXPECT_EQ(Call(&Director::SpawnAgent, "name: 'Bob'").agent().origin(),
            v1::ORIGIN_CAST);
  EXPECT_EQ(Talk("Zoe", "What do I like?"), "You like .");
}

TEST_F(CastTest, RefusesTheAgentAfterTheThousandth) {
  Dial();
  for (int i = 4; i <= 1000; ++i) {
    Call(&Director::SpawnAgent, absl::StrCat("name: 'extra-", i, "'"));
  }
  EXPECT_EQ(Try(&Director::SpawnAgent, "name: 'Last'"),
            "RESOURCE_EXHAUSTED: name: the region already has 1000 agents");

  Call(&Director::RemoveAgent, "name: 'Ann'");
  Report({"entity " + Adopted("1", "name: 'Tom'"),
          "entity " + Adopted("2", "name: 'Eve'")});
  EXPECT_EQ(AgentNames().back(), "Tom");
  // One whose NPC is gone makes way.
  Report({"removed { id: '1' }", "entity " + Adopted("2", "name: 'Eve'")});
  EXPECT_EQ(AgentNames().back(), "Eve");
  EXPECT_EQ(Region().agent_count(), 1000);
}

TEST_F(CastTest, SpawnsComeInOrderAndAgainAsSoonAsThereIsRoom) {
  Dial();
  const std::vector<v1::Command> spawns = TakeCommands(v1::Command::kSpawn);
  ASSERT_THAT(spawns, ElementsAre(IsFor("Ann"), IsFor("Bob"), IsFor("Cy")));
  EXPECT_EQ(spawns[0].spawn().sex(), "female");
  EXPECT_EQ(spawns[2].spawn().rank(), 2);

  Report({VisitorAt(20), absl::StrCat("result { outcome: OUTCOME_FAILED ",
                                      "command_id: ", spawns[2].id(), " }")});
  EXPECT_THAT(TakeCommands(v1::Command::kSpawn), IsEmpty());
  Report({"removed { id: 'zoe' }"});
  EXPECT_THAT(TakeCommands(v1::Command::kSpawn), ElementsAre(IsFor("Cy")));
}

TEST_F(CastTest, AdoptedNpcPlaysTheCharacterOfItsNameAndIsNeverSpawned) {
  Dial("Here", "entities " + Adopted("1", "name: 'ANN'"));
  EXPECT_THAT(TakeCommands(v1::Command::kWalk), ElementsAre(IsFor("Ann")));
  EXPECT_TRUE(Entity("Ann")->adopted());
  EXPECT_THAT(Try(&Director::RemoveAgent, "name: 'Ann'"),
              StartsWith("FAILED_PRECONDITION"));

  Report({"removed { id: '1' }"});
  Run(100);
  Open();
  Dial();
  Run(100);
  EXPECT_THAT(TakeCommands(v1::Command::kSpawn),
              Each(Property(&v1::Command::character, Ne("Ann"))));
  Call(&Director::RemoveAgent, "name: 'Ann'");
  EXPECT_THAT(TakeCommands(v1::Command::kDespawn), IsEmpty());
}

TEST_F(CastTest, AdoptedStrangerComesAliveAgainWithItsState) {
  const std::string fields = "display_name: 'Old Tom' kind: 'Smith'";
  Dial();
  Report({"entity " + Adopted("1", fields),
          "entity " + Adopted("2", "display_name: '7 Eve' kind: 'queen'")});
  EXPECT_EQ(Agent("Old_Tom").role(), "smith");
  EXPECT_EQ(Agent(AgentNames().back()).role(), "villager");
  Call(&Director::Remember,
       "agent: 'Old_Tom' subject: 'Ann' predicate: 'likes' object: 'figs'");

  // The script makes the new NPC first.
  Report({"entity " + Adopted("3", fields), "removed { id: '1' }"});
  EXPECT_EQ(Entity("Old_Tom")->id(), "3");
  Open();
  Dial("Here", "entities " + Adopted("4", fields));
  EXPECT_THAT(Agent("Old_Tom").memory(), ElementsAre("likes(Ann,figs)"));
  Call(&Director::AssignGoal, "agent: 'Old_Tom' goal: 'Sing()'");
  EXPECT_THAT(TakeCommands(v1::Command::kSay), ElementsAre(IsFor("Old_Tom")));
  EXPECT_THAT(TakeCommands(v1::Command::kDespawn), IsEmpty());
}

TEST_F(CastTest, AdoptedNpcSaysThatItsRoleIsUnknown) {
  Dial();
  Report({"entity " + Adopted("1", "name: 'Tom' kind: 'Smith'"),
          "entity " + Adopted("2", "name: 'Eve' kind: 'smiht'")});
  EXPECT_EQ(Agent("Tom").recent_events().at(0).reason(), "");
  EXPECT_EQ(Agent("Eve").recent_events().at(0).reason(),
            "the scenario has no role `smiht`, so it plays `villager`");
}

TEST_F(CastTest, InstantMessageIsAnsweredInPrivateFromAfar) {
  Dial();
  SpawnAll();
  Report({VisitorAt(200),
          "instant_message { sender_id: 'zoe' receiver_id: 'npc of Bob' "
          "text: 'hello' }"});
  Run(1);
  const std::vector<v1::Command> tells = TakeCommands(v1::Command::kTell);
  ASSERT_THAT(tells, ElementsAre(IsFor("Bob")));
  EXPECT_EQ(tells[0].tell().receiver_id(), "zoe");
  EXPECT_EQ(tells[0].tell().text(), "Good day.");
  EXPECT_THAT(TakeCommands(v1::Command::kSay), IsEmpty());
  EXPECT_EQ(Agent("Bob").goal(), "");
}

TEST_F(CastTest, TouchedNpcGreetsAndTurnsToTheVisitor) {
  Dial();
  SpawnAll();
  Report(
      {VisitorAt(30), "touched { toucher_id: 'zoe' entity_id: 'npc of Cy' }"});
  Run(1);
  const std::vector<v1::Command> lines = TakeCommands(v1::Command::kSay);
  ASSERT_THAT(lines, ElementsAre(IsFor("Cy")));
  EXPECT_EQ(lines[0].say().text(), "Good day.");
  EXPECT_THAT(TakeCommands(v1::Command::kFace), ElementsAre(IsFor("Cy")));
}

TEST_F(CastTest, PlanLearnsThatAVisitorTouchedAnObject) {
  Dial("Here", "entities { id: 'b' type: ENTITY_TYPE_OBJECT name: 'bell' }");
  SpawnAll();
  Call(&Director::AssignGoal, "agent: 'Bob' goal: 'Serve()'");
  Report({VisitorAt(200), "touched { toucher_id: 'zoe' entity_id: 'w' }"});
  EXPECT_THAT(Agent("Bob").memory(), IsEmpty());
  Report({"touched { toucher_id: 'zoe' entity_id: 'b' }"});
  EXPECT_THAT(Agent("Bob").memory(), ElementsAre(StartsWith("rang(visitor-")));
}

TEST_F(CastTest, AvatarMayBeOverTheEdgeOrFarUpButNotElsewhere) {
  Dial();
  Report({VisitorAt(-30),
          "moved { id: 'zoe' position { x: 300 y: 600 z: 9e4 } }"});
  EXPECT_FALSE(wire().closed);

  for (const std::string point : {"x: 600", "y: -300", "x: nan", "z: inf"}) {
    Dial();
    Report({"moved { id: 'zoe' position { " + point + " } }"});
    EXPECT_THAT(wire().closed.value_or(absl::OkStatus()).ToString(),
                StartsWith("INVALID_ARGUMENT: report.observations[0].moved."
                           "position." +
                           point.substr(0, 1)));
  }
  EXPECT_FALSE(Validate(Request("hello { protocol_version: 1 region: 'A' "
                                "region_size { x: nan } }")
                            .hello())
                   .ok());
}

TEST_F(CastTest, RegionWithTooManyEntitiesLosesItsLink) {
  v1::ConnectRequest full = FirstReport();
  v1::Snapshot& snapshot =
      *full.mutable_report()->mutable_observations(0)->mutable_snapshot();
  const auto add = [&] {
    v1::Entity& entity = *snapshot.add_entities();
    entity.set_id(absl::StrCat(snapshot.entities_size()));
    entity.set_type(v1::ENTITY_TYPE_OBJECT);
  };
  while (snapshot.entities_size() < kMaxEntities) add();
  full.mutable_report()->set_sequence(2);
  Dial();
  wire().Deliver(full);
  Run(0);
  EXPECT_FALSE(wire().closed);

  wire().Deliver(
      Request("report { sequence: 3 observations {" + VisitorAt(1) + "} }"));
  Run(0);
  EXPECT_EQ(wire().closed, TooManyEntities("report.observations"));
  add();
  EXPECT_THAT(Validate(full.report(), {}).ToString(),
              HasSubstr("snapshot.entities: a region may have at most 50000"));
}

}  // namespace
}  // namespace agora::bridge

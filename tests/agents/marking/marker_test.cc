// From marked shapes to spots, and to what a builder is told.

#include "agents/marking/marker.h"

#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/load_scenario.h"
#include "agents/marking/review.h"
#include "agents/marking/slips.h"
#include "agents/space/messages.h"
#include "agents/space/path_finder.h"
#include "agents/world/repository.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr double kGround = 21;

constexpr char kPotters[] = R"toml(
  title = "Potters"
  import = ["craft", "body"]
  start = "market"
  goods.wine = {}
  goods.clay.properties = { found_at = "clay_pit" }
  goods.jug.properties = { made_of = "clay", batch = 1, rounds = 1, price = 1 }
  roles.potter = { work = "PlyTrade()", traits = { post = "jug_stall", bench = "wheel" } }
  roles.idler = {}
  cast.Ann = { role = "potter", sex = "female" }
  cast.Bob = { role = "idler", sex = "male", traits = { bed = "cot" } }
  cast.Cy = { role = "idler", sex = "male" }
)toml";

// Its back is at +y, so that no default can be right by chance.
constexpr char kFurniture[] = R"(
  ground = { size = [24, 24] }
  kinds.bench = { size = [2, 0.6, 1], parts = [
    { size = [2, 0.6, 0.45] }, { size = [2, 0.08, 1], at = [0, 0.26] }] }
  kinds.bed = { size = [2.2, 1, 1], parts = [
    { size = [2.2, 1, 0.5] }, { size = [0.1, 1, 1], at = [1.05, 0] }] }
  kinds.booth = { size = [3, 3, 3], parts = [
    { size = [0.7, 3, 0.9], at = [-1.15, 0] }, { size = [0.1, 3, 3], at = [1.45, 0] },
    { size = [3, 3, 0.1], at = [0, 0, 2.9] }] }
  kinds.block = { size = [1, 1, 0.9] }
  kinds.house = { size = [8, 7, 6], parts = [
    { shape = "building", size = [8, 7, 6], upper_floor = 3, doorways = [{ side = "east" }] }] }
  kinds.vault = { size = [6, 6, 4], parts = [{ shape = "building", size = [6, 6, 4] }] }
)";

double Turn(double from, double to) {
  return std::abs(std::remainder(to - from, 2 * std::numbers::pi));
}

class MarkerTest : public testing::Test {
 protected:
  void Load(absl::string_view more = "") {
    const ScratchFolder folder;
    folder.Write("scenario.toml", absl::StrCat(kPotters, more));
    folder.Write("own.pdl", "facts { Stock(potter, jug) = 2 }");
    ASSERT_OK_AND_ASSIGN(scenario_, LoadScenario(folder.path(), "library"));
  }

  // Each object's display name is also its description, after `agora: `.
  void Build(absl::string_view things) {
    if (scenario_ == nullptr) Load();
    ASSERT_OK_AND_ASSIGN(
        plan_, ParseWorldPlan(absl::StrCat(kFurniture, things), "world.toml"));
    ASSERT_OK_AND_ASSIGN(mesh_, NavMesh::Build(GeometryOf(plan_)));
    marker_.emplace(scenario_);
    marker_->SetMesh(mesh_);
    entities_.clear();
    for (const PlannedThing& thing : plan_.objects) Report(Marked(thing));
  }

  static v1::Entity Marked(const PlannedThing& thing) {
    v1::Entity entity;
    entity.set_id(thing.name);
    entity.set_type(v1::ENTITY_TYPE_OBJECT);
    entity.set_display_name(thing.name);
    entity.set_description("agora: " + thing.display_name);
    ToMessage(thing.box.centre, entity.mutable_position());
    ToMessage(thing.box.size, entity.mutable_size());
    entity.set_heading_radians(thing.box.heading);
    return entity;
  }

  const v1::Entity& Report(const v1::Entity& entity) {
    v1::Observation seen;
    *seen.mutable_entity() = entity;
    marker_->Complete(seen);
    return entities_[entity.id()] = seen.entity();
  }

  std::vector<v1::Spot> Spots(const std::string& id, absl::string_view name) {
    std::vector<v1::Spot> spots;
    for (const v1::Spot& spot : entities_[id].spots()) {
      if (spot.name() == name) spots.push_back(spot);
    }
    return spots;
  }

  // From the middle of the object's underside, and turned with it.
  Vec3 Local(const std::string& id, const v1::Vector& point) {
    const v1::Entity& entity = entities_[id];
    return Turned(FromMessage(point) - FromMessage(entity.position()) +
                      Vec3{0, 0, entity.size().z() / 2},
                  -entity.heading_radians());
  }

  // With an NPC in the south-west, and names as a simulation gives them.
  v1::ReviewMarkingResponse Reviewed() {
    Names names(scenario_->symbols());
    Repository repository(names, scenario_->words);
    v1::Entity npc;
    npc.set_type(v1::ENTITY_TYPE_NPC);
    npc.set_id("npc");
    npc.set_name("Ann");
    ToMessage({125, 122, kGround}, npc.mutable_position());
    repository.Update(npc);
    for (const auto& [id, entity] : entities_) repository.Update(entity);
    MarkedRegion region = {scenario_, mesh_, {}, marker_->notes()};
    for (const Entity* entity : repository.all()) {
      repository.Describe(*entity, &region.entities.emplace_back());
    }
    return Review(region);
  }

  std::vector<std::string> Troubles() {
    std::vector<std::string> texts;
    for (const v1::ReviewMarkingResponse review = Reviewed();
         const v1::MarkingMistake& mistake : review.mistakes()) {
      texts.push_back(absl::StrCat(mistake.entity_id(), ": ", mistake.text()));
    }
    return texts;
  }

  std::shared_ptr<const Scenario> scenario_;
  WorldPlan plan_;
  std::shared_ptr<const NavMesh> mesh_;
  std::optional<Marker> marker_;
  std::map<std::string, v1::Entity> entities_;
};

// --- Spots ---

TEST_F(MarkerTest, OneSitsOnABenchWithOnesBackToItsBackAtAnyAngle) {
  for (const int bearing : {90, 17, 135, 260}) {
    Build(absl::StrCat(
        "objects.a = { kind = 'bench', at = [128, 128], facing = ", bearing,
        " }"));
    ASSERT_THAT(Spots("a", "seat"), SizeIs(3)) << bearing;
    for (const v1::Spot& spot : Spots("a", "seat")) {
      const Vec3 hips = Local("a", spot.perch().position());
      EXPECT_NEAR(hips.z, 0.45, 0.01);
      EXPECT_NEAR(hips.y, -0.05, 0.1);
      EXPECT_NEAR(Local("a", spot.position()).y, -0.9, 0.1);
      EXPECT_NEAR(
          Turn(entities_["a"].heading_radians() - (std::numbers::pi / 2),
               spot.perch().heading_radians()),
          0, 0.01);
    }
    EXPECT_THAT(Troubles(), IsEmpty());
  }
}

TEST_F(MarkerTest, AStoolFacesItsTableAndIsReachedFromTheSide) {
  Build(
      R"(objects.a = { kind = "stool", at = [128, 128], size = [0.4, 0.4, 0.45] }
           scenery.table = { at = [128, 128.9], size = [1.5, 1, 0.8] })");
  ASSERT_THAT(Spots("a", "seat"), SizeIs(1));
  EXPECT_NEAR(Spots("a", "seat")[0].perch().heading_radians(),
              std::numbers::pi / 2, 0.01);
  EXPECT_THAT(Troubles(), IsEmpty());
}

TEST_F(MarkerTest, ABedUpstairsIsUsedFromItsOwnFloorThoughItsBoxReachesBelow) {
  Build(R"(scenery.home = { kind = "house", at = [128, 128] }
           objects.a = { kind = "bed", at = [128, 125.4, 3] })");
  v1::Entity bed = Marked(plan_.objects[0]);
  bed.mutable_size()->set_z(2.6);
  bed.mutable_position()->set_z(kGround + 4 - 1.3);
  Report(bed);
  ASSERT_THAT(Spots("a", "side"), SizeIs(1));
  const v1::Spot side = Spots("a", "side")[0];
  EXPECT_NEAR(side.position().z(), kGround + 3, 0.2);
  EXPECT_GT(side.position().y(), 126.2) << "not in the wall";
  EXPECT_TRUE(side.perch().lying());
  EXPECT_NEAR(side.perch().position().z(), kGround + 3.5, 0.01);
  EXPECT_NEAR(Turn(side.perch().heading_radians(), std::numbers::pi), 0, 0.01);
  EXPECT_THAT(Troubles(), IsEmpty());
}

TEST_F(MarkerTest, NoSpotIsOnTheFarSideOfAWall) {
  Build(R"(scenery.vault = { at = [128, 128] }
           objects.a = { kind = "block", display_name = "well", at = [130.1, 128] })");
  ASSERT_THAT(Spots("a", "basin"), Not(IsEmpty()));
  for (const v1::Spot& spot : Spots("a", "basin")) {
    EXPECT_LT(spot.position().x(), 131);
  }
  EXPECT_THAT(
      Troubles(),
      ElementsAre("a: no one can reach its spot `basin`: vault is in the way"));
  EXPECT_EQ(Reviewed().spots(0).trouble(), "vault is in the way");
}

TEST_F(MarkerTest, AKeeperStandsInTheBoothAndWaresLieOnItsCounter) {
  Build(
      "objects.a = { kind = 'booth', display_name = 'stall', at = [128, "
      "128], facing = 30 }");
  ASSERT_THAT(Spots("a", "keeper"), SizeIs(1));
  EXPECT_NEAR(Local("a", Spots("a", "keeper")[0].position()).x, -0.2, 0.2);
  EXPECT_THAT(Spots("a", "customer"), SizeIs(2));
  for (const v1::Spot& spot : Spots("a", "customer")) {
    EXPECT_NEAR(Local("a", spot.position()).x, -2.1, 0.2);
  }
  EXPECT_GE(Spots("a", "shelf").size(), 6);
  for (const v1::Spot& spot : Spots("a", "shelf")) {
    EXPECT_NEAR(Local("a", spot.position()).x, -1.15, 0.3);
    EXPECT_NEAR(spot.position().z(), kGround + 0.9, 0.01);
  }
  EXPECT_THAT(Troubles(), IsEmpty());
}

TEST_F(MarkerTest, AHearthIsIndoorsOnTheGroundFloor) {
  Build("objects.a = { kind = 'house', at = [128, 128] }");
  ASSERT_THAT(Spots("a", "hearth"), SizeIs(2));
  for (const v1::Spot& spot : Spots("a", "hearth")) {
    EXPECT_LT(Distance(Local("a", spot.position()), {}), 2);
  }
  EXPECT_THAT(Troubles(), IsEmpty());
}

TEST_F(MarkerTest, ALinkRunsFromEndToEnd) {
  Build(
      "objects.a = { kind = 'link', at = [128, 128], size = [0.5, 6, 0.1], "
      "solid = false }");
  EXPECT_EQ(entities_["a"].mark(), v1::MARK_LINK);
  ASSERT_EQ(entities_["a"].spots_size(), 2);
  EXPECT_NEAR(entities_["a"].spots(0).position().y(), 131, 0.01);
  EXPECT_NEAR(entities_["a"].spots(1).position().y(), 125, 0.01);
}

TEST_F(MarkerTest, AGivenSpotReplacesThoseOfItsNameAndTurnsTheRest) {
  Build(
      "objects.a = { kind = 'block', display_name = 'stall; keeper 0 1.2', "
      "at = [128, 128] }");
  ASSERT_THAT(Spots("a", "keeper"), SizeIs(1));
  EXPECT_LT(Distance(Local("a", Spots("a", "keeper")[0].position()), {0, 1.2}),
            0.2);
  EXPECT_LT(Local("a", Spots("a", "customer")[0].position()).y, -1);
}

TEST_F(MarkerTest, AScriptsSpotsStayAndGetPerches) {
  Build("objects.a = { kind = 'bench', at = [128, 128] }");
  v1::Entity bench = Marked(plan_.objects[0]);
  bench.clear_description();
  bench.set_kind("bench");
  bench.add_spots()->set_name("seat");
  ToMessage({128, 126.5, kGround}, bench.mutable_spots(0)->mutable_position());
  ASSERT_EQ(Report(bench).spots_size(), 1);
  EXPECT_EQ(Spots("a", "seat")[0].position().y(), 126.5);
  EXPECT_NEAR(Spots("a", "seat")[0].perch().position().z(), kGround + 0.45,
              0.01);
}

TEST_F(MarkerTest, AScenarioChangesTheRulesAndAnyOtherKindIsForWork) {
  Load(
      "spots.well = { basin = { at = 'around', count = 1 }, trough = "
      "'behind' }");
  Build(
      R"(objects.a = { kind = "block", display_name = "Old_Well", at = [128, 128] }
           objects.b = { kind = "block", display_name = "forge", at = [134, 128] })");
  EXPECT_THAT(Spots("a", "basin"), SizeIs(1));
  EXPECT_THAT(Spots("a", "trough"), SizeIs(1));
  EXPECT_THAT(Spots("b", "work"), SizeIs(2));
  EXPECT_THAT(Spots("b", "shelf"), Not(IsEmpty()));
}

TEST_F(MarkerTest, ANewMeshIsNewsOnlyForWhatItChanges) {
  Build(
      R"(objects.a = { kind = "block", display_name = "well", at = [122, 128] }
           objects.b = { kind = "block", display_name = "well", at = [134, 128] })");
  plan_.scenery.push_back(
      {.name = "wall", .shapes = {{.box = {{135, 128, 22}, {0.3, 6, 3}}}}});
  marker_->SetMesh(NavMesh::Build(GeometryOf(plan_)).value());
  std::vector<std::string> news;
  while (marker_->has_work()) {
    if (const auto seen = marker_->DoSome())
      news.push_back(seen->entity().id());
  }
  EXPECT_THAT(news, ElementsAre("b"));
}

TEST_F(MarkerTest, AnyBoxGetsFiniteSpotsWithOrWithoutAMesh) {
  Build("objects.a = { kind = 'block', at = [128, 128] }");
  for (const auto& mesh : {mesh_, decltype(mesh_)()}) {
    marker_->SetMesh(mesh);
    for (const double side : {0.0, 0.01, 64.0, 1e6}) {
      for (const char* kind :
           {"bench", "bed", "stall", "house", "tree", "well", "link"}) {
        v1::Entity entity = Marked(plan_.objects[0]);
        entity.set_description(absl::StrCat("agora: ", kind));
        ToMessage({side, side, side}, entity.mutable_size());
        EXPECT_THAT(Report(entity).spots(), Not(IsEmpty())) << kind << side;
        for (const v1::Spot& spot : entities_["a"].spots()) {
          EXPECT_TRUE(std::isfinite(Distance(FromMessage(spot.position()), {}) +
                                    spot.heading_radians()));
        }
      }
    }
  }
}

// --- Names and mistakes ---

TEST_F(MarkerTest, ANameIsTheScenariosWordForTheThing) {
  Build("objects.a = { kind = 'block', at = [128, 128] }");
  for (const auto& [text, name] :
       std::map<std::string, std::string>{{"stall jug", "jug_stall"},
                                          {"stall wine", "wine_stall"},
                                          {"stall north", "north"},
                                          {"bed cot", "cot"},
                                          {"wheel", "wheel"},
                                          {"stall", ""}}) {
    v1::Entity entity = Marked(plan_.objects[0]);
    entity.set_description("agora: " + text);
    EXPECT_EQ(Report(entity).name(), name);
  }
}

TEST_F(MarkerTest, ASecondObjectOfOneNameIsReportedAndGetsItWhenTheFirstGoes) {
  Build(
      R"(objects.a = { kind = "bed", display_name = "bed cot", at = [122, 128] }
           objects.b = { kind = "bed", display_name = "bed COT", at = [134, 128] })");
  EXPECT_THAT(
      Troubles(),
      ElementsAre(R"(b: "a" at <122, 128, 22> is already named `COT`)"));
  v1::Observation removal;
  removal.mutable_removed()->set_id("a");
  marker_->Complete(removal);
  ASSERT_TRUE(marker_->has_work());
  EXPECT_EQ(marker_->DoSome().value().entity().name(), "COT");
}

TEST_F(MarkerTest, ASpotUndergroundOrInTheAirIsCalledThatAndNotBlocked) {
  Build(R"(scenery.rug = { at = [128, 128], size = [6, 6, 0.02] }
           objects.a = { kind = "block", at = [128, 128], display_name = "x; low 1.5 0 -1.8; high -1.5 0 2.5" })");
  EXPECT_THAT(Troubles(),
              ElementsAre("a: its spot `high` is 2.5 m in the air",
                          "a: its spot `low` is 1.8 m underground"));
  EXPECT_THAT(PathFinder(mesh_).PathTo({120, 120, kGround},
                                       {129.5, 128, kGround - 1.8}),
              FailsWith("the spot is 1.8 m underground"));
}

TEST_F(MarkerTest, SlipsOfThePenAreReported) {
  Build(
      R"(objects.a = { kind = "block", display_name = "bnech", at = [122, 128] }
           objects.b = { kind = "block", display_name = "a big stall", at = [128, 128] }
           objects.c = { kind = "block", display_name = "monument", at = [134, 128] })");
  EXPECT_THAT(Troubles(),
              ElementsAre(HasSubstr("did you mean `bench`?"),
                          HasSubstr("b: its description cannot be read")));
}

TEST_F(MarkerTest, SlipsInNamesAndSpotsAreReported) {
  ASSERT_OK_AND_ASSIGN(scenario_, LoadScenario("scenarios/harbour", "library"));
  for (const auto& [typed, meant] : std::map<std::string, std::string>{
           {"stall carot", "carrot"},
           {"location quya", "quay"},
           {"light house", "lighthouse"},
           {"jug portible", "portable"},
           {"stall beer; keper -1.2 0", "keeper"}}) {
    EXPECT_THAT(SlipIn(ReadDescription("agora: " + typed).value(), *scenario_),
                HasSubstr(absl::StrCat("did you mean `", meant, "`?")));
  }
  for (const std::string typed :
       {"stall Carrot", "stall beer", "location Inn", "hearth west",
        "location orchard", "bench oak", "bed"}) {
    EXPECT_EQ(SlipIn(ReadDescription("agora: " + typed).value(), *scenario_),
              "");
  }
}

// --- Lacks ---

TEST_F(MarkerTest, TheListOfLacksEmptiesAsTheTownIsMarked) {
  Build("");
  EXPECT_THAT(Reviewed().lacks(),
              ElementsAre("everyone needs a location named `market`",
                          "everyone needs a `fountain` or a `well`",
                          "everyone needs a `bed`", "everyone needs a `bench`",
                          "the potter needs something named `jug_stall`",
                          "the potter needs something named `wheel`",
                          "the potter needs a `clay_pit`",
                          "Bob needs something named `cot`"));
  std::string things;
  int x = 0;
  for (const char* text : {"location market", "well", "bench", "stall jug",
                           "wheel", "clay_pit", "bed", "bench cot"}) {
    x += 2;
    absl::StrAppend(&things, "objects.t", x, " = { kind = 'block', at = [",
                    116 + x, ", 128], display_name = '", text, "' }\n");
  }
  Build(things);
  EXPECT_THAT(Reviewed().lacks(),
              ElementsAre("Bob needs a `side` spot at `cot`"));
}

TEST_F(MarkerTest, EveryStopOfARoundIsAskedFor) {
  ASSERT_OK_AND_ASSIGN(scenario_, LoadScenario("scenarios/harbour", "library"));
  Build("");
  EXPECT_THAT(Reviewed().lacks(), testing::Contains(testing::ContainsRegex(
                                      "night guard.* need a `.*lighthouse`")));
}

TEST_F(MarkerTest, NoOneLacksWhatIsOnlyForOthers) {
  ASSERT_OK_AND_ASSIGN(scenario_, LoadScenario("scenarios/harbour", "library"));
  Build("");
  EXPECT_THAT(Reviewed().lacks(),
              testing::Contains("the host needs a `stove`"));
}

// Their towns as a builder would mark them, with no spot given.
TEST_F(MarkerTest, TheShippedTownsNeedNothingButDescriptions) {
  for (const char* folder : {"scenarios/agora", "scenarios/mill",
                             "scenarios/harbour", "scenarios/starter"}) {
    ASSERT_OK_AND_ASSIGN(scenario_, LoadScenario(folder, "library"));
    ASSERT_OK_AND_ASSIGN(mesh_, NavMesh::Build(GeometryOf(*scenario_->world)));
    marker_.emplace(scenario_);
    marker_->SetMesh(mesh_);
    entities_.clear();
    EXPECT_THAT(Reviewed().lacks(), Not(IsEmpty()));
    for (PlannedThing thing : scenario_->world->locations) {
      thing.display_name =
          absl::StrCat("location ", thing.kind, " ", thing.name);
      Report(Marked(thing));
    }
    for (PlannedThing thing : scenario_->world->objects) {
      const bool is_known = !scenario_->symbols().Find(thing.kind).is_none();
      if (thing.spots.empty() && !is_known) continue;
      thing.display_name = absl::StrCat(thing.kind, " ", thing.name);
      Report(Marked(thing));
    }
    EXPECT_THAT(Troubles(), IsEmpty()) << folder;
    EXPECT_THAT(Reviewed().lacks(), IsEmpty()) << folder;
  }
}

TEST(SpotRulesTest, AWrongWayIsRefusedWithItsPlace) {
  const ScratchFolder folder;
  folder.Write("scenario.toml",
               absl::StrCat(kPotters, "spots.well.basin = 'round'"));
  EXPECT_THAT(
      std::string(LoadScenario(folder.path(), "library").status().message()),
      testing::AllOf(HasSubstr("scenario.toml:13"), HasSubstr("around")));
}

}  // namespace
}  // namespace agora::agents

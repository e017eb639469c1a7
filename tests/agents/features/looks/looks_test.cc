// What a body and the page are told of shapes, tools, sounds and looks.

#include <memory>
#include <set>

#include "absl/strings/str_cat.h"
#include "agents/load_scenario.h"
#include "agents/scenario/appearances.h"
#include "agents/simulation.h"
#include "bridge/embedded/embedded_region.h"
#include "bridge/grpc/furnishing.h"
#include "bridge/map/frame_data.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "tests/agents/calls.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr absl::string_view kSmithy = R"(
title = "Smithy"
import = ["tools"]
goods.mug = {}
activities.forge = { effort = 3, animation = "hammer", seconds = 5, tool = "Hammer", sound = "Clang", sign = "H" }
activities.doze = { effort = 1, seconds = 5 }
roles.smith = {}
cast.Ann = { role = "smith", sex = "female" }
cast.Tim = { role = "smith", sex = "male", age = 8 }
)";

constexpr absl::string_view kSmithyPlans = R"(
action Forge() { plan { forge } }
action Ring() { plan { playSound "big bell" } }
action Pot() { plan { make [one] as mug } }
action Nap() { plan {
  sit else {}
  doze
} }
)";

constexpr absl::string_view kMug = R"(
colours.Red = "#ff0000"
[goods.Mug]
colour = "red"
parts = [
  { shape = "cylinder", size = [0.1, 0.1, 0.2], taper = -0.2, hollow = 0.8 },
  { shape = "Ring", size = [0.1, 0.1, 0.02], at = [0, 0.05, 0.1], tilt = 90, count = 2, every = [0, -0.1] },
]
)";

// The test plays the body, and Ann has her NPC already.
class LooksTest : public testing::Test {
 protected:
  absl::StatusOr<std::shared_ptr<const Scenario>> Load(
      absl::string_view looks) {
    folder_.Write("scenario.toml", kSmithy);
    folder_.Write("smithy.pdl", kSmithyPlans);
    folder_.Write("looks.toml", looks);
    return LoadScenario(folder_.path(), "library");
  }

  void Open(absl::string_view looks, absl::string_view more_entities = "") {
    ASSERT_OK_AND_ASSIGN(const auto scenario, Load(looks));
    town_ = std::make_unique<Simulation>(scenario, SimulationOptions());
    const auto all = bridge::EmbeddedRegion::capabilities();
    town_->Apply(input::Link{{all.begin(), all.end()}});
    v1::Observation seen;
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(
        absl::StrCat("entities { id: 'a' type: ENTITY_TYPE_NPC name: 'Ann' }",
                     more_entities),
        seen.mutable_snapshot()));
    town_->Apply(seen);
  }

  // The commands of one kind that the next seconds bring.
  std::vector<v1::Command> Next(v1::Command::ActionCase kind, double seconds) {
    town_->Apply(input::Advance{town_->now() + absl::Seconds(seconds)});
    std::vector<v1::Command> commands = town_->TakeCommands();
    std::erase_if(commands,
                  [&](const auto& one) { return one.action_case() != kind; });
    return commands;
  }

  void Assign(absl::string_view goal) {
    ASSERT_OK(Calls(*town_).AssignGoal("Ann", goal));
  }

  std::string MistakeIn(absl::string_view looks) {
    return std::string(Load(looks).status().message());
  }

  ScratchFolder folder_;
  std::unique_ptr<Simulation> town_;
};

TEST_F(LooksTest, AGoodIsMadeInItsShape) {
  ASSERT_NO_FATAL_FAILURE(Open(kMug));
  Assign("Pot()");
  const v1::Prop prop = Next(v1::Command::kMake, 1).at(0).make().prop();
  ASSERT_THAT(prop.pieces(), SizeIs(3));
  EXPECT_EQ(prop.pieces(0).colour(), 0xff0000);
  EXPECT_EQ(prop.pieces(0).hollow(), 0.8);
  EXPECT_EQ(prop.pieces(2).form(), v1::FORM_RING);
  // It leans from its foot.
  EXPECT_NEAR(prop.pieces(2).centre().x(), 0.01, 1e-9);
  EXPECT_NEAR(prop.pieces(2).centre().y(), -0.05, 1e-9);
  EXPECT_NEAR(prop.pieces(2).centre().z(), 0.1, 1e-9);
  EXPECT_NEAR(prop.handhold().point().z(), 0.1, 1e-9);
}

TEST_F(LooksTest, AFurnishedGoodHasItsShapeWhereItStands) {
  folder_.Write("world.toml", R"(
ground = { size = [32, 32], height = 20.5 }
objects.mug = { kind = "mug", at = [128, 128, 1], facing = "north", size = [0.1, 0.2, 0.2], portable = true }
)");
  ASSERT_OK_AND_ASSIGN(const auto scenario, Load(kMug));
  const v1::Furniture mug = bridge::FurnishingOf(*scenario)->furniture(0);
  ASSERT_THAT(mug.pieces(), SizeIs(3));
  EXPECT_NEAR(mug.pieces(1).centre().x(), 127.95, 1e-6);
  EXPECT_NEAR(mug.handhold().point().z(), 21.6, 1e-6);
}

TEST_F(LooksTest, AToolIsInTheHandWhileItsActivityLasts) {
  ASSERT_NO_FATAL_FAILURE(Open(""));
  Assign("Forge()");
  const v1::Wield hammer = Next(v1::Command::kWield, 1).at(0).wield();
  EXPECT_EQ(hammer.tool(), "hammer");
  EXPECT_EQ(hammer.body_part(), "right_hand");
  EXPECT_THAT(hammer.prop().pieces(), SizeIs(2));
  EXPECT_THAT(Next(v1::Command::kWield, 3), IsEmpty());
  EXPECT_EQ(Next(v1::Command::kWield, 3).at(0).wield().tool(), "");
}

TEST_F(LooksTest, AHandThatHoldsAGoodGetsNoTool) {
  constexpr absl::string_view kHeld =
      "entities { id: 'm' type: ENTITY_TYPE_OBJECT kind: 'mug' portable: true "
      "holder_id: 'a' }";
  ASSERT_NO_FATAL_FAILURE(Open("", kHeld));
  Assign("Forge()");
  EXPECT_THAT(Next(v1::Command::kWield, 1), IsEmpty());

  ASSERT_NO_FATAL_FAILURE(Open("tools.hammer.hand = 'Left'", kHeld));
  Assign("Forge()");
  EXPECT_EQ(Next(v1::Command::kWield, 1).at(0).wield().body_part(),
            "left_hand");
}

TEST_F(LooksTest, AnActivityRepeatsItsSoundAndAPlanPlaysOneOnce) {
  ASSERT_NO_FATAL_FAILURE(Open(""));
  Assign("Forge()");
  Assign("Ring()");
  std::vector<std::string> sounds;
  for (const v1::Command& command : Next(v1::Command::kPlaySound, 10)) {
    const v1::PlaySound& sound = command.play_sound();
    sounds.push_back(absl::StrCat(sound.name(), sound.repeat() ? " on" : "",
                                  sound.stop() ? " off" : ""));
  }
  EXPECT_THAT(sounds, ElementsAre("Clang on", "Clang off", "big bell"));
}

TEST_F(LooksTest, ACharactersLookComesBeforeItsRolesAndEveryones) {
  ASSERT_NO_FATAL_FAILURE(Open(R"(
look = { skin = "#000001", hair = "#000001", clothes = "#000001", hem = "ankle", male.hem = "Knee" }
roles.Smith.look = { hair = "#000002", clothes = "#000002" }
cast.tim.look = { clothes = "#000003" }
)"));
  const v1::Appearance tim =
      Next(v1::Command::kSpawn, 1).at(0).spawn().appearance();
  EXPECT_EQ(tim.skin(), 1);
  EXPECT_EQ(tim.hair(), 2);
  EXPECT_EQ(tim.clothes(), 3);
  EXPECT_EQ(tim.hem(), v1::HEM_KNEE);
  EXPECT_FALSE(tim.has_trousers());
}

TEST_F(LooksTest, AChildHasAChildsHeightAndWeight) {
  ASSERT_NO_FATAL_FAILURE(Open(""));
  const v1::Appearance tim =
      Next(v1::Command::kSpawn, 1).at(0).spawn().appearance();
  EXPECT_NEAR(tim.height_cm(), 128, 5);
  EXPECT_NEAR(tim.weight_kg(), 26, 4);
}

TEST_F(LooksTest, EachGetsOneOfTheChoicesAndKeepsIt) {
  ASSERT_OK_AND_ASSIGN(const auto scenario,
                       Load("look.hem = ['knee', 'calf', 'ankle']"));
  const auto hem_of = [&](const std::string& name) {
    return LookOf(scenario->cast[0], name, *scenario).appearance().hem();
  };
  std::set<v1::Hem> hems;
  for (int district = 2; district < 30; ++district) {
    hems.insert(hem_of(absl::StrCat("Ann-", district)));
    EXPECT_EQ(hem_of(absl::StrCat("Ann-", district)),
              hem_of(absl::StrCat("ANN-", district)));
  }
  EXPECT_THAT(hems, ElementsAre(v1::HEM_KNEE, v1::HEM_CALF, v1::HEM_ANKLE));
}

TEST_F(LooksTest, AReloadDressesThoseWhoHaveAppeared) {
  ASSERT_NO_FATAL_FAILURE(Open(""));
  Next(v1::Command::kDress, 1);
  ASSERT_OK_AND_ASSIGN(auto edited, Load("look.sleeves = 'long'"));
  town_->Apply(input::Reload{edited});
  const std::vector<v1::Command> orders = Next(v1::Command::kDress, 1);
  ASSERT_THAT(orders, SizeIs(1));
  EXPECT_EQ(orders[0].character(), "Ann");
  EXPECT_EQ(orders[0].dress().appearance().sleeves(), v1::SLEEVES_LONG);
}

TEST_F(LooksTest, ThePageShowsPoseSignAndStature) {
  ASSERT_NO_FATAL_FAILURE(Open(""));
  const auto figure = [&](int index) {
    return bridge::DrawFrame(bridge::Glimpse::Of(*town_)).people(index);
  };
  Assign("Forge()");
  Assign("Nap()");
  Next(v1::Command::kWield, 1);
  EXPECT_EQ(figure(0).pose(), "working");
  EXPECT_EQ(figure(0).sign(), "H");
  EXPECT_EQ(figure(0).stature(), 0);
  EXPECT_NEAR(figure(1).stature(), 0.8, 0.05);

  v1::Observation seated;
  seated.mutable_result()->set_command_id(
      Next(v1::Command::kSit, 6).at(0).id());
  seated.mutable_result()->set_outcome(v1::OUTCOME_DONE);
  EXPECT_EQ(figure(0).pose(), "sitting");
  town_->Apply(seated);
  Next(v1::Command::kSit, 1);
  EXPECT_EQ(figure(0).pose(), "lying");
  EXPECT_EQ(figure(0).sign(), "");
}

TEST_F(LooksTest, MistakesAreNamedWithTheirPlace) {
  const std::pair<const char*, const char*> cases[] = {
      {"cast.Anne.look.hem = 'knee'", "did you mean `Ann`"},
      {"roles.smyth.look = {}", "one of the scenario's roles"},
      {"goods.jug.parts = [{ size = [1, 1, 1] }]", "the scenario's goods"},
      {"activities.forj.sign = 'x'", "the scenario's activities"},
      {"activities.doze.tool = 'hamer'", "did you mean `hammer`"},
      {"look.skin = 'pink'", "#rrggbb"},
      {"look.beard = 'goatee'", "moustache"},
      {"look.hem = []", "at least one"},
      {"look.sleves = 'long'", "sleeves"},
      {"cast.Ann.age = 9", "age"},
      {"goods.mug.grip = [0, 0, 1]", "`parts` beside `grip`"},
      {"tools.a.parts = [{ shape = 'sphere', size = [1, 1, 1], taper = 1 }]",
       "taper"},
      {"tools.a.parts = [{ size = [1, 1, 1], count = 32, every = [1, 0] },"
       " { size = [1, 1, 1] }]",
       "at most 32 prims"},
      {"look = [", ""}};
  for (const auto& [text, words] : cases) {
    EXPECT_THAT(MistakeIn(text),
                testing::AllOf(HasSubstr("looks.toml:1:"), HasSubstr(words)))
        << text;
  }
}

TEST(ShippedLooksTest, EveryGoodHasAShape) {
  for (const char* folder :
       {"scenarios/agora", "scenarios/mill", "scenarios/harbour"}) {
    ASSERT_OK_AND_ASSIGN(const auto scenario, LoadScenario(folder, "library"));
    EXPECT_THAT(scenario->settings.Get<Appearances>().goods,
                SizeIs(scenario->goods.size()))
        << folder;
  }
}

}  // namespace
}  // namespace agora::agents

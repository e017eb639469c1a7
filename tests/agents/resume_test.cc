// What a region has after it was saved, written, read and restored.

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "bridge/store/store.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/bridge/store/market.h"
#include "tests/support/scratch_folder.h"

namespace agora::bridge {
namespace {

using agents::SavedRegion;
using agents::Simulation;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;
using ::testing::UnorderedElementsAreArray;

constexpr absl::Duration kMonth = absl::Hours(30 * 24);

class ResumeTest : public testing::Test {
 protected:
  ResumeTest() {
    std::filesystem::copy(kMarket, scenario_.path(),
                          std::filesystem::copy_options::recursive);
  }

  Simulation& simulation() { return town_->simulation(); }
  v1::Agent Agent(const char* name) {
    return *simulation().inspector().GetAgent(name);
  }

  void Do(const char* agent, const char* goal) {
    ASSERT_OK(agents::Calls(simulation()).AssignGoal(agent, goal));
    town_->RunUntil(town_->now() + absl::Minutes(1));
  }

  std::string Say(const char* visitor, const char* text) {
    return agents::Calls(simulation()).Talk("Bob", visitor, text).value();
  }

  void Edit(const char* file, const char* from, const char* to) {
    const std::string text = ReadFile(scenario_.path() / file).value();
    ASSERT_THAT(text, HasSubstr(from));
    scenario_.Write(file, absl::StrReplaceAll(text, {{from, to}}));
  }

  SavedRegion SaveAndRead() {
    simulation().Apply(agents::input::Date{date_, kMonth});
    EXPECT_OK(Store::Open(data_.path())
                  .value()
                  ->Write({{"a", simulation().inspector().Save()}}));
    return Store::Open(data_.path()).value()->Read().at("a");
  }

  void Restart() {
    town_ =
        EmbeddedRun::Resume(PlanOf(scenario_.path()), 1, SaveAndRead()).value();
  }

  // Of the events of this kind since the last call.
  std::vector<std::string> Reasons(const char* kind) {
    std::vector<std::string> reasons;
    for (const v1::Event& event : simulation().TakeEvents()) {
      if (event.kind() == kind) reasons.push_back(event.reason());
    }
    return reasons;
  }

  std::string FileBytes() {
    SaveAndRead();
    return ReadFile(data_.path() / Store::kFileName).value();
  }

  ScratchFolder scenario_;
  ScratchFolder data_;
  absl::Time date_ = absl::FromUnixSeconds(1'800'000'000);
  std::unique_ptr<EmbeddedRun> town_ = OpenMarket();
};

TEST_F(ResumeTest, AgentsAndClockGoOnAsTheyWere) {
  Do("Bob", "Pick()");
  Do("Ann", "Rest()");
  ASSERT_OK(agents::Calls(simulation()).Remember("Bob", "Zeno", "owes", "0.1"));
  ASSERT_OK(agents::Calls(simulation()).SetReserve("Bob", "water", 0.625));
  const std::vector<v1::Agent> before = {Agent("Ann"), Agent("Bob")};
  const absl::Duration time = town_->now();
  const double days = simulation().inspector().ClockDays();

  Restart();
  EXPECT_EQ(town_->now(), time);
  EXPECT_NEAR(simulation().inspector().ClockDays(), days, 1e-9);
  EXPECT_THAT(Agent("Bob").memory(),
              ElementsAre("picked(Bob,fig-1)", "owes(Zeno,0.1)"));
  for (const v1::Agent& old : before) {
    const v1::Agent agent = Agent(old.name().c_str());
    EXPECT_EQ(agent.money(), old.money());
    EXPECT_NEAR(agent.needs(0).amount(), old.needs(0).amount(), 1e-9);
    EXPECT_NEAR(agent.position().x(), old.position().x(), 0.01);
    EXPECT_NEAR(agent.position().y(), old.position().y(), 0.01);
    EXPECT_THAT(agent.holdings(), UnorderedElementsAreArray(old.holdings()));
  }
  town_->RunUntil(time + absl::Seconds(5));
  EXPECT_EQ(Agent("Ann").goal(), "Rest()");
}

TEST_F(ResumeTest, FewEventsAreNoChangeToSaveYetNoIdComesTwice) {
  Do("Ann", "Rest()");
  const agents::Record before = SaveAndRead().records.at({.kind = "events"});
  Do("Bob", "Pick()");
  EXPECT_TRUE(SaveAndRead().records.at({.kind = "events"}) == before);

  const uint64_t last = simulation().TakeEvents().back().id();
  Restart();
  Do("Bob", "Pick()");
  EXPECT_GT(simulation().TakeEvents().front().id(), last);
}

TEST_F(ResumeTest, NoSaveHoldsHalfOfATrade) {
  std::set<std::string> states;
  for (int step = 0; step < 200; ++step) {
    town_->RunUntil(town_->now() + absl::Milliseconds(50));
    const SavedRegion saved = simulation().inspector().Save();
    ExpectWholeTrades(saved);
    states.insert(saved.things.at("jug").holder +
                  saved.things.at("cup").holder);
    if (step % 37 == 36) Restart();
  }
  EXPECT_THAT(states, SizeIs(4));
}

TEST_F(ResumeTest, MadeUpNamesKeepTheirMeaning) {
  for (int i = 0; i < 3; ++i) Do("Bob", "Pick()");
  Do("Bob", "Eat(fig-1)");
  Do("Bob", "Eat(fig-3)");
  Restart();
  Restart();
  Do("Bob", "Pick()");
  EXPECT_THAT(Agent("Bob").holdings(),
              testing::IsSupersetOf({"fig-2", "fig-4"}));
  const SavedRegion saved = simulation().inspector().Save();
  EXPECT_NE(saved.things.at("fig-2").body_part,
            saved.things.at("fig-4").body_part);
}

TEST_F(ResumeTest, RealRegionDecidesWhatExistsAndWhoHoldsIt) {
  Do("Bob", "Pick()");
  Do("Bob", "Pick()");
  const SavedRegion saved = SaveAndRead();
  Simulation minds(PlanOf(kMarket).scenario, {});
  minds.Apply(agents::input::Restart{minds.inspector().scenario(),
                                     std::make_shared<SavedRegion>(saved)});
  EXPECT_THAT(minds.inspector().Save().things, SizeIs(saved.things.size()));

  v1::Observation seen;
  for (const std::string& id :
       {std::string("new"), saved.things.at("fig-2").id}) {
    v1::Entity& fig = *seen.mutable_snapshot()->add_entities();
    fig.set_id(id);
    fig.set_kind("fig");
    fig.set_portable(true);
  }
  minds.Apply(agents::input::Link{});
  minds.Apply(seen);
  const SavedRegion now = minds.inspector().Save();
  ASSERT_THAT(now.things, ElementsAre(Key("fig-2"), Key("fig-3")));
  EXPECT_EQ(now.things.at("fig-3").id, "new");
  EXPECT_EQ(now.things.at("fig-2").holder, "");

  minds.Apply(agents::input::Advance{minds.now()});
  const std::vector<v1::Command> spawns = minds.TakeCommands();
  ASSERT_THAT(spawns, SizeIs(2));
  for (const v1::Command& command : spawns) {
    EXPECT_EQ(command.spawn().position().x(),
              saved.agents.at(command.character()).place->position.x);
  }
}

TEST_F(ResumeTest, EditedScenarioKeepsWhatStillApplies) {
  Do("Bob", "Eat(cake)");
  Do("Bob", "Pick()");
  ASSERT_OK(agents::Calls(simulation()).SetReserve("Bob", "water", 0.5));
  ASSERT_OK(agents::Calls(simulation()).AssignGoal("Bob", "Pick()"));
  const double days = simulation().inspector().ClockDays();
  Edit("scenario.toml", "cast.Ann", "cast.Cy");
  Edit("scenario.toml", "cast.Bob", "cast.BOB");
  Edit("scenario.toml", "hourly =", "capacity = 8\nhourly =");
  Edit("market.pdl", "Pick", "Pluck");
  Edit("world.toml", "[objects.jug]",
       "[objects.bowl]\nkind = 'ware'\nat = [9, 9]\nsize = [1, 1, 1]\n"
       "portable = true\n[objects.jug]");

  Restart();
  EXPECT_NEAR(simulation().inspector().ClockDays(), days, 1e-9);
  EXPECT_EQ(Agent("Bob").needs(0).amount(), 4);
  EXPECT_THAT(Agent("Bob").holdings(), Contains("fig-1"));
  EXPECT_THAT(Agent("Bob").memory(), SizeIs(1));
  EXPECT_EQ(Agent("Cy").needs(0).amount(), 8);
  const SavedRegion saved = SaveAndRead();
  EXPECT_THAT(simulation().inspector().ListAgents(), SizeIs(2));
  EXPECT_THAT(
      Agent("Bob").goal_queue(),
      Not(Contains(testing::Property(&v1::QueuedGoal::motive, "assigned"))));
  EXPECT_THAT(saved.things,
              UnorderedElementsAre(Key("square"), Key("bowl"), Key("jug"),
                                   Key("cup"), Key("lamp"), Key("fig-1")));
}

TEST_F(ResumeTest, MisspeltCharacterComesBackWholeWhenMended) {
  Do("Bob", "Pick()");
  Say("Zoe", "I like olives");
  ASSERT_OK(agents::Calls(simulation()).SetReserve("Bob", "water", 0.5));
  ASSERT_OK(agents::Calls(simulation()).AssignGoal("Bob", "Rest()"));
  Edit("scenario.toml", "money = 10", "money = 77");
  const v1::Agent before = Agent("Bob");

  Edit("scenario.toml", "cast.Bob", "cast.Bbo");
  town_->Rebuild(PlanOf(scenario_.path()));
  EXPECT_THAT(Reasons("dormant"), ElementsAre(HasSubstr("character Bob")));
  Restart();
  date_ += kMonth - absl::Seconds(1);
  Restart();
  EXPECT_THAT(Reasons("dormant"), IsEmpty());

  Edit("scenario.toml", "cast.Bbo", "cast.Bob");
  Restart();
  EXPECT_THAT(Reasons("revived"), ElementsAre(HasSubstr("of Bob")));
  EXPECT_EQ(Agent("Bob").money(), before.money());
  EXPECT_THAT(Agent("Bob").memory(), ElementsAre("picked(Bob,fig-1)"));
  EXPECT_NEAR(Agent("Bob").needs(0).amount(), 0.5, 1e-6);
  town_->RunUntil(town_->now() + absl::Seconds(5));
  EXPECT_EQ(Agent("Bob").goal(), "Rest()");
}

TEST_F(ResumeTest, MisspeltReserveTextTaskAndBotComeBack) {
  Edit("market.pdl", "picked([SELF], [fig])", "picked([SELF], \"ripe\")");
  Restart();
  Do("Bob", "Pick()");
  Say("Zoe", "I like olives");
  ASSERT_OK(agents::Calls(simulation()).SetReserve("Bob", "water", 0.5));
  ASSERT_OK(agents::Calls(simulation()).AssignGoal("Bob", "Fetch(jug)"));
  const auto rename = [&](const char* end, const char* new_end) {
    for (const auto& [file, word] : {std::pair("market.pdl", "ripe"),
                                     {"market.pdl", "Fetch"},
                                     {"scenario.toml", "water"},
                                     {"scenario.toml", "trader"}}) {
      Edit(file, absl::StrCat(word, end).c_str(),
           absl::StrCat(word, new_end).c_str());
    }
    const std::filesystem::path bot = scenario_.path() / "bots/trader";
    std::filesystem::rename(bot.string() + end, bot.string() + new_end);
    Restart();
  };

  rename("", "x");
  EXPECT_THAT(Agent("Bob").memory(), IsEmpty());
  EXPECT_THAT(Reasons("dormant"), Contains(HasSubstr("reserve water of Bob")));
  Restart();
  rename("x", "");
  EXPECT_THAT(Agent("Bob").memory(), SizeIs(1));
  EXPECT_NEAR(Agent("Bob").needs(0).amount(), 0.5, 1e-6);
  EXPECT_EQ(Agent("Bob").goal_queue(0).goal(), "Fetch(jug)");
  EXPECT_EQ(Say("Zoe", "What do I like?"), "olives");
}

TEST_F(ResumeTest, AFreshVisitReachesADormantPurse) {
  Edit("scenario.toml", "money = 10", "money = 77");
  Edit("scenario.toml", "cast.Bob", "cast.Bbo");
  Restart();
  ASSERT_OK(
      agents::Calls(simulation()).Make(v1::StartFreshVisitRequest()).status);
  Edit("scenario.toml", "cast.Bbo", "cast.Bob");
  Restart();
  EXPECT_EQ(Agent("Bob").money(), 77);
  Edit("scenario.toml", "money = 77", "money = 5");
  Restart();
  EXPECT_EQ(Agent("Bob").money(), 77);
}

TEST_F(ResumeTest, WhatIsDormantExpiresAndForgetsVisitors) {
  Do("Bob", "Pick()");
  Say("Zoe", "I come from Timbuktu");
  Say("Max", "I like quinces");
  Edit("scenario.toml", "cast.Bob", "cast.Bbo");
  Restart();
  EXPECT_THAT(FileBytes(), HasSubstr("Timbuktu"));
  EXPECT_TRUE(agents::Calls(simulation()).ForgetVisitor("Zoe"));
  EXPECT_THAT(FileBytes(), Not(HasSubstr("Timbuktu")));
  EXPECT_THAT(FileBytes(), HasSubstr("quinces"));

  EXPECT_THAT(SaveAndRead().agents, Contains(Key("Bob")));
  date_ += kMonth + absl::Seconds(1);
  EXPECT_THAT(SaveAndRead().agents, Not(Contains(Key("Bob"))));
}

TEST_F(ResumeTest, FreshVisitThatWasPausedPutsGoodsBackAfterARestart) {
  Do("Bob", "Pick()");
  agents::Calls(simulation()).Make(v1::PauseRequest());
  agents::Calls(simulation()).Make(v1::StartFreshVisitRequest());
  Restart();
  Restart();
  agents::Calls(simulation()).Make(v1::ResumeRequest());
  town_->RunUntil(town_->now() + absl::Seconds(1));
  EXPECT_THAT(Agent("Bob").holdings(), IsEmpty());
  EXPECT_THAT(SaveAndRead().things, Not(Contains(Key("fig-1"))));

  Do("Bob", "Pick()");
  Restart();
  town_->RunUntil(town_->now() + absl::Seconds(1));
  EXPECT_THAT(Agent("Bob").holdings(), Contains("fig-2")) << "only once";
}

TEST_F(ResumeTest, AnotherScenariosRegionIsRefused) {
  Edit("scenario.toml", "cast.Ann", "cast.Cy");
  Edit("scenario.toml", "cast.Bob", "cast.Di");
  EXPECT_THAT(EmbeddedRun::Resume(PlanOf(scenario_.path()), 1, SaveAndRead()),
              FailsWith("another scenario"));
}

TEST_F(ResumeTest, DialogsGoOn) {
  Say("Zoe Quill", "I like olives");
  Say("Zoe Quill", "I come from Zürich");
  Restart();
  EXPECT_EQ(Say("zoe quill", "What do I like?"), "olives");
  EXPECT_EQ(Say("Zoe Quill", "Where am I from?"), "Zürich");
  EXPECT_EQ(Say("Max", "Where am I from?"), "Who knows?");
}

TEST_F(ResumeTest, VisitorsExpireFromTheFile) {
  Say("Zoe", "I come from Timbuktu");
  Restart();
  date_ += kMonth / 2;
  Say("Max", "I like quinces");
  Restart();
  EXPECT_THAT(FileBytes(), HasSubstr("Timbuktu"));

  date_ += kMonth / 2;
  EXPECT_THAT(FileBytes(), Not(HasSubstr("Timbuktu")));
  EXPECT_THAT(Agent("Bob").memory(), IsEmpty());
  EXPECT_EQ(Say("Max", "What do I like?"), "quinces");
}

TEST_F(ResumeTest, AvatarIsKeptOnlyIfAnsweredAndIsForgottenByName) {
  const v1::Vector at = Agent("Bob").position();
  ASSERT_OK_AND_ASSIGN(const std::string zoe,
                       town_->body().AddVisitor("Zoe Quill", {at.x(), at.y()}));
  ASSERT_OK_AND_ASSIGN(const std::string max,
                       town_->body().AddVisitor("Max Plume", {34, 34}));
  ASSERT_OK(town_->body().SayAsVisitor(zoe, "Bob, I come from Timbuktu"));
  ASSERT_OK(town_->body().SayAsVisitor(max, "I like quinces"));
  town_->RunUntil(town_->now() + absl::Seconds(1));
  EXPECT_EQ(absl::c_count_if(SaveAndRead().records,
                             [](const auto& record) {
                               return record.first.kind == "visitor";
                             }),
            1);
  EXPECT_THAT(FileBytes(), HasSubstr("Timbuktu"));
  EXPECT_THAT(FileBytes(), Not(HasSubstr("quinces")));
  EXPECT_THAT(FileBytes(), Not(HasSubstr("Plume")));

  Restart();
  agents::Calls(simulation()).ForgetVisitor("Someone Else");
  EXPECT_THAT(Agent("Bob").memory(), SizeIs(2));
  agents::Calls(simulation()).ForgetVisitor("ZOE QUILL");
  EXPECT_THAT(FileBytes(), Not(HasSubstr("Timbuktu")));
  EXPECT_THAT(FileBytes(), Not(HasSubstr("visitor-")));
}

}  // namespace
}  // namespace agora::bridge

#include "tests/agents/village.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/load_scenario.h"
#include "agents/space/messages.h"
#include "base/status_macros.h"
#include "tests/agents/calls.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

constexpr absl::string_view kVillageSettings = R"(
title = "Village"
start = "green"
clock = { day_hours = 0.6666666666666666 }
goods.apple = { display_name = "red apple", properties = { price = 2 } }
goods.anvil = { properties = { weight = 40 } }
installations.forge = { only_for = ["smith"] }
roles.smith = {}
roles.peasant = {}
cast.Ann = { role = "smith", sex = "female", money = 10 }
cast.Bob = { role = "peasant", sex = "male", money = 10 }
cast.Cy = { role = "peasant", sex = "male", money = 10, display_name = "Cyril" }
)";

constexpr absl::string_view kVillageWorld = R"(
ground = { size = [48, 48] }
locations.green = { at = [128, 128], size = [6, 6] }
locations.meadow = { at = [114, 114], size = [6, 6] }
kinds.well = { size = [1, 1, 1], stand_at.rim = [[1.3, 0]] }
kinds.forge = { size = [1, 1, 1], stand_at.work = [[1.3, 0]] }
kinds.chest = { size = [1, 1, 1], stand_at.front = [[1.3, 0]] }
kinds.tree = { size = [1, 1, 3], put_at.branch = [[0, 0.7, 2], [0, -0.7, 2]] }
kinds.table = { size = [1, 2, 1], put_at.shelf = [[0, 0.5, 1], [0, -0.5, 1]] }
kinds.apple = { size = [0.1, 0.1, 0.1], portable = true }
scenery.vault = { at = [142, 114], size = [8, 8, 4], parts = [
  { shape = "building", size = [8, 8, 4] }] }

[objects]
well = { kind = "well", at = [140, 128] }
forge = { kind = "forge", at = [116, 128] }
table = { kind = "table", at = [128, 138] }
tree = { kind = "tree", at = [140, 142] }
chest = { kind = "chest", at = [142, 114] }
windfall = { kind = "apple", at = [128, 138.5, 1] }
)";

absl::StatusOr<bridge::TownPlan> PlanVillage(absl::string_view pdl,
                                             absl::string_view toml) {
  const ScratchFolder folder;
  // As an import, the test's tables merge with the usual ones key by key.
  folder.Write("scenario.toml",
               absl::StrCat("import = ['test']", kVillageSettings));
  folder.Write("library/test.toml", toml);
  folder.Write("library/test.pdl", pdl);
  folder.Write("world.toml", kVillageWorld);
  ASSIGN_OR_RETURN(auto scenario,
                   LoadScenario(folder.path(), folder.path() / "library"));
  return bridge::TownPlan::Create(std::move(scenario));
}

}  // namespace

void Village::Start(absl::string_view pdl, absl::string_view toml) {
  ASSERT_OK_AND_ASSIGN(plan_, PlanVillage(pdl, toml));
  town_ = std::make_unique<bridge::EmbeddedRun>(plan_, /*seed=*/1);
  Run(1);
}

std::string Village::Mistakes(absl::string_view pdl, absl::string_view toml) {
  return std::string(PlanVillage(pdl, toml).status().message());
}

void Village::Reload(absl::string_view pdl, absl::string_view toml) {
  ASSERT_OK_AND_ASSIGN(plan_, PlanVillage(pdl, toml));
  town_->Rebuild(plan_);
}

void Village::Restart() {
  Run(0);
  ASSERT_OK_AND_ASSIGN(
      town_, bridge::EmbeddedRun::Resume(plan_, /*seed=*/2,
                                         simulation().inspector().Save()));
}

std::vector<v1::Event> Village::AllEvents(absl::string_view kind) const {
  std::vector<v1::Event> found;
  for (const v1::Event& event : events_) {
    if (event.kind() == kind) found.push_back(event);
  }
  return found;
}

std::string Village::Query(absl::string_view expression,
                           absl::string_view agent) {
  const auto result = simulation().inspector().Query(agent, expression);
  return result.ok() ? result->value : result.status().ToString();
}

void Village::Play(const std::vector<std::string>& scripts, double seconds,
                   absl::string_view more_pdl, absl::string_view toml) {
  const std::string agents[] = {"Ann", "Bob", "Cy"};
  std::string pdl(more_pdl);
  for (size_t i = 0; i < scripts.size(); ++i) {
    absl::StrAppend(&pdl, "\naction ", agents[i], "Acts() { plan {\n",
                    scripts[i], "\n} }\naction ", agents[i], "_() { plan { ",
                    agents[i], "Acts() else { say \"failed\" } } }");
  }
  ASSERT_NO_FATAL_FAILURE(Start(pdl, toml));
  for (size_t i = 0; i < scripts.size(); ++i)
    Assign(agents[i], agents[i] + "_()");
  Run(seconds);
}

void Village::Run(double seconds) {
  town_->RunUntil(town_->now() + absl::Seconds(seconds));
  for (v1::Event& event : simulation().TakeEvents()) {
    events_.push_back(std::move(event));
  }
}

void Village::Assign(absl::string_view agent, absl::string_view goal) {
  ASSERT_OK(Calls(simulation()).AssignGoal(agent, goal));
}

void Village::SetReserve(absl::string_view agent, absl::string_view reserve,
                         double fraction) {
  ASSERT_OK(Calls(simulation()).SetReserve(agent, reserve, fraction));
}

void Village::RemoveObject(absl::string_view name) {
  ASSERT_OK(body().RemoveObject(Entity(name).id()));
}

std::vector<v1::Event> Village::Events(absl::string_view kind,
                                       absl::string_view agent) const {
  std::vector<v1::Event> found;
  for (const v1::Event& event : events_) {
    if (event.kind() == kind && event.agent() == agent) found.push_back(event);
  }
  return found;
}

std::vector<std::string> Village::Names(absl::string_view kind,
                                        absl::string_view agent) const {
  std::vector<std::string> names;
  for (const v1::Event& event : Events(kind, agent))
    names.push_back(event.name());
  return names;
}

std::vector<std::string> Village::Said(absl::string_view agent) const {
  std::vector<std::string> lines;
  for (const v1::Event& event : Events("said", agent))
    lines.push_back(event.text());
  return lines;
}

std::string Village::Failure(absl::string_view agent) const {
  const std::vector<v1::Event> failures = Events("action_failed", agent);
  return failures.empty() ? "" : failures[0].reason();
}

v1::Agent Village::Agent(absl::string_view name) {
  return simulation().inspector().GetAgent(name).value();
}

v1::Entity Village::Entity(absl::string_view name) {
  for (const v1::Entity& entity : simulation().inspector().ListEntities()) {
    if (entity.name() == name) return entity;
  }
  return {};
}

Vec3 Village::Position(absl::string_view name) {
  return FromMessage(Entity(name).position());
}

}  // namespace agora::agents

#include "tests/agents/features/talk/visit.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/load_scenario.h"
#include "agents/space/messages.h"
#include "tests/agents/calls.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

constexpr absl::string_view kSettings = R"(
import = ["test"]
title = "Yard"
goods.jug = { display_name = "clay jug", properties = { price = 2.5 } }
goods.cup = { properties = { price = 1 } }
roles.keeper = { bot = "plain" }
cast.Ann = { role = "keeper", sex = "female", start = "west_mark" }
cast.Bob = { role = "keeper", sex = "male", start = "east_mark" }
)";

constexpr absl::string_view kWorld = R"(
ground = { size = [64, 64] }
locations.west_mark = { at = [128, 128], size = [0.3, 0.3] }
locations.east_mark = { at = [131, 128], size = [0.3, 0.3] }
objects.well = { kind = "well", at = [140, 128], size = [1, 1, 1] }
objects.tower = { kind = "tower", at = [128, 144], size = [4, 4, 9], display_name = "Old Keep" }
objects.gate = { kind = "gate", at = [122, 146], size = [1, 1, 2] }
)";

constexpr absl::string_view kPhrases = R"(
[phrases]
default_reply = "Eh, [visitor]?"
time_up = "Time is up, [visitor]."
called_away = "Sorry, [visitor]: [reason]."
busy = "Not now."
failed = "No luck."
and = "und"
decimal_mark = ","
)";

}  // namespace

std::string Category(absl::string_view pattern, absl::string_view reply) {
  return absl::StrCat("<category><pattern>", pattern, "</pattern><template>",
                      reply, "</template></category>\n");
}

absl::StatusOr<std::shared_ptr<const Scenario>> LoadYard(const Yard& yard) {
  const ScratchFolder folder;
  folder.Write("scenario.toml", kSettings);
  folder.Write("library/test.toml", yard.settings);
  folder.Write("library/test.pdl", yard.pdl);
  folder.Write("world.toml", kWorld);
  folder.Write("talk.toml",
               absl::StrCat(yard.talk, kPhrases, "[replies]\n", yard.replies));
  folder.Write(
      "bots/plain/plain.aiml",
      absl::StrCat("<aiml>\n", yard.aiml, Category("^ HELLO ^", "Good day."),
                   Category("BYE", "Farewell.<leave/>"),
                   Category("OFFER", "Would you like one?"), "</aiml>"));
  folder.Write("bots/other/other.aiml",
               absl::StrCat("<aiml>\n", yard.other_aiml, "</aiml>"));
  return LoadScenario(folder.path(), folder.path() / "library");
}

void Visit::Open(const Yard& yard) { Open(LoadYard(yard), 0); }

void Visit::OpenFolder(const std::filesystem::path& folder, int population) {
  Open(LoadScenario(folder, "library"), population);
}

void Visit::Open(absl::StatusOr<std::shared_ptr<const Scenario>> scenario,
                 int population) {
  ASSERT_OK(scenario);
  ASSERT_OK_AND_ASSIGN(
      bridge::TownPlan plan,
      bridge::TownPlan::Create(*std::move(scenario), population));
  plan.patience.words = reply_patience_;
  town_ = std::make_unique<bridge::EmbeddedRun>(plan, /*seed=*/1);
  events_.clear();
  Run(2);
}

std::string Visit::Arrive(absl::string_view name, absl::string_view agent,
                          Vec3 offset) {
  const auto id = body().AddVisitor(name, Position(agent) + offset);
  EXPECT_OK(id);
  return id.value_or("");
}

void Visit::StepUpTo(const std::string& visitor, absl::string_view agent) {
  EXPECT_OK(body().MoveVisitor(visitor, Position(agent) + Vec3{0, -1}));
}

std::vector<std::string> Visit::Say(const std::string& visitor,
                                    absl::string_view text, v1::Volume volume) {
  EXPECT_OK(body().SayAsVisitor(visitor, text, volume));
  return Run(0.1);
}

std::vector<std::string> Visit::Run(double seconds) {
  town_->RunUntil(town_->now() +
                  absl::Milliseconds(std::lround(seconds * 1000)));
  std::vector<std::string> lines;
  for (v1::Event& event : simulation().TakeEvents()) {
    if (event.kind() == "said") {
      lines.push_back(absl::StrCat(event.agent(), "> ", event.text()));
    }
    events_.push_back(std::move(event));
  }
  return lines;
}

std::string Visit::Talk(absl::string_view agent, absl::string_view text,
                        absl::string_view visitor) {
  const auto reply = Calls(simulation()).Talk(agent, visitor, text);
  return reply.ok() ? *reply : reply.status().ToString();
}

std::vector<v1::Event> Visit::Events(absl::string_view kind,
                                     absl::string_view agent) const {
  std::vector<v1::Event> found;
  for (const v1::Event& event : events_) {
    if (event.kind() == kind && event.agent() == agent) found.push_back(event);
  }
  return found;
}

v1::Agent Visit::Agent(absl::string_view name) {
  const auto agent = simulation().inspector().GetAgent(name);
  EXPECT_OK(agent);
  return agent.value_or(v1::Agent());
}

v1::Entity Visit::Entity(absl::string_view name) {
  for (const v1::Entity& entity : simulation().inspector().ListEntities()) {
    if (entity.name() == name) return entity;
  }
  ADD_FAILURE() << "there is no " << name;
  return {};
}

Vec3 Visit::Position(absl::string_view name) {
  return FromMessage(Entity(name).position());
}

}  // namespace agora::agents

// A whole scenario, a bot's folder and a visitor's line.

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "agents/check/checks.h"
#include "agents/scenario/scenario.h"
#include "agents/space/messages.h"
#include "base/files.h"
#include "base/random.h"
#include "base/unicode.h"
#include "bridge/embedded/embedded_run.h"
#include "dialog/bot.h"
#include "gtest/gtest.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"
#include "tests/support/scratch_folder.h"

namespace agora::fuzz {
namespace {

bool IsUtf8(const std::string& text) {
  for (size_t at = 0; at < text.size();) {
    if (NextCharacter(text, at) < 0) return false;
  }
  return true;
}

// Has a visitor say `lines` next to an agent, or next to the first.
void Accost(bridge::EmbeddedRun& town, const std::string& agent,
            absl::Span<const std::string> lines) {
  town.RunUntil(town.now() + absl::Seconds(1));
  const std::vector<v1::Entity> all =
      town.simulation().inspector().ListEntities();
  const v1::Entity* near = nullptr;
  for (const v1::Entity& entity : all) {
    if (entity.type() != v1::ENTITY_TYPE_NPC) continue;
    if (near == nullptr || entity.name() == agent) near = &entity;
  }
  if (near == nullptr) return;
  const auto visitor = town.body().AddVisitor(
      "Zoe Quill", agents::FromMessage(near->position()) + Vec3{0, -1});
  if (!visitor.ok()) return;
  for (const std::string& line : lines) {
    town.body()
        .SayAsVisitor(*visitor, line, v1::VOLUME_UNSPECIFIED)
        .IgnoreError();
    town.RunUntil(town.now() + absl::Seconds(2));
  }
  // Anything else could not be sent.
  for (const v1::Event& event : town.simulation().TakeEvents()) {
    EXPECT_TRUE(IsUtf8(event.text())) << event.text();
  }
  town.simulation().inspector().Save();
}

void RunScenario(const std::string& input) {
  // A larger ground only takes longer to mesh.
  constexpr size_t kMostSamples = 2000;
  const ScratchFolder scratch;
  WriteFiles(Unbundle(input), scratch.path() / "town");
  const auto scenario = agents::LoadAndCheck(scratch.path() / "town", "library",
                                             agents::LostFiles::kWarn);
  if (!scenario.ok() || !(*scenario)->world ||
      (*scenario)->world->terrain.heights.size() > kMostSamples) {
    return;
  }
  const auto plan = bridge::TownPlan::Create(*scenario);
  if (!plan.ok()) return;
  bridge::EmbeddedRun town(*plan, /*seed=*/1);
  town.RunUntil(absl::Seconds(40));
  Accost(town, "", {"hello"});
}

Inputs ScenarioSeeds() {
  Inputs seeds;
  for (const char* folder :
       {"scenarios/starter", "scenarios/mill", "prolog/schoolyard",
        "tests/bridge/hamlet", "tests/bridge/store/market"}) {
    Files files = FilesIn(folder, 12'000);
    // Bots have a target of their own. One small file keeps each in being.
    for (auto& [name, text] : files) {
      if (!name.starts_with("bots/") || text.size() < 1000) continue;
      text = name.ends_with(".aiml")
                 ? "<aiml><category><pattern>*</pattern><template>Hm.</"
                   "template></category></aiml>"
                 : "";
    }
    seeds.push_back(Bundle(files));
  }
  return seeds;
}

// What is said to it is in the file `.lines`.
void RunBot(const std::string& input) {
  const ScratchFolder scratch;
  Files files = Unbundle(input);
  WriteFiles(files, scratch.path() / "bot");
  const auto bot = dialog::Bot::Load(scratch.path() / "bot");
  if (!bot.ok()) return;
  dialog::Session session;
  Random random(/*seed=*/1);
  int lines = 0;
  for (const absl::string_view line : absl::StrSplit(files[".lines"], '\n')) {
    if (++lines > 8) break;
    (*bot)->Respond(session, line, random, {.budget = {.steps = 20'000}});
  }
}

Inputs BotSeeds() {
  constexpr char kLines[] =
      "hello\nMy name is Zoe. Who are you?\nwo ist die Mühle\nyes\nwhat is a "
      "jug";
  Inputs seeds;
  for (const char* scenario :
       {"scenarios/starter", "scenarios/mill", "scenarios/agora",
        "tests/bridge/store/market"}) {
    for (const auto& folder :
         ListFolder(std::filesystem::path(scenario) / "bots")
             .value_or(std::vector<std::filesystem::path>())) {
      // A few files to a seed, since a small one runs more often.
      Files files;
      for (const auto& file : FilesIn(folder, 8000)) {
        if (absl::StrContains(file.second, "base:")) continue;
        files.insert(file);
        if (Bundle(files).size() < 3000) continue;
        files[".lines"] = kLines;
        seeds.push_back(Bundle(std::exchange(files, {})));
      }
      files[".lines"] = kLines;
      seeds.push_back(Bundle(files));
    }
  }
  seeds.push_back(ReadFile("tests/fuzz/every_tag.txt").value());
  return seeds;
}

bridge::TownPlan PlanOfShipped(const std::string& name) {
  return bridge::TownPlan::Create(
             agents::LoadScenario("scenarios/" + name, "library").value())
      .value();
}

// The name of a character of either town, and then what a visitor says.
void RunLine(const std::string& input) {
  static const bridge::TownPlan agora = PlanOfShipped("agora");
  static const bridge::TownPlan mill = PlanOfShipped("mill");
  // No link lets anything else through.
  if (!IsUtf8(input)) return;
  const std::vector<std::string> lines =
      absl::StrSplit(input, absl::MaxSplits('\n', 4));
  const agents::Scenario& german = *mill.scenario;
  const bool is_german =
      FindNamed(german.cast, german.symbols().Find(lines[0])) != nullptr;
  bridge::EmbeddedRun town(is_german ? mill : agora, /*seed=*/1);
  Accost(town, lines[0], absl::MakeSpan(lines).subspan(1));
}

Inputs LineSeeds() {
  Inputs seeds;
  for (const auto& [name, table] :
       FilesIn("tests/agents/features/talk/data", 100'000)) {
    for (const absl::string_view row : absl::StrSplit(table, '\n')) {
      const std::vector<std::string> cells = absl::StrSplit(row, '\t');
      if (cells.size() > 1) seeds.push_back(cells[0] + '\n' + cells[1]);
    }
  }
  return seeds;
}

}  // namespace

Target ScenarioTarget() { return {"scenario", RunScenario, ScenarioSeeds}; }
Target BotTarget() { return {"bot", RunBot, BotSeeds}; }
Target LineTarget() { return {"line", RunLine, LineSeeds}; }

}  // namespace agora::fuzz

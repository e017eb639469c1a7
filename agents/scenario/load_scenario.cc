#include "agents/scenario/load_scenario.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/needs/body.h"
#include "agents/scenario/check.h"
#include "agents/scenario/settings.h"
#include "agents/scenario/toml_table.h"
#include "agents/script/grammar.h"
#include "agents/talk/rules.h"
#include "base/status_macros.h"
#include "dialog/bot.h"
#include "planner/name.h"
#include "planner/pdl/reader.h"

namespace agora::agents {
namespace {

namespace fs = std::filesystem;

// What is in a folder, by name, less hidden files such as an editor's.
std::vector<fs::path> Contents(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().filename().string()[0] != '.') paths.push_back(entry);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::vector<fs::path> PdlFilesIn(const fs::path& folder) {
  std::vector<fs::path> paths = Contents(folder);
  std::erase_if(paths, [](const fs::path& path) {
    return !absl::EqualsIgnoreCase(path.extension().string(), ".pdl");
  });
  return paths;
}

// The files of the imported modules, each after those that it imports itself.
struct Modules {
  std::vector<std::string> names;
  std::vector<fs::path> pdl;
  std::vector<TomlFile> settings;
};

absl::Status Import(const TomlFile& importer, const fs::path& library,
                    Modules& modules) {
  std::vector<std::string> known;
  for (const fs::path& path : PdlFilesIn(library)) known.push_back(path.stem());
  for (const TomlValue& item : importer.root()["import"].Items()) {
    const std::string name = planner::FoldCase(item.Text());
    if (!absl::c_linear_search(known, name)) {
      item.Expected(absl::StrCat("a module of the library at ",
                                 library.string(), " (",
                                 absl::StrJoin(known, ", "), ")"));
      break;
    }
    if (absl::c_linear_search(modules.names, name)) continue;
    modules.names.push_back(name);
    if (const fs::path path = library / (name + ".toml"); fs::exists(path)) {
      ASSIGN_OR_RETURN(TomlFile file, TomlFile::Read(path));
      RETURN_IF_ERROR(Import(file, library, modules));
      modules.settings.push_back(std::move(file));
    }
    modules.pdl.push_back(library / (name + ".pdl"));
  }
  return importer.ok() ? absl::OkStatus() : importer.Finish();
}

absl::Status LoadPdl(const std::vector<fs::path>& paths, Scenario& scenario) {
  std::vector<planner::PdlFile> files;
  for (const fs::path& path : paths) {
    ASSIGN_OR_RETURN(std::string text, ReadFile(path));
    files.push_back({path, std::move(text)});
  }
  ASSIGN_OR_RETURN(
      scenario.domain,
      planner::ReadPdl(files, std::move(scenario.domain.symbols())));
  return absl::OkStatus();
}

absl::Status LoadBots(const fs::path& folder, Scenario& scenario) {
  for (const fs::path& path : Contents(folder)) {
    if (!fs::is_directory(path)) continue;
    ASSIGN_OR_RETURN(auto bot, dialog::Bot::Load(path, CustomTagNames()));
    for (const dialog::Diagnostic& diagnostic : bot->diagnostics()) {
      scenario.warnings.push_back(diagnostic.ToString());
    }
    scenario.bots[planner::FoldCase(path.filename().string())] = std::move(bot);
  }
  return absl::OkStatus();
}

// A symbol is shown as it was first spelled, and a name in the cast should be
// shown as the cast spells it.
void InternCast(const TomlValue& root, Scenario& scenario) {
  for (const TomlValue& table : root["cast"].Entries()) {
    scenario.domain.symbols().Intern(table.key());
  }
}

void ReadClock(const TomlValue& clock, Scenario& scenario) {
  scenario.day_length =
      absl::Hours(clock["day_hours"].NumberOr(4, {0.05, 240}));
  scenario.start_hour = clock["start_hour"].NumberOr(8, {0, 24});
  scenario.follows_sun = clock["follow_sun"].BoolOr(true);
}

// The last of `files` is scenario.toml.
absl::Status LoadSettings(const std::vector<TomlFile>& files,
                          Scenario& scenario) {
  const TomlFile& own = files.back();
  std::vector<TomlValue> roots;
  roots.reserve(files.size());
  for (const TomlFile& file : files) roots.push_back(file.root());
  scenario.title = own.root()["title"].Text();
  ReadClock(own.root()["clock"], scenario);
  ReadRules(roots, scenario);
  ReadCast(roots, scenario);
  for (const TomlFile& file : files) RETURN_IF_ERROR(file.Finish());
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Scenario>> LoadScenario(
    const fs::path& folder, const fs::path& library) {
  auto scenario = std::make_shared<Scenario>();
  scenario->words = Vocabulary::InternedIn(scenario->domain.symbols());

  ASSIGN_OR_RETURN(const TomlFile own,
                   TomlFile::Read(folder / "scenario.toml"));
  InternCast(own.root(), *scenario);
  Modules modules;
  RETURN_IF_ERROR(Import(own, library, modules));
  absl::c_move(PdlFilesIn(folder), std::back_inserter(modules.pdl));
  modules.settings.push_back(own);

  RETURN_IF_ERROR(LoadPdl(modules.pdl, *scenario));
  RETURN_IF_ERROR(LoadBots(folder / "bots", *scenario));
  RETURN_IF_ERROR(LoadSettings(modules.settings, *scenario));
  RETURN_IF_ERROR(UnderstandScripts(*scenario));
  RETURN_IF_ERROR(CheckConditions(*scenario));
  RETURN_IF_ERROR(LoadTalkRules(folder, *scenario));
  for (const Character& character : scenario->cast) {
    RETURN_IF_ERROR(Body::Check(*scenario, character));
  }
  if (fs::exists(folder / "world.toml")) {
    ASSIGN_OR_RETURN(scenario->world, LoadWorldPlan(folder / "world.toml"));
    RETURN_IF_ERROR(CheckWorld(*scenario));
  }
  return scenario;
}

}  // namespace agora::agents

#include "agents/load_scenario.h"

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
#include "absl/strings/str_split.h"
#include "agents/all_features.h"
#include "agents/person/physiology.h"
#include "agents/read_facts.h"
#include "agents/scenario/appearances.h"
#include "agents/scenario/check.h"
#include "agents/scenario/expectations.h"
#include "agents/scenario/file_in.h"
#include "agents/scenario/settings.h"
#include "agents/scenario/stray_files.h"
#include "agents/script/grammar.h"
#include "base/files.h"
#include "base/status_macros.h"
#include "base/toml_table.h"
#include "base/unicode.h"
#include "planner/pdl/reader.h"

namespace agora::agents {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLargestPdlMebibytes = 8;

// Files into which tables of scenario.toml may go, to keep that one short.
constexpr const char* kMoreSettings[] = {"lines.toml", "society.toml",
                                         "scenes.toml"};

// All that is read in a scenario's folder, other than PDL.
std::vector<std::string> KnownFiles() {
  std::vector<std::string> names = {"scenario.toml", "world.toml", "looks.toml",
                                    "expectations.toml"};
  absl::c_copy(kMoreSettings, std::back_inserter(names));
  for (const FeatureSpec& feature : AllFeatures()) {
    for (const absl::string_view name : feature.files) names.emplace_back(name);
  }
  return names;
}

// A folder that cannot be listed would seem to be empty.
absl::Status CheckFolders(const fs::path& folder) {
  RETURN_IF_ERROR(ListFolder(folder).status());
  for (const std::string& name : KnownFiles()) {
    const fs::path path = FileIn(folder, name);
    if (fs::path(name).has_extension() || !IsPresent(path)) continue;
    RETURN_IF_ERROR(ListFolder(path).status());
  }
  return absl::OkStatus();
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
    const std::string name = FoldCase(item.Text());
    if (!absl::c_linear_search(known, name)) {
      item.Expected(
          absl::StrCat("a module of the library at ", library.string(), " (",
                       absl::StrJoin(known, ", "), ")"),
          known);
      continue;
    }
    if (absl::c_linear_search(modules.names, name)) continue;
    modules.names.push_back(name);
    if (const fs::path path = library / (name + ".toml"); IsPresent(path)) {
      ASSIGN_OR_RETURN(TomlFile file, TomlFile::Read(path));
      RETURN_IF_ERROR(Import(file, library, modules));
      modules.settings.push_back(std::move(file));
    }
    modules.pdl.push_back(library / (name + ".pdl"));
  }
  return importer.MistakesSoFar();
}

// Each module is a layer, and the scenario's own files together are the last.
absl::Status LoadPdl(std::vector<fs::path> paths, const fs::path& folder,
                     ScenarioDraft& draft) {
  const size_t modules = paths.size();
  absl::c_move(PdlFilesIn(folder), std::back_inserter(paths));
  std::vector<planner::PdlFile> files;
  for (const fs::path& path : paths) {
    ASSIGN_OR_RETURN(std::string text, ReadFile(path, kLargestPdlMebibytes));
    const int layer = static_cast<int>(std::min(files.size(), modules));
    files.push_back({path, std::move(text), layer});
  }
  planner::Domain& domain = draft.scenario->domain;
  planner::PdlDraft pdl = planner::DraftPdl(files, std::move(domain.symbols()));
  if (!pdl.has_every_file) return pdl.mistakes.ToStatus();
  domain = std::move(pdl.domain);
  draft.facts = std::move(pdl.facts);
  draft.mistakes = std::move(pdl.mistakes);
  return absl::OkStatus();
}

// A symbol is shown as it was first spelled, and a name in the cast should be
// shown as the cast spells it.
absl::Status InternCast(const TomlValue& root, Scenario& scenario) {
  const std::vector<TomlValue> cast = root["cast"].Entries();
  if (cast.size() > Population::kMaxAgents) {
    return ErrorAt(
        cast[Population::kMaxAgents].where(),
        absl::StrCat("expected a cast of at most ", Population::kMaxAgents,
                     ", found ", cast.size()));
  }
  for (const TomlValue& table : cast) {
    scenario.domain.symbols().Intern(table.key());
  }
  return absl::OkStatus();
}

void ReadClock(const TomlValue& clock, Scenario& scenario) {
  scenario.day_length =
      absl::Hours(clock["day_hours"].NumberOr(4, {0.05, 240}));
  scenario.start_hour = clock["start_hour"].NumberOr(8, {0, 24});
  scenario.follows_sun = clock["follow_sun"].BoolOr(true);
}

void Declare(const FeatureSpec& feature, Scenario& scenario) {
  absl::c_copy(feature.forms, std::back_inserter(scenario.forms));
  for (const absl::string_view key : feature.properties) {
    scenario.words.feature_properties.push_back(
        scenario.domain.symbols().Intern(key));
  }
}

// looks.toml can only say more of what the other files have named.
void LoadAppearances(const fs::path& path, std::vector<TomlValue> roots,
                     Scenario& scenario, Mistakes& mistakes) {
  const absl::StatusOr<TomlFile> file =
      IsPresent(path) ? TomlFile::Read(path) : TomlFile::Parse("", "");
  if (file.ok()) roots.insert(roots.end() - 1, file->root());
  ReadAppearances(roots, scenario);
  mistakes.Add(file.ok() ? file->Finish() : file.status());
}

// The last of `files` is scenario.toml.
void LoadSettings(const fs::path& folder, const std::vector<TomlFile>& files,
                  ScenarioDraft& draft) {
  Scenario& scenario = *draft.scenario;
  std::vector<TomlValue> roots;
  roots.reserve(files.size());
  for (const TomlFile& file : files) roots.push_back(file.root());
  scenario.title = roots.back()["title"].Text();
  ReadClock(roots.back()["clock"], scenario);
  ReadRules(roots, scenario);
  ReadCast(roots, scenario);
  for (const TomlValue& root : roots) {
    ReadFacts(root["facts"], scenario, draft.facts);
    scenario.calendar.Read(root["calendar"], scenario);
    scenario.lines.Read(root["lines"], scenario);
  }

  // These may only follow from a mistake in the settings, so they come later.
  Mistakes others;
  LoadAppearances(FileIn(folder, "looks.toml"), roots, scenario, others);
  UnderstandScripts(scenario, others);
  for (const FeatureSpec& feature : AllFeatures()) {
    if (feature.read == nullptr) continue;
    feature.read({scenario, folder, roots, others, draft.lost_files});
  }
  CheckConditions(scenario, others);
  scenario.lines.Check(others);

  Mistakes in_settings;
  for (const TomlFile& file : files) in_settings.Add(file.Finish());
  for (const Character& character : scenario.cast) {
    if (in_settings.empty())
      in_settings.Add(Physiology::Check(scenario, character));
  }
  draft.mistakes.Add(in_settings.ToStatus());
  draft.mistakes.Add(others.ToStatus());
}

void LoadWorld(const fs::path& path, Scenario& scenario, Mistakes& mistakes) {
  if (!IsPresent(path)) return;
  absl::StatusOr<WorldPlan> world = LoadWorldPlan(path);
  mistakes.Add(world.status());
  if (!world.ok()) return;
  scenario.world = *std::move(world);
  CheckWorld(scenario, mistakes);
}

}  // namespace

void ScenarioDraft::Warn(const Mistakes& more) const {
  const absl::Status lines = more.ToStatus();
  for (const absl::string_view line :
       absl::StrSplit(lines.message(), '\n', absl::SkipEmpty())) {
    scenario->warnings.emplace_back(line);
  }
}

absl::StatusOr<ScenarioDraft> DraftScenario(const fs::path& folder,
                                            const fs::path& library) {
  const std::vector<std::string> strays =
      FindStrayFiles(folder, library, KnownFiles());
  const auto settings = TomlFile::Read(FileIn(folder, "scenario.toml"));
  if (absl::IsNotFound(settings.status()) && !strays.empty()) {
    return absl::NotFoundError(absl::StrCat(settings.status().message(), "\n",
                                            absl::StrJoin(strays, "\n")));
  }
  ASSIGN_OR_RETURN(const TomlFile own, settings);
  RETURN_IF_ERROR(CheckFolders(folder));
  ScenarioDraft draft = {std::make_shared<Scenario>(), own};
  Scenario& scenario = *draft.scenario;
  scenario.warnings = strays;
  scenario.words = Vocabulary::InternedIn(scenario.domain.symbols());
  absl::c_copy(CoreForms(), std::back_inserter(scenario.forms));
  for (const FeatureSpec& feature : AllFeatures()) Declare(feature, scenario);
  RETURN_IF_ERROR(InternCast(own.root(), scenario));

  Modules modules;
  RETURN_IF_ERROR(Import(own, library, modules));
  for (const char* name : kMoreSettings) {
    if (!IsPresent(FileIn(folder, name))) continue;
    ASSIGN_OR_RETURN(TomlFile file, TomlFile::Read(FileIn(folder, name)));
    modules.settings.push_back(std::move(file));
  }
  modules.settings.push_back(own);
  RETURN_IF_ERROR(LoadPdl(modules.pdl, folder, draft));

  Mistakes& mistakes = draft.mistakes;
  LoadSettings(folder, modules.settings, draft);
  LoadWorld(FileIn(folder, "world.toml"), scenario, mistakes);
  mistakes.Add(LoadExpectations(FileIn(folder, "expectations.toml"), scenario));
  return draft;
}

absl::StatusOr<std::shared_ptr<const Scenario>> LoadScenario(
    const fs::path& folder, const fs::path& library) {
  ASSIGN_OR_RETURN(const ScenarioDraft draft, DraftScenario(folder, library));
  RETURN_IF_ERROR(draft.mistakes.ToStatus());
  draft.Warn(draft.lost_files);
  return draft.scenario;
}

}  // namespace agora::agents

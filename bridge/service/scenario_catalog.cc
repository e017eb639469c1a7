#include "bridge/service/scenario_catalog.h"

#include <deque>
#include <set>
#include <system_error>

#include "absl/strings/ascii.h"
#include "agents/check/checks.h"
#include "agents/scenario/file_in.h"
#include "agents/scenario/scenario.h"
#include "base/files.h"
#include "base/status_macros.h"
#include "bridge/service/log.h"

namespace agora::bridge {
namespace {

namespace fs = std::filesystem;

// Not an editor's swap or backup file.
bool IsAuthored(const fs::path& file) {
  const std::string name = file.filename().string();
  return !name.starts_with('.') && !name.starts_with('#') &&
         !name.ends_with('~');
}

// Not a log, a report or a data file that someone keeps beside the scenario.
bool IsRules(const fs::path& file) {
  const std::string name = absl::AsciiStrToLower(file.filename().string());
  // One such as `talk.toml.txt` is not loaded, but a reload says so.
  const std::string last = fs::path(name).extension();
  const std::string ending =
      last == ".txt" ? fs::path(name).stem().extension().string() : last;
  return IsAuthored(file) && (ending == ".toml" || ending == ".pdl");
}

// A file that vanishes meanwhile, or cannot be looked at, is a change like any
// other. Links may lead in circles, so each folder is entered once.
void Stamp(const fs::path& folder, bool (*matters)(const fs::path&),
           FileStamps& stamps) {
  std::error_code ignored;
  std::set<fs::path> entered;
  for (std::deque<fs::path> pending = {folder}; !pending.empty();
       pending.pop_front()) {
    if (!entered.insert(fs::canonical(pending.front(), ignored)).second)
      continue;
    for (const fs::path& path : agents::Contents(pending.front())) {
      if (IsFolder(path)) {
        if (IsAuthored(path)) pending.push_back(path);
      } else if (matters(path)) {
        stamps[path] = {fs::file_size(path, ignored),
                        fs::last_write_time(path, ignored),
                        fs::status(path, ignored).permissions()};
      }
    }
  }
}

}  // namespace

absl::StatusOr<std::shared_ptr<const agents::Scenario>> ScenarioSource::Read(
    bool is_reload) const {
  if (folder.empty()) {
    return absl::FailedPreconditionError("the scenario has no files");
  }
  using enum agents::LostFiles;
  ASSIGN_OR_RETURN(
      auto scenario,
      agents::LoadAndCheck(folder, library, is_reload ? kFail : kWarn));
  for (const std::string& warning : scenario->warnings) {
    LogWarning(warning, {{"scenario", scenario->title}});
  }
  return scenario;
}

FileStamps ScenarioSource::Stamps() const {
  FileStamps stamps;
  Stamp(library, IsRules, stamps);
  Stamp(folder, IsRules, stamps);
  Stamp(agents::FileIn(folder, "bots"), IsAuthored, stamps);
  return stamps;
}

ScenarioCatalog::ScenarioCatalog(
    std::shared_ptr<const agents::Scenario> scenario)
    : productions_({{.scenario = std::move(scenario)}}) {}

absl::StatusOr<ScenarioCatalog> ScenarioCatalog::Load(
    const ScenarioSource& usual,
    const std::map<std::string, fs::path>& folders) {
  ScenarioCatalog catalog;
  RETURN_IF_ERROR(catalog.FindOrLoad(usual).status());
  for (const auto& [region, folder] : folders) {
    ASSIGN_OR_RETURN(catalog.by_region_[absl::AsciiStrToLower(region)],
                     catalog.FindOrLoad({folder, usual.library}));
  }
  return catalog;
}

absl::StatusOr<size_t> ScenarioCatalog::FindOrLoad(
    const ScenarioSource& source) {
  std::error_code missing;
  for (size_t i = 0; i < productions_.size(); ++i) {
    if (fs::equivalent(productions_[i].source.folder, source.folder, missing)) {
      return i;
    }
  }
  Production production = {.source = source, .stamps = source.Stamps()};
  ASSIGN_OR_RETURN(production.scenario, source.Read(/*is_reload=*/false));
  productions_.push_back(std::move(production));
  return productions_.size() - 1;
}

std::string ScenarioCatalog::ListingOf(const RegionIdentity& region) const {
  for (std::string label : {region.uuid, absl::AsciiStrToLower(region.name)}) {
    if (by_region_.contains(label)) return label;
  }
  return region.listed_as;
}

size_t ScenarioCatalog::IndexFor(const RegionIdentity& region) const {
  const auto found = by_region_.find(ListingOf(region));
  return found == by_region_.end() ? 0 : found->second;
}

}  // namespace agora::bridge

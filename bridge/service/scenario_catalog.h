// The scenarios of a service: which region runs which, where their files are,
// and whether those have changed.

#ifndef AGORA_BRIDGE_SERVICE_SCENARIO_CATALOG_H_
#define AGORA_BRIDGE_SERVICE_SCENARIO_CATALOG_H_

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "bridge/store/region_identity.h"

namespace agora::agents {
struct Scenario;
}  // namespace agora::agents

namespace agora::bridge {

// The size, time and permissions of each file that a scenario may be read from.
using FileStamps =
    std::map<std::filesystem::path,
             std::tuple<uintmax_t, std::filesystem::file_time_type,
                        std::filesystem::perms>>;

// One scenario's files.
struct ScenarioSource {
  // Logs the warnings. Fails as LoadScenario(), or with FailedPrecondition if
  // there is no folder. A reload fails for a bot's broken file too, since the
  // running version is better than one without it.
  absl::StatusOr<std::shared_ptr<const agents::Scenario>> Read(
      bool is_reload) const;
  FileStamps Stamps() const;

  std::filesystem::path folder;
  std::filesystem::path library;
};

// A scenario as it runs. The regions that have one folder share it.
struct Production {
  ScenarioSource source;
  std::shared_ptr<const agents::Scenario> scenario;
  // Of the files just before they were last read, and what was wrong with them.
  FileStamps stamps;
  std::string error;
};

// Not thread-safe. A production stays where it is.
class ScenarioCatalog {
 public:
  // Every region runs `scenario`, which has no files to be read again.
  explicit ScenarioCatalog(std::shared_ptr<const agents::Scenario> scenario);

  // `folders` are by region, and the other regions run `usual`.
  static absl::StatusOr<ScenarioCatalog> Load(
      const ScenarioSource& usual,
      const std::map<std::string, std::filesystem::path>& folders);

  // What it is listed as: its UUID, or else its name, or else what it was last
  // listed as. The case of ASCII letters is ignored.
  std::string ListingOf(const RegionIdentity& region) const;
  size_t IndexFor(const RegionIdentity& region) const;

  // The usual one is the first.
  std::vector<Production>& productions() { return productions_; }
  const std::vector<Production>& productions() const { return productions_; }

 private:
  ScenarioCatalog() = default;

  absl::StatusOr<size_t> FindOrLoad(const ScenarioSource& source);

  std::vector<Production> productions_;
  // By name or UUID, in lower case.
  std::map<std::string, size_t> by_region_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_SCENARIO_CATALOG_H_

// All that the rest of the program knows of a folder in features/. Each defines
// one of these, and agents/features.def names them.

#ifndef AGORA_AGENTS_MIND_FEATURE_SPEC_H_
#define AGORA_AGENTS_MIND_FEATURE_SPEC_H_

#include <filesystem>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "agents/mind/population.h"
#include "agents/world/feature.h"
#include "agents/world/options.h"
#include "base/mistakes.h"
#include "base/toml_table.h"

namespace agora::agents {

// A scenario whose PDL, rules and cast have been read.
struct Loading {
  Scenario& scenario;
  const std::filesystem::path& folder;
  // The imported modules' TOML files, then scenario.toml. A key that a feature
  // asks for is allowed, and a mistake in one is recorded in its file.
  absl::Span<const TomlValue> files;
  Mistakes& mistakes;
  // Why whole files are left out, without which it can still run.
  Mistakes& lost_files;
};

struct FeatureSpec {
  // Its commands for plan scripts.
  std::vector<Form> forms;
  // The keys that it gives to People::AddProperty().
  std::vector<absl::string_view> properties;
  // Adds to the scenario's settings. May be null.
  void (*read)(const Loading& loading) = nullptr;
  // Adds its parts to `town.features`. The cast is there already.
  void (*add)(RegionState& town, Population& population,
              const SimulationOptions& options) = nullptr;
  // What it reads in a scenario's folder. The loader warns of any other file
  // there that looks like content.
  std::vector<absl::string_view> files;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_FEATURE_SPEC_H_

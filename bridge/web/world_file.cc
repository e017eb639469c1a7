#include "bridge/web/world_file.h"

#include <cerrno>
#include <cmath>
#include <fstream>
#include <numbers>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "agents/space/world_plan.h"
#include "base/files.h"
#include "base/status_macros.h"
#include "base/toml_table.h"
#include "base/unicode.h"
#include "bridge/web/toml_editor.h"

namespace agora::bridge {
namespace {

namespace fs = std::filesystem;

using agents::PlannedThing;
using agents::WorldPlan;

// Adding zero makes -0 into 0.
double Hundredths(double value) {
  return (std::round(value * 100) / 100) + 0.0;
}

double BearingOf(double heading) {
  const double degrees = Hundredths(90 - (heading * 180 / std::numbers::pi));
  return degrees - (360 * std::floor(degrees / 360));
}

const PlannedThing* ThingNamed(const WorldPlan& plan, absl::string_view name) {
  for (const auto* things : {&plan.objects, &plan.scenery, &plan.locations}) {
    for (const PlannedThing& thing : *things) {
      if (FoldCase(thing.name) == FoldCase(name)) return &thing;
    }
  }
  return nullptr;
}

size_t CountOf(const WorldPlan& plan) {
  return plan.objects.size() + plan.scenery.size() + plan.locations.size();
}

// `host` is what the entry is relative to, if anything.
absl::Status WritePlace(TomlEditor& entry, Vec3 base, double heading,
                        const WorldPlan& plan, const PlannedThing* host) {
  if (host == nullptr) {
    base.z -= plan.terrain.HeightAt(base.x, base.y);
  } else {
    base = Turned(base - host->box.base(), -host->box.heading);
    heading -= host->box.heading;
  }
  std::string at = absl::StrCat(Hundredths(base.x), ", ", Hundredths(base.y));
  if (Hundredths(base.z) != 0) absl::StrAppend(&at, ", ", Hundredths(base.z));
  RETURN_IF_ERROR(entry.Set("at", absl::StrCat("[", at, "]")));
  // East is the default.
  const double bearing = BearingOf(heading);
  return bearing == 90 ? entry.Erase("facing")
                       : entry.Set("facing", absl::StrCat(bearing));
}

// Gives a place of their own to those that are relative to `host`.
absl::Status Detach(absl::string_view host, const TomlValue& root,
                    const WorldPlan& plan, std::string& text) {
  for (const char* section : {"objects", "locations"}) {
    for (const TomlValue& table : root[section].Entries()) {
      if (FoldCase(table["relative_to"].TextOr("")) != FoldCase(host)) continue;
      const agents::Box& box = ThingNamed(plan, table.key())->box;
      TomlEditor entry(&text, section, table.key());
      RETURN_IF_ERROR(entry.Erase("relative_to"));
      RETURN_IF_ERROR(
          WritePlace(entry, box.base(), box.heading, plan, nullptr));
    }
  }
  return absl::OkStatus();
}

absl::Status Keep(const EmbeddedRegion::Change& change, const std::string& file,
                  std::string& text) {
  ASSIGN_OR_RETURN(const WorldPlan plan, agents::ParseWorldPlan(text, file));
  ASSIGN_OR_RETURN(const TomlFile toml, TomlFile::Parse(text, file));
  TomlEditor entry(&text, "objects", change.name);
  if (change.removed) {
    RETURN_IF_ERROR(Detach(change.name, toml.root(), plan, text));
    RETURN_IF_ERROR(entry.CommentOut());
  } else {
    const std::string host =
        toml.root()["objects"][change.name]["relative_to"].TextOr("");
    RETURN_IF_ERROR(WritePlace(entry, change.base, change.heading, plan,
                               ThingNamed(plan, host)));
  }
  // It may have shared a line with others, or taken one off the ground.
  const absl::StatusOr<WorldPlan> after = agents::ParseWorldPlan(text, file);
  if (after.ok() && CountOf(*after) + change.removed == CountOf(plan)) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(absl::StrCat(
      "nothing is kept, since changing `", change.name,
      "` would spoil another entry of world.toml; edit that file yourself"));
}

// In one step, so that neither a crash nor a reload meets half a file.
absl::Status Overwrite(const fs::path& path, const std::string& text) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  const fs::path draft = target.parent_path() / ".world.toml.new";
  // The first respects a file that is read-only.
  if (!error &&
      !(std::ofstream(target, std::ios::app) &&
        std::ofstream(draft, std::ios::binary) << text << std::flush)) {
    error.assign(errno, std::generic_category());
  }
  if (!error) fs::permissions(draft, fs::status(target).permissions(), error);
  if (!error) fs::rename(draft, target, error);
  if (!error) return absl::OkStatus();
  const std::string why = error.message();
  fs::remove(draft, error);
  return absl::FailedPreconditionError(
      absl::StrCat("cannot write ", path.string(), ": ", why));
}

}  // namespace

absl::Status KeepInWorldFile(const fs::path& path,
                             absl::Span<const EmbeddedRegion::Change> changes) {
  ASSIGN_OR_RETURN(std::string text, ReadFile(path));
  for (const EmbeddedRegion::Change& change : changes) {
    RETURN_IF_ERROR(Keep(change, path.string(), text));
  }
  return Overwrite(path, text);
}

}  // namespace agora::bridge

// Reads world.toml into a WorldPlan.

#include <iterator>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "agents/space/shape_reader.h"
#include "agents/space/terrain_reader.h"
#include "agents/space/world_plan.h"
#include "agents/space/world_size.h"
#include "base/files.h"
#include "base/status_macros.h"
#include "base/toml_table.h"
#include "base/unicode.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

constexpr uint32_t kStoneGrey = 0xb4aea2;
constexpr uint32_t kDryGrass = 0xb5b079;
constexpr double kLocationHeight = 3;

// What a kind says of its things. Each thing may say any of it for itself.
struct Traits {
  std::optional<std::string> display_name;
  std::optional<Vec3> size;
  PlannedShape look = {.colour = kStoneGrey};
  bool portable = false;
  Mark mark = Mark::kNone;
  // Read once for each thing, whose colour they take.
  std::vector<TomlValue> parts;
  std::vector<PlannedSpot> spots;
  std::vector<std::string> functions;
};

// Returns `symbol`, which `value` gave.
std::string CheckSymbol(const TomlValue& value, std::string symbol) {
  if (!planner::IsSymbol(symbol)) {
    value.Fail(
        absl::StrCat("expected a name of letters, digits, `_` and `-`, found `",
                     symbol, "`"));
  }
  return symbol;
}

std::string InWords(absl::string_view symbol) {
  return absl::StrReplaceAll(symbol, {{"_", " "}});
}

std::string ReadDisplayName(const TomlValue& value,
                            absl::string_view fallback) {
  std::string name = value.TextOr(fallback);
  if (name.size() <= kMaxDisplayBytesOfEntity) return name;
  value.Fail(absl::StrCat("expected a display name of at most ",
                          kMaxDisplayBytesOfEntity, " bytes"));
  return "";
}

// A table's spots replace those of the same name.
void ReadSpots(const TomlValue& table, bool standing,
               std::vector<PlannedSpot>& spots) {
  for (const TomlValue& entry : table.Entries()) {
    const std::string name = CheckSymbol(entry, entry.key());
    std::erase_if(spots, [&](const PlannedSpot& spot) {
      return FoldCase(spot.name) == FoldCase(name);
    });
    for (const TomlValue& item : entry.Items()) {
      if (spots.size() == kMaxSpotsOfEntity) {
        item.Fail(
            absl::StrCat("expected at most ", kMaxSpotsOfEntity, " spots"));
        return;
      }
      const Vec3 position = ReadPoint(item.is_table() ? item["at"] : item);
      double heading = HeadingTo(position, {});
      if (item.is_table()) heading = ReadFacing(item["facing"], heading);
      spots.push_back({name, position, heading, standing});
    }
  }
}

class WorldReader {
 public:
  // `folder` is the file's.
  WorldReader(const TomlValue& root, std::filesystem::path folder)
      : root_(root), folder_(std::move(folder)), palette_(root["colours"]) {}

  // Fails if the plan is too large. Other mistakes go to the file.
  absl::StatusOr<WorldPlan> Read() && {
    RegionGeometry ground = ReadGround(root_["ground"], folder_);
    plan_.terrain = std::move(ground.terrain);
    plan_.saved_shapes = std::move(ground.shapes);
    for (TriangleShape& shape : ReadObjectShapes(root_["ground"], folder_)) {
      TriangleShape& whole = saved_shapes_[shape.name];
      whole.colour = shape.colour;
      absl::c_move(shape.triangles, std::back_inserter(whole.triangles));
    }
    plan_.ground_colour = palette_.Read(root_["ground"]["colour"], kDryGrass);
    for (const TomlValue& kind : root_["kinds"].Entries()) ReadKind(kind);
    size_ = WorldSize::Of(plan_);
    for (const TomlValue& entry : root_["scenery"].Entries()) {
      plan_.scenery.push_back(ReadScenery(entry));
      RETURN_IF_ERROR(CheckSize(entry));
    }
    for (const TomlValue& entry : root_["objects"].Entries()) {
      plan_.objects.push_back(ReadThing(entry, entry["kind"].Text()));
      ++size_.entities;
      RETURN_IF_ERROR(CheckSize(entry));
    }
    for (const TomlValue& entry : root_["locations"].Entries()) {
      plan_.locations.push_back(ReadLocation(entry));
      ++size_.entities;
      RETURN_IF_ERROR(CheckSize(entry));
    }
    return std::move(plan_);
  }

 private:
  absl::Status CheckSize(const TomlValue& entry) const {
    const std::optional<std::string> excess = size_.Excess();
    if (!excess) return absl::OkStatus();
    return ErrorAt(entry.where(),
                   absl::StrCat("too much for a region: with `", entry.key(),
                                "` it has ", *excess));
  }

  Traits ReadTraits(const TomlValue& table, Traits traits) const {
    if (table["display_name"].exists()) {
      traits.display_name = ReadDisplayName(table["display_name"], "");
    }
    if (table["size"].exists()) traits.size = ReadSize(table["size"]);
    traits.look.colour = palette_.Read(table["colour"], traits.look.colour);
    traits.look.solid = table["solid"].BoolOr(traits.look.solid);
    traits.portable = table["portable"].BoolOr(traits.portable);
    if (table["mark"].exists()) {
      traits.mark = static_cast<Mark>(
          table["mark"].Choice({"none", "door", "keep_out", "link"}));
      if (traits.mark != Mark::kNone) {
        traits.look.solid = table["solid"].BoolOr(false);
      }
    }
    if (table["parts"].exists()) traits.parts = table["parts"].Items();
    ReadSpots(table["stand_at"], /*standing=*/true, traits.spots);
    ReadSpots(table["put_at"], /*standing=*/false, traits.spots);
    if (table["functions"].exists()) traits.functions.clear();
    for (const TomlValue& function : table["functions"].Items()) {
      traits.functions.push_back(CheckSymbol(function, function.Text()));
    }
    return traits;
  }

  void ReadKind(const TomlValue& kind) {
    const Traits traits = ReadTraits(kind, {});
    // Finds the mistakes of a kind that nothing uses yet.
    for (const TomlValue& part : traits.parts) ReadPart(part, palette_, {});
    const std::string key = FoldCase(CheckSymbol(kind, kind.key()));
    if (!kinds_.emplace(key, traits).second) {
      kind.Fail(absl::StrCat("there is already a kind `", kind.key(), "`"));
    }
  }

  PlannedThing ReadThing(const TomlValue& entry, const std::string& kind) {
    const auto known = kinds_.find(FoldCase(kind));
    const Traits traits =
        ReadTraits(entry, known == kinds_.end() ? Traits() : known->second);
    if (!traits.size && known == kinds_.end() && entry["kind"].exists()) {
      entry["kind"].Fail(absl::StrCat("unknown kind `", kind,
                                      "`: define [kinds.", kind, "], or give `",
                                      entry.key(), "` a size"));
    }
    const Vec3 size = traits.size ? *traits.size : ReadSize(entry["size"]);
    PlannedThing thing = {
        .kind = CheckSymbol(entry["kind"], kind),
        .display_name = traits.display_name.value_or(InWords(kind)),
        .box = {{0, 0, size.z / 2}, size},
        .portable = traits.portable,
        .mark = traits.mark,
        .spots = traits.spots,
        .functions = traits.functions};
    for (const TomlValue& part : traits.parts) {
      const auto shapes = ReadPart(part, palette_, traits.look);
      thing.shapes.insert(thing.shapes.end(), shapes.begin(), shapes.end());
      size_.Add(shapes);
      if (size_.Excess()) break;
    }
    if (traits.parts.empty()) {
      thing.shapes.push_back(traits.look);
      thing.shapes.back().box = thing.box;
      size_.Add(thing.shapes);
    }
    for (PlannedShape& shape : thing.shapes) {
      shape.solid &= !thing.portable && thing.mark != Mark::kDoor;
    }
    if (const TomlValue name = entry["saved_shape"]; name.exists()) {
      const auto shape = saved_shapes_.find(name.Text());
      if (shape == saved_shapes_.end()) {
        name.Expected("a shape in the file that `ground.saved_shapes` names");
      } else if (!thing.portable && thing.mark != Mark::kDoor) {
        thing.saved_shape = shape->second;
      }
    }
    if (thing.mark == Mark::kLink && thing.spots.size() < 2) {
      entry.Fail(absl::StrCat("the link `", entry.key(),
                              "` needs at least two spots in `stand_at`"));
    }
    size_.AddDetails(thing);
    Place(entry, thing);
    return thing;
  }

  PlannedThing ReadScenery(const TomlValue& entry) {
    PlannedThing thing = ReadThing(entry, entry["kind"].TextOr(entry.key()));
    if (thing.portable || !thing.spots.empty() || thing.mark != Mark::kNone) {
      entry.Fail(
          absl::StrCat("`", entry.key(),
                       "` is portable or has spots or a mark, so it belongs "
                       "under [objects]"));
    }
    return thing;
  }

  PlannedThing ReadLocation(const TomlValue& entry) {
    Vec3 size = ReadMapPoint(entry["size"], {0.1, 1024});
    size.z = kLocationHeight;
    PlannedThing location = {
        .kind = CheckSymbol(entry["kind"], entry["kind"].TextOr(entry.key())),
        .display_name =
            ReadDisplayName(entry["display_name"], InWords(entry.key())),
        .box = {{0, 0, size.z / 2}, size}};
    Place(entry, location);
    return location;
  }

  // Names a thing that stands at the origin, and moves it to where it belongs.
  void Place(const TomlValue& entry, PlannedThing& thing) {
    Vec3 at = ReadPoint(entry["at"]);
    double heading = ReadFacing(entry["facing"]);
    if (const TomlValue host = entry["relative_to"]; !host.exists()) {
      at.z += plan_.terrain.HeightAt(at.x, at.y);
    } else if (const auto frame = placed_.find(FoldCase(host.Text()));
               frame != placed_.end()) {
      at = frame->second.base() + Turned(at, frame->second.heading);
      heading += frame->second.heading;
    } else {
      host.Expected("the name of scenery, or of an object further up");
    }
    if (const Terrain& ground = plan_.terrain; !ground.Contains(at)) {
      entry["at"].Fail(absl::StrCat("`", entry.key(),
                                    "` is off the ground, which runs from [",
                                    ground.west, ", ", ground.south, "] to [",
                                    ground.east(), ", ", ground.north(), "]"));
    }

    thing.name = CheckSymbol(entry, entry.key());
    thing.where = entry.where();
    thing.MoveTo(at, heading);
    if (!placed_.emplace(FoldCase(thing.name), thing.box).second) {
      entry.Fail(absl::StrCat("the name `", thing.name, "` is used twice"));
    }
  }

  TomlValue root_;
  std::filesystem::path folder_;
  Palette palette_;
  // Both by name, with its case folded.
  absl::flat_hash_map<std::string, Traits> kinds_;
  absl::flat_hash_map<std::string, Box> placed_;
  absl::flat_hash_map<std::string, TriangleShape> saved_shapes_;
  WorldPlan plan_;
  WorldSize size_;
};

}  // namespace

absl::StatusOr<WorldPlan> LoadWorldPlan(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string text,
                   ReadFile(path, /*most_mebibytes=*/32));
  return ParseWorldPlan(text, path.string());
}

absl::StatusOr<WorldPlan> ParseWorldPlan(absl::string_view text,
                                         absl::string_view file_name) {
  ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Parse(text, file_name));
  ASSIGN_OR_RETURN(
      WorldPlan plan,
      WorldReader(file.root(),
                  std::filesystem::path(std::string(file_name)).parent_path())
          .Read());
  RETURN_IF_ERROR(file.Finish());
  return plan;
}

}  // namespace agora::agents

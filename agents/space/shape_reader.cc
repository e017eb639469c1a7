#include "agents/space/shape_reader.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace agora::agents {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;
constexpr double kHighestStep = 0.25;
constexpr double kFloorThickness = 0.2;
constexpr double kStairWidth = 1.5;
constexpr double kLandingLength = 1.5;
constexpr double kShortestTread = 0.28;
constexpr size_t kMostDoorways = 1000;

// Anticlockwise, as headings run.
constexpr absl::string_view kSides[] = {"east", "north", "west", "south"};

Vec3 ReadVector(const TomlValue& value, NumberRange range, size_t fewest,
                size_t most, absl::string_view pattern) {
  std::vector<double> numbers;
  if (value.is_list()) numbers = value.Numbers(range);
  if (numbers.size() < fewest || numbers.size() > most) {
    value.Expected(pattern);
    numbers.assign(most, std::clamp(1.0, range.low, range.high));
  }
  numbers.resize(3);
  return {numbers[0], numbers[1], numbers[2]};
}

// A box that stands on `base`.
Box BoxOn(Vec3 base, Vec3 size, double heading = 0) {
  return {base + Vec3{0, 0, size.z / 2}, size, heading};
}

// A flight that climbs from the front (+x) to the back.
void AddSteps(Vec3 base, Vec3 size, std::vector<Box>& boxes) {
  const int count = static_cast<int>(std::ceil(size.z / kHighestStep));
  const double tread = size.x / count;
  for (int i = 0; i < count; ++i) {
    const double x = (size.x / 2) - ((i + 0.5) * tread);
    boxes.push_back(
        BoxOn(base + Vec3{x, 0, 0}, {tread, size.y, size.z * (i + 1) / count}));
  }
}

// A gap in a wall. `start` and `end` run to the left of someone who looks out.
struct Doorway {
  TomlValue source;
  int side;
  double start;
  double end;
  double height;
};

std::vector<Doorway> ReadDoorways(const TomlValue& list) {
  std::vector<Doorway> doorways;
  for (const TomlValue& item : list.Items()) {
    if (doorways.size() == kMostDoorways) {
      item.Fail(absl::StrCat("expected at most ", kMostDoorways, " doorways"));
      break;
    }
    const int side = item["side"].Choice(kSides);
    const double width = item["width"].NumberOr(1.6, {0.1, 1024});
    // The author's offset runs north or east, whichever the wall does.
    const double middle = item["offset"].NumberOr(0, kAnyCoordinate) *
                          (side == 0 || side == 3 ? 1 : -1);
    doorways.push_back({item, side, middle - (width / 2), middle + (width / 2),
                        item["height"].NumberOr(2.6, {0.1, 1024})});
  }
  absl::c_sort(doorways, [](const Doorway& a, const Doorway& b) {
    return a.start < b.start;
  });
  return doorways;
}

void AddWall(int side, Vec3 size, double thickness,
             const std::vector<Doorway>& doorways, std::vector<Box>& boxes) {
  const double heading = side * kQuarterTurn;
  const double out = ((side % 2 == 0 ? size.x : size.y) - thickness) / 2;
  const double half_length = (side % 2 == 0 ? size.y : size.x) / 2;
  const auto add = [&](double start, double end, double bottom) {
    if (end <= start || bottom >= size.z) return;
    boxes.push_back(BoxOn(Turned({out, (start + end) / 2, bottom}, heading),
                          {thickness, end - start, size.z - bottom}, heading));
  };

  double built_to = -half_length;
  for (const Doorway& doorway : doorways) {
    if (doorway.side != side) continue;
    if (doorway.start < built_to || doorway.end > half_length) {
      doorway.source.Fail(
          "this doorway overlaps another, or the end of its wall");
    }
    add(built_to, doorway.start, 0);
    add(doorway.start, doorway.end, doorway.height);
    built_to = doorway.end;
  }
  add(built_to, half_length, 0);
}

// A floor over a room, with stairs that climb westward along the north wall.
void AddUpperFloor(const TomlValue& value, Vec3 room, std::vector<Box>& boxes) {
  const double height = value.Number({2.6, std::max(2.6, room.z)});
  const double run = room.x - (2 * kLandingLength);
  const double shortest_run = std::ceil(height / kHighestStep) * kShortestTread;
  if (run < shortest_run || room.y < 2 * kStairWidth) {
    value.Fail(absl::StrCat("the stairs to this floor need a room of at least ",
                            shortest_run + (2 * kLandingLength), " by ",
                            2 * kStairWidth, " m inside the walls"));
    return;
  }
  const double stair_y = (room.y - kStairWidth) / 2;
  const double underside = height - kFloorThickness;
  AddSteps({0, stair_y, 0}, {run, kStairWidth, height}, boxes);
  boxes.push_back(BoxOn({(kLandingLength - room.x) / 2, stair_y, underside},
                        {kLandingLength, kStairWidth, kFloorThickness}));
  boxes.push_back(BoxOn({0, -kStairWidth / 2, underside},
                        {room.x, room.y - kStairWidth, kFloorThickness}));
}

void AddBuilding(const TomlValue& part, Vec3 size, std::vector<Box>& boxes) {
  const double thickness = part["thickness"].NumberOr(0.3, {0.01, 16});
  const std::vector<Doorway> doorways = ReadDoorways(part["doorways"]);
  for (int side = 0; side < 4; ++side) {
    AddWall(side, size, thickness, doorways, boxes);
  }
  if (const TomlValue floor = part["upper_floor"]; floor.exists()) {
    AddUpperFloor(floor, size - Vec3{2 * thickness, 2 * thickness, 0}, boxes);
  }
}

}  // namespace

Vec3 ReadMapPoint(const TomlValue& value, NumberRange range) {
  return ReadVector(value, range, 2, 2, "[x, y]");
}

Vec3 ReadPoint(const TomlValue& value) {
  return ReadVector(value, kAnyCoordinate, 2, 3, "[x, y] or [x, y, z]");
}

Vec3 ReadSize(const TomlValue& value) {
  return ReadVector(value, {0.01, 256}, 3, 3, "[length, width, height]");
}

double ReadFacing(const TomlValue& value, double fallback) {
  if (!value.exists()) return fallback;
  const double bearing =
      value.is_number()
          ? value.Number({0, 360})
          : 45.0 * value.Choice({"north", "north-east", "east", "south-east",
                                 "south", "south-west", "west", "north-west"});
  return std::remainder(90 - bearing, 360) * std::numbers::pi / 180;
}

Palette::Palette(const TomlValue& colours) {
  for (const TomlValue& entry : colours.Entries()) {
    const uint32_t colour = Read(entry, 0);
    colours_[absl::AsciiStrToLower(entry.key())] = colour;
  }
}

uint32_t Palette::Read(const TomlValue& value, uint32_t fallback) const {
  if (!value.exists()) return fallback;
  const std::string text = absl::AsciiStrToLower(value.Text());
  if (const auto named = colours_.find(text); named != colours_.end()) {
    return named->second;
  }
  uint32_t colour = 0;
  if (text.size() != 7 || text[0] != '#' ||
      !std::all_of(text.begin() + 1, text.end(), absl::ascii_isxdigit) ||
      !absl::SimpleHexAtoi(text.substr(1), &colour)) {
    value.Expected("\"#rrggbb\" or a name from [colours]");
  }
  return colour;
}

std::vector<PlannedShape> ReadPart(const TomlValue& part,
                                   const Palette& palette, PlannedShape look) {
  // The first five are in the order of PlannedShape::Form.
  constexpr absl::string_view kShapes[] = {
      "box", "cylinder", "sphere", "ramp", "roof", "steps", "building"};
  const int shape = part["shape"].exists() ? part["shape"].Choice(kShapes) : 0;
  const Vec3 size = ReadSize(part["size"]);
  const Vec3 at = part["at"].exists() ? ReadPoint(part["at"]) : Vec3{};
  const double heading = ReadFacing(part["facing"]);
  const int count = part["count"].IntegerOr(1, {1, 100});
  const Vec3 every =
      count > 1 || part["every"].exists() ? ReadPoint(part["every"]) : Vec3{};
  look.colour = palette.Read(part["colour"], look.colour);
  look.solid = part["solid"].BoolOr(look.solid);

  std::vector<Box> boxes;
  if (kShapes[shape] == "steps") {
    AddSteps({}, size, boxes);
  } else if (kShapes[shape] == "building") {
    AddBuilding(part, size, boxes);
  } else {
    look.form = static_cast<PlannedShape::Form>(shape);
    boxes.push_back(BoxOn({}, size));
  }

  std::vector<PlannedShape> shapes;
  for (int copy = 0; copy < count; ++copy) {
    for (const Box& box : boxes) {
      look.box = {at + (every * copy) + Turned(box.centre, heading), box.size,
                  box.heading + heading};
      shapes.push_back(look);
    }
  }
  return shapes;
}

}  // namespace agora::agents

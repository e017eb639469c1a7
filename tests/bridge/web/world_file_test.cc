#include "bridge/web/world_file.h"

#include <fstream>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "agents/space/world_plan.h"
#include "base/files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::bridge {
namespace {

using Change = EmbeddedRegion::Change;

constexpr double kNorth = std::numbers::pi / 2;

const std::string kPreamble = R"([ground]
centre = [20, 20]
size = [40, 40]
height = 21
[kinds.hut]
size = [2, 2, 2]
)";

Change Moved(const char* name, double x, double y, double heading = 0) {
  return {.name = name, .base = {x, y, 21}, .heading = heading};
}

Change Removed(const char* name) { return {.name = name, .removed = true}; }

class WorldFileTest : public testing::Test {
 protected:
  // The file afterwards.
  std::string Keep(const std::string& text,
                   const std::vector<Change>& changes) {
    std::ofstream(path_, std::ios::binary) << text;
    status_ = KeepInWorldFile(path_, changes);
    return ReadFile(path_).value();
  }

  // Also as Notepad saves it.
  void ExpectEdit(const std::string& before, const std::vector<Change>& changes,
                  const std::string& after) {
    EXPECT_EQ(Keep(kPreamble + before, changes), kPreamble + after) << status_;
    const auto windows = [](const std::string& text) {
      return "\xEF\xBB\xBF" +
             absl::StrReplaceAll(kPreamble + text, {{"\n", "\r\n"}});
    };
    EXPECT_EQ(Keep(windows(before), changes), windows(after)) << status_;
  }

  ScratchFolder folder_;
  const std::filesystem::path path_ = folder_.path() / "world.toml";
  absl::Status status_;
};

TEST_F(WorldFileTest, AMoveChangesOnlyThePlace) {
  ExpectEdit(R"([objects.Mill]
  kind = "hut"
  AT = [ 1,
         2 ]  # by the brook
)",
             {Moved("Mill", 10.504, 12, kNorth)}, R"([objects.Mill]
  kind = "hut"
  facing = 0
  AT = [10.5, 12]  # by the brook
)");
  ExpectEdit(R"([objects]
mill.kind = "hut"
mill.at = [1, 2]
inn = { display_name = "Höhle", facing = "west", at = [3, 4], kind = "hut" }
den = { kind = "hut", at = [5, 6], facing = 12.5 })",
             {Moved("mill", 7, 8, -kNorth), Moved("inn", 9, 9),
              Moved("den", 5, 5, kNorth)},
             R"([objects]
mill.kind = "hut"
mill.facing = 180
mill.at = [7, 8]
inn = { display_name = "Höhle", at = [9, 9], kind = "hut" }
den = { kind = "hut", at = [5, 5], facing = 0 })");
}

TEST_F(WorldFileTest, AnObjectStaysRelativeToItsHost) {
  ExpectEdit(R"([objects]
mill = { kind = "hut", at = [5, 5] }
shed = { kind = "hut", relative_to = "mill", at = [3, 0] }
)",
             {Moved("mill", 10, 10, kNorth), Moved("shed", 10, 14, kNorth)},
             R"([objects]
mill = { kind = "hut", at = [10, 10], facing = 0 }
shed = { kind = "hut", relative_to = "mill", at = [4, 0] }
)");
}

TEST_F(WorldFileTest, ARemovedObjectIsACommentAndItsDependantsStay) {
  ExpectEdit(R"([objects.mill]
kind = "hut"
at = [5, 5]
stand_at.door = [
  [2, 0],
]
[[objects.mill.parts]]
size = [1, 1, 1]
[objects.shed]
kind = "hut"
relative_to = "Mill"
at = [3, 0]
[locations]
yard = { at = [0, 4], size = [2, 2], relative_to = "mill" }
)",
             {Removed("mill")}, R"(# [objects.mill]
# kind = "hut"
# at = [5, 5]
# stand_at.door = [
#   [2, 0],
# ]
# [[objects.mill.parts]]
# size = [1, 1, 1]
[objects.shed]
kind = "hut"
at = [8, 5]
[locations]
yard = { at = [5, 9], size = [2, 2] }
)");
}

TEST_F(WorldFileTest, WhatCannotBeDoneCleanlyLeavesTheFileAlone) {
  const std::string one_line =
      R"(objects = { a = { kind = "hut", at = [1, 1] }, b = { kind = "hut", at = [5, 5] } })"
      "\n" +
      kPreamble;
  EXPECT_EQ(Keep(one_line, {Moved("b", 9, 9), Removed("a")}), one_line);
  EXPECT_THAT(std::string(status_.message()), testing::HasSubstr("`a`"));
  EXPECT_EQ(Keep(kPreamble, {Moved("gone", 9, 9)}), kPreamble);
  EXPECT_EQ(status_.code(), absl::StatusCode::kNotFound);
  EXPECT_EQ(Keep("[broken", {Moved("b", 9, 9)}), "[broken");
  EXPECT_EQ(status_.code(), absl::StatusCode::kInvalidArgument);
}

TEST_F(WorldFileTest, EveryObjectOfTheAgoraCanBeMovedOrRemoved) {
  const std::string text = ReadFile("scenarios/agora/world.toml").value();
  const agents::WorldPlan plan = agents::ParseWorldPlan(text, "").value();
  std::vector<Change> changes;
  for (const agents::PlannedThing& thing : plan.objects) {
    changes.push_back({.name = thing.name,
                       .removed = changes.size() % 3 == 0,
                       .base = thing.box.base() + Vec3{0.5, -0.25, 0},
                       .heading = 1});
  }
  const auto after = agents::ParseWorldPlan(Keep(text, changes), "");
  ASSERT_OK(status_);

  std::erase_if(changes, [](const Change& change) { return change.removed; });
  ASSERT_EQ(after->objects.size(), changes.size());
  for (size_t i = 0; i < changes.size(); ++i) {
    EXPECT_LT(Distance(after->objects[i].box.base(), changes[i].base), 0.02)
        << changes[i].name;
  }
}

}  // namespace
}  // namespace agora::bridge

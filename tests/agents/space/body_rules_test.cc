#include "agents/space/body_rules.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "gmock/gmock.h"
#include "re2/re2.h"

namespace agora::agents {
namespace {

using ::testing::ElementsAreArray;

constexpr char kModule[] = "region/Agora.Body/BodyRules.cs";
constexpr char kThings[] = "lsl/unit_things.lsl";
constexpr char kActions[] = "lsl/unit_actions.lsl";
constexpr char kController[] = "lsl/npc_controller.lsl";

// The number that a file of C# or LSL declares under `name`.
double Declared(const char* file, absl::string_view name) {
  double value = 0;
  EXPECT_TRUE(RE2::PartialMatch(
      ReadFile(file).value(), absl::StrCat(" ", name, " = ([0-9.]+);"), &value))
      << file << " does not declare " << name;
  return value;
}

// The words in the list of strings that a file declares under `name`.
std::vector<std::string> Listed(const char* file, absl::string_view name) {
  std::string list;
  RE2::PartialMatch(ReadFile(file).value(),
                    absl::StrCat(" ", name, R"( = \[(.*)\];)"), &list);
  return absl::StrSplit(list, absl::ByAnyChar("\", "), absl::SkipEmpty());
}

TEST(BodyRulesTest, TheRegionModuleHasTheSame) {
  EXPECT_EQ(Declared(kModule, "ReachMetres"), kReachMetres);
  EXPECT_EQ(Declared(kModule, "SittingMetres"), kSittingMetres);
  EXPECT_EQ(Declared(kModule, "BesideSpotMetres"), kBesideSpotMetres);
  EXPECT_EQ(Declared(kModule, "AboveMetres"), kAboveMetres);
  EXPECT_EQ(Declared(kModule, "BeneathMetres"), kBeneathMetres);
  EXPECT_EQ(Declared(kModule, "UsualMetresPerSecond"), kUsualMetresPerSecond);
  EXPECT_EQ(Declared(kModule, "ChatLineBytes"), kChatLineBytes);
  EXPECT_THAT(Listed(kModule, "BodyParts"), ElementsAreArray(kBodyParts));
}

TEST(BodyRulesTest, TheScriptsHaveTheSame) {
  EXPECT_EQ(Declared(kThings, "REACH_METRES"), kReachMetres);
  EXPECT_EQ(Declared(kActions, "SITTING_METRES"), kSittingMetres);
  EXPECT_EQ(Declared(kThings, "BESIDE_SPOT_METRES"), kBesideSpotMetres);
  EXPECT_EQ(Declared(kThings, "ABOVE_METRES"), kAboveMetres);
  EXPECT_EQ(Declared(kThings, "BENEATH_METRES"), kBeneathMetres);
  EXPECT_EQ(Declared(kController, "USUAL_METRES_PER_SECOND"),
            kUsualMetresPerSecond);
  EXPECT_THAT(Listed(kThings, "BODY_PARTS"), ElementsAreArray(kBodyParts));
}

}  // namespace
}  // namespace agora::agents

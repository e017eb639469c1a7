// What can be told of the scripts without a simulator.

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "gmock/gmock.h"
#include "re2/re2.h"

namespace agora::bridge {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::StartsWith;

std::set<std::string> FunctionsCalledBy(std::string script) {
  RE2::GlobalReplace(&script, R"re("(\\.|[^"\\])*"|//.*)re", " ");
  std::set<std::string> names;
  re2::StringPiece rest(script);
  for (std::string name;
       RE2::FindAndConsume(&rest, R"(\b((?:ll|os)[A-Z]\w*)\s*\()", &name);) {
    names.insert(name);
  }
  return names;
}

std::set<std::string> TooNewIn(const std::string& script) {
  const std::set<std::string> old = absl::StrSplit(
      ReadFile("tests/bridge/interface_unit/functions_0.9.2.2.txt").value(),
      absl::ByAnyChar(" \n"));
  std::set<std::string> names = FunctionsCalledBy(script);
  std::erase_if(names, [&](const auto& name) { return old.contains(name); });
  return names;
}

TEST(ScriptsTest, TheCheckFindsANewerFunctionButNotItsMention) {
  EXPECT_THAT(TooNewIn(R"lsl(// llSignRSA(x)
                           llSay(0, "a\"//" + llLinksetDataRead ("llHMAC("));)lsl"),
              ElementsAre("llLinksetDataRead"));
}

TEST(ScriptsTest, CallOnlyWhatOpenSimulator0922HasAndFitAViewersEditor) {
  int scripts = 0;
  for (const auto& file : std::filesystem::directory_iterator("lsl")) {
    SCOPED_TRACE(file.path());
    const std::string script = ReadFile(file.path()).value();
    EXPECT_THAT(FunctionsCalledBy(script), Contains("llGetListLength"));
    EXPECT_THAT(TooNewIn(script), IsEmpty());
    EXPECT_LT(script.size(), 65'536U);
    ++scripts;
  }
  EXPECT_EQ(scripts, 7);
}

// LSL has no way to share a function, so the unit's scripts each have a copy.
TEST(ScriptsTest, TheUnitsScriptsAgreeOnTheirSmallTools) {
  std::map<std::string, std::string> tools;
  int copies = 0;
  for (const auto& file : std::filesystem::directory_iterator("lsl")) {
    const std::string script = ReadFile(file.path()).value();
    re2::StringPiece rest(script);
    std::string name;
    std::string text;
    while (RE2::FindAndConsume(
        &rest,
        R"((?s)\n(?:\w+ )?(now|at|count|find|with|without|split|join|trim|)"
        R"(replace|detail|exists|feetOf|quote|json|jsonNumber|read|toVector|)"
        R"(post|observe|report|observeResult)(\(.*?\n\}))",
        &name, &text)) {
      const auto [first, is_first] = tools.emplace(name, text);
      EXPECT_EQ(text, first->second) << name << " in " << file.path();
      copies += is_first ? 0 : 1;
    }
  }
  EXPECT_GT(copies, 50);
}

TEST(ScriptsTest, OnlyTheUnitNeedsOssl) {
  for (const char* file : {"lsl/npc_controller.lsl", "lsl/object.lsl"}) {
    EXPECT_THAT(FunctionsCalledBy(ReadFile(file).value()),
                Each(StartsWith("ll")));
  }
}

}  // namespace
}  // namespace agora::bridge

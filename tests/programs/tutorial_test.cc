// Follows docs/tutorial.md as a reader does. The last name in backquotes before
// a block is the file that the block adds to or, if it is a diff, changes.

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "base/files.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

constexpr absl::string_view kGrpc = "127.0.0.1:50051";
constexpr absl::string_view kHttp = "127.0.0.1:8080";
constexpr absl::Duration kLongestStep = absl::Seconds(60);

// Whether `printed` has each piece of `shown`, in order.
bool Shows(absl::string_view printed, absl::string_view shown) {
  const std::string lines = absl::StrReplaceAll(shown, {{"...", "\n"}});
  for (const absl::string_view piece : absl::StrSplit(lines, '\n')) {
    const size_t start = printed.find(piece);
    if (start == absl::string_view::npos) return false;
    printed.remove_prefix(start + piece.size());
  }
  return true;
}

class Reader {
 public:
  void Follow(absl::string_view prose, absl::string_view block) {
    const size_t first_line = block.find('\n');
    const absl::string_view language = block.substr(0, first_line);
    block.remove_prefix(first_line + 1);
    if (language == "console") {
      const std::string session = absl::StrCat("\n", block);
      for (const absl::string_view step :
           absl::StrSplit(session, "\n$ ", absl::SkipEmpty())) {
        Type(absl::StrSplit(step, absl::MaxSplits('\n', 1)));
      }
      return;
    }
    const std::vector<std::string> quoted = absl::StrSplit(prose, '`');
    const std::string& file = quoted.at(quoted.size() - 2);
    if (language == "diff") {
      desk_.Change(file, Side(block, '+'), Side(block, '-'));
    } else {
      desk_.Append(file, block);
    }
  }

  int commands() const { return commands_; }

 private:
  static std::string Side(absl::string_view diff, char left_out) {
    std::string text;
    for (const absl::string_view line :
         absl::StrSplit(diff, '\n', absl::SkipEmpty())) {
      if (line[0] != left_out) absl::StrAppend(&text, line.substr(1), "\n");
    }
    return text;
  }

  std::vector<std::string> InShell(absl::string_view command) const {
    return {"sh", "-c",
            absl::StrCat(R"(cd "$0" && PATH=$1:$PATH && exec )", command),
            desk_.folder().path(),
            std::filesystem::absolute(AGORA_BINARY).parent_path()};
  }

  void Type(const std::pair<std::string, std::string>& step) {
    const auto& [command, shown] = step;
    ++commands_;
    if (absl::StartsWith(command, "agora serve")) {
      service_.emplace(InShell(absl::StrReplaceAll(
          command, {{kGrpc, "127.0.0.1:0"}, {kHttp, "127.0.0.1:0"}})));
      address_ = AwaitAddress(*service_);
      ASSERT_NE(address_, "") << service_->Wait().err;
      return;
    }
    // The running service takes a moment to see an edit.
    const absl::Time deadline = absl::Now() + kLongestStep;
    std::string printed;
    do {
      const Process::Result result =
          Process(InShell(absl::StrReplaceAll(command, {{kGrpc, address_}})))
              .Wait();
      printed = result.out + result.err;
    } while (service_ && !Shows(printed, shown) && absl::Now() < deadline);
    EXPECT_TRUE(Shows(printed, shown)) << "$ " << command << "\n" << printed;
    EXPECT_EQ(absl::StrContains(printed, "BROKEN"),
              absl::StrContains(shown, "BROKEN"))
        << "$ " << command << "\n"
        << printed;
  }

  Workshop desk_;
  std::optional<Process> service_;
  std::string address_;
  int commands_ = 0;
};

TEST(TutorialTest, EveryStepDoesWhatThePageSays) {
  if (Process({"grpcurl", "-version"}).Wait().exit_code != 0) {
    GTEST_SKIP() << "grpcurl is not on PATH";
  }
  const std::vector<std::string> parts =
      absl::StrSplit(ReadFile("docs/tutorial.md").value_or(""), "```");
  Reader reader;
  for (size_t i = 1; i < parts.size(); i += 2) {
    reader.Follow(parts[i - 1], parts[i]);
  }
  EXPECT_GE(reader.commands(), 10);
}

}  // namespace
}  // namespace agora::bridge

// Runs the real `agora chat`.

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "dialog/text/unicode.h"
#include "nlohmann/json.hpp"
#include "tests/dialog/bot_fixture.h"

namespace agora::dialog {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> LinesOf(const std::filesystem::path& file) {
  return absl::StrSplit(ReadFile(file).value(), '\n', absl::SkipEmpty());
}

std::string Request(const std::string& user, const std::string& text) {
  return json{{"user", user}, {"text", text}}.dump() + "\n";
}

struct Outcome {
  int exit_code;
  std::vector<std::string> output;
  std::vector<std::string> errors;
};

Outcome Chat(const std::filesystem::path& bot, absl::string_view flags,
             absl::string_view input) {
  const ScratchFolder scratch;
  // Paths go by the environment, so that the shell takes them as they are.
  setenv("PROGRAM", AGORA_BINARY, /*replace=*/1);
  setenv("BOT", bot.c_str(), /*replace=*/1);
  setenv("IO", scratch.Write("io", input).c_str(), /*replace=*/1);
  const int status =
      std::system(absl::StrCat(R"("$PROGRAM" chat "$BOT" )", flags,
                               R"( <"$IO" >"$IO.out" 2>"$IO.err")")
                      .c_str());
  return {WEXITSTATUS(status), LinesOf(scratch.path() / "io.out"),
          LinesOf(scratch.path() / "io.err")};
}

TEST(ChatConcernsTest, AScenariosBotAnswersAConcernInItsWording) {
  const ScratchFolder town;
  town.Write("scenario.toml", "");
  town.Write("concerns.toml", "distress.reply = 'See Ms Lee.'");
  town.Write("bots/potter/notes/a.txt", "The kiln is hot.");
  EXPECT_THAT(Chat(town.path() / "bots/potter", "",
                   "i am being bullied\nis the kiln hot\n")
                  .output,
              ElementsAre("See Ms Lee.", "The kiln is hot."));
}

class ChatCommandTest : public testing::Test {
 protected:
  ChatCommandTest() {
    bot_.Write("a.aiml", Aiml(Rule("I AM *", R"(<set name="n"><star/></set>)") +
                              Rule("WHO", R"(Hi<br/><get name="n"/>)") +
                              Rule("LOOP", "<srai>LOOP</srai>")));
  }

  ScratchFolder bot_;
};

TEST_F(ChatCommandTest, AnswersEachLineOfText) {
  const Outcome run = Chat(bot_.path(), "", "\uFEFFI am Zoë\r\n\r\nwho");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output, ElementsAre("Zoë", "Hi", "Zoë"));
  EXPECT_THAT(run.errors, ElementsAre());
}

TEST_F(ChatCommandTest, KeepsEachUserApart) {
  const Outcome run = Chat(
      bot_.path(), "--jsonl",
      Request("a", "I am \"Zoë\"") + Request("b", "who") + Request("a", "who"));
  ASSERT_EQ(run.output.size(), 3);
  EXPECT_EQ(json::parse(run.output[1]), json({{"reply", "Hi<br/>"}}));
  EXPECT_EQ(json::parse(run.output[2]), json({{"reply", "Hi<br/>\"Zoë\""}}));
}

TEST_F(ChatCommandTest, AnswersABadLineInStepAndFailsAtTheEnd) {
  const Outcome run =
      Chat(bot_.path(), "--jsonl", "hello\n{}\n" + Request("a", "I am Ann"));
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, ElementsAre(HasSubstr("line 1: expected JSON"),
                                      HasSubstr("line 2: expected a string"),
                                      R"({"reply":"Ann"})"));
  EXPECT_THAT(run.errors, ElementsAre(HasSubstr("line 1")));
}

TEST_F(ChatCommandTest, WarnsOnStandardErrorAndGoesOn) {
  bot_.Write("b.aiml", "<aiml>\n<category></aiml>");
  const Outcome run = Chat(bot_.path(), "", "loop\n");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output, ElementsAre("I have no answer for that."));
  EXPECT_THAT(run.errors, ElementsAre(HasSubstr("b.aiml:2:"),
                                      HasSubstr("line 1: warning: gave up")));
}

TEST_F(ChatCommandTest, FailsWithoutABot) {
  const Outcome run = Chat(bot_.path() / "none", "", "hello\n");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.errors, ElementsAre(HasSubstr("cannot read")));
}

TEST(PublicBotsTest, GiveTheRepliesOfTheReferenceInterpreters) {
  const char* data = std::getenv("AGORA_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "AGORA_TEST_DATA is not set";
  const std::filesystem::path root = std::filesystem::path(data) / "aiml";

  struct Script {
    std::string requests;
    std::vector<json> turns;
  };
  std::map<std::string, Script> scripts;
  int conversations = 0;
  for (const std::string& line : LinesOf(root / "cases.jsonl")) {
    const json conversation = json::parse(line);
    const std::string user = std::to_string(++conversations);
    Script& script = scripts[conversation["bot"]];
    for (const json& turn : conversation["turns"]) {
      script.requests += Request(user, turn["say"]);
      script.turns.push_back(turn);
    }
  }
  ASSERT_GT(conversations, 0);

  for (const auto& [bot, script] : scripts) {
    const Outcome run = Chat(root / bot, "--jsonl", script.requests);
    ASSERT_EQ(run.output.size(), script.turns.size()) << bot;
    for (size_t i = 0; i < run.output.size(); ++i) {
      EXPECT_EQ(Tidy(json::parse(run.output[i]).value("reply", "")),
                script.turns[i].value("expect", ""))
          << bot << ": " << script.turns[i].value("say", "");
    }
  }
}

}  // namespace
}  // namespace agora::dialog

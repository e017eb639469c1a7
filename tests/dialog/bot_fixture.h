// A bot written in a test, and one conversation with it.

#ifndef AGORA_TESTS_DIALOG_BOT_FIXTURE_H_
#define AGORA_TESTS_DIALOG_BOT_FIXTURE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "base/random.h"
#include "dialog/bot.h"
#include "gmock/gmock.h"
#include "tests/support/scratch_folder.h"

namespace agora::dialog {

// `context` is any `<that>` and `<topic>` elements.
inline std::string Rule(absl::string_view pattern, absl::string_view body,
                        absl::string_view context = "") {
  return absl::StrCat("<category><pattern>", pattern, "</pattern>", context,
                      "<template>", body, "</template></category>\n");
}

// The first category is on line 2.
inline std::string Aiml(absl::string_view categories) {
  return absl::StrCat("<aiml>\n", categories, "</aiml>\n");
}

class BotFixture : public testing::Test {
 protected:
  void Write(const std::string& name, absl::string_view bytes) {
    folder_.Write(name, bytes);
  }

  // Loads the files written so far.
  void Load() { bot_ = Bot::Load(folder_.path(), custom_tags_).value(); }

  void Load(absl::string_view categories) {
    Write("aiml/bot.aiml", Aiml(categories));
    Load();
  }

  Reply Ask(absl::string_view input) {
    return bot_->Respond(session_, input, random_, context_);
  }

  std::string Say(absl::string_view input) { return Ask(input).text; }

  // What a template gives when `*` has matched `input`.
  std::string Evaluate(absl::string_view body, absl::string_view input = "x") {
    Load(Rule("*", body));
    return Say(input);
  }

  // With paths from the bot's folder.
  std::vector<std::string> Diagnostics() const {
    std::vector<std::string> lines;
    for (const Diagnostic& diagnostic : bot_->diagnostics()) {
      lines.emplace_back(absl::StripPrefix(diagnostic.ToString(),
                                           folder_.path().string() + "/"));
    }
    return lines;
  }

  ScratchFolder folder_;
  std::vector<std::string> custom_tags_;
  std::shared_ptr<const Bot> bot_;
  Session session_;
  Random random_{1};
  Context context_ = {.default_reply = "Pardon?"};
};

}  // namespace agora::dialog

#endif  // AGORA_TESTS_DIALOG_BOT_FIXTURE_H_

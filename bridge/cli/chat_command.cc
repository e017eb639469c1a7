#include "bridge/cli/chat_command.h"

#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "base/random.h"
#include "base/status_macros.h"
#include "bridge/cli/data_commands.h"
#include "bridge/model/models.h"
#include "dialog/bot.h"
#include "dialog/concerns/screen.h"
#include "dialog/load/layout.h"
#include "dialog/text/unicode.h"
#include "nlohmann/json.hpp"

namespace agora::bridge {
namespace {

using Json = nlohmann::json;

// A bot with intents or notes has one in its own language.
constexpr absl::string_view kMiss = "I have no answer for that.";

// As much as a town reads of a line.
constexpr size_t kMaxBytesScreened = 4096;

struct Request {
  std::string user;
  std::string text;
};

// One bot's conversations, each with random numbers of its own, so that no
// user's replies depend on another's.
class Chat {
 public:
  // `models` may be null.
  Chat(const dialog::Bot& bot, std::optional<dialog::Screen> screen,
       uint64_t seed, Models* models)
      : bot_(bot),
        screen_(std::move(screen)),
        seed_(seed),
        models_(models),
        uses_(models == nullptr ? agents::Patience() : models->patience()) {}

  dialog::Reply Answer(const Request& request, int line_number) {
    User& user =
        users_.try_emplace(request.user, User{Random(seed_)}).first->second;
    user.session.id = request.user;
    if (screen_) {
      const dialog::Screen::Finding finding =
          screen_->Check(dialog::Truncate(request.text, kMaxBytesScreened),
                         user.has_announced);
      user.has_announced = finding.announces_detail;
      if (!finding.reply.empty()) return Saying(finding.reply);
    }
    const std::vector<dialog::Meaning> meaning = MeaningOf(request.text, user);
    dialog::Reply reply =
        bot_.Respond(user.session, request.text, user.random,
                     {.now = absl::Now(),
                      .time_zone = time_zone_,
                      .default_reply = bot_.understands() ? "" : kMiss,
                      .meaning = meaning});
    if (!reply.warning.empty()) {
      std::cerr << "line " << line_number << ": warning: " << reply.warning
                << '\n';
    }
    if (!reply.is_fallback || uses_.words == absl::ZeroDuration()) return reply;
    const std::optional<std::string> words =
        Send(bot_.PromptForWords(user.session, meaning), user).words;
    if (!words) return reply;
    return Saying(
        dialog::ReplaceMiss(user.session, request.text, *words, user.name()));
  }

 private:
  struct User {
    // AIML's usual predicate for it. Empty until they have given it.
    std::string name() const {
      const auto found = session.predicates.find("name");
      return found == session.predicates.end() ? "" : found->second;
    }

    Random random;
    dialog::Session session;
    bool has_announced = false;
  };

  static dialog::Reply Saying(const std::string& words) {
    return {.text = words, .parts = {{words}}};
  }

  dialog::Completion Send(dialog::Prompt prompt, const User& user) {
    prompt.Hide({user.name()});
    return models_->Answer(prompt);
  }

  std::vector<dialog::Meaning> MeaningOf(const std::string& line,
                                         const User& user) {
    if (uses_.meaning == absl::ZeroDuration() ||
        !bot_.NeedsMeaning(user.session, line)) {
      return {};
    }
    return Send({line, bot_.knowledge()}, user).meaning;
  }

  const dialog::Bot& bot_;
  const std::optional<dialog::Screen> screen_;
  const uint64_t seed_;
  Models* const models_;
  const agents::Patience uses_;
  const absl::TimeZone time_zone_ = absl::LocalTimeZone();
  absl::flat_hash_map<std::string, User> users_;
};

// The scenario's, for a bot of one. Other bots may be about anything, and one
// with only AIML answers as in any interpreter, so their lines are checked only
// before they go to a server.
absl::StatusOr<std::optional<dialog::Screen>> ScreenFor(
    const dialog::Bot& bot, const std::string& folder, bool uses_server) {
  const std::filesystem::path scenario =
      dialog::PlainPath(folder).parent_path().parent_path();
  const bool is_in_scenario =
      !dialog::FindEntry(scenario, "scenario.toml").empty();
  if (!uses_server && !(is_in_scenario && bot.understands()))
    return std::nullopt;
  dialog::Screen screen;
  const auto path = dialog::FindEntry(scenario, "concerns.toml");
  if (is_in_scenario && !path.empty()) {
    ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Read(path));
    screen.Read(file.root());
    RETURN_IF_ERROR(file.Finish());
  }
  return screen;
}

bool ReadLine(std::string& line) {
  constexpr absl::string_view kByteOrderMark = "\uFEFF";
  // Whoever waits for a reply has sent nothing more.
  if (std::cin.rdbuf()->in_avail() <= 0) std::cout.flush();
  if (!std::getline(std::cin, line)) return false;
  if (line.starts_with(kByteOrderMark.data())) {
    line.erase(0, kByteOrderMark.size());
  }
  return true;
}

absl::StatusOr<Request> ParseRequest(const std::string& line) {
  Json object = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) {
    return absl::InvalidArgumentError(
        R"(expected JSON in UTF-8, such as {"user": "ann", "text": "Hello"})");
  }
  const Json& text = object["text"];
  const Json& user = object["user"];
  if (!text.is_string()) {
    return absl::InvalidArgumentError(R"(expected a string for "text")");
  }
  if (user.is_number()) {
    return Request{absl::StrFormat("%.17g", user.get<double>()), text};
  }
  if (!user.is_string() && !user.is_null()) {
    return absl::InvalidArgumentError(R"(expected a string for "user")");
  }
  return Request{user.is_null() ? "" : user.get<std::string>(), text};
}

void PrintJson(absl::string_view key, std::string text) {
  std::cout << R"({")" << key << R"(":)"
            << Json(std::move(text))
                   .dump(-1, ' ', false, Json::error_handler_t::replace)
            << "}\n";
}

// A bad line gets a line too, so that replies stay in step with requests.
absl::Status ChatInJson(Chat& chat) {
  absl::Status first_error;
  std::string line;
  for (int number = 1; ReadLine(line); ++number) {
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const absl::StatusOr<Request> request = ParseRequest(line);
    if (request.ok()) {
      PrintJson("reply", chat.Answer(*request, number).text);
    } else {
      const std::string message =
          absl::StrCat("line ", number, ": ", request.status().message());
      first_error.Update(absl::InvalidArgumentError(message));
      PrintJson("error", message);
    }
  }
  return first_error;
}

void ChatInText(Chat& chat) {
  const char* prompt = isatty(STDIN_FILENO) != 0 ? "> " : "";
  std::string line;
  std::cout << prompt << std::flush;
  for (int number = 1; ReadLine(line); ++number) {
    if (!absl::StripAsciiWhitespace(line).empty()) {
      const dialog::Reply reply = chat.Answer({"user", line}, number);
      for (const dialog::ReplyPart& part : reply.parts)
        std::cout << part.speech;
      std::cout << '\n';
    }
    std::cout << prompt << std::flush;
  }
}

}  // namespace

absl::Status RunChat(const ChatOptions& options) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  dialog::Bot::Loaded loaded;
  ASSIGN_OR_RETURN(const std::shared_ptr<const dialog::Bot> bot,
                   dialog::Bot::Load(options.bot_folder, {}, &loaded));
  for (const auto& [folder, one] : loaded) {
    for (const dialog::Diagnostic& diagnostic : one->diagnostics()) {
      std::cerr << diagnostic.ToString() + '\n';
    }
  }
  if (bot->category_count() == 0 && !bot->understands()) {
    return absl::InvalidArgumentError(
        absl::StrCat(options.bot_folder, ": no category could be loaded"));
  }
  ASSIGN_OR_RETURN(const auto models,
                   OpenModels(options.models, options.bot_folder));
  ASSIGN_OR_RETURN(auto screen,
                   ScreenFor(*bot, options.bot_folder, models != nullptr));
  Chat chat(*bot, std::move(screen), options.seed, models.get());
  if (options.jsonl) return ChatInJson(chat);
  ChatInText(chat);
  return absl::OkStatus();
}

}  // namespace agora::bridge

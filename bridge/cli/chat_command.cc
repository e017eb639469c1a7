#include "bridge/cli/chat_command.h"

#include <unistd.h>

#include <iostream>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "base/random.h"
#include "base/status_macros.h"
#include "dialog/bot.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"

namespace agora::bridge {
namespace {

using google::protobuf::Struct;
using google::protobuf::Value;

struct Request {
  std::string user;
  std::string text;
};

// One bot's conversations, each with random numbers of its own, so that no
// user's replies depend on another's.
class Chat {
 public:
  Chat(const dialog::Bot& bot, uint64_t seed) : bot_(bot), seed_(seed) {}

  dialog::Reply Answer(const Request& request, int line_number) {
    User& user =
        users_.try_emplace(request.user, User{Random(seed_)}).first->second;
    user.session.id = request.user;
    dialog::Reply reply =
        bot_.Respond(user.session, request.text, user.random,
                     {.now = absl::Now(),
                      .time_zone = absl::LocalTimeZone(),
                      .default_reply = "I have no answer for that."});
    if (!reply.warning.empty()) {
      std::cerr << "line " << line_number << ": warning: " << reply.warning
                << '\n';
    }
    return reply;
  }

 private:
  struct User {
    Random random;
    dialog::Session session;
  };

  const dialog::Bot& bot_;
  const uint64_t seed_;
  absl::flat_hash_map<std::string, User> users_;
};

bool ReadLine(std::string& line) {
  constexpr absl::string_view kByteOrderMark = "\uFEFF";
  if (!std::getline(std::cin, line)) return false;
  if (line.starts_with(kByteOrderMark.data())) {
    line.erase(0, kByteOrderMark.size());
  }
  return true;
}

absl::StatusOr<Request> ParseRequest(const std::string& line) {
  Struct object;
  if (!google::protobuf::util::JsonStringToMessage(line, &object).ok()) {
    return absl::InvalidArgumentError(
        R"(expected JSON in UTF-8, such as {"user": "ann", "text": "Hello"})");
  }
  const Value text = (*object.mutable_fields())["text"];
  const Value user = (*object.mutable_fields())["user"];
  if (!text.has_string_value()) {
    return absl::InvalidArgumentError(R"(expected a string for "text")");
  }
  if (user.has_number_value()) {
    return Request{absl::StrFormat("%.17g", user.number_value()),
                   text.string_value()};
  }
  if (!user.has_string_value() && user.kind_case() != Value::KIND_NOT_SET) {
    return absl::InvalidArgumentError(R"(expected a string for "user")");
  }
  return Request{user.string_value(), text.string_value()};
}

absl::Status PrintJson(const std::string& key, const std::string& text) {
  Struct object;
  (*object.mutable_fields())[key].set_string_value(text);
  std::string json;
  const auto status =
      google::protobuf::util::MessageToJsonString(object, &json);
  if (!status.ok()) return absl::InternalError(status.ToString());
  std::cout << json << '\n' << std::flush;
  return absl::OkStatus();
}

// A bad line gets a line too, so that replies stay in step with requests.
absl::Status ChatInJson(Chat& chat) {
  absl::Status first_error;
  std::string line;
  for (int number = 1; ReadLine(line); ++number) {
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const absl::StatusOr<Request> request = ParseRequest(line);
    if (request.ok()) {
      RETURN_IF_ERROR(PrintJson("reply", chat.Answer(*request, number).text));
    } else {
      const std::string message =
          absl::StrCat("line ", number, ": ", request.status().message());
      first_error.Update(absl::InvalidArgumentError(message));
      RETURN_IF_ERROR(PrintJson("error", message));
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
  ASSIGN_OR_RETURN(const std::shared_ptr<const dialog::Bot> bot,
                   dialog::Bot::Load(options.bot_folder));
  for (const dialog::Diagnostic& diagnostic : bot->diagnostics()) {
    std::cerr << diagnostic.ToString() + '\n';
  }
  if (bot->category_count() == 0) {
    return absl::InvalidArgumentError(
        absl::StrCat(options.bot_folder, ": no category could be loaded"));
  }
  Chat chat(*bot, options.seed);
  if (options.jsonl) return ChatInJson(chat);
  ChatInText(chat);
  return absl::OkStatus();
}

}  // namespace agora::bridge

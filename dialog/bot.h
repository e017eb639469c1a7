// A bot: the entry point of the dialog engine. docs/aiml.md describes its
// patterns and folder layouts, and docs/understanding.md its intents and notes.
//
//   ASSIGN_OR_RETURN(std::shared_ptr<const Bot> bot, Bot::Load("bots/potter"));
//   Session session;
//   Random random(/*seed=*/1);
//   Reply reply = bot->Respond(session, "How much is a jug?", random, {});

#ifndef AGORA_DIALOG_BOT_H_
#define AGORA_DIALOG_BOT_H_

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "base/random.h"
#include "dialog/engine/findings.h"
#include "dialog/host.h"
#include "dialog/prompt.h"
#include "dialog/reply.h"
#include "dialog/session.h"

namespace agora::dialog {

struct BotFile;
struct Brain;
class Writing;

// What one reply may spend, including what other bots do for it.
struct Budget {
  int depth = 1000;          // Of tags within tags, counted on through `srai`.
  int steps = 200'000;       // Tags evaluated, words read and matches tried.
  size_t bytes = 64 * 1024;  // Of the input, and of the text being built.
};

// What a reply may know besides the conversation.
struct Context {
  // For `<date>`.
  absl::Time now;
  absl::TimeZone time_zone;
  // Borrowed. Without one, custom tags give nothing and `sraix` fails.
  Host* host = nullptr;
  // The last resort of a bot with no `default-response` property and no
  // catch-all.
  absl::string_view default_reply;
  Budget budget;
  // Both as in a Completion, and may be empty.
  absl::Span<const Meaning> meaning;
  absl::string_view offer;
};

// Immutable, so any number of agents and threads may share one.
class Bot {
 public:
  // Bots by their folders. One that is still loading is null.
  using Loaded = std::map<std::filesystem::path, std::shared_ptr<const Bot>>;

  // Loads a folder in any of the layouts of load/layout.h. Templates may
  // use `custom_tags` (in lower case), which go to the host; one that shares
  // its name with a standard tag replaces it. With `loaded`, bots share those
  // that they build on. Fails if the folder cannot be read, has nothing to
  // answer from, or has a wrong base or language; any other mistake becomes a
  // diagnostic.
  static absl::StatusOr<std::shared_ptr<const Bot>> Load(
      const std::filesystem::path& folder,
      const std::vector<std::string>& custom_tags = {},
      Loaded* loaded = nullptr);

  ~Bot();

  // Answers each sentence of `input`, which is only ever treated as text, and
  // records the exchange in `session`.
  Reply Respond(Session& session, absl::string_view input, Random& random,
                const Context& context) const;

  // What `input` may mean by "it" or "there": the last requests and responses,
  // the latest first. None unless the bot understands().
  std::vector<std::string> Antecedents(const Session& session,
                                       absl::string_view input) const;

  // Its intents and notes. Null if it has none.
  const std::shared_ptr<const Knowledge>& knowledge() const;
  bool understands() const { return knowledge() != nullptr; }

  // That of its language.
  const Writing& writing() const;

  // Whether the meaning of `input` could change the reply to it.
  bool NeedsMeaning(const Session& session, absl::string_view input) const;

  // For the last request of `session`, which has been missed.
  Prompt PromptForWords(const Session& session,
                        absl::Span<const Meaning> meaning) const;

  // Both in the order of the files' names, and without those of its base.
  const std::vector<Diagnostic>& diagnostics() const;
  const std::vector<TagUse>& tag_uses() const;

  // The value that `<bot name="...">` gives, if the bot has that property.
  std::optional<std::string> Property(absl::string_view name) const;

  size_t category_count() const;

 private:
  friend class Interpreter;

  Bot(std::vector<BotFile> pattern_files, std::unique_ptr<const Brain> brain);

  static absl::StatusOr<std::shared_ptr<const Bot>> Read(
      const std::filesystem::path& folder,
      const std::vector<std::string>& custom_tags, Loaded& loaded);

  // Those of the bots that it builds on, and then its own.
  std::vector<BotFile> pattern_files_;
  std::unique_ptr<const Brain> brain_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_BOT_H_

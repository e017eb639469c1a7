#include "dialog/bot.h"

#include <algorithm>
#include <cstdint>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "dialog/engine/brain.h"
#include "dialog/interpreter.h"
#include "dialog/load/aiml_reader.h"
#include "dialog/load/knowledge_reader.h"
#include "dialog/load/layout.h"
#include "dialog/load/lexicon_reader.h"
#include "dialog/subjects.h"
#include "dialog/text/markup.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// Spares the brain most of its growing. Only speed depends on the guesses.
void MakeRoomFor(const std::vector<BotFile>& files, Brain& brain) {
  constexpr uintmax_t kMostBytes = 32 << 20;
  constexpr size_t kBytesPerNode = 64;
  uintmax_t bytes = 0;
  for (const BotFile& file : files) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(file.path, error);
    if (!error) bytes = std::min(bytes + size, kMostBytes);
  }
  brain.graph.Reserve(bytes / kBytesPerNode);
  // What stays unused of these is never touched, and so takes no memory.
  brain.templates.text.reserve(bytes);
  brain.templates.tags.reserve(bytes / sizeof(Tag));
}

void ReadPatterns(const std::vector<BotFile>& files, Brain& brain) {
  MakeRoomFor(files, brain);
  for (const BotFile& file : files) ReadAimlFile(file, brain);
}

// What was passed over is likely to say why.
absl::Status NothingToAnswerFrom(const std::filesystem::path& folder,
                                 const std::vector<Diagnostic>& diagnostics) {
  std::string message = absl::StrCat(
      folder.string(), ": there is no .aiml file here or in aiml/, and no ",
      "paragraph in a .txt or .md file in notes/");
  for (const Diagnostic& diagnostic : diagnostics) {
    absl::StrAppend(&message, "\n", diagnostic.ToString());
  }
  return absl::NotFoundError(message);
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Bot>> Bot::Load(
    const std::filesystem::path& folder,
    const std::vector<std::string>& custom_tags, Loaded* loaded) {
  Loaded alone;
  if (loaded == nullptr) loaded = &alone;
  const auto [entry, is_new] = loaded->try_emplace(PlainPath(folder));
  if (entry->second != nullptr) return entry->second;
  if (!is_new) {
    return absl::InvalidArgumentError(absl::StrCat(
        folder.string(), ": by the property `base-bot`, it builds on itself"));
  }
  absl::StatusOr<std::shared_ptr<const Bot>> bot =
      Read(folder, custom_tags, *loaded);
  if (bot.ok()) {
    entry->second = *bot;
  } else {
    loaded->erase(entry);
  }
  return bot;
}

absl::StatusOr<std::shared_ptr<const Bot>> Bot::Read(
    const std::filesystem::path& folder,
    const std::vector<std::string>& custom_tags, Loaded& loaded) {
  std::error_code error;
  if (const std::filesystem::directory_iterator entries(folder, error); error) {
    return absl::NotFoundError(absl::StrCat(
        folder.string(), ": cannot read the bot's folder: ", error.message()));
  }
  auto brain = std::make_unique<Brain>();
  brain->custom_tags = custom_tags;
  std::vector<Diagnostic>& diagnostics = brain->findings.diagnostics;
  const Layout layout(folder, diagnostics);
  const TextMap properties = ReadProperties(layout, diagnostics);
  std::shared_ptr<const Bot> base;
  if (const auto name = properties.find("base-bot"); name != properties.end()) {
    const auto path =
        FindEntry((folder / "..").lexically_normal(), name->second);
    if (path.empty()) {
      return absl::NotFoundError(absl::StrCat(
          folder.string(), ": expected the property `base-bot` to name a ",
          "folder beside this one, found `", name->second, "`"));
    }
    ASSIGN_OR_RETURN(base, Load(path, custom_tags, &loaded));
  }
  brain->lexicon =
      ReadLexicon(layout, properties, base ? base->brain_->lexicon : Lexicon(),
                  diagnostics);

  std::vector<BotFile> files;
  if (base != nullptr) {
    // Its patterns are compiled anew, with this bot's properties and sets. It
    // has told of their mistakes itself.
    files = base->pattern_files_;
    Findings own = std::move(brain->findings);
    ReadPatterns(files, *brain);
    brain->findings = std::move(own);
  }
  const std::vector<BotFile> own_files = layout.Files(Content::kCategories);
  ReadPatterns(own_files, *brain);
  files.insert(files.end(), own_files.begin(), own_files.end());
  ASSIGN_OR_RETURN(
      brain->knowledge,
      ReadKnowledge(layout, base ? base->knowledge() : nullptr, *brain));
  if (files.empty() && brain->knowledge == nullptr) {
    return NothingToAnswerFrom(folder, diagnostics);
  }
  return std::shared_ptr<const Bot>(
      new Bot(std::move(files), std::move(brain)));
}

Bot::Bot(std::vector<BotFile> pattern_files, std::unique_ptr<const Brain> brain)
    : pattern_files_(std::move(pattern_files)), brain_(std::move(brain)) {}

Bot::~Bot() = default;

Reply Bot::Respond(Session& session, absl::string_view input, Random& random,
                   const Context& context) const {
  Turn turn = {.context = context, .random = random};
  const bool fits = turn.draft.Admit(input.size());
  const std::string request = Tidy(Truncate(input, context.budget.bytes));
  std::vector<Reading> readings;
  if (fits && !context.offer.empty()) {
    readings = {{.intent = context.offer}};
  } else if (fits && understands()) {
    readings =
        Interpreter(*this, session, turn).Readings(request, context.meaning);
  }
  const auto answer = [&](const Reading& reading) {
    return Interpreter(*this, session, turn).Answer(request, reading) &&
           !turn.is_miss;
  };
  bool understood = fits && readings.empty() && answer({});
  for (const Reading& reading : readings) {
    if (&reading != readings.data()) turn.StartOver();
    understood = answer(reading);
    if (understood || reading.is_miss || !turn.draft.warning().empty()) break;
  }

  std::string warning = turn.draft.warning();
  if (!warning.empty()) {
    turn.StartOver();
    Interpreter(*this, session, turn).Apologize(request);
  }
  Reply reply = std::move(turn.draft).Finish();
  reply.is_fallback = !understood;
  if (understood) reply.source = turn.source;
  reply.warning = std::move(warning);
  return reply;
}

std::vector<std::string> Bot::Antecedents(const Session& session,
                                          absl::string_view input) const {
  if (!understands()) return {};
  std::vector<std::string> texts;
  for (const Exchange* exchange : ExchangesBehind(
           *brain_->knowledge->language(), input, session.history)) {
    texts.insert(texts.end(), {exchange->request, exchange->response});
  }
  return texts;
}

const std::shared_ptr<const Knowledge>& Bot::knowledge() const {
  return brain_->knowledge;
}

const Writing& Bot::writing() const {
  return understands() ? knowledge()->language()->writing()
                       : brain_->lexicon.writing;
}

bool Bot::NeedsMeaning(const Session& session, absl::string_view input) const {
  const Context context;
  Random unused(/*seed=*/0);
  Turn turn = {.context = context, .random = unused};
  Session copy = session;
  return Interpreter(*this, copy, turn).NeedsReading(Tidy(input));
}

Prompt Bot::PromptForWords(const Session& session,
                           absl::Span<const Meaning> meaning) const {
  constexpr size_t kMostExchanges = 4;
  auto before = absl::MakeSpan(session.history);
  Prompt prompt = {.line = before.back().request};
  before.remove_suffix(1);
  before = before.last(std::min(before.size(), kMostExchanges));
  prompt.history.assign(before.begin(), before.end());
  if (understands())
    prompt.notes = NotesNear(*knowledge(), prompt.line, before, meaning);
  return prompt;
}

const std::vector<Diagnostic>& Bot::diagnostics() const {
  return brain_->findings.diagnostics;
}

const std::vector<TagUse>& Bot::tag_uses() const {
  return brain_->findings.tag_uses;
}

std::optional<std::string> Bot::Property(absl::string_view name) const {
  const std::string* value = brain_->lexicon.FindProperty(name);
  if (value == nullptr) return std::nullopt;
  return WithoutMarkup(*value);
}

size_t Bot::category_count() const { return brain_->categories.size(); }

}  // namespace agora::dialog

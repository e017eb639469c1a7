// The words in which visitors trade and do quests: how they may ask, and what
// they are told. English and German are built in (languages/), and a scenario's
// visitors.toml changes them (docs/quests.md).

#ifndef AGORA_AGENTS_SCENARIO_VISITOR_LANGUAGE_H_
#define AGORA_AGENTS_SCENARIO_VISITOR_LANGUAGE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/toml_table.h"
#include "dialog/understand/language.h"

namespace agora::agents {

// What a visitor does with a line. Each is a key of `[examples]`.
enum class Act : uint8_t {
  kPrice,
  kBuy,
  kHaggle,
  kBarter,
  kGive,
  kOffer,
  kBag,
  kTask,
  kHint,
  kHelp,
  kScore,
  kHello,
  kThanks,
  kYes,
  kNo,
  kOther,
};

// Any number of threads may share one.
class VisitorLanguage {
 public:
  using Blanks = std::vector<std::pair<absl::string_view, std::string>>;

  // What a word of a line names.
  enum class Named : uint8_t { kNothing, kGood, kPerson, kPlace };
  using Namer =
      absl::FunctionRef<Named(absl::string_view word, bool may_be_misspelt)>;

  // `root` is that of a visitors.toml, in which mistakes are recorded.
  void Read(const TomlValue& root);

  // --- Hearing ---

  Act ActOf(absl::string_view line, Namer named) const;

  // The first, in digits or as a word.
  std::optional<double> NumberIn(absl::string_view line) const;

  // How many slips of a child's pen away the line is from having the words of
  // `phrase`, in any order. None if that is more than they can be known by.
  std::optional<size_t> Slips(absl::string_view line,
                              absl::string_view phrase) const;

  // "It is not Zeus."
  bool Denies(absl::string_view line) const;
  bool IsQuestion(absl::string_view line) const;

  const dialog::Language& language() const;

  // --- Speaking ---

  // The one of `[phrases]` that has this key, with its blanks filled in.
  std::string Say(absl::string_view key, const Blanks& blanks = {}) const;
  std::string Money(double amount) const;
  std::string List(absl::Span<const std::string> items) const;

  // The `number`th example that has just these blanks, counting round.
  std::string Example(Act act, size_t number, const Blanks& blanks = {}) const;

 private:
  struct Tables;

  std::shared_ptr<const Tables> tables_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_VISITOR_LANGUAGE_H_

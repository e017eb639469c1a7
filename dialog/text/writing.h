// How a language is written, as far as ICU knows: its letter case, the marks
// that its writers may leave out, and where its words and sentences end.
//
//   ASSIGN_OR_RETURN(const Writing spanish, Writing::Named("es"));
//   spanish.Bare(spanish.Fold("DÓNDE"));  // "donde", while "año" stays.

#ifndef AGORA_DIALOG_TEXT_WRITING_H_
#define AGORA_DIALOG_TEXT_WRITING_H_

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {

// Immutable, and cheap to copy.
class Writing {
 public:
  // That of no language in particular, in which every mark counts.
  Writing() = default;

  // `name` is like `de`, `de-AT`, `German` or `Deutsch`. InvalidArgument if no
  // language is called so.
  static absl::StatusOr<Writing> Named(absl::string_view name);

  // Such as `de`. Empty for no language.
  const std::string& code() const { return code_; }

  // --- Letters ---

  // As FoldCase(), but the Turkish I is a capital ı.
  std::string Fold(absl::string_view text) const;
  // Whether that is only the usual lower case for ASCII.
  bool folds_ascii_plainly() const { return folds_ascii_plainly_; }

  // Folded text without the marks that make no other letter in this language.
  // The German ä gives ae, and ASCII always stays as it is.
  std::string Bare(absl::string_view folded) const;
  bool has_optional_marks() const { return rules_ != nullptr; }

  std::string Uppercase(absl::string_view text) const;
  std::string Lowercase(absl::string_view text) const;
  // "the OLD well" gives "The Old Well".
  std::string CapitalizeWords(absl::string_view text) const;
  // "go. ask Zoe" gives "Go. Ask Zoe".
  std::string CapitalizeSentences(absl::string_view text) const;

  // --- Breaks ---

  // The stops of every script, and the semicolon with which Greek asks.
  bool EndsSentence(Character character) const;
  // Whether ICU lists `word`, which ends in its full stop, as one.
  bool IsAbbreviation(absl::string_view word) const;

  // Both give parts of `text`, by ICU's rules and dictionaries.
  using Visit = absl::FunctionRef<void(absl::string_view)>;
  void ForEachWord(absl::string_view text, Visit visit) const;
  void ForEachSentence(absl::string_view text, Visit visit) const;

 private:
  struct Rules;

  const Rules& rules() const;
  std::string Capitalize(absl::string_view text,
                         absl::FunctionRef<bool(Character)> boundary) const;

  std::string code_;
  bool folds_ascii_plainly_ = true;
  bool asks_with_semicolon_ = false;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_WRITING_H_

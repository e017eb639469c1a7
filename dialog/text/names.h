// Finds and hides names in what a visitor typed.

#ifndef AGORA_DIALOG_TEXT_NAMES_H_
#define AGORA_DIALOG_TEXT_NAMES_H_

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "dialog/text/writing.h"

namespace agora::dialog {

// Text that is compared by whole words, whatever its case, its punctuation and
// the marks that writers leave out.
class Words {
 public:
  explicit Words(absl::string_view text, const Writing& writing = {});

  // A number that rises with the place of `phrase`, and is 0 at the start.
  std::optional<size_t> Find(const Words& phrase) const;
  // The same for a phrase of one word, which may be misspelt or inflected.
  std::optional<size_t> FindRoughly(const Words& phrase) const;
  using Finder = decltype(&Words::Find);

  bool Contains(const Words& phrase) const { return Find(phrase).has_value(); }

  bool empty() const { return spaced_ == " "; }
  size_t length() const { return spaced_.size(); }

  friend auto operator<=>(const Words&, const Words&) = default;

 private:
  // With a space before and after each word.
  std::string spaced_ = " ";
};

// Whether one slip of the pen turns one word into the other. Short words are
// too like one another for that to tell anything.
bool IsMisspelling(absl::string_view typed, absl::string_view word);

// `Ann` for `Ann Lee`, and for a hypergrid guest's `Ann.Lee @example.org`.
std::string FirstName(absl::string_view display_name);

// The words by which a character may be called: the first and the last, and the
// others unless they start with a small letter, as `the` and `von` do.
std::vector<std::string> PartsOfName(absl::string_view display_name);

// What sets off a name at the end of a line as an address.
enum class Comma { kNeeded, kOptional };

// `line` without a name that only says whom it is for, as in "Myrto, hello"
// and "hello, Myrto". A line that is just the name stays as it is.
absl::string_view WithoutAddress(absl::string_view line,
                                 absl::string_view display_name, Comma comma,
                                 const Writing& writing = {});

inline constexpr absl::string_view kHiddenName = "[name]";

// Each word that is part of one of the names becomes kHiddenName.
std::string WithoutNames(absl::string_view line,
                         absl::Span<const std::string> display_names);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_NAMES_H_

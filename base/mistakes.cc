#include "base/mistakes.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace agora {

size_t EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> above = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    const std::vector<size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1,
                         above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

void Mistakes::Add(const absl::Status& status) {
  if (status.ok()) return;
  if (empty()) code_ = status.code();
  for (const absl::string_view line : absl::StrSplit(status.message(), '\n')) {
    if (full()) return;
    if (absl::c_linear_search(lines_, line)) continue;
    lines_.emplace_back(size() < kMostKept ? line
                                           : "and more: mend these first");
  }
}

void Mistakes::Add(const SourceLocation& where, absl::string_view message) {
  Add(ErrorAt(where, message));
}

absl::Status Mistakes::ToStatus() const {
  return {code_, absl::StrJoin(lines_, "\n")};
}

std::string DidYouMean(absl::string_view word,
                       absl::Span<const std::string> known) {
  // No one types more, and the cost grows with the square of the length.
  constexpr size_t kLongestWordBytes = 256;
  if (word.size() > kLongestWordBytes) return "";
  const std::string typed = absl::AsciiStrToLower(word);
  size_t too_far = 1 + std::max<size_t>(1, word.size() / 3);
  std::string suggestion;
  for (const std::string& candidate : known) {
    if (candidate.size() >= word.size() + too_far) continue;
    const size_t distance =
        EditDistance(typed, absl::AsciiStrToLower(candidate));
    if (distance == 0 || distance >= too_far) continue;
    too_far = distance;
    suggestion = absl::StrCat("; did you mean `", candidate, "`?");
  }
  return suggestion;
}

}  // namespace agora

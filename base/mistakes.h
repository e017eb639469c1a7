// The mistakes in authored files, gathered so that one run reports them all.

#ifndef AGORA_BASE_MISTAKES_H_
#define AGORA_BASE_MISTAKES_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/source.h"

namespace agora {

class Mistakes {
 public:
  // One more line then says that the rest are left out.
  static constexpr size_t kMostKept = 1000;

  // Each line of an error's message is a mistake. OK and repeats add nothing.
  void Add(const absl::Status& status);
  void Add(const SourceLocation& where, absl::string_view message);

  bool empty() const { return lines_.empty(); }
  size_t size() const { return lines_.size(); }
  // Whether it is no use to look for more.
  bool full() const { return size() > kMostKept; }

  // OK, or the first error's code and one mistake to a line.
  absl::Status ToStatus() const;

 private:
  absl::StatusCode code_ = absl::StatusCode::kOk;
  std::vector<std::string> lines_;
};

// The bytes to add, drop, change or swap with a neighbour to turn `a` into `b`.
size_t EditDistance(absl::string_view a, absl::string_view b);

// "; did you mean `fountain`?" for the first of `known` that is nearest to
// `word`, or nothing if none is within a slip or two of the fingers.
std::string DidYouMean(absl::string_view word,
                       absl::Span<const std::string> known);

}  // namespace agora

#endif  // AGORA_BASE_MISTAKES_H_

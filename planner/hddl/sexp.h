// The bracketed lists that HDDL is written in.

#ifndef AGORA_PLANNER_HDDL_SEXP_H_
#define AGORA_PLANNER_HDDL_SEXP_H_

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "base/source.h"

namespace agora::planner::hddl {

struct File {
  std::string path;  // For messages.
  std::string text;
};

// A word or a list. Points into its File.
struct Sexp {
  bool is_list() const { return word.empty(); }
  bool is_variable() const { return absl::StartsWith(word, "?"); }

  // In any letter case.
  bool Is(absl::string_view keyword) const {
    return absl::EqualsIgnoreCase(word, keyword);
  }
  bool StartsWith(absl::string_view keyword) const {
    return !items.empty() && items[0].Is(keyword);
  }

  // The items after the first `count`.
  absl::Span<const Sexp> After(size_t count) const {
    return absl::MakeConstSpan(items).subspan(std::min(count, items.size()));
  }

  // The parts of `(and a b)`, none for `()`, or else just this.
  absl::Span<const Sexp> Conjuncts() const;

  // On one line, without comments.
  std::string ToString() const;

  SourceLocation location() const { return {file->path, line, column}; }

  // Errors that point here.
  absl::Status Expected(absl::string_view what) const;
  absl::Status Unsupported(absl::string_view construct) const;

  absl::string_view word;
  std::vector<Sexp> items;
  const File* file = nullptr;
  int line = 1;
  int column = 1;
};

// The one list that the file holds. `file` must outlive it.
absl::StatusOr<Sexp> ParseSexp(const File& file);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_SEXP_H_

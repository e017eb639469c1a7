// Gathers what the checks find, and points at the very word.

#ifndef AGORA_AGENTS_CHECK_FINDINGS_H_
#define AGORA_AGENTS_CHECK_FINDINGS_H_

#include <filesystem>
#include <utility>

#include "absl/strings/string_view.h"
#include "base/mistakes.h"
#include "base/source.h"

namespace agora::agents {

class Findings {
 public:
  // Borrows both lists, which may be one.
  Findings(std::filesystem::path library, Mistakes* mistakes, Mistakes* doubts)
      : library_(std::move(library)), mistakes_(*mistakes), doubts_(*doubts) {}

  // The library is written for any town, so it may name what this one lacks.
  bool InLibrary(const SourceLocation& where) const;

  // Does nothing InLibrary(). In a PDL file, the place moves on to the next
  // `word`, if that is not empty.
  void Add(const SourceLocation& where, absl::string_view word,
           absl::string_view message);

  // The same, for what may be as the author meant it.
  void Doubt(const SourceLocation& where, absl::string_view word,
             absl::string_view message);

  bool full() const { return mistakes_.full(); }

 private:
  const std::filesystem::path library_;
  Mistakes& mistakes_;
  Mistakes& doubts_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_CHECK_FINDINGS_H_

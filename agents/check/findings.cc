#include "agents/check/findings.h"

#include <string>
#include <tuple>

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/unicode.h"
#include "planner/pdl/tokens.h"

namespace agora::agents {
namespace {

// Expressions keep no places of their own, since the planner has no use for
// them.
SourceLocation Pinpoint(const SourceLocation& from, absl::string_view word) {
  if (word.empty() || !absl::EndsWithIgnoreCase(from.file, ".pdl")) return from;
  absl::StatusOr<planner::Tokens> tokens =
      planner::Tokens::Read(ReadFile(from.file).value_or(""), {from.file});
  const std::string folded = FoldCase(word);
  while (tokens.ok() && tokens->Peek().kind != planner::Token::Kind::kEnd) {
    const planner::Token& token = tokens->Take();
    if (std::tie(token.line, token.column) >=
            std::tie(from.line, from.column) &&
        FoldCase(token.text) == folded) {
      return {from.file, token.line, token.column};
    }
  }
  return from;
}

}  // namespace

bool Findings::InLibrary(const SourceLocation& where) const {
  const std::filesystem::path file = where.file;
  return file == library_ / file.filename();
}

void Findings::Add(const SourceLocation& where, absl::string_view word,
                   absl::string_view message) {
  if (InLibrary(where) || mistakes_.full()) return;
  mistakes_.Add(Pinpoint(where, word), message);
}

void Findings::Doubt(const SourceLocation& where, absl::string_view word,
                     absl::string_view message) {
  if (InLibrary(where) || doubts_.full()) return;
  doubts_.Add(Pinpoint(where, word), message);
}

}  // namespace agora::agents

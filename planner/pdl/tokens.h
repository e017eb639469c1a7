// PDL text as a stream of tokens.

#ifndef AGORA_PLANNER_PDL_TOKENS_H_
#define AGORA_PLANNER_PDL_TOKENS_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/source.h"

namespace agora::planner {

struct Token {
  enum class Kind { kWord, kVariable, kNumber, kText, kMark, kNewline, kEnd };

  // For a keyword, in any letter case, or a punctuation mark.
  bool Is(absl::string_view keyword) const;

  Kind kind = Kind::kEnd;
  std::string text;  // Without brackets, quotes and escapes.
  int line = 1;
  int column = 1;
  bool after_blank = false;
};

// Line ends are tokens, except inside parentheses and where a comma or an
// operator shows that the line goes on.
class Tokens {
 public:
  static absl::StatusOr<Tokens> Read(absl::string_view text,
                                     const SourceLocation& start);

  // Past the end, these give kEnd tokens.
  const Token& Peek(size_t ahead = 0) const;
  const Token& Take();

  // Takes the next token if it Is(keyword).
  bool TakeIf(absl::string_view keyword);

  // The same, but the token may be on a later line.
  bool TakeIfNextLine(absl::string_view keyword);

  absl::Status Expect(absl::string_view keyword);

  // Skips line ends and semicolons.
  void SkipBreaks();

  // Whether the token after the next is a `(` that touches it.
  bool AtComposedName() const;

  // Of the next token.
  SourceLocation location() const;
  absl::Status Expected(absl::string_view what) const;

 private:
  Tokens(std::string file, std::vector<Token> tokens)
      : file_(std::move(file)), tokens_(std::move(tokens)) {}

  // Whether that token is a comma with digits touching it on both sides.
  bool IsDecimalComma(size_t index) const;

  std::string file_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_PDL_TOKENS_H_

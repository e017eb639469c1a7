// What an author gives agents to say (docs/lines.md).
//
//   greeting = [
//     "{Hello|Good day}, [other]!",
//     { say = "Oh, it's you.", when = "Liking([SELF], [other]) < 0" },
//   ]

#ifndef AGORA_AGENTS_SCENARIO_LINES_H_
#define AGORA_AGENTS_SCENARIO_LINES_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "agents/scenario/condition.h"
#include "base/mistakes.h"
#include "base/source.h"
#include "base/toml_table.h"

namespace agora::agents {

struct Line {
  // The text with one of each `{this|that}`, for `number` under `wordings`.
  std::string Wording(uint32_t number) const;

  // Whether it is one blank and no more, and so has no words to wear out.
  bool is_link() const {
    return text.starts_with('[') && text.find(']') + 1 == text.size();
  }

  std::string text;
  uint32_t wordings = 1;
  Condition when;
  // It is said only if none of the others can be.
  bool is_last_resort = false;
  SourceLocation where;
};

// Each is an alternative to the others.
using Lines = std::vector<Line>;

// Calls `visit` with each stretch of `text` and the name in the `[blank]` that
// follows it, which is empty after the last.
void ForEachBlank(
    absl::string_view text,
    absl::FunctionRef<void(absl::string_view, absl::string_view)> visit);

// A text, a table with `say`, or a list of those.
Lines ReadLines(const TomlValue& value, Scenario& scenario);

// A scenario's `[lines]`.
class LineBook {
 public:
  // A later file replaces an earlier one's lines of the same name.
  void Read(const TomlValue& table, Scenario& scenario);

  // Null if there are none of that name.
  const Lines* Find(absl::string_view name) const;

  // A blank that a feature fills, with Speech::AddBlank().
  void DeclareBlank(absl::string_view name) {
    feature_blanks_.emplace_back(name);
  }

  // Notes that `lines` are said with these blanks.
  void NoteUse(Lines lines, std::vector<std::string> blanks);
  // The same for the lines of a name, which must exist.
  void NoteUse(absl::string_view name, const SourceLocation& where,
               std::vector<std::string> blanks);

  // Finds the blanks that nothing fills where they are used.
  void Check(Mistakes& mistakes) const;

 private:
  struct Use {
    Lines lines;
    std::vector<std::string> blanks;
  };

  class Checker;

  // By folded name.
  std::map<std::string, Lines, std::less<>> by_name_;
  std::vector<std::string> feature_blanks_;
  std::vector<Use> uses_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_LINES_H_

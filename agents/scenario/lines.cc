#include "agents/scenario/lines.h"

#include <set>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

constexpr size_t kMaxLineBytes = 1000;
constexpr uint32_t kMaxWordings = 1'000'000;
// How deep lines may name other lines.
constexpr size_t kMaxNesting = 4;

// Calls `visit` with each stretch outside `open` and `close`, and with what
// they enclose after it.
void ForEachEnclosed(
    absl::string_view text, char open, char close,
    absl::FunctionRef<void(absl::string_view, absl::string_view)> visit) {
  for (size_t start = text.find(open); start != absl::string_view::npos;
       start = text.find(open)) {
    const size_t end = text.find(close, start);
    visit(text.substr(0, start), text.substr(start + 1, end - start - 1));
    text.remove_prefix(end + 1);
  }
  visit(text, "");
}

// Whether each `{` and `[` is closed in order, around something. Only a blank
// may stand inside a choice.
bool IsBalanced(absl::string_view text) {
  std::string open;
  char last = 0;
  for (const char mark : text) {
    if (mark == '{' || mark == '[') {
      if (!open.empty() && (mark == '{' || open.back() == '[')) return false;
      open += mark;
    } else if (mark == '}' || mark == ']') {
      const char opener = mark == '}' ? '{' : '[';
      if (!open.ends_with(opener) || last == opener) return false;
      open.pop_back();
    } else if (mark == '|' && open != "{") {
      return false;
    }
    last = mark;
  }
  return open.empty();
}

Line ReadLine(const TomlValue& value, Scenario& scenario) {
  const TomlValue say = value.is_table() ? value["say"] : value;
  Line line = {.where = say.where()};
  if (value.is_table()) {
    line.when = ReadWhen(value["when"], scenario);
    line.is_last_resort = value["last_resort"].BoolOr(false);
  }
  const std::string text = say.Text();
  if (text.size() > kMaxLineBytes) {
    say.Fail(
        absl::StrCat("expected a line of at most ", kMaxLineBytes, " bytes"));
  } else if (!IsBalanced(text)) {
    say.Fail("expected each choice as {this|that} and each blank as [name]");
  } else {
    ForEachBlank(text, [&](absl::string_view words, absl::string_view blank) {
      absl::StrAppend(&line.text, words);
      if (!blank.empty())
        absl::StrAppend(&line.text, "[", FoldCase(blank), "]");
    });
  }
  ForEachEnclosed(line.text, '{', '}', [&](auto, absl::string_view choices) {
    const auto count = static_cast<uint32_t>(1 + absl::c_count(choices, '|'));
    line.wordings = std::min(line.wordings * count, kMaxWordings);
  });
  return line;
}

}  // namespace

std::string Line::Wording(uint32_t number) const {
  std::string wording;
  ForEachEnclosed(
      text, '{', '}', [&](absl::string_view words, absl::string_view enclosed) {
        const absl::InlinedVector<absl::string_view, 8> choices =
            absl::StrSplit(enclosed, '|');
        absl::StrAppend(&wording, words, choices[number % choices.size()]);
        number /= choices.size();
      });
  return wording;
}

void ForEachBlank(
    absl::string_view text,
    absl::FunctionRef<void(absl::string_view, absl::string_view)> visit) {
  ForEachEnclosed(text, '[', ']', visit);
}

Lines ReadLines(const TomlValue& value, Scenario& scenario) {
  Lines lines;
  for (const TomlValue& item : OneOrMany(value)) {
    lines.push_back(ReadLine(item, scenario));
  }
  return lines;
}

void LineBook::Read(const TomlValue& table, Scenario& scenario) {
  for (const TomlValue& entry : table.Entries()) {
    by_name_[FoldCase(entry.key())] = ReadLines(entry, scenario);
  }
}

const Lines* LineBook::Find(absl::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

void LineBook::NoteUse(Lines lines, std::vector<std::string> blanks) {
  for (std::string& blank : blanks) blank = FoldCase(blank);
  uses_.push_back({std::move(lines), std::move(blanks)});
}

void LineBook::NoteUse(absl::string_view name, const SourceLocation& where,
                       std::vector<std::string> blanks) {
  NoteUse({{.text = absl::StrCat("[", FoldCase(name), "]"), .where = where}},
          std::move(blanks));
}

// Follows one use through all the lines that it names.
class LineBook::Checker {
 public:
  Checker(const LineBook& book, Mistakes& mistakes)
      : book_(book), mistakes_(mistakes) {}

  void Check(const Lines& lines, const std::vector<std::string>& given,
             size_t depth) {
    for (const Line& line : lines) {
      std::vector<std::string> blanks = given;
      absl::c_copy(line.when.variables, std::back_inserter(blanks));
      ForEachBlank(line.text, [&](auto, absl::string_view blank) {
        if (!blank.empty()) CheckBlank(blank, line, blanks, depth);
      });
    }
  }

 private:
  void CheckBlank(absl::string_view blank, const Line& line,
                  const std::vector<std::string>& blanks, size_t depth) {
    if (blank == "self" || absl::c_linear_search(blanks, blank) ||
        absl::c_linear_search(book_.feature_blanks_, blank)) {
      return;
    }
    const Lines* named = book_.Find(blank);
    if (named == nullptr) {
      std::vector<std::string> known = blanks;
      absl::c_copy(book_.feature_blanks_, std::back_inserter(known));
      for (const auto& [name, lines] : book_.by_name_) known.push_back(name);
      mistakes_.Add(
          line.where,
          absl::StrCat("expected a variable or a key of [lines], found `",
                       blank, "`", DidYouMean(blank, known)));
    } else if (depth == kMaxNesting) {
      mistakes_.Add(
          line.where,
          absl::StrCat("[", blank, "] leads through more than ", kMaxNesting,
                       " other lines, or back to itself"));
    } else if (seen_.emplace(named, depth).second) {
      Check(*named, blanks, depth + 1);
    }
  }

  const LineBook& book_;
  Mistakes& mistakes_;
  std::set<std::pair<const Lines*, size_t>> seen_;
};

void LineBook::Check(Mistakes& mistakes) const {
  for (const Use& use : uses_) {
    Checker(*this, mistakes).Check(use.lines, use.blanks, /*depth=*/0);
  }
}

}  // namespace agora::agents

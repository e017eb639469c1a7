#include "planner/hddl/sexp.h"

#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"

namespace agora::planner::hddl {
namespace {

// What reads the lists recurses on them.
constexpr size_t kMaxNesting = 200;

bool IsBlank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

class SexpParser {
 public:
  explicit SexpParser(const File& file)
      : file_(file), text_(absl::StripPrefix(file.text, "\xEF\xBB\xBF")) {}

  absl::StatusOr<Sexp> Parse() {
    if (absl::StrContains(text_, '\0')) {
      return Error("expected UTF-8 text; save the file as UTF-8");
    }
    SkipBlanks();
    if (at_ == text_.size() || text_[at_] != '(') {
      return Error("expected `(define`");
    }
    do {
      RETURN_IF_ERROR(Advance());
      SkipBlanks();
    } while (!open_.empty());
    if (at_ < text_.size()) return Error("expected the end of the file");
    return std::move(pending_.front());
  }

 private:
  absl::Status Advance() {
    if (at_ == text_.size()) {
      return ErrorAt(pending_[open_.back()].location(),
                     "expected a `)` for this `(`");
    }
    if (text_[at_] == ')') {
      Close();
    } else if (text_[at_] != '(') {
      Word();
    } else if (open_.size() < kMaxNesting) {
      open_.push_back(pending_.size());
      pending_.push_back(Here());
      ++at_;
    } else {
      return Error("expected fewer nested lists");
    }
    return absl::OkStatus();
  }

  void Word() {
    Sexp& word = pending_.emplace_back(Here());
    const size_t start = at_++;
    // No name starts with a hyphen, so `?x -type` has three words.
    while (text_[start] != '-' && at_ < text_.size() && !IsBlank(text_[at_]) &&
           text_[at_] != '(' && text_[at_] != ')' && text_[at_] != ';') {
      ++at_;
    }
    word.word = text_.substr(start, at_ - start);
  }

  void Close() {
    const auto list = pending_.begin() + static_cast<ptrdiff_t>(open_.back());
    list->items.assign(std::make_move_iterator(list + 1),
                       std::make_move_iterator(pending_.end()));
    pending_.erase(list + 1, pending_.end());
    open_.pop_back();
    ++at_;
  }

  void SkipBlanks() {
    for (bool in_comment = false; at_ < text_.size(); ++at_) {
      const char byte = text_[at_];
      if (byte == '\n' || (byte == '\r' && text_.substr(at_ + 1, 1) != "\n")) {
        ++line_;
        line_start_ = at_ + 1;
        in_comment = false;
      }
      in_comment = in_comment || byte == ';';
      if (!in_comment && !IsBlank(byte)) return;
    }
  }

  Sexp Here() const {
    return {.file = &file_,
            .line = line_,
            .column = static_cast<int>(at_ - line_start_) + 1};
  }

  absl::Status Error(absl::string_view message) const {
    return ErrorAt(Here().location(), message);
  }

  const File& file_;
  absl::string_view text_;
  size_t at_ = 0;
  size_t line_start_ = 0;
  int line_ = 1;
  std::vector<Sexp> pending_;  // Each open list, followed by its items so far.
  std::vector<size_t> open_;   // Where those lists are in `pending_`.
};

}  // namespace

absl::Span<const Sexp> Sexp::Conjuncts() const {
  if (StartsWith("and") || (is_list() && items.empty())) return After(1);
  return {this, 1};
}

std::string Sexp::ToString() const {
  if (!is_list()) return std::string(word);
  const auto append = [](std::string* text, const Sexp& item) {
    text->append(item.ToString());
  };
  return absl::StrCat("(", absl::StrJoin(items, " ", append), ")");
}

absl::Status Sexp::Expected(absl::string_view what) const {
  std::string found(word);
  if (is_list()) {
    found = items.empty() ? "()" : absl::StrCat("(", items[0].word, " ...)");
  }
  return ErrorAt(location(),
                 absl::StrCat("expected ", what, ", found `", found, "`"));
}

absl::Status Sexp::Unsupported(absl::string_view construct) const {
  return ErrorAt(location(), absl::StrCat(construct, " is not supported"));
}

absl::StatusOr<Sexp> ParseSexp(const File& file) {
  return SexpParser(file).Parse();
}

}  // namespace agora::planner::hddl

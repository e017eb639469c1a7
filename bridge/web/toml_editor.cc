#include "bridge/web/toml_editor.h"

#include <toml++/toml.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "base/unicode.h"

namespace agora::bridge {
namespace {

constexpr absl::string_view kByteOrderMark = "\xEF\xBB\xBF";

// toml++ counts characters, not bytes.
size_t OffsetOf(absl::string_view text, toml::source_position position) {
  size_t offset =
      absl::StartsWith(text, kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (size_t line = 1; line < position.line; ++line) {
    offset = text.find('\n', offset) + 1;
  }
  for (size_t column = 1; column < position.column && offset < text.size();
       ++column) {
    do {
      ++offset;
    } while (offset < text.size() && (text[offset] & 0xC0) == 0x80);
  }
  return offset;
}

const toml::table* TableIn(const toml::table* table, absl::string_view wanted) {
  if (table == nullptr) return nullptr;
  for (const auto& [key, value] : *table) {
    if (FoldCase(std::string(key.str())) == FoldCase(wanted)) {
      return value.as_table();
    }
  }
  return nullptr;
}

void AddLinesOf(const toml::node& node, std::set<toml::source_index>& lines) {
  const toml::source_region& region = node.source();
  lines.insert(region.begin.line);
  if (const toml::table* table = node.as_table();
      table != nullptr && !table->is_inline()) {
    for (const auto& [key, value] : *table) AddLinesOf(value, lines);
  } else if (node.is_array_of_tables() &&
             !node.as_array()->front().as_table()->is_inline()) {
    for (const toml::node& item : *node.as_array()) AddLinesOf(item, lines);
  } else {
    for (auto line = region.begin.line; line <= region.end.line; ++line) {
      lines.insert(line);
    }
  }
}

}  // namespace

// Where the parts of the entry are, in bytes.
struct TomlEditor::Layout {
  struct Pair {
    size_t line;
    size_t key;
    size_t value;
    size_t end;
  };

  bool is_inline = false;
  // By folded key, without those that hold tables.
  std::map<std::string, Pair> pairs;
  std::vector<size_t> lines;
};

TomlEditor::TomlEditor(std::string* text, std::string section,
                       std::string entry)
    : text_(*text), section_(std::move(section)), entry_(std::move(entry)) {}

absl::Status TomlEditor::Survey(Layout& layout) const {
  toml::table root;
  // Debian builds toml++ to report by exception.
  try {
    root = toml::parse(text_);
  } catch (const toml::parse_error& error) {
    return absl::NotFoundError(std::string(error.description()));
  }
  const auto start_of = [&](toml::source_index line) {
    return OffsetOf(text_, {line, 1});
  };
  if (const toml::table* table = TableIn(TableIn(&root, section_), entry_)) {
    layout.is_inline = table->is_inline();
    for (const auto& [key, value] : *table) {
      if (value.is_table() || value.is_array_of_tables()) continue;
      layout.pairs[FoldCase(std::string(key.str()))] = {
          start_of(key.source().begin.line),
          OffsetOf(text_, key.source().begin),
          OffsetOf(text_, value.source().begin),
          OffsetOf(text_, value.source().end)};
    }
    std::set<toml::source_index> lines;
    AddLinesOf(*table, lines);
    absl::c_transform(lines, std::back_inserter(layout.lines), start_of);
  }
  if (!layout.pairs.empty()) return absl::OkStatus();
  return absl::NotFoundError(
      absl::StrCat("there is no `", entry_, "` under [", section_, "]"));
}

absl::Status TomlEditor::Set(absl::string_view key, absl::string_view value) {
  Layout layout;
  RETURN_IF_ERROR(Survey(layout));
  if (const auto old = layout.pairs.find(FoldCase(key));
      old != layout.pairs.end()) {
    const Layout::Pair& pair = old->second;
    text_.replace(pair.value, pair.end - pair.value, std::string(value));
    return absl::OkStatus();
  }
  const Layout::Pair& model = layout.pairs.begin()->second;
  if (layout.is_inline) {
    text_.insert(model.end, absl::StrCat(", ", key, " = ", value));
  } else {
    // What stands before the model's key may be `well.`, as well as spaces.
    text_.insert(model.line,
                 absl::StrCat(text_.substr(model.line, model.key - model.line),
                              key, " = ", value,
                              absl::StrContains(text_, '\r') ? "\r\n" : "\n"));
  }
  return absl::OkStatus();
}

absl::Status TomlEditor::Erase(absl::string_view key) {
  Layout layout;
  RETURN_IF_ERROR(Survey(layout));
  const auto found = layout.pairs.find(FoldCase(key));
  if (found == layout.pairs.end()) return absl::OkStatus();
  auto [line, from, value, to] = found->second;
  if (!layout.is_inline) {
    from = line;
    to = std::min(text_.find('\n', to), text_.size() - 1) + 1;
  } else if (const size_t next = text_.find_first_not_of(" \t", to);
             text_[next] == ',') {
    to = text_.find_first_not_of(" \t", next + 1);
  } else {
    from = text_.rfind(',', from);
  }
  text_.erase(from, to - from);
  return absl::OkStatus();
}

absl::Status TomlEditor::CommentOut() {
  Layout layout;
  RETURN_IF_ERROR(Survey(layout));
  absl::c_reverse(layout.lines);
  for (const size_t line : layout.lines) text_.insert(line, "# ");
  return absl::OkStatus();
}

}  // namespace agora::bridge

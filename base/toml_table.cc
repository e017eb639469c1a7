#include "base/toml_table.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/mistakes.h"
#include "base/status_macros.h"

namespace agora {

struct TomlDocument {
  struct Mistake {
    toml::source_position position;
    absl::Status error;
    // The table or list that it is in, and whether that lacks a key.
    const void* parent = nullptr;
    bool is_lack = false;
  };

  std::string file_name;
  toml::table root;
  std::vector<Mistake> mistakes;
  absl::flat_hash_map<const toml::table*, std::vector<std::string>> asked_keys;
  absl::flat_hash_set<const toml::node*> known_values;
};

namespace {

using Mistake = TomlDocument::Mistake;

constexpr absl::string_view kDecimalComma =
    "this looks like a decimal comma: write 1.5, not 1,5";

constexpr size_t kLargestFileMebibytes = 32;
// toml++ limits the nesting of values, but recurses on a key's parts too.
constexpr int kMostPartsOfAKey = 32;

const toml::node* AsNode(const void* node) {
  return static_cast<const toml::node*>(node);
}

SourceLocation Locate(absl::string_view file, toml::source_position position) {
  return {std::string(file), std::max(1, static_cast<int>(position.line)),
          std::max(1, static_cast<int>(position.column))};
}

// Where the text in quotes that starts at `at` ends.
size_t EndOfQuotes(absl::string_view text, size_t at) {
  const char quote = text[at];
  const bool is_long = text.substr(at, 3) == std::string(3, quote);
  const absl::string_view mark = text.substr(at, is_long ? 3 : 1);
  at += mark.size();
  while (at < text.size() && text.substr(at, mark.size()) != mark) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  // A long text may end in quotes of its own.
  return is_long ? text.find_first_not_of(quote, at) : at + 1;
}

absl::Status CheckKeyLengths(absl::string_view text, absl::string_view file) {
  int dots = 0;
  for (size_t at = 0; at < text.size();) {
    if (text[at] == '"' || text[at] == '\'') {
      at = EndOfQuotes(text, at);
    } else if (text[at] == '#') {
      at = text.find('\n', at);
    } else if (text[at] != '.') {
      if (absl::StrContains("\n=,", text[at++])) dots = 0;
    } else if (++dots < kMostPartsOfAKey) {
      ++at;
    } else {
      const auto line = std::count(text.begin(), text.begin() + at, '\n') + 1;
      return ErrorAt({std::string(file), static_cast<int>(line)},
                     absl::StrCat("expected a key of at most ",
                                  kMostPartsOfAKey, " dotted parts"));
    }
  }
  return absl::OkStatus();
}

bool HasCommaBetweenDigits(absl::string_view text) {
  for (size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] == ',' && absl::ascii_isdigit(text[i - 1]) &&
        absl::ascii_isdigit(text[i + 1])) {
      return true;
    }
  }
  return false;
}

// What an author can do about an error of toml++'s in `line`; empty if unknown.
absl::string_view LikelyCause(absl::string_view error, absl::string_view line) {
  if (absl::StrContains(error, "utf-8")) return "save the file as UTF-8";
  if (absl::StrContains(line, "“") || absl::StrContains(line, "„")) {
    return "write straight quotes, not a word processor's curly ones";
  }
  if (absl::StrContains(error, "bare key")) {
    return "put a name with letters beyond A to Z in quotes";
  }
  return HasCommaBetweenDigits(line) ? kDecimalComma : "";
}

// `[1,5, 2]` is good TOML, but its author meant two numbers: the giveaway is a
// bare comma between whole numbers in a list whose other commas have a space.
bool HidesDecimalComma(const toml::array& list) {
  bool bare = false;
  bool spaced = false;
  for (size_t i = 1; i < list.size(); ++i) {
    const toml::source_position end = list[i - 1].source().end;
    const toml::source_position next = list[i].source().begin;
    if (next.line != end.line || next.column > end.column + 1) {
      spaced = true;
    } else if (list[i - 1].is_integer() && list[i].is_integer()) {
      bare = true;
    }
  }
  return bare && spaced;
}

std::string Describe(const toml::node& node) {
  if (const auto* text = node.as_string()) {
    return absl::StrCat("the text \"", text->get(), "\"");
  }
  if (const auto* whole = node.as_integer()) return absl::StrCat(whole->get());
  if (const auto* real = node.as_floating_point()) {
    return absl::StrCat(real->get());
  }
  if (const auto* flag = node.as_boolean()) return **flag ? "true" : "false";
  if (const auto* list = node.as_array()) {
    return absl::StrCat("a list of ", list->size());
  }
  return node.is_table() ? "a table" : "a date or time";
}

std::string Describe(absl::string_view noun, NumberRange range) {
  const bool has_low = range.low > NumberRange().low;
  const bool has_high = range.high < NumberRange().high;
  if (has_low && has_high) {
    return absl::StrCat(noun, " from ", range.low, " to ", range.high);
  }
  if (has_low) return absl::StrCat(noun, " of at least ", range.low);
  if (has_high) return absl::StrCat(noun, " of at most ", range.high);
  return std::string(noun);
}

std::optional<double> NumberIn(const toml::node* node, NumberRange range) {
  if (node == nullptr || !node->is_number()) return std::nullopt;
  const std::optional<double> number = node->value<double>();
  if (number >= range.low && number <= range.high) return number;
  return std::nullopt;
}

absl::Status InOrder(std::vector<Mistake> found) {
  absl::c_stable_sort(found, [](const Mistake& a, const Mistake& b) {
    return a.position < b.position;
  });
  Mistakes mistakes;
  for (const Mistake& mistake : found) mistakes.Add(mistake.error);
  return mistakes.ToStatus();
}

}  // namespace

TomlValue::TomlValue(TomlDocument* document, const void* node,
                     const void* parent, std::string key)
    : document_(document), node_(node), parent_(parent), key_(std::move(key)) {}

bool TomlValue::is_text() const {
  return exists() && AsNode(node_)->is_string();
}
bool TomlValue::is_number() const {
  return exists() && AsNode(node_)->is_number();
}
bool TomlValue::is_bool() const {
  return exists() && AsNode(node_)->is_boolean();
}
bool TomlValue::is_list() const {
  return exists() && AsNode(node_)->is_array();
}
bool TomlValue::is_table() const {
  return exists() && AsNode(node_)->is_table();
}

SourceLocation TomlValue::where() const {
  return Locate(document_->file_name,
                AsNode(exists() ? node_ : parent_)->source().begin);
}

std::string TomlValue::Text() const {
  if (is_text()) return AsNode(node_)->as_string()->get();
  Expected("a text in quotes");
  return "";
}

std::string TomlValue::TextOr(absl::string_view fallback) const {
  return exists() ? Text() : std::string(fallback);
}

double TomlValue::Number(NumberRange range) const {
  if (const auto number = NumberIn(AsNode(node_), range)) return *number;
  if (is_text() && HasCommaBetweenDigits(Text())) {
    Fail(absl::StrCat(kDecimalComma, ", and without quotes"));
  }
  Expected(Describe("a number", range));
  return std::clamp(1.0, range.low, range.high);
}

double TomlValue::NumberOr(double fallback, NumberRange range) const {
  return exists() ? Number(range) : fallback;
}

int TomlValue::Integer(NumberRange range) const {
  const auto number = NumberIn(AsNode(node_), range);
  if (number && *number == std::trunc(*number) &&
      std::abs(*number) <= std::numeric_limits<int>::max()) {
    return static_cast<int>(*number);
  }
  Expected(Describe("a whole number", range));
  return static_cast<int>(std::clamp(1.0, range.low, range.high));
}

int TomlValue::IntegerOr(int fallback, NumberRange range) const {
  return exists() ? Integer(range) : fallback;
}

bool TomlValue::BoolOr(bool fallback) const {
  if (is_bool()) return AsNode(node_)->as_boolean()->get();
  if (exists()) Expected("true or false");
  return fallback;
}

int TomlValue::Choice(absl::Span<const absl::string_view> words) const {
  const std::string text = is_text() ? Text() : "";
  for (size_t i = 0; i < words.size(); ++i) {
    if (absl::EqualsIgnoreCase(text, words[i])) return static_cast<int>(i);
  }
  Expected(absl::StrCat("one of \"", absl::StrJoin(words, "\", \""), "\""),
           std::vector<std::string>(words.begin(), words.end()));
  return 0;
}

std::vector<TomlValue> TomlValue::Items() const {
  std::vector<TomlValue> items;
  if (is_list()) {
    for (const toml::node& item : *AsNode(node_)->as_array()) {
      items.push_back(TomlValue(document_, &item, node_, key_));
    }
  } else if (exists()) {
    Expected("a list");
  }
  return items;
}

std::vector<std::string> TomlValue::Texts() const {
  std::vector<std::string> texts;
  for (const TomlValue& item : Items()) texts.push_back(item.Text());
  return texts;
}

std::vector<double> TomlValue::Numbers(NumberRange range) const {
  if (is_list() && HidesDecimalComma(*AsNode(node_)->as_array())) {
    Fail(absl::StrCat(kDecimalComma, ", or put a space after every comma"));
  }
  std::vector<double> numbers;
  for (const TomlValue& item : Items()) numbers.push_back(item.Number(range));
  return numbers;
}

TomlValue TomlValue::operator[](absl::string_view key) const {
  if (!is_table()) {
    if (exists()) Expected("a table");
    return {document_, nullptr, parent_, absl::StrCat(key_, ".", key)};
  }
  const toml::table* table = AsNode(node_)->as_table();
  std::vector<std::string>& asked = document_->asked_keys[table];
  if (!absl::c_linear_search(asked, key)) asked.emplace_back(key);

  for (const auto& [name, value] : *table) {
    const absl::string_view spelling(name.data(), name.length());
    if (absl::EqualsIgnoreCase(spelling, key)) {
      document_->known_values.insert(&value);
      return {document_, &value, node_, std::string(spelling)};
    }
  }
  return {document_, nullptr, node_, std::string(key)};
}

std::vector<TomlValue> TomlValue::Entries() const {
  std::vector<TomlValue> entries;
  if (is_table()) {
    for (const auto& [name, value] : *AsNode(node_)->as_table()) {
      document_->known_values.insert(&value);
      entries.push_back(
          TomlValue(document_, &value, node_, std::string(name.str())));
    }
  } else if (exists()) {
    Expected("a table");
  }
  absl::c_sort(entries, [](const TomlValue& a, const TomlValue& b) {
    return AsNode(a.node_)->source().begin < AsNode(b.node_)->source().begin;
  });
  return entries;
}

void TomlValue::Fail(absl::string_view message) const {
  Fail(ErrorAt(where(), message));
}

void TomlValue::Fail(absl::Status error) const {
  if (document_->mistakes.size() > Mistakes::kMostKept) return;
  const toml::source_position position =
      AsNode(exists() ? node_ : parent_)->source().begin;
  // What goes wrong later at the same place only follows from the first.
  for (const Mistake& earlier : document_->mistakes) {
    if (earlier.position == position) return;
  }
  document_->mistakes.push_back(
      {position, std::move(error), parent_, /*is_lack=*/!exists()});
}

void TomlValue::Expected(absl::string_view what,
                         absl::Span<const std::string> known) const {
  Fail(absl::StrCat(
      "expected ", what, " for `", key_, "`, ",
      exists() ? "found " + Describe(*AsNode(node_)) : "which is missing",
      is_text() ? DidYouMean(Text(), known) : ""));
}

TomlFile::TomlFile(std::shared_ptr<TomlDocument> document)
    : document_(std::move(document)) {}

absl::StatusOr<TomlFile> TomlFile::Read(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string text,
                   ReadFile(path, kLargestFileMebibytes));
  return Parse(text, path.string());
}

absl::StatusOr<TomlFile> TomlFile::Parse(absl::string_view text,
                                         absl::string_view file_name) {
  RETURN_IF_ERROR(CheckKeyLengths(text, file_name));
  auto document = std::make_shared<TomlDocument>();
  document->file_name = std::string(file_name);
  // Debian builds toml++ to report by exception.
  try {
    document->root = toml::parse(std::string_view(text.data(), text.size()));
  } catch (const toml::parse_error& error) {
    const SourceLocation where = Locate(file_name, error.source().begin);
    const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
    std::string message(error.description());
    const absl::string_view cause =
        LikelyCause(message, std::cmp_less_equal(where.line, lines.size())
                                 ? lines[where.line - 1]
                                 : "");
    if (!cause.empty()) absl::StrAppend(&message, " (", cause, ")");
    return ErrorAt(where, message);
  }
  return TomlFile(std::move(document));
}

TomlValue TomlFile::root() const {
  const toml::node* root = &document_->root;
  return {document_.get(), root, root, ""};
}

absl::Status TomlFile::MistakesSoFar() const {
  return InOrder(document_->mistakes);
}

absl::Status TomlFile::Finish() const {
  std::vector<Mistake> found = document_->mistakes;
  for (const auto& [table, allowed] : document_->asked_keys) {
    // A loader may give up on a table with a bad value, and ask for no more.
    const bool is_unfinished = absl::c_any_of(
        document_->mistakes, [parent = AsNode(table)](const Mistake& mistake) {
          return !mistake.is_lack && mistake.parent == parent;
        });
    for (const auto& [key, value] : *table) {
      if (document_->known_values.contains(&value)) continue;
      const std::string name(key.str());
      const std::string suggestion = DidYouMean(name, allowed);
      if (is_unfinished && suggestion.empty()) continue;
      // A key that is missing is most likely this one, misspelt.
      std::erase_if(found, [parent = AsNode(table)](const Mistake& mistake) {
        return mistake.is_lack && mistake.parent == parent;
      });
      found.push_back(
          {key.source().begin,
           ErrorAt(Locate(document_->file_name, key.source().begin),
                   absl::StrCat("unknown key `", name, "`: expected one of ",
                                absl::StrJoin(allowed, ", "), suggestion))});
    }
  }
  return InOrder(std::move(found));
}

}  // namespace agora

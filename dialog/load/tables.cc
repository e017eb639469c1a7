#include "dialog/load/tables.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "dialog/load/source_file.h"
#include "dialog/load/xml.h"
#include "dialog/text/unicode.h"
#include "nlohmann/json.hpp"

namespace agora::dialog {
namespace {

std::optional<Row> ParseColonPair(absl::string_view line) {
  const size_t colon = line.find(':');
  if (colon == absl::string_view::npos || colon == 0) return std::nullopt;
  return Row{Squeeze(line.substr(0, colon)), Squeeze(line.substr(colon + 1))};
}

// The quotes have no escapes: `""",""` replaces a quotation mark with nothing.
std::optional<Row> ParseQuotedPair(absl::string_view line) {
  if (!absl::ConsumePrefix(&line, "\"")) return std::nullopt;
  for (size_t quote = line.find('"', 1); quote != absl::string_view::npos;
       quote = line.find('"', quote + 1)) {
    absl::string_view to = absl::StripAsciiWhitespace(line.substr(quote + 1));
    if (!absl::ConsumePrefix(&to, ",")) continue;
    to = absl::StripAsciiWhitespace(to);
    if (!absl::ConsumePrefix(&to, "\"")) continue;
    const size_t end = to.rfind('"');
    // A third column is refused, not taken as part of the second.
    if (end == absl::string_view::npos ||
        absl::StrContains(to.substr(0, end), "\",")) {
      break;
    }
    return Row{Squeeze(line.substr(0, quote)), Squeeze(to.substr(0, end))};
  }
  return std::nullopt;
}

std::vector<Row> ReadLines(SourceFile& file, Notation notation) {
  std::vector<Row> rows;
  for (absl::string_view line :
       absl::StrSplit(file.text(), absl::ByAnyChar("\r\n"))) {
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || absl::StartsWith(line, ";;")) continue;
    if (notation == Notation::kLines) {
      rows.push_back({Squeeze(line)});
      continue;
    }
    const bool is_quoted = notation == Notation::kQuotedPairs;
    if (std::optional<Row> row =
            is_quoted ? ParseQuotedPair(line) : ParseColonPair(line)) {
      rows.push_back(*std::move(row));
    } else if (line[0] != '#') {
      file.Report(line.data() - file.text().data(),
                  is_quoted ? R"(expected "from","to")" : "expected key:value");
    }
  }
  return rows;
}

// A number or truth value counts as its text.
std::optional<Row> ParseJsonRow(const nlohmann::json& entry,
                                Notation notation) {
  std::vector<std::string> cells;
  // Iterating over a lone string gives that string.
  for (const nlohmann::json& cell : entry) {
    if (cell.is_structured() || cell.is_null()) return std::nullopt;
    cells.push_back(
        Squeeze(cell.is_string() ? cell.get<std::string>() : cell.dump()));
  }
  if (notation == Notation::kJsonWords) return Row{absl::StrJoin(cells, " ")};
  if (cells.size() != 2 || cells[0].empty()) return std::nullopt;
  return Row{std::move(cells[0]), std::move(cells[1])};
}

std::vector<Row> ReadJson(SourceFile& file, Notation notation) {
  if (absl::StripAsciiWhitespace(file.text()).empty()) return {};
  nlohmann::json entries;
  try {
    entries = nlohmann::json::parse(file.text());
  } catch (const nlohmann::json::exception& error) {
    const auto* syntax =
        dynamic_cast<const nlohmann::json::parse_error*>(&error);
    file.LeaveOut(syntax == nullptr ? 0 : syntax->byte - 1, "malformed JSON");
    return {};
  }
  if (!entries.is_array()) {
    file.LeaveOut(0, "expected a JSON list");
    return {};
  }
  std::vector<Row> rows;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (std::optional<Row> row = ParseJsonRow(entries[i], notation)) {
      rows.push_back(*std::move(row));
    } else {
      file.Report(0, absl::StrCat("entry ", i + 1, ": expected ",
                                  notation == Notation::kJsonWords
                                      ? "a list of words"
                                      : R"(["key", "value"])"));
    }
  }
  return rows;
}

std::vector<Row> ReadXml(SourceFile& file, Notation notation) {
  pugi::xml_document document;
  if (!file.ParseXml(document)) return {};
  const bool has_keys = notation == Notation::kXmlPairs;
  std::vector<Row> rows;
  for (const pugi::xml_node item : ChildrenOf(document.document_element())) {
    if (!IsElement(item)) continue;
    std::string key =
        Squeeze(FindAttribute(item, has_keys ? "name" : "value").value());
    const pugi::xml_attribute value = FindAttribute(item, "value");
    if (NameOf(item) == "item" && !key.empty() && value) {
      rows.push_back({std::move(key), has_keys ? Squeeze(value.value()) : ""});
    } else {
      file.Report(OffsetOf(item),
                  has_keys ? R"(expected <item name="..." value="..."/>)"
                           : R"(expected <item value="..."/>)");
    }
  }
  return rows;
}

}  // namespace

std::vector<Row> ReadRows(const std::filesystem::path& path, Notation notation,
                          std::vector<Diagnostic>& diagnostics) {
  std::optional<SourceFile> file = SourceFile::Read(path, diagnostics);
  if (!file) return {};
  switch (notation) {
    case Notation::kJsonWords:
    case Notation::kJsonPairs:
      return ReadJson(*file, notation);
    case Notation::kXmlValues:
    case Notation::kXmlPairs:
      return ReadXml(*file, notation);
    default:
      return ReadLines(*file, notation);
  }
}

}  // namespace agora::dialog

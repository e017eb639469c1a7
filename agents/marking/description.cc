#include "agents/marking/description.h"

#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/status_macros.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

constexpr absl::string_view kPrefix = "agora:";
// A prim's description has 127 bytes.
constexpr size_t kLongestDescriptionBytes = 1024;
constexpr double kFarthestSpotMetres = 256;

constexpr std::pair<absl::string_view, Mark> kMarkWords[] = {
    {"door", Mark::kDoor}, {"keep_out", Mark::kKeepOut}, {"link", Mark::kLink}};

std::vector<std::string> WordsOf(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n,<>"), absl::SkipEmpty());
}

Mark MarkNamed(absl::string_view word) {
  for (const auto& [name, mark] : kMarkWords) {
    if (absl::EqualsIgnoreCase(word, name)) return mark;
  }
  return Mark::kNone;
}

absl::Status CheckWord(absl::string_view word) {
  if (planner::IsSymbol(word)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "`", word, "` must be one word: a letter, then letters, digits, _ or -"));
}

absl::Status ReadHead(absl::string_view text, Description& description) {
  std::vector<std::string> names;
  for (const std::string& word : WordsOf(text)) {
    RETURN_IF_ERROR(CheckWord(word));
    const Mark mark = MarkNamed(word);
    if (mark != Mark::kNone) description.mark = mark;
    if (absl::EqualsIgnoreCase(word, "location")) {
      description.is_location = true;
    } else if (!absl::EqualsIgnoreCase(word, "portable") &&
               (mark == Mark::kNone || names.empty())) {
      names.push_back(word);
    }
  }
  if (names.empty()) {
    return absl::InvalidArgumentError(
        description.is_location
            ? "a location needs a name, as in `agora: location market`"
            : "it needs a kind, as in `agora: bench`");
  }
  if (names.size() > 2) {
    return absl::InvalidArgumentError(absl::StrCat(
        "`", absl::StrJoin(names, " "),
        "` is more than a kind and a name; join the words of each with _"));
  }
  description.kind = names.front();
  if (names.size() == 2 || description.is_location) {
    description.name = names.back();
  }
  return absl::OkStatus();
}

absl::StatusOr<GivenSpot> ReadSpot(const std::vector<std::string>& words) {
  std::vector<double> metres(words.size() - 1);
  bool fits = metres.size() == 2 || metres.size() == 3;
  for (size_t i = 0; fits && i < metres.size(); ++i) {
    fits = absl::SimpleAtod(words[i + 1], &metres[i]) &&
           std::abs(metres[i]) <= kFarthestSpotMetres;
  }
  if (!fits) {
    return absl::InvalidArgumentError(
        absl::StrCat("`", absl::StrJoin(words, " "),
                     "` must be a spot's name and two or three distances in "
                     "metres, as in `keeper -1.5 0`"));
  }
  RETURN_IF_ERROR(CheckWord(words[0]));
  GivenSpot spot = {words[0], metres[0], metres[1]};
  if (metres.size() == 3) spot.z = metres[2];
  return spot;
}

// `1,5` would be read as two numbers, and the spot put in the wrong place.
bool HasDecimalComma(absl::string_view part) {
  const size_t comma = part.find(',');
  if (comma == 0 || comma >= part.size() - 1) return false;
  return absl::ascii_isdigit(part[comma - 1]) &&
         absl::ascii_isdigit(part[comma + 1]) && !absl::StrContains(part, '<');
}

}  // namespace

absl::StatusOr<Description> ReadDescription(absl::string_view text) {
  if (text.size() > kLongestDescriptionBytes) {
    return absl::InvalidArgumentError("it is too long");
  }
  // What is copied from a web page may have no-break spaces.
  const std::string plain = absl::StrReplaceAll(text, {{"\u00a0", " "}});
  text = absl::StripAsciiWhitespace(plain);
  if (!absl::StartsWithIgnoreCase(text, kPrefix)) {
    return absl::InvalidArgumentError("it must start with `agora:`");
  }
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text.substr(kPrefix.size()), ';');
  Description description;
  RETURN_IF_ERROR(ReadHead(parts[0], description));
  for (size_t i = 1; i < parts.size(); ++i) {
    if (HasDecimalComma(parts[i])) {
      return absl::InvalidArgumentError(absl::StrCat(
          "`", absl::StripAsciiWhitespace(parts[i]),
          "` must have spaces between its distances, and points for decimals"));
    }
    const std::vector<std::string> words = WordsOf(parts[i]);
    if (words.empty()) continue;
    ASSIGN_OR_RETURN(description.spots.emplace_back(), ReadSpot(words));
  }
  return description;
}

}  // namespace agora::agents

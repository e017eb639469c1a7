#include "dialog/load/pattern_reader.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/unicode.h"
#include "dialog/engine/graph.h"
#include "dialog/load/xml.h"
#include "dialog/text/markup.h"
#include "dialog/text/names.h"
#include "dialog/text/unicode.h"
#include "dialog/text/words.h"
#include "unicode/uchar.h"

namespace agora::dialog {
namespace {

// The search recurses once for each symbol of a path.
constexpr int kMaxSymbols = 500;

constexpr absl::string_view kWildcards = "#_^*";

// Most patterns need only be put in lower case: they are ASCII words and
// wildcards with one space between them. Gives nothing for any other text.
std::optional<int> CountPlainSymbols(absl::string_view text) {
  for (size_t at = 0, count = 1; at < text.size(); ++at, ++count) {
    const size_t begin = at;
    while (at < text.size() && absl::ascii_isalnum(text[at])) ++at;
    if (at == begin && !absl::StrContains(kWildcards, text[at++])) break;
    if (at == text.size()) return count;
    if (text[at] != ' ') break;
  }
  return std::nullopt;
}

bool IsWildcard(Character character) {
  return character > 0 && character < 0x80 &&
         absl::StrContains(kWildcards, static_cast<char>(character));
}

enum class Use { kText, kWildcard, kDoubtful };

// What the author means by the byte at `at` of a chunk without spaces.
Use UseOf(absl::string_view chunk, size_t at) {
  if (!IsWildcard(chunk[at])) return Use::kText;
  const Character before = CharacterBefore(chunk, at);
  const Character after = CharacterAt(chunk, at + 1);
  // SHOW_MAP
  if (chunk[at] == '_' && IsSpacedLetter(before) && IsSpacedLetter(after)) {
    return Use::kText;
  }
  // ^_^, 2*3 and C#
  const bool is_doubtful =
      IsWildcard(before) || IsWildcard(after) ||
      (u_isdigit(before) && u_isdigit(after)) ||
      (chunk[at] == '#' && at == 1 && absl::ascii_isalpha(chunk[0]));
  return is_doubtful ? Use::kDoubtful : Use::kWildcard;
}

bool HasPunctuation(absl::string_view text) {
  for (size_t position = 0; position < text.size();) {
    if (u_ispunct(NextCharacter(text, position))) return true;
  }
  return absl::c_any_of(text, absl::ascii_ispunct);
}

class PathReader {
 public:
  PathReader(const Lexicon& lexicon, SourceFile& file)
      : lexicon_(lexicon), file_(file) {}

  std::optional<PatternPath> Read(const PatternElements& elements) && {
    if (!AddElement(elements.pattern)) {
      Fail(elements.pattern, "the pattern has no words");
    }
    if (elements.that || elements.topic) AddContext(elements);
    if (symbol_count_ > kMaxSymbols) {
      Fail(elements.pattern, "the pattern has too many words");
    }
    if (has_failed_) return std::nullopt;
    return std::move(result_);
  }

 private:
  void Fail(pugi::xml_node node, absl::string_view reason) {
    if (std::exchange(has_failed_, true)) return;
    file_.Report(OffsetOf(node),
                 absl::StrCat(reason, "; the category is left out"));
  }

  void Add(absl::string_view symbol) {
    if (symbol_count_++ > 0) result_.path += ' ';
    result_.path.append(symbol.data(), symbol.size());
  }

  void AddLowercased(absl::string_view symbols, int count) {
    std::string& path = result_.path;
    Add(symbols);
    symbol_count_ += count - 1;
    std::transform(symbols.begin(), symbols.end(),
                   &path[path.size() - symbols.size()],
                   [](char byte) { return absl::ascii_tolower(byte); });
  }

  void AddContext(const PatternElements& elements) {
    Add("<that>");
    if (!AddElement(elements.that)) Add("*");
    Add("<topic>");
    if (!AddTopic(elements.topic)) Add("*");

    absl::string_view path = result_.path;
    if (absl::ConsumeSuffix(&path, " <topic> *")) {
      absl::ConsumeSuffix(&path, " <that> *");
    }
    result_.path.resize(path.size());
  }

  // These two return whether they added anything.
  bool AddTopic(pugi::xml_node topic) {
    const pugi::xml_attribute name = FindAttribute(topic, "name");
    if (!name) return AddElement(topic);
    const int count_before = symbol_count_;
    AddText(name.value(), topic);
    return symbol_count_ > count_before;
  }

  bool AddElement(pugi::xml_node element) {
    const int count_before = symbol_count_;
    for (const pugi::xml_node child : ChildrenOf(element)) {
      if (IsElement(child)) {
        AddTag(child);
      } else {
        AddText(child.value(), element);
      }
    }
    return symbol_count_ > count_before;
  }

  void AddTag(pugi::xml_node element) {
    const std::string tag = NameOf(element);
    if (tag == "set") {
      const std::string name = SetName(NameGivenBy(element));
      if (!lexicon_.sets.contains(name)) {
        Fail(element, absl::StrCat("there is no set \"", name, "\""));
      }
      Add(absl::StrCat(kSetPrefix, name));
    } else if (tag == "bot") {
      const std::string name = NameGivenBy(element);
      if (const std::string* value = lexicon_.FindProperty(name)) {
        AddWords(lexicon_.normal.Apply(WithoutMarkup(*value)));
        result_.is_exact = false;
      } else {
        Fail(element, absl::StrCat("there is no property \"", name, "\""));
      }
    } else if (tag == "eval") {
      // A lesson's value, which may be a visitor's: never a wildcard.
      AddWords(element.text().get());
    } else {
      Fail(element, absl::StrCat("unknown tag <", tag, "> in a pattern"));
    }
  }

  // `<set>x</set>`, `<set name="x"/>` or `<set><name>x</name></set>`.
  static std::string NameGivenBy(pugi::xml_node element) {
    if (const pugi::xml_attribute name = FindAttribute(element, "name")) {
      return Tidy(name.value());
    }
    const pugi::xml_node child = element.find_child(IsElement);
    return Tidy((child ? child : element).text().get());
  }

  void AddText(absl::string_view text, pugi::xml_node node) {
    if (lexicon_.writing.folds_ascii_plainly()) {
      if (const std::optional<int> count = CountPlainSymbols(text)) {
        return AddLowercased(text, *count);
      }
    }
    // A Chinese or Japanese keyboard types these.
    const std::string narrow = absl::StrReplaceAll(
        Tidy(text), {{"＃", "#"}, {"＿", "_"}, {"＾", "^"}, {"＊", "*"}});
    for (const absl::string_view chunk : absl::StrSplit(narrow, ' ')) {
      AddChunk(chunk, node);
    }
  }

  // `chunk` is what stands between two spaces.
  void AddChunk(absl::string_view chunk, pugi::xml_node node) {
    size_t begin = 0;
    bool has_doubt = false;
    for (size_t at = 0; at < chunk.size(); ++at) {
      const Use use = UseOf(chunk, at);
      has_doubt |= use == Use::kDoubtful;
      if (use != Use::kWildcard) continue;
      // `WHO IS*` never replaces `WHO IS *`.
      if (chunk.size() > 1) result_.is_exact = false;
      AddLiteral(chunk.substr(begin, at - begin));
      Add(chunk.substr(at, 1));
      begin = at + 1;
    }
    AddLiteral(chunk.substr(begin));
    if (!has_doubt) return;
    file_.Report(OffsetOf(node),
                 absl::StrCat("\"", chunk, "\" is taken as text; put spaces ",
                              "round a wildcard"));
  }

  void AddLiteral(absl::string_view text) {
    const bool has_priority =
        text.size() > 1 && absl::ConsumePrefix(&text, "$");
    if (!HasPunctuation(text)) return AddWords(text, has_priority);
    result_.is_exact = false;
    // The input will have been normalized when it meets the pattern.
    if (!Words(text).empty()) {
      AddWords(lexicon_.normal.Apply(std::string(text)), has_priority);
    }
  }

  void AddWords(absl::string_view text, bool has_priority = false) {
    ForEachWord(text, lexicon_.writing,
                [&](absl::string_view word, size_t, size_t) {
                  Add(absl::StrCat(has_priority ? "$" : "", word));
                });
  }

  const Lexicon& lexicon_;
  SourceFile& file_;
  PatternPath result_;
  int symbol_count_ = 0;
  bool has_failed_ = false;
};

}  // namespace

std::optional<PatternPath> ReadPath(const PatternElements& elements,
                                    const Lexicon& lexicon, SourceFile& file) {
  return PathReader(lexicon, file).Read(elements);
}

bool IsCatchAll(absl::string_view path) {
  return !path.empty() && absl::StrContains(kWildcards, path[0]) &&
         (path.size() == 1 ||
          absl::StartsWith(path.substr(1), " <that> * <topic>"));
}

std::string SetName(absl::string_view name) {
  return absl::StrReplaceAll(FoldCase(name), {{" ", "_"}});
}

}  // namespace agora::dialog

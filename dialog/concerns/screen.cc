#include "dialog/concerns/screen.h"

#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/base/call_once.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialog/text/unicode.h"
#include "dialog/understand/intents.h"
#include "unicode/regex.h"

namespace agora::dialog {
namespace {

// By the code of their language.
constexpr std::pair<absl::string_view, absl::string_view> kBuiltInFiles[] = {
#include "dialog/concerns/languages.inc"
};

// The fit alone is high by chance for some lines that are like no example.
constexpr double kLikenessWeight = 0.5;
constexpr double kLeastDistress = 0.74;
constexpr size_t kShortestClause = 2;

constexpr double kClearlyForeign = 0.15;

// Numbers and e-mail addresses are in no language.
std::string PlainWords(absl::string_view line) {
  std::vector<absl::string_view> words = absl::StrSplit(line, ' ');
  std::erase_if(words, [](absl::string_view word) {
    return word.find_first_of("0123456789@") != absl::string_view::npos;
  });
  return absl::StrJoin(words, " ");
}

std::vector<std::string> LinesOf(const TomlValue& text) {
  return absl::StrSplit(text.TextOr(""), '\n', absl::SkipWhitespace());
}

using Patterns = std::vector<std::unique_ptr<const icu::RegexPattern>>;

void AddPatterns(const TomlValue& list, Patterns& patterns) {
  for (const TomlValue& text : list.Items()) {
    UErrorCode error = U_ZERO_ERROR;
    std::unique_ptr<const icu::RegexPattern> pattern(
        icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(text.Text()),
                                   UREGEX_CASE_INSENSITIVE, error));
    if (U_FAILURE(error)) {
      text.Expected("a regular expression");
    } else {
      patterns.push_back(std::move(pattern));
    }
  }
}

bool FitsAny(const Patterns& patterns, const icu::UnicodeString& line) {
  // In ICU's own steps, which end a scenario's runaway pattern.
  constexpr int kStepLimit = 20;
  return absl::c_any_of(patterns, [&](const auto& pattern) {
    UErrorCode error = U_ZERO_ERROR;
    const std::unique_ptr<icu::RegexMatcher> matcher(
        pattern->matcher(line, error));
    matcher->setTimeLimit(kStepLimit, error);
    return matcher->find(error) != 0;
  });
}

}  // namespace

// Those of one language.
class Screen::Rules {
 public:
  // `root` adds to `usual`, and its replies come first. `usual` may be null.
  Rules(Language language, const TomlValue& root, const TomlValue* usual)
      : language_(std::move(language)) {
    for (const TomlValue* file : {usual, &root}) {
      if (file != nullptr) Add(*file);
    }
    if (distress_reply_.empty()) root["distress"]["reply"].Expected("a text");
    if (detail_reply_.empty()) root["details"]["reply"].Expected("a text");
  }

  bool has_examples() const { return !examples_.empty(); }
  const std::string& code() const { return language_.code(); }
  const std::string& distress_reply() const { return distress_reply_; }
  const std::string& detail_reply() const { return detail_reply_; }

  // How much the line looks like this language.
  double Familiarity(absl::string_view line) const {
    return distress().Familiarity(line);
  }

  // One sad clause among several counts.
  bool IsDistress(absl::string_view line) const {
    const auto fits = [&](absl::string_view text) {
      const auto guesses = distress().Guesses(text);
      if (guesses.empty()) return false;
      const double likeness =
          distress().Nearest(*guesses[0].intent, text).second;
      return guesses[0].fit + (kLikenessWeight * likeness) >= kLeastDistress;
    };
    if (fits(language_.WithoutFillers(line))) return true;
    for (const absl::string_view sentence : language_.Sentences(line)) {
      for (const absl::string_view clause : absl::StrSplit(sentence, ',')) {
        if (clause != line &&
            language_.Words(clause).size() >= kShortestClause && fits(clause)) {
          return true;
        }
      }
    }
    return false;
  }

  bool HasDetail(const icu::UnicodeString& line) const {
    return FitsAny(patterns_, line);
  }
  bool AnnouncesDetail(const icu::UnicodeString& line) const {
    return FitsAny(announcements_, line);
  }

  // A few words that ask nothing, and are more than "ok" or "it is".
  bool MayBeBareDetail(absl::string_view line) const {
    constexpr size_t kMostWords = 4;
    using Weight = Language::Weight;
    const std::vector<Language::Word> words = language_.Words(line);
    const auto has = [&](Weight weight) {
      return std::ranges::count(words, weight, &Language::Word::weight) > 0;
    };
    return words.size() <= kMostWords && has(Weight::kFull) &&
           !has(Weight::kAsking) && !language_.Agrees(line);
  }

 private:
  void Add(const TomlValue& root) {
    const TomlValue distress = root["distress"];
    const TomlValue details = root["details"];
    distress_reply_ = Tidy(distress["reply"].TextOr(distress_reply_));
    detail_reply_ = Tidy(details["reply"].TextOr(detail_reply_));
    if (distress["replace"].BoolOr(false)) {
      examples_.clear();
      ordinary_.clear();
    }
    if (details["replace"].BoolOr(false)) {
      patterns_.clear();
      announcements_.clear();
    }
    AddPatterns(details["patterns"], patterns_);
    AddPatterns(details["announcements"], announcements_);
    language_.Equate(distress["same"].Texts());
    for (std::string& line : LinesOf(distress["examples"]))
      examples_.push_back({std::move(line)});
    absl::c_move(LinesOf(distress["ordinary"]), std::back_inserter(ordinary_));
  }

  // Learnt when a visitor first speaks, which in most runs none does.
  const Intents& distress() const {
    absl::call_once(is_learnt_, [this] {
      std::vector<Intent> intents;
      if (!examples_.empty()) intents.push_back({.examples = examples_});
      distress_.emplace(language_, std::move(intents), ordinary_);
    });
    return *distress_;
  }

  Language language_;
  std::vector<Intent::Example> examples_;
  std::vector<std::string> ordinary_;
  mutable absl::once_flag is_learnt_;
  mutable std::optional<Intents> distress_;
  Patterns patterns_;
  Patterns announcements_;
  std::string distress_reply_;
  std::string detail_reply_;
};

// English comes first.
const std::vector<std::shared_ptr<const Screen::Rules>>& Screen::BuiltIn() {
  static const auto* const rules = [] {
    auto* all = new std::vector<std::shared_ptr<const Rules>>;
    for (const auto& [code, text] : kBuiltInFiles) {
      const TomlFile file = *TomlFile::Parse(text, code);
      all->insert(code == "en" ? all->begin() : all->end(),
                  std::make_shared<Rules>(*Language::Named(code), file.root(),
                                          nullptr));
    }
    return all;
  }();
  return *rules;
}

void Screen::Read(const TomlValue& root) {
  absl::StatusOr<Language> language =
      Language::Named(root["language"].TextOr("en"));
  if (!language.ok()) return root["language"].Fail(language.status().message());
  for (const auto& [code, text] : kBuiltInFiles) {
    if (code != language->code()) continue;
    const TomlFile file = *TomlFile::Parse(text, code);
    const TomlValue usual = file.root();
    own_ = std::make_shared<Rules>(*std::move(language), root, &usual);
    return;
  }
  own_ = std::make_shared<Rules>(*std::move(language), root, nullptr);
}

Screen::Finding Screen::Check(absl::string_view line, bool is_announced) const {
  std::vector<const Rules*> all;
  if (own_ != nullptr) all.push_back(own_.get());
  for (const auto& rules : BuiltIn()) {
    if (!own_ || own_->code() != rules->code()) all.push_back(rules.get());
  }
  const std::string words = PlainWords(line);
  const Rules* judge = std::ranges::max(
      all, {}, [&](const Rules* rules) { return rules->Familiarity(words); });
  // The answer is in the scenario's language, unless the line clearly is not.
  const bool is_foreign =
      all[0]->has_examples() &&
      judge->Familiarity(words) > all[0]->Familiarity(words) + kClearlyForeign;
  const Rules* spoken = is_foreign ? judge : all[0];
  const auto text = icu::UnicodeString::fromUTF8(Tidy(line));
  Finding finding = {
      .is_distress = judge->IsDistress(line),
      .has_detail = is_announced && judge->MayBeBareDetail(line)};
  for (const Rules* rules : all) {
    finding.has_detail = finding.has_detail || rules->HasDetail(text);
    finding.announces_detail |= rules->AnnouncesDetail(text);
  }
  finding.reply =
      Tidy(absl::StrCat(finding.is_distress ? spoken->distress_reply() : "",
                        " ", finding.has_detail ? spoken->detail_reply() : ""));
  return finding;
}

}  // namespace agora::dialog

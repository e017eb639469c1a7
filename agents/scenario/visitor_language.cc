#include "agents/scenario/visitor_language.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/base/call_once.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/mistakes.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"
#include "dialog/understand/intents.h"

namespace agora::agents {
namespace {

using Word = dialog::Language::Word;
using Replacements = std::vector<std::pair<std::string, std::string>>;

// By the code of their language.
constexpr std::pair<absl::string_view, absl::string_view> kLanguageFiles[] = {
#include "agents/scenario/languages.inc"
};

// In the order of Act.
constexpr std::array<absl::string_view, 16> kActKeys = {
    "price", "buy",  "haggle", "barter", "give",   "offer", "bag", "task",
    "hint",  "help", "score",  "hello",  "thanks", "yes",   "no",  "other"};

// One example then stands for every good, and no real word is like these. In
// the order of Named.
constexpr std::array<absl::string_view, 4> kMasks = {"", "zqa", "xjb", "vkc"};
constexpr absl::string_view kCoinMask = "wfd";

// A line that is taken for an act is kept from the bot, so a doubt goes to it.
// Likeness is to the nearest example, and a strange word is in none of the
// act's.
constexpr double kLeastFit = 0.4;
constexpr double kLikeness = 0.58;
constexpr double kLikenessWithGood = 0.42;
constexpr double kLikenessPerStrangeWord = 0.1;

std::string WithoutApostrophes(absl::string_view line) {
  return absl::StrReplaceAll(line, {{"'", ""}, {"’", ""}});
}

std::string Joined(const std::vector<Word>& words) {
  return absl::StrJoin(words, " ", [](std::string* out, const Word& word) {
    out->append(word.spelling);
  });
}

TomlFile BuiltInLanguage(absl::string_view code) {
  const auto* found = absl::c_find_if(
      kLanguageFiles, [&](const auto& file) { return file.first == code; });
  return found == std::end(kLanguageFiles)
             ? BuiltInLanguage("en")
             : *TomlFile::Parse(found->second, code);
}

std::vector<std::string> BlanksOf(absl::string_view text) {
  std::vector<std::string> blanks;
  for (size_t open = text.find('['); open != absl::string_view::npos;
       open = text.find('[', open + 1)) {
    blanks.emplace_back(text.substr(open + 1, text.find(']', open) - open - 1));
  }
  return blanks;
}

std::string Filled(absl::string_view text,
                   const VisitorLanguage::Blanks& blanks) {
  Replacements replacements;
  for (const auto& [name, filling] : blanks) {
    replacements.emplace_back(absl::StrCat("[", name, "]"), filling);
  }
  return dialog::Tidy(absl::StrReplaceAll(text, replacements));
}

// A longer word can be known through more of them.
size_t MostSlips(size_t letters) {
  constexpr size_t kLettersPerSlip = 4;
  return letters <= kLettersPerSlip ? 0 : (letters + 1) / kLettersPerSlip;
}

}  // namespace

struct VisitorLanguage::Tables {
  explicit Tables(dialog::Language its_language)
      : language(std::move(its_language)) {}

  void Add(const TomlValue& root) {
    const auto add_words = [&](const char* key, std::vector<std::string>& to) {
      language.ForEachSpelling(root[key].TextOr(""),
                               [&](const auto& word) { to.push_back(word); });
    };
    add_words("coin_words", coin_words);
    add_words("denials", denials);
    add_words("question_words", question_words);
    if (root["numbers"].exists()) numbers.clear();
    add_words("numbers", numbers);
    for (const TomlValue& sound : root["sounds"].Entries()) {
      sounds.emplace_back(FoldCase(sound.key()), FoldCase(sound.Text()));
    }
    for (size_t act = 0; act < kActKeys.size(); ++act) {
      const std::string text = root["examples"][kActKeys[act]].TextOr("");
      for (const absl::string_view line : absl::StrSplit(
               text, absl::ByAnyChar("|\n"), absl::SkipWhitespace())) {
        examples[act].push_back(dialog::Tidy(line));
      }
    }
  }

  void ReplacePhrases(const TomlValue& table) {
    for (auto& [key, phrase] : phrases) {
      const std::vector<std::string> known = BlanksOf(phrase);
      phrase = table[key].TextOr(phrase);
      for (const std::string& blank : BlanksOf(phrase)) {
        if (absl::c_linear_search(known, blank)) continue;
        table[key].Fail(absl::StrCat("`", key, "` has no blank [", blank, "]",
                                     DidYouMean(blank, known)));
      }
    }
  }

  std::optional<double> NumberOf(const std::string& spelling) const {
    const auto word = absl::c_find(numbers, spelling);
    if (word != numbers.end()) return word - numbers.begin();
    double number = 0;
    if (absl::ascii_isdigit(spelling[0]) &&
        absl::SimpleAtod(absl::StrReplaceAll(spelling, {{",", "."}}), &number))
      return number;
    return std::nullopt;
  }

  // The line's words, with a mask for each name, number and word for money.
  std::vector<Word> Masked(absl::string_view line, Namer named) const {
    std::vector<Word> words;
    for (Word& word : language.Words(WithoutApostrophes(line))) {
      absl::string_view mask;
      if (NumberOf(word.spelling)) {
        mask = "0";
      } else if (absl::c_linear_search(coin_words, word.spelling)) {
        mask = kCoinMask;
      } else if (!word.is_common()) {
        // "Place" is no misspelt plate.
        const bool is_strange = !acts_by_stem_.contains(word.stem);
        mask = kMasks[static_cast<size_t>(named(word.spelling, is_strange))];
      }
      if (mask.empty()) {
        words.push_back(std::move(word));
      } else if (words.empty() || words.back().spelling != mask) {
        words.push_back(language.WordOf(std::string(mask)));
      }
    }
    return words;
  }

  // Put off until a visitor first speaks, which in most runs none does.
  void Learn() const {
    const Blanks masks = {
        {"good", std::string(kMasks[1])},  {"other", std::string(kMasks[1])},
        {"who", std::string(kMasks[2])},   {"place", std::string(kMasks[3])},
        {"coins", std::string(kCoinMask)}, {"n", "0"}};
    const auto nothing = [](absl::string_view, bool) {
      return Named::kNothing;
    };
    std::vector<dialog::Intent> all(kActKeys.size());
    for (size_t act = 0; act < all.size(); ++act) {
      for (const std::string& example : examples[act]) {
        const std::vector<Word> words = Masked(Filled(example, masks), nothing);
        for (const Word& word : words) acts_by_stem_[word.stem].set(act);
        all[act].examples.push_back({Joined(words)});
      }
    }
    intents_.emplace(language, std::move(all), std::vector<std::string>());
  }

  Act ActOf(absl::string_view sentence, Namer named) const {
    absl::call_once(is_learnt_, [this] { Learn(); });
    const std::vector<Word> words =
        Masked(language.WithoutFillers(sentence), named);
    const std::string line = Joined(words);
    const std::vector<dialog::Intents::Guess> guesses = intents_->Guesses(line);
    if (guesses.empty()) return Act::kOther;
    const auto& [intent, fit] = guesses[0];
    const size_t act = intent - intents_->all().data();
    const auto strange = absl::c_count_if(words, [&](const Word& word) {
      const auto known = acts_by_stem_.find(word.stem);
      return !word.is_common() &&
             (known == acts_by_stem_.end() || !known->second[act]);
    });
    const bool names_good = absl::c_any_of(
        words, [](const Word& word) { return word.spelling == kMasks[1]; });
    const double likeness =
        (names_good ? kLikenessWithGood : kLikeness) +
        (kLikenessPerStrangeWord * static_cast<double>(strange));
    return fit == dialog::Intents::kExample ||
                   (fit >= kLeastFit &&
                    intents_->Nearest(*intent, line).second >= likeness)
               ? static_cast<Act>(act)
               : Act::kOther;
  }

  // As it sounds, so that "hefestus" comes near to "Hephaestus".
  std::string SoundOf(const std::string& spelling) const {
    std::string sound = absl::StrReplaceAll(spelling, sounds);
    sound.erase(std::unique(sound.begin(), sound.end()), sound.end());
    return sound;
  }

  std::optional<size_t> Slips(const Word& typed, const Word& word) const {
    if (typed.stem == word.stem) return 0;
    if (const std::optional<double> number = NumberOf(word.spelling)) {
      if (NumberOf(typed.spelling) == number) return 0;
      return std::nullopt;
    }
    if (typed.is_common()) return std::nullopt;
    // Two letters that have changed places are forgiven in the shortest word.
    if (EditDistance(typed.spelling, word.spelling) == 1 &&
        absl::c_is_permutation(typed.spelling, word.spelling)) {
      return 1;
    }
    const size_t slips =
        EditDistance(SoundOf(typed.spelling), SoundOf(word.spelling));
    if (slips > MostSlips(word.spelling.size())) return std::nullopt;
    return slips + 1;
  }

  dialog::Language language;
  // All folded.
  std::vector<std::string> coin_words;
  std::vector<std::string> denials;
  std::vector<std::string> question_words;
  // From zero.
  std::vector<std::string> numbers;
  Replacements sounds;
  std::array<std::vector<std::string>, kActKeys.size()> examples;
  std::map<std::string, std::string> phrases;

 private:
  mutable absl::once_flag is_learnt_;
  mutable std::optional<dialog::Intents> intents_;
  // Whose examples have each word.
  mutable absl::flat_hash_map<std::string, std::bitset<kActKeys.size()>>
      acts_by_stem_;
};

void VisitorLanguage::Read(const TomlValue& root) {
  absl::StatusOr<dialog::Language> language =
      dialog::Language::Named(root["language"].TextOr("en"));
  if (!language.ok()) {
    root["language"].Fail(language.status().message());
    language = dialog::Language::Named("en");
  }
  const TomlFile usual = BuiltInLanguage(language->code());
  auto tables = std::make_shared<Tables>(*std::move(language));
  for (const TomlValue& phrase : usual.root()["phrases"].Entries()) {
    tables->phrases[phrase.key()] = phrase.Text();
  }
  tables->Add(usual.root());
  tables->Add(root);
  tables->ReplacePhrases(root["phrases"]);
  tables_ = std::move(tables);
}

const dialog::Language& VisitorLanguage::language() const {
  return tables_->language;
}

// --- Hearing ---

Act VisitorLanguage::ActOf(absl::string_view line, Namer named) const {
  const Act whole = tables_->ActOf(line, named);
  const std::vector<absl::string_view> sentences = language().Sentences(line);
  if (whole < Act::kHello || sentences.size() < 2) return whole;
  // Of "Hello! How much is bread?" the second part counts.
  for (const absl::string_view sentence : sentences) {
    const Act act = tables_->ActOf(sentence, named);
    if (act < Act::kHello) return act;
  }
  return whole;
}

std::optional<double> VisitorLanguage::NumberIn(absl::string_view line) const {
  for (const Word& word : language().Words(line)) {
    if (const auto number = tables_->NumberOf(word.spelling)) return number;
  }
  return std::nullopt;
}

std::optional<size_t> VisitorLanguage::Slips(absl::string_view line,
                                             absl::string_view phrase) const {
  std::vector<Word> wanted = language().Words(phrase);
  const auto says_little = [&](const Word& word) {
    return word.is_common() && !tables_->NumberOf(word.spelling);
  };
  if (!absl::c_all_of(wanted, says_little)) std::erase_if(wanted, says_little);
  if (wanted.empty()) return std::nullopt;

  const std::vector<Word> typed = language().Words(line);
  size_t all = 0;
  for (const Word& word : wanted) {
    std::optional<size_t> fewest;
    for (const Word& candidate : typed) {
      const std::optional<size_t> slips = tables_->Slips(candidate, word);
      if (slips && (!fewest || slips < fewest)) fewest = slips;
    }
    if (!fewest) return std::nullopt;
    all += *fewest;
  }
  return all;
}

bool VisitorLanguage::Denies(absl::string_view line) const {
  return absl::c_any_of(
      language().Words(WithoutApostrophes(line)), [&](const auto& word) {
        return absl::c_linear_search(tables_->denials, word.spelling);
      });
}

bool VisitorLanguage::IsQuestion(absl::string_view line) const {
  const auto words = language().Words(language().WithoutFillers(line));
  return !words.empty() &&
         absl::c_linear_search(tables_->question_words, words[0].spelling);
}

// --- Speaking ---

std::string VisitorLanguage::Say(absl::string_view key,
                                 const Blanks& blanks) const {
  const std::string& phrase = tables_->phrases.at(std::string(key));
  const std::string text = Filled(phrase, blanks);
  // A name that opens a sentence needs a capital; "one coin" alone does not.
  return phrase.find_first_of(".!?") == std::string::npos
             ? text
             : language().writing().CapitalizeSentences(text);
}

std::string VisitorLanguage::Money(double amount) const {
  const std::string digits =
      absl::StrReplaceAll(absl::StrCat(std::round(amount * 100) / 100),
                          {{".", Say("decimal_mark")}});
  return Say(amount == 1 ? "one_coin" : "coins", {{"n", digits}});
}

std::string VisitorLanguage::List(absl::Span<const std::string> items) const {
  if (items.size() < 2) return absl::StrJoin(items, "");
  return absl::StrCat(absl::StrJoin(items.first(items.size() - 1), ", "), " ",
                      Say("and"), " ", items.back());
}

std::string VisitorLanguage::Example(Act act, size_t number,
                                     const Blanks& blanks) const {
  std::vector<std::string> wanted;
  for (const auto& [name, filling] : blanks) wanted.emplace_back(name);
  std::vector<std::string> fitting =
      tables_->examples[static_cast<size_t>(act)];
  std::erase_if(fitting, [&](const std::string& example) {
    return !absl::c_is_permutation(BlanksOf(example), wanted);
  });
  return fitting.empty() ? ""
                         : Filled(fitting[number % fitting.size()], blanks);
}

}  // namespace agora::agents

#include "agents/world/names.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/unicode.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

// A handle holds a word's index above its number, which is 0 for the bare word.
// The scenario's symbols come first among the words.
constexpr int kNumberBits = 28;

struct NumberedWord {
  absl::string_view word;
  uint32_t number = 0;
};

NumberedWord Split(absl::string_view symbol) {
  const size_t hyphen = symbol.rfind('-');
  uint32_t number = 0;
  if (hyphen == absl::string_view::npos ||
      !absl::SimpleAtoi(symbol.substr(hyphen + 1), &number) ||
      symbol[hyphen + 1] == '0' || number > Names::kMaxNumber) {
    return {symbol};
  }
  return {symbol.substr(0, hyphen), number};
}

uint64_t WordIndex(Value value) {
  return value.is_handle() ? value.id() >> kNumberBits : value.id();
}

Value HandleOf(uint64_t word_index, uint32_t number) {
  return Value::Handle((word_index << kNumberBits) | number);
}

}  // namespace

Value Names::FindWord(absl::string_view word) const {
  if (const Value symbol = symbols_.Find(word); !symbol.is_none())
    return symbol;
  const auto found = by_folded_word_.find(FoldCase(word));
  return found == by_folded_word_.end() ? Value() : found->second;
}

Value Names::Find(absl::string_view symbol) const {
  if (!planner::IsSymbol(symbol)) return {};
  if (const Value whole = FindWord(symbol); !whole.is_none()) return whole;
  const auto [word, number] = Split(symbol);
  const Value stem = FindWord(word);
  if (stem.is_none() || stem.is_truth()) return {};
  return HandleOf(WordIndex(stem), number);
}

Value Names::Learn(absl::string_view symbol) {
  const Value known = Find(symbol);
  if (!known.is_none() || !planner::IsSymbol(symbol) ||
      new_words_.size() == kMaxNewWords) {
    return known;
  }
  const absl::string_view word = Split(symbol).word;
  by_folded_word_.emplace(FoldCase(word),
                          HandleOf(symbols_.size() + new_words_.size(), 0));
  new_words_.emplace_back(word);
  return Find(symbol);
}

void Names::KeepNewWords(size_t count) {
  for (; new_words_.size() > count; new_words_.pop_back()) {
    by_folded_word_.erase(FoldCase(new_words_.back()));
  }
}

Value Names::Numbered(Value word, uint32_t number) const {
  const Value handle = HandleOf(WordIndex(word), number);
  const Value authored = symbols_.Find(Spell(handle));
  return authored.is_none() ? handle : authored;
}

Value Names::WordOf(Value numbered) const {
  const uint64_t index = WordIndex(numbered);
  return index < symbols_.size() ? Value::Symbol(static_cast<uint32_t>(index))
                                 : HandleOf(index, 0);
}

// This is FNV-1a; Abseil's and the standard hashes may differ between runs.
uint32_t Names::StableNumber(absl::string_view id) {
  uint32_t hash = 2166136261;
  for (const unsigned char byte : id) hash = (hash ^ byte) * 16777619;
  return (hash % kMaxNumber) + 1;
}

std::string Names::Spell(Value value) const {
  if (!value.is_handle()) return symbols_.ToString(value);
  const uint64_t index = WordIndex(value);
  const absl::string_view word = index < symbols_.size()
                                     ? symbols_.Spelling(Value::Symbol(index))
                                     : new_words_[index - symbols_.size()];
  const uint64_t number = value.id() & kMaxNumber;
  return number == 0 ? std::string(word) : absl::StrCat(word, "-", number);
}

}  // namespace agora::agents

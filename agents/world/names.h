// The names of one region: the scenario's symbols, and those that turn up while
// it runs.
//
// A name such as `jug-17` is a handle made of a word and a number. It takes no
// storage, so months of goods and visitors leak nothing, and a memory of
// something long gone can still be spelled.

#ifndef AGORA_AGENTS_WORLD_NAMES_H_
#define AGORA_AGENTS_WORLD_NAMES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "planner/symbol_table.h"
#include "planner/value.h"

namespace agora::agents {

using planner::Value;

class Names {
 public:
  static constexpr uint32_t kMaxNumber = (1 << 28) - 1;
  // How many words that the scenario lacks a region may learn.
  static constexpr size_t kMaxNewWords = 65536;

  // `symbols` must outlive it.
  explicit Names(const planner::SymbolTable& symbols) : symbols_(symbols) {}

  // The value that a symbol stands for, in any letter case, or none.
  Value Find(absl::string_view symbol) const;

  // The same, but learns a new word. None if `symbol` is no symbol, or if there
  // is no room for it.
  Value Learn(absl::string_view symbol);

  // `word-number`, where `word` came from here and 1 <= `number` <= kMaxNumber.
  Value Numbered(Value word, uint32_t number) const;

  // The `word` of what Numbered() gave.
  Value WordOf(Value numbered) const;

  // A number from 1 to kMaxNumber that is the same for `id` in every run.
  static uint32_t StableNumber(absl::string_view id);

  // Any value as an author would write it.
  std::string Spell(Value value) const;

  size_t new_words() const { return new_words_.size(); }
  // Unlearns all but the first `count` new words. Their values must be gone.
  void KeepNewWords(size_t count);

 private:
  Value FindWord(absl::string_view word) const;

  const planner::SymbolTable& symbols_;
  std::vector<std::string> new_words_;
  absl::flat_hash_map<std::string, Value> by_folded_word_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_NAMES_H_

// The symbols and texts that authors wrote, each kept once.

#ifndef AGORA_PLANNER_SYMBOL_TABLE_H_
#define AGORA_PLANNER_SYMBOL_TABLE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "planner/value.h"

namespace agora::planner {

// Filled while loading. After that, any thread may call the const methods. Ids
// count from 0 in the order of interning, and a copy keeps them.
class SymbolTable {
 public:
  // The symbol, which is displayed as it was first spelled. `True` and `False`
  // give truth values.
  Value Intern(absl::string_view spelling);
  Value InternText(absl::string_view text);

  // What Intern() would give, or none if the symbol is new.
  Value Find(absl::string_view spelling) const;
  Value FindText(absl::string_view text) const;

  // For languages in which `True` and `False` are names like any other.
  Value InternWord(absl::string_view spelling);
  Value FindWord(absl::string_view spelling) const;

  // Of a symbol or text of this table; empty for other kinds of value. Valid
  // until the table next grows.
  absl::string_view Spelling(Value value) const;

  // Any value as an author would write it: a text is quoted, none is `?`.
  std::string ToString(Value value) const;

  size_t size() const { return spellings_.size(); }

 private:
  std::vector<std::string> spellings_;
  // By folded spelling, and by every other spelling that was interned.
  absl::flat_hash_map<std::string, Value> symbols_;
  absl::flat_hash_map<std::string, Value> texts_;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_SYMBOL_TABLE_H_

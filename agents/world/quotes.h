// Visitors' words as values, for agents to remember. They are kept apart from
// the scenario's symbols, and only for as long as a memory holds them.

#ifndef AGORA_AGENTS_WORLD_QUOTES_H_
#define AGORA_AGENTS_WORLD_QUOTES_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "planner/value.h"

namespace agora::agents {

// A quote is a text that no SymbolTable can spell, so it stays out of events
// and error messages.
class Quotes {
 public:
  static constexpr size_t kMaxBytes = 256;

  static bool IsQuote(planner::Value value) {
    return value.is_text() && value.id() >= kFirstId;
  }

  // The value of `text`, cut to kMaxBytes. Equal texts have equal values.
  planner::Value Add(absl::string_view text);

  // Empty if the quote has been dropped.
  absl::string_view TextOf(planner::Value quote) const;

  void DropUnless(absl::FunctionRef<bool(planner::Value)> is_needed);

 private:
  static constexpr uint32_t kFirstId = 1U << 31U;

  uint32_t count_ = 0;
  std::map<planner::Value, std::string> texts_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_QUOTES_H_

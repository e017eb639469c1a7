#include "agents/world/quotes.h"

#include "dialog/text/unicode.h"

namespace agora::agents {

using planner::Value;

Value Quotes::Add(absl::string_view text) {
  text = dialog::Truncate(text, kMaxBytes);
  for (const auto& [quote, known] : texts_) {
    if (known == text) return quote;
  }
  const Value quote = Value::Text(kFirstId | count_++);
  texts_[quote] = std::string(text);
  return quote;
}

absl::string_view Quotes::TextOf(Value quote) const {
  const auto found = texts_.find(quote);
  return found == texts_.end() ? absl::string_view() : found->second;
}

void Quotes::DropUnless(absl::FunctionRef<bool(Value)> is_needed) {
  std::erase_if(texts_,
                [&](const auto& entry) { return !is_needed(entry.first); });
}

}  // namespace agora::agents

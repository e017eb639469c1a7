#include "planner/domain.h"

namespace agora::planner {

const Definition* Domain::Find(Value symbol) const {
  const auto found = by_symbol_.find(symbol);
  return found == by_symbol_.end() ? nullptr : found->second;
}

const Definition* Domain::Find(absl::string_view name) const {
  return Find(symbols_.Find(name));
}

Definition& Domain::Declare(Value symbol) {
  Definition*& definition = by_symbol_[symbol];
  if (definition == nullptr) {
    definition =
        definitions_.emplace_back(std::make_unique<Definition>()).get();
    definition->symbol = symbol;
  }
  return *definition;
}

}  // namespace agora::planner

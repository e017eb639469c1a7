#include "planner/world.h"

#include "absl/strings/str_cat.h"
#include "planner/symbol_table.h"

namespace agora::planner {

std::string World::Describe(Value handle) const {
  return SymbolTable().ToString(handle);
}

std::string ToString(Value value, const SymbolTable& symbols,
                     const World& world) {
  return value.is_handle() ? world.Describe(value) : symbols.ToString(value);
}

std::string ToString(NameView name, const SymbolTable& symbols,
                     const World& world) {
  if (name.empty()) return "";
  std::string text = ToString(name[0], symbols, world) + "(";
  for (size_t i = 1; i < name.size(); ++i) {
    absl::StrAppend(&text, i > 1 ? "," : "", ToString(name[i], symbols, world));
  }
  return text + ")";
}

}  // namespace agora::planner

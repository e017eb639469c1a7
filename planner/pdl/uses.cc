#include "planner/pdl/uses.h"

#include <cstddef>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace agora::planner {
namespace {

struct Use {
  const Definition& callee;
  size_t arguments;
  const SourceLocation& location;
  bool in_script;
};

absl::Status CheckUse(const Use& use, const SymbolTable& symbols) {
  const Definition& callee = use.callee;
  const absl::string_view wanted = use.in_script
                                       ? "expected an action or a plan"
                                       : "expected a task or an action";
  if (callee.name.empty()) {
    return ErrorAt(use.location, absl::StrCat(wanted, ", but `",
                                              symbols.Spelling(callee.symbol),
                                              "` is not defined"));
  }
  if (use.in_script ? callee.is_task() : callee.is_plan()) {
    return ErrorAt(use.location,
                   absl::StrCat(wanted, ", but `", callee.name, "` is a ",
                                callee.is_task() ? "task" : "plan"));
  }
  if (use.arguments != static_cast<size_t>(callee.arity)) {
    return ErrorAt(
        use.location,
        absl::StrCat("expected ", callee.arity,
                     callee.arity == 1 ? " argument" : " arguments", " for `",
                     callee.name, "`, found ", use.arguments));
  }
  return absl::OkStatus();
}

absl::Status CheckScript(const Script& script, const SymbolTable& symbols) {
  for (const Statement& statement : script) {
    if (statement.kind == Statement::Kind::kCall) {
      RETURN_IF_ERROR(CheckUse({*statement.callee, statement.items.size(),
                                statement.location, /*in_script=*/true},
                               symbols));
    }
    RETURN_IF_ERROR(CheckScript(statement.body, symbols));
    RETURN_IF_ERROR(CheckScript(statement.otherwise, symbols));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckUses(const Domain& domain) {
  for (const auto& definition : domain.definitions()) {
    for (const Method& method : definition->methods) {
      for (const Subtask& subtask : method.subtasks) {
        RETURN_IF_ERROR(CheckUse({*subtask.definition, subtask.arguments.size(),
                                  subtask.location, /*in_script=*/false},
                                 domain.symbols()));
      }
    }
    RETURN_IF_ERROR(CheckScript(definition->script, domain.symbols()));
  }
  return absl::OkStatus();
}

}  // namespace agora::planner

#include "planner/pdl/uses.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "planner/walk.h"

namespace agora::planner {
namespace {

bool Suits(const Definition& definition, Use use) {
  return use == Use::kInScript ? !definition.is_task() : !definition.is_plan();
}

std::vector<std::string> NamesThatSuit(const Domain& domain, Use use) {
  std::vector<std::string> names;
  for (const auto& definition : domain.definitions()) {
    if (!definition->name.empty() && Suits(*definition, use)) {
      names.push_back(definition->name);
    }
  }
  return names;
}

}  // namespace

absl::Status CheckUse(const Domain& domain, Value callee, size_t arguments,
                      Use use) {
  const auto expected = [](const auto&... words) {
    return absl::InvalidArgumentError(absl::StrCat("expected ", words...));
  };
  const absl::string_view wanted =
      use == Use::kInScript ? "an action or a plan" : "a task or an action";
  const Definition* found = domain.Find(callee);
  if (found == nullptr || found->name.empty()) {
    const absl::string_view name = domain.symbols().Spelling(callee);
    return expected(wanted, ", but `", name, "` is not defined",
                    DidYouMean(name, NamesThatSuit(domain, use)));
  }
  if (!Suits(*found, use)) {
    return expected(wanted, ", but `", found->name, "` is a ",
                    found->is_task() ? "task" : "plan");
  }
  if (std::cmp_not_equal(arguments, found->arity)) {
    return expected(found->arity,
                    found->arity == 1 ? " argument" : " arguments", " for `",
                    found->name, "`, found ", arguments);
  }
  return absl::OkStatus();
}

void CheckUses(const Domain& domain, Mistakes& mistakes) {
  const auto check = [&](const Definition& callee, size_t arguments, Use use,
                         const SourceLocation& where) {
    const absl::Status status = CheckUse(domain, callee.symbol, arguments, use);
    if (!status.ok()) mistakes.Add(where, status.message());
  };
  for (const auto& definition : domain.definitions()) {
    for (const Method& method : definition->methods) {
      for (const Subtask& subtask : method.subtasks) {
        check(*subtask.definition, subtask.arguments.size(), Use::kAsTask,
              subtask.location);
      }
    }
    ForEachStatement(definition->script, [&](const Statement& statement) {
      if (statement.kind != Statement::Kind::kCall) return;
      check(*statement.callee, statement.items.size(), Use::kInScript,
            statement.location);
    });
  }
}

}  // namespace agora::planner

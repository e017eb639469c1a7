#include "planner/plan.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace agora::planner {
namespace {

GroundTask TaskAt(const Plan& plan, const Plan::Node& node) {
  const NameView arguments = plan.Arguments(node);
  return {node.definition, Name(arguments.begin(), arguments.end())};
}

}  // namespace

std::vector<GroundTask> Plan::Actions() const {
  std::vector<GroundTask> actions;
  for (const Node& node : nodes) {
    if (node.method == nullptr) actions.push_back(TaskAt(*this, node));
  }
  return actions;
}

std::string ToString(const GroundTask& task, const SymbolTable& symbols,
                     const World& world) {
  const auto append = [&](std::string* text, Value argument) {
    text->append(ToString(argument, symbols, world));
  };
  return absl::StrCat(task.definition->name, "(",
                      absl::StrJoin(task.arguments, ",", append), ")");
}

std::string ToString(const Plan& plan, const SymbolTable& symbols,
                     const World& world) {
  std::string text;
  for (const Plan::Node& node : plan.nodes) {
    text.append(size_t{2} * node.depth, ' ');
    text += ToString(TaskAt(plan, node), symbols, world);
    if (node.method != nullptr) {
      absl::StrAppend(&text, " by ", node.method->name);
    }
    text += '\n';
  }
  return text;
}

}  // namespace agora::planner

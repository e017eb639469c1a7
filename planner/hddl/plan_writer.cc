#include "planner/hddl/plan_writer.h"

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

namespace agora::planner::hddl {
namespace {

constexpr size_t kBytesPerWrite = 1 << 16;

// For each node, the first one after its subtree.
std::vector<uint32_t> SubtreeEnds(const Plan& plan) {
  std::vector<uint32_t> ends(plan.nodes.size());
  for (size_t node = ends.size(); node-- > 0;) {
    size_t end = node + 1;
    while (end < ends.size() &&
           plan.nodes[end].depth > plan.nodes[node].depth) {
      end = ends[end];
    }
    ends[node] = static_cast<uint32_t>(end);
  }
  return ends;
}

// A node's ID is its place in the plan.
class PlanWriter {
 public:
  PlanWriter(const CompiledProblem& problem, const Plan& plan,
             std::ostream& out)
      : problem_(problem), plan_(plan), out_(out), ends_(SubtreeEnds(plan)) {}

  void Write() {
    text_ = "==>\n";
    for (size_t id = 1; id < plan_.nodes.size(); ++id) {
      if (plan_.nodes[id].method != nullptr || IsHidden(id)) continue;
      AppendTask(id);
      EndLine();
    }
    text_ += "root";
    AppendChildren(0);
    for (size_t id = 1; id < plan_.nodes.size(); ++id) {
      if (plan_.nodes[id].method == nullptr) continue;
      AppendTask(id);
      absl::StrAppend(&text_, " -> ", plan_.nodes[id].method->name);
      AppendChildren(id);
    }
    out_ << text_ << "<==\n";
  }

 private:
  bool IsHidden(size_t id) const {
    return problem_.hidden.contains(plan_.nodes[id].definition);
  }

  void AppendTask(size_t id) {
    const Plan::Node& node = plan_.nodes[id];
    absl::StrAppend(&text_, id, " ", node.definition->name);
    for (const Value object : plan_.Arguments(node)) {
      text_ += ' ';
      text_ += problem_.names.objects.at(object);
    }
  }

  void AppendChildren(size_t id) {
    for (size_t child = id + 1; child < ends_[id]; child = ends_[child]) {
      if (!IsHidden(child)) absl::StrAppend(&text_, " ", child);
    }
    EndLine();
  }

  void EndLine() {
    text_ += '\n';
    if (text_.size() < kBytesPerWrite) return;
    out_ << text_;
    text_.clear();
  }

  const CompiledProblem& problem_;
  const Plan& plan_;
  std::ostream& out_;
  std::vector<uint32_t> ends_;
  std::string text_;
};

}  // namespace

void WritePlan(const CompiledProblem& problem, const Plan& plan,
               std::ostream& out) {
  PlanWriter(problem, plan, out).Write();
}

}  // namespace agora::planner::hddl

#include "planner/trace.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"

namespace agora::planner {

// --- Recording ---

void Trace::Clear() {
  attempts_.clear();
  present_.clear();
  left_out_ = 0;
}

void Trace::Try(const Plan& plan, const Method& method,
                std::optional<uint32_t> parent) {
  const Plan::Node& node = plan.nodes.back();
  const NameView arguments = plan.Arguments(node);
  const int above = parent ? present_[*parent] : kTop;
  const auto known = absl::c_find_if(attempts_, [&](const Attempt& other) {
    return other.parent == above && other.method == &method &&
           NameView(other.task.arguments) == arguments;
  });
  present_.resize(plan.nodes.size());
  present_.back() = static_cast<int>(known - attempts_.begin());
  if (known != attempts_.end()) return;
  if (attempts_.size() < kMaxAttempts) {
    Attempt& attempt = attempts_.emplace_back();
    attempt.task.definition = node.definition;
    attempt.task.arguments.assign(arguments.begin(), arguments.end());
    attempt.method = &method;
    attempt.parent = above;
    attempt.depth = node.depth;
  } else {
    present_.back() = kLeftOut;
    ++left_out_;
  }
}

void Trace::SetFate(uint32_t node, Fate fate) {
  if (present_[node] == kLeftOut) return;
  Fate& best = attempts_[present_[node]].fate;
  best = std::max(best, fate);
}

void Trace::PassOver(uint32_t node) { SetFate(node, Fate::kPassedOver); }

void Trace::Complete(uint32_t node) { SetFate(node, Fate::kCompleted); }

void Trace::Choose(const Plan& plan) {
  for (uint32_t node = 0; node < plan.nodes.size(); ++node) {
    if (plan.nodes[node].method != nullptr) SetFate(node, Fate::kChosen);
  }
}

Failure* Trace::FailureOf(uint32_t node) {
  return present_[node] == kLeftOut ? nullptr
                                    : &attempts_[present_[node]].failure;
}

// --- Telling ---

uint64_t Trace::Reach(int attempt) const {
  uint64_t reach = attempts_[attempt].failure.depth;
  for (int i = attempt + 1; std::cmp_less(i, attempts_.size()); ++i) {
    if (attempts_[i].parent == attempt) reach = std::max(reach, Reach(i));
  }
  return reach;
}

const Trace::Attempt* Trace::Obstacle(int attempt) const {
  const auto was_done = [&](const GroundTask& task) {
    return absl::c_any_of(attempts_, [&](const Attempt& other) {
      return other.parent == attempt && other.task == task &&
             other.fate >= Fate::kCompleted;
    });
  };
  const Attempt* obstacle = nullptr;
  uint64_t furthest = attempts_[attempt].failure.depth;
  for (int i = attempt + 1; std::cmp_less(i, attempts_.size()); ++i) {
    if (attempts_[i].parent != attempt || was_done(attempts_[i].task)) continue;
    if (const uint64_t reach = Reach(i); reach >= furthest) {
      obstacle = &attempts_[i];
      furthest = reach;
    }
  }
  return obstacle;
}

std::string Trace::Verdict(int attempt, const SymbolTable& symbols, Value self,
                           const World& world) const {
  const Attempt& tried = attempts_[attempt];
  switch (tried.fate) {
    case Fate::kChosen:
      return "";
    case Fate::kCompleted:
      return "would work, but a later step would not";
    case Fate::kPassedOver:
      return absl::StrCat("has no weight: ",
                          ToString(*tried.method->weight, symbols));
    case Fate::kTried:
      break;
  }
  if (const Attempt* obstacle = Obstacle(attempt)) {
    return absl::StrCat("has no way to ",
                        ToString(obstacle->task, symbols, world));
  }
  if (tried.failure.depth == 0) return "came to no end";
  return tried.failure.Cause(symbols, self, world);
}

std::vector<Trace::Line> Trace::Tell(const SymbolTable& symbols, Value self,
                                     const World& world) const {
  std::vector<Line> lines;
  std::vector<int> untold = {kTop};
  while (!untold.empty()) {
    const int next = untold.back();
    untold.pop_back();
    if (next != kTop) {
      const Attempt& attempt = attempts_[next];
      lines.push_back({attempt.task, attempt.depth, attempt.method,
                       Verdict(next, symbols, self, world)});
    }
    for (int i = static_cast<int>(attempts_.size()) - 1; i > next; --i) {
      if (attempts_[i].parent == next) untold.push_back(i);
    }
  }
  return lines;
}

}  // namespace agora::planner

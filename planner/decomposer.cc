#include "planner/decomposer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "planner/hash.h"
#include "planner/trace.h"

namespace agora::planner {
namespace {

using Reason = Failure::Reason;
using Verdict = Solver::Verdict;

// The frame of `root_`, which has no node.
constexpr uint32_t kRoot = 0;

// A search that may be long takes room ahead, once it proves not to be short.
// Pages that are never touched cost nothing, whereas a vector that grows holds
// its contents twice for a moment.
constexpr int64_t kStepsOfAShortSearch = 4096;
constexpr int64_t kStepsOfALongSearch = 1'000'000;

constexpr int64_t kStepsPerMeasure = 16;

// Options with their ranks, to be tried lowest first and otherwise in order.
using Ranking = absl::InlinedVector<std::pair<double, size_t>, 16>;

uint32_t SizeOf(const auto& stack) {
  return static_cast<uint32_t>(stack.size());
}

// Unlike resize(), this is inlined, and the size seldom differs by much.
inline void SetSize(std::vector<Value>& values, size_t size) {
  while (values.size() < size) values.emplace_back();
  values.erase(values.begin() + static_cast<ptrdiff_t>(size), values.end());
}

uint64_t Identity(const void* object) {
  return reinterpret_cast<uintptr_t>(object);
}

}  // namespace

void Decomposer::Start(absl::Span<const GroundTask> tasks, Value self,
                       uint64_t seed) {
  root_.subtasks.resize(tasks.size());
  for (size_t i = 0; i < tasks.size(); ++i) {
    Subtask& subtask = root_.subtasks[i];
    subtask.definition = tasks[i].definition;
    subtask.arguments.clear();
    for (const Value argument : tasks[i].arguments) {
      subtask.arguments.push_back(Expression::Constant(argument));
    }
    subtask.arguments.resize(subtask.definition->arity,
                             Expression::Constant(Value()));
  }
  root_.name = "start";
  self_ = self;
  random_ = Random(seed);
  steps_ = 0;
  Restart();
}

void Decomposer::Restart() {
  overlay_.Clear();
  calls_.Reset();
  failure_.depth = 0;
  if (trace_ != nullptr) trace_->Clear();
  BeginRound();
}

void Decomposer::BeginRound() {
  plan_.nodes.clear();
  plan_.values.clear();
  choices_.clear();
  options_.clear();
  bound_.clear();
  overlay_.UndoTo(0);
  calls_.Push({});
  Enter({kRoot, 0});
  at_dead_end_ = false;
}

Outcome Decomposer::Run(const World& world, int64_t step_limit) {
  overlay_.set_base(world);
  while (cursor_.frame != kNoFrame) {
    if (at_dead_end_ && choices_.empty()) {
      if (!calls_.NextRound()) return Outcome::kNoPlan;
      BeginRound();
    }
    if (steps_ >= step_limit) return Outcome::kOutOfBudget;
    if (steps_ % kStepsPerMeasure == kStepsPerMeasure - 1 && IsOutOfMemory()) {
      return Outcome::kOutOfBudget;
    }
    if (++steps_ % kStepsOfAShortSearch == 0 &&
        step_limit >= kStepsOfALongSearch) {
      calls_.Reserve(2 * kStepsOfALongSearch);
      plan_.nodes.reserve(2 * kStepsOfALongSearch);
      plan_.values.reserve(16 * kStepsOfALongSearch);
    }
    if (at_dead_end_) Backtrack();
    at_dead_end_ = !Step();
  }
  if (trace_ != nullptr) trace_->Choose(plan_);
  return Outcome::kFound;
}

bool Decomposer::IsOutOfMemory() const {
  if (memory_limit_ == SIZE_MAX) return false;
  Footprint footprint;
  footprint.Add(plan_.nodes, plan_.values, choices_, options_, bound_);
  overlay_.Measure(footprint);
  calls_.Measure(footprint);
  return footprint.peak_bytes() > memory_limit_;
}

void Decomposer::Enter(Cursor cursor) {
  cursor_ = cursor;
  conjunct_ = 0;
  if (cursor.frame == kRoot || cursor.frame == kNoFrame) {
    method_ = &root_;
    first_binding_ = 0;
    return;
  }
  const Plan::Node& node = plan_.nodes[calls_[cursor.frame].node];
  method_ = node.method;
  first_binding_ = node.first_value;
}

bool Decomposer::Step() {
  if (cursor_.subtask == Cursor::kCondition) {
    const bool ordered =
        method_->order != Method::Order::kAsFound && conjunct_ == 0;
    if (!(ordered ? BranchInOrder(*method_) : Satisfy(method_->condition))) {
      return false;
    }
    cursor_.subtask = 0;
    conjunct_ = 0;
  }
  const size_t next = cursor_.subtask;
  if (next == method_->subtasks.size()) {
    if (trace_ != nullptr) NoteCompletion();
    Enter(calls_.Complete(cursor_.frame));
    return true;
  }
  const Subtask& subtask = method_->subtasks[next];
  return (subtask.guard.conjuncts().empty() || Satisfy(subtask.guard)) &&
         Call(subtask, next + 1 == method_->subtasks.size());
}

bool Decomposer::Satisfy(const Expression& condition) {
  const absl::Span<const Expression> conjuncts = condition.conjuncts();
  Solver solver = MakeSolver();
  while (conjunct_ < conjuncts.size()) {
    const Expression& conjunct = conjuncts[conjunct_++];
    const Verdict verdict = solver.Check(conjunct);
    if (verdict == Verdict::kTrue) continue;
    if (verdict == Verdict::kOpen && Branch(conjunct)) continue;
    Fail(Reason::kUnmet, &conjunct, conjunct_, &solver);
    return false;
  }
  return true;
}

void Decomposer::AddUnboundSlots(const Expression& condition, size_t first) {
  for (const Expression& operand : condition.operands) {
    if (!operand.is_variable()) {
      if (!operand.operands.empty()) AddUnboundSlots(operand, first);
      continue;
    }
    const Value slot = Value::Handle(operand.slot);
    const NameView known = NameView(options_).subspan(first);
    if (bindings()[operand.slot].is_none() &&
        std::find(known.begin(), known.end(), slot) == known.end()) {
      options_.push_back(slot);
    }
  }
}

bool Decomposer::Branch(const Expression& conjunct) {
  const size_t first = options_.size();
  AddUnboundSlots(conjunct, first);
  const size_t width = options_.size() - first;
  const absl::Span<const Value> solution = bindings();
  size_t count = 0;
  MakeSolver().SolveOpen(conjunct, [&] {
    for (size_t i = first; i < first + width; ++i) {
      options_.push_back(solution[options_[i].id()]);
    }
    ++count;
    return false;
  });
  if (count == 0) {
    SetSize(options_, first);
    return false;
  }
  Choose(Choice::Kind::kSolution, first, count, width);
  return true;
}

bool Decomposer::BranchInOrder(const Method& method) {
  const absl::Span<const Expression> conjuncts = method.condition.conjuncts();
  const absl::Span<const Value> solution = bindings();
  const bool shuffled = method.order == Method::Order::kRandom;
  const uint64_t shuffle = shuffled ? random_.Next() : 0;
  Solver solver = MakeSolver();
  const auto rank = [&] {
    const Value cost = solver.Evaluate(method.cost);
    if (shuffled) return Random(Mix(shuffle, cost.bits())).Fraction();
    return cost.is_number() ? cost.number()
                            : std::numeric_limits<double>::infinity();
  };

  absl::InlinedVector<Value, 64> solutions;
  Ranking ranking;
  solver.SolveAll(
      conjuncts,
      [&] {
        ranking.emplace_back(rank(), solutions.size());
        solutions.insert(solutions.end(), solution.begin(), solution.end());
        return false;
      },
      [&](const Expression& unmet) {
        Fail(Reason::kUnmet, &unmet, &unmet - conjuncts.data() + 1, &solver);
      });
  if (ranking.empty()) return false;

  std::sort(ranking.begin(), ranking.end());
  const size_t first = options_.size();
  for (size_t slot = 0; slot < solution.size(); ++slot) {
    if (solution[slot].is_none()) options_.push_back(Value::Handle(slot));
  }
  const size_t width = options_.size() - first;
  for (const auto& [cost, start] : ranking) {
    for (size_t i = first; i < first + width; ++i) {
      options_.push_back(solutions[start + options_[i].id()]);
    }
  }
  cursor_.subtask = 0;
  Choose(Choice::Kind::kSolution, first, ranking.size(), width);
  return true;
}

bool Decomposer::Call(const Subtask& subtask, bool is_last) {
  if (!calls_.in_first_round()) {
    calls_.Reach(
        Fingerprint(Mix(calls_[cursor_.frame].call, overlay_.fingerprint())));
  }
  const uint32_t first_value = SizeOf(plan_.values);
  for (const Expression& argument : subtask.arguments) {
    const Value value = MakeSolver().Evaluate(argument);
    if (value.is_none()) {
      Fail(Reason::kNoValue, &argument, conjunct_ + 1);
      return false;
    }
    plan_.values.push_back(value);
  }
  const uint32_t depth =
      cursor_.frame == kRoot
          ? 0
          : plan_.nodes[calls_[cursor_.frame].node].depth + 1;
  const Definition& callee = *subtask.definition;
  plan_.nodes.push_back({&callee, nullptr, depth, first_value});
  return callee.is_task() ? Decompose(callee, is_last) : Perform(callee);
}

bool Decomposer::Perform(const Definition& action) {
  const size_t first_value = plan_.nodes.back().first_value;
  SetSize(plan_.values, first_value + action.variables.size());
  Solver solver(plan_.values.data() + first_value, self_, overlay_);
  const absl::Span<const Expression> conjuncts =
      action.precondition.conjuncts();
  const bool possible = solver.SolveAll(
      conjuncts,
      [&] {
        const Expression* missing = effects_.Prepare(action, solver, overlay_);
        if (missing == nullptr) return true;
        Fail(Reason::kNoValue, missing, conjuncts.size(), nullptr, &action);
        return false;
      },
      [&](const Expression& unmet) {
        Fail(Reason::kUnmet, &unmet, &unmet - conjuncts.data(), &solver,
             &action);
      });
  if (!possible) return false;
  effects_.Commit(overlay_);
  SetSize(plan_.values, first_value + action.arity);
  ++cursor_.subtask;
  conjunct_ = 0;
  return true;
}

bool Decomposer::Decompose(const Definition& task, bool is_last) {
  const Frame& caller = calls_[cursor_.frame];
  const uint64_t call = Mix(Mix(Identity(&task), overlay_.fingerprint()),
                            plan_.Arguments(plan_.nodes.back()));
  const Frame frame = {
      .call = call,
      .agenda = is_last ? caller.agenda : RestOfMethod(caller.agenda),
      .resume =
          is_last ? caller.resume : Cursor{cursor_.frame, cursor_.subtask + 1},
      .node = SizeOf(plan_.nodes) - 1,
      .parent = cursor_.frame};
  if (!calls_.Push(frame)) {
    Fail(Reason::kLoop);
    return false;
  }
  Enter({calls_.size() - 1, Cursor::kCondition});

  const size_t first = options_.size();
  const bool weighted =
      std::any_of(task.methods.begin(), task.methods.end(),
                  [](const Method& way) { return way.weight.has_value(); });
  if (weighted) DrawMethods(task);
  const size_t count = weighted ? options_.size() - first : task.methods.size();
  if (count == 0) {
    Fail(Reason::kNoMethod);
    return false;
  }
  Choose(weighted ? Choice::Kind::kDrawnMethod : Choice::Kind::kMethod, first,
         count);
  return true;
}

// The weighted methods trade places among themselves. Sorting by exponential
// draws samples without replacement (Efraimidis and Spirakis, 2006).
void Decomposer::DrawMethods(const Definition& task) {
  Ranking ranking;
  absl::InlinedVector<size_t, 16> places;
  for (size_t i = 0; i < task.methods.size(); ++i) {
    const Method& method = task.methods[i];
    if (method.weight.has_value()) {
      SetSize(plan_.values, first_binding_ + method.variables.size());
      const double weight =
          Solver(plan_.values.data() + first_binding_, self_, overlay_)
              .Evaluate(*method.weight)
              .number();
      if (!(weight > 0)) {
        if (trace_ != nullptr) {
          NoteTry(method);
          trace_->PassOver(SizeOf(plan_.nodes) - 1);
        }
        continue;
      }
      ranking.emplace_back(-std::log1p(-random_.Fraction()) / weight, i);
      places.push_back(options_.size());
    }
    options_.push_back(Value::Handle(i));
  }
  SetSize(plan_.values, first_binding_ + task.arity);
  std::sort(ranking.begin(), ranking.end());
  for (size_t i = 0; i < places.size(); ++i) {
    options_[places[i]] = Value::Handle(ranking[i].second);
  }
}

void Decomposer::Choose(Choice::Kind kind, size_t first, size_t count,
                        size_t width) {
  choices_.push_back({.kind = kind,
                      .width = static_cast<uint16_t>(width),
                      .cursor = cursor_,
                      .conjunct = conjunct_,
                      .first = static_cast<uint32_t>(first),
                      .taken = 0,
                      .count = static_cast<uint32_t>(count),
                      .nodes = SizeOf(plan_.nodes),
                      .values = SizeOf(plan_.values),
                      .frames = calls_.size(),
                      .writes = overlay_.mark(),
                      .bound = SizeOf(bound_)});
  TakeNextOption();
}

void Decomposer::TakeNextOption() {
  Choice& choice = choices_.back();
  const size_t option = choice.taken++;
  switch (choice.kind) {
    case Choice::Kind::kMethod:
      TakeMethod(option);
      break;
    case Choice::Kind::kDrawnMethod:
      TakeMethod(options_[choice.first + option].id());
      break;
    case Choice::Kind::kSolution:
      TakeSolution(
          options_.data() + choice.first,
          {options_.data() + choice.first + ((option + 1) * choice.width),
           choice.width});
      break;
  }
  if (choice.taken == choice.count) {
    SetSize(options_, choice.first);
    choices_.pop_back();
  }
}

void Decomposer::TakeSolution(const Value* slots, NameView solution) {
  for (size_t i = 0; i < solution.size(); ++i) {
    const uint32_t place = first_binding_ + slots[i].id();
    plan_.values[place] = solution[i];
    bound_.push_back(place);
  }
}

void Decomposer::TakeMethod(size_t index) {
  Plan::Node& node = plan_.nodes.back();
  method_ = node.method = &node.definition->methods[index];
  SetSize(plan_.values, first_binding_ + method_->variables.size());
  if (trace_ != nullptr) NoteTry(*method_);
}

void Decomposer::NoteTry(const Method& method) {
  const uint32_t caller = calls_[cursor_.frame].parent;
  trace_->Try(
      plan_, method,
      caller == kRoot ? std::nullopt : std::optional(calls_[caller].node));
}

// A task that was the last step of its caller completes that too.
void Decomposer::NoteCompletion() {
  const uint32_t resumed = calls_[cursor_.frame].resume.frame;
  for (uint32_t frame = cursor_.frame; frame != resumed && frame != kRoot;
       frame = calls_[frame].parent) {
    trace_->Complete(calls_[frame].node);
  }
}

void Decomposer::Backtrack() {
  const Choice& choice = choices_.back();
  for (; bound_.size() > choice.bound; bound_.pop_back()) {
    plan_.values[bound_.back()] = Value();
  }
  plan_.nodes.resize(choice.nodes);
  SetSize(plan_.values, choice.values);
  calls_.PopTo(choice.frames);
  overlay_.UndoTo(choice.writes);
  Enter(choice.cursor);
  conjunct_ = choice.conjunct;
  TakeNextOption();
}

uint64_t Decomposer::Fingerprint(uint64_t seed) const {
  return Mix(Mix(seed, Identity(&method_->subtasks[cursor_.subtask])),
             {plan_.values.data() + first_binding_, method_->variables.size()});
}

uint64_t Decomposer::RestOfMethod(uint64_t seed) const {
  const Subtask& subtask = method_->subtasks[cursor_.subtask];
  if (!subtask.read_later.has_value()) return Fingerprint(seed);
  uint64_t rest = Mix(seed, Identity(&subtask));
  for (const int slot : *subtask.read_later) {
    rest = Mix(rest, plan_.values[first_binding_ + slot].bits());
  }
  return rest;
}

void Decomposer::Fail(Reason reason, const Expression* expression,
                      size_t conjunct, const Solver* solver,
                      const Definition* action) {
  // A loop is reported only if nothing else went wrong.
  const uint64_t depth =
      reason == Reason::kLoop ? 1 : (plan_.nodes.size() << 24) + conjunct + 2;
  const auto record = [&](Failure* failure) {
    if (failure == nullptr || depth <= failure->depth) return;
    failure->depth = depth;
    failure->reason = reason;
    failure->action = action;
    failure->expression = expression;
    Describe(*failure, solver);
  };
  record(&failure_);
  if (trace_ != nullptr && reason != Reason::kNoMethod &&
      cursor_.frame != kRoot) {
    record(trace_->FailureOf(calls_[cursor_.frame].node));
  }
}

void Decomposer::Describe(Failure& failure, const Solver* solver) {
  failure.method = method_;
  if (solver != nullptr) failure.compared = solver->compared();

  failure.task.definition = nullptr;
  if (cursor_.frame != kRoot) {
    const Plan::Node& node = plan_.nodes[calls_[cursor_.frame].node];
    const NameView arguments = plan_.Arguments(node);
    failure.task.definition = node.definition;
    failure.task.arguments.assign(arguments.begin(), arguments.end());
  }
  if (failure.expression == nullptr) return;
  const NameView slots =
      failure.action == nullptr
          ? bindings()
          : NameView(plan_.values).subspan(plan_.nodes.back().first_value);
  failure.bindings.assign(slots.begin(), slots.end());
}

}  // namespace agora::planner

// Compares the search, through both readers, with a naive planner on random
// small domains: two objects, three predicates, recursion of every kind.

#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/random.h"
#include "gtest/gtest.h"
#include "planner/hddl/solve.h"
#include "planner/search.h"
#include "tests/planner/support.h"

namespace agora::planner {
namespace {

constexpr size_t kPredicates = 3;
constexpr size_t kActions = 3;  // Steps d0 to d2. The tasks follow.
constexpr size_t kSteps = 6;

// A term is the parameter, the method's own variable, or an object.
constexpr std::array kPdlTerms = {"[x]", "[y]", "o0", "o1"};
constexpr std::array kHddlTerms = {"?x", "?y", "o0", "o1"};

using State = size_t;  // A bit for each fact.
using States = std::set<State>;
using Objects = std::array<size_t, 4>;  // By term.

// A literal, or a subtask.
struct Use {
  size_t symbol;
  size_t term;
  bool positive = true;

  State Bit(const Objects& objects) const {
    return State{1} << ((2 * symbol) + objects[term]);
  }
};
using Uses = std::vector<Use>;

// A method, or an action with its effects as `then`.
struct Rule {
  size_t step;
  Uses when;
  Uses then;
};

bool Hold(const Uses& literals, const Objects& objects, State state) {
  for (const Use& literal : literals) {
    if (((state & literal.Bit(objects)) != 0) != literal.positive) return false;
  }
  return true;
}

State Apply(const Uses& effects, const Objects& objects, State state) {
  for (const Use& effect : effects) state &= ~effect.Bit(objects);
  for (const Use& effect : effects) {
    if (effect.positive) state |= effect.Bit(objects);
  }
  return state;
}

class RandomProblem {
 public:
  explicit RandomProblem(uint64_t seed) : random_(seed) {
    for (size_t step = 0; step < kActions; ++step) {
      rules_.push_back({step, Draw(0, 1, kPredicates, {0, 0, 2, 3}),
                        Draw(1, 2, kPredicates, {0, 0, 2, 3})});
    }
    for (size_t i = 0; i < 7; ++i) {
      rules_.push_back({kActions + (i % (kSteps - kActions)),
                        Draw(0, 1, kPredicates, {0, 1, 1, 2}),
                        Draw(0, 3, kSteps, {0, 1, 1, 3})});
    }
    root_ = {kSteps, {}, Draw(2, 3, kSteps, {1, 1, 2, 3})};
    goal_ = Draw(0, 3, kPredicates, {2, 2, 3, 3});
    start_ = random_.Below(State{1} << (2 * kPredicates));
  }

  // Applies every rule to every call met so far, until nothing new turns up.
  bool HasPlan() {
    States ends;
    for (auto before = ends_; true; before = ends_) {
      ends = EndsOf(root_, 0, start_);
      for (auto& [call, known] : ends_) {
        const auto [step, object, state] = call;
        for (const Rule& rule : rules_) {
          if (rule.step == step) known.merge(EndsOf(rule, object, state));
        }
      }
      if (before == ends_) break;
    }
    std::erase_if(ends, [&](State end) { return !Hold(goal_, kFixed, end); });
    return !ends.empty();
  }

  // Whether the actions, each as `d0 o1`, can be done and reach the goal.
  bool Works(const std::vector<std::string>& actions) const {
    State state = start_;
    for (const std::string& action : actions) {
      const Rule& rule = rules_.at(action.at(1) - '0');
      const Objects objects = {action.at(4) == '1' ? 1U : 0U, 0, 0, 1};
      if (!Hold(rule.when, objects, state)) return false;
      state = Apply(rule.then, objects, state);
    }
    return Hold(goal_, kFixed, state);
  }

  std::string Pdl() const {
    std::string text = absl::StrCat(
        "facts { Object(o0) Object(o1) Idle()", Pdl(Facts()),
        "} action goal() { requires True", Pdl(goal_),
        "} action begin() {} task root() { method m { when Object([y]) "
        "do begin()",
        Pdl(root_.then, "d"), ", goal() } }\n");
    std::array<std::string, kSteps> methods;
    for (const Rule& rule : rules_) {
      const std::string when = Pdl(rule.when);
      if (rule.step < kActions) {
        absl::StrAppend(&text, "action d", rule.step, "([x]) { requires True",
                        when, " effects Idle()", PdlEffects(rule), " }\n");
        continue;
      }
      const std::string then = Pdl(rule.then, "d");
      absl::StrAppend(&methods[rule.step], "method m", &rule - rules_.data(),
                      " { when Object([y])", when,
                      then.empty() ? "" : " do" + then.substr(1), " }\n");
    }
    for (size_t step = kActions; step < kSteps; ++step) {
      absl::StrAppend(&text, "task d", step, "([x]) {", methods[step], "}\n");
    }
    return text;
  }

  hddl::File HddlDomain() const {
    std::string text =
        "(define (domain d) (:constants o0 o1)"
        "(:predicates (p0 ?x) (p1 ?x) (p2 ?x)) (:task d3 :parameters (?x))"
        "(:task d4 :parameters (?x)) (:task d5 :parameters (?x))\n";
    for (const Rule& rule : rules_) {
      text += rule.step < kActions
                  ? absl::StrCat("(:action d", rule.step,
                                 " :parameters (?x) :effect ", Hddl(rule.then))
                  : absl::StrCat("(:method m :parameters (?x ?y) :task (d",
                                 rule.step, " ?x) :ordered-subtasks ",
                                 Hddl(rule.then, "d"));
      absl::StrAppend(&text, " :precondition ", Hddl(rule.when), ")\n");
    }
    return {"domain", text + ")"};
  }

  hddl::File HddlProblem() const {
    return {
        "problem",
        absl::StrCat("(define (problem p) (:htn :parameters (?y) "
                     ":ordered-subtasks ",
                     Hddl(root_.then, "d"), ") (:init", Hddl(Facts()).substr(4),
                     " (:goal ", Hddl(goal_), "))")};
  }

 private:
  static constexpr Objects kFixed = {0, 0, 0, 1};

  Uses Draw(size_t least, size_t most, size_t symbols, const Objects& terms) {
    Uses uses(least + random_.Below(most - least + 1));
    for (Use& use : uses) {
      use = {random_.Below(symbols), terms[random_.Below(terms.size())],
             symbols == kSteps || random_.Below(2) == 0};
    }
    return uses;
  }

  States EndsOf(const Rule& rule, size_t object, State state) {
    States ends;
    for (const size_t own : {0, 1}) {
      const Objects objects = {object, own, 0, 1};
      if (!Hold(rule.when, objects, state)) continue;
      if (rule.step < kActions) return {Apply(rule.then, objects, state)};
      States reached = {state};
      for (const Use& subtask : rule.then) {
        States next;
        for (const State from : reached) {
          next.merge(
              States(ends_[{subtask.symbol, objects[subtask.term], from}]));
        }
        reached = next;
      }
      ends.merge(reached);
    }
    return ends;
  }

  // The facts that hold at the start.
  Uses Facts() const {
    Uses facts;
    for (size_t bit = 0; bit < 2 * kPredicates; ++bit) {
      if (((start_ >> bit) & 1) != 0) facts.push_back({bit / 2, 2 + (bit % 2)});
    }
    return facts;
  }

  static std::string Pdl(const Uses& uses, const char* prefix = "p") {
    std::string text;
    for (const Use& use : uses) {
      absl::StrAppend(&text, use.positive ? ", " : ", not ", prefix, use.symbol,
                      "(", kPdlTerms[use.term], ")");
    }
    return text;
  }

  // HDDL deletes first, and PDL goes by the order.
  static std::string PdlEffects(const Rule& action) {
    Uses adds = action.then;
    std::erase_if(adds, [](const Use& effect) { return !effect.positive; });
    return Pdl(action.then) + Pdl(adds);
  }

  static std::string Hddl(const Uses& uses, const char* prefix = "p") {
    std::string text = "(and";
    for (const Use& use : uses) {
      absl::StrAppend(&text, use.positive ? " (" : " (not (", prefix,
                      use.symbol, " ", kHddlTerms[use.term],
                      use.positive ? ")" : "))");
    }
    return text + ")";
  }

  Random random_;
  std::vector<Rule> rules_;
  Rule root_;
  Uses goal_;
  State start_;
  std::map<std::tuple<size_t, size_t, State>, States> ends_;  // By call.
};

struct Answer {
  Outcome outcome;
  std::vector<std::string> actions;
};

constexpr int64_t kBudget = 100'000;

Answer AskPdl(const RandomProblem& problem) {
  Domain domain = Read(problem.Pdl());
  Search search(domain);
  search.Start(TaskOf(domain, "root()"), Value(), /*seed=*/1);
  Answer answer = {search.Run(domain.facts(), kBudget)};
  if (answer.outcome != Outcome::kFound) return answer;
  answer.actions = absl::StrSplit(ActionsOf(search.plan(), domain), ' ');
  std::erase_if(answer.actions, [](auto& step) { return step[0] != 'd'; });
  return answer;
}

Answer AskHddl(const RandomProblem& problem) {
  std::ostringstream out;
  const absl::Status status =
      hddl::Solve(problem.HddlDomain(), problem.HddlProblem(), {kBudget}, out);
  if (absl::IsNotFound(status)) return {Outcome::kNoPlan};
  if (absl::IsResourceExhausted(status)) return {Outcome::kOutOfBudget};
  EXPECT_EQ(status, absl::OkStatus());
  Answer answer = {Outcome::kFound};
  std::istringstream lines(out.str().substr(4));
  for (std::string line; std::getline(lines, line) && line[0] != 'r';) {
    answer.actions.push_back(line.substr(line.find('d')));
  }
  return answer;
}

void ExpectAgreement(Answer (*ask)(const RandomProblem&)) {
  std::map<Outcome, int> tally;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    RandomProblem problem(seed);
    const Answer answer = ask(problem);
    ++tally[answer.outcome];
    if (answer.outcome == Outcome::kOutOfBudget) continue;
    const bool found = answer.outcome == Outcome::kFound;
    ASSERT_EQ(found, problem.HasPlan()) << seed << "\n" << problem.Pdl();
    ASSERT_TRUE(!found || problem.Works(answer.actions)) << problem.Pdl();
  }
  EXPECT_GT(tally[Outcome::kFound], 200);
  EXPECT_GT(tally[Outcome::kNoPlan], 200);
  // To rule out every depth of a tangled recursion can take long.
  EXPECT_LT(tally[Outcome::kOutOfBudget], 100);
}

TEST(ModelTest, PdlHasAPlanJustWhenTheNaivePlannerDoes) {
  ExpectAgreement(&AskPdl);
}

TEST(ModelTest, HddlHasAPlanJustWhenTheNaivePlannerDoes) {
  ExpectAgreement(&AskHddl);
}

}  // namespace
}  // namespace agora::planner

// Which facts each task may change, however it is decomposed.

#ifndef AGORA_PLANNER_HDDL_CHANGES_H_
#define AGORA_PLANNER_HDDL_CHANGES_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "planner/hddl/problem.h"

namespace agora::planner::hddl {

// Errs on the side of "may". Borrows the problem, and knows the tasks that it
// had at first.
class Changes {
 public:
  explicit Changes(const Problem& problem);

  // True if no action touches the literal's predicate.
  bool IsStatic(const Literal& literal) const {
    return !changing_.contains(literal.predicate);
  }

  // Whether `call` may make `literal` true. Both are in the terms of `body`.
  bool MayAchieve(const Call& call, const Literal& literal,
                  const Body& body) const;

  // The same, by an effect on what the call's arguments name.
  bool AimsAt(const Call& call, const Literal& literal, const Body& body) const;

 private:
  bool MayBe(const Literal& change, const Call& call, const Literal& literal,
             const Body& body) const;
  bool MayBeEqual(Value a, Value b, const Body& body) const;

  const Types& types_;
  absl::flat_hash_set<Value> changing_;

  // By task. A term is one of its parameters, an object, a type, which
  // stands for any of its objects, or none, which stands for anything.
  std::vector<std::vector<Literal>> effects_;
};

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_CHANGES_H_

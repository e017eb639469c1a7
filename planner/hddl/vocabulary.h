// The names that an HDDL domain and problem declare.

#ifndef AGORA_PLANNER_HDDL_VOCABULARY_H_
#define AGORA_PLANNER_HDDL_VOCABULARY_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "planner/hddl/problem.h"
#include "planner/hddl/sexp.h"

namespace agora::planner::hddl {

// Declares into a Problem, and resolves names in any letter case. Each failure
// is an error that points at the name.
class Vocabulary {
 public:
  explicit Vocabulary(Problem& problem);

  // Each takes what follows its section's keyword.
  absl::Status DeclareTypes(absl::Span<const Sexp> list);
  absl::Status DeclareObjects(absl::Span<const Sexp> list);
  absl::Status DeclarePredicates(absl::Span<const Sexp> list);

  // Adds a task without bodies.
  absl::Status DeclareTask(const Sexp& name, absl::Span<const Sexp> parameters,
                           bool is_action);

  // `?a ?b - type ?c`.
  absl::StatusOr<std::vector<Variable>> Variables(absl::Span<const Sexp> list);

  absl::StatusOr<Value> Type(const Sexp& name) const;
  absl::StatusOr<Value> Object(const Sexp& name) const;

  // These take a whole `(name arguments...)`, and check its length too.
  absl::StatusOr<Value> Predicate(const Sexp& atom) const;
  absl::StatusOr<size_t> TaskOf(const Sexp& call) const;

  SymbolTable& symbols() { return problem_.symbols; }

 private:
  Value DeclareType(const Sexp& name);
  Value Head(const Sexp& list) const;

  Problem& problem_;
  // The type of every object: `object`, unless the domain declares that as a
  // type like any other.
  Value root_type_;
  absl::flat_hash_map<Value, size_t> arities_;  // Of predicates.
  absl::flat_hash_map<Value, size_t> tasks_;
};

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_VOCABULARY_H_

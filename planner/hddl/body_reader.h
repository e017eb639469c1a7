// Reads the parts of one method, action, `:htn` or goal.

#ifndef AGORA_PLANNER_HDDL_BODY_READER_H_
#define AGORA_PLANNER_HDDL_BODY_READER_H_

#include <cstddef>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "planner/hddl/problem.h"
#include "planner/hddl/sexp.h"
#include "planner/hddl/vocabulary.h"

namespace agora::planner::hddl {

class BodyReader {
 public:
  BodyReader(Vocabulary& vocabulary, Body& body)
      : vocabulary_(vocabulary), body_(body) {}

  // Comes first. A method gives the arguments of its `:task` as `head`, and
  // the types that the task wants for them.
  absl::Status ReadParameters(absl::Span<const Sexp> list,
                              absl::Span<const Sexp> head = {},
                              absl::Span<const Value> head_types = {});

  // A precondition, constraints or a goal.
  absl::Status ReadCondition(const Sexp& condition);

  // It happens for each solution of `condition`, a conjunction.
  absl::Status ReadEffect(const Sexp& effect, const Expression& condition = {});

  // Adds a subtask whose arguments are the variables in `parameters`.
  absl::Status AddCall(size_t task, absl::Span<const Sexp> parameters);

  // `ordering` is an empty list if there is none. Fails unless it, or
  // `listed_in_order`, leaves the subtasks just one order.
  absl::Status ReadSubtasks(const Sexp& subtasks, bool listed_in_order,
                            const Sexp& ordering);

 private:
  Value AddVariable(Variable variable);
  absl::Status ReadHeadArgument(const Sexp& argument, Value type,
                                std::vector<Variable>& unplaced);
  absl::StatusOr<Value> ReadTerm(const Sexp& term) const;
  absl::StatusOr<Name> ReadTerms(absl::Span<const Sexp> terms) const;
  absl::StatusOr<Literal> ReadLiteral(const Sexp& literal) const;
  absl::StatusOr<Expression> ReadFormula(const Sexp& formula);
  absl::StatusOr<Expression> ReadQuantified(const Sexp& formula);
  absl::Status ReadCompoundEffect(const Sexp& effect, Expression condition);

  // Brings the variables of a `forall` or `exists` into scope, and adds their
  // types to `conjunction`.
  absl::Status Quantify(const Sexp& formula, Expression& conjunction);

  Vocabulary& vocabulary_;
  Body& body_;
  std::vector<size_t> in_scope_;  // Slots, innermost last.
};

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_BODY_READER_H_

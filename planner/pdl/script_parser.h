// Parses the script of an action or a plan.

#ifndef AGORA_PLANNER_PDL_SCRIPT_PARSER_H_
#define AGORA_PLANNER_PDL_SCRIPT_PARSER_H_

#include "absl/status/statusor.h"
#include "planner/domain.h"
#include "planner/pdl/expression_parser.h"
#include "planner/pdl/tokens.h"
#include "planner/script.h"

namespace agora::planner {

// Reads `{ statements }`. What they call is declared in `domain`.
absl::StatusOr<Script> ParseScript(Tokens& tokens,
                                   ExpressionParser& expressions,
                                   Domain& domain);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_PDL_SCRIPT_PARSER_H_

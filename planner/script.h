// Plan scripts, as trees. The planner reads them and its host runs them.

#ifndef AGORA_PLANNER_SCRIPT_H_
#define AGORA_PLANNER_SCRIPT_H_

#include <vector>

#include "base/source.h"
#include "planner/expression.h"
#include "planner/value.h"

namespace agora::planner {

struct Definition;
struct Statement;

using Script = std::vector<Statement>;

struct Statement {
  enum class Kind {
    kIf,       // if `expression` { `body` } else { `otherwise` }
    kWhile,    // while `expression` { `body` }
    kRepeat,   // repeat `expression` { `body` }
    kSet,      // set [`slot`] = `expression`
    kCall,     // `callee`(`items`) else { `otherwise` }
    kCommand,  // `verb` `items` else { `otherwise` }
  };

  Kind kind = Kind::kCommand;
  SourceLocation location;
  Expression expression;
  int slot = 0;
  Value verb;                          // A symbol.
  const Definition* callee = nullptr;  // An action or a plan.

  // Among a command's items, a word such as `at` is a constant, and the item
  // after `where` is a whole condition.
  std::vector<Expression> items;

  Script body;
  Script otherwise;       // `else if` is one kIf statement in here.
  bool has_else = false;  // Tells an empty `else {}` from none.
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_SCRIPT_H_

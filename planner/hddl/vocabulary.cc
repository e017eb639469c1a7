#include "planner/hddl/vocabulary.h"

#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace agora::planner::hddl {
namespace {

// The passes take time by the square of these.
constexpr size_t kMostTypes = 5000;
constexpr size_t kMostVariables = 1000;

struct Typed {
  const Sexp* name;
  const Sexp* type = nullptr;  // Null for the root type.
};

absl::StatusOr<std::vector<Typed>> ReadTypedList(absl::Span<const Sexp> list) {
  std::vector<Typed> names;
  size_t untyped = 0;
  for (size_t i = 0; i < list.size(); ++i) {
    if (list[i].is_list()) return list[i].Expected("a name");
    if (list[i].word != "-") {
      names.push_back({&list[i]});
      continue;
    }
    if (++i == list.size()) return list.back().Expected("a type after `-`");
    if (list[i].StartsWith("either")) return list[i].Unsupported("`either`");
    if (list[i].is_list()) return list[i].Expected("a type");
    for (; untyped < names.size(); ++untyped) names[untyped].type = &list[i];
  }
  return names;
}

// The blank keeps a type apart from a predicate of the same name.
std::string TypeSpelling(absl::string_view name) {
  return absl::StrCat("type ", name);
}

absl::Status CheckArity(const Sexp& list, size_t arity) {
  if (list.items.size() == arity + 1) return absl::OkStatus();
  return ErrorAt(
      list.location(),
      absl::StrCat("expected ", arity, arity == 1 ? " argument" : " arguments",
                   " for `", list.items[0].word, "`, found ",
                   list.items.size() - 1));
}

}  // namespace

Vocabulary::Vocabulary(Problem& problem)
    : problem_(problem),
      root_type_(problem.symbols.Intern(TypeSpelling("object"))) {
  problem_.types.Declare(root_type_);
  problem_.names.types[root_type_] = "";
}

Value Vocabulary::DeclareType(const Sexp& name) {
  const Value type = symbols().Intern(TypeSpelling(name.word));
  problem_.types.Declare(type);
  std::string& spelling = problem_.names.types[type];
  if (spelling.empty()) spelling = std::string(name.word);
  return type;
}

absl::Status Vocabulary::DeclareTypes(absl::Span<const Sexp> list) {
  ASSIGN_OR_RETURN(const std::vector<Typed> types, ReadTypedList(list));
  for (const auto& [name, parent] : types) {
    const Value type = DeclareType(*name);
    if (problem_.names.types.size() > kMostTypes) {
      return name->Expected(absl::StrCat("at most ", kMostTypes, " types"));
    }
    // `object room - object` only says what holds anyway.
    if (parent != nullptr && name->Is("object") && parent->Is("object"))
      continue;
    if (type == root_type_) {
      root_type_ = symbols().Intern(TypeSpelling("of all"));
      problem_.types.Declare(root_type_);
      problem_.names.types[root_type_] = "";
    }
    if (parent == nullptr) continue;
    const Value above = DeclareType(*parent);
    if (problem_.types.IsUnder(above, type)) {
      return ErrorAt(
          name->location(),
          absl::StrCat("expected types with no cycle, but `", parent->word,
                       "` is already a kind of `", name->word, "`"));
    }
    problem_.types.AddParent(type, above);
  }
  return absl::OkStatus();
}

absl::Status Vocabulary::DeclareObjects(absl::Span<const Sexp> list) {
  ASSIGN_OR_RETURN(const std::vector<Typed> objects, ReadTypedList(list));
  const Sexp* resolved = nullptr;
  Value type = root_type_;
  for (const auto& [name, type_name] : objects) {
    if (name->is_variable()) return name->Expected("an object");
    if (type_name == nullptr) {
      type = root_type_;
    } else if (std::exchange(resolved, type_name) != type_name) {
      ASSIGN_OR_RETURN(type, Type(*type_name));
    }
    const Value object = symbols().InternWord(name->word);
    problem_.names.objects.try_emplace(object, name->word);
    problem_.types.AddObject(object, type);
    problem_.types.AddObject(object, root_type_);
  }
  return absl::OkStatus();
}

absl::Status Vocabulary::DeclarePredicates(absl::Span<const Sexp> list) {
  for (const Sexp& predicate : list) {
    if (predicate.items.empty() || predicate.items[0].is_list()) {
      return predicate.Expected("a predicate, such as `(at ?x ?y)`");
    }
    ASSIGN_OR_RETURN(const std::vector<Typed> parameters,
                     ReadTypedList(predicate.After(1)));
    const Sexp& name = predicate.items[0];
    if (!arities_.emplace(symbols().InternWord(name.word), parameters.size())
             .second) {
      return name.Expected("a name that no other predicate has");
    }
  }
  return absl::OkStatus();
}

absl::Status Vocabulary::DeclareTask(const Sexp& name,
                                     absl::Span<const Sexp> parameters,
                                     bool is_action) {
  if (!tasks_.emplace(symbols().InternWord(name.word), problem_.tasks.size())
           .second) {
    return name.Expected("a name that no other task or action has");
  }
  ASSIGN_OR_RETURN(const std::vector<Variable> variables,
                   Variables(parameters));
  Task& task = problem_.tasks.emplace_back();
  task.name = std::string(name.word);
  task.is_action = is_action;
  for (const Variable& variable : variables) {
    task.parameter_types.push_back(variable.type);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Variable>> Vocabulary::Variables(
    absl::Span<const Sexp> list) {
  ASSIGN_OR_RETURN(const std::vector<Typed> names, ReadTypedList(list));
  std::vector<Variable> variables;
  absl::flat_hash_set<std::string> seen;
  for (const auto& [name, type] : names) {
    if (!name->is_variable()) return name->Expected("a variable, such as `?x`");
    if (!seen.insert(absl::AsciiStrToLower(name->word)).second) {
      return name->Expected("a different name for each variable");
    }
    if (seen.size() > kMostVariables) {
      return name->Expected(
          absl::StrCat("at most ", kMostVariables, " variables"));
    }
    variables.push_back({std::string(name->word.substr(1)), root_type_});
    if (type == nullptr) continue;
    ASSIGN_OR_RETURN(variables.back().type, Type(*type));
  }
  return variables;
}

absl::StatusOr<Value> Vocabulary::Type(const Sexp& name) const {
  const Value type = problem_.symbols.Find(TypeSpelling(name.word));
  if (type.is_none()) return name.Expected("a declared type");
  return type;
}

absl::StatusOr<Value> Vocabulary::Object(const Sexp& name) const {
  const Value object = problem_.symbols.FindWord(name.word);
  if (object.is_none() || !problem_.types.Has(root_type_, object)) {
    return name.Expected("a declared object or constant");
  }
  return object;
}

Value Vocabulary::Head(const Sexp& list) const {
  return list.items.empty() ? Value()
                            : problem_.symbols.FindWord(list.items[0].word);
}

absl::StatusOr<Value> Vocabulary::Predicate(const Sexp& atom) const {
  const auto predicate = arities_.find(Head(atom));
  if (predicate != arities_.end()) {
    RETURN_IF_ERROR(CheckArity(atom, predicate->second));
    return predicate->first;
  }
  for (const absl::string_view construct :
       {"when", "forall", "increase", "decrease", "assign", "scale-up",
        "scale-down", "preference", "<", "<=", "=", ">=", ">"}) {
    if (atom.StartsWith(construct)) {
      return atom.Unsupported(absl::StrCat("`", construct, "` in this place"));
    }
  }
  return atom.Expected("a declared predicate");
}

absl::StatusOr<size_t> Vocabulary::TaskOf(const Sexp& call) const {
  const auto task = tasks_.find(Head(call));
  if (task == tasks_.end()) return call.Expected("a declared task or action");
  RETURN_IF_ERROR(CheckArity(call, problem_.tasks[task->second].arity()));
  return task->second;
}

}  // namespace agora::planner::hddl

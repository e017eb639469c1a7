#include "planner/hddl/reader.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "planner/hddl/body_reader.h"
#include "planner/hddl/vocabulary.h"

namespace agora::planner::hddl {
namespace {

using Keywords = std::initializer_list<absl::string_view>;

bool IsAny(const Sexp& word, Keywords keywords) {
  return std::any_of(keywords.begin(), keywords.end(),
                     [&](absl::string_view one) { return word.Is(one); });
}

absl::Status CheckKeyword(const Sexp& word, Keywords known) {
  if (IsAny(word, known)) return absl::OkStatus();
  if (!absl::StartsWith(word.word, ":")) {
    return word.Expected(
        absl::StrCat("a keyword, such as `", *known.begin(), "`"));
  }
  return word.Unsupported(absl::StrCat("`", word.word, "` in this place"));
}

// The `:keyword (list)` pairs of a task, method, action or `:htn`.
class Fields {
 public:
  static absl::StatusOr<Fields> Read(absl::Span<const Sexp> pairs,
                                     Keywords known) {
    for (size_t i = 0; i < pairs.size(); i += 2) {
      RETURN_IF_ERROR(CheckKeyword(pairs[i], known));
      if (i + 1 == pairs.size() || !pairs[i + 1].is_list()) {
        return pairs[i].Expected("a list after each keyword");
      }
      if (Fields(pairs.first(i)).Has({pairs[i].word})) {
        return pairs[i].Expected("each keyword once");
      }
    }
    return Fields(pairs);
  }

  bool Has(Keywords synonyms) const { return &Get(synonyms) != &missing_; }

  // An empty list if it is missing.
  const Sexp& Get(Keywords synonyms) const {
    for (size_t i = 0; i < pairs_.size(); i += 2) {
      if (IsAny(pairs_[i], synonyms)) return pairs_[i + 1];
    }
    return missing_;
  }

 private:
  explicit Fields(absl::Span<const Sexp> pairs) : pairs_(pairs) {}

  absl::Span<const Sexp> pairs_;
  Sexp missing_;
};

// Those of `(:action name :keyword ...)` and the like.
absl::StatusOr<Fields> NamedFields(const Sexp& section, Keywords known) {
  if (section.items.size() < 2 || section.items[1].is_list()) {
    return section.Expected("a name after the keyword");
  }
  return Fields::Read(section.After(2), known);
}

absl::Status ReadNetwork(const Fields& fields, BodyReader& reader) {
  RETURN_IF_ERROR(reader.ReadCondition(fields.Get({":precondition"})));
  RETURN_IF_ERROR(reader.ReadCondition(fields.Get({":constraints"})));
  return reader.ReadSubtasks(
      fields.Get(
          {":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks"}),
      fields.Has({":ordered-subtasks", ":ordered-tasks"}),
      fields.Get({":ordering", ":order"}));
}

// Checks `(define (kind name) sections...)`.
absl::StatusOr<Sexp> ReadDefinition(const File& file, absl::string_view kind,
                                    Keywords sections) {
  ASSIGN_OR_RETURN(Sexp definition, ParseSexp(file));
  if (!definition.StartsWith("define") || definition.items.size() < 2) {
    return definition.Expected(absl::StrCat("`(define (", kind, " ...`"));
  }
  if (!definition.items[1].StartsWith(kind)) {
    return definition.items[1].Expected(absl::StrCat("`(", kind, " NAME)`"));
  }
  for (const Sexp& section : definition.After(2)) {
    if (section.items.empty()) return section.Expected("a section");
    RETURN_IF_ERROR(CheckKeyword(section.items[0], sections));
  }
  return definition;
}

class SectionReader {
 public:
  explicit SectionReader(Problem& problem)
      : problem_(problem), vocabulary_(problem) {
    problem_.tasks.push_back({.is_hidden = true});
  }

  // Declarations are read before their uses, wherever they stand.
  absl::Status Read(const Sexp& domain, const Sexp& problem) {
    using Rule = absl::Status (SectionReader::*)(const Sexp&);
    const std::initializer_list<std::pair<absl::string_view, Rule>> rules = {
        {":types", &SectionReader::TypeList},
        {":constants", &SectionReader::ObjectList},
        {":objects", &SectionReader::ObjectList},
        {":predicates", &SectionReader::PredicateList},
        {":task", &SectionReader::CompoundTask},
        {":action", &SectionReader::Action},
        {":method", &SectionReader::Method},
        {":htn", &SectionReader::Network},
        {":init", &SectionReader::InitialState},
        {":goal", &SectionReader::Goal}};
    for (const auto& [keyword, rule] : rules) {
      for (const Sexp* file : {&domain, &problem}) {
        for (const Sexp& section : file->After(2)) {
          if (!section.StartsWith(keyword)) continue;
          RETURN_IF_ERROR((this->*rule)(section));
        }
      }
    }
    if (problem_.tasks[Problem::kRoot].bodies.size() == 1) {
      return absl::OkStatus();
    }
    return ErrorAt(problem.location(), "expected one `:htn` in the problem");
  }

 private:
  absl::Status TypeList(const Sexp& section) {
    return vocabulary_.DeclareTypes(section.After(1));
  }

  absl::Status ObjectList(const Sexp& section) {
    return vocabulary_.DeclareObjects(section.After(1));
  }

  absl::Status PredicateList(const Sexp& section) {
    return vocabulary_.DeclarePredicates(section.After(1));
  }

  absl::Status CompoundTask(const Sexp& section) {
    // Only its methods say what a task needs and does.
    ASSIGN_OR_RETURN(
        const Fields fields,
        NamedFields(section, {":parameters", ":precondition", ":effect"}));
    return vocabulary_.DeclareTask(section.items[1],
                                   fields.Get({":parameters"}).items,
                                   /*is_action=*/false);
  }

  absl::Status Action(const Sexp& section) {
    ASSIGN_OR_RETURN(
        const Fields fields,
        NamedFields(section, {":parameters", ":precondition", ":effect"}));
    const Sexp& parameters = fields.Get({":parameters"});
    RETURN_IF_ERROR(vocabulary_.DeclareTask(section.items[1], parameters.items,
                                            /*is_action=*/true));
    BodyReader reader(vocabulary_, problem_.tasks.back().bodies.emplace_back());
    RETURN_IF_ERROR(reader.ReadParameters(parameters.items));
    RETURN_IF_ERROR(reader.ReadCondition(fields.Get({":precondition"})));
    return reader.ReadEffect(fields.Get({":effect"}));
  }

  absl::Status Method(const Sexp& section) {
    ASSIGN_OR_RETURN(
        const Fields fields,
        NamedFields(
            section,
            {":parameters", ":task", ":precondition", ":subtasks", ":tasks",
             ":ordered-subtasks", ":ordered-tasks", ":ordering", ":order",
             ":constraints", ":effect", ":causal-links", ":causallinks"}));
    if (!fields.Has({":task"})) return section.Expected("a method's `:task`");
    const Sexp& head = fields.Get({":task"});
    ASSIGN_OR_RETURN(const size_t index, vocabulary_.TaskOf(head));
    const Sexp& parameters = fields.Get({":parameters"});
    const Sexp& effect = fields.Get({":effect"});
    const bool has_effect = !effect.Conjuncts().empty();
    if (has_effect) RETURN_IF_ERROR(AddHiddenAction(parameters, effect));
    Task& task = problem_.tasks[index];
    if (task.is_action) return head.Expected("a task that is not an action");
    Body& body = task.bodies.emplace_back();
    body.name = std::string(section.items[1].word);
    BodyReader reader(vocabulary_, body);
    RETURN_IF_ERROR(reader.ReadParameters(parameters.items, head.After(1),
                                          task.parameter_types));
    if (has_effect) {
      RETURN_IF_ERROR(
          reader.AddCall(problem_.tasks.size() - 1, parameters.items));
    }
    return ReadNetwork(fields, reader);
  }

  // A method's own effect comes before its subtasks.
  absl::Status AddHiddenAction(const Sexp& parameters, const Sexp& effect) {
    Task& action =
        problem_.tasks.emplace_back(Task{.is_action = true, .is_hidden = true});
    Body& body = action.bodies.emplace_back();
    BodyReader reader(vocabulary_, body);
    RETURN_IF_ERROR(reader.ReadParameters(parameters.items));
    for (const Variable& variable : body.variables) {
      action.parameter_types.push_back(variable.type);
    }
    return reader.ReadEffect(effect);
  }

  absl::Status Network(const Sexp& section) {
    ASSIGN_OR_RETURN(
        const Fields fields,
        Fields::Read(section.After(1),
                     {":parameters", ":subtasks", ":tasks", ":ordered-subtasks",
                      ":ordered-tasks", ":ordering", ":order", ":constraints",
                      ":causal-links", ":causallinks"}));
    Body& body = problem_.tasks[Problem::kRoot].bodies.emplace_back();
    BodyReader reader(vocabulary_, body);
    RETURN_IF_ERROR(reader.ReadParameters(fields.Get({":parameters"}).items));
    return ReadNetwork(fields, reader);
  }

  absl::Status InitialState(const Sexp& section) {
    for (const Sexp& entry : section.After(1)) {
      const bool is_pair = entry.items.size() > 1 && entry.items[1].is_list();
      if (is_pair && entry.StartsWith("=")) continue;  // A cost.
      // What is not listed is false anyway.
      const bool is_denied =
          is_pair && entry.StartsWith("not") && entry.items.size() == 2;
      const Sexp& fact = is_denied ? entry.items[1] : entry;
      Name name;
      ASSIGN_OR_RETURN(name.emplace_back(), vocabulary_.Predicate(fact));
      for (const Sexp& object : fact.After(1)) {
        ASSIGN_OR_RETURN(name.emplace_back(), vocabulary_.Object(object));
      }
      if (!is_denied) problem_.initial_state.Set(name);
    }
    return absl::OkStatus();
  }

  absl::Status Goal(const Sexp& section) {
    BodyReader reader(vocabulary_, problem_.goal);
    for (const Sexp& condition : section.After(1)) {
      RETURN_IF_ERROR(reader.ReadCondition(condition));
    }
    return absl::OkStatus();
  }

  Problem& problem_;
  Vocabulary vocabulary_;
};

}  // namespace

absl::StatusOr<Problem> ReadProblem(const File& domain, const File& problem) {
  ASSIGN_OR_RETURN(
      const Sexp domain_text,
      ReadDefinition(domain, "domain",
                     {":action", ":constants", ":functions", ":method",
                      ":predicates", ":requirements", ":task", ":types"}));
  ASSIGN_OR_RETURN(const Sexp problem_text,
                   ReadDefinition(problem, "problem",
                                  {":htn", ":domain", ":goal", ":init",
                                   ":metric", ":objects", ":requirements"}));
  Problem result;
  RETURN_IF_ERROR(SectionReader(result).Read(domain_text, problem_text));
  return result;
}

}  // namespace agora::planner::hddl

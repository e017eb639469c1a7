#include "agents/person/requests.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/mistakes.h"
#include "base/status_macros.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

using planner::NamePart;

constexpr size_t kMaxNameBytes = 256;

template <typename... Parts>
absl::Status Invalid(absl::string_view field, const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(field, ": ", parts...));
}

absl::Status CheckLength(absl::string_view field, absl::string_view text) {
  if (text.empty()) return Missing(field);
  if (text.size() <= kMaxNameBytes) return absl::OkStatus();
  return Invalid(field, "expected at most ", kMaxNameBytes, " bytes");
}

absl::StatusOr<planner::ParsedName> Parse(absl::string_view field,
                                          absl::string_view text) {
  RETURN_IF_ERROR(CheckLength(field, text));
  absl::StatusOr<planner::ParsedName> name = planner::ParseName(text);
  if (!name.ok()) return Invalid(field, name.status().message());
  return name;
}

absl::StatusOr<Value> ValueOf(RegionState& town, absl::string_view field,
                              const NamePart& part) {
  if (!part.value.is_none()) return part.value;
  if (part.kind != NamePart::Kind::kConstant) {
    return Invalid(field, "expected a symbol or a number, found the variable ",
                   part.ToString());
  }
  const Value value = town.names.Learn(part.spelling);
  if (!value.is_none()) return value;
  return absl::ResourceExhaustedError(absl::StrCat(
      field, ": the region has no room for the new word ", part.spelling));
}

absl::StatusOr<Value> ValueFor(RegionState& town, absl::string_view field,
                               const NamePart& part, const Person& self) {
  if (part.kind == NamePart::Kind::kSelf) return self.name;
  return ValueOf(town, field, part);
}

// Gives `definition` the parameters of `name`.
absl::StatusOr<planner::GroundTask> Apply(RegionState& town,
                                          absl::string_view field,
                                          const planner::Definition& definition,
                                          const planner::ParsedName& name,
                                          const Person& self) {
  if (std::cmp_not_equal(definition.arity, name.parts.size() - 1)) {
    return Invalid(field, "expected ", definition.arity, " argument(s) to ",
                   definition.name);
  }
  planner::GroundTask task = {&definition};
  for (const NamePart& part : absl::MakeSpan(name.parts).subspan(1)) {
    ASSIGN_OR_RETURN(task.arguments.emplace_back(),
                     ValueFor(town, field, part, self));
  }
  return task;
}

}  // namespace

absl::Status Missing(absl::string_view field) {
  return Invalid(field, "is required");
}

absl::StatusOr<Person*> ReadAgent(const People& people, absl::string_view field,
                                  absl::string_view text) {
  RETURN_IF_ERROR(CheckLength(field, text));
  if (Person* person = people.Find(text)) return person;
  return absl::NotFoundError(
      absl::StrCat(field, ": the region has no agent `", text, "`"));
}

Value ReadVisitor(const RegionState& town, absl::string_view display_name,
                  absl::string_view id) {
  if (!id.empty()) {
    return town.names.Numbered(town.scenario->words.visitor,
                               Names::StableNumber(id));
  }
  const Value alias = town.VisitorAlias(display_name);
  for (const Entity* visitor : town.entities.visitors()) {
    if (town.VisitorAlias(visitor->display_name) == alias) return visitor->name;
  }
  return alias;
}

absl::StatusOr<Value> ReadValue(RegionState& town, absl::string_view field,
                                absl::string_view text) {
  ASSIGN_OR_RETURN(const planner::ParsedName name, Parse(field, text));
  if (name.composed) {
    return Invalid(field, "expected a symbol or a number, found `", text, "`");
  }
  return ValueOf(town, field, name.parts[0]);
}

absl::StatusOr<planner::GroundTask> ReadTask(RegionState& town,
                                             absl::string_view field,
                                             absl::string_view text,
                                             const Person& self) {
  ASSIGN_OR_RETURN(const planner::ParsedName name, Parse(field, text));
  const planner::Definition* definition =
      town.scenario->domain.Find(name.parts[0].ToString());
  if (definition == nullptr || definition->is_plan()) {
    std::vector<std::string> known;
    for (const auto& other : town.scenario->domain.definitions()) {
      if (!other->is_plan()) known.push_back(other->name);
    }
    const std::string major = name.parts[0].ToString();
    return Invalid(field, "the scenario has no task or action `", major, "`",
                   DidYouMean(major, known));
  }
  return Apply(town, field, *definition, name, self);
}

absl::StatusOr<planner::GroundTask> ReadBehaviour(RegionState& town,
                                                  absl::string_view field,
                                                  absl::string_view text,
                                                  const Person& self) {
  ASSIGN_OR_RETURN(const planner::ParsedName name, Parse(field, text));
  const std::string major = name.parts[0].ToString();
  if (const auto* definition = town.scenario->domain.Find(major)) {
    return Apply(town, field, *definition, name, self);
  }
  return Invalid(field, "the scenario has no task, action or plan `", major,
                 "`");
}

absl::StatusOr<Triple> ReadTriple(RegionState& town, absl::string_view field,
                                  absl::string_view text, const Person& self) {
  ASSIGN_OR_RETURN(const planner::ParsedName name, Parse(field, text));
  Triple triple;
  if (name.parts.size() != triple.size()) {
    return Invalid(field, "expected predicate(subject,object), found `", text,
                   "`");
  }
  for (size_t i = 0; i < triple.size(); ++i) {
    ASSIGN_OR_RETURN(triple[i], ValueFor(town, field, name.parts[i], self));
  }
  return triple;
}

absl::StatusOr<int> ReadReserve(const RegionState& town,
                                absl::string_view field,
                                absl::string_view text) {
  RETURN_IF_ERROR(CheckLength(field, text));
  std::vector<std::string> known;
  for (const NeedSpec& need : town.scenario->needs) {
    if (need.reserve == town.names.Find(text)) {
      return static_cast<int>(known.size());
    }
    known.push_back(town.names.Spell(need.reserve));
  }
  return Invalid(field, "expected one of ", absl::StrJoin(known, ", "),
                 ", found `", text, "`");
}

}  // namespace agora::agents

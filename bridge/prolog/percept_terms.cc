#include "bridge/prolog/percept_terms.h"

#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace agora::prolog {
namespace {

using Facts = std::vector<Term>;

// A whole number is an integer, so that `priceIs(fig, 2)` unifies with it.
Term Amount(double number) {
  constexpr double kLargestExact = 1e15;
  if (number != std::floor(number) || std::abs(number) > kLargestExact) {
    return Float(number);
  }
  return Integer(static_cast<int64_t>(number));
}

Term ConstantTerm(const v1::Constant& constant) {
  if (constant.has_number()) return Amount(constant.number());
  if (constant.has_text()) return String(constant.text());
  return Symbol(constant.symbol());
}

// `name(Item, Part, Operation, Class)` and `nameArgs(Item, Part, Operation,
// Argument, ...)`, which is how Table II gives both functions and actions.
void AddOperation(absl::string_view name, Term item, Term part,
                  const v1::Operation& operation, Facts& facts) {
  std::vector<Term> arguments = {item, part, Symbol(operation.name())};
  facts.push_back(
      Compound(name, {item, part, arguments[2], Symbol(operation.kind())}));
  for (const std::string& argument : operation.arguments()) {
    arguments.push_back(Symbol(argument));
  }
  facts.push_back(Compound(absl::StrCat(name, "Args"), arguments));
}

void AddParts(const v1::Item& item, Term name, Facts& facts) {
  for (const v1::AccessPoint& point : item.access_points()) {
    const Term part = Symbol(point.name());
    facts.push_back(
        Compound("accessPoint", {name, part, Symbol(point.kind())}));
    facts.push_back(Compound("accessPointLocation",
                             {name, part, PointTerm(point.location())}));
    for (const v1::Operation& function : point.functions()) {
      AddOperation("function", name, part, function, facts);
    }
  }
  for (const v1::Sensor& sensor : item.sensors()) {
    facts.push_back(Compound(
        "sensor",
        {name, Symbol(sensor.name()), Float(sensor.far_metres()),
         Float(sensor.near_metres()), Float(sensor.horizontal_radians()),
         Float(sensor.vertical_radians()),
         Integer(sensor.horizontal_resolution()),
         Integer(sensor.vertical_resolution())}));
  }
  for (const v1::Effector& effector : item.effectors()) {
    const Term part = Symbol(effector.name());
    facts.push_back(
        Compound("effector", {name, part, Symbol(effector.kind())}));
    for (const v1::Operation& action : effector.actions()) {
      AddOperation("action", name, part, action, facts);
    }
  }
}

Record RecordOf(const v1::Item& item) {
  const Frame frame;
  const Term name = Symbol(item.name());
  const Term axis_and_angle = List(
      {Integer(0), Integer(1), Integer(0), Float(item.orientation_radians())});
  Facts facts = {Compound("item", {name, Symbol(item.kind())}),
                 Compound("location", {name, PointTerm(item.location())}),
                 Compound("orientation", {name, axis_and_angle}),
                 Compound("size", {name, PointTerm(item.size())}),
                 Compound("label", {name, String(item.display_name())})};
  if (!item.role().empty()) {
    facts.push_back(Compound("role", {name, Symbol(item.role())}));
  }
  if (!item.holder().empty()) {
    facts.push_back(Compound("heldBy", {name, Symbol(item.holder())}));
  }
  if (!item.support().empty()) {
    facts.push_back(Compound("on", {name, Symbol(item.support())}));
  }
  AddParts(item, name, facts);
  const Term tail = Variable();
  return Record(Compound("-", {List(facts, tail), tail}));
}

Term NeedTerm(const v1::Need& need) {
  const std::string state = absl::AsciiStrToLower(
      absl::StripPrefix(v1::NeedState_Name(need.state()), "NEED_STATE_"));
  return Compound("need",
                  {Symbol(need.name()), Float(need.intensity()), Atom(state)});
}

// All that is not about an item.
Facts Sensations(const v1::Percepts& percepts,
                 std::optional<Term> last_action) {
  Facts facts = {Compound("self", {Symbol(percepts.items(0).name())}),
                 Compound("time", {Float(percepts.time())}),
                 Compound("money", {Amount(percepts.money())})};
  if (last_action) {
    const v1::ActionResult& result = percepts.result();
    const Term outcome = result.failed()
                             ? Compound("failed", {String(result.reason())})
                             : Atom("done");
    facts.push_back(Compound("result", {*last_action, outcome}));
  }
  for (const v1::Need& need : percepts.needs()) facts.push_back(NeedTerm(need));
  for (const v1::HeardSpeech& speech : percepts.heard()) {
    facts.push_back(
        Compound("heard", {Symbol(speech.speaker()), String(speech.text())}));
  }
  for (const v1::ReceivedMessage& message : percepts.messages()) {
    const Term triple = Compound(
        *TextOf(Symbol(message.predicate())),
        {ConstantTerm(message.subject()), ConstantTerm(message.object())});
    facts.push_back(Compound("message", {Symbol(message.sender()), triple}));
  }
  return facts;
}

}  // namespace

Term PointTerm(const v1::MindVector& point) {
  return List({Float(point.x()), Float(point.y()), Float(point.z())});
}

absl::StatusOr<Term> PerceptTerms::Convert(const v1::Percepts& percepts,
                                           std::optional<Term> last_action) {
  if (percepts.items().empty()) {
    return absl::InternalError("the service sent percepts without a body");
  }
  auto earlier = std::exchange(items_, {});
  items_.reserve(percepts.items_size());
  Term tail = Variable();
  const Term list = List(Sensations(percepts, last_action), tail);
  for (const v1::Item& item : percepts.items()) {
    const auto known = earlier.find(item.name());
    if (item.unchanged() && known == earlier.end()) {
      return absl::InternalError(
          absl::StrCat("the service never described ", item.name()));
    }
    Record record =
        item.unchanged() ? std::move(known->second) : RecordOf(item);
    const std::vector<Term> facts_and_tail = ArgumentsOf(record.Get());
    Bind(std::exchange(tail, facts_and_tail[1]), facts_and_tail[0]);
    items_.emplace(item.name(), std::move(record));
  }
  Bind(tail, List({}));
  return list;
}

}  // namespace agora::prolog

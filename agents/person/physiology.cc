#include "agents/person/physiology.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "planner/budgeted_world.h"
#include "planner/evaluate.h"
#include "planner/walk.h"
#include "planner/world.h"

namespace agora::agents {
namespace {

// What a formula may read: the body's own properties and the scenario's facts.
class BodyFacts final : public planner::World {
 public:
  BodyFacts(const Physiology& body, Value self, Moment now,
            const planner::World& rest)
      : body_(body), self_(self), now_(now), rest_(rest) {}

  Value Lookup(planner::NameView name) const override {
    const Value own = name.size() == 2 && name[0] == self_
                          ? body_.Property(name[1], now_)
                          : Value();
    return own.is_none() ? rest_.Lookup(name) : own;
  }

  void Match(planner::NameView pattern,
             planner::FactVisitor visit) const override {
    rest_.Match(pattern, visit);
  }

 private:
  const Physiology& body_;
  Value self_;
  Moment now_;
  const planner::World& rest_;
};

bool MayReadANeed(const Formula& formula, const Scenario& scenario) {
  bool may = false;
  planner::ForEachPart(
      formula.expression, [&](const planner::Expression& part) {
        if (!part.is_name() || part.operands.size() != 2) return;
        const planner::Expression& key = part.operands[1];
        may |= !key.is_constant() ||
               absl::c_any_of(scenario.needs, [&](const NeedSpec& need) {
                 return key.value == need.name || key.value == need.reserve;
               });
      });
  return may;
}

}  // namespace

absl::Status Physiology::Check(const Scenario& scenario,
                               const Character& character) {
  Physiology body(scenario, character);
  for (const NeedSpec& spec : scenario.needs) {
    RETURN_IF_ERROR(body.CheckNeed(spec));
  }
  for (const Activity& activity : scenario.activities) {
    for (const auto& [need, flow] : activity.hourly) {
      if (std::isnan(body.Compute(flow.amount, {}))) {
        return body.NoNumber(flow.amount);
      }
    }
  }
  return absl::OkStatus();
}

absl::Status Physiology::CheckNeed(const NeedSpec& spec) const {
  for (const Formula* formula :
       {&spec.capacity, &spec.hourly.amount, &spec.low, &spec.high,
        &spec.urgent, &spec.critical, &spec.peak_hour}) {
    if (std::isnan(Compute(*formula, {}))) {
      return NoNumber(*formula);
    }
  }
  const std::string& name = character_->display_name;
  if (Compute(spec.capacity, {}) <= 0) {
    return ErrorAt(spec.capacity.where,
                   absl::StrCat("expected a capacity above 0 for ", name));
  }
  const Thresholds levels = ThresholdsFor(spec);
  if (levels.low < 0 || levels.low >= levels.high || levels.high > 1 ||
      levels.urgent > levels.low || levels.critical > levels.low) {
    return ErrorAt(
        spec.low.where,
        absl::StrCat("expected a comfort zone that rises within 0 to 1 and "
                     "lies above `urgent` and `critical`, but for ",
                     name, " it is [", levels.low, ", ", levels.high, "]"));
  }
  return absl::OkStatus();
}

Physiology::Physiology(const Scenario& scenario, const Character& character,
                       Random& random)
    : Physiology(scenario, character) {
  needs_.reserve(scenario.needs.size());
  for (const NeedSpec& spec : scenario.needs) {
    const Thresholds levels = ThresholdsFor(spec);
    double fraction =
        random.Between((levels.low + levels.high) / 2, levels.high);
    const auto given =
        character.first_fractions.find(static_cast<int>(needs_.size()));
    if (given != character.first_fractions.end()) fraction = given->second;
    const double capacity = Compute(spec.capacity, {});
    needs_.push_back({Reserve(capacity, fraction * capacity), levels});
  }
  amounts_.assign(scenario.activities.size() * needs_.size(), std::nan(""));
  SetActivity(*activity_, {});
}

void Physiology::StartAt(Moment now) {
  ++revision_;
  for (Need& need : needs_) {
    need.reserve.Set(now.time, need.reserve.AmountAt(0));
  }
}

Thresholds Physiology::ThresholdsFor(const NeedSpec& spec) const {
  return {.low = Compute(spec.low, {}),
          .high = Compute(spec.high, {}),
          .urgent = Compute(spec.urgent, {}),
          .critical = Compute(spec.critical, {}),
          .swing = spec.swing,
          .peak_hour = Compute(spec.peak_hour, {})};
}

const Need* Physiology::FindNeed(Value name) const {
  const NeedSpec* spec = FindNamed(scenario_->needs, name);
  return spec == nullptr ? nullptr : &needs_[spec - scenario_->needs.data()];
}

Flow Physiology::FlowOf(const Activity& activity, int need, Moment now) {
  const auto special = activity.hourly.find(need);
  const FlowSpec& spec = special == activity.hourly.end()
                             ? scenario_->needs[need].hourly
                             : special->second;
  double& known =
      amounts_[((&activity - scenario_->activities.data()) * needs_.size()) +
               need];
  double amount = known;
  if (std::isnan(amount)) {
    amount = Compute(spec.amount, now);
    if (std::isnan(amount)) amount = 0;  // As when it divides by no effort.
    if (!MayReadANeed(spec.amount, *scenario_)) known = amount;
  }
  return spec.time_constant_hours
             ? Flow::Toward(amount, *spec.time_constant_hours)
             : Flow::Steady(amount);
}

void Physiology::SetActivity(const Activity& activity, Moment now) {
  activity_ = &activity;
  ++revision_;
  for (int i = 0; std::cmp_less(i, needs_.size()); ++i) {
    needs_[i].reserve.SetFlow(now.time, FlowOf(activity, i, now));
  }
}

absl::Status Physiology::Gain(const Activity& activity, Value it, Moment now) {
  absl::InlinedVector<std::pair<int, double>, 4> gains;
  for (const auto& [need, formula] : activity.gives) {
    gains.emplace_back(need, Compute(formula, now, it));
    if (std::isnan(gains.back().second)) {
      return absl::FailedPreconditionError(absl::StrCat(
          "`", planner::ToString(formula.expression, scenario_->symbols()),
          "` (", formula.where.FileAndLine(), ") gives no number"));
    }
  }
  ++revision_;
  for (const auto& [need, amount] : gains) {
    Reserve& reserve = needs_[need].reserve;
    reserve.Set(now.time, reserve.AmountAt(now.time) + amount);
  }
  return absl::OkStatus();
}

void Physiology::LiveThrough(double hours, Value pursued, Moment now,
                             Random& random) {
  constexpr double kNightHours = 8;
  const Moment before = {now.time, std::fmod(now.hour + 24 - hours, 24)};
  for (int i = 0; std::cmp_less(i, needs_.size()); ++i) {
    const Need& need = needs_[i];
    const Thresholds& levels = need.thresholds;
    double met = 1;
    if (scenario_->needs[i].name != pursued) {
      if (need.Becomes(Severity::kPressing, before) > now.time + hours)
        continue;
      // As on the first morning, so that not all are hungry at once.
      met = random.Between((levels.low + levels.high) / 2, levels.high) +
            need.SwingAt(now.hour);
    }
    const double fraction = need.reserve.FractionAt(now.time);
    const double share = std::min(1.0, hours / kNightHours);
    SetFraction(i, fraction + (share * std::max(0.0, met - fraction)), now);
  }
}

void Physiology::SetFraction(int need, double fraction, Moment now) {
  ++revision_;
  Reserve& reserve = needs_[need].reserve;
  reserve.Set(now.time, fraction * reserve.capacity());
}

Value Physiology::Property(Value key, Moment now) const {
  if (key == scenario_->words.effort) return Value::Number(activity_->effort);
  if (key == scenario_->words.activity) return activity_->name;
  if (const auto found = character_->properties.find(key);
      found != character_->properties.end()) {
    return found->second;
  }
  for (size_t i = 0; i < needs_.size(); ++i) {
    if (key == scenario_->needs[i].name) {
      return Value::Number(needs_[i].IntensityAt(now));
    }
    if (key == scenario_->needs[i].reserve) {
      return Value::Number(needs_[i].reserve.AmountAt(now.time));
    }
  }
  return {};
}

double Physiology::Compute(const Formula& formula, Moment now, Value it) const {
  if (formula.expression.is_constant())
    return formula.expression.value.number();
  const BodyFacts facts(*this, character_->name, now,
                        scenario_->domain.facts());
  const planner::BudgetedWorld world(facts);
  const Value value =
      planner::Evaluate(formula.expression, {it}, character_->name, world);
  return (world.ran_out() ? Value() : value).number();
}

absl::Status Physiology::NoNumber(const Formula& formula) const {
  const planner::SymbolTable& symbols = scenario_->symbols();
  return ErrorAt(formula.where,
                 absl::StrCat("expected a number, but `",
                              planner::ToString(formula.expression, symbols),
                              "` gives none for ", character_->display_name));
}

}  // namespace agora::agents

#include "agents/features/society/ties.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "agora/v1/agent.pb.h"

namespace agora::agents {
namespace {

// A shift that has faded to less than this is none.
constexpr double kFaintestShift = 0.02;

}  // namespace

Ties::Ties(RegionState& town, People& people)
    : town_(town),
      people_(people),
      rules_(town.scenario->settings.Get<SocietyRules>()) {
  for (const Person& person : people.all()) Tie(person);
  people.AddFactOfAgent(
      "Liking", [this](const Person& of, planner::NameView name,
                       planner::FactVisitor visit) {
        if (!name[2].is_none()) {
          return visit({name[0], of.name, name[2]},
                       Value::Number(Liking(of.name, name[2])));
        }
        for (const Bond& bond : BondsOf(of.name)) {
          visit({name[0], of.name, bond.name}, Value::Number(LikingOf(bond)));
        }
      });
  people.AddFactOfAgent("Tie", [this](const Person& of, planner::NameView name,
                                      planner::FactVisitor visit) {
    for (const Bond& bond : BondsOf(of.name)) {
      if (bond.rule == nullptr) continue;
      for (const Value kind : bond.rule->kinds) {
        visit({name[0], of.name, bond.name, kind}, Value::Truth(true));
      }
    }
  });
}

void Ties::Tie(const Person& person) {
  std::vector<Bond>& bonds = bonds_[person.name];
  for (const TieRule& rule : rules_.ties) {
    if (rule.character != person.character->name) continue;
    const Value other = people_.NameInDistrict(rule.other, person.district);
    // Archive may have restored a view of them already.
    if (FindNamed(bonds, other) == nullptr) bonds.push_back({other});
    FindNamed(bonds, other)->rule = &rule;
  }
}

const std::vector<Ties::Bond>& Ties::BondsOf(Value agent) const {
  return bonds_.at(agent);
}

double Ties::ShiftOf(const Bond& bond) const {
  if (bond.shift == 0) return 0;
  const double half_lives =
      absl::FDivDuration(town_.clock.now() - bond.time,
                         rules_.forgive_days * town_.scenario->day_length);
  const double shift = bond.shift * std::exp2(-half_lives);
  return std::abs(shift) < kFaintestShift ? 0 : shift;
}

double Ties::LikingOf(const Bond& bond) const {
  return std::clamp(
      (bond.rule == nullptr ? 0 : bond.rule->liking) + ShiftOf(bond), -kUtmost,
      kUtmost);
}

double Ties::Liking(Value agent, Value other) const {
  const Bond* bond = FindNamed(BondsOf(agent), other);
  return bond == nullptr ? 0 : LikingOf(*bond);
}

Ties::Bond& Ties::Edit(Value agent, Value other) {
  std::vector<Bond>& bonds = bonds_[agent];
  if (Bond* bond = FindNamed(bonds, other)) return *bond;
  std::erase_if(bonds, [&](const Bond& bond) {
    return bond.rule == nullptr && ShiftOf(bond) == 0;
  });
  const auto is_untied = [](const Bond& bond) { return bond.rule == nullptr; };
  if (std::cmp_greater_equal(absl::c_count_if(bonds, is_untied),
                             kMaxAcquaintances)) {
    const auto weight = [&](const Bond& bond) {
      return std::pair(!is_untied(bond), std::abs(ShiftOf(bond)));
    };
    bonds.erase(absl::c_min_element(bonds, [&](const Bond& a, const Bond& b) {
      return weight(a) < weight(b);
    }));
  }
  return bonds.emplace_back(other);
}

void Ties::Move(Value agent, Value other, double amount) {
  if (agent == other || other.is_none()) return;
  Bond& bond = Edit(agent, other);
  const double room =
      1 - (std::copysign(1.0, amount) * LikingOf(bond) / kUtmost);
  bond.shift = ShiftOf(bond) + (amount * std::min(1.0, room));
  bond.time = town_.clock.now();
}

void Ties::OnNotice(const Notice& notice) {
  if (const auto* added = std::get_if<notice::AgentAdded>(&notice)) {
    Tie(*people_.Find(added->agent));
  } else if (const auto* removed = std::get_if<notice::AgentRemoved>(&notice)) {
    bonds_.erase(removed->agent);
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    for (auto& [agent, bonds] : bonds_) {
      std::erase_if(
          bonds, [&](const Bond& bond) { return forget->Covers(bond.name); });
    }
  }
}

void Ties::DescribeFully(Value agent, v1::Agent& about) const {
  for (const Bond& bond : BondsOf(agent)) {
    if (bond.rule == nullptr && ShiftOf(bond) == 0) continue;
    v1::Tie& tie = *about.add_ties();
    tie.set_other(town_.names.Spell(bond.name));
    tie.set_liking(LikingOf(bond));
    if (bond.rule == nullptr) continue;
    for (const Value kind : bond.rule->kinds)
      tie.add_kinds(town_.names.Spell(kind));
  }
}

void Ties::Save(SavedRegion& saved) const {
  for (const Person& person : people_.all()) {
    if (!person.is_saved()) continue;
    for (const Bond& bond : BondsOf(person.name)) {
      if (ShiftOf(bond) == 0) continue;
      RecordKey key = {.kind = "liking",
                       .agent = town_.names.Spell(person.name)};
      (town_.IsVisitor(bond.name) ? key.visitor : key.name) =
          town_.names.Spell(bond.name);
      saved.records[key].fields = {{"shift", bond.shift},
                                   {"time", absl::ToDoubleSeconds(bond.time)}};
    }
  }
}

bool Ties::Restore(const RecordKey& key, const Record& record) {
  if (key.kind != "liking") return false;
  const Value other =
      town_.names.Learn(key.visitor.empty() ? key.name : key.visitor);
  if (other.is_none()) return false;
  Bond& bond = Edit(town_.names.Find(key.agent), other);
  bond.shift = record.Get<double>("shift");
  bond.time =
      std::min(town_.clock.now(), absl::Seconds(record.Get<double>("time")));
  return true;
}

}  // namespace agora::agents

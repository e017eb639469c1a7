#include "agents/archive.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "agents/person/requests.h"
#include "agents/saved_text.h"

namespace agora::agents {

// --- Saving ---

void Archive::Save(SavedRegion& saved) const {
  saved.body_time = town_.clock.now();
  saved.clock_days = town_.clock.days();
  // Rounded up, or else every event would be a change to write.
  constexpr double kBlock = 1000;
  saved.records[{.kind = "events"}].fields["last"] =
      kBlock * std::ceil(static_cast<double>(town_.outbox.last_event) / kBlock);
  SaveRoster(saved);
  for (const Person& person : people_.all()) {
    if (person.is_saved())
      saved.agents[town_.names.Spell(person.name)] = SaveAgent(person);
  }
  for (const auto& [name, dormant] : dormant_)
    SaveDormant(name, dormant, saved);
}

SavedAgent Archive::SaveAgent(const Person& person) const {
  SavedAgent saved = {.place = person.saved_place};
  if (const Entity* avatar = town_.entities.Find(person.name)) {
    saved.place = {avatar->position, avatar->heading};
  } else if (!saved.place && person.character->start_point) {
    saved.place = {*person.character->start_point};
  }
  for (const NeedSpec& need : town_.scenario->needs) {
    saved.reserves[town_.names.Spell(need.reserve)] =
        person.body.FindNeed(need.name)->reserve.FractionAt(
            town_.clock.moment().time);
  }
  person.memory.ForEach([&](planner::NameView fact, Value) {
    saved.memories.push_back(WriteMemory(town_, {fact[0], fact[1], fact[2]}));
  });
  for (const planner::GroundTask& goal : person.assigned) {
    saved.goals.push_back(WriteGoal(town_, goal));
  }
  return saved;
}

void Archive::SaveRoster(SavedRegion& saved) const {
  const Names& names = town_.names;
  for (const Character& character : town_.scenario->cast) {
    const Person* person = people_.Find(character.name);
    if (person == nullptr || !person->is_saved()) {
      saved.removed.push_back(names.Spell(character.name));
    }
  }
  for (const Person& person : people_.all()) {
    const bool adopted = person.origin == Origin::kAdopted;
    if (!adopted && person.origin != Origin::kSpawned) continue;
    const std::string name = names.Spell(person.name);
    saved.newcomers.push_back({name,
                               lacking_roles_.contains(name)
                                   ? lacking_roles_.at(name)
                                   : names.Spell(person.character->role->name),
                               person.character->display_name, adopted});
  }
}

void Archive::SaveDormant(const std::string& name, const Dormant& dormant,
                          SavedRegion& saved) const {
  if (dormant.is_removed) saved.removed.push_back(name);
  saved.records.insert(dormant.records.begin(), dormant.records.end());
  auto& fields = saved.records[{.kind = "dormant", .agent = name}].fields;
  fields["size"] = static_cast<double>(dormant.size());
  if (dormant.since)
    fields["since"] = static_cast<double>(absl::ToUnixSeconds(*dormant.since));
  if (dormant.agent == SavedAgent()) return;

  const Person* person = people_.Find(name);
  const SavedAgent& rest = dormant.agent;
  SavedAgent& agent =
      saved.agents[person == nullptr ? name : town_.names.Spell(person->name)];
  if (rest.place) agent.place = rest.place;
  agent.reserves.insert(rest.reserves.begin(), rest.reserves.end());
  agent.memories.insert(agent.memories.begin(), rest.memories.begin(),
                        rest.memories.end());
  agent.goals.insert(agent.goals.end(), rest.goals.begin(), rest.goals.end());
}

// --- Resuming ---

absl::Status Archive::CheckCast(const SavedRegion& saved) const {
  std::vector<std::string> names;
  for (const auto& [name, agent] : saved.agents) names.push_back(name);
  if (names.empty()) return absl::OkStatus();
  absl::c_copy(saved.removed, std::back_inserter(names));
  if (absl::c_any_of(names, [&](const std::string& name) {
        return people_.Find(name) != nullptr;
      })) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      "it was saved from another scenario: none of its characters is in this "
      "cast");
}

void Archive::Resume(const SavedRegion& saved) {
  // The hour goes on from where it was, even if a day now has another length.
  const absl::Duration day = town_.scenario->day_length;
  town_.clock = Clock(
      day, 24 * (saved.clock_days - absl::FDivDuration(saved.body_time, day)));
  town_.clock.AdvanceTo(saved.body_time);
  for (Person& person : people_.all())
    person.body.StartAt(town_.clock.moment());
  ResumeRoster(saved);

  for (const auto& [name, agent] : saved.agents) dormant_[name].agent = agent;
  for (const auto& [key, record] : saved.records) {
    if (key.kind == "events") {
      const auto last = static_cast<uint64_t>(
          std::clamp(record.Get<double>("last"), 0.0, 0x1p53));
      town_.outbox.last_event = std::max(town_.outbox.last_event, last);
      continue;
    }
    Dormant& dormant = dormant_[key.agent];
    if (key.kind != "dormant") {
      dormant.records[key] = record;
      continue;
    }
    dormant.reported_size = static_cast<size_t>(record.Get<double>("size"));
    if (record.fields.contains("since")) {
      dormant.since =
          absl::UnixEpoch() + absl::Seconds(record.Get<double>("since"));
    }
  }
  Revive();
}

void Archive::ResumeRoster(const SavedRegion& saved) {
  const size_t events = town_.outbox.events.size();
  std::vector<std::string> unknown;
  for (const std::string& name : saved.removed) {
    Person* person = people_.Find(name);
    person == nullptr ? unknown.push_back(name) : population_.Remove(*person);
  }
  town_.outbox.events.resize(events);  // That is no news.

  for (const SavedNewcomer& newcomer : saved.newcomers) {
    const absl::string_view role = population_.RoleOrNone(newcomer.role);
    if (role != newcomer.role) lacking_roles_[newcomer.name] = newcomer.role;
    // This fails if the cast has the name, whose character then plays the part.
    population_
        .Add({.name = newcomer.name,
              .role = role,
              .display_name = newcomer.display_name})
        .IgnoreError();
    Person* person = people_.Find(newcomer.name);
    if (person != nullptr && newcomer.adopted)
      person->origin = Origin::kAdopted;
  }
  for (const std::string& name : unknown) dormant_[name].is_removed = true;
}

// --- What lies dormant ---

size_t Archive::Dormant::size() const {
  return (agent.place ? 1 : 0) + agent.reserves.size() + agent.memories.size() +
         agent.goals.size() + records.size() + (is_removed ? 1 : 0);
}

void Archive::Revive() {
  const auto is_taken = [&](const auto& entry) {
    return absl::c_any_of(town_.features.all(), [&](const auto& feature) {
      return feature->Restore(entry.first, entry.second);
    });
  };
  for (auto& [name, dormant] : dormant_) {
    Person* person = people_.Find(name);
    const bool is_there = person != nullptr && person->is_saved();
    if (is_there) {
      dormant.is_removed = false;
      Revive(dormant.agent, *person);
    }
    if (is_there || name.empty()) std::erase_if(dormant.records, is_taken);
    Report(name, dormant);
  }
  std::erase_if(dormant_,
                [](const auto& entry) { return entry.second.size() == 0; });
}

void Archive::Revive(SavedAgent& saved, Person& person) {
  const std::optional<Place> place = std::exchange(saved.place, std::nullopt);
  if (place && !person.character->start_point) person.saved_place = place;
  std::erase_if(saved.reserves, [&](const auto& reserve) {
    const absl::StatusOr<int> need =
        ReadReserve(town_, "reserve", reserve.first);
    if (need.ok())
      person.body.SetFraction(*need, reserve.second, town_.clock.moment());
    return need.ok();
  });
  std::erase_if(saved.memories, [&](const SavedMemory& memory) {
    const std::optional<Triple> triple = ReadMemory(town_, memory);
    if (triple) person.Remember(*triple);
    return triple.has_value();
  });
  std::erase_if(saved.goals, [&](const std::string& goal) {
    std::optional<planner::GroundTask> task = ReadGoal(town_, goal);
    return task && person.Assign(*std::move(task));
  });
}

void Archive::Report(const std::string& name, Dormant& dormant) {
  const size_t before = std::exchange(dormant.reported_size, dormant.size());
  const std::string owner = name.empty() ? "the region" : name;
  if (dormant.size() < before) {
    town_.Emit(Value(), events::kRevived, "Restore()")
        .set_reason(
            absl::StrCat("what lay dormant of ", owner, " is back in use"));
  }
  if (dormant.size() <= before) return;

  dormant.since.reset();
  std::set<std::string> parts;
  for (const auto& [reserve, fraction] : dormant.agent.reserves) {
    parts.insert(absl::StrCat("the reserve ", reserve));
  }
  if (!dormant.agent.memories.empty()) parts.insert("a text in some memories");
  if (!dormant.agent.goals.empty()) parts.insert("some assigned goals");
  for (const auto& [key, record] : dormant.records) {
    parts.insert(absl::StrCat("some ", key.kind, " records"));
  }
  const std::string what =
      !name.empty() && people_.Find(name) == nullptr
          ? absl::StrCat("the character ", name)
          : absl::StrCat(absl::StrJoin(parts, ", "), " of ", owner);
  town_.Emit(Value(), events::kDormant, "Restore()")
      .set_reason(absl::StrCat("the scenario has no use for ", what,
                               "; what was saved lies dormant for ",
                               absl::ToInt64Hours(kDormantLife) / 24, " days"));
}

void Archive::Observe(const v1::Observation& seen) {
  if (!seen.has_snapshot()) return;
  for (Person& person : people_.all()) {
    if (town_.entities.Find(person.name) != nullptr) person.saved_place.reset();
  }
}

void Archive::OnNotice(const Notice& notice) {
  if (std::holds_alternative<notice::AgentAdded>(notice)) {
    Revive();
  } else if (const auto* removed = std::get_if<notice::AgentRemoved>(&notice)) {
    if (!people_.Find(removed->agent)->is_saved()) return;
    dormant_.erase(town_.names.Spell(removed->agent));
    lacking_roles_.erase(town_.names.Spell(removed->agent));
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    for (auto& [name, dormant] : dormant_) {
      Forget(town_.names, *forget, dormant.agent);
      std::erase_if(dormant.records, [&](const auto& entry) {
        return forget->Covers(town_.names.Find(entry.first.visitor));
      });
      dormant.reported_size = dormant.size();
    }
  } else if (const auto* date = std::get_if<input::Date>(&notice)) {
    for (auto& [name, dormant] : dormant_) {
      // Saved in whole seconds, which must not cut its life short.
      if (!dormant.since) dormant.since = date->now + absl::Seconds(1);
    }
    std::erase_if(dormant_, [&](const auto& entry) {
      return *entry.second.since + kDormantLife <= date->now;
    });
  }
}

}  // namespace agora::agents

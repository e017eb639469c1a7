#include "agents/mind/population.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/mind/duties.h"
#include "agents/person/requests.h"
#include "agents/space/body_rules.h"
#include "agents/space/messages.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

constexpr size_t kMaxDisplayNameBytes = 256;

// Of two that are as common, the one whose first player is less important.
const Role& CommonestRole(const Scenario& scenario) {
  absl::flat_hash_map<const Role*, int> players;
  const Role* commonest = scenario.cast.front().role;
  for (const Character& character : scenario.cast) {
    const int count = ++players[character.role];
    if (count >= players[commonest]) commonest = character.role;
  }
  return *commonest;
}

absl::StatusOr<const Role*> ReadRole(const RegionState& town,
                                     absl::string_view text) {
  const Scenario& scenario = *town.scenario;
  if (text.empty()) return &CommonestRole(scenario);
  if (const Role* role = FindNamed(scenario.roles, town.names.Find(text))) {
    return role;
  }
  const auto spell = [&](std::string* out, const Role& role) {
    out->append(town.names.Spell(role.name));
  };
  return absl::InvalidArgumentError(absl::StrCat(
      "role: expected one of ", absl::StrJoin(scenario.roles, ", ", spell)));
}

// The scenario's extra in a role.
Character ExtraIn(const Role& role, const Scenario& scenario) {
  Character character = scenario.extra;
  character.role = &role;
  for (const auto& [trait, value] : role.traits) {
    character.properties[trait] = value;
  }
  character.properties[scenario.symbols().Find("role")] = role.name;
  return character;
}

}  // namespace

Population::Population(RegionState& town, int size, DecisionLog* log)
    : town_(town),
      shared_{Duties(town.scenario->words),
              planner::Search(town.scenario->domain), log} {
  const std::vector<Character>& cast = town.scenario->cast;
  const int cast_size = static_cast<int>(cast.size());
  for (int i = 0; i < (size > 0 ? size : cast_size); ++i) {
    const Character& character = cast[i % cast_size];
    const int district = 1 + (i / cast_size);
    Admit(character, people_.NameInDistrict(character.name, district),
          district);
  }
  whole_districts_ = std::max(1, size / std::max(1, cast_size));
}

void Population::AddSource(std::unique_ptr<MotiveSource> source) {
  shared_.sources.push_back(std::move(source));
  absl::c_stable_sort(shared_.sources, [](const auto& a, const auto& b) {
    return a->traits().priority < b->traits().priority;
  });
}

bool Population::IsSettled() const {
  return absl::c_none_of(seats_, [](const Seat& seat) {
    return seat.mind != nullptr && seat.mind->actor().committed;
  });
}

absl::string_view Population::RoleOrNone(absl::string_view role) const {
  return ReadRole(town_, role).ok() ? role : "";
}

// --- Coming ---

absl::StatusOr<Person*> Population::Add(const Newcomer& newcomer) {
  if (people_.all().size() >= kMaxAgents) {
    return absl::ResourceExhaustedError(
        absl::StrCat("name: the region already has ", kMaxAgents, " agents"));
  }
  ASSIGN_OR_RETURN(const Value name, NameFor(newcomer));
  ASSIGN_OR_RETURN(Character made, CharacterFor(newcomer, name));
  auto character = std::make_unique<const Character>(std::move(made));
  Person& person = Admit(*character, name, /*district=*/1);
  const bool returns = newcomer.origin == Origin::kSpawned &&
                       FindNamed(town_.scenario->cast, name) != nullptr;
  person.origin = returns ? Origin::kCast : newcomer.origin;
  seats_[person.index].character = std::move(character);
  town_.Wake(person.index);
  town_.features.Notify(notice::AgentAdded{name});
  return &person;
}

absl::StatusOr<Value> Population::NameFor(const Newcomer& newcomer) {
  ASSIGN_OR_RETURN(const Value name, ReadValue(town_, "name", newcomer.name));
  if (!name.is_symbol() && !name.is_handle()) {
    return absl::InvalidArgumentError(
        "name: expected a symbol, such as `Nikias`");
  }
  // The NPC of one who was just removed may still be there.
  const Entity* namesake = town_.entities.Find(name);
  if (people_.Find(name) != nullptr ||
      (namesake != nullptr && namesake->type != Entity::Type::kNpc)) {
    return absl::AlreadyExistsError(absl::StrCat(
        "name: the region already has a `", town_.names.Spell(name), "`"));
  }
  return name;
}

absl::StatusOr<Character> Population::CharacterFor(const Newcomer& newcomer,
                                                   Value name) const {
  const Scenario& scenario = *town_.scenario;
  ASSIGN_OR_RETURN(const Role* role, ReadRole(town_, newcomer.role));
  if (newcomer.display_name.size() > kMaxDisplayNameBytes) {
    return absl::InvalidArgumentError(absl::StrCat(
        "display_name: expected at most ", kMaxDisplayNameBytes, " bytes"));
  }
  Character character;
  if (const Character* written = FindNamed(scenario.cast, name)) {
    character = *written;
  } else {
    character = ExtraIn(*role, scenario);
    character.name = name;
    character.display_name = std::string(
        newcomer.display_name.empty() ? newcomer.name : newcomer.display_name);
  }
  character.start_point = newcomer.position;
  if (const absl::Status fit = Physiology::Check(scenario, character);
      !fit.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("role: ", fit.message()));
  }
  return character;
}

Person& Population::Admit(const Character& character, Value name,
                          int district) {
  Person& person = people_.Add(
      Person{.index = FreeIndex(),
             .rank = next_rank_++,
             .district = district,
             .name = name,
             .character = &character,
             .body = Physiology(*town_.scenario, character, town_.random)});
  if (town_.clock.now() > absl::ZeroDuration()) {
    person.body.StartAt(town_.clock.moment());
  }
  town_.entities.KeepForAgent(name);
  seats_[person.index] = {
      .mind = std::make_unique<Mind>(town_, people_, person, shared_)};
  return person;
}

int Population::FreeIndex() {
  if (!free_indices_.empty()) {
    const int index = free_indices_.back();
    free_indices_.pop_back();
    return index;
  }
  const int index = town_.agenda.size();
  town_.agenda.Add([this, index] {
    if (Mind* mind = seats_[index].mind.get()) mind->TakeTurn();
  });
  seats_.resize(index + 1);
  return index;
}

// --- Going ---

void Population::Remove(Person& person) {
  MindOf(person).Stop(absl::AbortedError("the agent was removed"));
  town_.LeaveSpot(person.index);
  town_.features.Notify(notice::AgentRemoved{person.name});
  seats_[person.index].mind.reset();
  if (person.origin != Origin::kAdopted) {
    Despawn(town_.names.Spell(person.name));
  }
  town_.Emit(person.name, events::kRemoved, "Despawn()");
  town_.entities.ReleaseName(person.name);
  free_indices_.push_back(person.index);
  people_.Remove(person);
  // Others may be waiting for it.
  people_.WakeAll();
}

void Population::StopAll(const absl::Status& why) {
  for (const Seat& seat : seats_) {
    if (seat.mind != nullptr) seat.mind->Stop(why);
  }
}

void Population::OnNotice(const Notice& notice) {
  if (const auto* forgetting = std::get_if<notice::Forgetting>(&notice)) {
    for (const Person& person : people_.all())
      MindOf(person).Forget(*forgetting);
  }
}

void Population::Observe(const v1::Observation& seen) {
  if (seen.has_entity()) DismissStranger(seen.entity());
  if (!seen.has_snapshot()) return;
  for (const v1::Entity& report : seen.snapshot().entities())
    DismissStranger(report);
  people_.WakeAll();
}

void Population::NoticeMoves(const v1::Snapshot& snapshot) {
  for (const v1::Entity& report : snapshot.entities()) {
    if (report.type() != v1::ENTITY_TYPE_NPC) continue;
    const Person* person = people_.Find(report.name());
    const Entity* known =
        person == nullptr ? nullptr : town_.entities.Find(person->name);
    if (known != nullptr &&
        Distance(known->position, FromMessage(report.position())) >
            kReachMetres) {
      MindOf(*person).DropGoal("its NPC was moved");
    }
  }
}

// Despawns the NPC if it is left over from an agent who is no more.
void Population::DismissStranger(const v1::Entity& report) {
  if (report.type() == v1::ENTITY_TYPE_NPC && !report.adopted() &&
      !report.name().empty() && people_.Find(report.name()) == nullptr) {
    Despawn(report.name());
  }
}

void Population::Despawn(std::string character) {
  v1::Command command;
  command.set_character(std::move(character));
  command.mutable_despawn();
  town_.commands.Send(std::move(command));
}

}  // namespace agora::agents

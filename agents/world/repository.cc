#include "agents/world/repository.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "agents/space/messages.h"
#include "agora/v1/observation.pb.h"

namespace agora::agents {
namespace {

// In the order of Entity::Type.
constexpr v1::EntityType kTypes[] = {
    v1::ENTITY_TYPE_OBJECT, v1::ENTITY_TYPE_VISITOR, v1::ENTITY_TYPE_NPC,
    v1::ENTITY_TYPE_LOCATION};

Entity::Type TypeOf(const v1::Entity& report) {
  const auto* found = std::find(kTypes, std::end(kTypes), report.type());
  if (found == std::end(kTypes)) return Entity::Type::kObject;
  return static_cast<Entity::Type>(found - kTypes);
}

bool IsName(Value value) { return value.is_symbol() || value.is_handle(); }

bool LiesOn(const Entity& thing, const Spot& spot) {
  const double underside = thing.position.z - (thing.size.z / 2);
  return GroundDistance(thing.position, spot.position) < 0.1 &&
         std::abs(underside - spot.position.z) < 0.2;
}

std::optional<Perch> PerchOf(const v1::Spot& spot) {
  if (!spot.has_perch()) return std::nullopt;
  const v1::Perch& perch = spot.perch();
  return Perch{FromMessage(perch.position()), perch.heading_radians(),
               perch.lying()};
}

void SetParent(Entity& entity, Entity* parent) {
  if (parent == entity.parent) return;
  if (entity.parent != nullptr) std::erase(entity.parent->contents, &entity);
  entity.parent = parent;
  if (parent != nullptr) parent->contents.push_back(&entity);
}

}  // namespace

void Repository::Replace(const v1::Snapshot& snapshot) {
  is_current_ = true;
  absl::flat_hash_set<absl::string_view> ids;
  for (const v1::Entity& report : snapshot.entities()) ids.insert(report.id());
  for (Entity* entity : std::vector(all_)) {
    if (!ids.contains(entity->id)) Remove(*entity);
  }
  // What holds or carries a thing must be known before the thing.
  for (const bool portable : {false, true}) {
    for (const v1::Entity& report : snapshot.entities()) {
      if (report.portable() == portable) Update(report);
    }
  }
}

Entity& Repository::Update(const v1::Entity& report) {
  const Value kind = KindFor(report);
  Entity* known = FindById(report.id());
  const Value wanted = names_.Find(report.name());
  if (known != nullptr && (known->type != TypeOf(report) ||
                           (!report.name().empty() && Find(wanted) == nullptr &&
                            !agent_names_.contains(wanted)))) {
    Remove(*std::exchange(known, nullptr));  // The builder has renamed it.
  }
  Entity& entity = known != nullptr ? *known : Add(report, kind);
  SetKind(entity, kind);
  entity.display_name = report.display_name();
  entity.size = FromMessage(report.size());
  entity.portable = report.portable() && entity.type == Entity::Type::kObject;
  if (entity.mark == Mark::kDoor) std::erase(doors_, &entity);
  entity.mark = FromMessage(report.mark());
  if (entity.mark == Mark::kDoor) doors_.push_back(&entity);
  Move(entity, FromMessage(report.position()), report.heading_radians());
  entity.spots.clear();
  entity.spots.reserve(report.spots_size());
  for (const v1::Spot& spot : report.spots()) {
    entity.spots.push_back({names_.Learn(spot.name()),
                            FromMessage(spot.position()),
                            spot.heading_radians(), PerchOf(spot)});
  }
  entity.functions.assign(report.functions().begin(), report.functions().end());

  Entity* holder = FindById(report.holder_id());
  const bool held =
      holder != nullptr && holder->is_avatar() && !entity.is_avatar();
  SetParent(entity, held ? holder : SupportOf(entity));
  return entity;
}

Entity& Repository::Add(const v1::Entity& report, Value kind) {
  const Value name = NameFor(report, kind);
  Entity& entity = by_name_[name];
  entity.id = report.id();
  entity.name = name;
  entity.type = TypeOf(report);
  entity.serial = ++last_serial_;
  by_id_[entity.id] = &entity;
  all_.push_back(&entity);
  grid_.Insert(entity);
  return entity;
}

void Repository::Move(Entity& avatar, Vec3 position, double heading) {
  grid_.Move(avatar, position);
  avatar.heading = heading;
}

void Repository::Remove(Entity& entity) {
  if (entity.is_avatar()) ++departures_;
  for (Entity* thing : entity.contents) thing->parent = nullptr;
  SetParent(entity, nullptr);
  grid_.Erase(entity);
  std::erase(by_kind_[entity.kind], &entity);
  std::erase(all_, &entity);
  std::erase(doors_, &entity);
  by_id_.erase(entity.id);
  by_name_.erase(Value(entity.name));
}

Value Repository::KindFor(const v1::Entity& report) {
  const Entity::Type type = TypeOf(report);
  if (type == Entity::Type::kVisitor) return words_.visitor;
  if (type == Entity::Type::kNpc) return words_.npc;
  const Value kind = names_.Learn(report.kind());
  if (IsName(kind) && kind != words_.visitor && kind != words_.npc) return kind;
  return type == Entity::Type::kLocation ? words_.location : words_.object;
}

Value Repository::NameFor(const v1::Entity& report, Value kind) {
  const bool is_visitor = kind == words_.visitor;
  Value name = is_visitor ? Value() : names_.Learn(report.name());
  if (IsName(name) && !by_name_.contains(name) &&
      (kind == words_.npc || !agent_names_.contains(name))) {
    // After a `jug-17`, no later jug is given that name.
    const uint32_t given = name.is_handle() ? name.id() & Names::kMaxNumber : 0;
    if (given > last_numbers_[kind] && name == names_.Numbered(kind, given)) {
      last_numbers_[kind] = given;
    }
    return name;
  }
  uint32_t& number = last_numbers_[kind];
  // Visitors keep their names, and agents their memories of them, from one
  // visit to the next.
  if (is_visitor) number = Names::StableNumber(report.id()) - 1;
  do {
    number = (number % Names::kMaxNumber) + 1;
    name = names_.Numbered(kind, number);
  } while (by_name_.contains(name) || agent_names_.contains(name));
  return name;
}

void Repository::SetKind(Entity& entity, Value kind) {
  if (kind == entity.kind) return;
  if (!entity.kind.is_none()) std::erase(by_kind_[entity.kind], &entity);
  entity.kind = kind;
  by_kind_[kind].push_back(&entity);
}

// A thing is on the object whose spot it takes up, or else on the nearest whose
// footprint it is within.
Entity* Repository::SupportOf(const Entity& entity) const {
  constexpr double kLargestSupportMetres = 6;
  if (!entity.portable) return nullptr;
  Entity* beneath = nullptr;
  for (Entity* other : Near(entity.position, kLargestSupportMetres)) {
    if (other->portable || other->type != Entity::Type::kObject) continue;
    for (const Spot& spot : other->spots) {
      if (LiesOn(entity, spot)) return other;
    }
    // A table counts for more than the floor or the walls around it.
    const bool is_better =
        beneath == nullptr || (beneath->spots.empty() && !other->spots.empty());
    if (is_better && other->GapTo(entity.position) == 0) beneath = other;
  }
  return beneath;
}

Entity* Repository::Find(Value name) {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

const Entity* Repository::Find(Value name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

Entity* Repository::FindById(absl::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

const Entity* Repository::FindVisitor(absl::string_view id) const {
  const Entity* entity = FindById(id);
  return entity && entity->type == Entity::Type::kVisitor ? entity : nullptr;
}

absl::Span<Entity* const> Repository::OfKind(Value kind) const {
  const auto found = by_kind_.find(kind);
  if (found == by_kind_.end()) return {};
  return found->second;
}

std::vector<const Spot*> Repository::EmptySpots(const Entity& entity,
                                                Value name) {
  std::vector<const Spot*> empty;
  for (const Spot& spot : entity.spots) {
    if (spot.name == name &&
        std::none_of(
            entity.contents.begin(), entity.contents.end(),
            [&](const Entity* thing) { return LiesOn(*thing, spot); })) {
      empty.push_back(&spot);
    }
  }
  return empty;
}

void Repository::Describe(const Entity& entity, v1::Entity* message) const {
  message->set_id(entity.id);
  message->set_type(kTypes[static_cast<int>(entity.type)]);
  message->set_name(names_.Spell(entity.name));
  message->set_display_name(entity.display_name);
  if (!entity.is_avatar()) message->set_kind(names_.Spell(entity.kind));
  ToMessage(entity.whereabouts(), message->mutable_position());
  message->set_heading_radians(entity.heading);
  ToMessage(entity.size, message->mutable_size());
  for (const Spot& spot : entity.spots) {
    v1::Spot* added = message->add_spots();
    added->set_name(names_.Spell(spot.name));
    ToMessage(spot.position, added->mutable_position());
    added->set_heading_radians(spot.heading);
    if (!spot.perch) continue;
    ToMessage(spot.perch->position, added->mutable_perch()->mutable_position());
    added->mutable_perch()->set_heading_radians(spot.perch->heading);
    added->mutable_perch()->set_lying(spot.perch->lying);
  }
  message->mutable_functions()->Add(entity.functions.begin(),
                                    entity.functions.end());
  message->set_portable(entity.portable);
  message->set_mark(ToMessage(entity.mark));
  if (entity.is_held()) message->set_holder_id(entity.parent->id);
}

}  // namespace agora::agents

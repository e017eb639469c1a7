// The object repository: what the region's body has reported, under the names
// that plans use. The region alone decides what exists and who holds it.

#ifndef AGORA_AGENTS_WORLD_REPOSITORY_H_
#define AGORA_AGENTS_WORLD_REPOSITORY_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "agents/scenario/vocabulary.h"
#include "agents/world/entity.h"
#include "agents/world/names.h"
#include "agents/world/spatial_grid.h"

namespace agora::v1 {
class Entity;
class Snapshot;
}  // namespace agora::v1

namespace agora::agents {

// A pointer to an entity lasts until the next observation. What waits for
// longer keeps the entity's name.
class Repository {
 public:
  // Both must outlive it.
  Repository(Names& names, const Vocabulary& words)
      : names_(names), words_(words) {}

  // Keeps a character's name for its NPC, and no other entity.
  void KeepForAgent(Value name) { agent_names_.insert(name); }
  void ReleaseName(Value name) { agent_names_.erase(name); }

  // True from a link's snapshot to its end.
  bool is_current() const { return is_current_; }
  void MarkStale() { is_current_ = false; }
  // Counts the avatars that have left, each of whom made room for an NPC.
  uint32_t departures() const { return departures_; }

  void Replace(const v1::Snapshot& snapshot);
  Entity& Update(const v1::Entity& report);
  void Move(Entity& avatar, Vec3 position, double heading);
  void Remove(Entity& entity);

  // Null if there is none.
  Entity* Find(Value name);
  const Entity* Find(Value name) const;
  Entity* FindById(absl::string_view id) const;
  const Entity* FindVisitor(absl::string_view id) const;

  // Both oldest first.
  absl::Span<Entity* const> all() const { return all_; }
  absl::Span<Entity* const> OfKind(Value kind) const;
  absl::Span<Entity* const> visitors() const { return OfKind(words_.visitor); }

  absl::Span<Entity* const> doors() const { return doors_; }

  // Those within `range` metres that no one holds, nearest first.
  std::vector<Entity*> Near(Vec3 centre, double range) const {
    return grid_.Near(centre, range);
  }

  // The same, of visitors and NPCs alone.
  std::vector<Entity*> AvatarsNear(Vec3 centre, double range) const {
    return grid_.Near(centre, range, /*only_avatars=*/true);
  }

  // The spots of this name on which nothing lies.
  static std::vector<const Spot*> EmptySpots(const Entity& entity, Value name);

  void Describe(const Entity& entity, v1::Entity* message) const;

 private:
  Entity& Add(const v1::Entity& report, Value kind);
  Value KindFor(const v1::Entity& report);
  Value NameFor(const v1::Entity& report, Value kind);
  void SetKind(Entity& entity, Value kind);
  Entity* SupportOf(const Entity& entity) const;

  Names& names_;
  const Vocabulary& words_;
  absl::flat_hash_set<Value> agent_names_;
  absl::flat_hash_map<Value, uint32_t> last_numbers_;
  uint32_t last_serial_ = 0;
  uint32_t departures_ = 0;
  bool is_current_ = false;

  absl::node_hash_map<Value, Entity> by_name_;
  absl::flat_hash_map<absl::string_view, Entity*> by_id_;
  absl::flat_hash_map<Value, std::vector<Entity*>> by_kind_;
  std::vector<Entity*> all_;
  std::vector<Entity*> doors_;
  SpatialGrid grid_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_REPOSITORY_H_

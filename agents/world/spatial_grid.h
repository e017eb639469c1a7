// Finds the entities near a point without looking at the others.

#ifndef AGORA_AGENTS_WORLD_SPATIAL_GRID_H_
#define AGORA_AGENTS_WORLD_SPATIAL_GRID_H_

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/world/entity.h"

namespace agora::agents {

// Borrows its entities, whose positions change only through Move().
class SpatialGrid {
 public:
  void Insert(Entity& entity) {
    cells_[CellOf(entity.position)].push_back(&entity);
  }

  void Erase(const Entity& entity) {
    const auto cell = cells_.find(CellOf(entity.position));
    std::erase(cell->second, &entity);
    if (cell->second.empty()) cells_.erase(cell);
  }

  void Move(Entity& entity, Vec3 to) {
    const bool leaves_cell = CellOf(to) != CellOf(entity.position);
    if (leaves_cell) Erase(entity);
    entity.position = to;
    if (leaves_cell) Insert(entity);
  }

  // Those within `range` metres, nearest first. Held things are left out.
  std::vector<Entity*> Near(Vec3 centre, double range,
                            bool only_avatars = false) const {
    std::vector<std::tuple<double, uint32_t, Entity*>> found;
    const auto search = [&](const std::vector<Entity*>& cell) {
      for (Entity* entity : cell) {
        if (only_avatars && !entity->is_avatar()) continue;
        const double distance = Distance(centre, entity->position);
        if (distance <= range && !entity->is_held()) {
          found.emplace_back(distance, entity->serial, entity);
        }
      }
    };
    const auto [west, south] = CellOf(centre - Vec3{range, range});
    const auto [east, north] = CellOf(centre + Vec3{range, range});
    if (std::cmp_greater((east - west) * (north - south), cells_.size())) {
      for (const auto& [key, cell] : cells_) search(cell);
    } else {
      for (int x = west; x <= east; ++x) {
        for (int y = south; y <= north; ++y) {
          const auto cell = cells_.find({x, y});
          if (cell != cells_.end()) search(cell->second);
        }
      }
    }
    std::sort(found.begin(), found.end());
    std::vector<Entity*> entities;
    entities.reserve(found.size());
    for (const auto& entry : found) entities.push_back(std::get<2>(entry));
    return entities;
  }

 private:
  using Cell = std::pair<int, int>;

  static Cell CellOf(Vec3 point) {
    constexpr double kCellMetres = 16;
    constexpr double kLastCell = 1024;
    const auto index = [&](double metres) {
      return static_cast<int>(
          std::clamp(std::floor(metres / kCellMetres), -kLastCell, kLastCell));
    };
    return {index(point.x), index(point.y)};
  }

  absl::flat_hash_map<Cell, std::vector<Entity*>> cells_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_SPATIAL_GRID_H_

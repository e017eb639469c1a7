#include "agents/marking/review.h"

#include <map>
#include <optional>
#include <set>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "agents/marking/lacks.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/spot_rules.h"
#include "agents/space/levels.h"
#include "agents/space/messages.h"
#include "agents/space/path_finder.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

class Reviewer {
 public:
  explicit Reviewer(const MarkedRegion& region) : region_(region) {
    for (const v1::Entity& entity : region.entities) {
      by_name_[FoldCase(entity.name())] = &entity;
      if (entity.type() != v1::ENTITY_TYPE_NPC || !region.mesh) continue;
      const auto floor =
          region.mesh->FloorNear(FromMessage(entity.position()), 2, 2);
      if (floor) homes_.try_emplace(floor->island, *floor);
    }
    if (region.mesh) finder_.emplace(region.mesh);
  }

  v1::ReviewMarkingResponse Run() && {
    for (const v1::Entity& entity : region_.entities) {
      CheckNote(entity);
      if (!entity.spots().empty()) CheckSpots(entity);
    }
    for (std::string& lack : LacksOf(*region_.scenario, region_.entities)) {
      review_.add_lacks(std::move(lack));
    }
    return std::move(review_);
  }

 private:
  void AddMistake(const v1::Entity& entity, std::string text) {
    v1::MarkingMistake& mistake = *review_.add_mistakes();
    mistake.set_entity_id(entity.id());
    mistake.set_display_name(entity.display_name());
    *mistake.mutable_position() = entity.position();
    mistake.set_text(std::move(text));
  }

  void CheckNote(const v1::Entity& entity) {
    const auto note = region_.notes.find(entity.id());
    if (note == region_.notes.end()) return;
    const auto& [name, mistake] = note->second;
    if (!mistake.empty()) AddMistake(entity, mistake);
    const auto namesake = by_name_.find(FoldCase(name));
    if (name.empty() || namesake == by_name_.end() ||
        namesake->second == &entity) {
      return;
    }
    const v1::Entity& other = *namesake->second;
    AddMistake(entity,
               other.type() == v1::ENTITY_TYPE_NPC
                   ? absl::StrCat("a character is already named `", name, "`")
                   : absl::StrFormat(
                         "\"%s\" at <%.0f, %.0f, %.0f> is already named `%s`",
                         other.display_name(), other.position().x(),
                         other.position().y(), other.position().z(), name));
  }

  // An object gets one mistake for each name of its spots, unless someone can
  // use one of them and the others are merely blocked.
  void CheckSpots(const v1::Entity& entity) {
    const std::vector<SpotRule> rules =
        SpotRulesFor(entity.kind(), *region_.scenario);
    std::map<std::string, std::string> misplaced;
    std::map<std::string, std::string> blocked;
    std::set<std::string> usable;
    for (const v1::Spot& spot : entity.spots()) {
      v1::ReviewedSpot& reviewed = *review_.add_spots();
      reviewed.set_entity_id(entity.id());
      reviewed.set_display_name(entity.display_name());
      *reviewed.mutable_spot() = spot;
      reviewed.set_for_things(IsForThings(spot, rules));
      if (reviewed.for_things() || !region_.mesh) continue;
      const Vec3 point = FromMessage(spot.position());
      const std::optional<std::string> off = OffItsFloor(point);
      const std::string obstacle = ObstacleTo(point);
      if (off) misplaced.try_emplace(spot.name(), *off);
      if (obstacle.empty()) {
        usable.insert(spot.name());
      } else {
        reviewed.set_trouble(off ? "it is " + *off : obstacle);
        blocked.try_emplace(spot.name(), obstacle);
      }
    }
    for (const auto& [name, off] : misplaced) {
      AddMistake(entity, absl::StrCat("its spot `", name, "` is ", off));
    }
    for (const auto& [name, obstacle] : blocked) {
      if (usable.contains(name) || misplaced.contains(name)) continue;
      AddMistake(entity, absl::StrCat("no one can reach its spot `", name,
                                      "`: ", obstacle));
    }
  }

  bool IsForThings(const v1::Spot& spot,
                   const std::vector<SpotRule>& rules) const {
    const Scenario& scenario = *region_.scenario;
    return scenario.symbols().Find(spot.name()) == scenario.words.shelf ||
           absl::c_any_of(rules, [&](const SpotRule& rule) {
             return rule.is_for_things() &&
                    FoldCase(rule.name) == FoldCase(spot.name());
           });
  }

  std::optional<std::string> OffItsFloor(Vec3 point) const {
    // The mesh answers much sooner than the shapes do.
    if (region_.mesh->FloorNear(point, 0.5, 0.5)) return std::nullopt;
    return OffTheFloor(region_.mesh->geometry(), point);
  }

  // Empty if there is none.
  std::string ObstacleTo(Vec3 point) const {
    const auto floor = region_.mesh->FloorNear(point, 0.5, 1.5);
    if (floor && (homes_.empty() || homes_.contains(floor->island))) return "";
    // A path may end on another island than the nearest.
    absl::Status status = finder_->CheckWay(point, point);
    for (const auto& [island, home] : homes_) {
      status = finder_->CheckWay(home.point, point);
      if (status.ok()) break;
    }
    return std::string(status.message());
  }

  const MarkedRegion& region_;
  std::map<std::string, const v1::Entity*> by_name_;
  // Where NPCs are, by island.
  std::map<int, NavMesh::Floor> homes_;
  std::optional<PathFinder> finder_;
  v1::ReviewMarkingResponse review_;
};

}  // namespace

v1::ReviewMarkingResponse Review(const MarkedRegion& region) {
  return Reviewer(region).Run();
}

}  // namespace agora::agents

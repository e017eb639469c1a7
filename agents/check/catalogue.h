// The names that a scenario has, by the sort of thing that they name.

#ifndef AGORA_AGENTS_CHECK_CATALOGUE_H_
#define AGORA_AGENTS_CHECK_CATALOGUE_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "agents/scenario/scenario.h"

namespace agora::agents {

class Catalogue {
 public:
  enum Sort : uint8_t {
    kGood,
    kKind,
    kThing,
    kSpot,
    kRole,
    kType,
    kTask,
    kAnimation,
    kBodyPart,
    kActivity,
    kSortCount,
  };
  using Sorts = std::bitset<kSortCount>;

  explicit Catalogue(const Scenario& scenario);

  // What is wrong, unless `name` is of one of the sorts or there are none.
  std::optional<std::string> Objection(absl::string_view name,
                                       Sorts sorts) const;

 private:
  void AddKindAndSpots(const PlannedThing& thing);

  std::array<std::vector<std::string>, kSortCount> names_;
  std::array<absl::flat_hash_set<std::string>, kSortCount> folded_;
  // Those of which only a real region knows all the names.
  Sorts open_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_CHECK_CATALOGUE_H_

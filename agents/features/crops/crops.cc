// Goods that come by themselves, such as the figs on a tree.

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/mind/feature_spec.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/space/messages.h"

namespace agora::agents {
namespace {

// An installation's `grows`.
struct Crop {
  Value plant;
  Value good;
  planner::Expression spot;
  SourceLocation where;
  double every_hours = 1;
};

struct CropSettings {
  // In the order of the installations.
  std::vector<Crop> crops;
};

Crop ReadCrop(Value plant, const TomlValue& table, Scenario& scenario) {
  Crop crop = {.plant = plant,
               .good = ReadSymbol(table["good"], scenario),
               .spot = planner::Expression::Constant(
                   ReadSymbol(table["spot"], scenario)),
               .where = table["spot"].where(),
               .every_hours = table["every_hours"].Number({.low = 0.1})};
  if (FindNamed(scenario.goods, crop.good) == nullptr) {
    table["good"].Expected("one of the scenario's goods",
                           NamesOf(scenario.goods, scenario));
  }
  return crop;
}

void ReadCrops(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  absl::flat_hash_map<Value, Crop> by_plant;
  for (const TomlValue& file : loading.files) {
    for (const TomlValue& table : file["installations"].Entries()) {
      if (!table["grows"].exists()) continue;
      const Value plant = ReadKey(table, scenario);
      by_plant[plant] = ReadCrop(plant, table["grows"], scenario);
    }
  }
  std::vector<Crop>& crops = scenario.settings.Add<CropSettings>().crops;
  for (const Installation& kind : scenario.installations) {
    if (by_plant.contains(kind.name)) crops.push_back(by_plant[kind.name]);
  }
  for (const Crop& crop : crops) {
    scenario.feature_expressions.push_back(
        {FeatureExpression::Use::kSpot, &crop.spot, crop.where});
  }
}

// At first every spot is filled; after that, one in each period.
class Crops : public Feature {
 public:
  explicit Crops(RegionState& town)
      : town_(town),
        crops_(town.scenario->settings.Get<CropSettings>().crops),
        next_times_(crops_.size()) {}

  void Observe(const v1::Observation& seen) override {
    if (seen.has_snapshot()) town_.Wake(place_);
  }

  void OnNotice(const Notice& notice) override {
    if (const auto* added = std::get_if<notice::ThingAdded>(&notice)) {
      if (town_.entities.Find(added->thing)->spots.empty()) return;
      newcomers_.push_back(added->thing);
      town_.Wake(place_);
    } else if (std::holds_alternative<notice::ObjectsPutBack>(notice)) {
      next_times_.assign(crops_.size(), {});
      town_.Wake(place_);
    } else if (const auto* set = std::get_if<notice::ClockSet>(&notice)) {
      for (absl::Duration& time : next_times_) {
        time = set->Moved(time);
        if (time > set->now) town_.agenda.WakeBy(place_, time);
      }
    }
  }

 private:
  void TakeTurn() {
    for (size_t i = 0; i < crops_.size(); ++i) {
      const bool is_first = next_times_[i] == absl::ZeroDuration();
      const bool is_due = next_times_[i] <= town_.clock.now();
      for (const Entity* plant : town_.entities.OfKind(crops_[i].plant)) {
        if (is_first || absl::c_linear_search(newcomers_, plant->name)) {
          Grow(*plant, crops_[i], plant->spots.size());
        } else if (is_due) {
          Grow(*plant, crops_[i], 1);
        }
      }
      if (is_due) next_times_[i] = town_.clock.InHours(crops_[i].every_hours);
      town_.agenda.WakeBy(place_, next_times_[i]);
    }
    newcomers_.clear();
  }

  void Grow(const Entity& plant, const Crop& crop, size_t most) {
    std::vector<const Spot*> empty =
        Repository::EmptySpots(plant, crop.spot.value);
    empty.resize(std::min(empty.size(), most));
    for (const Spot* spot : empty) {
      v1::Command command =
          town_.OrderToMake(*FindNamed(town_.scenario->goods, crop.good));
      ToMessage(spot->position, command.mutable_make()->mutable_position());
      if (town_.commands.Send(std::move(command))) {
        town_.Emit(Value(), events::kGrew,
                   town_.Spell("Grow", {crop.good, plant.name}));
      }
    }
  }

  RegionState& town_;
  const std::vector<Crop>& crops_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  // By crop.
  std::vector<absl::Duration> next_times_;
  // Things that have come since the last turn, and may be plants.
  std::vector<Value> newcomers_;
};

}  // namespace

FeatureSpec CropsFeature() {
  return {.read = ReadCrops,
          .add = [](RegionState& town, Population&, const SimulationOptions&) {
            town.features.Add<Crops>(town);
          }};
}

}  // namespace agora::agents

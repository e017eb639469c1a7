// What walking costs in eight districts of the Agora: meshing, paths, and the
// embedded region that follows them. Run from the checkout's root.

#include <malloc.h>

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/space/path_finder.h"
#include "agents/space/world_plan.h"
#include "base/random.h"
#include "benchmark/benchmark.h"
#include "bridge/embedded/embedded_region.h"

namespace agora::bridge {
namespace {

constexpr int kDistricts = 8;

struct Town {
  Town()
      : plan(std::make_shared<const agents::WorldPlan>(RepeatAsDistricts(
            agents::LoadWorldPlan("scenarios/agora/world.toml").value(),
            kDistricts))),
        mesh(agents::NavMesh::Build(GeometryOf(*plan)).value()) {
    for (const agents::PlannedThing& object : plan->objects) {
      for (const agents::PlannedSpot& spot : object.spots) {
        if (spot.standing) spots.push_back(spot.position);
      }
    }
  }

  Vec3 SpotIn(size_t district, Random& random) const {
    const size_t count = spots.size() / kDistricts;
    return spots[((district % kDistricts) * count) + random.Below(count)];
  }

  std::shared_ptr<const agents::WorldPlan> plan;
  std::shared_ptr<const agents::NavMesh> mesh;
  std::vector<Vec3> spots;
};

const Town& TheTown() {
  static const Town town;
  return town;
}

void Set(v1::Vector& vector, Vec3 value) {
  vector.set_x(value.x);
  vector.set_y(value.y);
  vector.set_z(value.z);
}

// NPCs who walk from spot to spot in their districts without a pause.
class Crowd {
 public:
  static constexpr int kSize = 100;

  Crowd() {
    for (int npc = 0; npc < kSize; ++npc) {
      goals_.push_back(town_.SpotIn(npc, random_));
      v1::Command command = CommandFor(npc);
      Set(*command.mutable_spawn()->mutable_position(), goals_[npc]);
      region_.Execute(command);
    }
  }

  // False if a walk failed.
  bool Live(absl::Duration span) {
    const absl::Duration end = region_.now() + span;
    while (region_.now() < end) {
      region_.AdvanceTo(region_.NextWake());
      for (const v1::Observation& seen : region_.TakeObservations()) {
        if (!seen.has_result()) continue;
        if (seen.result().outcome() != v1::OUTCOME_DONE) return false;
        WalkOn(static_cast<int>(seen.result().command_id() % kSize));
      }
    }
    return true;
  }

 private:
  // Its id tells whose it is.
  v1::Command CommandFor(int npc) {
    v1::Command command;
    command.set_id((++commands_ * kSize) + npc);
    command.set_character(absl::StrCat("npc-", npc));
    return command;
  }

  void WalkOn(int npc) {
    const Vec3 from = std::exchange(goals_[npc], town_.SpotIn(npc, random_));
    const agents::Path path = finder_.PathTo(from, goals_[npc]).value();
    v1::Command command = CommandFor(npc);
    for (const Vec3 corner : path) {
      Set(*command.mutable_walk()->add_path(), corner);
    }
    region_.Execute(command);
  }

  const Town& town_ = TheTown();
  EmbeddedRegion region_{town_.plan, town_.mesh};
  agents::PathFinder finder_{town_.mesh};
  Random random_{1};
  std::vector<Vec3> goals_;
  uint64_t commands_ = 0;
};

void BuildMeshOfOneDistrict(benchmark::State& state) {
  const agents::RegionGeometry geometry =
      GeometryOf(agents::LoadWorldPlan("scenarios/agora/world.toml").value());
  for (auto _ : state) {
    benchmark::DoNotOptimize(agents::NavMesh::Build(geometry).value());
  }
}
BENCHMARK(BuildMeshOfOneDistrict)->Unit(benchmark::kMillisecond);

// The argument is how high the hills are, in metres.
void BuildMeshOfBareKilometre(benchmark::State& state) {
  agents::RegionGeometry land = {.terrain = {.columns = 1025, .rows = 1025}};
  const auto hills = static_cast<double>(state.range(0));
  for (int y = 0; y < land.terrain.rows; ++y) {
    for (int x = 0; x < land.terrain.columns; ++x) {
      land.terrain.heights.push_back(static_cast<float>(
          30 + (hills * std::sin(x / 40.0) * std::sin(y / 50.0))));
    }
  }
  for (auto _ : state) {
    benchmark::DoNotOptimize(agents::NavMesh::Build(land).value());
  }
}
BENCHMARK(BuildMeshOfBareKilometre)
    ->ArgName("hills")
    ->Arg(0)
    ->Arg(25)
    ->Unit(benchmark::kSecond);

void RemoveTheFountain(benchmark::State& state) {
  const Town& town = TheTown();
  for (auto _ : state) {
    EmbeddedRegion region(town.plan, town.mesh);
    benchmark::DoNotOptimize(
        region.RemoveObject(region.FindObject("fountain").value()));
  }
}
BENCHMARK(RemoveTheFountain)->Unit(benchmark::kMillisecond);

void PathBetweenSpots(benchmark::State& state) {
  const Town& town = TheTown();
  agents::PathFinder finder(town.mesh);
  Random random(1);
  for (auto _ : state) {
    const size_t district = random.Below(kDistricts);
    const Vec3 from = town.SpotIn(district, random);
    benchmark::DoNotOptimize(
        finder.PathTo(from, town.SpotIn(district, random)).value());
  }
}
BENCHMARK(PathBetweenSpots)->Unit(benchmark::kMicrosecond);

void WalkWithoutPause(benchmark::State& state) {
  const absl::Duration span = absl::Hours(state.range(0));
  TheTown();
  const size_t heap_before = mallinfo2().uordblks;
  Crowd crowd;
  for (auto _ : state) {
    if (!crowd.Live(span)) {
      state.SkipWithError("a walk failed");
      break;
    }
  }
  state.counters["agent_seconds"] = {
      Crowd::kSize * absl::ToDoubleSeconds(span),
      benchmark::Counter::kIsIterationInvariantRate};
  state.counters["heap_bytes_per_npc"] =
      static_cast<double>(mallinfo2().uordblks - heap_before) / Crowd::kSize;
}
BENCHMARK(WalkWithoutPause)
    ->ArgName("hours")
    ->Arg(1)
    ->Arg(10)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace agora::bridge

BENCHMARK_MAIN();

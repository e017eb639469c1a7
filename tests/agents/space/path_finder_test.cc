#include "agents/space/path_finder.h"

#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/route.h"
#include "agents/space/world_plan.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using Mesh = std::shared_ptr<const NavMesh>;

// The field runs from [0, 0] to [40, 40], at a height of 21.
constexpr Vec3 kGate = {35, 20, 21};

absl::StatusOr<RegionGeometry> FieldWith(absl::string_view more) {
  ASSIGN_OR_RETURN(
      const WorldPlan plan,
      ParseWorldPlan(
          absl::StrCat("[ground]\ncentre = [20, 20]\nsize = [40, 40]\n", more),
          "world.toml"));
  return GeometryOf(plan);
}

absl::StatusOr<PathFinder> FinderFor(absl::string_view more) {
  ASSIGN_OR_RETURN(RegionGeometry geometry, FieldWith(more));
  ASSIGN_OR_RETURN(Mesh mesh, NavMesh::Build(std::move(geometry)));
  return PathFinder(std::move(mesh));
}

std::string Scenery(absl::string_view name, absl::string_view parts) {
  return absl::StrCat("[scenery.", name,
                      "]\nat = [20, 20]\nsize = [1, 1, 1]\nparts = [", parts,
                      "]\n");
}

// Eight metres square, around [20, 20].
std::string Hut(absl::string_view doorways) {
  return Scenery("hut", absl::StrCat("{ shape = 'building', size = [8, 8, 3], "
                                     "doorways = [",
                                     doorways, "] }"));
}

double Length(Vec3 from, const Path& path) {
  double length = 0;
  for (const Vec3 corner : path) {
    length += GroundDistance(std::exchange(from, corner), corner);
  }
  return length;
}

// Follows a path as a body does, and expects to end at `goal`.
void ExpectToLead(const NavMesh& mesh, Vec3 from, const Path& path, Vec3 goal) {
  for (const Vec3 corner : path) {
    const NavMesh::Stride stride = mesh.WalkStraight(from, corner);
    ASSERT_FALSE(stride.blocked) << "from " << from.x << ", " << from.y
                                 << " to " << corner.x << ", " << corner.y;
    from = stride.end;
  }
  EXPECT_LT(GroundDistance(from, goal), 0.05) << goal.x << ", " << goal.y;
  EXPECT_NEAR(from.z, goal.z, 0.45) << goal.x << ", " << goal.y;
}

void ExpectWay(PathFinder& finder, Vec3 from, Vec3 to) {
  ASSERT_OK_AND_ASSIGN(const Path path, finder.PathTo(from, to));
  ExpectToLead(finder.mesh(), from, path, to);
}

TEST(PathFinderTest, CrossesOpenGroundInAStraightLine) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder, FinderFor(""));
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Vec3 goal = {random.Between(1, 39), random.Between(1, 39), 21};
    ASSERT_OK_AND_ASSIGN(const Path path, finder.PathTo(kGate, goal));
    EXPECT_EQ(path.size(), 1U) << goal.x << ", " << goal.y;
  }
}

TEST(PathFinderTest, GoesRoundToADoorwayOfOneMetre) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder,
                       FinderFor(Hut("{ side = 'west', width = 1 }")));
  const Vec3 hearth = {22, 20, 21};
  ASSERT_OK_AND_ASSIGN(const Path path, finder.PathTo(kGate, hearth));
  EXPECT_GT(Length(kGate, path), 28);
  ExpectToLead(finder.mesh(), kGate, path, hearth);

  const NavMesh::Stride straight = finder.mesh().WalkStraight(kGate, hearth);
  EXPECT_TRUE(straight.blocked);
  EXPECT_NEAR(straight.end.x, 24.4, 0.2);
}

TEST(PathFinderTest, NamesTheWallsThatShutSomeoneInOrOut) {
  for (const char* doorway : {"", "{ side = 'east', width = 0.6 }",
                              "{ side = 'east', height = 2 }"}) {
    ASSERT_OK_AND_ASSIGN(
        PathFinder finder,
        FinderFor(Hut(doorway) + "[scenery.chest]\nat = [21, 20]\n"
                                 "size = [0.5, 1, 1]"));
    const Vec3 inside = {18, 20, 21};
    EXPECT_THAT(finder.PathTo(kGate, inside), FailsWith("hut is in the way"));
    EXPECT_THAT(finder.PathTo(inside, kGate), FailsWith("hut is in the way"));
  }
}

TEST(PathFinderTest, ClimbsStepsAndRampsButNotALedge) {
  const std::string terrace = "{ size = [6, 6, 1.5] }";
  const Vec3 top = {20, 20, 22.5};
  for (const char* shape : {"steps", "ramp"}) {
    ASSERT_OK_AND_ASSIGN(
        PathFinder finder,
        FinderFor(Scenery("terrace",
                          absl::StrCat(terrace, ", { shape = '", shape,
                                       "', size = [3, 2, 1.5], at = [0, 4.5], "
                                       "facing = 'north' }"))));
    ExpectWay(finder, kGate, top);
  }
  ASSERT_OK_AND_ASSIGN(PathFinder finder,
                       FinderFor(Scenery("terrace", terrace)));
  EXPECT_THAT(finder.PathTo(kGate, top), FailsWith("terrace is in the way"));
}

TEST(PathFinderTest, LeavesByTheBackWhenTheDoorIsBlocked) {
  ASSERT_OK_AND_ASSIGN(RegionGeometry geometry,
                       FieldWith(Hut("{ side = 'east', width = 1.6 }, "
                                     "{ side = 'west', width = 1.6 }")));
  ASSERT_OK_AND_ASSIGN(const Mesh mesh, NavMesh::Build(std::move(geometry)));
  PathFinder finder(mesh);
  const Vec3 inside = {23.3, 20, 21};
  const Vec3 doorway = {24.2, 20, 21};
  const Obstacle crate[] = {{{doorway, doorway}, 0.7}};
  const std::optional<Path> path =
      PathAround(finder, mesh, inside, kGate, crate, /*farthest=*/32);
  ASSERT_TRUE(path.has_value());
  ExpectToLead(*mesh, inside, path.value_or(Path()), kGate);
  EXPECT_GT(Length(inside, path.value_or(Path())), 28);
}

TEST(PathFinderTest, LeadsDownFromATableButNotUpOntoIt) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder,
                       FinderFor(Scenery("table", "{ size = [3, 3, 0.8] }")));
  const Vec3 top = {20, 20, 21.8};
  EXPECT_OK(finder.PathTo(top, kGate));
  EXPECT_OK(finder.PathTo(top, top + Vec3{0.5}));
  EXPECT_THAT(finder.PathTo(kGate, top), FailsWith("table is in the way"));
}

TEST(PathFinderTest, KeepsToTheLimitsThatTheManualGives) {
  const auto reaches = [](absl::string_view part, Vec3 goal) {
    PathFinder finder = FinderFor(Scenery("hurdle", part)).value();
    return finder.PathTo(kGate, goal).ok();
  };
  EXPECT_TRUE(reaches("{ size = [6, 6, 0.4] }", {20, 20, 21.4}));
  EXPECT_FALSE(reaches("{ size = [6, 6, 0.5] }", {20, 20, 21.5}));
  EXPECT_TRUE(reaches("{ size = [6, 6, 1], at = [0, 0, 2.3] }", {20, 20, 21}));
  EXPECT_FALSE(reaches("{ size = [6, 6, 1], at = [0, 0, 2.1] }", {20, 20, 21}));
  EXPECT_TRUE(reaches("{ shape = 'ramp', size = [6, 6, 5.9] }", {20, 20, 24}));
  EXPECT_FALSE(reaches("{ shape = 'ramp', size = [6, 6, 6.5] }", {20, 20, 24}));
}

// Shifted too, so that its edges fall on every part of a cell, and on the
// borders of tiles.
class TurnedTest : public testing::TestWithParam<int> {
 protected:
  // `goal` is from the middle of the shape's underside, before it is turned.
  static bool Reaches(absl::string_view part, Vec3 goal) {
    const int bearing = GetParam();
    const Vec3 at = {12 + (bearing * 0.0223), 16 + (bearing * 0.0071), 21};
    PathFinder finder =
        FinderFor(absl::StrCat("[scenery.hurdle]\nat = [", at.x, ", ", at.y,
                               "]\nfacing = ", bearing,
                               "\nsize = [1, 1, 1]\nparts = [", part, "]"))
            .value();
    const Vec3 to = at + Turned(goal, (90 - bearing) * std::numbers::pi / 180);
    const absl::StatusOr<Path> path = finder.PathTo(kGate, to);
    if (path.ok()) ExpectToLead(finder.mesh(), kGate, *path, to);
    return path.ok();
  }
};

TEST_P(TurnedTest, EveryLimitHolds) {
  const auto hut = [](absl::string_view doorway) {
    return absl::StrCat("{ shape = 'building', size = [7, 7, 3], doorways = [",
                        "{ side = 'east', ", doorway, " }] }");
  };
  EXPECT_TRUE(Reaches(hut("width = 1, height = 2.3"), {}));
  EXPECT_FALSE(Reaches(hut("width = 0.6"), {}));
  EXPECT_TRUE(Reaches("{ size = [6, 6, 0.4] }", {0, 0, 0.4}));
  EXPECT_TRUE(Reaches("{ shape = 'ramp', size = [6, 6, 6] }", {0, 0, 3}));
  EXPECT_TRUE(Reaches("{ shape = 'ramp', size = [4, 3, 3], at = [0, 0, 0.29] }",
                      {0, 0, 1.79}))
      << "a ramp whose foot hangs in the air";
  EXPECT_TRUE(
      Reaches("{ size = [6, 1, 0.4] }, { size = [5.2, 1, 0.8] }, "
              "{ size = [4.4, 1, 1.2] }, { size = [3.6, 1, 1.6] }",
              {0, 0, 1.6}))
      << "stairs of the highest steps, as narrow as a doorway";
}

INSTANTIATE_TEST_SUITE_P(Bearings, TurnedTest, testing::Range(0, 180, 5));

TEST(PathFinderTest, CrossesBareHillsButNeitherCliffsNorWater) {
  RegionGeometry land = {.terrain = {.columns = 129, .rows = 65}};
  for (int y = 0; y < land.terrain.rows; ++y) {
    for (int x = 0; x < land.terrain.columns; ++x) {
      // Ever steeper eastward, up to 40 degrees, and then a cliff and the sea.
      const double hills = 30 + (x / 24.0 * std::sin((x + y) / 7.0));
      const double height = x > 100 ? 10 : hills;
      land.terrain.heights.push_back(
          static_cast<float>(x < 8 && y < 8 ? 40 : height));
    }
  }
  const auto on_land = [&](double x, double y) {
    return Vec3{x, y, land.terrain.HeightAt(x, y)};
  };
  ASSERT_OK_AND_ASSIGN(const Mesh mesh, NavMesh::Build(land));
  PathFinder finder(mesh);
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    ExpectWay(finder, on_land(20, 30),
              on_land(random.Between(10, 98), random.Between(1, 63)));
  }
  EXPECT_THAT(finder.PathTo(on_land(20, 30), on_land(4, 4)),
              FailsWith("steep ground"));
  EXPECT_THAT(finder.PathTo(on_land(20, 30), on_land(120, 30)),
              FailsWith("water"));
}

TEST(PathFinderTest, TellsAnUpperFloorFromTheRoomBelow) {
  ASSERT_OK_AND_ASSIGN(
      PathFinder finder,
      FinderFor(Scenery("inn",
                        "{ shape = 'building', size = [8, 7, 6], upper_floor = "
                        "3, doorways = [{ side = 'east' }] }")));
  const Vec3 below = {20, 19, 21};
  const Vec3 above = {20, 19, 24};
  ExpectWay(finder, kGate, below);
  ExpectWay(finder, below, above);
  ExpectWay(finder, above, kGate);
  ASSERT_OK_AND_ASSIGN(const Path path, finder.PathToWithin(below, above, 2));
  EXPECT_NEAR(path.back().z, 24, 0.3);
}

TEST(PathFinderTest, CrossesWaterOnlyByABridge) {
  const std::string river =
      "[[ground.waters]]\ncourse = [[20, 0], [20, 40]]\nwidth = 4\n";
  const Vec3 far_bank = {5, 20, 21};
  ASSERT_OK_AND_ASSIGN(PathFinder cut, FinderFor(river));
  EXPECT_THAT(cut.PathTo(kGate, far_bank), FailsWith("water is in the way"));
  EXPECT_THAT(cut.PathTo(kGate, {20, 20, 20}),
              FailsWith("water is in the way"));

  ASSERT_OK_AND_ASSIGN(
      PathFinder bridged,
      FinderFor(river + "[scenery.bridge]\nat = [20, 33, 1.4]\n"
                        "size = [9, 2, 0.2]"));
  ExpectWay(bridged, kGate, far_bank);
}

TEST(PathFinderTest, RefusesPointsOffTheGround) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder, FinderFor(""));
  for (const double x : {50.0, 1e30, std::nan("")}) {
    EXPECT_THAT(finder.PathTo(kGate, {x, 20, 21}), FailsWith("the edge"));
    EXPECT_THAT(finder.PathTo({x, 20, 21}, kGate), FailsWith("the edge"));
  }
}

TEST(PathFinderTest, StopsShortOfASolidTarget) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder,
                       FinderFor(Scenery("rock", "{ size = [2, 2, 1] }")));
  const Vec3 centre = {20, 20, 21.5};
  EXPECT_THAT(finder.PathTo(kGate, centre), FailsWith("rock is in the way"));
  ASSERT_OK_AND_ASSIGN(const Path path, finder.PathToWithin(kGate, centre, 3));
  EXPECT_NEAR(GroundDistance(path.back(), centre), 3, 1e-6);
  ASSERT_OK_AND_ASSIGN(const Path stay, finder.PathToWithin(kGate, centre, 20));
  EXPECT_LT(Length(kGate, stay), 0.01);
}

TEST(PathFinderTest, DoesNotStopBehindAWall) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder, FinderFor(Hut("{ side = 'west' }")));
  ASSERT_OK_AND_ASSIGN(const Path path,
                       finder.PathToWithin({24.6, 20, 21}, {23, 20, 21}, 2));
  EXPECT_NEAR(path.back().x, 21, 0.1);
}

TEST(PathFinderTest, RandomPointsAreSeededInBoundsAndReachable) {
  ASSERT_OK_AND_ASSIGN(PathFinder finder, FinderFor(Hut("")));
  const Vec3 centre = {20, 20, 21};
  Random random(3);
  Random twin(3);
  for (int i = 0; i < 50; ++i) {
    ASSERT_OK_AND_ASSIGN(const Vec3 point,
                         finder.RandomPointNear(kGate, centre, 8, random));
    EXPECT_EQ(point, *finder.RandomPointNear(kGate, centre, 8, twin));
    EXPECT_LE(GroundDistance(point, centre), 8);
    EXPECT_OK(finder.PathTo(kGate, point));
  }
  const Box lane = {centre, {30, 2, 2}, 1};
  for (int i = 0; i < 50; ++i) {
    ASSERT_OK_AND_ASSIGN(const Vec3 point,
                         finder.RandomPointIn(kGate, lane.centre, lane.size,
                                              lane.heading, random));
    EXPECT_LT(GroundDistance(point, lane.NearestOnGround(point)), 1e-6);
  }
  EXPECT_THAT(finder.RandomPointNear(kGate, centre, 2, random),
              FailsWith("hut is in the way"));
}

TEST(NavMeshTest, RebuildsOnlyTouchedTilesAndLeavesTheOldMeshAlone) {
  ASSERT_OK_AND_ASSIGN(PathFinder before, FinderFor(Hut("")));
  EXPECT_EQ(before.mesh().tiles_built(), 9);
  ASSERT_OK_AND_ASSIGN(const RegionGeometry opened,
                       FieldWith(Hut("{ side = 'west' }")));
  ASSERT_OK_AND_ASSIGN(const Mesh rebuilt, before.mesh().Rebuild(opened));
  EXPECT_EQ(rebuilt->tiles_built(), 4) << "the hut touches these";
  ASSERT_OK_AND_ASSIGN(const Mesh fresh, NavMesh::Build(opened));
  EXPECT_EQ(rebuilt->Outlines(), fresh->Outlines());
  EXPECT_OK(PathFinder(rebuilt).PathTo(kGate, {20, 20, 21}));
  EXPECT_THAT(before.PathTo(kGate, {20, 20, 21}), FailsWith("hut"));
}

TEST(NavMeshTest, RefusesMalformedGeometry) {
  EXPECT_THAT(NavMesh::Build({}), FailsWith("the terrain needs"));
  EXPECT_THAT(NavMesh::Build({{.columns = 2049, .rows = 2}}),
              FailsWith("at most 1024 m"));
  ASSERT_OK_AND_ASSIGN(RegionGeometry geometry, FieldWith(Hut("")));
  geometry.shapes[0].triangles[0][0].x = std::nan("");
  EXPECT_THAT(NavMesh::Build(geometry), FailsWith("hut has a corner"));
}

// Two districts of the Agora.
class AgoraWorldTest : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_OK_AND_ASSIGN(plan_, LoadWorldPlan("scenarios/agora/world.toml"));
    plan_ = RepeatAsDistricts(plan_, 2);
    ASSERT_OK_AND_ASSIGN(mesh_, NavMesh::Build(GeometryOf(plan_)));
    ASSERT_EQ(plan_.locations.at(0).name, "market");
    market_ = plan_.locations[0].box.base();
  }

  WorldPlan plan_;
  Mesh mesh_;
  Vec3 market_;
};

TEST_F(AgoraWorldTest, EverySpotIsUnderAMinuteFromItsMarket) {
  PathFinder finder(mesh_);
  for (const PlannedThing& object : plan_.objects) {
    SCOPED_TRACE(object.name);
    for (const PlannedSpot& spot : object.spots) {
      if (!spot.standing) continue;
      ASSERT_OK_AND_ASSIGN(const Path path,
                           finder.PathTo(market_, spot.position));
      ExpectToLead(*mesh_, market_, path, spot.position);
      if (object.name.ends_with("-2")) continue;
      EXPECT_LT(Length(market_, path) / 1.35, 60);
    }
  }
}

// True if a line crosses a solid box at the height of someone's waist.
bool CutsThroughABox(const WorldPlan& plan, Vec3 from, Vec3 to) {
  for (const PlannedThing& thing : plan.objects) {
    if (GroundDistanceToSegment(thing.box.centre, from, to) > 15) continue;
    for (const PlannedShape& shape : thing.shapes) {
      if (!shape.solid || shape.form != PlannedShape::Form::kBox) continue;
      for (int i = 0; i <= 5; ++i) {
        const Vec3 waist = from + ((to - from) * (i / 5.0)) + Vec3{0, 0, 0.7};
        if (std::abs(waist.z - shape.box.centre.z) < shape.box.size.z / 2 &&
            GroundDistance(waist, shape.box.NearestOnGround(waist)) < 0.05) {
          return true;
        }
      }
    }
  }
  return false;
}

TEST_F(AgoraWorldTest, BodiesFollowRandomPathsToTheEnd) {
  PathFinder finder(mesh_);
  Random random(5);
  Vec3 from = market_;
  for (int i = 0; i < 2000; ++i) {
    ASSERT_OK_AND_ASSIGN(const Vec3 to,
                         finder.RandomPointIn(from, market_ + Vec3{35, 0, 0},
                                              {160, 80, 1}, 0, random));
    ExpectWay(finder, std::exchange(from, to), to);
  }
}

TEST_F(AgoraWorldTest, BodiesGetWithinReachOfEveryObjectFromAnySide) {
  PathFinder finder(mesh_);
  Random random(9);
  for (const PlannedThing& object : plan_.objects) {
    SCOPED_TRACE(object.name);
    const Box& box = object.box;
    const double distance = (GroundDistance(box.size, {}) / 2) + 1;
    for (int i = 0; i < 10; ++i) {
      ASSERT_OK_AND_ASSIGN(
          const Vec3 from,
          finder.RandomPointNear(market_, box.centre, 20, random));
      ASSERT_OK_AND_ASSIGN(const Path path,
                           finder.PathToWithin(from, box.centre, distance));
      EXPECT_LE(GroundDistance(path.back(), box.centre), distance + 1e-6);
      ExpectToLead(*mesh_, from, path, path.back());
    }
  }
}

TEST_F(AgoraWorldTest, ABodyThatBlundersAboutNeverPassesThroughAWall) {
  Random random(7);
  Vec3 at = market_;
  int blocked = 0;
  for (int i = 0; i < 3000; ++i) {
    if (i % 20 == 0) {
      const Box& box = plan_.objects[random.Below(plan_.objects.size())].box;
      at = mesh_->NearestPoint(box.base()).value_or(at);
    }
    const NavMesh::Stride stride =
        mesh_->WalkStraight(at, at + Turned({1.5, 0, 0}, random.Between(0, 7)));
    ASSERT_FALSE(CutsThroughABox(plan_, at, stride.end))
        << at.x << ", " << at.y;
    blocked += stride.blocked ? 1 : 0;
    at = stride.end;
  }
  EXPECT_GT(blocked, 300);
}

}  // namespace
}  // namespace agora::agents

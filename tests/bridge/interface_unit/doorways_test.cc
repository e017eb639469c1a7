#include "bridge/interface_unit/doorways.h"

#include <map>
#include <numbers>
#include <string>

#include "agents/space/messages.h"
#include "agents/space/nav_mesh.h"
#include "gtest/gtest.h"

namespace agora::bridge {
namespace {

// Each test builds round (0, 0), and is run with the whole turned by an angle.
class DoorwaysTest : public testing::TestWithParam<double> {
 protected:
  Vec3 Placed(Vec3 point) const {
    return Vec3{16, 16, 21} + Turned(point, GetParam());
  }

  v1::SolidBox& AddBox(const std::string& id, Vec3 base, Vec3 size) {
    v1::SolidBox& box = *solids_[id].add_boxes();
    agents::ToMessage(Placed(base + Vec3{0, 0, size.z / 2}),
                      box.mutable_centre());
    agents::ToMessage(Turned({size.x / 2, 0, 0}, GetParam()),
                      box.mutable_forward());
    agents::ToMessage(Turned({0, size.y / 2, 0}, GetParam()),
                      box.mutable_left());
    box.mutable_up()->set_z(size.z / 2);
    return box;
  }

  void AddMeshHouse() {
    AddBox("house", {0, 0, -1}, {10, 8, 6}).set_rough(true);
  }

  // One that faces along x.
  void AddDoor(const std::string& id, Vec3 sill) {
    AddBox(id, sill, {0.1, 1, 2.2});
    solids_[id].set_door(true);
  }

  agents::NavMesh::Stride Walk(Vec3 from, Vec3 to) const {
    agents::RegionGeometry geometry;
    geometry.terrain = {.columns = 32, .rows = 32};
    geometry.terrain.heights.assign(size_t{32} * 32, 21);
    geometry.shapes = ShapesWithDoorways(solids_, geometry.terrain);
    return agents::NavMesh::Build(geometry).value()->WalkStraight(Placed(from),
                                                                  Placed(to));
  }

  bool IsClear(Vec3 from, Vec3 to) const { return !Walk(from, to).blocked; }

  std::map<std::string, v1::Solid> solids_;
};

TEST_P(DoorwaysTest, AMeshHouseIsEnteredByItsDoorAlone) {
  AddMeshHouse();
  EXPECT_FALSE(IsClear({8, 1}, {0, 1}));
  AddDoor("door", {4, 1});
  EXPECT_TRUE(IsClear({8, 1}, {-3, 1}));
  EXPECT_FALSE(IsClear({8, -1}, {0, -1}));
  EXPECT_FALSE(IsClear({0, 1}, {-8, 1}));
  // The real wall is beside the leaf, a metre in from the eaves.
  EXPECT_FALSE(IsClear({4.6, 1}, {4.4, -2}));
}

TEST_P(DoorwaysTest, ARaisedDoorGivesTheFloorAndSteps) {
  AddMeshHouse();
  AddDoor("door", {-4, 0, 0.9});
  const auto stride = Walk({-9, 0}, {2, 0});
  EXPECT_FALSE(stride.blocked);
  EXPECT_NEAR(stride.end.z, 21.9, 0.15);
}

TEST_P(DoorwaysTest, ADoorBetweenRoomsOpensNoOuterWall) {
  AddMeshHouse();
  AddDoor("inner", {-2, 0});
  AddDoor("front", {3, 0});
  EXPECT_TRUE(IsClear({8, 0}, {-3.5, 0}));
  EXPECT_FALSE(IsClear({-8, 0}, {0, 0}));
}

TEST_P(DoorwaysTest, ItsOwnLiningBlocksNoRoomButFurnitureAndPrimsDo) {
  AddMeshHouse();
  AddDoor("door", {4.5, 0});
  AddBox("house", {-2, 0}, {4, 6, 3}).set_rough(true);
  EXPECT_TRUE(IsClear({8, 0}, {-2, 0}));
  AddBox("bed", {-2, 0}, {2.2, 2.2, 1.2}).set_rough(true);
  EXPECT_FALSE(IsClear({8, 0}, {-4, 0}));
  AddBox("house", {6, 0}, {0.2, 3, 3});
  EXPECT_FALSE(IsClear({8, 0}, {2, 0}));
}

TEST_P(DoorwaysTest, AHollowBoxIsARoomAndItsCutTheWayIn) {
  v1::PrimProfile& profile = *AddBox("house", {}, {8, 8, 3}).mutable_profile();
  profile.set_hollow(0.9);
  profile.set_cut_end(1);
  EXPECT_TRUE(IsClear({-2, -2}, {2, 2}));
  EXPECT_FALSE(IsClear({-2.5, -7}, {-2.5, 0}));
  // From the south-west corner, 3.2 m of the south wall are missing.
  profile.set_cut_begin(0.1);
  EXPECT_TRUE(IsClear({-2.2, -7}, {-2.2, 0}));
  EXPECT_FALSE(IsClear({2, -7}, {2, 0}));
  EXPECT_FALSE(IsClear({-7, -2}, {0, -2}));
}

TEST_P(DoorwaysTest, ACylinderHasNoCornersAndIsCutFromItsFront) {
  v1::PrimProfile& profile =
      *AddBox("tower", {}, {10, 10, 3}).mutable_profile();
  profile.set_round(true);
  profile.set_cut_end(1);
  EXPECT_TRUE(IsClear({9, 0}, {0, 9}));
  EXPECT_FALSE(IsClear({8, 8}, {2, 2}));
  profile.set_cut_begin(0.25);
  EXPECT_TRUE(IsClear({8, 8}, {2, 2}));
  EXPECT_FALSE(IsClear({8, -8}, {2, -2}));
}

TEST_P(DoorwaysTest, ADoorOfNoSizeOrInNoHouseChangesNothing) {
  AddMeshHouse();
  AddDoor("gate", {9, 0});
  AddBox("speck", {4, 0}, {});
  solids_["speck"].set_door(true);
  EXPECT_TRUE(IsClear({12, 0}, {7, 0}));
  EXPECT_FALSE(IsClear({7, 0}, {0, 0}));
}

INSTANTIATE_TEST_SUITE_P(AtAnyAngle, DoorwaysTest,
                         testing::Values(0, 0.4, std::numbers::pi * 1.25));

}  // namespace
}  // namespace agora::bridge

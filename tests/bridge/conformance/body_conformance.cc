#include "tests/bridge/conformance/body_conformance.h"

#include <cmath>
#include <numbers>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/text_format.h"

#define REQUIRE_CAPABILITY(capability)      \
  if (body_->IsKnownToLack(v1::capability)) \
  GTEST_SKIP() << "it lacks " #capability

namespace agora::bridge {
namespace {

constexpr v1::Outcome kDone = v1::OUTCOME_DONE;
constexpr v1::Outcome kFailed = v1::OUTCOME_FAILED;

// A real body overshoots a little.
constexpr double kArrivalMetres = 0.6;

constexpr char kLongWalk[] =
    "walk { path { x: 128 y: 116 z: 21 } metres_per_second: 1.3 }";
constexpr char kTakeJug[] = "take { object_id: $jug body_part: 'right_hand' }";
constexpr char kSpawnIon[] =
    "character: 'Ion' spawn { position { x: 127 y: 127 z: 21 } }";

}  // namespace

void Apply(const v1::Observation& seen, Entities& entities) {
  if (seen.has_snapshot()) entities.clear();
  for (const v1::Entity& entity : seen.snapshot().entities()) {
    entities[entity.id()] = entity;
  }
  if (seen.has_entity()) entities[seen.entity().id()] = seen.entity();
  if (seen.has_removed()) entities.erase(seen.removed().id());
  if (seen.has_moved()) {
    v1::Entity& avatar = entities.at(seen.moved().id());
    *avatar.mutable_position() = seen.moved().position();
    avatar.set_heading_radians(seen.moved().heading_radians());
  }
}

void BodyConformanceTest::SetUp() {
  body_ = GetParam()();
  ASSERT_NE(body_, nullptr);
  Start(body_->FirstLink(last_command_id_));
  ASSERT_EQ(Do("spawn { display_name: 'Myrto' position { x: 128 y: 128 } }"),
            kDone);
}

void BodyConformanceTest::Start(const v1::Snapshot& snapshot) {
  entities_.clear();
  results_.clear();
  for (const v1::Entity& entity : snapshot.entities()) {
    entities_[entity.id()] = entity;
  }
}

void BodyConformanceTest::Wait(double seconds) {
  for (const v1::Observation& seen : body_->Wait(seconds)) Observe(seen);
}

bool BodyConformanceTest::WaitUntil(const std::function<bool()>& condition) {
  for (int i = 0; i < 400 && !condition(); ++i) Wait(0.1);
  return condition();
}

std::string BodyConformanceTest::Visit() {
  body_->Visit({130, 126, 21});
  std::string visitor;
  EXPECT_TRUE(WaitUntil([&] {
    for (const auto& [id, entity] : entities_) {
      if (entity.type() == v1::ENTITY_TYPE_VISITOR) visitor = id;
    }
    return !visitor.empty();
  }));
  return visitor;
}

void BodyConformanceTest::Observe(const v1::Observation& seen) {
  Apply(seen, entities_);
  if (seen.has_chat()) chats_.push_back(seen.chat());
  if (seen.has_instant_message()) messages_.push_back(seen.instant_message());
  if (seen.has_touched()) touches_.push_back(seen.touched());
  if (seen.has_result()) {
    const v1::CommandResult& result = seen.result();
    EXPECT_TRUE(results_.emplace(result.command_id(), result).second)
        << "command " << result.command_id() << " ended twice";
    EXPECT_TRUE(result.outcome() != kFailed || !result.reason().empty());
  }
}

uint64_t BodyConformanceTest::Send(absl::string_view text) {
  std::map<std::string, std::string> ids;
  for (const auto& [id, entity] : entities_) {
    if (!entity.name().empty()) {
      ids["$" + entity.name()] = absl::StrCat("'", id, "'");
    }
  }
  v1::Command command;
  command.set_id(++last_command_id_);
  command.set_character("Myrto");
  command.set_timeout_seconds(30);
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(
      absl::StrReplaceAll(text, ids), &command));
  body_->Send(command);
  return command.id();
}

v1::CommandResult BodyConformanceTest::Await(uint64_t command_id) {
  WaitUntil([&] { return results_.contains(command_id); });
  return results_[command_id];
}

v1::Entity BodyConformanceTest::Named(absl::string_view name) const {
  for (const auto& [id, entity] : entities_) {
    if (entity.name() == name) return entity;
  }
  return {};
}

double BodyConformanceTest::MetresFrom(absl::string_view name, double x,
                                       double y) const {
  const v1::Vector at = Named(name).position();
  return GroundDistance({at.x(), at.y()}, {x, y});
}

TEST_P(BodyConformanceTest, DeclaresAllThatItIsNotKnownToLack) {
  for (int i = v1::CAPABILITY_WALK; i <= v1::Capability_MAX; ++i) {
    const auto capability = static_cast<v1::Capability>(i);
    EXPECT_NE(body_->Can(capability), body_->IsKnownToLack(capability))
        << v1::Capability_Name(capability);
  }
}

TEST_P(BodyConformanceTest, DescribesWhatIsThereToSee) {
  const v1::Entity bench = Named("bench");
  EXPECT_EQ(bench.type(), v1::ENTITY_TYPE_OBJECT);
  EXPECT_EQ(bench.kind(), "bench");
  EXPECT_FALSE(bench.portable());
  EXPECT_LT(MetresFrom("bench", 128, 131), 0.01);
  EXPECT_NEAR(bench.size().x(), 2, 0.01);
  ASSERT_EQ(bench.spots_size(), 1);
  EXPECT_EQ(bench.spots(0).name(), "seat");
  EXPECT_NEAR(bench.spots(0).position().x(), 128.5, 0.01);
  EXPECT_NEAR(bench.spots(0).position().y(), 130, 0.01);
  EXPECT_NEAR(bench.spots(0).position().z(), 21, 0.01);
}

TEST_P(BodyConformanceTest, SpawnsOnceAndOnTheGround) {
  EXPECT_EQ(Named("Myrto").type(), v1::ENTITY_TYPE_NPC);
  EXPECT_NEAR(Named("Myrto").position().z(), 21, 0.3);
  const size_t count = entities_.size();
  const v1::CommandResult again =
      Await(Send("spawn { position { x: 120 y: 120 } }"));
  EXPECT_EQ(again.outcome(), kDone);
  EXPECT_EQ(again.entity_id(), Named("Myrto").id());
  EXPECT_EQ(entities_.size(), count);
  EXPECT_LT(MetresFrom("Myrto", 128, 128), kArrivalMetres);
}

TEST_P(BodyConformanceTest, FailsCommandsForADespawnedCharacter) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  const uint64_t walk = Send(kLongWalk);
  EXPECT_EQ(Do("despawn {}"), kDone);
  EXPECT_EQ(Await(walk).outcome(), v1::OUTCOME_CANCELLED);
  EXPECT_EQ(Named("Myrto").id(), "");
  EXPECT_EQ(Do(kLongWalk), kFailed);
}

TEST_P(BodyConformanceTest, WalksAWholePathRoundAWall) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  EXPECT_EQ(
      Do("walk { path { x: 133 y: 123 z: 21 } path { x: 135 y: 123 z: 21 }"
         " path { x: 137 y: 128 z: 21 } metres_per_second: 1.3 }"),
      kDone);
  EXPECT_LT(MetresFrom("Myrto", 137, 128), kArrivalMetres);
}

TEST_P(BodyConformanceTest, GetsStuckOnAWall) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  EXPECT_EQ(Do("walk { path { x: 138 y: 128 z: 21 } metres_per_second: 1.3 }"),
            kFailed);
  EXPECT_LT(MetresFrom("Myrto", 133.3, 128), kArrivalMetres);
}

TEST_P(BodyConformanceTest, StopsAWalkThatIsCancelledOrTimesOut) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  const uint64_t walk = Send(kLongWalk);
  Wait(2);
  const std::string cancel =
      absl::StrCat("character: '' cancel { command_id: ", walk, " }");
  EXPECT_EQ(Do(cancel), kDone);
  EXPECT_EQ(Await(walk).outcome(), v1::OUTCOME_CANCELLED);
  EXPECT_EQ(Do(cancel), kDone);
  Wait(3);
  EXPECT_LT(MetresFrom("Myrto", 128, 125.4), 1.5);

  EXPECT_EQ(Do(absl::StrCat("timeout_seconds: 2 ", kLongWalk)),
            v1::OUTCOME_TIMED_OUT);
  Wait(3);
  EXPECT_LT(MetresFrom("Myrto", 128, 122.8), 2);
}

TEST_P(BodyConformanceTest, ANewWalkCancelsTheOldOne) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  const uint64_t first = Send(kLongWalk);
  EXPECT_EQ(Do("walk { path { x: 131 y: 128 z: 21 } metres_per_second: 1.3 }"),
            kDone);
  EXPECT_EQ(Await(first).outcome(), v1::OUTCOME_CANCELLED);
}

TEST_P(BodyConformanceTest, TurnsToFaceAPoint) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  EXPECT_EQ(Do("face { target { x: 128 y: 140 z: 21 } }"), kDone);
  EXPECT_NEAR(Named("Myrto").heading_radians(), std::numbers::pi / 2, 0.1);
}

TEST_P(BodyConformanceTest, StartsAndStopsAnAnimation) {
  REQUIRE_CAPABILITY(CAPABILITY_ANIMATE);
  EXPECT_EQ(Do("animate { name: 'bow' }"), kDone);
  EXPECT_EQ(Do("animate { name: 'bow' stop: true }"), kDone);
}

TEST_P(BodyConformanceTest, SpeaksOnceForARepeatedCommand) {
  REQUIRE_CAPABILITY(CAPABILITY_SPEAK);
  constexpr char kGreeting[] = "say { text: 'Χαῖρε' volume: VOLUME_WHISPER }";
  EXPECT_EQ(Do(kGreeting), kDone);
  --last_command_id_;
  Send(kGreeting);
  WaitUntil([&] { return !chats_.empty(); });
  Wait(1);
  ASSERT_EQ(chats_.size(), 1U);
  EXPECT_EQ(chats_[0].speaker_id(), Named("Myrto").id());
  EXPECT_EQ(chats_[0].text(), "Χαῖρε");
  EXPECT_EQ(chats_[0].volume(), v1::VOLUME_WHISPER);
}

TEST_P(BodyConformanceTest, SeesAVisitorComeAndGoAndHearsHer) {
  const std::string ann = Visit();
  EXPECT_EQ(entities_[ann].display_name(), "Ann Lee");
  body_->Say("Hello");
  WaitUntil([&] { return !chats_.empty(); });
  Wait(1);
  ASSERT_EQ(chats_.size(), 1U);
  EXPECT_EQ(chats_[0].text(), "Hello");
  EXPECT_EQ(chats_[0].speaker_id(), ann);
  body_->Leave();
  EXPECT_TRUE(WaitUntil([&] { return !entities_.contains(ann); }));
}

TEST_P(BodyConformanceTest, CarriesAnyChatUnchangedBothWays) {
  REQUIRE_CAPABILITY(CAPABILITY_SPEAK);
  std::string greek;
  for (int i = 0; i < 250; ++i) greek += "αω";
  // Two hear each line, which must still be reported once.
  ASSERT_EQ(Do(kSpawnIon), kDone);
  Visit();
  for (const std::string& line : std::vector<std::string>{
           "[1, 2", R"({"a": true})", R"("Hi" \n\" it's <100%25> a|b;c)",
           "true", "12", "Χαῖρε, ὦ ξένε 🏺", greek, std::string(1000, '"')}) {
    chats_.clear();
    body_->Say(line);
    ASSERT_TRUE(WaitUntil([&] { return !chats_.empty(); })) << line;
    EXPECT_EQ(Do(absl::StrCat("say { text: '", absl::CEscape(line), "' }")),
              kDone);
    WaitUntil([&] { return chats_.size() > 1; });
    ASSERT_EQ(chats_.size(), 2U) << line;
    EXPECT_EQ(chats_[0].text(), line);
    EXPECT_EQ(chats_[1].text(), line);
  }
}

TEST_P(BodyConformanceTest, ReadsAVisitorsInstantMessage) {
  if (!body_->ReadsInstantMessages()) GTEST_SKIP() << "it cannot read them";
  const std::string ann = Visit();
  body_->Write(Named("Myrto"), "Ψιτ!");
  ASSERT_TRUE(WaitUntil([&] { return !messages_.empty(); }));
  EXPECT_EQ(messages_[0].sender_id(), ann);
  EXPECT_EQ(messages_[0].receiver_id(), Named("Myrto").id());
  EXPECT_EQ(messages_[0].text(), "Ψιτ!");
}

TEST_P(BodyConformanceTest, TellsAVisitorInPrivate) {
  REQUIRE_CAPABILITY(CAPABILITY_TELL);
  const std::string ann = Visit();
  EXPECT_EQ(Do("tell { receiver_id: 'nobody' text: 'Who?' }"), kFailed);
  EXPECT_EQ(Do(absl::StrCat("tell { receiver_id: '", ann, "' text: 'Ναί;' }")),
            kDone);
  EXPECT_EQ(body_->Told(), "Ναί;");
  EXPECT_TRUE(chats_.empty());
}

TEST_P(BodyConformanceTest, FeelsAVisitorsTouch) {
  REQUIRE_CAPABILITY(CAPABILITY_TOUCH);
  const std::string ann = Visit();
  body_->Touch(Named("bench"));
  ASSERT_TRUE(WaitUntil([&] { return !touches_.empty(); }));
  EXPECT_EQ(touches_[0].toucher_id(), ann);
  EXPECT_EQ(touches_[0].entity_id(), Named("bench").id());
}

TEST_P(BodyConformanceTest, SitsOnlyNearbyAndStandsUpToWalk) {
  REQUIRE_CAPABILITY(CAPABILITY_SIT);
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  EXPECT_EQ(Do("stand {}"), kDone);
  EXPECT_EQ(Do("sit { object_id: $far_bench }"), kFailed);
  EXPECT_EQ(Do("sit {}"), kDone);
  EXPECT_EQ(Do("stand {}"), kDone);
  EXPECT_EQ(Do("sit { object_id: $bench }"), kDone);
  EXPECT_LT(MetresFrom("Myrto", 128, 131), 1);
  EXPECT_EQ(Do(kLongWalk), kDone);
}

TEST_P(BodyConformanceTest, TakesOnlyWhatIsPortableFreeAndWithinReach) {
  REQUIRE_CAPABILITY(CAPABILITY_HOLD);
  EXPECT_EQ(Do("take { object_id: $far_jug body_part: 'head' }"), kFailed);
  EXPECT_EQ(Do("take { object_id: $bench body_part: 'head' }"), kFailed);
  EXPECT_EQ(Do("take { object_id: 'nothing' body_part: 'head' }"), kFailed);
  EXPECT_EQ(Do("take { object_id: $jug body_part: 'tail' }"), kFailed);
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do(kSpawnIon), kDone);
  EXPECT_EQ(Do(absl::StrCat("character: 'Ion' ", kTakeJug)), kFailed);
  EXPECT_EQ(Named("jug").holder_id(), Named("Myrto").id());
}

TEST_P(BodyConformanceTest, PutsDownOnlyWhatItHolds) {
  REQUIRE_CAPABILITY(CAPABILITY_HOLD);
  constexpr char kPutDown[] =
      "put_down { object_id: $jug position { x: 129 y: 127 z: 21 } }";
  EXPECT_EQ(Do(kPutDown), kFailed);
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do(kPutDown), kDone);
  EXPECT_EQ(Named("jug").holder_id(), "");
  EXPECT_LT(MetresFrom("jug", 129, 127), 0.01);
  EXPECT_NEAR(Named("jug").position().z(), 21.15, 0.01);
}

TEST_P(BodyConformanceTest, GivesOnlyWithinReach) {
  REQUIRE_CAPABILITY(CAPABILITY_HOLD);
  ASSERT_EQ(Do(kSpawnIon), kDone);
  ASSERT_EQ(Do("character: 'Kleon' spawn { position { x: 120 y: 120 z: 21 } }"),
            kDone);
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do("give { object_id: $jug receiver: 'Kleon' body_part: 'hip' }"),
            kFailed);
  EXPECT_EQ(Do("give { object_id: $jug receiver: 'Ion' body_part: 'hip' }"),
            kDone);
  EXPECT_EQ(Named("jug").holder_id(), Named("Ion").id());
}

TEST_P(BodyConformanceTest, LeavesWhatItHeldWhenItDespawns) {
  REQUIRE_CAPABILITY(CAPABILITY_HOLD);
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do("despawn {}"), kDone);
  EXPECT_EQ(Named("jug").kind(), "jug");
  EXPECT_EQ(Named("jug").holder_id(), "");
}

TEST_P(BodyConformanceTest, MovesOnlyWhatIsPortableFreeAndWithinReach) {
  REQUIRE_CAPABILITY(CAPABILITY_ARRANGE);
  const auto move = [&](absl::string_view object, double x) {
    return Do(absl::StrCat("move_object { object_id: ", object,
                           " position { x: ", x, " y: 127 z: 21.5 } }"));
  };
  EXPECT_EQ(move("$far_jug", 127), kFailed);
  EXPECT_EQ(move("$bench", 127), kFailed);
  EXPECT_EQ(move("$jug", 120), kFailed);
  EXPECT_EQ(move("$jug", 127), kDone);
  EXPECT_LT(MetresFrom("jug", 127, 127), 0.01);
  EXPECT_NEAR(Named("jug").position().z(), 21.65, 0.01);

  REQUIRE_CAPABILITY(CAPABILITY_HOLD);
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(move("$jug", 127), kFailed);
}

TEST_P(BodyConformanceTest, TurnsAnObjectWhereItStands) {
  REQUIRE_CAPABILITY(CAPABILITY_ARRANGE);
  EXPECT_EQ(Do("turn_object { object_id: $bench heading_radians: 1 }"),
            kFailed);
  EXPECT_EQ(Do("turn_object { object_id: $jug heading_radians: 1 }"), kDone);
  EXPECT_NEAR(Named("jug").heading_radians(), 1, 0.01);
  EXPECT_LT(MetresFrom("jug", 126, 128), 0.01);
}

TEST_P(BodyConformanceTest, TouchesOnlyWhatExists) {
  REQUIRE_CAPABILITY(CAPABILITY_TOUCH);
  EXPECT_EQ(Do("touch { object_id: $bench }"), kDone);
  EXPECT_EQ(Do("touch { object_id: 'nothing' }"), kFailed);
}

TEST_P(BodyConformanceTest, MakesObjectsAndUsesThemUp) {
  REQUIRE_CAPABILITY(CAPABILITY_MAKE);
  const std::string fig = "make { kind: 'fig' size { x: 0.1 y: 0.1 z: 0.1 } ";
  const std::string held = Await(Send(fig + "body_part: 'hip' }")).entity_id();
  const std::string grown =
      Await(Send("character: '' " + fig + "position { x: 120 y: 120 z: 23 } }"))
          .entity_id();
  EXPECT_EQ(entities_[held].holder_id(), Named("Myrto").id());
  EXPECT_EQ(entities_[grown].kind(), "fig");
  EXPECT_TRUE(entities_[grown].portable());

  const auto use_up = [&](absl::string_view who, absl::string_view id) {
    return Do(absl::StrCat("character: '", who, "' use_up { object_id: '", id,
                           "' }"));
  };
  EXPECT_EQ(use_up("", held), kFailed);
  EXPECT_EQ(use_up("Myrto", Named("bench").id()), kFailed);
  EXPECT_EQ(use_up("Myrto", held), kDone);
  EXPECT_EQ(use_up("", grown), kDone);
  EXPECT_EQ(entities_.count(held) + entities_.count(grown), 0U);
}

TEST_P(BodyConformanceTest, GoodsGoWithWhatTheyStandOnAndFallWithoutIt) {
  REQUIRE_CAPABILITY(CAPABILITY_MAKE);
  const auto make_fig = [&](absl::string_view position) {
    return Await(Send(absl::StrCat("character: '' make { kind: 'fig' size { "
                                   "x: 0.1 y: 0.1 z: 0.1 } position { ",
                                   position, " } }")))
        .entity_id();
  };
  const auto comes_to = [&](const std::string& fig, Vec3 centre) {
    return WaitUntil([&] {
      const v1::Vector at = entities_[fig].position();
      return Distance({at.x(), at.y(), at.z()}, centre) < 0.02;
    });
  };
  const std::string on_top = make_fig("x: 128.5 y: 131 z: 21.55");
  const std::string at_spot = make_fig("x: 128.5 y: 130 z: 21");
  const std::string beside = make_fig("x: 126 y: 131 z: 21");

  body_->Move(Named("bench"), {122, 134, 21}, std::numbers::pi / 2);
  EXPECT_TRUE(comes_to(on_top, {122, 134.5, 21.6}));
  EXPECT_TRUE(comes_to(at_spot, {123, 134.5, 21.05}));
  body_->Delete(Named("bench"));
  EXPECT_TRUE(comes_to(on_top, {122, 134.5, 21.05}));
  EXPECT_TRUE(comes_to(beside, {126, 131, 21.05}));
}

TEST_P(BodyConformanceTest, PutsBackWhatWasTakenAndDeletesWhatWasMade) {
  REQUIRE_CAPABILITY(CAPABILITY_PUT_BACK);
  const size_t count = entities_.size();
  EXPECT_EQ(Do("make { kind: 'fig' body_part: 'hip' }"), kDone);
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do("character: '' put_back {}"), kDone);
  EXPECT_EQ(entities_.size(), count);
  EXPECT_EQ(Named("jug").holder_id(), "");
  EXPECT_LT(MetresFrom("jug", 126, 128), 0.01);
}

TEST_P(BodyConformanceTest, PutsBackWhatWasMovedTurnedOrCarriedOff) {
  REQUIRE_CAPABILITY(CAPABILITY_PUT_BACK);
  const auto is_put_back = [&] {
    return Do("character: '' put_back {}") == kDone &&
           MetresFrom("jug", 126, 128) < 0.01 &&
           std::abs(Named("jug").heading_radians()) < 0.01;
  };
  EXPECT_EQ(Do("turn_object { object_id: $jug heading_radians: 1 }"), kDone);
  EXPECT_EQ(
      Do("move_object { object_id: $jug position { x: 127 y: 127 z: 21 } }"),
      kDone);
  EXPECT_TRUE(is_put_back());
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do("put_down { object_id: $jug position { x: 129 y: 127 z: 21 } }"),
            kDone);
  EXPECT_TRUE(is_put_back());
  EXPECT_EQ(Do(kTakeJug), kDone);
  EXPECT_EQ(Do("use_up { object_id: $jug }"), kDone);
  EXPECT_TRUE(is_put_back());
}

TEST_P(BodyConformanceTest, KeepsTheRegionButNotTheCommandsOverAReconnect) {
  REQUIRE_CAPABILITY(CAPABILITY_WALK);
  REQUIRE_CAPABILITY(CAPABILITY_HOLD);
  EXPECT_EQ(Do(kTakeJug), kDone);
  Send(kLongWalk);
  Wait(2);
  const size_t count = entities_.size();
  Start(body_->Link());
  Wait(10);
  EXPECT_TRUE(results_.empty());
  EXPECT_EQ(entities_.size(), count);
  EXPECT_LT(MetresFrom("Myrto", 128, 125.4), 2);
  EXPECT_EQ(Named("jug").holder_id(), Named("Myrto").id());

  last_command_id_ = 0;
  EXPECT_EQ(Do(kLongWalk), kDone);
}

}  // namespace agora::bridge

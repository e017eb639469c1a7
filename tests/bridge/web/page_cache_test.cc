#include "bridge/web/page_cache.h"

#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "agents/space/nav_mesh.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/service/regions.h"
#include "bridge/web/page_actions.h"
#include "gmock/gmock.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/bridge/hamlet.h"
#include "tests/bridge/service/fakes.h"

namespace agora::bridge {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Property;

template <typename Message>
Message Parse(const PageCache::Shared& answer) {
  Message message;
  EXPECT_TRUE(
      google::protobuf::util::JsonStringToMessage(answer->json, &message).ok());
  return message;
}

page::Handling At(double x, double y, const std::string& visitor = "Eve") {
  page::Handling request;
  request.set_visitor(visitor);
  request.set_x(x);
  request.set_y(y);
  return request;
}

class PageCacheTest : public testing::Test {
 protected:
  void Embed() {
    ASSERT_TRUE(regions_.AddEmbedded(/*speed=*/1).ok());
    Look();
    scheduler_.RunFor(absl::Seconds(1));
  }

  void Look() {
    page_cache_ = std::make_unique<PageCache>(*regions_.Find(""), &scheduler_);
  }

  page::Frame FrameAfter(absl::Duration wait, const std::string& visitor = "") {
    scheduler_.RunFor(wait);
    return Parse<page::Frame>(page_cache_->Frame(visitor));
  }

  absl::StatusCode Try(PageCache::Deed deed, page::Handling request) {
    return page_cache_->Handle(deed, request).code();
  }

  ManualScheduler scheduler_;
  FakeWire wire_;
  Regions regions_{LoadHamlet(), /*seed=*/1, &scheduler_};
  std::unique_ptr<PageCache> page_cache_;
};

TEST_F(PageCacheTest, PagesShareEachAnswerUntilItIsOld) {
  Embed();
  const PageCache::Shared frame = page_cache_->Frame();
  const PageCache::Shared agent = *page_cache_->Agent("Ann");
  const PageCache::Shared map = page_cache_->Map();
  scheduler_.RunFor(PageCache::kFrameLife / 2);
  EXPECT_EQ(page_cache_->Frame(), frame);
  EXPECT_EQ(*page_cache_->Agent("Ann"), agent);

  scheduler_.RunFor(PageCache::kAgentLife);
  EXPECT_NE(page_cache_->Frame(), frame);
  EXPECT_NE(*page_cache_->Agent("Ann"), agent);
  EXPECT_EQ(page_cache_->Map(), map);
}

TEST_F(PageCacheTest, AWalkerMovesInEachFrameAndItsPathLiesAhead) {
  Embed();
  const page::Person before = FrameAfter(absl::Seconds(1)).people(0);
  const page::Person after = FrameAfter(PageCache::kFrameLife).people(0);

  EXPECT_NEAR(std::hypot(after.box().x() - before.box().x(),
                         after.box().y() - before.box().y()),
              0.27, 0.05);
  ASSERT_GE(after.path_size(), 3);
  EXPECT_GT(after.path(0), after.box().x());
}

TEST_F(PageCacheTest, SpeechIsShownForAFewSeconds) {
  Embed();
  page_cache_->Frame();
  ASSERT_TRUE(
      (*regions_.Find(""))
          ->Direct([](agents::Simulation& simulation) {
            return agents::Calls(simulation).AssignGoal("Bob", "Sing()");
          })
          .ok());

  const page::Frame frame = FrameAfter(absl::Seconds(2));
  ASSERT_EQ(frame.speech_size(), 1);
  EXPECT_EQ(frame.speech(0).speaker(), "Bob");
  EXPECT_EQ(frame.speech(0).text(), "La la la.");
  EXPECT_EQ(FrameAfter(SpeechLog::kLife * 1.1).speech_size(), 0);
}

TEST_F(PageCacheTest, AVisitorStaysOnlyWhileTheirPageAsks) {
  Embed();
  page::Handling first = At(20, 20);
  page::Handling second = first;
  ASSERT_TRUE(page_cache_->Handle(page_actions::Enter, first).ok());
  ASSERT_TRUE(page_cache_->Handle(page_actions::Enter, second).ok());
  EXPECT_EQ(second.visitor(), "Eve 2");

  EXPECT_EQ(FrameAfter(PageCache::kVisitorLife * 0.6, "Eve 2").people_size(),
            4);
  const page::Frame frame = FrameAfter(PageCache::kVisitorLife * 0.6);
  EXPECT_EQ(frame.people_size(), 3);
  EXPECT_THAT(frame.people(),
              Contains(Property(&page::Person::label, "Eve 2")));
}

TEST_F(PageCacheTest, AVisitorIsWhoTheirPageSaysAndNeverAnyoneElse) {
  Embed();
  const auto enter = [&](const char* name, const char* id) {
    page::Handling request = At(20, 20, name);
    request.set_id(id);
    EXPECT_TRUE(page_cache_->Handle(page_actions::Enter, request).ok());
    return request;
  };
  const auto symbol_of = [&](const page::Handling& visitor) {
    const page::Frame frame = FrameAfter(absl::Seconds(1));
    for (const page::Person& person : frame.people()) {
      if (person.id() == visitor.id()) return person.name();
    }
    return std::string();
  };
  const page::Handling one = enter("Guest", "9223372036854775809");
  const page::Handling two = enter("Guest", "9223372036854775810");
  const std::string first = symbol_of(one);
  const std::string second = symbol_of(two);
  EXPECT_NE(first, second);
  EXPECT_EQ(enter("Guest", two.id().c_str()).visitor(), "Guest 2");

  (*regions_.Find(""))->Reload(TownPlan::Create(LoadHamlet()).value());
  EXPECT_EQ(symbol_of(one), first);
  ASSERT_EQ(Try(page_actions::Leave, one), absl::StatusCode::kOk);
  EXPECT_NE(symbol_of(enter("Guest", "")), first);
  EXPECT_EQ(Try(page_actions::Leave, one), absl::StatusCode::kNotFound);
  EXPECT_EQ(symbol_of(enter("Guest", one.id().c_str())), first);

  // The ids that Agora 0.1.0 counted out to visitors.
  page::Handling counted = At(20, 20);
  counted.set_id("40");
  EXPECT_EQ(Try(page_actions::Enter, counted),
            absl::StatusCode::kInvalidArgument);
}

TEST_F(PageCacheTest, OnlyADirectorIsShownWhatAVisitorSays) {
  Embed();
  page::Handling request = At(50, 20);
  request.set_text("Elm trees are tall");
  ASSERT_EQ(Try(page_actions::Enter, request), absl::StatusCode::kOk);
  ASSERT_EQ(Try(page_actions::Say, request), absl::StatusCode::kOk);
  EXPECT_THAT(page_cache_->Frame("", /*may_direct=*/true)->json,
              HasSubstr("Elm"));
  EXPECT_THAT(page_cache_->Frame()->json, Not(HasSubstr("Elm")));
}

TEST_F(PageCacheTest, AReplyComesAfterTheLineThatItAnswers) {
  Embed();
  const page::Box bob = FrameAfter(absl::Seconds(1)).people(1).box();
  page::Handling request = At(bob.x() + 1, bob.y());
  request.set_text("Bob, hello");
  ASSERT_EQ(Try(page_actions::Enter, request), absl::StatusCode::kOk);
  for (int turn = 0; turn < 3; ++turn) {
    ASSERT_EQ(Try(page_actions::Say, request), absl::StatusCode::kOk);
    scheduler_.RunFor(absl::Seconds(3));
  }

  const auto frame =
      Parse<page::Frame>(page_cache_->Frame("", /*may_direct=*/true));
  std::vector<std::string> speakers;
  for (const page::Speech& line : frame.speech()) {
    speakers.push_back(line.label());
  }
  EXPECT_THAT(speakers,
              testing::ElementsAre("Eve", "Bob", "Eve", "Bob", "Eve", "Bob"));
}

TEST_F(PageCacheTest, AForgottenVisitorsWordsGoAtOnce) {
  Embed();
  page::Handling request = At(50, 20);
  request.set_text("Elm trees are tall");
  ASSERT_EQ(Try(page_actions::Enter, request), absl::StatusCode::kOk);
  ASSERT_EQ(Try(page_actions::Say, request), absl::StatusCode::kOk);
  const auto frame = [&] {
    return Parse<page::Frame>(page_cache_->Frame("", /*may_direct=*/true));
  };
  ASSERT_EQ(frame().speech_size(), 1);

  v1::ForgetVisitorRequest forget;
  forget.set_visitor("Eve");
  ASSERT_TRUE((*regions_.Find(""))->Call(forget).status.ok());
  scheduler_.RunFor(absl::ZeroDuration());
  EXPECT_EQ(frame().speech_size(), 0);
  EXPECT_EQ(frame().forgettings(), 1);
}

TEST_F(PageCacheTest, AVisitorCanLeaveInMidStride) {
  Embed();
  ASSERT_EQ(Try(page_actions::Enter, At(20, 20)), absl::StatusCode::kOk);
  ASSERT_EQ(Try(page_actions::Walk, At(50, 20)), absl::StatusCode::kOk);
  EXPECT_NEAR(FrameAfter(absl::Seconds(1)).people(2).box().x(), 23.2, 0.2);
  ASSERT_EQ(Try(page_actions::Leave, At(0, 0)), absl::StatusCode::kOk);
  EXPECT_EQ(FrameAfter(absl::Seconds(20)).people_size(), 2);
}

TEST_F(PageCacheTest, RefusesWhatCannotBeDone) {
  using enum absl::StatusCode;
  Embed();
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(Try(page_actions::Enter, At(20, 20, " ")), kInvalidArgument);
  EXPECT_EQ(Try(page_actions::Enter, At(20, 20, std::string(999, 'e'))),
            kInvalidArgument);
  EXPECT_EQ(Try(page_actions::Enter, At(nan, 20)), kInvalidArgument);
  EXPECT_EQ(Try(page_actions::Walk, At(20, 20, "Ann")), kNotFound);
  EXPECT_EQ(Try(page_actions::MoveObject, At(20, 20)), kNotFound);
  EXPECT_EQ(page_cache_->Agent("Eve").status().code(), kNotFound);
  for (int i = 0; i < page_actions::kMaxVisitors; ++i) {
    ASSERT_EQ(Try(page_actions::Enter, At(20, 20, std::to_string(i))), kOk);
  }
  EXPECT_EQ(Try(page_actions::Enter, At(20, 20)), kResourceExhausted);
  EXPECT_EQ(Try(page_actions::Walk, At(900, 20, "0")), kInvalidArgument);
  EXPECT_EQ(Try(page_actions::Say, At(0, 0, "0")), kInvalidArgument);
}

TEST_F(PageCacheTest, ARegionWithoutGeometryIsDrawnAsBoxes) {
  wire_.link = regions_.NewLink(&wire_);
  wire_.link->Start();
  for (const v1::ConnectRequest& message : {Hello("Harbour"), FirstReport()}) {
    wire_.Deliver(message);
    scheduler_.RunFor(absl::ZeroDuration());
    wire_.Drain();
  }
  Look();

  const auto map = Parse<page::Map>(page_cache_->Map());
  ASSERT_EQ(map.fixtures_size(), 1);
  ASSERT_EQ(map.fixtures(0).parts_size(), 1);
  EXPECT_EQ(map.fixtures(0).parts(0).box().z(), 0);
  EXPECT_EQ(map.places_size(), 1);
  EXPECT_FALSE(FrameAfter(absl::ZeroDuration()).people(0).has_box());
  EXPECT_EQ(Try(page_actions::Enter, At(20, 20)),
            absl::StatusCode::kFailedPrecondition);
}

TEST(MapDataTest, ARealRegionsShapeGetsATurnedBoxAboveTheGround) {
  agents::RegionGeometry geometry;
  geometry.terrain = {
      .columns = 9, .rows = 9, .heights = std::vector<float>(81, 25)};
  geometry.shapes = {
      {.triangles = {{Vec3{1, 1, 26}, Vec3{4, 5, 26}, Vec3{4, 5, 28}}}}};
  const page::Map map =
      DrawMap({.mesh = *agents::NavMesh::Build(geometry)}, /*entities=*/{});

  EXPECT_EQ(map.ground().heights_cm(0), 500);
  ASSERT_EQ(map.fixtures_size(), 1);
  const page::Fixture& wall = map.fixtures(0);
  EXPECT_THAT(wall.triangles_cm(), testing::ElementsAre(100, 100, 100, 400, 500,
                                                        100, 400, 500, 300));
  EXPECT_NEAR(wall.box().length(), 5, 1e-4);
  EXPECT_NEAR(wall.box().width(), 0, 1e-4);
  EXPECT_NEAR(wall.box().z(), 1, 1e-4);
}

}  // namespace
}  // namespace agora::bridge

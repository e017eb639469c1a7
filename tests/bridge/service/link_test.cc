#include "bridge/service/link.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bridge/service/validation.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/bridge/service/fakes.h"
#include "tests/support/status_matchers.h"

namespace agora::bridge {
namespace {

using ::testing::Optional;
using ::testing::SizeIs;
using ::testing::StartsWith;

v1::ConnectRequest Removal(int sequence) {
  return Request(absl::StrCat("report { sequence: ", sequence,
                              " observations { removed { id: 'w' } } }"));
}

std::vector<v1::Command> Speeches(int first_id, size_t count, size_t bytes) {
  std::vector<v1::Command> commands(count);
  for (v1::Command& command : commands) {
    command.set_id(first_id++);
    command.mutable_say()->set_text(std::string(bytes, 'a'));
  }
  return commands;
}

class LinkTest : public testing::Test {
 protected:
  LinkTest() {
    wire_.link = std::make_shared<Link>(
        &wire_, &scheduler_,
        [this](const v1::Hello&, const std::shared_ptr<Link>& link) {
          ++admissions_;
          link->Accept("Hamlet", {});
          return absl::OkStatus();
        });
    wire_.link->Start();
  }

  void Open() {
    wire_.Deliver(Hello("Here"));
    wire_.Drain();
    wire_.Deliver(FirstReport());
    ASSERT_TRUE(wire_.link->TakeReport());
  }

  ManualScheduler scheduler_;
  FakeWire wire_;
  int admissions_ = 0;
};

TEST_F(LinkTest, AnswersHelloWithWelcome) {
  wire_.Deliver(Hello("Here"));
  ASSERT_THAT(wire_.written, SizeIs(1));
  EXPECT_EQ(wire_.written[0].welcome().protocol_version(), 1);
  EXPECT_EQ(wire_.written[0].welcome().scenario(), "Hamlet");
}

std::vector<v1::Command> Hammering() {
  std::vector<v1::Command> commands(1);
  commands[0].mutable_animate()->set_name("hammer");
  return commands;
}

TEST_F(LinkTest, GivesItsMotionsToABodyThatTakesThem) {
  v1::ConnectRequest hello = Hello("Here");
  hello.mutable_hello()->set_takes_motions(true);
  wire_.Deliver(hello);
  wire_.link->Send(Hammering());
  wire_.Drain();
  EXPECT_GT(wire_.written.at(0).welcome().motions_size(), 0);
  EXPECT_EQ(wire_.commands().at(0).animate().name(), "hammer");
}

TEST_F(LinkTest, GivesStandInsToAnyOtherBody) {
  Open();
  wire_.link->Send(Hammering());
  wire_.Drain();
  EXPECT_EQ(wire_.written.at(0).welcome().motions_size(), 0);
  EXPECT_EQ(wire_.commands().at(0).animate().name(), "sword_strike_r");
}

TEST_F(LinkTest, RefusesAnotherProtocolVersion) {
  wire_.Deliver(Request("hello { protocol_version: 2 region: 'Here' }"));
  ASSERT_THAT(wire_.closed, Optional(FailsWith("hello.protocol_version")));
  EXPECT_TRUE(absl::IsFailedPrecondition(*wire_.closed));
  EXPECT_EQ(admissions_, 0);
}

TEST_F(LinkTest, RefusesRegionWithoutName) {
  wire_.Deliver(Hello(" "));
  EXPECT_THAT(wire_.closed, Optional(FailsWith("hello.region")));
}

TEST_F(LinkTest, RefusesReportBeforeHello) {
  wire_.Deliver(FirstReport());
  EXPECT_THAT(wire_.closed, Optional(FailsWith("hello: expected before")));
}

TEST_F(LinkTest, RefusesEmptyMessage) {
  wire_.Deliver({});
  EXPECT_THAT(wire_.closed, Optional(FailsWith("expected hello or report")));
}

TEST_F(LinkTest, RefusesChangesBeforeTheSnapshot) {
  wire_.Deliver(Hello("Here"));
  wire_.Deliver(Request("report {}"));
  EXPECT_FALSE(wire_.closed);
  wire_.Deliver(Removal(1));
  EXPECT_THAT(wire_.closed, Optional(FailsWith("expected a snapshot")));
}

TEST_F(LinkTest, IgnoresRepeatedHelloButNotAnotherOne) {
  Open();
  wire_.Deliver(Hello("Here"));
  EXPECT_FALSE(wire_.closed);
  EXPECT_EQ(admissions_, 1);
  wire_.Deliver(Hello("Elsewhere"));
  EXPECT_THAT(wire_.closed, Optional(FailsWith("hello: differs")));
}

TEST_F(LinkTest, IgnoresRepeatedReports) {
  Open();
  wire_.Deliver(Removal(2));
  EXPECT_TRUE(wire_.link->TakeReport());
  wire_.Deliver(Removal(2));
  wire_.Deliver(FirstReport());
  EXPECT_FALSE(wire_.link->TakeReport());
  wire_.Deliver(Removal(3));
  EXPECT_TRUE(wire_.link->TakeReport());
}

TEST_F(LinkTest, WaitsForSlowRegionWithoutBlamingTheBody) {
  Open();
  wire_.Deliver(Removal(2));
  scheduler_.RunFor(absl::Minutes(1));
  EXPECT_FALSE(wire_.reading);
  EXPECT_FALSE(wire_.closed);

  EXPECT_TRUE(wire_.link->TakeReport());
  EXPECT_TRUE(wire_.reading);
}

TEST_F(LinkTest, KeepsReportThatCameJustBeforeTheEnd) {
  Open();
  wire_.Deliver(Removal(2));
  wire_.link->End(absl::OkStatus());
  EXPECT_TRUE(wire_.link->TakeReport());
}

TEST_F(LinkTest, ExchangesHeartbeatsEveryTwoSeconds) {
  Open();
  for (int i = 0; i < 30; ++i) {
    wire_.written.clear();
    scheduler_.RunFor(absl::Seconds(2));
    ASSERT_THAT(wire_.written, SizeIs(1));
    EXPECT_TRUE(wire_.written[0].has_orders());
    wire_.Drain();
    wire_.Deliver(Request("report {}"));
  }
  EXPECT_FALSE(wire_.closed);
}

TEST_F(LinkTest, DropsBodyAfterEightSilentSeconds) {
  Open();
  scheduler_.RunFor(absl::Seconds(7.9));
  EXPECT_FALSE(wire_.closed);
  scheduler_.RunFor(absl::Seconds(0.2));
  ASSERT_THAT(wire_.closed, Optional(FailsWith("silent for 8s")));
  EXPECT_TRUE(absl::IsDeadlineExceeded(*wire_.closed));
}

TEST_F(LinkTest, DropsBodyThatNeverSaysHello) {
  scheduler_.RunFor(absl::Seconds(8.1));
  EXPECT_THAT(wire_.closed, Optional(FailsWith("silent")));
  EXPECT_THAT(wire_.written, SizeIs(0));
}

TEST_F(LinkTest, SendsBacklogInOrderAndInMessagesThatClientsTake) {
  Open();
  wire_.link->Send(Speeches(1, 1, 10));
  wire_.link->Send(Speeches(2, 5000, 1000));
  wire_.Drain();

  const std::vector<v1::Command> sent = wire_.commands();
  ASSERT_EQ(sent.size(), 5001);
  for (size_t i = 0; i < sent.size(); ++i) ASSERT_EQ(sent[i].id(), i + 1);
  for (const v1::ConnectResponse& message : wire_.written) {
    EXPECT_LT(message.ByteSizeLong(), 4 << 20);
  }
}

TEST_F(LinkTest, DropsBodyThatStopsReading) {
  Open();
  wire_.link->Send(Speeches(1, 1, 0));
  wire_.link->Send(Speeches(2, Link::kMaxUnsentCommands, 0));
  EXPECT_FALSE(wire_.closed);
  wire_.link->Send(Speeches(1'000'000, 1, 0));
  ASSERT_THAT(wire_.closed, Optional(FailsWith("commands unread")));
  EXPECT_TRUE(absl::IsResourceExhausted(*wire_.closed));
}

TEST_F(LinkTest, LeavesTheWireAloneOnceEnded) {
  Open();
  wire_.link->End(absl::AbortedError("replaced"));
  wire_.link->End(absl::OkStatus());
  wire_.Deliver(Removal(2));
  wire_.link->Send(Speeches(1, 1, 10));
  scheduler_.RunFor(absl::Minutes(1));

  EXPECT_FALSE(wire_.link->TakeReport());
  EXPECT_THAT(wire_.written, SizeIs(1));
  EXPECT_THAT(wire_.link->ending(), Optional(FailsWith("replaced")));
}

TEST_F(LinkTest, EndsOnMalformedReport) {
  Open();
  wire_.Deliver(Request("report { observations { sun { hour: 3 } } }"));
  EXPECT_THAT(wire_.closed, Optional(FailsWith("report.sequence")));
  EXPECT_FALSE(wire_.link->TakeReport());
}

TEST(ValidationTest, NamesTheMalformedField) {
  const std::string object = "id: 'a' type: ENTITY_TYPE_OBJECT ";
  const std::pair<std::string, std::string> cases[] = {
      {"", "what"},
      {"entity { type: ENTITY_TYPE_NPC }", "entity.id"},
      {"entity { id: '" + std::string(257, 'a') + "' }", "entity.id"},
      {"entity { id: 'a' }", "entity.type"},
      {"entity { id: 'a' type: 99 }", "entity.type"},
      {"entity { " + object + "position { x: nan } }", "entity.position.x"},
      {"entity { " + object + "position { z: 1e300 } }", "entity.position.z"},
      {"entity { " + object + "heading_radians: inf }",
       "entity.heading_radians"},
      {"entity { " + object + "size { y: -1 } }", "entity.size.y"},
      {"entity { " + object + "spots {} }", "entity.spots[0].name"},
      {"snapshot { entities { " + object + "} entities { " + object +
           "spots { name: 's' position { y: -inf } } } }",
       "snapshot.entities[1].spots[0].position.y"},
      {"moved { position {} }", "moved.id"},
      {"moved { id: 'a' }", "moved.position"},
      {"moved { id: 'a' position { y: nan } }", "moved.position.y"},
      {"removed {}", "removed.id"},
      {"chat { text: 'hello' }", "chat.speaker_id"},
      {"chat { speaker_id: 'a' volume: 9 }", "chat.volume"},
      {"result { command_id: 1 }", "result.outcome"},
      {"sun { hour: 25 }", "sun.hour"},
      {"sun { hour: nan }", "sun.hour"},
  };
  for (const auto& [observation, field] : cases) {
    const absl::Status status = Validate(
        Request(absl::StrCat("report { sequence: 1 observations { sun {} } ",
                             "observations {", observation, "} }"))
            .report(),
        /*region_size=*/{});
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << observation;
    EXPECT_THAT(std::string(status.message()),
                StartsWith(absl::StrCat("report.observations[1].", field,
                                        ": expected")));
  }
}

}  // namespace
}  // namespace agora::bridge

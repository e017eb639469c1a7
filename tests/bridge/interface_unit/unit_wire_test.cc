#include "bridge/interface_unit/unit_wire.h"

#include <deque>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "agora/v1/inspector.pb.h"
#include "base/random.h"
#include "gmock/gmock.h"
#include "google/protobuf/util/json_util.h"
#include "tests/bridge/service/fakes.h"
#include "tests/support/status_matchers.h"

namespace agora::bridge {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr char kUrl[] = "http://sim.invalid/lslhttp/a/";

// The unit's half of unit.proto.
class ModelUnit {
 public:
  ModelUnit() {
    *outbox_.emplace_back().mutable_hello() = Hello("Yard").hello();
    *outbox_.emplace_back().mutable_report() = FirstReport().report();
  }

  void Receive(const std::string& piece) {
    const size_t end = piece.find(';');
    const std::vector<std::string> heading =
        absl::StrSplit(piece.substr(0, end), '|');
    for (; taken_ < std::stoul(heading.at(1)); ++taken_) outbox_.pop_front();
    const size_t offset = std::stoul(heading.at(2));
    ASSERT_LE(offset, text_.size());
    text_ += std::string(
        absl::ClippedSubstr(piece, end + 1 + text_.size() - offset));

    for (size_t stop = 0; (stop = text_.find(';', obeyed_)) != text_.npos;
         obeyed_ = stop + 1) {
      if (obeyed_ > 0) Obey(text_.substr(obeyed_, stop - obeyed_));
    }
  }

  v1::UnitBatch Batch() const {
    v1::UnitBatch batch;
    batch.set_link("link-1");
    batch.set_url(url);
    batch.set_first(taken_);
    batch.set_received(text_.size());
    batch.mutable_messages()->Add(outbox_.begin(), outbox_.end());
    return batch;
  }

  std::string Json() const {
    std::string json;
    google::protobuf::util::MessageToJsonString(Batch(), &json);
    return json;
  }

  std::string url = kUrl;
  std::vector<uint64_t> commands;
  std::string last_said;

 private:
  void Obey(const std::string& entry) {
    std::string json;
    v1::Command command;
    ASSERT_TRUE(absl::Base64Unescape(entry, &json));
    ASSERT_TRUE(
        google::protobuf::util::JsonStringToMessage(json, &command).ok());
    commands.push_back(command.id());
    last_said = command.say().text();
    v1::Report& report = *outbox_.emplace_back().mutable_report();
    report.set_sequence(commands.size() + 1);
    v1::CommandResult& result = *report.add_observations()->mutable_result();
    result.set_command_id(command.id());
    result.set_outcome(v1::OUTCOME_DONE);
  }

  std::deque<v1::UnitMessage> outbox_;
  size_t taken_ = 0;
  std::string text_;
  size_t obeyed_ = 0;
};

class UnitWireTest : public testing::Test {
 protected:
  UnitWireTest() {
    wire_->Start(link_);
    EXPECT_OK(Post());
  }

  ~UnitWireTest() override { wire_->Stop(); }

  // Lets time pass, while a region takes the link's reports.
  void Pass(absl::Duration time = absl::ZeroDuration()) {
    scheduler_.RunFor(time);
    while (const std::optional<v1::Report> report = link_->TakeReport()) {
      for (const v1::Observation& seen : report->observations()) {
        if (seen.has_result()) results_.push_back(seen.result().command_id());
      }
      scheduler_.RunFor(absl::ZeroDuration());
    }
  }

  absl::StatusOr<std::string> Post(v1::UnitBatch batch) {
    auto reply =
        wire_->OnPost(std::move(batch), "192.0.2.1", /*secure=*/true, {});
    Pass();
    return reply;
  }

  absl::Status Post() {
    ASSIGN_OR_RETURN(const std::string reply, Post(unit_.Batch()));
    unit_.Receive(reply);
    return absl::OkStatus();
  }

  Push TakePush() {
    EXPECT_THAT(pushes_, SizeIs(1));
    return std::exchange(pushes_, {}).at(0);
  }

  void AnswerPush() {
    const Push push = TakePush();
    unit_.Receive(push.body);
    push.done(unit_.Json());
    Pass();
  }

  void Order(const std::string& text = "Χαῖρε") {
    v1::Command command;
    command.set_id(++last_id_);
    command.mutable_say()->set_text(text);
    link_->Send({command});
    Pass();
  }

  v1::Region Described() const {
    v1::Region region;
    link_->Describe(region);
    return region;
  }

  ManualScheduler scheduler_;
  ModelUnit unit_;
  std::vector<Push> pushes_;
  std::vector<uint64_t> results_;
  uint64_t last_id_ = 0;
  absl::Status survey_status_;
  std::shared_ptr<UnitWire> wire_ = std::make_shared<UnitWire>(
      "link-1", &scheduler_,
      [this](Push push) { pushes_.push_back(std::move(push)); },
      [this](const v1::UnitSurvey&) { return survey_status_; });
  std::shared_ptr<Link> link_ = std::make_shared<Link>(
      wire_.get(), &scheduler_,
      [](const v1::Hello&, const std::shared_ptr<Link>& link) {
        link->Accept("Hamlet", {});
        return absl::OkStatus();
      });
};

TEST_F(UnitWireTest, PushesOneAtATimeAndTakesResultsFromTheAnswer) {
  AnswerPush();
  EXPECT_EQ(Described().delivery(), v1::DELIVERY_PUSH);
  Order();
  Order("[\"");
  Order("{;");
  AnswerPush();
  EXPECT_THAT(results_, ElementsAre(1));
  AnswerPush();
  EXPECT_THAT(results_, ElementsAre(1, 2, 3));
  EXPECT_EQ(unit_.last_said, "{;");
  EXPECT_THAT(pushes_, IsEmpty());
}

TEST_F(UnitWireTest, FallsBackToRepliesFromADeadAddressAndRecovers) {
  AnswerPush();
  Order();
  for (int i = 0; i < UnitWire::kPushAttempts; ++i) {
    EXPECT_EQ(Described().delivery(), v1::DELIVERY_PUSH);
    TakePush().done("");
    Pass(UnitWire::kRetryPause);
  }
  EXPECT_EQ(Described().delivery(), v1::DELIVERY_REPLIES);
  EXPECT_THAT(Described().push_trouble(), HasSubstr("did not acknowledge"));

  for (int second = 0; second < 10; ++second) {
    EXPECT_THAT(pushes_, IsEmpty());
    ASSERT_OK(Post());
    Pass(absl::Seconds(1));
  }
  EXPECT_THAT(results_, ElementsAre(1));
  AnswerPush();
  EXPECT_EQ(Described().delivery(), v1::DELIVERY_PUSH);
  EXPECT_EQ(Described().push_trouble(), "");
}

TEST_F(UnitWireTest, AnAnswerThatTookNothingIsNoAcknowledgement) {
  TakePush().done(unit_.Json());
  Pass();
  EXPECT_THAT(pushes_, IsEmpty());
  EXPECT_EQ(Described().delivery(), v1::DELIVERY_REPLIES);
}

TEST_F(UnitWireTest, OnlyAPostCanChangeTheAddress) {
  unit_.url = "http://other.invalid/lslhttp/b/";
  AnswerPush();
  Order();
  EXPECT_EQ(pushes_.at(0).url, kUrl);
  EXPECT_TRUE(pushes_.at(0).secure);
  ASSERT_OK(Post());
  AnswerPush();
  Order();
  EXPECT_EQ(TakePush().url, unit_.url);
}

TEST_F(UnitWireTest, LosesAndDoublesNothingOverAWireThatDoesBoth) {
  constexpr uint64_t kCommands = 300;
  Random random(8);
  std::vector<std::string> pieces;
  std::vector<v1::UnitBatch> batches;
  const auto pick = [&](const auto& sent) {
    return sent[sent.size() - 1 -
                random.Below(std::min<size_t>(sent.size(), 5))];
  };
  for (int step = 0; step < 5'000 && results_.size() < kCommands; ++step) {
    if (last_id_ < kCommands) Order(std::string(random.Below(1'000), '<'));
    batches.push_back(unit_.Batch());
    pieces.push_back(Post(pick(batches)).value());
    if (!pushes_.empty()) {
      const Push push = TakePush();
      pieces.push_back(push.body);
      push.done(random.Below(2) == 0 ? "" : unit_.Json());
    }
    // The simulator may cut a reply at 2,048 characters.
    unit_.Receive(
        pick(pieces).substr(0, random.Below(2) == 0 ? 2'048 : 20'000));
    Pass(absl::Milliseconds(100));
  }
  std::vector<uint64_t> each_once(kCommands);
  std::iota(each_once.begin(), each_once.end(), 1);
  EXPECT_EQ(unit_.commands, each_once);
  EXPECT_EQ(results_, each_once);
}

TEST_F(UnitWireTest, EmptyBatchesKeepTheLinkAndSilenceEndsIt) {
  for (int i = 0; i < 20; ++i) {
    Pass(absl::Seconds(1));
    ASSERT_OK(Post());
  }
  Pass(Link::kLongestSilence + absl::Seconds(1));
  EXPECT_THAT(Post(), FailsWith("silent"));
}

TEST_F(UnitWireTest, RefusesCountsThatCannotBe) {
  v1::UnitBatch batch = unit_.Batch();
  batch.set_first(9);
  EXPECT_THAT(Post(batch), FailsWith("first: expected at most 2"));
  batch = unit_.Batch();
  batch.set_received(1'000'000);
  EXPECT_THAT(Post(batch), FailsWith("received"));
  EXPECT_OK(Post());
}

TEST_F(UnitWireTest, AcknowledgesAPartOfTheSurveyAtOnce) {
  AnswerPush();
  ASSERT_THAT(pushes_, IsEmpty());
  v1::UnitBatch batch = unit_.Batch();
  batch.add_messages()->mutable_survey();
  ASSERT_OK(Post(batch));
  EXPECT_THAT(TakePush().body, HasSubstr("link-1|3|"));
}

TEST_F(UnitWireTest, TellsTheUnitWhyAMessageEndedTheLink) {
  survey_status_ = absl::InvalidArgumentError("odd");
  v1::UnitBatch batch = unit_.Batch();
  batch.add_messages()->mutable_survey();
  ASSERT_OK(Post(batch));
  EXPECT_THAT(Post(), FailsWith("odd"));
}

TEST_F(UnitWireTest, PushesTheEndOfTheLinkOnce) {
  AnswerPush();
  link_->End(absl::AbortedError("replaced"));
  Pass();
  const Push farewell = TakePush();
  EXPECT_EQ(farewell.body, "link-1!" + absl::Base64Escape("replaced"));
  farewell.done(absl::UnavailableError("status 404"));
  Pass(absl::Minutes(1));
  EXPECT_THAT(pushes_, IsEmpty());
}

TEST_F(UnitWireTest, PushesNothingOnceItHasStopped) {
  AnswerPush();
  wire_->Stop();
  Pass();
  EXPECT_THAT(pushes_, IsEmpty());
}

TEST(ParseBatchTest, TakesWhatAScriptWrites) {
  ASSERT_OK_AND_ASSIGN(
      const v1::UnitBatch batch,
      ParseBatch("{\"link\":\"a-1\",\"later\":1,\"messages\":[{\"report\":{"
                 "\"observations\":[{\"sun\":{\"hour\":9500e-3}},"
                 "{\"chat\":{\"text\":\"a\tb\x01\"}}]}}]}"));
  const v1::Report& report = batch.messages(0).report();
  EXPECT_EQ(report.observations(0).sun().hour(), 9.5);
  EXPECT_EQ(report.observations(1).chat().text(), "a\tb\x01");
}

TEST(ParseBatchTest, RefusesTheRest) {
  EXPECT_THAT(ParseBatch(R"({"link": "a", "first")"), FailsWith("in JSON"));
  EXPECT_THAT(ParseBatch("{\"link\": \"\xff\"}"), FailsWith("in JSON"));
  EXPECT_THAT(ParseBatch("{}"), FailsWith("link: expected"));
  EXPECT_THAT(ParseBatch(R"({"link": "a|b"})"), FailsWith("link: expected"));
}

}  // namespace
}  // namespace agora::bridge

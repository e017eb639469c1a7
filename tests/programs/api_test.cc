// The API of the program itself, with real time and threads.

#include <csignal>
#include <deque>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "agora/v1/bridge.grpc.pb.h"
#include "base/files.h"
#include "grpcpp/create_channel.h"
#include "tests/bridge/grpc/stage.h"
#include "tests/programs/process.h"

namespace agora::bridge {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Property;

using Directing = v1::Director::Stub;
using Inspecting = v1::Inspector::Stub;

bool Eventually(absl::FunctionRef<bool()> holds) {
  const absl::Time deadline = absl::Now() + absl::Minutes(2);
  while (!holds()) {
    if (absl::Now() > deadline) return false;
    absl::SleepFor(absl::Milliseconds(100));
  }
  return true;
}

// `agora serve`, and a channel to it.
struct Service {
  explicit Service(const std::vector<std::string>& words)
      : process([&] {
          std::vector<std::string> command = {"AGORA_GRPC=127.0.0.1:0"};
          command.insert(command.end(), words.begin(), words.end());
          return command;
        }()) {}

  template <typename Stub, typename Request, typename Response>
  Response Call(grpc::Status (Stub::*method)(grpc::ClientContext*,
                                             const Request&, Response*),
                const std::string& text = "") {
    Request request;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &request));
    grpc::ClientContext context;
    context.set_deadline(absl::ToChronoTime(absl::Now() + absl::Minutes(2)));
    Response response;
    const grpc::Status status =
        (Stub(channel).*method)(&context, request, &response);
    EXPECT_TRUE(status.ok()) << status.error_message();
    return response;
  }

  v1::Region Region(int index = 0) {
    return Call(&Inspecting::ListRegions).regions(index);
  }

  Process process;
  std::string address = AwaitAddress(process);
  std::shared_ptr<grpc::Channel> channel =
      grpc::CreateChannel(address, grpc::InsecureChannelCredentials());
};

// A body that spawns NPCs and does nothing else, on a thread of its own.
class Puppeteer {
 public:
  Puppeteer(const Service& service, const std::string& region)
      : stream_(v1::Bridge::Stub(service.channel).Connect(&context_)) {
    v1::ConnectResponse response;
    stream_->Write(Hello(region));
    stream_->Read(&response);
    scenario_ = response.welcome().scenario();
    stream_->Write(FirstReport());
    thread_ = std::thread([this] { Serve(); });
  }

  ~Puppeteer() {
    context_.TryCancel();
    thread_.join();
  }

  const std::string& scenario() const { return scenario_; }

 private:
  void Serve() {
    int sequence = 1;
    for (v1::ConnectResponse response; stream_->Read(&response);) {
      stream_->Write(Request("report {}"));
      for (const v1::Command& command : response.orders().commands()) {
        if (command.has_spawn()) stream_->Write(Spawned(command, ++sequence));
      }
    }
  }

  grpc::ClientContext context_;
  std::unique_ptr<
      grpc::ClientReaderWriter<v1::ConnectRequest, v1::ConnectResponse>>
      stream_;
  std::string scenario_;
  std::thread thread_;
};

// A command of the manual, and what it says that the output holds.
struct Example {
  std::string command;
  std::vector<std::string> outputs;
};

std::vector<Example> ExamplesIn(const std::string& page) {
  std::vector<Example> examples;
  const std::string text = absl::StrReplaceAll(page, {{"\\\n", ""}});
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::StartsWith(line, "grpcurl ")) {
      examples.push_back({std::string(line)});
    } else if (absl::ConsumePrefix(&line, "# → ")) {
      examples.back().outputs.emplace_back(line);
    }
  }
  return examples;
}

TEST(ManualTest, HasAnExampleOfEachCall) {
  const std::string page = ReadFile("docs/api.md").value();
  for (const auto* request :
       {v1::QueryRequest::descriptor(), v1::TalkRequest::descriptor()}) {
    const auto& service = *request->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      EXPECT_THAT(ExamplesIn(page),
                  testing::Contains(testing::Field(
                      &Example::command,
                      HasSubstr(absl::StrCat(service.full_name(), "/",
                                             service.method(i)->name())))));
    }
  }
}

TEST(ManualTest, ExamplesWorkAsPrinted) {
  if (Process({"grpcurl", "-version"}).Wait().exit_code != 0) {
    GTEST_SKIP() << "grpcurl is not on PATH";
  }
  const Service service(
      {AGORA_BINARY, "serve", "scenarios/agora", "--embedded"});
  for (const Example& example : ExamplesIn(ReadFile("docs/api.md").value())) {
    const Process::Result result =
        Process({"sh", "-c",
                 absl::StrReplaceAll(example.command,
                                     {{"127.0.0.1:50051", service.address}})})
            .Wait();
    SCOPED_TRACE(example.command);
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.err, "");
    for (const std::string& output : example.outputs) {
      EXPECT_THAT(result.out, HasSubstr(output));
    }
  }
}

TEST(ServiceTest, EachRegionRunsAndReloadsItsOwnScenario) {
  const Smithy smithy;
  const std::string folder = smithy.path().string();
  Service service(
      {"AGORA_REGION_SCENARIO=Old Town=" + folder + ";EMBEDDED=" + folder,
       AGORA_BINARY, "serve", "tests/bridge/hamlet", "--embedded"});
  const Puppeteer harbour(service, "Harbour");
  const Puppeteer town(service, "old town");
  EXPECT_EQ(harbour.scenario(), "Hamlet");
  EXPECT_EQ(town.scenario(), "Smithy");

  smithy.Edit("scenario.toml", "Smithy", "Forge");
  service.Call(&Directing::Reload, "region: 'Old Town'");
  EXPECT_EQ(service.Region(0).scenario(), "Forge");
  EXPECT_EQ(service.Region(1).revision(), 0);
  EXPECT_EQ(service.Region(2).scenario(), "Forge");
}

TEST(ServiceTest, BadRegionScenarioIsRefusedAtTheStart) {
  const auto error = [](const std::string& value) {
    return Process({AGORA_BINARY, "serve", "--region-scenario", value,
                    "tests/bridge/hamlet", "--grpc", "127.0.0.1:0"})
        .Wait()
        .err;
  };
  EXPECT_THAT(error("Harbour"), HasSubstr("expected REGION=FOLDER"));
  EXPECT_THAT(error("Harbour=nowhere"), HasSubstr("nowhere/scenario.toml"));
  EXPECT_THAT(error("A=x;a=y"), HasSubstr("expected one scenario for 'a'"));
}

TEST(ServiceTest, WatchTakesUpSavedFilesAndReportsBrokenOnes) {
  const Smithy smithy;
  Service service({AGORA_BINARY, "serve", smithy.path(), "--embedded",
                   "--watch", "--data", smithy.path() / "data"});
  smithy.Edit("scenario.toml", "hourly", "huorly");
  EXPECT_TRUE(Eventually([&] {
    return absl::StrContains(service.Region().scenario_error(), "huorly");
  }));
  smithy.Edit("scenario.toml", "huorly", "hourly");
  EXPECT_TRUE(Eventually([&] { return service.Region().revision() == 1; }));

  smithy.Edit("bots/plain/plain.aiml", "Good day", "Good eve");
  EXPECT_TRUE(Eventually([&] { return service.Region().revision() == 2; }));
  EXPECT_EQ(
      service.Call(&Directing::Talk, "agent: 'Bob' visitor: 'Z' text: 'hello'")
          .reply(),
      "Good eve.");
}

TEST(ServiceTest, WhatTheDirectorDidSurvivesAKill) {
  const Smithy smithy;
  const std::vector<std::string> command = {
      AGORA_BINARY, "serve",  smithy.path(),
      "--embedded", "--data", smithy.path() / "data"};
  Service first(command);
  first.Call(&Directing::SpawnAgent,
             "name: 'Dora' role: 'smith' display_name: 'Dora Lee'");
  first.Call(&Directing::RemoveAgent, "name: 'Ann'");
  first.Call(&Directing::Talk, "agent: 'Bob' visitor: 'Zoe' text: 'Why?'");
  first.Call(&Directing::SetClock,
             "opening_hours { from_hour: 9 to_hour: 10 }");
  first.Call(&Directing::Pause);
  first.process.Signal(SIGKILL);
  first.process.Wait();

  Service second(command);
  EXPECT_THAT(second.Call(&Inspecting::ListAgents).agents(),
              ElementsAre(Property(&v1::Agent::display_name, "Bob"),
                          Property(&v1::Agent::display_name, "Cy"),
                          Property(&v1::Agent::display_name, "Dora Lee")));
  EXPECT_EQ(second.Call(&Inspecting::GetAgent, "name: 'Dora'").role(), "smith");
  EXPECT_EQ(second.Call(&Inspecting::ListUnansweredQuestions).questions_size(),
            1);
  EXPECT_TRUE(second.Region().paused());
  EXPECT_EQ(second.Region().opening_hours().to_hour(), 10);
}

TEST(ServiceTest, WatcherThatStopsReadingIsDropped) {
  const Smithy smithy;
  smithy.Edit("scenario.toml", "roles.villager = {",
              "roles.villager = { idle = 'Sing()',");
  smithy.Edit("smithy.pdl", "La la la.", std::string(900, 'a'));
  Service service({AGORA_BINARY, "serve", smithy.path(), "--embedded"});
  grpc::ClientContext context;
  context.set_deadline(absl::ToChronoTime(absl::Now() + absl::Minutes(5)));
  const auto watch = Inspecting(service.channel).WatchEvents(&context, {});
  watch->WaitForInitialMetadata();

  // Enough events to fill the transport's buffers, and then the backlog.
  for (int i = 0; i < 6; ++i) service.Call(&Directing::Step, "seconds: 600");
  for (v1::WatchEventsResponse response; watch->Read(&response);) {
  }
  EXPECT_EQ(watch->Finish().error_code(), grpc::RESOURCE_EXHAUSTED);
}

TEST(ServiceTest, RunawayPlansAndFaultsStopNoOtherRegion) {
  // Ten times a second, each agent tries more facts than a core can in as long.
  const Smithy runaway;
  runaway.Edit("scenario.toml", "roles.villager = {",
               "roles.villager = { idle = 'Brood()',");
  runaway.Write("brood.pdl", R"(action Brood() { plan { while 1 < 2 {
    if Role([a], [r]), Role([b], [s]), Role([c], [t]), [a](money) < 0 { wait 1 }
    wait 0
  } } })");
  std::string crowd = "[cast]";
  for (int i = 0; i < 32; ++i) {
    absl::StrAppend(&crowd, "\nB", i, " = { role = 'villager', sex = 'male' }");
  }
  runaway.Edit("scenario.toml", "[cast]", crowd);
  Service service({AGORA_BINARY, "serve", runaway.path(), "--region-scenario",
                   "Calm=tests/bridge/hamlet", "--data",
                   runaway.path() / "data"});
  // More of them than the service has threads.
  std::deque<Puppeteer> mad;
  while (mad.size() < std::thread::hardware_concurrency() + 5) {
    mad.emplace_back(service, absl::StrCat("Mad ", mad.size()));
  }
  const Puppeteer calm(service, "Calm");

  grpc::ClientContext context;
  const auto faulty = v1::Bridge::Stub(service.channel).Connect(&context);
  faulty->Write(Hello("Wrong"));
  faulty->Write(Request("report { sequence: 1 observations { moved {} } }"));
  for (v1::ConnectResponse response; faulty->Read(&response);) {
  }
  EXPECT_EQ(faulty->Finish().error_code(), grpc::INVALID_ARGUMENT);

  EXPECT_TRUE(Eventually([&] { return service.Region(0).time() > 10; }));
  EXPECT_LT(service.Region(1).time(), service.Region(0).time() / 2)
      << "the plans are not heavy enough to test anything";
  service.Call(&Directing::AssignGoal,
               "region: 'Calm' agent: 'Bob' goal: 'Sing()'");
  EXPECT_TRUE(Eventually([&] {
    return absl::StrContains(
        service.Call(&Inspecting::Explain, "region: 'Calm' agent: 'Bob'")
            .text(),
        "Outcome: done");
  }));
  EXPECT_TRUE(service.Region(0).linked());
}

}  // namespace
}  // namespace agora::bridge

// Tokens, TLS, limits and the log of the real `agora serve`.

#include <httplib.h>

#include <chrono>
#include <csignal>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "agora/v1/bridge.grpc.pb.h"
#include "agora/v1/director.grpc.pb.h"
#include "base/files.h"
#include "bridge/service/log.h"
#include "gmock/gmock.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/bridge/access/some_tokens.h"
#include "tests/bridge/hamlet.h"
#include "tests/bridge/service/fakes.h"
#include "tests/programs/process.h"
#include "tests/support/scratch_folder.h"

namespace agora::bridge {
namespace {

using Words = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr char kListAgents[] = "/agora.v1.Inspector/ListAgents";
constexpr std::chrono::milliseconds kPatience = std::chrono::minutes(2);

Words Lines(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

// The variables that give a command SomeTokens().
Words TokenVariables() {
  Words variables;
  for (const auto& [right, token] : SomeTokens()) {
    variables.push_back(absl::StrCat(
        "AGORA_", absl::AsciiStrToUpper(NameOf(right)), "_TOKEN=", token));
  }
  return variables;
}

Words Command(Words variables, const Words& arguments) {
  variables.emplace_back(AGORA_BINARY);
  variables.insert(variables.end(), arguments.begin(), arguments.end());
  return variables;
}

void Prepare(grpc::ClientContext& context, const std::string& authorization,
             std::chrono::milliseconds patience = kPatience) {
  context.set_deadline(std::chrono::system_clock::now() + patience);
  if (!authorization.empty())
    context.AddMetadata("authorization", authorization);
}

class ServedTest : public testing::Test {
 protected:
  void Serve(Words variables, Words flags = {}) {
    flags.insert(flags.begin(), {"serve", kHamlet, "--embedded", "--grpc",
                                 kAnyPort, "--http", kAnyPort});
    service_.emplace(Command(std::move(variables), flags));
    grpc_ = WordAfter(service_->AwaitLine("serving "), " on ");
    url_ = WordAfter(service_->AwaitLine("the page is at "), " is at ");
    url_.pop_back();
    channel_ = grpc::CreateChannel(grpc_, grpc::InsecureChannelCredentials());
  }

  // Writes NAME.crt and NAME.key as the manual does, and returns NAME's path.
  std::string MakeCertificate(const std::string& name) {
    const std::string path = folder_.path() / name;
    const Process::Result made =
        Process({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
                 "-keyout", path + ".key", "-out", path + ".crt", "-subj",
                 "/CN=agora", "-addext", "subjectAltName=IP:127.0.0.1"})
            .Wait();
    EXPECT_EQ(made.exit_code, 0) << made.err;
    return path;
  }

  // Sends one message to a method of any kind, and awaits the end of the call.
  grpc::Status Call(const std::string& method, const std::string& authorization,
                    const std::string& message = "",
                    std::chrono::milliseconds patience = kPatience) {
    grpc::ClientContext context;
    Prepare(context, authorization, patience);
    const grpc::Slice bytes(message);
    grpc::CompletionQueue queue;
    const auto call = grpc::GenericStub(channel_).PrepareUnaryCall(
        &context, method, grpc::ByteBuffer(&bytes, 1), &queue);
    call->StartCall();
    grpc::ByteBuffer response;
    grpc::Status status;
    call->Finish(&response, &status, nullptr);
    void* tag = nullptr;
    bool ok = false;
    queue.Next(&tag, &ok);
    return status;
  }

  httplib::Client Http(const std::string& authorization) const {
    httplib::Client client(url_);
    client.set_read_timeout(kPatience);
    client.set_default_headers({{"Authorization", authorization}});
    client.set_ca_cert_path(folder_.path() / "agora.crt");
    return client;
  }

  // The status and the body.
  std::string Post(const std::string& call, const std::string& authorization,
                   const std::string& json = "") const {
    const auto result =
        Http(authorization).Post("/v1/" + call, json, "text/plain");
    return result ? absl::StrCat(result->status, " ", result->body)
                  : "no reply";
  }

  // What reflection lists: the services, or the methods of one.
  Words Reflect(const std::string& service = "") const {
    Words command = {"grpcurl", "-plaintext",
                     "-H",      "authorization: " + Bearer(Right::kRegion),
                     grpc_,     "list"};
    if (!service.empty()) command.push_back(service);
    return Lines(Process(command).Wait().out);
  }

  void ExpectOpenOnlyTo(const std::vector<Right>& rights,
                        const std::string& method) {
    SCOPED_TRACE(method);
    EXPECT_EQ(Call(method, "").error_code(), grpc::UNAUTHENTICATED);
    EXPECT_EQ(Call(method, "Bearer open-sesame-for-nobody").error_code(),
              grpc::UNAUTHENTICATED);
    for (const Right right : kTokenRights) {
      if (testing::Value(rights, Contains(right))) {
        // A stream that is admitted may never end.
        EXPECT_THAT(
            Call(method, Bearer(right), "", std::chrono::milliseconds(300))
                .error_code(),
            Not(AnyOf(grpc::UNAUTHENTICATED, grpc::PERMISSION_DENIED)));
      } else {
        EXPECT_EQ(Call(method, Bearer(right)).error_code(),
                  grpc::PERMISSION_DENIED);
      }
    }
  }

  std::string StopAndReadLog() {
    service_->Signal(SIGTERM);
    const Process::Result result = service_->Wait();
    EXPECT_EQ(result.exit_code, 0);
    return result.err;
  }

  const ScratchFolder folder_;
  std::optional<Process> service_;
  std::string grpc_;
  std::string url_;
  std::shared_ptr<grpc::Channel> channel_;

 private:
  // In a line of text or of JSON.
  static std::string WordAfter(const std::string& line,
                               const std::string& mark) {
    const size_t start = line.find(mark) + mark.size();
    return line.substr(start, line.find_first_of("\"\n", start) - start);
  }
};

TEST_F(ServedTest, EveryMethodThatReflectionListsIsGuarded) {
  if (Process({"grpcurl", "-version"}).Wait().exit_code != 0) {
    GTEST_SKIP() << "grpcurl is not on PATH";
  }
  Serve(TokenVariables());
  Words seen;
  for (const std::string& service : Reflect()) {
    if (service == "grpc.health.v1.Health") continue;
    std::vector<Right> rights = {Right::kDirector};
    if (service == "agora.v1.Bridge") rights = {Right::kRegion};
    if (service == "agora.v1.Mind") rights.push_back(Right::kMind);
    if (service.starts_with("grpc.reflection.")) {
      rights.assign(kTokenRights.begin(), kTokenRights.end());
      std::erase(rights, Right::kVisitor);
    }
    for (const std::string& method : Reflect(service)) {
      seen.push_back(method.substr(service.size() + 1));
      std::vector<Right> allowed = rights;
      if (service == "agora.v1.Inspector" &&
          seen.back() != "ListUnansweredQuestions") {
        allowed.push_back(Right::kReader);
      }
      ExpectOpenOnlyTo(allowed, absl::StrCat("/", service, "/", seen.back()));
    }
  }
  EXPECT_THAT(seen, IsSupersetOf({"Connect", "WatchEvents", "Talk", "Embody",
                                  "ServerReflectionInfo"}));
  EXPECT_EQ(Agora({"health", "--grpc", grpc_}).out, "serving\n");
}

TEST_F(ServedTest, EveryCallOfTheDirectorIsOfferedAsJsonToADirectorOnly) {
  Serve(TokenVariables());
  const auto* director = v1::TalkRequest::descriptor()->file()->service(0);
  for (int i = 0; i < director->method_count(); ++i) {
    const std::string call = "Director/" + director->method(i)->name();
    EXPECT_THAT(Post(call, ""), StartsWith("401")) << call;
    EXPECT_THAT(Post(call, Bearer(Right::kReader)), StartsWith("403")) << call;
    EXPECT_THAT(Post(call, Bearer(Right::kDirector), "{\"bad\": 1}"),
                AllOf(StartsWith("400"), HasSubstr("bad: Cannot find field")));
  }
  EXPECT_THAT(Post("Inspector/ListAgents", Bearer(Right::kRegion)),
              StartsWith("403"));
  EXPECT_THAT(Post("Bridge/Connect", Bearer(Right::kRegion)),
              StartsWith("404"));
  EXPECT_EQ(Http("").Get("/metrics")->status, 401);
  EXPECT_THAT(
      Http(Bearer(Right::kReader)).Get("/metrics")->body,
      HasSubstr(R"(_total{right="reader",verdict="permission_denied"} 1)"));
}

TEST_F(ServedTest, JsonCallsAnswerAsGrpcDoes) {
  Serve({});
  EXPECT_EQ(Post("Director/Talk", "",
                 "\xEF\xBB\xBF{\"agent\": \"Ann\",\r\n\t\"visitor\": \"Ζωή\", "
                 "\"text\": \"Hello\"}\r\n"),
            R"(200 {"reply":"Good day.","outcome":"OUTCOME_ANSWERED",)"
            R"("source":"bots/villager/greetings.aiml:3"})");
  EXPECT_THAT(Post("Inspector/ListAgents", ""),
              AllOf(StartsWith("200"), HasSubstr(R"("displayName":"Bob")")));
  EXPECT_THAT(Post("Inspector/GetAgent", "", R"({"name": "Zed"})"),
              StartsWith(R"(404 {"code":"NOT_FOUND","message":"name:)"));
  for (const std::string& json :
       Words{"{", "[]", "name=Ann", "{\"name\": \"\xE9\"}",
             std::string(100'000, '[')}) {
    EXPECT_THAT(Post("Inspector/GetAgent", "", json), StartsWith("400"));
  }
}

TEST_F(ServedTest, RateCountsCallsButNotAStreamsMessages) {
  Serve({"AGORA_MAX_RATE=1"});
  v1::Bridge::Stub bridge(channel_);
  grpc::ClientContext context;
  Prepare(context, "");
  const auto link = bridge.Connect(&context);
  for (int i = 0; i < 100; ++i) EXPECT_TRUE(link->Write(Hello("Here")));
  link->WritesDone();
  for (v1::ConnectResponse response; link->Read(&response);) {
  }
  EXPECT_TRUE(link->Finish().ok());

  grpc::Status status;
  for (int i = 0; i < 100 && status.ok(); ++i)
    status = Call("/agora.v1.Inspector/ListRegions", "");
  EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_THAT(status.error_message(), HasSubstr("--max-rate"));
  EXPECT_EQ(Agora({"health", "--grpc", grpc_}).exit_code, 0);
}

TEST_F(ServedTest, MessageOverTheLimitIsRefused) {
  Serve({});
  v1::TalkRequest request;
  request.set_text(std::string(4 << 20, 'a'));
  const grpc::Status status =
      Call("/agora.v1.Director/Talk", "", request.SerializeAsString());
  EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_THAT(status.error_message(), HasSubstr("4194304"));
  EXPECT_TRUE(Call(kListAgents, "").ok());
}

TEST_F(ServedTest, BothPortsSpeakTlsAndNothingElse) {
  const std::string own = MakeCertificate("agora");
  Serve(TokenVariables(),
        {"--tls-cert", own + ".crt", "--tls-key", own + ".key"});
  const std::string reader = Bearer(Right::kReader);
  EXPECT_EQ(Call(kListAgents, reader).error_code(), grpc::UNAVAILABLE);
  channel_ = grpc::CreateChannel(
      grpc_, grpc::SslCredentials({.pem_root_certs = *ReadFile(own + ".crt")}));
  EXPECT_TRUE(Call(kListAgents, reader).ok());
  EXPECT_EQ(Call(kListAgents, "").error_code(), grpc::UNAUTHENTICATED);
  EXPECT_EQ(
      Agora({"health", "--grpc", grpc_}, {"AGORA_TLS_CERT=" + own + ".crt"})
          .out,
      "serving\n");

  ASSERT_THAT(url_, StartsWith("https://"));
  EXPECT_THAT(Post("Inspector/ListAgents", reader), StartsWith("200"));
  EXPECT_THAT(Post("Inspector/ListAgents", ""), StartsWith("401"));
  url_.replace(0, 5, "http");
  EXPECT_EQ(Post("Inspector/ListAgents", reader), "no reply");
  EXPECT_THAT(StopAndReadLog(), Not(HasSubstr("warning")));
}

TEST_F(ServedTest, UnsafeOrBrokenSettingStopsTheStartInOneLine) {
  const std::string own = MakeCertificate("agora");
  const std::string other = MakeCertificate("other");
  Serve({});
  const std::pair<Words, std::string> cases[] = {
      {{"--grpc=0.0.0.0:0", "--no-save"}, "needs tokens"},
      {{"--http=0.0.0.0:0", "--no-save"}, "needs tokens"},
      {{"--http=8080"}, "--http: expected HOST:PORT"},
      {{"--grpc", grpc_}, "the port is in use"},
      {{"--http", grpc_}, "the port is in use"},
      {{"--reader-token=sesame"}, "--reader-token: expected a token"},
      {{"--tls-cert", own + ".crt"}, "both or neither"},
      {{"--tls-cert", own + ".key", "--tls-key", own + ".crt"},
       "agora.key: expected a certificate"},
      {{"--tls-cert", own + ".crt", "--tls-key", other + ".key"},
       "other.key: expected the private key"},
  };
  for (auto [flags, complaint] : cases) {
    flags.insert(flags.begin(), {"serve", kHamlet});
    Process refused(Command({absl::StrCat("AGORA_GRPC=", kAnyPort)}, flags));
    ASSERT_THAT(refused.AwaitLine(""), HasSubstr(complaint));
    EXPECT_EQ(refused.Wait().exit_code, 1);
  }
}

TEST_F(ServedTest, TokenCommandPrintsWhatTheServiceAsksFor) {
  const std::string data = "AGORA_DATA=" + folder_.path().string();
  const Process::Result first = Agora({"token", "--http=0.0.0.0:81"}, {data});
  EXPECT_THAT(first.err, HasSubstr("Made new tokens"));
  Serve({data});
  EXPECT_EQ(Call(kListAgents, "").error_code(), grpc::UNAUTHENTICATED);

  const Process::Result alone = Agora({"token", "Reader"}, {data});
  EXPECT_EQ(alone.err, "");
  EXPECT_TRUE(Call(kListAgents, "Bearer " + Lines(alone.out).at(0)).ok());
  EXPECT_THAT(first.out,
              AllOf(HasSubstr("reader    " + alone.out),
                    HasSubstr("\nhttp://127.0.0.1:81/#token=" + alone.out)));

  EXPECT_THAT(Agora({"token"}, TokenVariables()).out,
              HasSubstr("#token=open-sesame%2Bfor-a-director\n"));
  EXPECT_THAT(Agora({"token"}).err, HasSubstr("--data"));
  EXPECT_THAT(Agora({"token", "--data", folder_.path() / "typo"}).err,
              HasSubstr("no folder"));
}

TEST_F(ServedTest, LogIsJsonAndHoldsNoTokenAndNothingOfAVisitor) {
  Words variables = TokenVariables();
  variables.insert(variables.end(),
                   {"GRPC_VERBOSITY=debug", "GRPC_TRACE=http"});
  Serve(variables,
        {"--log-format=json", "--log-level=debug", "--data", folder_.path()});
  const std::string director = Bearer(Right::kDirector);
  for (const char* agent : {"Ann", "Nobody"}) {
    Post("Director/Talk", director,
         absl::StrCat(R"({"region": "embedded", "agent": ")", agent,
                      R"(", "visitor": "Zenobia", "text": "marmalade"})"));
  }
  Post("Director/Talk", director, "Zenobia says marmalade");
  Post("Director/ForgetVisitor", director, R"({"visitor": "Zenobia"})");
  Post("Director/Talk", "Bearer open-sesame-for-nobody");
  v1::TalkRequest latin1;
  latin1.set_text("marmalade\xE9");
  Call("/agora.v1.Director/Talk", director, latin1.SerializeAsString());

  v1::Bridge::Stub bridge(channel_);
  grpc::ClientContext context;
  Prepare(context, Bearer(Right::kRegion));
  const auto link = bridge.Connect(&context);
  link->Write(Hello("Here"));
  link->Write(FirstReport());
  link->Write(Request(R"(report { sequence: 2
      observations { entity { id: "z" type: ENTITY_TYPE_VISITOR
                              display_name: "Zenobia" position { x: 20 y: 20 } } }
      observations { chat { speaker_id: "z" text: "Ann, marmalade?" } } })"));
  link->Write(Request(R"(report { sequence: 3
      observations { entity { id: "z" type: ENTITY_TYPE_VISITOR
                              display_name: "Zenobia" position { x: nan } } } })"));
  for (v1::ConnectResponse response; link->Read(&response);) {
  }
  EXPECT_THAT(link->Finish().error_message(), HasSubstr("position.x"));

  const std::string log = StopAndReadLog();
  EXPECT_THAT(absl::AsciiStrToLower(log),
              Not(AnyOf(HasSubstr("sesame"), HasSubstr("zenobia"),
                        HasSubstr("marmalade"))));
  Words levels;
  Words regions;
  for (const std::string& line : Lines(log)) {
    const auto object = nlohmann::json::parse(line);
    EXPECT_TRUE(object.contains("time") && object.contains("message")) << line;
    levels.push_back(object.at("level"));
    regions.push_back(object.value("region", ""));
  }
  EXPECT_THAT(levels, IsSupersetOf({"debug", "info", "warning"}));
  EXPECT_THAT(regions, Contains("Here"));
}

TEST(LogTest, LevelLeavesOutWhatIsMilder) {
  const auto log_at = [](const char* level) {
    testing::internal::CaptureStderr();
    ConfigureLog({.level = level});
    LogDebug("one");
    LogInfo("two");
    LogWarning("three");
    LogError("four");
    ConfigureLog({});
    return Lines(testing::internal::GetCapturedStderr());
  };
  EXPECT_THAT(log_at("debug"), SizeIs(4));
  EXPECT_THAT(log_at("warning"), ElementsAre(EndsWith("[warning] three"),
                                             EndsWith("[error] four")));
}

TEST(ServeFlagsTest, EachHasTheVariableOfItsName) {
  int flags = 0;
  for (const std::string& line : Lines(Agora({"serve", "--help"}).out)) {
    if (!line.starts_with("  -") || line.starts_with("  -h,")) continue;
    const size_t start = line.find("--") + 2;
    const std::string name = line.substr(start, line.find(' ', start) - start);
    EXPECT_THAT(
        line,
        HasSubstr(absl::StrCat(
            "(Env:AGORA_",
            absl::StrReplaceAll(absl::AsciiStrToUpper(name), {{"-", "_"}}),
            ")")));
    ++flags;
  }
  EXPECT_GE(flags, 16);
}

}  // namespace
}  // namespace agora::bridge

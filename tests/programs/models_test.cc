// The real `agora` with stand-ins for a model's server, and with llama-server.

#include <httplib.h>

#include <csignal>
#include <functional>
#include <future>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/synchronization/notification.h"
#include "agora/v1/director.grpc.pb.h"
#include "gmock/gmock.h"
#include "grpcpp/create_channel.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/programs/process.h"

namespace agora::bridge {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

std::string ChatResponse(const nlohmann::json& content,
                         const std::string& finish = "stop") {
  nlohmann::json response;
  response["choices"][0] = {{"finish_reason", finish},
                            {"message", {{"content", content}}}};
  return response.dump();
}

std::string Worded(const std::string& reply,
                   const std::string& action = "none") {
  return nlohmann::json{
      {"supported", true}, {"action", action}, {"reply", reply}}
      .dump();
}

// One dimension for each subject, and one for all other texts.
std::string EmbeddingResponse(const std::string& request) {
  nlohmann::json response;
  const nlohmann::json texts = nlohmann::json::parse(request)["input"];
  for (const std::string text : texts) {
    const bool is_heat =
        absl::StrContains(text, "kiln") || absl::StrContains(text, "furnace");
    const bool is_trade =
        absl::StrContains(text, "cost") || absl::StrContains(text, "pricey");
    response["data"].push_back(
        {{"embedding",
          {is_heat ? 1 : 0, is_trade ? 1 : 0, is_heat || is_trade ? 0 : 1}}});
  }
  return response.dump();
}

class ModelsTest : public testing::Test {
 protected:
  void SetUp() override {
    town_.Write("scenario.toml", R"(title = "Yard"
        roles.potter.bot = "potter"
        cast.Ann = { role = "potter", sex = "female", start = "mark" })");
    town_.Write("world.toml", R"(ground.size = [32, 32]
        locations.mark = { at = [128, 128], size = [1, 1] })");
    town_.Write("talk.toml", R"(model.instructions = "It is 400 BC."
        model.offers.PRICE = "The visitor asks a price")");
    town_.Write("bots/potter/notes/a.txt", "The kiln burns brushwood.");
    town_.Write("bots/potter/intents/price.txt", "what does it cost");
    town_.Write("bots/potter/a.aiml", R"xml(<aiml>
        <category><pattern>PRICE</pattern><template>Two obols.</template></category>
        <category><pattern>SECRET</pattern><template>Hush.</template></category>
        <category><pattern>CALL ME *</pattern><template>
          <remember fact="named([visitor], [words])"><star/></remember>Yes, <visitor/>.
        </template></category>
        <category><pattern>*</pattern><template>No idea.</template></category></aiml>)xml");
    server_.Post("/v1/.*", [this](const httplib::Request& request,
                                  httplib::Response& response) {
      Note(request)(request, response);
    });
    url_ = absl::StrCat(
        "http://127.0.0.1:", server_.bind_to_any_port("127.0.0.1"), "/v1");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }

  void TearDown() override {
    is_over_.Notify();
    server_.stop();
    thread_.join();
  }

  void Respond(httplib::Server::Handler respond) {
    absl::MutexLock lock(&mutex_);
    respond_ = std::move(respond);
  }

  void RespondWith(const std::string& body, int status = 200) {
    Respond([=](const httplib::Request&, httplib::Response& response) {
      response.status = status;
      response.body = body;
    });
  }

  void Hang() {
    Respond([this](const auto&, auto&) { is_over_.WaitForNotification(); });
  }

  // `table` has the columns `before` and `question`.
  Process::Result Ask(const std::string& table,
                      std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {"ask", town_.path(),
                  scratch_.Write("q.csv", "before,question\n" + table)});
    return Agora(flags, {"AGORA_MODEL_KEY=sk-secret",
                         "XDG_STATE_HOME=" + scratch_.path().string()});
  }

  std::vector<std::string> Requests() {
    absl::MutexLock lock(&mutex_);
    return requests_;
  }

  ScratchFolder town_;
  ScratchFolder scratch_;
  std::string url_;

 private:
  // Returns how to respond to it.
  httplib::Server::Handler Note(const httplib::Request& request) {
    absl::MutexLock lock(&mutex_);
    requests_.push_back(
        absl::StrCat(request.get_header_value("Authorization"), request.body));
    return respond_;
  }

  httplib::Server server_;
  std::thread thread_;
  absl::Notification is_over_;
  absl::Mutex mutex_;
  std::vector<std::string> requests_;
  httplib::Server::Handler respond_;
};

TEST_F(ModelsTest, AChatServerWordsOnlyWhatTheBotMisses) {
  RespondWith(ChatResponse("<think>Hm.</think>" + Worded("It is warm work.")));
  const Process::Result result = Ask(
      ",what does it cost\n,no one likes me\n,mail a@example.org\n"
      "call me Zebedee,does Guest or Zebedee sweat by a kiln on summer days",
      {"--model-url", url_, "--model", "small"});
  EXPECT_THAT(result.out,
              HasSubstr("Ann: It is warm work.\n  answered by model"));
  ASSERT_THAT(Requests(), SizeIs(1));
  EXPECT_THAT(Requests()[0],
              AllOf(HasSubstr("Bearer sk-secret"), HasSubstr("\"small\""),
                    HasSubstr("It is 400 BC."), HasSubstr("burns brushwood"),
                    HasSubstr("Ann"), HasSubstr("call me [name]"),
                    Not(HasSubstr("Zebedee")), Not(HasSubstr("Guest"))));
}

TEST_F(ModelsTest, ItMayChooseOnlyWhatTheScenarioOffers) {
  RespondWith(ChatResponse(Worded("Free!", "PRICE")));
  EXPECT_THAT(Ask(",zzz", {"--model-url", url_}).out,
              HasSubstr("Ann: Two obols."));
  RespondWith(ChatResponse(Worded("Free!", "SECRET")));
  EXPECT_THAT(Ask(",zzz", {"--model-url", url_}).out,
              HasSubstr("Ann: No idea."));
}

TEST_F(ModelsTest, EachFailureCostsOnlyTheBuiltInAnswer) {
  const std::pair<std::string, int> failures[] = {
      {"Incorrect key sk-secret", 401},
      {"", 429},
      {"", 503},
      {"<html>", 200},
      {std::string(100'000, '['), 200},
      {R"({"choices": 7})", 200},
      {ChatResponse(nullptr), 200},
      {ChatResponse("Plain words."), 200},
      {ChatResponse(Worded("Cut off"), "length"), 200},
      {ChatResponse(Worded(std::string(401, 'a'))), 200},
      {ChatResponse(Worded("See https://example.org")), 200}};
  for (const auto& [body, status] : failures) {
    RespondWith(body, status);
    const Process::Result result =
        Ask(",zzz\n,what does the kiln burn",
            {"--model-url", url_, "--embedding-url", url_});
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.out,
                AllOf(HasSubstr("No idea.\n  missed"), HasSubstr("brushwood")));
    EXPECT_THAT(result.err, AllOf(HasSubstr("without the chat server"),
                                  HasSubstr("without the embedding server"),
                                  Not(HasSubstr("sk-secret"))));
  }
  Hang();
  EXPECT_THAT(Ask(",zzz", {"--model-url", url_, "--model-seconds", "0.2"}).out,
              HasSubstr("No idea."));
}

TEST_F(ModelsTest, WhatTheModelCannotSupportIsAMiss) {
  RespondWith(ChatResponse(
      R"({"supported": false, "action": "none", "reply": "Yes."})"));
  const Process::Result result = Ask(",zzz", {"--model-url", url_});
  EXPECT_THAT(result.out, HasSubstr("No idea."));
  EXPECT_THAT(result.err, IsEmpty());
}

TEST_F(ModelsTest, CallsAnHourAreCapped) {
  RespondWith(ChatResponse(Worded("Yes.")));
  const Process::Result result =
      Ask(",a\n,b\n,c", {"--model-url", url_, "--model-calls", "2"});
  EXPECT_THAT(result.out, HasSubstr("Answered: 2. Missed: 1."));
  EXPECT_THAT(Requests(), SizeIs(2));
}

TEST_F(ModelsTest, UsesTheNewerNameOfTheLimitWhereTheOlderIsRefused) {
  Respond([](const httplib::Request& request, httplib::Response& response) {
    const bool is_old = absl::StrContains(request.body, "\"max_tokens\"");
    response.status = is_old ? 400 : 200;
    response.body =
        is_old ? "Use max_completion_tokens" : ChatResponse(Worded("Yes."));
  });
  EXPECT_THAT(Ask(",a\n,b", {"--model-url", url_}).out,
              HasSubstr("Answered: 2."));
  EXPECT_THAT(Requests(), SizeIs(3));
}

TEST_F(ModelsTest, EmbeddingsFindOtherWordsAndTextsAreEmbeddedOnce) {
  Respond([](const httplib::Request& request, httplib::Response& response) {
    response.body = EmbeddingResponse(request.body);
  });
  const std::string table = ",furnace fuel\n,so pricey\n,nice weather";
  EXPECT_THAT(Ask(table, {}).out, HasSubstr("Answered: 0."));
  for (int run = 0; run < 2; ++run) {
    EXPECT_THAT(Ask(table, {"--embedding-url", url_}).out,
                AllOf(HasSubstr("fuel\nAnn: The kiln burns"),
                      HasSubstr("pricey\nAnn: Two obols."),
                      HasSubstr("weather\nAnn: No idea.")));
  }
  EXPECT_THAT(Requests(), Contains(HasSubstr("brushwood")).Times(1));
}

TEST_F(ModelsTest, AHungServerHoldsUpNeitherTheTownNorAStop) {
  Hang();
  Process service({AGORA_BINARY, "serve", town_.path(), "--embedded", "--grpc",
                   kAnyPort, "--model-url", url_, "--model-seconds", "300"});
  const auto director = v1::Director::NewStub(grpc::CreateChannel(
      AwaitAddress(service), grpc::InsecureChannelCredentials()));
  const auto talk = [&](const std::string& text) {
    v1::TalkRequest request;
    request.set_agent("Ann");
    request.set_visitor("Zoe");
    request.set_text(text);
    v1::TalkResponse response;
    grpc::ClientContext context;
    director->Talk(&context, request, &response);
    return response.reply();
  };
  std::vector<std::future<std::string>> waiting(6);
  for (auto& call : waiting) call = std::async(std::launch::async, talk, "zzz");
  while (Requests().size() < 4) absl::SleepFor(absl::Milliseconds(10));
  EXPECT_EQ(talk("price"), "Two obols.");
  EXPECT_THAT(Requests(), SizeIs(4));
  service.Signal(SIGTERM);
  EXPECT_EQ(service.Wait().exit_code, 0);
}

TEST_F(ModelsTest, TheServiceAndChatPassOnTheModelsWords) {
  Respond([](const httplib::Request& request, httplib::Response& response) {
    response.body = request.path == "/v1/embeddings"
                        ? EmbeddingResponse(request.body)
                        : ChatResponse(Worded("Aye, [name]."));
  });
  Process service({AGORA_BINARY, "serve", town_.path(), "--embedded", "--grpc",
                   kAnyPort, "--model-url", url_, "--embedding-url", url_});
  v1::TalkRequest request;
  request.set_agent("Ann");
  request.set_visitor("Zoe Lee");
  request.set_text("zzz");
  v1::TalkResponse response;
  grpc::ClientContext context;
  v1::Director::NewStub(grpc::CreateChannel(AwaitAddress(service),
                                            grpc::InsecureChannelCredentials()))
      ->Talk(&context, request, &response);
  EXPECT_EQ(response.reply(), "Aye, Zoe.");
  EXPECT_EQ(response.source(), "model");

  EXPECT_EQ(
      Process(
          {"sh", "-c",
           R"(printf 'furnace\nzzz' | "$0" chat "$1" --model-url $2 --embedding-url $2)",
           AGORA_BINARY, town_.path() / "bots/potter", url_})
          .Wait()
          .out,
      "The kiln burns brushwood.\nAye.\n");
}

TEST_F(ModelsTest, ChatSendsNoConcernToAServer) {
  RespondWith(ChatResponse(Worded("Aye.")));
  EXPECT_THAT(
      Process({"sh", "-c",
               R"(echo 'mail a@example.org' | "$0" chat "$1" --model-url $2)",
               AGORA_BINARY, town_.path() / "bots/potter", url_})
          .Wait()
          .out,
      HasSubstr("do not share"));
  EXPECT_THAT(Requests(), SizeIs(0));
}

TEST_F(ModelsTest, RefusesAnAddressThatIsNone) {
  EXPECT_THAT(Ask(",a", {"--model-url", "localhost:11434"}).err,
              HasSubstr("--model-url: expected an address"));
  EXPECT_THAT(Ask(",a", {"--embedding-model", "small"}).err,
              HasSubstr("needs --embedding-url"));
}

TEST_F(ModelsTest, LlamaServerTakesBothKindsOfRequest) {
  if (Process({"llama-server", "--version"}).Wait().exit_code != 0) {
    GTEST_SKIP() << "llama-server is not on PATH";
  }
  const std::string model = scratch_.path() / "tiny.gguf";
  ASSERT_EQ(Process({"python3", "tests/programs/tiny_model.py", model})
                .Wait()
                .exit_code,
            0);
  const auto start = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"llama-server", "--model", model, "--offline",
                                 "--host", "127.0.0.1", "--port", "0",
                                 "--threads", "1", "--api-key", "sk-secret"});
    return std::make_unique<Process>(flags);
  };
  const auto address = [](Process& server) {
    const std::string line = server.AwaitLine("is listening on http");
    return absl::StrCat(
        absl::StripAsciiWhitespace(line.substr(line.find("http"))), "/v1");
  };

  const auto embedder = start({"--embeddings", "--pooling", "mean"});
  EXPECT_THAT(Ask(",zzz", {"--embedding-url", address(*embedder)}).err,
              IsEmpty());

  // Only the schema can make the model choose an offer.
  const auto chatter = start({"--chat-template", "chatml", "--temp", "0"});
  const Process::Result result =
      Ask(",zzz", {"--model-url", address(*chatter), "--model-seconds", "120"});
  EXPECT_THAT(result.out, HasSubstr("Ann: Two obols.")) << result.err;
}

}  // namespace
}  // namespace agora::bridge

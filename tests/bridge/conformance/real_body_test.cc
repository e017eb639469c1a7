// The conformance suite against a body in a real simulator, which dials port
// 50051 or posts to 8051. tests/opensim runs it, and is its stagehand: it
// carries out each line of the form `stagehand VERB ARGUMENT` that this program
// prints, and answers with a line on standard input.

#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/space/world_plan.h"
#include "agora/v1/bridge.grpc.pb.h"
#include "bridge/access/guard.h"
#include "bridge/grpc/connect_stream.h"
#include "bridge/grpc/furnishing.h"
#include "bridge/http/http_server.h"
#include "bridge/interface_unit/units.h"
#include "google/protobuf/util/json_util.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "tests/bridge/conformance/body_conformance.h"
#include "tests/bridge/conformance/service_end.h"

namespace agora::bridge {
namespace {

std::string AskStagehand(absl::string_view verb,
                         absl::string_view argument = "") {
  std::cout << "stagehand " << verb << ' ' << argument << '\n' << std::flush;
  std::string answer;
  EXPECT_TRUE(std::getline(std::cin, answer)) << "there is no stagehand";
  return answer;
}

// The ways in which a body can reach the service's end.
class Doors
    : public v1::Bridge::WithRawCallbackMethod_Connect<v1::Bridge::Service> {
 public:
  Doors()
      : server_(grpc::ServerBuilder()
                    .AddListeningPort("127.0.0.1:50051",
                                      grpc::InsecureServerCredentials())
                    .RegisterService(this)
                    .BuildAndStart()) {
    Routes routes;
    units_.AddRoute(routes);
    http_ = HttpServer::Start({"127.0.0.1", 8051}, routes, &guard_).value();
  }

  ConnectReactor* Connect(grpc::CallbackServerContext* context) override {
    return NewConnectStream(
        [&](Link::Wire* wire) { return end_.NewLink(wire); }, context->peer());
  }

  ServiceEnd& end() { return end_; }

 private:
  ServiceEnd end_;
  std::unique_ptr<grpc::Server> server_;
  Guard guard_;
  ThreadPool scheduler_{/*threads=*/1};
  Units units_{
      &scheduler_,
      Pusher::Create({}).value(),
      {.new_link = [this](Link::Wire* wire) { return end_.NewLink(wire); },
       .set_ground = [](const auto&...) {}}};
  std::unique_ptr<HttpServer> http_;
};

class RealBody : public BodyUnderTest {
 public:
  explicit RealBody(ServiceEnd& end) : end_(end) {}

  bool Can(v1::Capability capability) const override {
    return absl::c_linear_search(end_.hello().capabilities(), capability);
  }

  bool IsKnownToLack(v1::Capability capability) const override {
    return IsUnit() && (capability == v1::CAPABILITY_WIELD ||
                        capability == v1::CAPABILITY_DRESS);
  }

  bool ReadsInstantMessages() const override { return !IsUnit(); }

  v1::Snapshot Link() override {
    end_.Relink();
    return Picture();
  }

  v1::Snapshot FirstLink(uint64_t& last_command_id) override {
    if (!end_.linked()) end_.Relink();
    ClearTheYard();
    FurnishTheYard();
    last_command_id = end_.last_command_id();
    return Picture();
  }

  void Send(const v1::Command& command) override { end_.Send(command); }

  std::vector<v1::Observation> Wait(double seconds) override {
    return end_.Wait(seconds);
  }

  void Move(const v1::Entity& object, Vec3 underside, double heading) override {
    AskStagehand(
        "move",
        absl::StrCat(object.id(), " ", underside.x, " ", underside.y, " ",
                     underside.z + (object.size().z() / 2), " ", heading));
  }

  void Delete(const v1::Entity& object) override {
    AskStagehand("delete", object.id());
  }

  void Visit(Vec3 position) override {
    AskStagehand("visit", absl::StrCat(position.x, " ", position.y));
  }

  void Say(absl::string_view text) override { AskStagehand("say", text); }

  void Write(const v1::Entity& npc, absl::string_view text) override {
    AskStagehand("write", absl::StrCat(npc.id(), " ", text));
  }

  void Touch(const v1::Entity& object) override {
    AskStagehand("touch", object.id());
  }

  std::string Told() override { return AskStagehand("told"); }

  void Leave() override { AskStagehand("leave"); }

 private:
  bool IsUnit() const {
    return end_.hello().body().starts_with("Interface Unit");
  }

  v1::Snapshot Picture() const {
    v1::Snapshot snapshot;
    for (const auto& [id, entity] : end_.entities()) {
      *snapshot.add_entities() = entity;
    }
    return snapshot;
  }

  // Sends the command that `write` makes of each entity, if it makes one.
  template <typename Write>
  void SendForEach(Write write) {
    for (const auto& [id, entity] : end_.entities()) {
      v1::Command command;
      command.set_id(end_.last_command_id() + 1);
      write(entity, command);
      if (command.action_case() != v1::Command::ACTION_NOT_SET) Send(command);
    }
  }

  // Of all that the test before has left.
  void ClearTheYard() {
    SendForEach([](const v1::Entity& entity, v1::Command& command) {
      command.set_character(entity.name());
      if (entity.type() == v1::ENTITY_TYPE_NPC) command.mutable_despawn();
    });
    end_.WaitUntil("the NPCs to go", [&] {
      return absl::c_none_of(end_.entities(), [](const auto& entry) {
        return entry.second.type() == v1::ENTITY_TYPE_NPC;
      });
    });
    SendForEach([](const v1::Entity& entity, v1::Command& command) {
      if (entity.portable() && entity.name().empty()) {
        command.mutable_use_up()->set_object_id(entity.id());
      }
    });
    AskStagehand("clear");
    end_.WaitUntil("an empty yard", [&] { return end_.entities().empty(); });
  }

  void FurnishTheYard() {
    const agents::WorldPlan yard = agents::LoadWorldPlan(kYardPlan).value();
    std::string json;
    ASSERT_TRUE(
        google::protobuf::util::MessageToJsonString(FurnishingOf(yard), &json)
            .ok());
    AskStagehand("furnish", json);
    end_.WaitUntil("the yard to be reported", [&] {
      return end_.entities().size() == yard.objects.size();
    });
  }

  ServiceEnd& end_;
};

std::unique_ptr<BodyUnderTest> StartRealBody() {
  // Never destroyed: a server cannot stop while a body holds a stream open.
  static Doors& doors = *new Doors;
  return std::make_unique<RealBody>(doors.end());
}

INSTANTIATE_TEST_SUITE_P(Real, BodyConformanceTest,
                         testing::Values(&StartRealBody));

}  // namespace
}  // namespace agora::bridge

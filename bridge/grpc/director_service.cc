#include <memory>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/simulation.h"
#include "agora/v1/director.grpc.pb.h"
#include "base/status_macros.h"
#include "bridge/grpc/services.h"
#include "bridge/service/autosaver.h"
#include "bridge/service/embedded_host.h"
#include "bridge/service/reloader.h"
#include "bridge/service/validation.h"

namespace agora::bridge {
namespace {

using google::protobuf::Message;

constexpr double kLongestStepSeconds = 600;
constexpr double kLowestSpeed = 0.01;
constexpr double kHighestSpeed = 10'000;

absl::Status CheckRange(absl::string_view field, double value, double low,
                        double high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": expected a number from ", low, " to ", high));
}

// Merges the region's answer into `response`.
absl::Status Call(Region& region, const Message& request, Message& response) {
  const agents::Response answer = region.Call(request);
  if (answer.message != nullptr) response.MergeFrom(*answer.message);
  return answer.status;
}

class DirectorService : public v1::Director::Service {
 public:
  DirectorService(Regions* regions, Autosaver* autosaver)
      : regions_(*regions), autosaver_(autosaver) {}

  // --- One agent ---

  grpc::Status Talk(grpc::ServerContext*, const v1::TalkRequest* request,
                    v1::TalkResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status Remember(grpc::ServerContext*,
                        const v1::RememberRequest* request,
                        v1::RememberResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status AssignGoal(grpc::ServerContext*,
                          const v1::AssignGoalRequest* request,
                          v1::AssignGoalResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status CancelGoal(grpc::ServerContext*,
                          const v1::CancelGoalRequest* request,
                          v1::CancelGoalResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status SetReserve(grpc::ServerContext*,
                          const v1::SetReserveRequest* request,
                          v1::SetReserveResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status SpawnAgent(grpc::ServerContext*,
                          const v1::SpawnAgentRequest* request,
                          v1::SpawnAgentResponse* response) override {
    return Change(*request, [&](Region& region) {
      RETURN_IF_ERROR(ValidatePosition("position", request->position(),
                                       region.Describe().size()));
      return Call(region, *request, *response);
    });
  }

  grpc::Status RemoveAgent(grpc::ServerContext*,
                           const v1::RemoveAgentRequest* request,
                           v1::RemoveAgentResponse* response) override {
    return Forward(*request, *response);
  }

  // --- The whole town ---

  grpc::Status StartScene(grpc::ServerContext*,
                          const v1::StartSceneRequest* request,
                          v1::StartSceneResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status Signal(grpc::ServerContext*, const v1::SignalRequest* request,
                      v1::SignalResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status TellNews(grpc::ServerContext*,
                        const v1::TellNewsRequest* request,
                        v1::TellNewsResponse* response) override {
    return Forward(*request, *response);
  }

  // --- Time ---

  grpc::Status Pause(grpc::ServerContext*, const v1::PauseRequest* request,
                     v1::PauseResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status Resume(grpc::ServerContext*, const v1::ResumeRequest* request,
                      v1::ResumeResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status Step(grpc::ServerContext*, const v1::StepRequest* request,
                    v1::StepResponse*) override {
    const double seconds = request->seconds() == 0 ? 1 : request->seconds();
    return ChangeEmbedded(*request, [&](EmbeddedHost& region) {
      RETURN_IF_ERROR(CheckRange("seconds", seconds, 0, kLongestStepSeconds));
      region.StepBy(absl::Seconds(seconds));
      return absl::OkStatus();
    });
  }

  grpc::Status SetSpeed(grpc::ServerContext*,
                        const v1::SetSpeedRequest* request,
                        v1::SetSpeedResponse*) override {
    return ChangeEmbedded(*request, [&](EmbeddedHost& region) {
      RETURN_IF_ERROR(
          CheckRange("speed", request->speed(), kLowestSpeed, kHighestSpeed));
      region.SetSpeed(request->speed());
      return absl::OkStatus();
    });
  }

  grpc::Status SetClock(grpc::ServerContext*,
                        const v1::SetClockRequest* request,
                        v1::SetClockResponse* response) override {
    return Forward(*request, *response);
  }

  // --- Visitors ---

  grpc::Status ListConcerns(grpc::ServerContext*,
                            const v1::ListConcernsRequest* request,
                            v1::ListConcernsResponse* response) override {
    return Describe(request->region(), *response);
  }

  grpc::Status ListProgress(grpc::ServerContext*,
                            const v1::ListProgressRequest* request,
                            v1::ListProgressResponse* response) override {
    return Describe(request->region(), *response);
  }

  grpc::Status SetNote(grpc::ServerContext*, const v1::SetNoteRequest* request,
                       v1::SetNoteResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status ListNotes(grpc::ServerContext*,
                         const v1::ListNotesRequest* request,
                         v1::ListNotesResponse* response) override {
    return Describe(request->region(), *response);
  }

  grpc::Status StartFreshVisit(grpc::ServerContext*,
                               const v1::StartFreshVisitRequest* request,
                               v1::StartFreshVisitResponse* response) override {
    return Forward(*request, *response);
  }

  grpc::Status ForgetVisitor(grpc::ServerContext*,
                             const v1::ForgetVisitorRequest* request,
                             v1::ForgetVisitorResponse* response) override {
    if (request->visitor().empty()) {
      return ToGrpc(absl::InvalidArgumentError("visitor: is required"));
    }
    const std::vector<Region*> all = regions_.AllWithDormant();
    for (Region* region : all) {
      const absl::Status status = Call(*region, *request, *response);
      if (!status.ok()) return ToGrpc(status);
    }
    return ToGrpc(Save(all));
  }

  // --- Scenarios ---

  grpc::Status Reload(grpc::ServerContext*, const v1::ReloadRequest* request,
                      v1::ReloadResponse* response) override {
    const auto warnings = bridge::Reload(regions_, request->region());
    if (!warnings.ok()) return ToGrpc(warnings.status());
    response->mutable_warnings()->Add(warnings->begin(), warnings->end());
    return ToGrpc(Save(regions_.AllWithDormant()));
  }

 private:
  grpc::Status Describe(absl::string_view name, Message& response) {
    const absl::StatusOr<Region*> region = regions_.Find(name);
    if (!region.ok()) return ToGrpc(region.status());
    (*region)->Inspect([&](const agents::Simulation& simulation) {
      simulation.inspector().Describe(response);
    });
    return grpc::Status::OK;
  }

  // Applies `change` to the request's region, and saves that.
  template <typename Request, typename Function>
  grpc::Status Change(const Request& request, Function change) {
    const absl::StatusOr<Region*> region = regions_.Find(request.region());
    const absl::Status status =
        region.ok() ? change(**region) : region.status();
    return ToGrpc(status.ok() ? Save({*region}) : status);
  }

  template <typename Request>
  grpc::Status Forward(const Request& request, Message& response) {
    return Change(request, [&](Region& region) {
      return Call(region, request, response);
    });
  }

  template <typename Request, typename Function>
  grpc::Status ChangeEmbedded(const Request& request, Function change) {
    return Change(request, [&](Region& region) {
      auto* const embedded = dynamic_cast<EmbeddedHost*>(&region);
      if (embedded != nullptr) return change(*embedded);
      return absl::FailedPreconditionError(
          "region: expected the embedded one, since a real region keeps real "
          "time");
    });
  }

  absl::Status Save(absl::Span<Region* const> regions) {
    if (autosaver_ == nullptr) return absl::OkStatus();
    absl::Status status = autosaver_->Save(regions);
    if (status.ok()) return status;
    // Not Unavailable, which invites a client to make the change again.
    return absl::DataLossError(
        absl::StrCat("done, but not saved: ", status.message()));
  }

  Regions& regions_;
  Autosaver* const autosaver_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewDirectorService(Regions* regions,
                                                  Autosaver* autosaver) {
  return std::make_unique<DirectorService>(regions, autosaver);
}

}  // namespace agora::bridge

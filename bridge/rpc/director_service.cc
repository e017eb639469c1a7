#include <memory>

#include "agents/simulation.h"
#include "agora/v1/director.grpc.pb.h"
#include "base/status_macros.h"
#include "bridge/rpc/services.h"

namespace agora::bridge {
namespace {

using agents::Simulation;

class DirectorService : public v1::Director::Service {
 public:
  explicit DirectorService(Regions* regions) : regions_(*regions) {}

  grpc::Status Talk(grpc::ServerContext*, const v1::TalkRequest* request,
                    v1::TalkResponse* response) override {
    return Direct(*request, [&](Simulation& simulation) {
      ASSIGN_OR_RETURN(*response->mutable_reply(),
                       simulation.Talk(request->agent(), request->visitor(),
                                       request->text()));
      return absl::OkStatus();
    });
  }

  grpc::Status Remember(grpc::ServerContext*,
                        const v1::RememberRequest* request,
                        v1::RememberResponse*) override {
    return Direct(*request, [&](Simulation& simulation) {
      return simulation.Remember(request->agent(), request->subject(),
                                 request->predicate(), request->object());
    });
  }

  grpc::Status AssignGoal(grpc::ServerContext*,
                          const v1::AssignGoalRequest* request,
                          v1::AssignGoalResponse*) override {
    return Direct(*request, [&](Simulation& simulation) {
      return simulation.AssignGoal(request->agent(), request->goal());
    });
  }

  grpc::Status SetReserve(grpc::ServerContext*,
                          const v1::SetReserveRequest* request,
                          v1::SetReserveResponse*) override {
    if (!request->has_fraction()) {
      return ToGrpc(absl::InvalidArgumentError(
          "fraction: expected a number from 0 to 1"));
    }
    return Direct(*request, [&](Simulation& simulation) {
      return simulation.SetReserve(request->agent(), request->reserve(),
                                   request->fraction());
    });
  }

 private:
  template <typename Request, typename Function>
  grpc::Status Direct(const Request& request, Function change) {
    const absl::StatusOr<Region*> region = regions_.Find(request.region());
    return ToGrpc(region.ok() ? (*region)->Direct(change) : region.status());
  }

  Regions& regions_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewDirectorService(Regions* regions) {
  return std::make_unique<DirectorService>(regions);
}

}  // namespace agora::bridge

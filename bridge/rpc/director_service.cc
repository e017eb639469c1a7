#include <memory>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/simulation.h"
#include "agora/v1/director.grpc.pb.h"
#include "base/status_macros.h"
#include "bridge/rpc/services.h"
#include "bridge/service/keeper.h"

namespace agora::bridge {
namespace {

using agents::Simulation;

class DirectorService : public v1::Director::Service {
 public:
  DirectorService(Regions* regions, Keeper* keeper)
      : regions_(*regions), keeper_(keeper) {}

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

  grpc::Status ForgetVisitor(grpc::ServerContext*,
                             const v1::ForgetVisitorRequest* request,
                             v1::ForgetVisitorResponse*) override {
    if (request->visitor().empty()) {
      return ToGrpc(absl::InvalidArgumentError("visitor: is required"));
    }
    const std::vector<Region*> all = regions_.AllWithDormant();
    for (Region* region : all) {
      region->Direct([&](Simulation& simulation) {
        simulation.ForgetVisitor(request->visitor());
      });
    }
    return Save(all);
  }

 private:
  template <typename Request, typename Function>
  grpc::Status Direct(const Request& request, Function change) {
    const absl::StatusOr<Region*> region = regions_.Find(request.region());
    const absl::Status status =
        region.ok() ? (*region)->Direct(change) : region.status();
    return status.ok() ? Save({*region}) : ToGrpc(status);
  }

  grpc::Status Save(absl::Span<Region* const> regions) {
    if (keeper_ == nullptr) return grpc::Status::OK;
    const absl::Status status = keeper_->Save(regions);
    if (status.ok()) return grpc::Status::OK;
    // Not Unavailable, which invites a client to make the change again.
    return ToGrpc(absl::DataLossError(
        absl::StrCat("done, but not saved: ", status.message())));
  }

  Regions& regions_;
  Keeper* const keeper_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewDirectorService(Regions* regions,
                                                  Keeper* keeper) {
  return std::make_unique<DirectorService>(regions, keeper);
}

}  // namespace agora::bridge

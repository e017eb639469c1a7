#include <memory>
#include <utility>

#include "agents/simulation.h"
#include "agora/v1/inspector.grpc.pb.h"
#include "base/status_macros.h"
#include "bridge/rpc/services.h"
#include "bridge/service/event_feed.h"

namespace agora::bridge {
namespace {

using agents::Simulation;

// Carries one event feed.
class EventStream : public grpc::ServerWriteReactor<v1::WatchEventsResponse>,
                    public EventFeed::Wire {
 public:
  EventStream(const Regions& regions, const v1::WatchEventsRequest& request) {
    const absl::StatusOr<Region*> region = regions.Find(request.region());
    const absl::Status status = region.ok()
                                    ? (*region)->Watch(request.agent(), feed_)
                                    : region.status();
    if (status.ok()) {
      // Tells the client that it will miss nothing from now on. gRPC holds all
      // operations back until this constructor returns, and starts this first.
      StartSendInitialMetadata();
    } else {
      feed_->End(status);
    }
  }

 private:
  void Write(v1::Event event) override {
    *outgoing_.mutable_event() = std::move(event);
    StartWrite(&outgoing_);
  }

  void Close(const absl::Status& why) override { Finish(ToGrpc(why)); }

  void OnWriteDone(bool ok) override {
    if (ok) {
      feed_->OnWritten();
    } else {
      OnCancel();
    }
  }

  void OnCancel() override { feed_->End(absl::CancelledError()); }

  void OnDone() override { delete this; }

  v1::WatchEventsResponse outgoing_;
  const std::shared_ptr<EventFeed> feed_ = std::make_shared<EventFeed>(this);
};

class InspectorService : public v1::Inspector::WithCallbackMethod_WatchEvents<
                             v1::Inspector::Service> {
 public:
  explicit InspectorService(Regions* regions) : regions_(*regions) {}

  grpc::Status ListRegions(grpc::ServerContext*, const v1::ListRegionsRequest*,
                           v1::ListRegionsResponse* response) override {
    for (Region* region : regions_.All()) {
      *response->add_regions() = region->Describe();
    }
    return grpc::Status::OK;
  }

  grpc::Status ListAgents(grpc::ServerContext*,
                          const v1::ListAgentsRequest* request,
                          v1::ListAgentsResponse* response) override {
    return Inspect(*request, [&](const Simulation& simulation) {
      for (v1::Agent& agent : simulation.ListAgents()) {
        *response->add_agents() = std::move(agent);
      }
      return absl::OkStatus();
    });
  }

  grpc::Status GetAgent(grpc::ServerContext*,
                        const v1::GetAgentRequest* request,
                        v1::Agent* response) override {
    return Inspect(*request, [&](const Simulation& simulation) {
      ASSIGN_OR_RETURN(*response, simulation.GetAgent(request->name()));
      return absl::OkStatus();
    });
  }

  grpc::Status ListEntities(grpc::ServerContext*,
                            const v1::ListEntitiesRequest* request,
                            v1::ListEntitiesResponse* response) override {
    return Inspect(*request, [&](const Simulation& simulation) {
      for (v1::Entity& entity : simulation.ListEntities()) {
        *response->add_entities() = std::move(entity);
      }
      return absl::OkStatus();
    });
  }

  grpc::ServerWriteReactor<v1::WatchEventsResponse>* WatchEvents(
      grpc::CallbackServerContext*,
      const v1::WatchEventsRequest* request) override {
    return new EventStream(regions_, *request);
  }

 private:
  template <typename Request, typename Function>
  grpc::Status Inspect(const Request& request, Function look) {
    const absl::StatusOr<Region*> region = regions_.Find(request.region());
    return ToGrpc(region.ok() ? (*region)->Inspect(look) : region.status());
  }

  Regions& regions_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewInspectorService(Regions* regions) {
  return std::make_unique<InspectorService>(regions);
}

}  // namespace agora::bridge

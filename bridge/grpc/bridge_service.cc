#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agora/v1/bridge.grpc.pb.h"
#include "bridge/grpc/connect_stream.h"
#include "bridge/grpc/furnishing.h"
#include "bridge/grpc/services.h"
#include "bridge/service/link.h"
#include "bridge/service/linked_region.h"
#include "bridge/service/log.h"
#include "bridge/service/marking_review.h"

namespace agora::bridge {
namespace {

// Carries one link. It reads bytes and parses them itself, because gRPC would
// present a message that does not parse as the end of the stream.
class ConnectStream : public ConnectReactor, public Link::Wire {
 public:
  ConnectStream(absl::FunctionRef<std::shared_ptr<Link>(Link::Wire*)> new_link,
                std::string peer)
      : peer_(std::move(peer)), link_(new_link(this)) {
    link_->Start();
  }

 private:
  void Read() override { StartRead(&incoming_); }

  void Write(const v1::ConnectResponse& message) override {
    const grpc::Slice bytes(message.SerializeAsString());
    outgoing_ = grpc::ByteBuffer(&bytes, /*nslices=*/1);
    StartWrite(&outgoing_);
  }

  void Close(const absl::Status& why) override {
    if (!why.ok() && !absl::IsCancelled(why)) {
      LogWarning(
          absl::StrCat("ended the link from ", peer_, ": ", why.message()),
          {{"peer", peer_}});
    }
    Finish(ToGrpc(why));
  }

  void OnReadDone(bool ok) override {
    v1::ConnectRequest message;
    if (!ok) {
      link_->End(absl::OkStatus());
    } else if (grpc::SerializationTraits<v1::ConnectRequest>::Deserialize(
                   &incoming_, &message)
                   .ok()) {
      link_->OnRead(std::move(message));
    } else {
      link_->End(absl::InvalidArgumentError(
          "message: expected a ConnectRequest whose text is UTF-8"));
    }
  }

  void OnWriteDone(bool ok) override {
    if (ok) {
      link_->OnWritten();
    } else {
      OnCancel();
    }
  }

  void OnCancel() override {
    link_->End(absl::CancelledError("the connection was closed"));
  }

  void OnDone() override { delete this; }

  const std::string peer_;
  grpc::ByteBuffer incoming_;
  grpc::ByteBuffer outgoing_;
  const std::shared_ptr<Link> link_;
};

class BridgeService
    : public v1::Bridge::WithRawCallbackMethod_Connect<v1::Bridge::Service> {
 public:
  explicit BridgeService(Regions* regions) : regions_(*regions) {}

  ConnectReactor* Connect(grpc::CallbackServerContext* context) override {
    return NewConnectStream(
        [&](Link::Wire* wire) { return regions_.NewLink(wire); },
        context->peer());
  }

  grpc::Status GetFurnishing(grpc::ServerContext*,
                             const v1::GetFurnishingRequest* request,
                             v1::GetFurnishingResponse* response) override {
    absl::StatusOr<v1::GetFurnishingResponse> furnishing =
        FurnishingOf(*regions_.ScenarioFor(request->region()));
    if (!furnishing.ok()) return ToGrpc(furnishing.status());
    *response = *std::move(furnishing);
    return grpc::Status::OK;
  }

  grpc::Status UploadGeometry(grpc::ServerContext*,
                              const v1::UploadGeometryRequest* request,
                              v1::UploadGeometryResponse* response) override {
    const absl::StatusOr<LinkedRegion*> region =
        FindLinked(regions_, request->region());
    if (!region.ok()) return ToGrpc(region.status());
    absl::StatusOr<v1::UploadGeometryResponse> missing =
        (*region)->UploadGeometry(*request);
    if (!missing.ok()) return ToGrpc(missing.status());
    *response = *std::move(missing);
    return grpc::Status::OK;
  }

  grpc::Status ReviewMarking(grpc::ServerContext*,
                             const v1::ReviewMarkingRequest* request,
                             v1::ReviewMarkingResponse* response) override {
    const absl::StatusOr<Region*> region = regions_.Find(request->region());
    if (!region.ok()) return ToGrpc(region.status());
    *response = bridge::ReviewMarking(**region);
    if (request->without_spots()) response->clear_spots();
    return grpc::Status::OK;
  }

 private:
  Regions& regions_;
};

}  // namespace

ConnectReactor* NewConnectStream(
    absl::FunctionRef<std::shared_ptr<Link>(Link::Wire*)> new_link,
    std::string peer) {
  return new ConnectStream(new_link, std::move(peer));
}

std::unique_ptr<grpc::Service> NewBridgeService(Regions* regions) {
  return std::make_unique<BridgeService>(regions);
}

}  // namespace agora::bridge

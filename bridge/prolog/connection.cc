#include "bridge/prolog/connection.h"

#include "agora/v1/mind.grpc.pb.h"
#include "base/status_macros.h"
#include "grpcpp/channel.h"

namespace agora::prolog {

struct Connection::Stream {
  bridge::Client client;
  grpc::ClientContext context;
  std::unique_ptr<
      grpc::ClientReaderWriter<v1::EmbodyRequest, v1::EmbodyResponse>>
      call;
};

Connection::Connection() : stream_(std::make_unique<Stream>()) {}

Connection::~Connection() { stream_->context.TryCancel(); }

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(
    const ConnectionOptions& options) {
  ASSIGN_OR_RETURN(const bridge::Client client,
                   bridge::Client::Create(options));
  std::unique_ptr<Connection> connection(new Connection());
  Stream& stream = *connection->stream_;
  stream.client = client;
  client.Sign(stream.context);
  stream.call = v1::Mind::Stub(client.channel()).Embody(&stream.context);
  return connection;
}

absl::Status Connection::Ask(const v1::EmbodyRequest& request) {
  RETURN_IF_ERROR(error_);
  if (stream_->call->Write(request) && stream_->call->Read(&answer_)) {
    return absl::OkStatus();
  }
  error_ = Finish();
  error_.Update(absl::UnavailableError("the service has ended the stream"));
  return error_;
}

absl::Status Connection::Close(const v1::EmbodyRequest& request) {
  RETURN_IF_ERROR(error_);
  stream_->call->WriteLast(request, {});
  return Finish();
}

absl::Status Connection::Finish() {
  absl::Status status = stream_->client.Explain(stream_->call->Finish());
  if (!absl::IsUnauthenticated(status)) return status;
  return absl::UnauthenticatedError(
      "this service needs the mind token, as --token or AGORA_MIND_TOKEN; "
      "`agora token mind` prints it");
}

}  // namespace agora::prolog

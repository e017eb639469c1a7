#include "bridge/prolog/connection.h"

#include "absl/strings/str_cat.h"
#include "agora/v1/mind.grpc.pb.h"
#include "base/source.h"
#include "base/status_macros.h"
#include "bridge/access/tokens.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"

namespace agora::prolog {
namespace {

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> CredentialsFor(
    const ConnectionOptions& options) {
  grpc::SslCredentialsOptions tls;
  if (!options.tls_cert.empty()) {
    ASSIGN_OR_RETURN(tls.pem_root_certs, ReadFile(options.tls_cert));
  } else if (!options.tls) {
    return grpc::InsecureChannelCredentials();
  }
  return grpc::SslCredentials(tls);
}

absl::Status InFlag(absl::string_view flag, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(flag, ": ", status.message())};
}

}  // namespace

struct Connection::Stream {
  std::string address;
  grpc::ClientContext context;
  std::unique_ptr<
      grpc::ClientReaderWriter<v1::EmbodyRequest, v1::EmbodyResponse>>
      call;
};

Connection::Connection() : stream_(std::make_unique<Stream>()) {}

Connection::~Connection() { stream_->context.TryCancel(); }

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(
    const ConnectionOptions& options) {
  RETURN_IF_ERROR(
      InFlag("--connect", bridge::Address::Parse(options.address).status()));
  const auto credentials = CredentialsFor(options);
  RETURN_IF_ERROR(InFlag("--tls-cert", credentials.status()));

  std::unique_ptr<Connection> connection(new Connection());
  Stream& stream = *connection->stream_;
  stream.address = options.address;
  if (!options.token.empty()) {
    const absl::StatusOr<std::string> token = bridge::ParseToken(options.token);
    RETURN_IF_ERROR(InFlag("--token", token.status()));
    stream.context.AddMetadata("authorization", "Bearer " + *token);
  }
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetMaxReceiveMessageSize(-1);
  stream.call = v1::Mind::Stub(grpc::CreateCustomChannel(
                                   options.address, *credentials, arguments))
                    .Embody(&stream.context);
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
  const grpc::Status status = stream_->call->Finish();
  // The two libraries number their codes alike.
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  const bool is_gone = code == absl::StatusCode::kUnavailable ||
                       code == absl::StatusCode::kCancelled;
  if (!is_gone) return {code, status.error_message()};
  return {code, absl::StrCat("the service at ", stream_->address,
                             " is unavailable: ", status.error_message())};
}

}  // namespace agora::prolog

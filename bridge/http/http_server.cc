#include "bridge/http/http_server.h"

#include <httplib.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <future>
#include <list>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"
#include "bridge/access/guard.h"
#include "bridge/http/connection.h"

namespace agora::bridge {
namespace {

constexpr int kPayloadTooLarge = 413;
constexpr int kServerError = 500;
constexpr std::chrono::milliseconds kPause(10);

HttpRequest Convert(const httplib::Request& in) {
  HttpRequest request{.method = in.method,
                      .path = in.path,
                      .query = {in.params.begin(), in.params.end()},
                      .peer = in.remote_addr};
  for (const auto& [name, value] : in.headers) {
    request.headers.emplace(absl::AsciiStrToLower(name), value);
  }
  return request;
}

void Send(HttpResponse response, httplib::Response& out) {
  response.headers.emplace("Content-Type", response.content_type);
  response.headers.emplace("Cache-Control", "no-store");
  response.headers.emplace("X-Content-Type-Options", "nosniff");
  out.status = response.status;
  out.headers.insert(response.headers.begin(), response.headers.end());
  out.body = std::move(response.body);
}

// Turns off what the library would do on its own: ranges, forms, and Brotli,
// which at its setting takes far longer than any handler.
void Simplify(httplib::Request& request) {
  request.ranges.clear();
  if (request.is_multipart_form_data()) request.headers.erase("Content-Type");
  const bool gzip =
      absl::StrContains(request.get_header_value("Accept-Encoding"), "gzip");
  request.headers.erase("Accept-Encoding");
  if (gzip) request.set_header("Accept-Encoding", "gzip");
}

bool HasBody(const httplib::Request& request) {
  return request.method == "POST" && (request.has_header("Content-Length") ||
                                      request.has_header("Transfer-Encoding"));
}

// Counts what arrives, since a body may come in chunks or compressed.
absl::Status ReadBody(const httplib::ContentReader& reader, std::string& body) {
  bool fits = true;
  const bool whole = reader([&](const char* bytes, size_t size) {
    fits = body.size() + size <= HttpServer::kMaxBodyBytes;
    if (fits) body.append(bytes, size);
    return fits;
  });
  if (!fits) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "the body is larger than ", HttpServer::kMaxBodyBytes, " bytes"));
  }
  return whole ? absl::OkStatus()
               : absl::InvalidArgumentError("the body is damaged or cut short");
}

// The library binds the port and speaks HTTP. The connections are ours.
class Port : public HttpServer, private httplib::Server {
 public:
  Port(Address address, Routes routes, Guard* guard)
      : address_(std::move(address)),
        routes_(std::move(routes)),
        guard_(*guard) {
    set_pre_routing_handler([this](const auto& in, auto& out) {
      if (HasBody(in)) return HandlerResponse::Unhandled;
      Send(routes_.Answer(Convert(in), guard_), out);
      return HandlerResponse::Handled;
    });
    // Unlike `.`, this takes line breaks too, so that no body escapes the
    // limit.
    Post(R"([\s\S]*)", [this](const auto& in, auto& out, const auto& reader) {
      Send(AnswerWithBody(in, reader), out);
    });
    set_error_handler(HandlerWithResponse(&ExplainRefusal));
  }

  ~Port() override {
    stopping_ = true;
    if (!acceptor_.joinable()) return;
    shutdown(svr_sock_, SHUT_RDWR);
    acceptor_.join();
    close(svr_sock_);
  }

  absl::Status Open() {
    set_tcp_nodelay(true);
    // The library's SO_REUSEPORT would let two services share the port.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    const std::string host(
        absl::StripSuffix(absl::StripPrefix(address_.host, "["), "]"));
    if (address_.port != 0) {
      if (!bind_to_port(host, address_.port)) return CannotListenOn(address_);
    } else if (const int port = bind_to_any_port(host); port > 0) {
      address_.port = port;
    } else {
      return CannotListenOn(address_);
    }
    // Its backlog of 5 would make part of a class wait a second to connect.
    ::listen(svr_sock_, SOMAXCONN);
    acceptor_ = std::thread([this] { Accept(); });
    return absl::OkStatus();
  }

  const Address& address() const override { return address_; }

 private:
  // For the errors that the library answers itself, without a word.
  static HandlerResponse ExplainRefusal(const httplib::Request&,
                                        httplib::Response& out) {
    if (out.has_header("Content-Type")) return HandlerResponse::Unhandled;
    HttpResponse response = ErrorResponse(
        out.status == kServerError
            ? absl::InternalError("the request could not be answered")
            : absl::InvalidArgumentError(
                  absl::StrCat("expected an HTTP request with at most ",
                               kMaxHeadBytes, " bytes of headers, and ",
                               CPPHTTPLIB_HEADER_MAX_LENGTH, " in a line")));
    response.status = out.status;
    Send(std::move(response), out);
    return HandlerResponse::Handled;
  }

  void Accept() {
    std::list<std::future<void>> serving;
    while (!stopping_) {
      serving.remove_if([](const std::future<void>& one) {
        return one.wait_for(std::chrono::seconds(0)) ==
               std::future_status::ready;
      });
      const int socket = serving.size() < kMaxConnections
                             ? accept4(svr_sock_, nullptr, nullptr,
                                       SOCK_NONBLOCK | SOCK_CLOEXEC)
                             : -1;
      if (socket < 0) {
        std::this_thread::sleep_for(kPause);
      } else {
        serving.push_back(
            std::async(std::launch::async, [this, socket] { Serve(socket); }));
      }
    }
  }

  void Serve(int socket) {
    const auto& certificate = guard_.certificate();
    Connection connection(
        socket, certificate ? certificate->context.get() : nullptr, &stopping_);
    connection.AllowBytes(kMaxHeadBytes);
    bool closed = false;
    process_request(connection, /*close_connection=*/true, closed,
                    [&](httplib::Request& request) {
                      Simplify(request);
                      // With room for the framing of chunks.
                      connection.AllowBytes(2 * kMaxBodyBytes);
                    });
  }

  HttpResponse AnswerWithBody(const httplib::Request& in,
                              const httplib::ContentReader& reader) {
    absl::Status reading;
    HttpResponse response = routes_.Answer(
        Convert(in), guard_,
        [&](std::string& body) { return reading = ReadBody(reader, body); });
    if (absl::IsResourceExhausted(reading)) response.status = kPayloadTooLarge;
    return response;
  }

  Address address_;
  const Routes routes_;
  Guard& guard_;
  std::atomic<bool> stopping_ = false;
  std::thread acceptor_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    const Address& address, Routes routes, Guard* guard) {
  RETURN_IF_ERROR(guard->MayListenOn(address));
  auto port = std::make_unique<Port>(address, std::move(routes), guard);
  RETURN_IF_ERROR(port->Open());
  return port;
}

std::string UrlOf(const Address& address, bool tls) {
  return absl::StrCat(tls ? "https://" : "http://",
                      address.FromHere().ToString(), "/");
}

}  // namespace agora::bridge

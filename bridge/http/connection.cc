#include "bridge/http/connection.h"

#include <netdb.h>
#include <openssl/bio.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "absl/strings/strip.h"

namespace agora::bridge {
namespace {

// How soon a waiting connection notices that the server is stopping.
constexpr int kGlanceMs = 100;
constexpr std::chrono::seconds kLinger(2);

}  // namespace

Connection::Connection(int socket, SSL_CTX* tls,
                       const std::atomic<bool>* stopping)
    : socket_(socket),
      bio_(BIO_new_socket(socket, BIO_CLOSE)),
      stopping_(*stopping) {
  if (tls != nullptr) bio_ = BIO_push(BIO_new_ssl(tls, /*client=*/0), bio_);
}

// To close on a body that is still coming would reset the connection, and the
// client might never see why it was refused.
Connection::~Connection() {
  BIO_ssl_shutdown(bio_);
  shutdown(socket_, SHUT_WR);
  const Clock::time_point deadline = Clock::now() + kLinger;
  while (Await(POLLIN, deadline)) {
    const ssize_t count = recv(socket_, buffer_.data(), buffer_.size(), 0);
    if (count == 0 || (count < 0 && errno != EAGAIN)) break;
  }
  BIO_free_all(bio_);
}

bool Connection::Await(short events, Clock::time_point deadline) const {
  if (stopping_ || Clock::now() >= deadline) return false;
  pollfd wanted{.fd = socket_, .events = events};
  poll(&wanted, 1, kGlanceMs);
  return true;
}

template <typename Transfer>
int Connection::Retry(Clock::time_point deadline, Transfer transfer) {
  int count = transfer();
  while (count <= 0 && BIO_should_retry(bio_)) {
    if (!Await(BIO_should_read(bio_) ? POLLIN : POLLOUT, deadline)) return -1;
    count = transfer();
  }
  return count;
}

ssize_t Connection::read(char* bytes, size_t size) {
  writing_ = false;
  if (allowance_ == 0) return -1;
  if (unread_.empty()) {
    const int count = Retry(read_deadline_, [this] {
      return BIO_read(bio_, buffer_.data(), static_cast<int>(buffer_.size()));
    });
    if (count <= 0) return count;
    unread_ = absl::string_view(buffer_.data(), count);
  }
  const size_t count = unread_.copy(bytes, std::min(size, allowance_));
  unread_.remove_prefix(count);
  allowance_ -= count;
  return static_cast<ssize_t>(count);
}

ssize_t Connection::write(const char* bytes, size_t size) {
  if (!std::exchange(writing_, true)) {
    write_deadline_ = Clock::now() + kPatience;
  }
  size_t sent = 0;
  while (sent < size) {
    const int count = Retry(write_deadline_, [&] {
      return BIO_write(bio_, bytes + sent, static_cast<int>(size - sent));
    });
    if (count <= 0) return -1;
    sent += count;
  }
  return static_cast<ssize_t>(sent);
}

void Connection::get_remote_ip_and_port(std::string& ip, int& /*port*/) const {
  sockaddr_storage storage{};
  auto* const peer = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  if (getpeername(socket_, peer, &size) == 0 &&
      getnameinfo(peer, size, host.data(), host.size(), nullptr, 0,
                  NI_NUMERICHOST) == 0) {
    // As a port on [::] shows an IPv4 client.
    ip = std::string(absl::StripPrefix(host.data(), "::ffff:"));
  }
}

}  // namespace agora::bridge

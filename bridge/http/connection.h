// A client's socket, as cpp-httplib reads and writes it. The library's own
// would take headers without end, and wait for ever on a client that trickles.

#ifndef AGORA_BRIDGE_HTTP_CONNECTION_H_
#define AGORA_BRIDGE_HTTP_CONNECTION_H_

#include <httplib.h>
#include <openssl/types.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <string>

#include "absl/strings/string_view.h"

namespace agora::bridge {

// Not thread-safe.
class Connection : public httplib::Stream {
 public:
  // For the whole request, and again for the whole response.
  static constexpr std::chrono::seconds kPatience{20};

  // Takes over `socket`, which must not block. Speaks TLS unless `tls` is
  // null. Waits for the client no longer once `stopping` is true.
  Connection(int socket, SSL_CTX* tls, const std::atomic<bool>* stopping);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override;

  // Reading fails after so many more bytes.
  void AllowBytes(size_t count) { allowance_ = count; }

  ssize_t read(char* bytes, size_t size) override;
  ssize_t write(const char* bytes, size_t size) override;
  void get_remote_ip_and_port(std::string& ip, int& port) const override;

  void get_local_ip_and_port(std::string&, int&) const override {}
  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  // Withheld, or the library would refuse a socket too high for select().
  socket_t socket() const override { return INVALID_SOCKET; }

 private:
  using Clock = std::chrono::steady_clock;

  // Repeats a read or write of `bio_` until it moves bytes, fails or is late.
  template <typename Transfer>
  int Retry(Clock::time_point deadline, Transfer transfer);

  // Waits a little for one of poll()'s `events`. False if it is too late to.
  bool Await(short events, Clock::time_point deadline) const;

  const int socket_;
  BIO* bio_;
  const std::atomic<bool>& stopping_;
  const Clock::time_point read_deadline_ = Clock::now() + kPatience;
  Clock::time_point write_deadline_;
  // Whether the last transfer was a write.
  bool writing_ = false;

  size_t allowance_ = 0;
  // The library reads headers a byte at a time.
  std::array<char, 16 << 10> buffer_{};
  absl::string_view unread_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_HTTP_CONNECTION_H_

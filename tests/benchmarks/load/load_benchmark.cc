// Links many regions to a server over gRPC, each on a connection of its own,
// and judges how it answers (docs/load.md). bench.sh runs it:
//
//   load_benchmark service|echo ADDRESS PID SECONDS REGIONS AGENTS
//
// It ends a service with SIGTERM, and exits with 1 if a target is missed.

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "agora/v1/director.grpc.pb.h"
#include "base/steady_clock.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "tests/benchmarks/load/parade.h"
#include "tests/benchmarks/load/usage.h"

namespace agora::load {
namespace {

constexpr int kFramesPerSecond = 11;
// Regions link one after another, as those of a grid that starts.
constexpr absl::Duration kLinkEvery = absl::Milliseconds(20);
constexpr absl::Duration kWarmUp = absl::Seconds(6);
constexpr int kMemorySamples = 10;

constexpr absl::Duration kPrompt = absl::Milliseconds(10);
constexpr double kPromptShare = 0.99;
constexpr double kMostGrowth = 0.02;
constexpr absl::Duration kLongestStop = absl::Seconds(5);

struct Options {
  bool is_echo = false;
  std::string address;
  pid_t server = 0;
  absl::Duration length;
  int regions = 0;
  int agents = 0;
};

std::shared_ptr<grpc::Channel> Dial(const Options& options) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(
      options.address, grpc::InsecureChannelCredentials(), arguments);
}

void Authorize(grpc::ClientContext& context, const char* variable) {
  if (const char* token = std::getenv(variable)) {
    context.AddMetadata("authorization", absl::StrCat("Bearer ", token));
  }
}

// The tag of an operation: what to do when it has ended.
using Then = std::function<void(bool ok)>;

// One region's stream. All of them run on one thread.
class Link {
 public:
  Link(const Options& options, const std::string& region, Score* score,
       grpc::CompletionQueue* queue)
      : is_echo_(options.is_echo),
        score_(*score),
        parade_(options.agents, score),
        hello_(Parade::Hello(region)) {
    Authorize(context_, "AGORA_REGION_TOKEN");
    stream_ = grpc::GenericStub(Dial(options))
                  .PrepareCall(&context_, "/agora.v1.Bridge/Connect", queue);
    stream_->StartCall(&started_);
  }

  // A frame is left out while the last one is still on its way.
  void Frame() {
    if (!is_writing_ && !has_ended_) Write(parade_.Frame(SteadyNow()));
  }

  bool has_ended() const { return has_ended_; }
  const Parade& parade() const { return parade_; }

 private:
  void Write(const v1::ConnectRequest& request) {
    if (is_echo_) unanswered_.push_back(SteadyNow());
    is_writing_ = true;
    const grpc::Slice bytes(request.SerializeAsString());
    stream_->Write(grpc::ByteBuffer(&bytes, /*nslices=*/1), &written_);
  }

  void OnMessage() {
    const absl::Duration now = SteadyNow();
    if (is_echo_) {
      score_.latency.Add(now - unanswered_.front());
      unanswered_.pop_front();
    } else if (grpc::SerializationTraits<v1::ConnectResponse>::Deserialize(
                   &incoming_, &response_)
                   .ok()) {
      parade_.Obey(response_.orders(), now);
    } else {
      ++score_.faults;
    }
  }

  Then started_ = [this](bool ok) {
    has_ended_ = !ok;
    if (!ok) return;
    Write(hello_);
    stream_->Read(&incoming_, &read_);
  };
  Then written_ = [this](bool ok) { is_writing_ = !ok; };
  Then read_ = [this](bool ok) {
    has_ended_ = !ok;
    if (!ok) return;
    OnMessage();
    stream_->Read(&incoming_, &read_);
  };

  const bool is_echo_;
  Score& score_;
  Parade parade_;
  const v1::ConnectRequest hello_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  grpc::ByteBuffer incoming_;
  v1::ConnectResponse response_;
  // When each message that the echo still owes was sent.
  std::deque<absl::Duration> unanswered_;
  bool is_writing_ = true;
  bool has_ended_ = false;
};

// The regions, whose frames are spread evenly in time.
class Grid {
 public:
  explicit Grid(const Options& options) : options_(options) {}

  void AddRegion() {
    links_.push_back(std::make_unique<Link>(
        options_, absl::StrCat("region-", links_.size()), &score, &queue_));
  }

  void RunUntil(absl::Duration end) {
    const absl::Duration spacing =
        absl::Seconds(1) / (kFramesPerSecond * options_.regions);
    while (SteadyNow() < end) {
      if (SteadyNow() >= next_frame_) {
        const size_t turn = frames_++ % options_.regions;
        if (turn < links_.size()) links_[turn]->Frame();
        next_frame_ += spacing;
      }
      void* tag = nullptr;
      bool ok = false;
      while (queue_.AsyncNext(
                 &tag, &ok,
                 absl::ToChronoTime(absl::Now() + next_frame_ - SteadyNow())) ==
             grpc::CompletionQueue::GOT_EVENT) {
        (*static_cast<Then*>(tag))(ok);
      }
    }
  }

  // A link that has ended, or an agent left waiting, has lost a command too.
  int64_t CountLost() const {
    int64_t lost = score.faults;
    for (const auto& link : links_) {
      lost += link->has_ended() ? 1 : 0;
      if (options_.is_echo) continue;
      lost += link->parade().CountIdleSince(SteadyNow() - absl::Seconds(2));
    }
    return lost;
  }

  Score score;

 private:
  const Options& options_;
  grpc::CompletionQueue queue_;
  std::vector<std::unique_ptr<Link>> links_;
  size_t frames_ = 0;
  absl::Duration next_frame_ = SteadyNow();
};

// Makes a few calls a second, each of which is answered once it is on disk.
void Direct(const Options& options, absl::Duration end, Score& score) {
  v1::Director::Stub director(Dial(options));
  for (int call = 0; SteadyNow() < end; ++call) {
    v1::SetReserveRequest request;
    request.set_region(absl::StrCat("region-", call % options.regions));
    request.set_agent("Guard1");
    request.set_reserve("water");
    request.set_fraction(1);
    v1::SetReserveResponse response;
    grpc::ClientContext context;
    Authorize(context, "AGORA_DIRECTOR_TOKEN");
    const absl::Duration start = SteadyNow();
    if (!director.SetReserve(&context, request, &response).ok()) ++score.faults;
    score.latency.Add(SteadyNow() - start);
    absl::SleepFor(absl::Milliseconds(300));
  }
}

void Print(absl::string_view label, const std::string& text) {
  absl::PrintF("  %-17s %s\n", label, text);
}

bool Judge(absl::string_view label, const std::string& text, bool holds) {
  Print(label, absl::StrCat(text, holds ? "  [met]" : "  [MISSED]"));
  return holds;
}

std::string Describe(const Histogram& times) {
  return absl::StrFormat("median %.2f, 99%% %.2f, longest %.1f ms, of %d",
                         absl::ToDoubleMilliseconds(times.Quantile(0.5)),
                         absl::ToDoubleMilliseconds(times.Quantile(0.99)),
                         absl::ToDoubleMilliseconds(times.longest()),
                         times.count());
}

// The regions go on reporting meanwhile.
absl::Duration TimeToStop(pid_t server, Grid& grid) {
  const absl::Duration start = SteadyNow();
  kill(server, SIGTERM);
  while (kill(server, 0) == 0 && SteadyNow() < start + absl::Minutes(1)) {
    grid.RunUntil(SteadyNow() + absl::Milliseconds(10));
  }
  return SteadyNow() - start;
}

bool JudgeMemory(const std::vector<Usage>& usage) {
  std::string text;
  for (const Usage& sample : usage) {
    absl::StrAppendFormat(&text, "%.0f ", sample.resident_mb);
  }
  const double growth =
      (usage.back().resident_mb / usage[usage.size() / 2].resident_mb) - 1;
  absl::StrAppendFormat(&text, "MB, %+.1f%% in the second half", 100 * growth);
  return Judge("memory", text, growth <= kMostGrowth);
}

bool Run(const Options& options, Grid& grid) {
  for (int region = 0; region < options.regions; ++region) {
    grid.AddRegion();
    grid.RunUntil(SteadyNow() + kLinkEvery);
  }
  grid.RunUntil(SteadyNow() + kWarmUp);
  grid.score = {.faults = grid.score.faults};

  const absl::Duration start = SteadyNow();
  const Usage own = Usage::Of(getpid());
  Score calls;
  std::thread director([&] {
    if (!options.is_echo) Direct(options, start + options.length, calls);
  });
  std::vector<Usage> usage = {Usage::Of(options.server)};
  for (int sample = 1; sample <= kMemorySamples; ++sample) {
    grid.RunUntil(start + (options.length * sample / kMemorySamples));
    usage.push_back(Usage::Of(options.server));
  }

  const Score& score = grid.score;
  const double seconds = absl::ToDoubleSeconds(options.length);
  const auto rate = [&](double Usage::* figure) {
    return (usage.back().*figure - usage.front().*figure) / seconds;
  };
  const double hertz =
      static_cast<double>(score.reports) / seconds / options.regions;
  const int64_t lost = grid.CountLost();
  director.join();
  bool met = Judge("reports", absl::StrFormat("%.2f Hz a region", hertz),
                   hertz >= 0.99 * kFramesPerSecond);
  Print(
      "processor",
      absl::StrFormat(
          "%.2f of a core; the load generator %.2f", rate(&Usage::cpu_seconds),
          (Usage::Of(getpid()).cpu_seconds - own.cpu_seconds) / seconds));
  Print(options.is_echo ? "round trip" : "next command",
        Describe(score.latency));
  const double share = score.latency.ShareWithin(kPrompt);
  if (options.is_echo) {
    Print("within 10 ms", absl::StrFormat("%.3f%%", 100 * share));
    return met && lost == 0;
  }
  met &= Judge("within 10 ms", absl::StrFormat("%.3f%%", 100 * share),
               share >= kPromptShare);
  met &= Judge("lost commands", absl::StrCat(lost, " of ", score.commands),
               lost == 0);
  met &= JudgeMemory(usage);
  Print("saving", absl::StrFormat("%.2f of a core, %.1f MB a second",
                                  rate(&Usage::saving_seconds),
                                  rate(&Usage::written_mb)));
  met &= Judge("director's calls", Describe(calls.latency), calls.faults == 0);
  const absl::Duration stop = TimeToStop(options.server, grid);
  met &=
      Judge("SIGTERM", absl::StrFormat("%.2f s", absl::ToDoubleSeconds(stop)),
            stop <= kLongestStop);
  return met;
}

}  // namespace
}  // namespace agora::load

int main(int argc, char** argv) {
  if (argc != 7) {
    absl::FPrintF(stderr, "Run tests/benchmarks/load/bench.sh.\n");
    return 2;
  }
  const agora::load::Options options = {
      .is_echo = std::string(argv[1]) == "echo",
      .address = argv[2],
      .server = std::stoi(argv[3]),
      .length = absl::Seconds(std::stoi(argv[4])),
      .regions = std::stoi(argv[5]),
      .agents = std::stoi(argv[6])};
  // As the service does.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  agora::load::Grid grid(options);
  const bool met = agora::load::Run(options, grid);
  // The system closes the streams sooner than their operations could be
  // drained.
  std::fflush(stdout);
  std::_Exit(met ? 0 : 1);
}

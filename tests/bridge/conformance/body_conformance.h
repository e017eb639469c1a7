// The tests that every kind of body must pass: the rules of command.proto, seen
// from the service's end of the link. A test is skipped for a body that does
// not declare the capability that it needs.
//
//   INSTANTIATE_TEST_SUITE_P(Embedded, BodyConformanceTest,
//                            testing::Values(&StartEmbeddedBody));

#ifndef AGORA_TESTS_BRIDGE_CONFORMANCE_BODY_CONFORMANCE_H_
#define AGORA_TESTS_BRIDGE_CONFORMANCE_BODY_CONFORMANCE_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agora/v1/command.pb.h"
#include "agora/v1/observation.pb.h"
#include "base/geometry.h"
#include "gtest/gtest.h"

namespace agora::bridge {

inline constexpr char kYardPlan[] = "tests/bridge/conformance/yard.toml";

// A body in a region that is furnished as kYardPlan and has no avatars.
class BodyUnderTest {
 public:
  virtual ~BodyUnderTest() = default;

  virtual bool Can(v1::Capability capability) const = 0;

  // Ends the link, if there is one, and returns the snapshot of a new one.
  virtual v1::Snapshot Link() = 0;

  virtual void Send(const v1::Command& command) = 0;

  // Lets some body time pass, and returns what was observed.
  virtual std::vector<v1::Observation> Wait(double seconds) = 0;

  // A visitor comes to `position` and says `text`.
  virtual void VisitAndSay(Vec3 position, absl::string_view text) = 0;
};

using StartBody = std::unique_ptr<BodyUnderTest> (*)();

// Keeps a picture of the region from its observations, as the minds do.
class BodyConformanceTest : public testing::TestWithParam<StartBody> {
 protected:
  // Links, and spawns Myrto at [128, 128].
  void SetUp() override;

  void Link();
  void Wait(double seconds);

  // Sends a command in protobuf's text format, and returns its id. It is
  // Myrto's unless it names a character. `$name` stands for an object's id.
  uint64_t Send(absl::string_view text);
  v1::CommandResult Await(uint64_t command_id);
  v1::Outcome Do(absl::string_view text) { return Await(Send(text)).outcome(); }

  // An empty entity if there is none of that name.
  v1::Entity Named(absl::string_view name) const;
  double MetresFrom(absl::string_view name, double x, double y) const;

  std::unique_ptr<BodyUnderTest> body_;
  uint64_t last_command_id_ = 0;
  std::map<std::string, v1::Entity> entities_;
  std::map<uint64_t, v1::CommandResult> results_;
  std::vector<v1::Chat> chats_;

 private:
  void Observe(const v1::Observation& seen);
};

}  // namespace agora::bridge

#endif  // AGORA_TESTS_BRIDGE_CONFORMANCE_BODY_CONFORMANCE_H_

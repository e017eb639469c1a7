// The tests that every kind of body must pass: the rules of command.proto, seen
// from the service's end of the link. A body must declare every capability but
// those that it is known to lack, and only tests that need those are skipped.
//
//   INSTANTIATE_TEST_SUITE_P(Embedded, BodyConformanceTest,
//                            testing::Values(&StartEmbeddedBody));

#ifndef AGORA_TESTS_BRIDGE_CONFORMANCE_BODY_CONFORMANCE_H_
#define AGORA_TESTS_BRIDGE_CONFORMANCE_BODY_CONFORMANCE_H_

#include <cstdint>
#include <functional>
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

// A region as its observations describe it, by id.
using Entities = std::map<std::string, v1::Entity>;

void Apply(const v1::Observation& seen, Entities& entities);

// A body in a region that is furnished as kYardPlan and has no avatars.
class BodyUnderTest {
 public:
  virtual ~BodyUnderTest() = default;

  // What the body declares.
  virtual bool Can(v1::Capability capability) const = 0;

  // What the manual says that this kind of body cannot do.
  virtual bool IsKnownToLack(v1::Capability /*capability*/) const {
    return false;
  }

  // No script can read what is written to an NPC.
  virtual bool ReadsInstantMessages() const { return true; }

  // Ends the link, if there is one, and returns the snapshot of a new one.
  virtual v1::Snapshot Link() = 0;

  // The link on which a test starts. Tests may share one, if dialling is slow:
  // their commands' ids then go on from `last_command_id`.
  virtual v1::Snapshot FirstLink(uint64_t& /*last_command_id*/) {
    return Link();
  }

  virtual void Send(const v1::Command& command) = 0;

  // Lets some body time pass, and returns what was observed.
  virtual std::vector<v1::Observation> Wait(double seconds) = 0;

  // --- A builder ---

  virtual void Move(const v1::Entity& object, Vec3 underside,
                    double heading) = 0;
  virtual void Delete(const v1::Entity& object) = 0;

  // --- A visitor named Ann Lee ---

  virtual void Visit(Vec3 position) = 0;
  virtual void Say(absl::string_view text) = 0;
  virtual void Write(const v1::Entity& npc, absl::string_view text) = 0;
  virtual void Touch(const v1::Entity& object) = 0;
  // What was said to her alone.
  virtual std::string Told() = 0;
  virtual void Leave() = 0;
};

using StartBody = std::unique_ptr<BodyUnderTest> (*)();

// Keeps a picture of the region from its observations, as the minds do.
class BodyConformanceTest : public testing::TestWithParam<StartBody> {
 protected:
  // Links, and spawns Myrto at [128, 128].
  void SetUp() override;

  void Start(const v1::Snapshot& snapshot);
  void Wait(double seconds);
  // False if it does not come true within a generous time.
  bool WaitUntil(const std::function<bool()>& condition);

  // Brings the visitor, and returns her id once she is reported.
  std::string Visit();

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
  Entities entities_;
  std::map<uint64_t, v1::CommandResult> results_;
  std::vector<v1::Chat> chats_;
  std::vector<v1::InstantMessage> messages_;
  std::vector<v1::Touched> touches_;

 private:
  void Observe(const v1::Observation& seen);
};

}  // namespace agora::bridge

#endif  // AGORA_TESTS_BRIDGE_CONFORMANCE_BODY_CONFORMANCE_H_

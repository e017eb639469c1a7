// Visitors in a town on the embedded region, for tests of dialogs.

#ifndef AGORA_TESTS_AGENTS_FEATURES_TALK_VISIT_H_
#define AGORA_TESTS_AGENTS_FEATURES_TALK_VISIT_H_

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/geometry.h"
#include "bridge/embedded/embedded_run.h"
#include "gtest/gtest.h"

namespace agora::agents {

// What a test adds to the yard: a place with a well 12 m to the east of its
// middle and a tower 16 m to the north. Ann and Bob stand 3 m apart in the
// middle, with nothing to do, and have the bot `plain`. It answers `hello`,
// `bye` and `offer` (with a question), and misses all else.
struct Yard {
  // Categories for `plain`, and for a second bot, `other`.
  std::string aiml;
  std::string other_aiml;
  std::string pdl;
  std::string settings;
  // All of talk.toml but its [phrases] and [replies].
  std::string talk;
  std::string replies = "pause_seconds = 0";
};

std::string Category(absl::string_view pattern, absl::string_view reply);

absl::StatusOr<std::shared_ptr<const Scenario>> LoadYard(const Yard& yard);

class Visit : public testing::Test {
 protected:
  // Both wait until the cast has bodies.
  void Open(const Yard& yard = {});
  void OpenFolder(const std::filesystem::path& folder, int population = 0);

  // Returns the id of a new visitor, who stands so far from an agent.
  std::string Arrive(absl::string_view name, absl::string_view agent,
                     Vec3 offset = {0, -2});
  void StepUpTo(const std::string& visitor, absl::string_view agent);

  // Returns the lines that agents say within a frame, as `Agent> text`.
  std::vector<std::string> Say(const std::string& visitor,
                               absl::string_view text,
                               v1::Volume volume = v1::VOLUME_UNSPECIFIED);

  // Returns the lines said meanwhile, in the same form.
  std::vector<std::string> Run(double seconds);

  // The reply through the director, or the error.
  std::string Talk(absl::string_view agent, absl::string_view text,
                   absl::string_view visitor = "Zoe Lee");

  // So far.
  std::vector<v1::Event> Events(absl::string_view kind,
                                absl::string_view agent) const;

  v1::Agent Agent(absl::string_view name);
  v1::Entity Entity(absl::string_view name);
  Vec3 Position(absl::string_view name);

  Simulation& simulation() { return town_->simulation(); }
  bridge::EmbeddedRegion& body() { return town_->body(); }

  // Before Open(), as in SimulationOptions.
  absl::Duration reply_patience_;

 private:
  void Open(absl::StatusOr<std::shared_ptr<const Scenario>> scenario,
            int population);

  std::unique_ptr<bridge::EmbeddedRun> town_;
  std::vector<v1::Event> events_;
};

}  // namespace agora::agents

#endif  // AGORA_TESTS_AGENTS_FEATURES_TALK_VISIT_H_

// A small scenario on the embedded region, for tests of the agents.

#ifndef AGORA_TESTS_AGENTS_VILLAGE_H_
#define AGORA_TESTS_AGENTS_VILLAGE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/simulation.h"
#include "base/geometry.h"
#include "bridge/embedded/embedded_run.h"
#include "gtest/gtest.h"

namespace agora::agents {

// A green with a well (one `rim` spot), a table (two `shelf` spots) that has an
// apple on it, a forge for smiths, a tree, and a chest in a walled-up vault.
// Ann the smith, Bob and Cy live here, with 10 coins each and no needs. A
// scenario hour lasts 100 seconds.
class Village : public testing::Test {
 protected:
  // Adds `toml` to the scenario's settings, and waits until all have bodies.
  void Start(absl::string_view pdl, absl::string_view toml = "");

  // Starts with these scripts as the actions `Ann_()`, `Bob_()` and `Cy_()`,
  // and lets each play theirs for `seconds`. A script that fails says "failed".
  void Play(const std::vector<std::string>& scripts, double seconds = 120,
            absl::string_view more_pdl = "", absl::string_view toml = "");

  // Why the scenario does not load; empty if it does.
  static std::string Mistakes(absl::string_view pdl, absl::string_view toml);

  // Goes on under these files, as after an edit or as after a restart.
  void Reload(absl::string_view pdl, absl::string_view toml);
  void Restart();

  void Run(double seconds);
  void Assign(absl::string_view agent, absl::string_view goal);
  void SetReserve(absl::string_view agent, absl::string_view reserve,
                  double fraction);
  void RemoveObject(absl::string_view name);

  // Of one agent's events so far.
  std::vector<v1::Event> Events(absl::string_view kind,
                                absl::string_view agent = "Ann") const;
  std::vector<std::string> Names(absl::string_view kind,
                                 absl::string_view agent = "Ann") const;
  std::vector<std::string> Said(absl::string_view agent = "Ann") const;
  // The reason of its first failed action, or empty.
  std::string Failure(absl::string_view agent = "Ann") const;

  // Of all agents and the region.
  std::vector<v1::Event> AllEvents(absl::string_view kind) const;

  // The value of a condition or a formula, as the agent sees it.
  std::string Query(absl::string_view expression,
                    absl::string_view agent = "Ann");

  v1::Agent Agent(absl::string_view name = "Ann");
  v1::Entity Entity(absl::string_view name);
  Vec3 Position(absl::string_view name);

  Simulation& simulation() { return town_->simulation(); }
  bridge::EmbeddedRegion& body() { return town_->body(); }

 private:
  bridge::TownPlan plan_;
  std::unique_ptr<bridge::EmbeddedRun> town_;
  std::vector<v1::Event> events_;
};

}  // namespace agora::agents

#endif  // AGORA_TESTS_AGENTS_VILLAGE_H_

// Ties, emotions, news and conversations (docs/society.md).

#include "agents/features/society/conversations.h"
#include "agents/features/society/news.h"
#include "agents/features/society/telling.h"
#include "agents/mind/feature_spec.h"
#include "agora/v1/director.pb.h"

namespace agora::agents {
namespace {

// The command `deed NAME [to THING]`.
Routine DoDeed(Call& call) {
  if (!absl::c_linear_search(call.town.scenario->deeds, call[0])) {
    co_return call.Failure(call[0], "is none of the scenario's [news]");
  }
  call.town.EmitDeed(call[0], call.actor.person.name, call[1]);
  co_return absl::OkStatus();
}

// Stands in for the rest where a scenario uses none of it.
class NoSociety : public Feature {
 public:
  explicit NoSociety(RegionState& town) : town_(town) {}

  bool Handle(const input::Request& request) override {
    if (request.As<v1::TellNewsRequest>() == nullptr) return false;
    town_.outbox.Respond(request.caller,
                         absl::FailedPreconditionError(
                             "the scenario has no news: see docs/society.md"));
    return true;
  }

 private:
  RegionState& town_;
};

void AddSociety(RegionState& town, Population& population,
                const SimulationOptions& /*options*/) {
  Features& features = town.features;
  if (!town.scenario->settings.Get<SocietyRules>().is_on) {
    features.Add<NoSociety>(town);
    return;
  }
  auto& ties = features.Add<Ties>(town, population.people());
  auto& memories = features.Add<Memories>(town, population, ties);
  features.Add<News>(town, population, memories);
  features.Add<Telling>(town, population.people(), memories, ties);
  features.Add<Conversations>(town, population, memories, ties);
}

}  // namespace

FeatureSpec SocietyFeature() {
  return {.forms = {{Converse, "converse", "with AGENT"},
                    {DoDeed, "deed", "NAME [to THING]"}},
          .read = ReadSociety,
          .add = AddSociety};
}

}  // namespace agora::agents

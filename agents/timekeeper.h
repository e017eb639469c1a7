// Who sets the hour, the region's sun or the director, and whether time passes.

#ifndef AGORA_AGENTS_TIMEKEEPER_H_
#define AGORA_AGENTS_TIMEKEEPER_H_

#include <optional>

#include "absl/status/status.h"
#include "agents/person/people.h"
#include "agents/sun_watch.h"
#include "agents/world/region_state.h"
#include "agents/world/saved_region.h"
#include "agora/v1/director.pb.h"

namespace agora::agents {

class Timekeeper : public Feature {
 public:
  Timekeeper(RegionState& town, People& people)
      : town_(town), people_(people) {}

  bool follows_sun() const {
    return town_.scenario->follows_sun && !ignores_sun_;
  }

  void Observe(const v1::Observation& seen) override;
  bool Handle(const input::Request& request) override;
  void Describe(Value agent, google::protobuf::Message& answer) const override;
  void Save(SavedRegion& region) const override;
  void Resume(const SavedControls& saved);

 private:
  // A refusal changes nothing.
  absl::Status Set(const v1::SetClockRequest& request);

  // Sets the hands if they are far from the sun. Otherwise they take a pace at
  // which they meet it, so that no hour comes twice.
  void Follow(const SunWatch::Reading& sun);
  void KeepHoursOfFixedSky(bool is_light);
  void SetPace(absl::Duration pace);

  // Skips to the next opening if the region has closed, and puts its next
  // closing on the agenda.
  void KeepOpen();

  void AnnounceJump(double stretch = 1);

  RegionState& town_;
  People& people_;
  const int place_ = town_.agenda.Add([this] { KeepOpen(); });
  bool ignores_sun_ = false;
  std::optional<v1::OpeningHours> opening_hours_;
  SunWatch sun_watch_;
  // The last reading gave the hands their pace.
  bool is_in_step_ = false;
  // Under a fixed sky, the part of the day that goes with it.
  std::optional<v1::OpeningHours> sky_hours_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_TIMEKEEPER_H_

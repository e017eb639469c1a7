// The director's calls that change one agent (director.proto).

#ifndef AGORA_AGENTS_DIRECTOR_H_
#define AGORA_AGENTS_DIRECTOR_H_

#include "agents/mind/population.h"
#include "agora/v1/director.pb.h"

namespace agora::agents {

class Director : public Feature {
 public:
  Director(RegionState& town, Population& population)
      : town_(town), population_(population) {}

  bool Handle(const input::Request& request) override;

 private:
  template <typename Request>
  bool Try(const input::Request& request);

  absl::Status Do(const v1::RememberRequest& request);
  absl::Status Do(const v1::AssignGoalRequest& request);
  absl::Status Do(const v1::CancelGoalRequest& request);
  absl::Status Do(const v1::SetReserveRequest& request);
  absl::StatusOr<v1::SpawnAgentResponse> Do(
      const v1::SpawnAgentRequest& request);
  absl::Status Do(const v1::RemoveAgentRequest& request);

  RegionState& town_;
  Population& population_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_DIRECTOR_H_

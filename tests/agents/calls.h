// The director's calls on a bare simulation, which responds to them at once.

#ifndef AGORA_TESTS_AGENTS_CALLS_H_
#define AGORA_TESTS_AGENTS_CALLS_H_

#include <string>

#include "absl/status/statusor.h"
#include "agents/simulation.h"
#include "agora/v1/director.pb.h"

namespace agora::agents {

class Calls {
 public:
  explicit Calls(Simulation& simulation) : simulation_(simulation) {}

  template <typename Request>
  Response Make(const Request& request) {
    simulation_.Apply(input::Request::Of(request));
    return simulation_.TakeResponses().at(0);
  }

  absl::StatusOr<std::string> Talk(absl::string_view agent,
                                   absl::string_view visitor,
                                   absl::string_view text) {
    v1::TalkRequest request;
    request.set_agent(std::string(agent));
    request.set_visitor(std::string(visitor));
    request.set_text(std::string(text));
    const auto response = Make(request).As<v1::TalkResponse>();
    if (!response.ok()) return response.status();
    return response->reply();
  }

  absl::Status Remember(absl::string_view agent, absl::string_view subject,
                        absl::string_view predicate, absl::string_view object) {
    v1::RememberRequest request;
    request.set_agent(std::string(agent));
    request.set_subject(std::string(subject));
    request.set_predicate(std::string(predicate));
    request.set_object(std::string(object));
    return Make(request).status;
  }

  absl::Status AssignGoal(absl::string_view agent, absl::string_view goal) {
    v1::AssignGoalRequest request;
    request.set_agent(std::string(agent));
    request.set_goal(std::string(goal));
    return Make(request).status;
  }

  absl::Status SetReserve(absl::string_view agent, absl::string_view reserve,
                          double fraction) {
    v1::SetReserveRequest request;
    request.set_agent(std::string(agent));
    request.set_reserve(std::string(reserve));
    request.set_fraction(fraction);
    return Make(request).status;
  }

  absl::Status SetHour(double hour) {
    v1::SetClockRequest request;
    request.set_hour(hour);
    return Make(request).status;
  }

  absl::StatusOr<v1::SignalResponse> Signal(absl::string_view fact,
                                            bool holds) {
    v1::SignalRequest request;
    request.set_fact(std::string(fact));
    request.set_holds(holds);
    return Make(request).As<v1::SignalResponse>();
  }

  absl::Status StartScene(absl::string_view scene) {
    v1::StartSceneRequest request;
    request.set_scene(std::string(scene));
    return Make(request).status;
  }

  absl::Status RemoveAgent(absl::string_view name) {
    v1::RemoveAgentRequest request;
    request.set_name(std::string(name));
    return Make(request).status;
  }

  bool ForgetVisitor(absl::string_view visitor) {
    v1::ForgetVisitorRequest request;
    request.set_visitor(std::string(visitor));
    return Make(request).As<v1::ForgetVisitorResponse>()->was_known();
  }

 private:
  Simulation& simulation_;
};

}  // namespace agora::agents

#endif  // AGORA_TESTS_AGENTS_CALLS_H_

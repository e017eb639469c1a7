// What a simulation has to tell, apart from its commands to the body.

#ifndef AGORA_AGENTS_WORLD_OUTBOX_H_
#define AGORA_AGENTS_WORLD_OUTBOX_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "agora/v1/agent.pb.h"
#include "dialog/prompt.h"

namespace agora::agents {

// To an input::Request. An unknown agent is NotFound and any other bad argument
// is InvalidArgument, with a message that starts with the request's field.
struct Response {
  // The call's own type of response, or its error.
  template <typename Message>
  absl::StatusOr<Message> As() const {
    if (!status.ok()) return status;
    return message ? dynamic_cast<const Message&>(*message) : Message();
  }

  uint64_t caller = 0;
  absl::Status status;
  // Null for an empty one.
  std::shared_ptr<google::protobuf::Message> message;
};

// A question to a model, for which an agent awaits an input::LateReply.
struct Prompt {
  uint64_t id = 0;
  dialog::Prompt content;
};

struct Outbox {
  void Respond(uint64_t caller, absl::Status status) {
    responses.push_back({caller, std::move(status)});
  }

  template <typename Message>
  void Respond(uint64_t caller, absl::StatusOr<Message> outcome) {
    Respond(caller, outcome.status());
    if (!outcome.ok()) return;
    responses.back().message = std::make_shared<Message>(*std::move(outcome));
  }

  std::vector<v1::Event> events;
  // How many of them the features have been told of.
  size_t announced = 0;
  uint64_t last_event = 0;
  std::vector<Response> responses;
  std::vector<Prompt> prompts;
  // No id is used twice, even across a reload.
  uint64_t last_prompt = 0;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_OUTBOX_H_

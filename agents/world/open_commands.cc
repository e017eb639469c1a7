#include "agents/world/open_commands.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

constexpr double kUsualTimeoutSeconds = 15;

absl::Status LinkLost() { return absl::UnavailableError("link_lost"); }

v1::Capability NeededFor(const v1::Command& command) {
  switch (command.action_case()) {
    case v1::Command::kWalk:
    case v1::Command::kFace:
      return v1::CAPABILITY_WALK;
    case v1::Command::kAnimate:
      return v1::CAPABILITY_ANIMATE;
    case v1::Command::kSay:
      return v1::CAPABILITY_SPEAK;
    case v1::Command::kSit:
    case v1::Command::kStand:
      return v1::CAPABILITY_SIT;
    case v1::Command::kTake:
    case v1::Command::kPutDown:
    case v1::Command::kGive:
      return v1::CAPABILITY_HOLD;
    case v1::Command::kTouch:
      return v1::CAPABILITY_TOUCH;
    case v1::Command::kMake:
    case v1::Command::kUseUp:
      return v1::CAPABILITY_MAKE;
    case v1::Command::kCustom:
      return v1::CAPABILITY_CUSTOM;
    case v1::Command::kMoveObject:
    case v1::Command::kTurnObject:
      return v1::CAPABILITY_ARRANGE;
    case v1::Command::kTell:
      return v1::CAPABILITY_TELL;
    case v1::Command::kPutBack:
      return v1::CAPABILITY_PUT_BACK;
    case v1::Command::kPlaySound:
      return v1::CAPABILITY_SOUND;
    case v1::Command::kWield:
      return v1::CAPABILITY_WIELD;
    case v1::Command::kDress:
      return v1::CAPABILITY_DRESS;
    default:
      return v1::CAPABILITY_UNSPECIFIED;
  }
}

absl::Status StatusOf(const v1::CommandResult& result) {
  switch (result.outcome()) {
    case v1::OUTCOME_DONE:
      return absl::OkStatus();
    case v1::OUTCOME_CANCELLED:
      return absl::CancelledError("the region cancelled it");
    case v1::OUTCOME_TIMED_OUT:
      return absl::DeadlineExceededError("it took too long");
    default:
      return absl::AbortedError(result.reason());
  }
}

}  // namespace

void OpenCommands::Link(absl::Span<const v1::Capability> capabilities) {
  linked_ = true;
  capabilities_.assign(capabilities.begin(), capabilities.end());
  capabilities_.push_back(v1::CAPABILITY_UNSPECIFIED);
}

void OpenCommands::Unlink() {
  linked_ = false;
  outbox_.clear();
  for (auto& [id, waiting] : open_) {
    if (!waiting.result) waiting.result = {LinkLost()};
  }
}

bool OpenCommands::Can(v1::Capability capability) const {
  return std::find(capabilities_.begin(), capabilities_.end(), capability) !=
         capabilities_.end();
}

absl::StatusOr<uint64_t> OpenCommands::Post(v1::Command command) {
  if (!linked_) return LinkLost();
  const v1::Capability needed = NeededFor(command);
  if (!Can(needed)) {
    return absl::FailedPreconditionError(
        absl::StrCat("the region's body lacks ", v1::Capability_Name(needed)));
  }
  command.set_id(++last_id_);
  if (command.timeout_seconds() == 0) {
    command.set_timeout_seconds(kUsualTimeoutSeconds);
  }
  outbox_.push_back(std::move(command));
  return last_id_;
}

bool OpenCommands::Send(v1::Command command) {
  return Post(std::move(command)).ok();
}

absl::StatusOr<uint64_t> OpenCommands::Open(v1::Command command, int agent) {
  const bool is_walk = command.has_walk();
  ASSIGN_OR_RETURN(const uint64_t id, Post(std::move(command)));
  open_[id] = {.agent = agent, .is_walk = is_walk};
  return id;
}

const OpenCommands::Result* OpenCommands::ResultOf(uint64_t id) const {
  const std::optional<Result>& result = open_.at(id).result;
  return result ? &*result : nullptr;
}

bool OpenCommands::IsUnderWay(uint64_t id) const {
  return open_.contains(id) && ResultOf(id) == nullptr;
}

void OpenCommands::Close(uint64_t id) {
  if (IsUnderWay(id)) Cancel(id);
  open_.erase(id);
}

void OpenCommands::Cancel(uint64_t id) {
  v1::Command cancel;
  cancel.mutable_cancel()->set_command_id(id);
  Send(std::move(cancel));
}

void OpenCommands::StopWalks() {
  std::set<uint64_t> walks;
  for (auto& [id, waiting] : open_) {
    if (!waiting.is_walk || waiting.result) continue;
    waiting.result = {absl::UnavailableError("the region was paused")};
    walks.insert(id);
  }
  for (const uint64_t id : walks) Cancel(id);
}

std::optional<int> OpenCommands::End(const v1::CommandResult& result) {
  const auto found = open_.find(result.command_id());
  if (found == open_.end() || found->second.result) return std::nullopt;
  found->second.result = {StatusOf(result), result.entity_id()};
  return found->second.agent;
}

}  // namespace agora::agents

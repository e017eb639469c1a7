// The part of Simulation that takes a region from one run, or one version of
// its scenario, to the next.

#include <utility>

#include "agents/simulation.h"
#include "agents/simulation_state.h"
#include "base/status_macros.h"

namespace agora::agents {

void Simulation::ExpireVisitors(absl::Time date, absl::Duration life) {
  if (state_->live) state_->guestbook.SignAll();
  state_->guestbook.Expire(date, life);
}

SavedRegion Simulation::Save() const {
  SavedRegion saved;
  state_->archive.Save(saved);
  state_->inventory.Save(saved);
  state_->guestbook.Save(saved);
  state_->trades.Save(saved);
  return saved;
}

absl::Status Simulation::Restore(const SavedRegion& saved) {
  RETURN_IF_ERROR(state_->archive.Restore(saved));
  state_->inventory.Restore(saved);
  state_->guestbook.Restore(saved);
  state_->trades.Restore(saved);
  return absl::OkStatus();
}

bool Simulation::TakeSaveRequest() { return state_->trades.TakeSaveRequest(); }

uint64_t Simulation::UnsavedTrades() const { return state_->trades.Unsaved(); }

void Simulation::OnTradesSaved(uint64_t revision) {
  state_->trades.OnSaved(revision);
}

}  // namespace agora::agents

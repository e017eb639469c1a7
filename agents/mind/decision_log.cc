#include "agents/mind/decision_log.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "agents/person/people.h"
#include "agents/world/region_state.h"

namespace agora::agents {
namespace {

constexpr float kFull = 255;

template <typename Message>
Message Parse(const std::string& bytes) {
  Message message;
  message.ParseFromString(bytes);
  return message;
}

template <typename Item>
void Append(Item item, std::vector<Item>& items, size_t most) {
  items.reserve(most);
  if (items.size() == most) items.erase(items.begin());
  items.push_back(std::move(item));
}

}  // namespace

void DecisionLog::Diary::Amend(absl::FunctionRef<void(v1::Decision&)> change) {
  if (decisions_.empty()) return;
  auto decision = Parse<v1::Decision>(decisions_.back().decision);
  change(decision);
  decisions_.back().decision = decision.SerializeAsString();
}

std::vector<v1::Decision> DecisionLog::Diary::Decisions() const {
  std::vector<v1::Decision> decisions;
  decisions.reserve(decisions_.size());
  for (const Entry& entry : decisions_) {
    decisions.push_back(Parse<v1::Decision>(entry.decision));
  }
  absl::c_reverse(decisions);
  return decisions;
}

std::vector<v1::Event> DecisionLog::Diary::Events() const {
  std::vector<v1::Event> events(events_.size());
  absl::c_transform(events_, events.begin(), Parse<v1::Event>);
  return events;
}

std::vector<float> DecisionLog::Diary::History(const std::string& need) const {
  const auto found = samples_.find(need);
  if (found == samples_.end()) return {};
  std::vector<float> history(found->second.begin(), found->second.end());
  for (float& fraction : history) fraction /= kFull;
  return history;
}

uint32_t DecisionLog::Note(const std::string& agent, v1::Decision decision) {
  decision.set_id(++last_id_);
  std::vector<Diary::Entry>& entries = Of(agent).decisions_;
  entries.push_back({decision.motive(), decision.SerializeAsString()});
  if (entries.size() <= kMaxDecisions) return last_id_;

  // An afternoon of idling is not to push out why the morning's work failed.
  const auto recent = entries.end() - (kMaxDecisions / 3);
  const auto repeated =
      std::find_if(entries.begin(), recent, [&](const Diary::Entry& entry) {
        return absl::c_count_if(entries, [&](const Diary::Entry& other) {
                 return other.motive == entry.motive;
               }) > 1;
      });
  entries.erase(repeated == recent ? entries.begin() : repeated);
  return last_id_;
}

void DecisionLog::Note(const v1::Event& event) {
  if (event.kind() == events::kRemoved) {
    diaries_.erase(event.agent());
  } else if (event.kind() == events::kForgotten) {
    EraseMentions(event.reason().empty() ? "visitor-" : event.reason());
  } else if (!event.agent().empty() && event.kind() != events::kSaid) {
    v1::Event brief = event;
    brief.clear_text();
    Append(brief.SerializeAsString(), Of(event.agent()).events_, kMaxEvents);
  }
}

void DecisionLog::EraseMentions(absl::string_view text) {
  for (auto& [agent, diary] : diaries_) {
    std::erase_if(diary.decisions_, [&](const Diary::Entry& entry) {
      return absl::StrContains(entry.decision, text);
    });
    std::erase_if(diary.events_, [&](const std::string& event) {
      return absl::StrContains(event, text);
    });
  }
}

void DecisionLog::Note(const v1::Command& command) {
  const auto diary = diaries_.find(command.character());
  if (command.has_walk() && diary != diaries_.end()) {
    diary->second.walk = command;
  }
}

void DecisionLog::Sample(const RegionState& town, const People& people,
                         absl::Duration time) {
  if (time < next_sample_) return;
  const absl::Duration hour = town.clock.pace();
  next_sample_ = std::max({next_sample_, town.clock.now(), time - (24 * hour)});
  for (; next_sample_ <= time; next_sample_ += hour / kSamplesPerHour) {
    const double hours = town.clock.HoursAt(next_sample_);
    for (const Person& person : people.all()) {
      Diary& diary = Of(town.names.Spell(person.name));
      auto need = person.body.needs().begin();
      for (const NeedSpec& spec : town.scenario->needs) {
        const double fraction = (need++)->reserve.FractionAt(hours);
        Append(static_cast<uint8_t>(std::lround(kFull * fraction)),
               diary.samples_[town.names.Spell(spec.name)], kMaxSamples);
      }
    }
  }
}

void DecisionLog::KeepOnly(const People& people) {
  absl::erase_if(diaries_, [&](const auto& entry) {
    return people.Find(entry.first) == nullptr;
  });
}

}  // namespace agora::agents

#include "agents/features/talk/replies.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "agents/features/talk/rules.h"

namespace agora::agents {
namespace {

// In characters. Sentences are joined until they make a line of some length,
// and no reply is split that fits in a long one.
constexpr int kShortLine = 40;
constexpr int kLongLine = 120;
// From here a visitor could be out of earshot before the next sentence.
constexpr double kDriftingMetres = 15;

int CountCharacters(absl::string_view text) {
  return static_cast<int>(absl::c_count_if(
      text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

// As a share of the longest pause: a third for a word, and all for a long line.
double ShareOfPause(absl::string_view text) {
  return (1 + (2.0 * std::min(CountCharacters(text), kLongLine) / kLongLine)) /
         3;
}

// How many bytes of `text` go into its first line.
size_t FirstLineOf(absl::string_view text, const dialog::Writing& writing) {
  size_t end = 0;
  writing.ForEachSentence(text, [&](absl::string_view sentence) {
    if (CountCharacters(text.substr(0, end)) >= kShortLine) return;
    end = sentence.data() + sentence.size() - text.data();
  });
  return end == 0 ? text.size() : end;
}

}  // namespace

Replies::Replies(RegionState& town, Population& population)
    : town_(town),
      population_(population),
      longest_pause_(town.scenario->settings.Get<TalkRules>().reply_pause) {}

void Replies::Give(Reply reply) {
  // Instant messages and chat are read in different windows.
  FinishIf([&](const Reply& other) {
    return other.visitor == reply.visitor ||
           (other.agent == reply.agent && !other.is_private &&
            !reply.is_private);
  });
  Add(std::move(reply));
}

void Replies::Add(Reply reply) {
  if (reply.text.empty()) return;
  if (longest_pause_ == absl::ZeroDuration()) return Deliver(reply, reply.text);
  const absl::Duration due =
      town_.clock.now() + (longest_pause_ * ShareOfPause(reply.text));
  const bool is_long = CountCharacters(reply.text) > kLongLine;
  pending_.push_back({std::move(reply), due, is_long});
  town_.agenda.WakeBy(place_, due);
}

bool Replies::IsSpeaking(Value agent) const {
  return absl::c_any_of(pending_, [&](const Pending& one) {
    return one.reply.agent == agent && !one.reply.is_private;
  });
}

void Replies::Finish(Value agent) {
  FinishIf([&](const Reply& reply) { return reply.agent == agent; });
}

void Replies::FinishAll() {
  FinishIf([](const Reply&) { return true; });
}

void Replies::FinishIf(absl::FunctionRef<bool(const Reply&)> is_meant) {
  pending_.remove_if([&](const Pending& one) {
    if (!is_meant(one.reply)) return false;
    Deliver(one.reply, one.reply.text);
    return true;
  });
  if (!pending_.empty()) town_.Wake(place_);
}

void Replies::TakeTurn() {
  const absl::Duration now = town_.clock.now();
  // Those who are in the middle of being told something.
  absl::flat_hash_set<Value> listening;
  for (auto one = pending_.begin(); one != pending_.end();) {
    Reply& reply = one->reply;
    const bool is_next = !listening.contains(reply.visitor);
    if (is_next && one->due <= now) {
      const absl::string_view text = reply.text;
      const absl::string_view line =
          text.substr(0, one->is_long && CanTakeItsTime(reply)
                             ? FirstLineOf(text, reply.writing)
                             : text.size());
      Deliver(reply, line);
      // Twice the pause leaves time to read the line.
      PutOff(reply.visitor, now + (2 * longest_pause_ * ShareOfPause(line)));
      reply.text = std::string(
          absl::StripLeadingAsciiWhitespace(text.substr(line.size())));
    }
    if (reply.text.empty()) {
      one = pending_.erase(one);
      continue;
    }
    if (is_next) town_.agenda.WakeBy(place_, one->due);
    listening.insert(reply.visitor);
    ++one;
  }
}

void Replies::PutOff(Value visitor, absl::Duration until) {
  for (Pending& one : pending_) {
    if (one.reply.visitor == visitor) one.due = std::max(one.due, until);
  }
}

bool Replies::CanTakeItsTime(const Reply& reply) const {
  const Entity* speaker = town_.entities.Find(reply.agent);
  const Entity* visitor = town_.entities.Find(reply.visitor);
  const Value activity =
      population_.people().Find(reply.agent)->body.activity().name;
  const std::vector<Activity>& all = town_.scenario->activities;
  return !reply.is_private && speaker != nullptr && visitor != nullptr &&
         Distance(speaker->position, visitor->position) < kDriftingMetres &&
         activity != all[kWalking].name && activity != all[kCarrying].name;
}

void Replies::Deliver(const Reply& reply, absl::string_view text) const {
  const Person& agent = *population_.people().Find(reply.agent);
  const Actor& actor = population_.MindOf(agent).actor();
  if (reply.is_private) {
    const Entity* visitor = town_.entities.Find(reply.visitor);
    if (visitor != nullptr) actor.Write(*visitor, text);
  } else if (town_.entities.Find(reply.agent) != nullptr) {
    actor.Say(text, v1::VOLUME_UNSPECIFIED, reply.about);
    town_.Wake(agent.index);
  }
}

void Replies::OnNotice(const Notice& notice) {
  const auto* gone = std::get_if<notice::AgentRemoved>(&notice);
  const auto* forgetting = std::get_if<notice::Forgetting>(&notice);
  if (gone == nullptr && forgetting == nullptr) return;
  pending_.remove_if([&](const Pending& one) {
    return gone != nullptr ? one.reply.agent == gone->agent
                           : forgetting->Covers(one.reply.visitor);
  });
  if (!pending_.empty()) town_.Wake(place_);
}

}  // namespace agora::agents

#include "agents/features/talk/asides.h"

#include "absl/strings/str_cat.h"
#include "agents/features/talk/replies.h"
#include "agents/features/talk/rules.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

// For one whom no one can reach, old news makes way beyond this.
constexpr size_t kMaxWaitingBytes = 3000;

}  // namespace

std::string Asides::Take(Value visitor) {
  const auto entry = waiting_.extract(visitor);
  return entry ? entry.mapped().text : "";
}

void Asides::OnNotice(const Notice& notice) {
  if (const auto* aside = std::get_if<notice::Aside>(&notice)) {
    Waiting& waiting = waiting_[aside->visitor];
    if (waiting.text.size() > kMaxWaitingBytes) waiting.text.clear();
    waiting = {aside->agent,
               dialog::Tidy(absl::StrCat(waiting.text, " ", aside->text))};
    if (awaits_saves_) town_.locks.LockUntilSaved(aside->visitor);
    town_.Wake(place_);
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    std::erase_if(waiting_, [&](const auto& entry) {
      return forget->Covers(entry.first);
    });
  }
}

void Asides::TakeTurn() {
  std::erase_if(waiting_, [&](const auto& entry) {
    if (!town_.locks.IsSaved(entry.first)) {
      town_.locks.Notify(place_);
      return false;
    }
    const Entity* visitor = town_.entities.Find(entry.first);
    if (visitor == nullptr || Deliver(entry.second, *visitor)) return true;
    town_.agenda.WakeBy(place_, town_.clock.now() + absl::Seconds(1));
    return false;
  });
}

const Person* Asides::SpeakerFor(Value agent, const Entity& visitor) const {
  const Person* speaker = nullptr;
  for (const Entity* near :
       town_.entities.Near(visitor.position, kEarshotMetres)) {
    const Person* person = population_.people().Find(near->name);
    if (speaker == nullptr || near->name == agent) speaker = person;
  }
  return speaker;
}

bool Asides::Deliver(const Waiting& waiting, const Entity& visitor) const {
  const Person* speaker = SpeakerFor(waiting.agent, visitor);
  const bool is_overheard =
      speaker != nullptr &&
      absl::c_any_of(town_.entities.visitors(), [&](const Entity* other) {
        return other != &visitor &&
               Distance(other->position,
                        town_.entities.Find(speaker->name)->position) <=
                   kEarshotMetres;
      });
  const Person* writer = town_.entities.Find(waiting.agent) != nullptr
                             ? population_.people().Find(waiting.agent)
                             : speaker;
  auto& replies = town_.features.Get<Replies>();
  if ((is_overheard || speaker != writer) && writer != nullptr &&
      town_.commands.Can(v1::CAPABILITY_TELL)) {
    replies.Add({.agent = writer->name,
                 .visitor = visitor.name,
                 .text = waiting.text,
                 .is_private = true});
    return true;
  }
  if (speaker == nullptr) return false;
  const TalkRules& rules = town_.scenario->settings.Get<TalkRules>();
  replies.Add({speaker->name, visitor.name,
               is_overheard
                   ? Fill(rules.phrases.by_name,
                          {{"visitor", FirstName(visitor.display_name)},
                           {"reply", waiting.text}})
                   : waiting.text});
  return true;
}

}  // namespace agora::agents

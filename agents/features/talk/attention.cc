#include "agents/features/talk/attention.h"

#include <memory>
#include <string>
#include <tuple>
#include <utility>

namespace agora::agents {
namespace {

using Listener = Attention::Listener;

// Where `line` first calls someone of this name.
std::optional<size_t> FindName(absl::string_view line, absl::string_view name,
                               const dialog::Bot& bot) {
  return Words(line, bot.writing()).Find(Words(FirstName(name), bot.writing()));
}

// Of several, the one whose name opens the line, else one whose first name is
// in it, else the one who is talking to the speaker, else the nearest.
const Listener* Named(const std::vector<Listener>& listeners,
                      absl::string_view line) {
  const Listener* named = nullptr;
  int best = 0;
  for (const Listener& listener : listeners) {
    const std::vector<std::string> parts =
        dialog::PartsOfName(listener.agent->character->display_name);
    for (const std::string& part : parts) {
      const std::optional<size_t> place = FindName(line, part, *listener.bot);
      if (!place) continue;
      const int claim = 1 + (*place == 0 ? 4 : 0) + (part == parts[0] ? 2 : 0) +
                        (listener.partner != nullptr ? 1 : 0);
      if (claim > best) std::tie(named, best) = std::pair(&listener, claim);
    }
  }
  return named;
}

class WaitingVisitor : public MotiveSource {
 public:
  WaitingVisitor(Value name, std::map<int, Audience>& audiences)
      : MotiveSource({.name = name,
                      .priority = 10,
                      .interrupts = true,
                      .beats = "gives way to a visitor"}),
        audiences_(audiences) {}

  absl::Duration WhenDue(const Actor& actor) const override {
    const auto found = audiences_.find(actor.person.index);
    return found != audiences_.end() &&
                   actor.now() < found->second.listens_until()
               ? actor.now()
               : absl::InfiniteDuration();
  }

  std::vector<planner::GroundTask> Tasks(
      const Actor& /*actor*/) const override {
    return {};
  }

  Routine Pursue(Mind& mind, planner::GroundTask /*task*/) override {
    return audiences_.at(mind.actor().person.index).Attend();
  }

  std::string GoalName(const Actor& actor,
                       const planner::GroundTask& /*task*/) const override {
    return actor.town.Spell("Listen",
                            {audiences_.at(actor.person.index).caller()});
  }

 private:
  std::map<int, Audience>& audiences_;
};

}  // namespace

Attention::Attention(RegionState& town, Population& population)
    : town_(town),
      rules_(town.scenario->settings.Get<TalkRules>()),
      population_(population) {
  population.AddSource(std::make_unique<WaitingVisitor>(
      town.scenario->words.visitor, audiences_));
}

Audience& Attention::AudienceOf(const Person& agent) {
  return audiences_.try_emplace(agent.index, population_.MindOf(agent).actor())
      .first->second;
}

const Audience::Partner* Attention::FindPartner(const Person& agent,
                                                Value visitor) const {
  const auto audience = audiences_.find(agent.index);
  return audience == audiences_.end() ? nullptr
                                      : audience->second.Find(visitor);
}

const dialog::Bot* Attention::BotFor(const Person& agent, Value visitor) const {
  const Audience::Partner* partner = FindPartner(agent, visitor);
  return partner != nullptr ? partner->bot : rules_.BotOf(*agent.character);
}

std::vector<Listener> Attention::Listeners(const Entity& visitor,
                                           double range) const {
  std::vector<Listener> listeners;
  for (const Entity* near : town_.entities.Near(visitor.position, range)) {
    const Person* agent = population_.people().Find(near->name);
    if (agent == nullptr) continue;
    // An outside mind answers for itself, unless its plan started the talk.
    if (population_.MindOf(*agent).pilot() != nullptr &&
        FindPartner(*agent, visitor.name) == nullptr) {
      continue;
    }
    if (const dialog::Bot* bot = BotFor(*agent, visitor.name)) {
      listeners.push_back({agent, bot, FindPartner(*agent, visitor.name),
                           Distance(visitor.position, near->position)});
    }
  }
  return listeners;
}

// The one who is talking to the speaker, else one who is near and awake.
const Listener* Attention::Unnamed(
    const std::vector<Listener>& listeners) const {
  const Listener* near = nullptr;
  for (const Listener& listener : listeners) {
    if (listener.partner != nullptr) return &listener;
    if (near == nullptr && listener.metres <= rules_.attention.near_metres &&
        !absl::c_linear_search(rules_.attention.asleep,
                               listener.agent->body.activity().name)) {
      near = &listener;
    }
  }
  return near;
}

std::optional<Listener> Attention::Addressee(const Entity& visitor,
                                             absl::string_view text,
                                             double range) const {
  const std::vector<Listener> listeners = Listeners(visitor, range);
  if (const Listener* named = Named(listeners, text)) return *named;
  const Listener* listener = Unnamed(listeners);
  if (listener == nullptr) return std::nullopt;

  const std::vector<const Entity*> company = CompanyOf(visitor);
  const bool calls_another = absl::c_any_of(company, [&](const Entity* other) {
    return FindName(text, other->display_name, *listener->bot).has_value();
  });
  const bool is_crowd =
      std::cmp_greater_equal(company.size() + 1, rules_.attention.crowd);
  const bool was_asked =
      listener->partner != nullptr && listener->partner->was_asked;
  if (calls_another || (is_crowd && !was_asked)) return std::nullopt;
  Listener chosen = *listener;
  chosen.overhears = !company.empty();
  return chosen;
}

std::vector<const Entity*> Attention::CompanyOf(const Entity& visitor) const {
  std::vector<const Entity*> company;
  for (const Entity* other : town_.entities.visitors()) {
    if (other != &visitor &&
        Distance(other->position, visitor.position) <= kEarshotMetres) {
      company.push_back(other);
    }
  }
  return company;
}

}  // namespace agora::agents

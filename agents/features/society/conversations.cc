#include "agents/features/society/conversations.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "agents/script/command.h"
#include "agents/script/verbs.h"

namespace agora::agents {
namespace {

constexpr absl::Duration kLookEvery = absl::Seconds(5);
constexpr absl::Duration kLongestWalk = absl::Seconds(12);
// A conversation that has paused this long for a visitor is not taken up again.
constexpr absl::Duration kLongestPause = absl::Seconds(60);
// The least quiet before a remark, or before one who has come to talk begins.
constexpr absl::Duration kLull = absl::Seconds(8);
constexpr absl::Duration kLongestWaitForLull = absl::Seconds(40);
// Few could hear two conversations that are this far apart.
constexpr double kApartMetres = 32;
// Of the quiet before a conversation.
constexpr double kRemarkAfter = 1.6;
constexpr double kCloseMetres = 2;
constexpr double kLikingPerTalk = 0.05;

}  // namespace

// Holds those who have nothing better to do until their conversation is over.
class Conversations::Motive : public MotiveSource {
 public:
  explicit Motive(Conversations& all)
      : MotiveSource({.name = all.rules_.motive,
                      .priority = 28,
                      .interrupts = true,
                      .beats = "gives way to a conversation"}),
        all_(all) {}

  absl::Duration WhenDue(const Actor& actor) const override {
    const Person& person = actor.person;
    const auto talk = all_.talking_.find(person.name);
    const bool is_held =
        talk != all_.talking_.end() &&
        (person.motive.is_none() || person.motive == traits().name ||
         absl::c_linear_search(talk->second->walkers, person.name));
    return is_held ? actor.now() : absl::InfiniteDuration();
  }

  std::vector<planner::GroundTask> Tasks(
      const Actor& /*actor*/) const override {
    return {};
  }

  Routine Pursue(Mind& mind, planner::GroundTask /*task*/) override {
    return all_.Attend(mind.actor());
  }

  std::string GoalName(const Actor& /*actor*/,
                       const planner::GroundTask& /*task*/) const override {
    return "Talk()";
  }

 private:
  Conversations& all_;
};

Conversations::Conversations(RegionState& town, Population& population,
                             const Memories& memories, Ties& ties)
    : town_(town),
      population_(population),
      people_(population.people()),
      memories_(memories),
      ties_(ties),
      speech_(town.features.Get<Speech>()),
      rules_(town.scenario->settings.Get<SocietyRules>()) {
  if (rules_.scripts.empty()) return;
  population.AddSource(std::make_unique<Motive>(*this));
  town.Wake(place_);
}

Actor& Conversations::ActorOf(Value agent) const {
  return population_.MindOf(*people_.Find(agent)).actor();
}

const Activity& Conversations::activity() const {
  const std::vector<Activity>& all = town_.scenario->activities;
  return rules_.talk.activity.is_none() ? all[kStanding]
                                        : *FindNamed(all, rules_.talk.activity);
}

void Conversations::TakeTurn() {
  if (next_look_ <= town_.clock.now()) LookForTalk();
  town_.agenda.WakeBy(place_, next_look_);
  for (auto talk = talks_.begin(); talk != talks_.end();) {
    if (talk->next_time <= town_.clock.now() && !Continue(*talk)) {
      End(*talk);
      talk = talks_.erase(talk);
    } else {
      town_.agenda.WakeBy(place_, (talk++)->next_time);
    }
  }
}

// --- Starting ---

bool Conversations::IsAtLeisure(const Person& person) const {
  const auto action = std::find_if(
      person.doing.rbegin(), person.doing.rend(),
      [](const planner::Definition* one) { return one->is_action(); });
  if (action == person.doing.rend()) return false;
  const Activity* const doing = &person.body.activity();
  const Activity* const all = town_.scenario->activities.data();
  return doing != all + kWalking && doing != all + kCarrying &&
         absl::c_linear_search(rules_.talk.during, (*action)->symbol) &&
         person.motive != town_.scenario->words.visitor;
}

bool Conversations::IsFree(const Person& person) const {
  return IsAtLeisure(person) && !talking_.contains(person.name) &&
         town_.entities.Find(person.name) != nullptr &&
         population_.MindOf(person).pilot() == nullptr;
}

void Conversations::LookForTalk() {
  const absl::Duration now = town_.clock.now();
  next_look_ = now + kLookEvery;
  next_looks_.resize(town_.agenda.size());
  for (const Person& person : people_.all()) {
    absl::Duration& next_look = next_looks_[person.index];
    if (next_look > now || !IsFree(person)) continue;
    // Where no conversation comes about, a remark breaks the silence close by.
    const Vec3 here = PositionOf(person.name);
    const absl::Duration until_talk = rules_.talk.quiet - speech_.QuietAt(here);
    const absl::Duration until_remark =
        (kRemarkAfter * rules_.talk.quiet) -
        speech_.QuietAt(here, rules_.talk.metres);
    next_look = now + std::min(until_talk, until_remark);
    if (next_look > now) continue;
    std::vector<Value> members = {person.name};
    if (until_talk <= absl::ZeroDuration() && !IsNearTalk(here, kApartMetres))
      members = Company(person);
    if (members.size() == 1 &&
        (until_remark > absl::ZeroDuration() || speech_.QuietAt(here) < kLull ||
         IsNearTalk(here, Speech::kRangeMetres))) {
      continue;
    }
    if (!Holds(ActorOf(person.name), rules_.talk.when) ||
        !Start(std::move(members))) {
      next_look = now + (rules_.talk.quiet / 4);
    }
  }
}

bool Conversations::IsNearTalk(Vec3 point, double metres) const {
  return absl::c_any_of(talks_, [&](const Conversation& talk) {
    const Entity* host = town_.entities.Find(talk.host);
    return host != nullptr && Distance(host->position, point) <= metres;
  });
}

// The host, and up to three who are near, by how well it likes them and by lot.
std::vector<Value> Conversations::Company(const Person& host) const {
  constexpr double kChance = 8;
  std::vector<std::pair<double, Value>> others;
  for (const Entity* near :
       town_.entities.AvatarsNear(PositionOf(host.name), rules_.talk.metres)) {
    const Person* other = people_.Find(near->name);
    if (other == nullptr || other == &host || !IsFree(*other)) continue;
    others.emplace_back(-std::abs(ties_.Liking(host.name, other->name)) -
                            town_.random.Between(0, kChance),
                        other->name);
  }
  absl::c_sort(others);
  std::vector<Value> members = {host.name};
  for (const auto& [rank, other] : others) {
    const bool is_near_all =
        absl::c_all_of(members, [&, name = other](Value member) {
          return Distance(PositionOf(member), PositionOf(name)) <=
                 rules_.talk.metres;
        });
    if (is_near_all && members.size() < Script::kSpeakers.size())
      members.push_back(other);
  }
  return members;
}

// Draws by weight, and puts first whichever of the members can open it.
const Script* Conversations::ChooseScript(std::vector<Value>& members,
                                          Blanks& blanks) {
  const int district = people_.Find(members[0])->district;
  std::vector<std::pair<double, const Script*>> drawn;
  for (const Script& script : rules_.scripts) {
    if (script.weight == 0 || script.is_solo != (members.size() == 1) ||
        rests_until_[{&script, district}] > town_.clock.now()) {
      continue;
    }
    drawn.emplace_back(-std::log(1 - town_.random.Fraction()) / script.weight,
                       &script);
  }
  absl::c_sort(drawn);
  for (const auto& [rank, script] : drawn) {
    for (size_t tries = 0; tries < members.size(); ++tries) {
      blanks.clear();
      for (size_t i = 0; i < Script::kSpeakers.size(); ++i) {
        blanks.push_back(
            {Script::kSpeakers[i], i < members.size() ? members[i] : Value()});
      }
      if (Holds(ActorOf(members[0]), script->when, blanks)) {
        rests_until_[{script, district}] = town_.clock.now() + script->rest;
        return script;
      }
      absl::c_rotate(members, members.begin() + 1);
    }
  }
  return nullptr;
}

bool Conversations::Start(std::vector<Value> members) {
  Blanks blanks;
  const Script* script = ChooseScript(members, blanks);
  if (script == nullptr) return false;
  const absl::Duration now = town_.clock.now();
  Conversation& talk =
      talks_.emplace_back(Conversation{.script = script,
                                       .members = std::move(members),
                                       .blanks = std::move(blanks),
                                       .next_time = now,
                                       .patience = now + kLongestWalk});

  const auto can_walk = [&](Value member) {
    const Actor& actor = ActorOf(member);
    return actor.person.motive == town_.scenario->words.idle && !actor.seated;
  };
  const auto fixed = absl::c_find_if_not(talk.members, can_walk);
  talk.host = fixed == talk.members.end() ? talk.members[0] : *fixed;
  for (const Value member : talk.members) {
    talking_[member] = &talk;
    Actor& actor = ActorOf(member);
    if (can_walk(member) && !script->is_solo) {
      talk.walkers.push_back(member);
      town_.Wake(actor.person.index);
    } else if (&actor.person.body.activity() ==
               &town_.scenario->activities[kStanding]) {
      actor.SetActivity(activity());
      actor.Animate(activity().animation, /*stop=*/false);
      talk.chatting.push_back(member);
    }
  }
  town_.Emit(talk.members[0], events::kConversation,
             town_.Spell(town_.names.Spell(script->name), talk.members));
  town_.Wake(place_);
  return true;
}

// --- Talking ---

Routine Conversations::Attend(Actor& actor) {
  const Value self = actor.person.name;
  const auto talk = [&] {
    return talking_.contains(self) ? talking_.at(self) : nullptr;
  };
  if (talk() != nullptr && absl::c_linear_search(talk()->walkers, self)) {
    const Value host = talk()->host;
    const Value other =
        host != self ? host
                     : talk()->members[talk()->members[0] == self ? 1 : 0];
    if (host != self) {
      (co_await RunVerb(actor, verbs::WalkTo, host,
                        Value::Number(kCloseMetres)))
          .IgnoreError();
    }
    if (!other.is_none())
      (co_await RunVerb(actor, verbs::LookAt, other)).IgnoreError();
  }
  if (talk() == nullptr) co_return absl::OkStatus();
  std::erase(talk()->walkers, self);
  std::erase(talk()->chatting, self);
  const Engagement talking(actor, activity());
  while (talk() != nullptr)
    co_await actor.fiber.PauseUntil(absl::InfiniteDuration());
  co_return absl::OkStatus();
}

Routine Conversations::TalkWith(Actor& actor, Value other) {
  const Value self = actor.person.name;
  const absl::Duration latest = actor.now() + kLongestWaitForLull;
  while (!talking_.contains(self)) {
    const Person* partner = people_.Find(other);
    if (partner == nullptr || town_.entities.Find(other) == nullptr ||
        actor.now() > latest ||
        Distance(PositionOf(self), PositionOf(other)) > rules_.talk.metres) {
      co_return absl::FailedPreconditionError(
          absl::StrCat(town_.names.Spell(other), " has no time to talk"));
    }
    if (IsFree(*partner) && speech_.QuietAt(PositionOf(self)) >= kLull) {
      if (Start({self, other})) break;
      co_return absl::NotFoundError("no conversation fits");
    }
    CO_RETURN_IF_ERROR(co_await actor.Wait(absl::Seconds(2)));
  }
  while (talking_.contains(self))
    co_await actor.fiber.PauseUntil(absl::InfiniteDuration());
  co_return absl::OkStatus();
}

bool Conversations::Continue(Conversation& talk) {
  const absl::Duration now = town_.clock.now();
  for (const Value member : talk.members) {
    if (member.is_none()) continue;
    const Person& person = *people_.Find(member);
    const bool stays = person.motive == rules_.motive ||
                       person.motive.is_none() || IsAtLeisure(person) ||
                       ActorOf(member).IsRunning(Converse);
    if (!stays || town_.entities.Find(member) == nullptr) Leave(talk, member);
  }
  if (talk.members[0].is_none() ||
      (!talk.script->is_solo && talk.members[1].is_none())) {
    return false;
  }

  talk.next_time = now + absl::Seconds(2);
  if (talk.turn == 0 && !talk.walkers.empty() && now < talk.patience)
    return true;
  if (speech_.IsHushed(PositionOf(talk.members[0])))
    return now < talk.patience + kLongestPause;

  const std::vector<Script::Turn>& turns = talk.script->turns;
  while (talk.turn < turns.size()) {
    const Script::Turn& turn = turns[talk.turn++];
    if (std::cmp_greater_equal(turn.speaker, talk.members.size()) ||
        talk.members[turn.speaker].is_none()) {
      continue;
    }
    if (Speak(talk, turn)) return true;
    // The others only put in a word, and the talk does not hang on it.
    if (turn.speaker < 2) return false;
  }
  if (!talk.script->deed.is_none()) {
    town_.EmitDeed(talk.script->deed, talk.members[0],
                   talk.script->is_solo ? Value() : talk.members[1]);
  } else if (!talk.script->is_solo) {
    ties_.Move(talk.members[0], talk.members[1], kLikingPerTalk);
    ties_.Move(talk.members[1], talk.members[0], kLikingPerTalk);
  }
  return false;
}

bool Conversations::Speak(Conversation& talk, const Script::Turn& turn) {
  const Value speaker = talk.members[turn.speaker];
  Value other = talk.last_speaker;
  if (!talk.script->is_solo &&
      (other.is_none() || other == speaker || turn.speaker < 2)) {
    other = talk.members[turn.speaker == 0 ? 1 : 0];
  }
  Blanks blanks = talk.blanks;
  blanks.push_back({"other", talk.script->is_solo ? Value() : other});
  Value felt = rules_.nothing;
  for (const Feelings::Feeling* feeling : memories_.feelings().Of(speaker)) {
    if (feeling->cause.what->id != talk.topic) continue;
    felt = memories_.feelings().NameOf(feeling->emotion);
    break;
  }
  blanks.push_back({"felt", felt});

  const std::optional<Utterance> said =
      speech_.Say(ActorOf(speaker), turn.say, blanks);
  if (!said) return false;
  if (const Knowledge* told =
          said->about == 0 ? nullptr : memories_.Find(speaker, said->about)) {
    talk.topic = said->about;
    absl::c_move(told->what->AsBlanks(), std::back_inserter(talk.blanks));
  }
  talk.last_speaker = speaker;
  talk.patience = talk.next_time = town_.clock.now() + ReadingTime(said->text);
  return true;
}

// --- Ending ---

void Conversations::Leave(Conversation& talk, Value member) {
  const Actor& actor = ActorOf(member);
  if (std::erase(talk.chatting, member) > 0 &&
      &actor.person.body.activity() == &activity()) {
    actor.Animate(activity().animation, /*stop=*/true);
    actor.SetActivity(town_.scenario->activities[kStanding]);
  }
  if (talk.turn > 0 && !talk.script->is_solo) {
    actor.person.body.Gain(activity(), Value(), town_.clock.moment())
        .IgnoreError();
  }
  std::erase(talk.walkers, member);
  absl::c_replace(talk.members, member, Value());
  talking_.erase(member);
  town_.Wake(actor.person.index);
}

void Conversations::End(Conversation& talk) {
  for (const Value member : talk.members) {
    if (!member.is_none()) Leave(talk, member);
  }
}

void Conversations::OnNotice(const Notice& notice) {
  const auto end_if = [&](auto is_meant) {
    talks_.remove_if([&](Conversation& talk) {
      if (!is_meant(talk)) return false;
      End(talk);
      return true;
    });
  };
  if (const auto* removed = std::get_if<notice::AgentRemoved>(&notice)) {
    end_if([&](const Conversation& talk) {
      return absl::c_linear_search(talk.members, removed->agent);
    });
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    end_if([&](const Conversation& talk) {
      return absl::c_any_of(talk.blanks, [&](const Blank& one) {
        return forget->Covers(one.value);
      });
    });
  } else if (std::holds_alternative<notice::Closing>(notice) ||
             std::holds_alternative<notice::FreshVisit>(notice)) {
    end_if([](const Conversation&) { return true; });
  }
}

Routine Converse(Call& call) {
  if (call.town.scenario->settings.Get<SocietyRules>().scripts.empty()) {
    co_return absl::FailedPreconditionError(
        "the scenario has no [conversations]");
  }
  co_return co_await call.town.features.Get<Conversations>().TalkWith(
      call.actor, call[0]);
}

}  // namespace agora::agents

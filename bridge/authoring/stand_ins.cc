#include "bridge/authoring/stand_ins.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "agents/scenario/market_rules.h"
#include "agents/scenario/quest.h"
#include "agents/scenario/visitor_language.h"
#include "agents/space/messages.h"
#include "agents/space/path_finder.h"
#include "agora/v1/progress.pb.h"
#include "dialog/text/names.h"

namespace agora::bridge {
namespace {

using agents::Act;
using agents::Cited;
using agents::FromMessage;
using agents::Quest;
using agents::QuestStep;
using agents::Value;

// Guesses at a pupil of about ten: 120 words a minute, and 15 on the keys.
constexpr double kLettersReadPerSecond = 10;
constexpr double kLettersTypedPerSecond = 1.25;
// To take in a short reply, and to find one's bearings for a new step.
constexpr absl::Duration kReplyTime = absl::Seconds(5);
constexpr absl::Duration kBearingsTime = absl::Seconds(10);

constexpr absl::Duration kStride = absl::Seconds(2);
constexpr absl::Duration kGiveUpAfter = absl::Minutes(20);
constexpr double kTalkingMetres = 4;
constexpr int kLinesPerHint = 7;

absl::Duration ReadingTime(const std::string& text) {
  return absl::Seconds(static_cast<double>(text.size()) /
                       kLettersReadPerSecond);
}

// The town as all the stand-ins see it at one moment.
struct Sight {
  EmbeddedRun& town;
  agents::PathFinder finder;
  std::vector<v1::Entity> entities;
  std::vector<v1::Agent> agents;
  // As events name them, such as `procession()`.
  const std::set<std::string>& scenes;
  v1::ListProgressResponse progress;
};

}  // namespace

class StandIn {
 public:
  StandIn(const agents::Scenario& scenario, size_t number)
      : scenario_(scenario),
        quests_(scenario.settings.Get<agents::QuestBook>().quests),
        market_(scenario.settings.Get<agents::MarketRules>()),
        words_(scenario.settings.Get<agents::VisitorLanguage>()),
        number_(number),
        name_(absl::StrCat("Visitor", number + 1)) {}

  absl::Duration due() const {
    return trips_.size() == quests_.size() ? absl::InfiniteDuration() : due_;
  }

  void TakeTurn(Sight& sight) {
    sight_ = &sight;
    now_ = sight.town.now();
    due_ = now_ + kStride;
    const auto& rows = sight.progress.visitors();
    const auto own = absl::c_find_if(
        rows, [&](const auto& row) { return row.visitor() == name_; });
    if (own == rows.end()) return Enter();
    own_ = &*own;
    here_ = FromMessage(absl::c_find_if(sight.entities, [&](const auto& one) {
                          return one.id() == id_;
                        })->position());
    Work();
  }

  std::vector<QuestTrip> Trips() const {
    std::vector<QuestTrip> trips = trips_;
    while (trips.size() < quests_.size()) {
      const Quest& late = QuestAt(trips.size());
      trips.push_back({.quest = late.name,
                       .trouble = "the run ended first",
                       .where = late.giver.where});
    }
    return trips;
  }

 private:
  const Quest& QuestAt(size_t turn) const {
    return quests_[(number_ + turn) % quests_.size()];
  }
  const Quest& quest() const { return QuestAt(trips_.size()); }

  std::string Spell(Value name) const {
    return std::string(scenario_.symbols().Spelling(name));
  }

  // Beside the first of the cast.
  void Enter() {
    const auto npc = absl::c_find_if(sight_->entities, [](const auto& one) {
      return one.type() == v1::ENTITY_TYPE_NPC;
    });
    if (npc == sight_->entities.end()) return;
    id_ = body().AddVisitor(name_, FromMessage(npc->position())).value_or("");
    start_ = step_start_ = now_;
  }

  void Work() {
    const auto begun = absl::c_find_if(own_->quests(), [&](const auto& row) {
      return row.quest() == quest().name;
    });
    if (begun != own_->quests().end() && begun->finished()) {
      return End({.is_finished = true}, quest().thanks);
    }
    if (begun == own_->quests().end()) {
      if (Begin(nullptr)) Address({quest().giver}, Line(Act::kTask));
      return;
    }
    const auto& all_open = begun->open_steps();
    if (all_open.empty()) return;
    auto open = absl::c_find_if(all_open, [&](const v1::OpenStep& one) {
      return step_ != nullptr && one.name() == step_->name;
    });
    if (open == all_open.end()) {
      open = all_open.begin() + (static_cast<int>(number_) % all_open.size());
    }
    const QuestStep& step = *absl::c_find_if(
        quest().steps,
        [&](const auto& one) { return one.name == open->name(); });
    if (Begin(&step)) Do(step, *open);
  }

  // Null for finding the giver. Returns false if it has to read first, or has
  // given up.
  bool Begin(const QuestStep* step) {
    if (step != step_) {
      due_ = now_ + kBearingsTime + ReadingTime(step->task) +
             ReadingTime(step_ == nullptr ? quest().offer : step_->reply);
      step_ = step;
      step_start_ = now_;
      lines_ = 0;
      return false;
    }
    if (now_ - step_start_ < kGiveUpAfter) return true;
    End({.trouble = absl::StrCat(
             step == nullptr
                 ? "stuck at its start"
                 : absl::StrCat("stuck at the step `", step->name, "`"),
             ": ", trouble_),
         .where = step == nullptr ? quest().giver.where : step->where},
        "");
    return false;
  }

  void End(QuestTrip trip, const std::string& last_words) {
    trip.quest = quest().name;
    due_ = now_ + ReadingTime(last_words);
    trip.time = due_ - start_;
    trips_.push_back(std::move(trip));
    start_ = step_start_ = due_;
    step_ = nullptr;
  }

  // --- Steps ---

  void Do(const QuestStep& step, const v1::OpenStep& open) {
    trouble_ = "doing it changed nothing";
    if (lines_ % kLinesPerHint == kLinesPerHint - 1) {
      return Type(Line(Act::kHint));
    }
    switch (step.kind) {
      case QuestStep::Kind::kTalk:
        return Address(step.targets,
                       step.about.empty()
                           ? Line(Act::kHello)
                           : step.about[number_ % step.about.size()]);
      case QuestStep::Kind::kReach:
        WalkUpTo(step.targets);
        return;
      case QuestStep::Kind::kClick:
        if (const v1::Entity* thing = WalkUpTo(step.targets)) {
          body().TouchAsVisitor(id_, thing->id()).IgnoreError();
        }
        return;
      case QuestStep::Kind::kGet:
        return Buy(step);
      case QuestStep::Kind::kBring:
        return Bring(step);
      case QuestStep::Kind::kQuestion:
        return Answer(step, open);
      case QuestStep::Kind::kScene:
        return Join(step);
    }
  }

  void Buy(const QuestStep& step) {
    std::vector<Cited> sellers;
    for (const agents::Character& one : scenario_.cast) {
      if (absl::c_linear_search(market_.WaresOf(one), step.good.name)) {
        sellers.push_back({one.name});
      }
    }
    if (sellers.empty()) {
      Address(step.targets, Line(Act::kHint));
      trouble_ = absl::StrCat("no one sells `", Spell(step.good.name), "`");
      return;
    }
    std::vector<std::string> lines = {Line(Act::kBuy, step.good.name)};
    if (quest().budget) lines.push_back(Line(Act::kHaggle));
    lines.push_back(Line(Act::kYes));
    Address(sellers, lines[(lines_ % kLinesPerHint) % lines.size()]);
  }

  void Bring(const QuestStep& step) {
    if (absl::c_none_of(own_->bag(), [&](const v1::BagItem& item) {
          return item.good() == Spell(step.good.name);
        })) {
      return Buy(step);
    }
    const v1::Entity* receiver = WalkUpTo(step.targets);
    if (receiver == nullptr) return;
    if (receiver->type() == v1::ENTITY_TYPE_NPC) {
      Address(step.targets, Line(Act::kGive, step.good.name));
    } else {
      Type(Line(Act::kOffer, step.good.name));
    }
  }

  // Every third one first takes a wrong choice, so that both branches are met.
  void Answer(const QuestStep& step, const v1::OpenStep& open) {
    const std::vector<Cited> askers =
        step.targets.empty() ? std::vector{quest().giver} : step.targets;
    if (!open.asked()) return Address(askers, Line(Act::kHello));
    const std::vector<std::string>& right = step.quiz.answers;
    const auto wrong = absl::c_find_if(open.choices(), [&](const auto& choice) {
      return !absl::c_linear_search(right, choice);
    });
    const bool errs = number_ % 3 == 2 && wrong != open.choices().end() &&
                      std::exchange(erred_at_, &step) != &step;
    const std::string& text = errs ? *wrong : right[number_ % right.size()];
    if (const v1::Entity* asker = Nearest(askers)) {
      body().WriteAsVisitor(id_, asker->name(), text).IgnoreError();
      CountLine(text);
    }
  }

  // Waits for the scene, and then keeps beside the player in its midst.
  void Join(const QuestStep& step) {
    const std::string scene = Spell(step.scene.name);
    std::vector<const v1::Agent*> players;
    Vec3 sum;
    for (const v1::Agent& agent : sight_->agents) {
      if (agent.goal() != absl::StrCat("Play(", scene, ")")) continue;
      players.push_back(&agent);
      sum = sum + FromMessage(agent.position());
    }
    if (players.empty() || !sight_->scenes.contains(scene + "()")) {
      if (step.targets.empty() || WalkUpTo(step.targets) != nullptr) {
        trouble_ = absl::StrCat("`", scene, "` was not played to its end");
      }
      return;
    }
    const Vec3 middle = sum * (1 / static_cast<double>(players.size()));
    const v1::Agent* central =
        std::ranges::min(players, {}, [&](const auto* one) {
          return Distance(FromMessage(one->position()), middle);
        });
    WalkUpTo({{scenario_.symbols().Find(central->name())}});
  }

  // --- Walking and typing ---

  EmbeddedRegion& body() const { return sight_->town.body(); }

  const v1::Entity* Nearest(const std::vector<Cited>& targets) const {
    const auto is_meant = [&](const v1::Entity& entity, const Cited& target) {
      const agents::Character* character = agents::FindNamed(
          scenario_.cast, scenario_.symbols().Find(entity.name()));
      return scenario_.symbols().Find(entity.name()) == target.name ||
             scenario_.symbols().Find(entity.kind()) == target.name ||
             (character != nullptr && character->role->name == target.name);
    };
    const v1::Entity* nearest = nullptr;
    for (const v1::Entity& entity : sight_->entities) {
      if (absl::c_any_of(
              targets,
              [&](const auto& one) { return is_meant(entity, one); }) &&
          (nearest == nullptr ||
           Distance(FromMessage(entity.position()), here_) <
               Distance(FromMessage(nearest->position()), here_))) {
        nearest = &entity;
      }
    }
    return nearest;
  }

  // Null until it is there.
  const v1::Entity* WalkUpTo(const std::vector<Cited>& targets) {
    const v1::Entity* target = Nearest(targets);
    if (target == nullptr) {
      trouble_ = "what it names is not in the region";
      return nullptr;
    }
    const Vec3 centre = FromMessage(target->position());
    const Vec3 size = FromMessage(target->size());
    const bool is_npc = target->type() == v1::ENTITY_TYPE_NPC;
    if (is_npc && Distance(centre, here_) <= kTalkingMetres) return target;

    const Vec3 base = is_npc ? centre : centre - Vec3{0, 0, size.z / 2};
    const double range = std::max(size.x, size.y) + kTalkingMetres;
    const Vec3 goal = sight_->finder.NearestPoint(base, range).value_or(base);
    if (GroundDistance(goal, here_) <= 1) return target;
    absl::StatusOr<agents::Path> path = sight_->finder.PathTo(here_, goal);
    if (!path.ok()) {
      path = sight_->finder.PathToWithin(here_, base, (range / 2) - 1);
      if (path.ok() && GroundDistance(path->back(), here_) <= 1) return target;
    }
    trouble_ =
        absl::StrCat("it could not get to `", target->name(), "`",
                     path.ok() ? "" : ", since ", path.status().message());
    if (path.ok()) body().WalkVisitor(id_, *std::move(path)).IgnoreError();
    return nullptr;
  }

  void Address(const std::vector<Cited>& people, const std::string& text) {
    if (const v1::Entity* npc = WalkUpTo(people)) {
      trouble_ = absl::StrCat("saying \"", text, "\" to ", npc->name(),
                              " did not help");
      Type(absl::StrCat(dialog::FirstName(npc->display_name()), ", ", text));
    }
  }

  void Type(const std::string& text) {
    body().MoveVisitor(id_, here_).IgnoreError();
    body().SayAsVisitor(id_, text).IgnoreError();
    CountLine(text);
  }

  // The time for typing is taken afterwards, as if they had called out first.
  void CountLine(const std::string& text) {
    ++lines_;
    due_ = now_ + kReplyTime +
           absl::Seconds(static_cast<double>(text.size()) /
                         kLettersTypedPerSecond);
  }

  // One of the first few examples, which are the plainest.
  std::string Line(Act act, Value good = {}) const {
    constexpr size_t kPlainExamples = 3;
    agents::VisitorLanguage::Blanks blanks;
    if (const agents::Good* named = agents::FindNamed(scenario_.goods, good)) {
      const bool is_short = !absl::StrContains(named->display_name, ' ');
      blanks.emplace_back("good", is_short ? named->display_name : Spell(good));
    }
    return words_.Example(act, number_ % kPlainExamples, blanks);
  }

  const agents::Scenario& scenario_;
  const std::vector<Quest>& quests_;
  const agents::MarketRules& market_;
  const agents::VisitorLanguage& words_;
  const size_t number_;
  const std::string name_;
  std::string id_;

  // For the turn that is being taken.
  Sight* sight_ = nullptr;
  const v1::VisitorProgress* own_ = nullptr;
  absl::Duration now_;
  Vec3 here_;

  absl::Duration due_ = kStride;
  std::vector<QuestTrip> trips_;
  absl::Duration start_;
  const QuestStep* step_ = nullptr;
  const QuestStep* erred_at_ = nullptr;
  absl::Duration step_start_;
  // Those that it has typed for this step.
  size_t lines_ = 0;
  std::string trouble_;
};

StandIns::StandIns(const agents::Scenario& scenario, int count,
                   TownWatcher* other)
    : other_(other) {
  for (int number = 0; number < count; ++number) {
    all_.push_back(std::make_unique<StandIn>(scenario, number));
  }
}

StandIns::~StandIns() = default;

absl::Duration StandIns::NextLook() const {
  absl::Duration next =
      other_ == nullptr ? absl::InfiniteDuration() : other_->NextLook();
  for (const auto& one : all_) {
    // On whole seconds, so that several share one look at the town.
    next = std::min(next, absl::Ceil(one->due(), absl::Seconds(1)));
  }
  return next;
}

void StandIns::Look(EmbeddedRun& town, absl::Span<const v1::Event> events) {
  if (other_ != nullptr) other_->Look(town, events);
  for (const v1::Event& event : events) {
    if (event.kind() == agents::events::kSceneStarted) {
      scenes_.insert(event.name());
    } else if (event.kind() == agents::events::kSceneDone ||
               event.kind() == agents::events::kSceneCancelled) {
      scenes_.erase(event.name());
    }
  }
  std::optional<Sight> sight;
  for (const auto& one : all_) {
    if (absl::Ceil(one->due(), absl::Seconds(1)) > town.now()) continue;
    if (!sight) {
      const agents::Inspector inspector = town.simulation().inspector();
      sight.emplace(town, agents::PathFinder(town.body().mesh()),
                    inspector.ListEntities(), inspector.ListAgents(), scenes_);
      inspector.Describe(sight->progress);
    }
    one->TakeTurn(*sight);
  }
}

std::vector<QuestTrip> StandIns::Trips() const {
  std::vector<QuestTrip> trips;
  for (const auto& one : all_) {
    absl::c_move(one->Trips(), std::back_inserter(trips));
  }
  return trips;
}

}  // namespace agora::bridge

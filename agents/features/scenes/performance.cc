#include "agents/features/scenes/performance.h"

#include <algorithm>
#include <numbers>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/person/requests.h"

namespace agora::agents {
namespace {

// Past its time, it begins without those who are late.
constexpr absl::Duration kLatecomers = absl::Seconds(45);
// How long the others wait for one who has been called away, and for one who is
// merely slow.
constexpr absl::Duration kWaitForAbsent = absl::Seconds(20);
constexpr absl::Duration kWaitForSlow = absl::Seconds(60);
// After this a stand-in is looked for.
constexpr absl::Duration kLongestAbsence = absl::Seconds(45);
// Longer than a visitor may hold an agent by default.
constexpr absl::Duration kLongestStep = absl::Minutes(5);
constexpr double kBystanderMetres = 12;
constexpr double kElbowMetres = 1.5;

}  // namespace

Performance::Performance(RegionState& town, Population& population,
                         const Scene& scene, int district, absl::Duration due)
    : town_(town),
      population_(population),
      scene_(scene),
      district_(district),
      due_(due),
      step_start_(std::max(due, town.clock.now())) {}

// --- Casting ---

// Those who are named first come first, and of the rest those who are least
// missed elsewhere.
std::vector<const Person*> Performance::Candidates(const Scene::Part& part,
                                                   IsFree is_free) const {
  const Vocabulary& words = town_.scenario->words;
  std::vector<std::tuple<int, int, uint64_t, const Person*>> ranked;
  for (const Person& person : population_.people().all()) {
    if (person.district != district_) continue;
    const int rank = part.who.RankOf(*person.character);
    const Mind& mind = population_.MindOf(person);
    if (rank < 0 || !is_free(person.name) || mind.in_haste() ||
        mind.pilot() != nullptr || population_.people().IsAsleep(person) ||
        town_.entities.Find(person.name) == nullptr ||
        absl::c_any_of(
            players_,
            [&](const Player& one) { return one.agent == person.name; })) {
      continue;
    }
    Blanks others = blanks();
    if (!Holds(mind.actor(), part.when, others)) continue;
    const bool is_idle = person.motive.is_none() || person.motive == words.idle;
    const bool is_held =
        person.motive == words.visitor || !person.assigned.empty();
    ranked.emplace_back(is_held, (2 * rank) + (is_idle ? 0 : 1),
                        town_.random.Next(), &person);
  }
  absl::c_sort(ranked);
  std::vector<const Person*> candidates;
  candidates.reserve(ranked.size());
  for (const auto& entry : ranked) candidates.push_back(std::get<3>(entry));
  return candidates;
}

int Performance::CountOf(int part) const {
  return static_cast<int>(absl::c_count_if(
      players_, [&](const Player& player) { return player.part == part; }));
}

absl::Status Performance::Cast(IsFree is_free) {
  std::vector<Value> places = {scene_.place};
  for (const Scene::Step& step : scene_.steps) {
    if (!step.walk_to.is_none()) places.push_back(step.walk_to);
  }
  for (const Value place : places) {
    if (town_.entities.Find(town_.InDistrict(place, district_)) != nullptr)
      continue;
    return absl::FailedPreconditionError(
        absl::StrCat("the region has no `", town_.names.Spell(place), "`"));
  }

  // A part that only one can play chooses first, and each gets those whom it
  // must have before any gets more.
  std::vector<std::pair<bool, int>> order;
  for (int index = 0; std::cmp_less(index, scene_.parts.size()); ++index) {
    order.emplace_back(Candidates(scene_.parts[index], is_free).size() > 1,
                       index);
  }
  absl::c_sort(order);
  for (const auto wanted : {&Scene::Part::at_least, &Scene::Part::count}) {
    for (const auto& entry : order) {
      const int index = entry.second;
      const Scene::Part& part = scene_.parts[index];
      if (CountOf(index) >= part.*wanted) continue;
      for (const Person* person : Candidates(part, is_free)) {
        if (CountOf(index) == part.*wanted) break;
        const auto next = absl::c_find_if(
            players_, [&](const Player& other) { return other.part > index; });
        players_.insert(next, {.agent = person->name, .part = index});
      }
      if (CountOf(index) < part.at_least) {
        return absl::UnavailableError(absl::StrCat(
            "too few are awake and free to play `", part.name, "`"));
      }
    }
  }
  return absl::OkStatus();
}

bool Performance::MeetsCondition() {
  const Person& first = *population_.people().Find(players_.front().agent);
  Blanks all = blanks();
  const auto given = static_cast<std::ptrdiff_t>(all.size());
  if (!Holds(population_.MindOf(first).actor(), scene_.schedule.when, all))
    return false;
  drawn_.assign(all.begin() + given, all.end());
  return true;
}

void Performance::Drop(Value agent) {
  std::erase_if(players_,
                [&](const Player& one) { return one.agent == agent; });
}

void Performance::Forget(const notice::Forgetting& forgetting) {
  std::erase_if(guests_, [&](const auto& guest) {
    return forgetting.Covers(guest.first);
  });
  std::erase_if(bystanders_, [&](Value one) { return forgetting.Covers(one); });
  std::erase_if(drawn_,
                [&](const Blank& one) { return forgetting.Covers(one.value); });
}

bool Performance::IsPresent(const Player& player) const {
  return town_.entities.Find(player.agent) != nullptr &&
         population_.people().Find(player.agent)->motive ==
             town_.scenario->settings.Get<SceneRules>().motive;
}

void Performance::ReplaceTheAbsent(IsFree is_free) {
  const absl::Duration now = town_.clock.now();
  for (Player& player : players_) {
    if (IsPresent(player)) {
      player.away_since.reset();
    } else if (!player.away_since) {
      player.away_since = now;
    } else if (now - *player.away_since > kLongestAbsence) {
      const auto others = Candidates(scene_.parts[player.part], is_free);
      if (others.empty()) continue;
      player = {.agent = others.front()->name,
                .part = player.part,
                .done = player.done,
                .has_given = player.has_given};
    }
  }
}

// --- Directing ---

bool Performance::HasGathered() const {
  if (town_.clock.now() < due_) return false;
  const auto is_there = [](const Player& player) {
    return player.done == kGathering;
  };
  return town_.clock.now() < step_start_ + kLatecomers
             ? absl::c_all_of(players_, is_there)
             : absl::c_any_of(players_, is_there);
}

bool Performance::IsStepDone() {
  const absl::Duration now = town_.clock.now();
  std::optional<absl::Duration> patience;
  for (const Player& player : players_) {
    if (!scene_.steps[step_].Involves(player.part)) continue;
    if (player.done < step_) {
      patience = std::max(patience.value_or(absl::ZeroDuration()),
                          player.away_since ? kWaitForAbsent : kWaitForSlow);
    } else if (!first_done_) {
      first_done_ = now;
    }
  }
  return !patience || (first_done_ && now >= *first_done_ + *patience);
}

void Performance::Direct(IsFree is_free) {
  if (is_over_) return;
  for (int part = 0; std::cmp_less(part, scene_.parts.size()); ++part) {
    if (CountOf(part) >= scene_.parts[part].at_least) continue;
    if (const absl::Status cast = Cast(is_free); !cast.ok())
      return Cancel(cast.message());
  }
  ReplaceTheAbsent(is_free);
  if (step_ == kGathering && HasGathered()) {
    Emit(events::kSceneStarted).set_text(scene_.title);
    BeginStep(0);
  }
  while (step_ != kGathering && !is_over_ && IsStepDone()) BeginStep(step_ + 1);
  if (!is_over_ && town_.clock.now() > step_start_ + kLongestStep) {
    const Person& first = *population_.people().Find(players_.front().agent);
    Cancel(absl::StrCat(step_ == kGathering
                            ? "no one came"
                            : absl::StrCat("no one played step ", step_ + 1),
                        "; ", town_.names.Spell(first.name), " is at ",
                        population_.MindOf(first).GoalName()));
  }
}

void Performance::BeginStep(int step) {
  CountGuests();
  const Actor& first =
      population_.MindOf(*population_.people().Find(players_.front().agent))
          .actor();
  for (; std::cmp_less(step, scene_.steps.size()); ++step) {
    Blanks all = blanks();
    if (Holds(first, scene_.steps[step].when, all)) break;
    skipped_.push_back(step);
  }
  if (std::cmp_equal(step, scene_.steps.size()))
    return End(events::kSceneDone, "");
  step_ = step;
  step_start_ = town_.clock.now();
  first_done_.reset();
  is_led_ = false;
  PlanMarch();
  WakePlayers();
}

// All pass the spot on which the first stands, one after another, at the pace
// of the slowest.
void Performance::PlanMarch() {
  march_.reset();
  const Scene::Step& step = scene_.steps[step_];
  if (step.walk_to.is_none()) return;
  double head_start_metres = 0;
  for (const Player& player : players_) {
    if (!step.Involves(player.part) || !IsPresent(player) ||
        player.at.is_none())
      continue;
    const Vec3 position = town_.entities.Find(player.agent)->position;
    const double pace =
        population_.people().Find(player.agent)->character->metres_per_second;
    if (!march_) march_ = {.start = position, .metres_per_second = pace};
    march_->metres_per_second = std::min(march_->metres_per_second, pace);
    head_start_metres =
        std::max(head_start_metres, Distance(position, march_->start) -
                                        (kLineGapMetres * PlaceInLine(player)));
  }
  if (!march_) return;
  march_->time = step_start_ +
                 absl::Seconds(std::min(head_start_metres, kBystanderMetres) /
                               march_->metres_per_second);
}

void Performance::CountGuests() {
  bystanders_.clear();
  for (const Entity* visitor : town_.entities.visitors()) {
    if (absl::c_none_of(players_, [&](const Player& player) {
          const Entity* avatar = town_.entities.Find(player.agent);
          return avatar != nullptr && !player.away_since &&
                 Distance(avatar->position, visitor->position) <=
                     kBystanderMetres;
        })) {
      continue;
    }
    bystanders_.push_back(visitor->name);
    ++guests_[visitor->name];
  }
}

void Performance::Cancel(absl::string_view reason) {
  if (!is_over_) End(events::kSceneCancelled, reason);
}

void Performance::End(EventKind outcome, absl::string_view reason) {
  is_over_ = true;
  Emit(outcome).set_reason(std::string(reason));
  WakePlayers();
  if (outcome.name != events::kSceneDone.name) return;
  const size_t played = scene_.steps.size() - skipped_.size();
  for (const Scene::Part& part : scene_.parts) {
    if (!part.is_for_visitors) continue;
    for (const Value visitor : bystanders_) {
      if (std::cmp_less(2 * guests_[visitor], played)) continue;
      town_.Emit(players_.front().agent, events::kRolePlayed,
                 town_.Spell("Play", {visitor, scene_.name, part.symbol}));
      town_.features.Notify(
          notice::RolePlayed{visitor, scene_.name, part.symbol});
    }
  }
}

v1::Event& Performance::Emit(EventKind kind) const {
  return town_.Emit(players_.empty() ? Value() : players_.front().agent, kind,
                    town_.Spell(town_.names.Spell(scene_.name), {}));
}

void Performance::WakePlayers() const {
  for (const Player& player : players_) {
    town_.Wake(population_.people().Find(player.agent)->index);
  }
}

// --- For the players ---

Performance::Player* Performance::Find(Value agent) {
  const auto found = absl::c_find_if(
      players_, [&](const Player& player) { return player.agent == agent; });
  return is_over_ || found == players_.end() ? nullptr : &*found;
}

const Entity* Performance::PlaceOf(const Player& player) const {
  Value place = scene_.place;
  for (int index = 0; index <= step_; ++index) {
    const Scene::Step& step = scene_.steps[index];
    if (!step.walk_to.is_none() && step.Involves(player.part) &&
        !absl::c_linear_search(skipped_, index)) {
      place = step.walk_to;
    }
  }
  return town_.entities.Find(town_.InDistrict(place, district_));
}

// A ring in a location. At an object, an arc before it with the first in the
// middle.
Vec3 Performance::MarkOf(const Player& player, const Entity& place) const {
  const auto index = static_cast<int>(&player - players_.data());
  const auto count = static_cast<double>(players_.size());
  const double ring = count * kElbowMetres / (2 * std::numbers::pi);
  double radius = std::max(ring, kElbowMetres);
  double angle = 2 * std::numbers::pi * index / count;
  if (place.type != Entity::Type::kLocation) {
    radius = std::max(
        ring, (std::hypot(place.size.x, place.size.y) / 2) + kElbowMetres);
    const int from_middle = (index + 1) / 2;
    angle = (index % 2 == 0 ? 1 : -1) * from_middle * kElbowMetres / radius;
  }
  const Vec3 foot = place.position - Vec3{0, 0, place.size.z / 2};
  return town_.navigator.OnGround(foot +
                                  Turned({radius}, place.heading + angle));
}

int Performance::PlaceInLine(const Player& player) const {
  return static_cast<int>(
      std::count_if(players_.data(), &player, [&](const Player& other) {
        return scene_.steps[step_].Involves(other.part);
      }));
}

Value Performance::PlayerOf(int part) const {
  if (scene_.parts[part].is_for_visitors) {
    return bystanders_.empty() ? Value() : bystanders_.front();
  }
  const auto found = absl::c_find_if(
      players_, [&](const Player& player) { return player.part == part; });
  return found == players_.end() ? Value() : found->agent;
}

Blanks Performance::blanks() const {
  Blanks blanks = drawn_;
  for (int part = 0; std::cmp_less(part, scene_.parts.size()); ++part) {
    const Value player = PlayerOf(part);
    const bool is_here = town_.entities.Find(player) != nullptr;
    blanks.push_back({scene_.parts[part].name, is_here ? player : Value()});
  }
  return blanks;
}

// --- Saving ---

// Changes if the saved numbers of parts and steps would mean something else.
std::string Performance::Outline() const {
  std::string outline = absl::StrCat(scene_.steps.size());
  for (const Scene::Part& part : scene_.parts)
    absl::StrAppend(&outline, " ", part.name);
  return outline;
}

void Performance::Save(Records& records) const {
  const Names& names = town_.names;
  const std::string name =
      absl::StrCat(names.Spell(scene_.name), " ", district_);
  Record::Texts players;
  for (const Player& player : players_) {
    players.push_back(absl::StrCat(names.Spell(player.agent), " ", player.part,
                                   " ", player.done, " ",
                                   player.has_given ? 1 : 0));
  }
  Record::Texts drawn;
  for (const Blank& blank : drawn_) {
    if (town_.IsVisitor(blank.value)) continue;
    drawn.push_back(absl::StrCat(blank.name, " ", names.Spell(blank.value)));
  }
  Record::Texts skipped;
  for (const int step : skipped_) skipped.push_back(absl::StrCat(step));
  records[{.kind = "scene", .name = name}].fields = {
      {"outline", Outline()}, {"due", absl::ToDoubleSeconds(due_)},
      {"step", 1.0 * step_},  {"led", is_led_ ? 1.0 : 0.0},
      {"players", players},   {"drawn", drawn},
      {"skipped", skipped}};
  for (const auto& [visitor, steps] : guests_) {
    records[{.kind = "scene_guest",
             .visitor = names.Spell(visitor),
             .name = name}]
        .fields["steps"] = 1.0 * steps;
  }
}

bool Performance::Restore(const Record& record) {
  const auto step = record.Get<double>("step");
  if (record.Get<std::string>("outline") != Outline() ||
      !(step >= kGathering &&
        step < static_cast<double>(scene_.steps.size()))) {
    return false;
  }
  step_ = static_cast<int>(step);
  is_led_ = record.Get<double>("led") != 0;
  for (const std::string& text : record.Get<Record::Texts>("players")) {
    const std::vector<std::string> fields = absl::StrSplit(text, ' ');
    Player player = {town_.names.Find(fields[0])};
    if (fields.size() == 4 &&
        population_.people().Find(player.agent) != nullptr &&
        absl::SimpleAtoi(fields[1], &player.part) &&
        static_cast<size_t>(player.part) < scene_.parts.size() &&
        absl::SimpleAtoi(fields[2], &player.done) &&
        absl::SimpleAtob(fields[3], &player.has_given)) {
      players_.push_back(player);
    }
  }
  for (const std::string& text : record.Get<Record::Texts>("drawn")) {
    const std::pair<std::string, std::string> blank = absl::StrSplit(text, ' ');
    const auto& variables = scene_.schedule.when.variables;
    const auto variable = absl::c_find(variables, blank.first);
    const absl::StatusOr<Value> value = ReadValue(town_, "", blank.second);
    if (variable != variables.end() && value.ok())
      drawn_.push_back({*variable, *value});
  }
  for (const std::string& text : record.Get<Record::Texts>("skipped")) {
    if (int skipped = 0; absl::SimpleAtoi(text, &skipped))
      skipped_.push_back(skipped);
  }
  return true;
}

void Performance::RestoreGuest(Value visitor, const Record& record) {
  guests_[visitor] =
      static_cast<int>(std::clamp(record.Get<double>("steps"), 0.0, 1e6));
}

}  // namespace agora::agents

#include "agents/mind/mind.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "agents/mind/decision_log.h"
#include "agents/mind/duties.h"
#include "agents/mind/why.h"
#include "agents/scenario/appearances.h"
#include "agents/script/journey.h"
#include "agents/script/runner.h"
#include "agents/script/verbs.h"
#include "agents/space/messages.h"
#include "agents/world/rehearsal.h"
#include "agents/world/stopwatch.h"
#include "base/status_macros.h"
#include "planner/evaluate.h"

namespace agora::agents {
namespace {

// How many plans a goal gets before it fails.
constexpr int kPlansPerGoal = 4;
// A search gets so many steps at a turn, and so many turns.
constexpr int kSearchSteps = 5000;
constexpr int kSearchTurns = 20;

bool IsGround(const planner::GroundTask& task) {
  return !absl::c_linear_search(task.arguments, Value());
}

// OK if the search has found a plan that can be trusted.
absl::Status Verdict(const planner::Search& search, planner::Outcome outcome,
                     const View& view) {
  RETURN_IF_ERROR(view.CheckBudget());
  if (outcome == planner::Outcome::kFound) return absl::OkStatus();
  if (outcome == planner::Outcome::kNoPlan) {
    return absl::NotFoundError(search.Explain(view));
  }
  return absl::ResourceExhaustedError(absl::StrCat(
      "found no plan within ", search.steps(), " steps of search"));
}

// Null in a region in which nothing has been marked yet.
const Entity* AnyPlace(const RegionState& town) {
  for (const Entity* entity : town.entities.all()) {
    if (!entity->is_avatar() && !entity->portable) return entity;
  }
  return nullptr;
}

Vec3 StartingPoint(RegionState& town, const Person& person) {
  const Value start = person.character->start;
  const Entity* place =
      town.entities.Find(town.InDistrict(start, person.district));
  if (place == nullptr && !start.is_none()) place = AnyPlace(town);
  const Vec3 centre = town.navigator.OnGround(
      place == nullptr ? kMiddleOfRegion
                       : place->position - Vec3{0, 0, place->size.z / 2});
  const bool is_location =
      place != nullptr && place->type == Entity::Type::kLocation;
  return (is_location
              ? town.navigator.RandomPointIn(centre, *place, town.random)
              : town.navigator.RandomPointNear(centre, centre, 8, town.random))
      .value_or(centre);
}

}  // namespace

Routine MotiveSource::Pursue(Mind& mind, planner::GroundTask task) {
  mind.actor().person.doing = {task.definition};
  return mind.Achieve(std::move(task));
}

Mind::Mind(RegionState& town, People& people, Person& person, Shared& shared)
    : shared_(shared), actor_(town, people, person) {}

DecisionLog::Diary* Mind::diary() const {
  if (shared_.log == nullptr) return nullptr;
  return &shared_.log->Of(actor_.town.names.Spell(actor_.person.name));
}

// --- Turns ---

void Mind::TakeTurn() {
  Abandon();
  if (HandOver()) {
    actor_.steps = 0;
    actor_.town.agenda.WakeBy(actor_.person.index, pilot_->TakeTurn());
    return;
  }
  Decide();
  if (actor_.fiber.running()) {
    actor_.steps = 0;
    const std::optional<absl::Status> end = actor_.fiber.Resume();
    if (end && goal_) Finish(*end);
  }
  actor_.town.agenda.WakeBy(actor_.person.index, NextTurn());
}

bool Mind::HasBody() const {
  return actor_.town.entities.Find(actor_.person.name) != nullptr;
}

void Mind::Decide() {
  if (!HasBody()) {
    if (goal_) Interrupt("its NPC is gone");
    if (actor_.person.origin == Origin::kAdopted) {
      actor_.fiber.Halt();
    } else if (!actor_.fiber.running()) {
      actor_.fiber.Start(Appear());
    }
  } else if (goal_ && !actor_.committed) {
    ConsiderInterruption();
  } else if (!actor_.fiber.running() && actor_.now() >= next_goal_time_) {
    if (actor_.town.reservations.IsInTheWay(actor_.person.index)) {
      actor_.fiber.Start(verbs::MakeWay(actor_));
    } else if (const std::optional<Motive> motive = motives_.Choose()) {
      Begin(*motive);
    }
  }
}

void Mind::ConsiderInterruption() {
  const auto [time, motive] = motives_.NextInterruption(goal_->motive);
  if (time > actor_.now()) return;
  if (IsHopeless(motive)) {
    motives_.Hopeless(motive);
    return;
  }
  actor_.town.features.Notify(
      notice::CalledAway{actor_.person.name, NameOf(motive)});
  const std::string interrupted = GoalName();
  Interrupt(Reason(motive));
  Begin(motive, interrupted);
}

// No one drops their work for a need that there is no way to meet.
bool Mind::IsHopeless(const Motive& motive) {
  if (!motive.is_need()) return false;
  const planner::GroundTask task = TasksFor(motive).front();
  if (!IsGround(task)) return true;
  shared_.search.Start(task, actor_.person.name, actor_.town.random.Next());
  return shared_.search.Run(actor_.view, kSearchSteps) ==
         planner::Outcome::kNoPlan;
}

absl::Duration Mind::NextTurn() const {
  if (pilot_ != nullptr && HasBody() && !actor_.committed) return actor_.now();
  if (!actor_.fiber.running()) {
    // An adopted NPC comes back only when its own script makes it.
    if (!HasBody()) return absl::InfiniteDuration();
    const bool in_the_way =
        actor_.town.reservations.IsInTheWay(actor_.person.index);
    return std::max(next_goal_time_,
                    in_the_way ? actor_.now() : motives_.NextChoice());
  }
  if (!goal_ || actor_.committed) return actor_.fiber.deadline();
  return std::min(actor_.fiber.deadline(),
                  motives_.NextInterruption(goal_->motive).time);
}

// --- Pilots ---

void Mind::SetPilot(Pilot* pilot) {
  TakeBack();
  pilot_ = pilot;
  actor_.town.Wake(actor_.person.index);
}

bool Mind::HandOver() {
  if (pilot_ == nullptr || !HasBody()) {
    TakeBack();
  } else if (!handed_over_ && !actor_.committed) {
    if (goal_) Interrupt("an outside mind has taken over");
    actor_.fiber.Halt();
    handed_over_ = true;
  }
  return handed_over_;
}

void Mind::TakeBack() {
  if (!std::exchange(handed_over_, false)) return;
  actor_.fiber.Halt();
  Tidy();
}

void Mind::Stop(const absl::Status& why) {
  if (goal_) Interrupt(std::string(why.message()));
  handed_over_ = false;
  actor_.fiber.Halt();
  Tidy();
  if (pilot_ != nullptr) std::exchange(pilot_, nullptr)->Dismiss(why);
}

// --- Goals ---

void Mind::Begin(const Motive& motive, const std::string& interrupted) {
  Person& person = actor_.person;
  goal_.emplace(motive);
  if (auto tasks = TasksFor(motive); !tasks.empty())
    goal_->task = std::move(tasks.front());
  if (motive.is_need()) {
    goal_->intensity = person.body.needs()[motive.index].IntensityAt(
        actor_.town.clock.moment());
  }
  next_goal_time_ = actor_.now() + absl::Seconds(1);
  person.motive = NameOf(motive);
  v1::Event& event = actor_.Emit(events::kGoalStarted, GoalName());
  event.set_reason(Reason(motive));
  if (shared_.log != nullptr) {
    event.set_decision_id(shared_.log->Note(
        event.agent(), DecisionFor(*this, motive, event, interrupted)));
  }
  if (motive.is_need()) {
    person.doing = {goal_->task.definition};
    actor_.fiber.Start(Achieve(goal_->task));
  } else {
    actor_.fiber.Start(motive.source->Pursue(*this, goal_->task));
  }
}

void Mind::Finish(const absl::Status& status) {
  const Motive& motive = goal_->motive;
  Conclude(status.ok() ? events::kGoalDone : events::kGoalFailed,
           status.message());
  bool helped = status.ok();
  if (motive.is_need()) {
    // A goal that leaves its need as bad as before is not tried again at once.
    const Need& need = actor_.person.body.needs()[motive.index];
    helped &= need.IntensityAt(actor_.town.clock.moment()) < goal_->intensity;
    if (!status.ok() && AnyPlace(actor_.town) != nullptr) {
      actor_.Say(actor_.town.scenario->needs[motive.index].complaint,
                 v1::VOLUME_UNSPECIFIED);
    }
  }
  helped ? motives_.Succeeded(motive) : motives_.Failed(motive);
  Tidy();
}

void Mind::Interrupt(const std::string& reason) {
  Conclude(events::kGoalInterrupted, reason);
  actor_.fiber.Halt();
  motives_.Interrupted(goal_->motive);
  Tidy();
}

void Mind::Forget(const notice::Forgetting& forgetting) {
  const auto is_about = [&](const planner::GroundTask& task) {
    return forgetting.CoversAny(task.arguments);
  };
  if ((goal_ && is_about(goal_->task)) || absl::c_any_of(plan_, is_about) ||
      absl::c_any_of(actor_.variables, [&](const auto* values) {
        return forgetting.CoversAny(*values);
      })) {
    abandons_ = "a visitor was forgotten";
  }
  Abandon();
  actor_.person.Forget(forgetting);
}

absl::Status Mind::CancelFirstAssigned() {
  const Value assigned = actor_.town.scenario->words.assigned;
  if (goal_ && NameOf(goal_->motive) == assigned) {
    if (actor_.committed) {
      return absl::FailedPreconditionError(
          "goal: something is just changing hands; try again in a moment");
    }
    Interrupt("it was cancelled");
  }
  for (const Motives::Standing& standing : motives_.Standings()) {
    if (NameOf(standing.motive) == assigned)
      motives_.Succeeded(standing.motive);
  }
  actor_.town.Wake(actor_.person.index);
  return absl::OkStatus();
}

void Mind::Abandon() {
  if (abandons_ == nullptr || actor_.committed) return;
  if (goal_) Interrupt(abandons_);
  actor_.fiber.Halt();
  Tidy();
  actor_.town.Wake(actor_.person.index);
}

void Mind::Conclude(EventKind outcome, absl::string_view reason) const {
  v1::Event& event = actor_.Emit(outcome, GoalName());
  event.set_reason(std::string(reason));
  if (shared_.log == nullptr) return;
  diary()->Amend([&](v1::Decision& decision) {
    decision.set_outcome(event.kind());
    decision.set_outcome_reason(event.reason());
  });
}

void Mind::Tidy() {
  abandons_ = nullptr;
  actor_.busy.reset();
  if (std::exchange(actor_.seated, false)) {
    v1::Command stand;
    stand.mutable_stand();
    actor_.Send(std::move(stand));
  }
  Person& person = actor_.person;
  actor_.town.reservations.ReleaseAll(person.index);
  if (!HasBody()) actor_.town.LeaveSpot(person.index);
  person.motive = Value();
  person.doing.clear();
  plan_.clear();
  goal_.reset();
}

std::vector<planner::GroundTask> Mind::TasksFor(const Motive& motive) const {
  if (!motive.is_need()) return motive.source->Tasks(actor_);
  return {TaskOf(actor_.town.scenario->needs[motive.index].goal, actor_)};
}

std::string Mind::GoalName() const {
  if (!goal_) return "";
  if (goal_->motive.is_need()) return actor_.town.Spell(goal_->task);
  return goal_->motive.source->GoalName(actor_, goal_->task);
}

Value Mind::NameOf(const Motive& motive) const {
  return motive.is_need() ? actor_.town.scenario->needs[motive.index].name
                          : motive.source->traits().name;
}

std::string Mind::Reason(const Motive& motive) const {
  constexpr const char* kSeverities[] = {"comfortable", "pressing", "urgent",
                                         "critical"};
  std::string name = actor_.town.names.Spell(NameOf(motive));
  if (!motive.is_need()) return name;
  return absl::StrFormat("%s is %s at %.2f", name,
                         kSeverities[static_cast<int>(motive.severity)],
                         actor_.person.body.needs()[motive.index].IntensityAt(
                             actor_.town.clock.moment()));
}

// --- Routines ---

Routine Mind::Appear() {
  RegionState& town = actor_.town;
  const Character& character = *actor_.person.character;
  const v1::Dress look =
      LookOf(character, town.names.Spell(actor_.person.name), *town.scenario);
  // Only once, since the place may be why a spawn fails.
  std::optional<Vec3> wanted = character.start_point;
  // Without a mesh it might appear inside a wall, which is better than never.
  if (!HasBody()) (co_await AwaitMesh(actor_)).IgnoreError();
  for (absl::Duration pause = absl::Seconds(2); !HasBody();
       pause = std::min(2 * pause, absl::Minutes(1))) {
    v1::Command command;
    v1::Spawn& spawn = *command.mutable_spawn();
    spawn.set_display_name(character.display_name);
    spawn.set_role(look.role());
    spawn.set_sex(look.sex());
    *spawn.mutable_appearance() = look.appearance();
    spawn.set_rank(actor_.person.rank);
    Place place;
    if (actor_.person.saved_place) {
      place = *actor_.person.saved_place;
    } else {
      place.position = wanted ? town.navigator.OnGround(*wanted)
                              : StartingPoint(town, actor_.person);
    }
    ToMessage(place.position, spawn.mutable_position());
    spawn.set_heading_radians(place.heading);
    actor_.person.saved_place.reset();
    wanted.reset();
    const absl::Status status = co_await actor_.Do(std::move(command));
    if (HasBody()) break;
    actor_.Emit(events::kSpawnFailed, "Spawn()")
        .set_reason(status.ok() ? "the region reported no NPC"
                                : std::string(status.message()));
    // If there was no room, there may be as soon as someone leaves.
    const absl::Duration end = actor_.now() + pause;
    const uint32_t departures = town.entities.departures();
    while (actor_.now() < end && town.entities.departures() == departures &&
           !HasBody()) {
      co_await actor_.fiber.PauseUntil(end);
    }
  }
  actor_.Emit(events::kAppeared, "Spawn()");
  co_return absl::OkStatus();
}

Routine Mind::Achieve(planner::GroundTask task) {
  if (!IsGround(task)) {
    co_return absl::FailedPreconditionError("an argument has no value");
  }
  CO_RETURN_IF_ERROR(co_await MakePlan(task));
  for (int plans = 1;; ++plans) {
    const absl::Status status = co_await FollowPlan();
    if (status.ok() || plans == kPlansPerGoal) co_return status;
    CO_RETURN_IF_ERROR(co_await actor_.Wait(absl::Seconds(1)));
    const absl::Status replanned = co_await MakePlan(task);
    if (!replanned.ok()) {
      co_return absl::Status(
          replanned.code(),
          absl::StrCat(status.message(), "; then ", replanned.message()));
    }
  }
}

Routine Mind::MakePlan(const planner::GroundTask& task) {
  RegionState& town = actor_.town;
  plan_.clear();
  planner::Search* search = &shared_.search;
  // A pilot's task is no decision of the agent's.
  const std::unique_ptr<planner::Trace> trace =
      shared_.log != nullptr && goal_ ? std::make_unique<planner::Trace>()
                                      : nullptr;
  search->RecordIn(trace.get());
  search->Start(task, actor_.person.name, town.random.Next());
  const auto run = [&] { return search->Run(actor_.view, kSearchSteps); };
  planner::Outcome outcome = Timed(town.stopwatch, Stopwatch::Work::kPlan, run);

  // A long search goes on over several turns, in an object of its own.
  std::unique_ptr<planner::Search> own;
  for (int turn = 1; outcome == planner::Outcome::kOutOfBudget &&
                     turn < kSearchTurns && actor_.view.CheckBudget().ok();
       ++turn) {
    if (own == nullptr) {
      own = std::make_unique<planner::Search>(town.scenario->domain);
      std::swap(*own, shared_.search);
      search = own.get();
    }
    CO_RETURN_IF_ERROR(co_await actor_.Wait(absl::ZeroDuration()));
    outcome = Timed(town.stopwatch, Stopwatch::Work::kPlan, run);
  }
  search->RecordIn(nullptr);
  if (trace != nullptr) {
    diary()->Amend(
        [&](v1::Decision& decision) { SetAttempts(actor_, *trace, decision); });
  }
  CO_RETURN_IF_ERROR(Verdict(*search, outcome, actor_.view));
  if (DecisionLog::Diary* own_diary = diary()) own_diary->plan = search->plan();
  plan_ = search->plan().Actions();
  actor_.Emit(events::kPlanned, town.Spell(task))
      .set_text(planner::ToString(search->plan(), town.scenario->symbols(),
                                  actor_.view));
  co_return absl::OkStatus();
}

absl::StatusOr<planner::Plan> Mind::Imagine(const planner::GroundTask& task,
                                            planner::Trace* trace) {
  RegionState& town = actor_.town;
  const Rehearsal rehearsal(town);
  const View view(town, actor_.people, actor_.person);
  planner::Search search(town.scenario->domain);
  search.RecordIn(trace);
  search.Start(task, actor_.person.name, town.random.Next());
  const planner::Outcome outcome =
      search.Run(view, int64_t{kSearchSteps} * kSearchTurns);
  RETURN_IF_ERROR(Verdict(search, outcome, view));
  return search.plan();
}

Routine Mind::FollowPlan() {
  for (step_ = 0; step_ < plan_.size(); ++step_) {
    CO_RETURN_IF_ERROR(co_await Run(actor_, plan_[step_]));
  }
  co_return absl::OkStatus();
}

}  // namespace agora::agents

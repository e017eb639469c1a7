#include "agents/features/scenes/playing.h"

#include <optional>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "agents/mind/duties.h"
#include "agents/script/command.h"
#include "agents/script/journey.h"
#include "agents/script/verbs.h"

namespace agora::agents {
namespace {

// A line waits no longer than this for a visitor's talk to end.
constexpr absl::Duration kLongestCourtesy = absl::Seconds(10);
constexpr double kNearEnoughMetres = 0.7;

// Any pause may end the performance or give the part to another, so nothing of
// a Performance::Player is kept across one.
class Playing {
 public:
  Playing(Mind& mind, Casting& casting, int director)
      : mind_(mind),
        actor_(mind.actor()),
        town_(actor_.town),
        casting_(casting),
        performance_(casting.performance),
        director_(director) {}

  Routine Run() {
    if (Performance::Player* player = Me()) player->at = Value();
    while (Me() != nullptr) {
      const int step = performance_->step();
      (co_await TakeProp()).IgnoreError();
      (co_await GoToPlace()).IgnoreError();
      if (Me() == nullptr || step != performance_->step()) continue;
      if (Me()->done >= step || (step != Performance::kGathering &&
                                 !scene().steps[step].Involves(Me()->part))) {
        (co_await AwaitNextStep()).IgnoreError();
        continue;
      }
      if (step != Performance::kGathering)
        Report(step, co_await Do(scene().steps[step]));
      if (Me() != nullptr) Me()->done = step;
      town_.Wake(director_);
    }
    if (HoldsProp())
      (co_await RunVerb(actor_, verbs::UseUp, casting_.prop)).IgnoreError();
    casting_.prop = Value();
    town_.Wake(director_);
    co_return absl::OkStatus();
  }

 private:
  const Scene& scene() const { return performance_->scene(); }

  Performance::Player* Me() const {
    return performance_ == nullptr ? nullptr
                                   : performance_->Find(actor_.person.name);
  }

  // The show goes on, whatever has failed.
  void Report(int step, const absl::Status& status) const {
    if (status.ok()) return;
    actor_
        .Emit(events::kActionFailed,
              town_.Spell("Step", {scene().name, Value::Number(step + 1)}))
        .set_reason(std::string(status.message()));
  }

  bool HoldsProp() const {
    const Entity* prop = town_.entities.Find(casting_.prop);
    return prop != nullptr && prop->parent == &actor_.avatar();
  }

  const Activity& ActivityNamed(Value name) const {
    const std::vector<Activity>& all = town_.scenario->activities;
    return name.is_none() ? all[kStanding] : *FindNamed(all, name);
  }

  Routine TakeProp() {
    const Value good = scene().parts[Me()->part].carries;
    if (good.is_none() || Me()->has_given || HoldsProp() ||
        std::exchange(has_tried_prop_, true)) {
      co_return absl::OkStatus();
    }
    co_return co_await MakeGood(actor_, good, casting_.prop);
  }

  Routine GoToPlace() {
    CO_RETURN_IF_ERROR(co_await AwaitMesh(actor_));
    const Entity* place =
        Me() == nullptr ? nullptr : performance_->PlaceOf(*Me());
    if (place == nullptr || Me()->at == place->name) co_return absl::OkStatus();
    const Value name = place->name;
    const Vec3 middle = place->position;
    const Vec3 mark = performance_->MarkOf(*Me(), *place);
    const bool is_in_line = !Me()->at.is_none() && performance_->march();
    Routine walk = is_in_line ? MarchTo(mark) : WalkVia({mark});
    const absl::Status walked = co_await walk;
    if (!walked.ok())
      (co_await RunVerb(actor_, verbs::WalkTo, name)).IgnoreError();
    if (Me() != nullptr) Me()->at = name;
    co_return co_await actor_.Face(middle);
  }

  Routine MarchTo(Vec3 mark) {
    const Performance::March march =
        performance_->march().value_or(Performance::March());
    const double metres_behind =
        (kLineGapMetres * performance_->PlaceInLine(*Me())) -
        Distance(actor_.avatar().position, march.start);
    CO_RETURN_IF_ERROR(co_await actor_.Wait(
        march.time + absl::Seconds(metres_behind / march.metres_per_second) -
        actor_.now()));
    actor_.pace = march.metres_per_second;
    const absl::Cleanup own_pace = [&] { actor_.pace.reset(); };
    const std::vector<Vec3> points = {march.start, mark};
    co_return co_await WalkVia(points);
  }

  Routine WalkVia(std::vector<Vec3> points) {
    Path path;
    Vec3 from = actor_.avatar().position;
    for (const Vec3 point : points) {
      if (GroundDistance(from, point) < kNearEnoughMetres) continue;
      const absl::StatusOr<Path> leg = town_.navigator.PathTo(from, point);
      CO_RETURN_IF_ERROR(leg.status());
      path.insert(path.end(), leg->begin(), leg->end());
      from = point;
    }
    if (path.empty()) co_return absl::OkStatus();
    town_.LeaveSpot(actor_.person.index);
    co_return co_await verbs::Stride(actor_, std::move(path));
  }

  // Until there is something for this player to do.
  Routine AwaitNextStep() {
    const Engagement waiting(actor_, ActivityNamed(scene().meanwhile));
    const int last = performance_->step();
    while (Me() != nullptr &&
           (performance_->step() == last ||
            !scene().steps[performance_->step()].Involves(Me()->part))) {
      co_await actor_.fiber.PauseUntil(absl::InfiniteDuration());
    }
    co_return absl::OkStatus();
  }

  Routine Do(const Scene::Step& step) {
    const Value other = step.to ? performance_->PlayerOf(*step.to) : Value();
    if (town_.entities.Find(other) != nullptr && other != actor_.person.name) {
      (co_await RunVerb(actor_, verbs::LookAt, other)).IgnoreError();
    }
    Speech& speech = town_.features.Get<Speech>();
    const absl::Duration latest = actor_.now() + kLongestCourtesy;
    while (!step.say.empty() && speech.IsAnswering(actor_.avatar().position) &&
           actor_.now() < latest) {
      CO_RETURN_IF_ERROR(co_await actor_.Wait(absl::Seconds(1)));
    }
    if (Me() == nullptr || &step != &scene().steps[performance_->step()]) {
      co_return absl::OkStatus();
    }

    const Activity& activity =
        ActivityNamed(step.act.is_none() ? scene().meanwhile : step.act);
    absl::Duration length = absl::Seconds(
        step.seconds.value_or(step.act.is_none() ? 0 : activity.seconds));
    if (performance_->TakeLead()) length = std::max(length, Lead(step, other));
    {
      const Engagement acting(actor_, activity);
      CO_RETURN_IF_ERROR(co_await actor_.Wait(length));
    }
    if (!step.act.is_none()) {
      actor_.person.body.Gain(activity, Value(), town_.clock.moment())
          .IgnoreError();
    }
    if (!step.put_on.is_none() && HoldsProp())
      CO_RETURN_IF_ERROR(co_await PutOn(step.put_on));
    if (!step.task) co_return absl::OkStatus();
    co_return co_await mind_.Achieve(TaskOf(*step.task, actor_));
  }

  // Says the step's line, and returns how long that takes.
  absl::Duration Lead(const Scene::Step& step, Value other) {
    Blanks blanks = performance_->blanks();
    blanks.push_back(
        {"other", town_.entities.Find(other) == nullptr ? Value() : other});
    const std::optional<Utterance> said =
        town_.features.Get<Speech>().Say(actor_, step.say, blanks, step.volume);
    if (!step.deed.is_none())
      town_.EmitDeed(step.deed, actor_.person.name, other);
    return said ? ReadingTime(said->text) : absl::ZeroDuration();
  }

  Routine PutOn(Value name) {
    const Value place = town_.InDistrict(name, actor_.person.district);
    CO_RETURN_IF_ERROR(co_await RunVerb(actor_, verbs::WalkTo, place));
    CO_RETURN_IF_ERROR(
        co_await RunVerb(actor_, verbs::PutDownOn, casting_.prop, place));
    casting_.prop = Value();
    if (Me() != nullptr) Me()->has_given = true;
    co_return absl::OkStatus();
  }

  Mind& mind_;
  Actor& actor_;
  RegionState& town_;
  Casting& casting_;
  const std::shared_ptr<Performance> performance_;
  const int director_;
  bool has_tried_prop_ = false;
};

}  // namespace

Routine Play(Mind& mind, std::shared_ptr<Casting> casting, int director) {
  Playing playing(mind, *casting, director);
  co_return co_await playing.Run();
}

}  // namespace agora::agents

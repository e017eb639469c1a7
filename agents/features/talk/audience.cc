#include "agents/features/talk/audience.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "agents/script/runner.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

// How often an agent looks whether its visitors have moved, and how far one
// must have moved for it to turn.
constexpr absl::Duration kGlance = absl::Seconds(1);
constexpr double kTurnMetres = 0.5;

}  // namespace

const Audience::Partner* Audience::Find(Value visitor) const {
  for (const Partner& partner : partners_) {
    const bool is_led = attending_ && !steps_.empty();
    if (partner.visitor.name == visitor &&
        (is_led || actor_.now() < partner.until)) {
      return &partner;
    }
  }
  return nullptr;
}

Occupation Audience::occupation() const {
  const Person& person = actor_.person;
  const bool is_leading = !steps_.empty() && !steps_.front().step.optional;
  if (person.motive == actor_.town.scenario->words.visitor && !is_leading) {
    return interrupted_;
  }
  return Occupation::Of(person);
}

// --- Answering ---

void Audience::Fit(Answer& answer, const Visitor& visitor, bool stops) const {
  const bool is_taken = absl::c_any_of(
      steps_, [](const Step& queued) { return !queued.step.optional; });
  if (stops && !is_taken) {
    if (!steps_.empty()) answer.SkipPlans(/*only_optional=*/true);
  } else if (answer.needs_plan() && !rules_.phrases.busy.empty()) {
    answer = {.speech =
                  Fill(rules_.phrases.busy, {{"visitor", visitor.called}})};
  } else {
    answer.SkipPlans(/*only_optional=*/false);
  }
}

void Audience::AddName(Answer& answer, const Visitor& visitor) const {
  std::string* first = &answer.speech;
  for (Answer::Step& step : answer.steps) {
    if (first->empty()) first = &step.speech;
  }
  if (first->empty() || Words(*first).Contains(Words(visitor.called))) return;
  *first = Fill(rules_.phrases.by_name,
                {{"visitor", visitor.called}, {"reply", *first}});
}

void Audience::Deliver(Partner partner, Answer answer, bool by_name,
                       bool in_haste) {
  const Visitor visitor = partner.visitor;
  if (!attending_ && actor_.now() >= listens_until_) {
    // It was to stop for these, and something urgent came first.
    steps_.clear();
    DropAbsent();
  }
  const bool stops = attending_ || (!in_haste && actor_.now() >= pause_end_);
  Fit(answer, visitor, stops);

  if (by_name) AddName(answer, visitor);
  replies_.Give({.agent = actor_.person.name,
                 .visitor = visitor.name,
                 .text = answer.speech,
                 .about = answer.about,
                 .writing = partner.bot->writing()});

  Dismiss(visitor.name);
  partner.until = actor_.now() + rules_.attention.silence;
  partner.was_asked = dialog::IsQuestion(
      answer.steps.empty() ? answer.speech : answer.steps.back().speech);
  if (!answer.leaves) partners_.push_back(std::move(partner));
  for (Answer::Step& step : answer.steps) {
    steps_.push_back({std::move(step), visitor});
  }
  if (stops && !attending_ && (!answer.leaves || !steps_.empty())) {
    interrupted_ = occupation();
    caller_ = visitor.name;
    listens_until_ = actor_.now() + rules_.attention.silence;
  }
  actor_.town.Wake(actor_.person.index);
}

void Audience::Dismiss(Value visitor) {
  std::erase_if(partners_, [&](const Partner& partner) {
    return partner.visitor.name == visitor;
  });
}

void Audience::Forget(const notice::Forgetting& forgetting) {
  std::erase_if(partners_, [&](const Partner& partner) {
    return forgetting.Covers(partner.visitor.name);
  });
  std::erase_if(steps_, [&](const Step& step) {
    return forgetting.Covers(step.visitor.name);
  });
  if (partners_.empty() && steps_.empty()) listens_until_ = {};
  actor_.town.Wake(actor_.person.index);
}

void Audience::Say(const std::string& phrase, const Visitor& visitor) const {
  replies_.Finish(actor_.person.name);
  actor_.Say(Fill(phrase, {{"visitor", visitor.called}}),
             v1::VOLUME_UNSPECIFIED);
}

void Audience::Excuse(Value motive) const {
  if (!attending_) return;
  replies_.Finish(actor_.person.name);
  if (partners_.empty()) return;
  const std::string reason = Phrasebook(actor_).Reason({.motive = motive});
  actor_.Say(
      Fill(rules_.phrases.called_away,
           {{"visitor", partners_.back().visitor.called}, {"reason", reason}}),
      v1::VOLUME_UNSPECIFIED);
}

// --- Attending ---

void Audience::DropAbsent() {
  std::erase_if(partners_, [&](const Partner& partner) {
    const Entity* visitor = actor_.town.entities.Find(partner.visitor.name);
    return visitor == nullptr || partner.until <= actor_.now() ||
           Distance(visitor->position, actor_.avatar().position) >
               kEarshotMetres;
  });
}

Routine Audience::Perform(Step next) {
  // Until the step is over, its words are theirs to have forgotten.
  const std::vector<Value> about = {next.visitor.name};
  actor_.variables.push_back(&about);
  const absl::Cleanup be_still = [&, count = actor_.animations.size()] {
    actor_.KeepAnimations(count);
    actor_.variables.pop_back();
  };
  absl::Status status = absl::NotFoundError("<run> found nothing to run with");
  if (next.step.plan.definition != nullptr) {
    status = co_await Run(actor_, next.step.plan);
  }
  faced_.reset();
  if (status.ok() || next.step.optional) {
    replies_.Add({actor_.person.name, next.visitor.name, next.step.speech});
    steps_.pop_front();
  } else {
    actor_
        .Emit(events::kReplyFailed,
              actor_.town.Spell("Listen", {next.visitor.name}))
        .set_reason(std::string(status.message()));
    Say(rules_.phrases.failed, next.visitor);
    steps_.clear();
  }
  for (Partner& partner : partners_) {
    partner.until = actor_.now() + rules_.attention.silence;
  }
  co_return status;
}

Routine Audience::FaceLatest() {
  const Vec3 target =
      actor_.town.entities.Find(partners_.back().visitor.name)->position;
  if (faced_ && GroundDistance(*faced_, target) < kTurnMetres) {
    co_await actor_.fiber.PauseUntil(actor_.now() + kGlance);
    co_return absl::OkStatus();
  }
  faced_ = target;
  co_return co_await actor_.Face(target);
}

Routine Audience::Attend() {
  listens_until_ = actor_.now();
  // A plan that an answer runs may start a dialog of its own.
  if (std::exchange(attending_, true)) co_return absl::OkStatus();
  const absl::Duration start = actor_.now();
  const absl::Cleanup end = [&] { End(start); };
  if (start >= last_end_ + rules_.attention.pause) talked_ = {};

  while (true) {
    const bool is_replying = replies_.IsSpeaking(actor_.person.name);
    if (!is_replying && !steps_.empty()) {
      (co_await Perform(steps_.front())).IgnoreError();
      continue;
    }
    if (is_replying && !partners_.empty()) {
      partners_.back().until = actor_.now() + rules_.attention.silence;
    }
    DropAbsent();
    if (partners_.empty()) {
      if (!is_replying) break;
      co_await actor_.fiber.PauseUntil(actor_.now() + kGlance);
      continue;
    }
    if (steps_.empty() &&
        talked_ + (actor_.now() - start) >= rules_.attention.limit) {
      Say(rules_.phrases.time_up, partners_.back().visitor);
      break;
    }
    (co_await FaceLatest()).IgnoreError();
  }
  co_return absl::OkStatus();
}

void Audience::End(absl::Duration start) {
  attending_ = false;
  partners_.clear();
  steps_.clear();
  faced_.reset();
  last_end_ = actor_.now();
  talked_ += last_end_ - start;
  if (talked_ >= rules_.attention.limit) {
    pause_end_ = last_end_ + rules_.attention.pause;
    talked_ = {};
  }
}

}  // namespace agora::agents

#include "agents/features/society/feelings.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "planner/evaluate.h"

namespace agora::agents {
namespace {

// How far liking for the doer moves for each point of an emotion, if the deed
// was done to oneself and if it was not.
constexpr double kLikingPerPoint = 0.25;
constexpr double kOnlookersLikingPerPoint = 0.1;
// Who likes or dislikes someone less than this does not care how they fare.
constexpr double kLeastConcern = 1;
// What is only heard counts for this much, from a teller of whom one has no
// view. It is twice that from the best of friends, and nothing from a foe.
constexpr double kHearsay = 0.5;
constexpr double kLeastShown = 2;
constexpr absl::Duration kGestureTime = absl::Seconds(3);

}  // namespace

Value Feelings::Feeling::toward() const {
  const Happening& what = *cause.what;
  if (IsAtDoer(emotion)) return what.who;
  if (!IsForAnother(emotion)) return {};
  return what.kind->for_whom && !what.whom.is_none() ? what.whom : what.who;
}

Feelings::Feelings(RegionState& town, Population& population, Ties& ties)
    : town_(town),
      population_(population),
      ties_(ties),
      rules_(town.scenario->settings.Get<SocietyRules>()) {
  using planner::FactVisitor;
  using planner::NameView;
  People& people = population.people();
  people.AddProperty("mood", [this](const Person& of) {
    return Value::Number(MoodOf(of.name));
  });
  people.AddProperty("feeling", [this](const Person& of) {
    const std::vector<const Feeling*> all = Of(of.name);
    return all.empty() ? rules_.nothing : NameOf(all.front()->emotion);
  });
  people.AddFactOfAgent(
      "Feels", [this](const Person& of, NameView name, FactVisitor visit) {
        std::bitset<kEmotionNames.size()> visited;
        for (const Feeling* feeling : Of(of.name)) {
          if (Is(feeling->emotion, name[2])) {
            return visit({name[0], of.name, name[2]},
                         Value::Number(IntensityOf(*feeling)));
          }
          if (visited[static_cast<int>(feeling->emotion)]) continue;
          visited.set(static_cast<int>(feeling->emotion));
          visit({name[0], of.name, NameOf(feeling->emotion)},
                Value::Number(IntensityOf(*feeling)));
        }
      });
  people.AddFactOfAgent("FeelsToward", [this](const Person& of, NameView name,
                                              FactVisitor visit) {
    for (const Feeling* feeling : Of(of.name)) {
      if (feeling->toward().is_none()) continue;
      const Value word =
          Is(feeling->emotion, name[2]) ? name[2] : NameOf(feeling->emotion);
      visit({name[0], of.name, word, feeling->toward()},
            Value::Number(IntensityOf(*feeling)));
    }
  });
}

double Feelings::TickAt(absl::Duration time) const {
  return absl::FDivDuration(time, town_.clock.hour_length()) * 60 /
         rules_.tick_minutes;
}

std::vector<const Feelings::Feeling*> Feelings::Of(Value agent) const {
  std::vector<const Feeling*> live;
  const auto heart = hearts_.find(agent);
  if (heart == hearts_.end()) return live;
  // All fade alike, so they stay in order.
  for (const Feeling& feeling : heart->second.feelings) {
    if (IntensityOf(feeling) == 0) break;
    live.push_back(&feeling);
  }
  return live;
}

double Feelings::MoodOf(Value agent) const {
  const auto heart = hearts_.find(agent);
  return heart == hearts_.end() ? 0 : MoodAt(heart->second.mood, tick());
}

// --- Appraising ---

Appraisal Feelings::Weigh(const Person& person, const Knowledge& known) const {
  const Happening& what = *known.what;
  const NewsKind& kind = *what.kind;
  const double weight =
      known.source.is_none()
          ? 1
          : kHearsay *
                (1 + (ties_.Liking(person.name, known.source) / kUtmost));
  const auto value = [&](const std::optional<Formula>& formula) {
    if (!formula) return 0.0;
    const Value result =
        planner::Evaluate(formula->expression, {what.who}, person.name,
                          population_.MindOf(person).actor().view);
    return result.is_number()
               ? weight * std::clamp(result.number(), -kUtmost, kUtmost)
               : 0;
  };

  Appraisal appraisal = {
      .praiseworthiness = what.who.is_none() ? 0 : value(kind.praise),
      .is_own_deed = person.name == what.who};
  if (appraisal.is_own_deed || person.name == what.whom) {
    appraisal.desirability =
        value(appraisal.is_own_deed ? kind.for_who : kind.for_whom);
    return appraisal;
  }
  appraisal.desirability = value(kind.for_others);
  if (appraisal.desirability != 0) return appraisal;
  const bool befell_whom = kind.for_whom && !what.whom.is_none();
  const double concern =
      ties_.Liking(person.name, befell_whom ? what.whom : what.who);
  if (std::abs(concern) < kLeastConcern) return appraisal;
  appraisal.for_other = value(befell_whom ? kind.for_whom : kind.for_who);
  appraisal.desirability = appraisal.for_other * concern / kUtmost;
  return appraisal;
}

double Feelings::Appraise(const Person& person, const Knowledge& known) {
  double effect = 0;
  for (const Stirring& stirring : Stir(Weigh(person, known))) {
    const std::optional<Level> level =
        Feel(stirring, rules_.threshold, tick(), hearts_[person.name].mood);
    if (!level) continue;
    if (IsAtDoer(stirring.emotion)) {
      effect += (person.name == known.what->whom ? kLikingPerPoint
                                                 : kOnlookersLikingPerPoint) *
                ValenceOf(stirring.emotion) * level->value;
    }
    Add(person, {stirring.emotion, *level, known});
  }
  if (effect != 0) ties_.Move(person.name, known.what->who, effect);
  return effect;
}

void Feelings::Add(const Person& person, Feeling feeling) {
  planner::Name parts = {NameOf(feeling.emotion)};
  if (!feeling.toward().is_none()) parts.push_back(feeling.toward());
  v1::Event& event = town_.Emit(person.name, events::kFelt,
                                town_.Spell(town_.names.Spell(parts[0]),
                                            absl::MakeSpan(parts).subspan(1)));
  event.set_about(feeling.cause.what->id);
  event.set_reason(feeling.cause.what->Name(town_));
  if (feeling.level.value >= kLeastShown) {
    Show(person, rules_.gestures[static_cast<int>(feeling.emotion)]);
  }

  std::vector<Feeling>& feelings = hearts_[person.name].feelings;
  std::erase_if(feelings,
                [&](const Feeling& old) { return IntensityOf(old) == 0; });
  const auto weaker = absl::c_find_if(feelings, [&](const Feeling& old) {
    return IntensityOf(old) < feeling.level.value;
  });
  feelings.insert(weaker, std::move(feeling));
  if (feelings.size() > kMaxFeelings) feelings.pop_back();
}

// --- Gestures ---

void Feelings::Show(const Person& person, const std::string& animation) {
  if (animation.empty() || town_.entities.Find(person.name) == nullptr ||
      population_.people().IsAsleep(person) ||
      person.body.activity().animation == animation ||
      population_.MindOf(person).pilot() != nullptr) {
    return;
  }
  population_.MindOf(person).actor().Animate(animation, /*stop=*/false);
  gestures_.push_back(
      {person.name, &animation, town_.clock.now() + kGestureTime});
  town_.agenda.WakeBy(place_, gestures_.front().end);
}

void Feelings::EndGestures(absl::Duration until) {
  for (; !gestures_.empty() && gestures_.front().end <= until;
       gestures_.pop_front()) {
    const auto& [agent, animation, end] = gestures_.front();
    const Person* person = population_.people().Find(agent);
    if (person == nullptr || person->body.activity().animation == *animation)
      continue;
    population_.MindOf(*person).actor().Animate(*animation, /*stop=*/true);
  }
  if (!gestures_.empty()) town_.agenda.WakeBy(place_, gestures_.front().end);
}

void Feelings::BeStill() { EndGestures(absl::InfiniteDuration()); }

// --- Keeping ---

void Feelings::Forget(absl::FunctionRef<bool(const Happening&)> is_meant) {
  for (auto& [agent, heart] : hearts_) {
    std::erase_if(heart.feelings, [&](const Feeling& one) {
      return is_meant(*one.cause.what);
    });
  }
}

void Feelings::Describe(Value agent, v1::Agent& about) const {
  about.set_mood(MoodOf(agent));
  for (const Feeling* feeling : Of(agent)) {
    v1::Feeling& described = *about.add_feelings();
    described.set_emotion(
        std::string(kEmotionNames[static_cast<int>(feeling->emotion)]));
    described.set_intensity(IntensityOf(*feeling));
    if (!feeling->toward().is_none())
      described.set_toward(town_.names.Spell(feeling->toward()));
    const Happening& cause = *feeling->cause.what;
    const std::string words = cause.Plainly(town_);
    described.set_cause(words.empty() ? cause.Name(town_) : words);
    described.set_about(cause.id);
  }
}

// Times are saved as body seconds, which outlast a change to the day's length.
void Feelings::Save(const Person& person, Record& record) const {
  const double tick_seconds = 1 / TickAt(absl::Seconds(1));
  if (MoodOf(person.name) != 0) {
    const Level mood = hearts_.at(person.name).mood;
    record.fields["mood"] = mood.value;
    record.fields["mood_time"] = mood.tick * tick_seconds;
  }
  Record::Texts texts;
  for (const Feeling* feeling : Of(person.name)) {
    texts.push_back(absl::StrFormat(
        "%s %.6f %.3f %d", kEmotionNames[static_cast<int>(feeling->emotion)],
        feeling->level.value, feeling->level.tick * tick_seconds,
        feeling->cause.what->id));
  }
  if (!texts.empty()) record.fields["feelings"] = std::move(texts);
}

void Feelings::Restore(
    Value agent, const Record& record,
    absl::FunctionRef<std::optional<Knowledge>(uint64_t)> find) {
  const auto level = [&](double value, double seconds) {
    return Level{std::clamp(value, -kUtmost, kUtmost),
                 std::min(tick(), TickAt(absl::Seconds(seconds)))};
  };
  Heart& heart = hearts_[agent];
  heart = {level(record.Get<double>("mood"), record.Get<double>("mood_time"))};
  for (const std::string& text : record.Get<Record::Texts>("feelings")) {
    const std::vector<absl::string_view> fields = absl::StrSplit(text, ' ');
    const auto* const name = absl::c_find(kEmotionNames, fields[0]);
    double intensity = 0;
    double seconds = 0;
    uint64_t id = 0;
    if (fields.size() != 4 || name == kEmotionNames.end() ||
        !absl::SimpleAtod(fields[1], &intensity) ||
        !absl::SimpleAtod(fields[2], &seconds) ||
        !absl::SimpleAtoi(fields[3], &id)) {
      continue;
    }
    if (std::optional<Knowledge> cause = find(id)) {
      heart.feelings.push_back(
          {static_cast<Emotion>(name - kEmotionNames.begin()),
           level(intensity, seconds), *std::move(cause)});
    }
  }
}

}  // namespace agora::agents

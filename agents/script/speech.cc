#include "agents/script/speech.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "agents/space/messages.h"
#include "base/unicode.h"
#include "planner/evaluate.h"

namespace agora::agents {
namespace {

constexpr absl::Duration kLongestQuiet = absl::Minutes(5);
// For so long after a visitor's line or its answer, others keep still.
constexpr absl::Duration kAnswerTime = absl::Seconds(8);
// For so long a listener would know a line again.
constexpr absl::Duration kEchoLife = absl::Minutes(25);
// A feature's blank may draw on lines that hold it again.
constexpr int kMaxWordingDepth = 8;

// Whether someone could have heard what was said at both.
bool ShareAListener(Vec3 a, Vec3 b) {
  return Distance(a, b) <= 2 * Speech::kRangeMetres;
}

bool StartsSentence(absl::string_view before) {
  return before.empty() || absl::EndsWith(before, ". ") ||
         absl::EndsWith(before, "! ") || absl::EndsWith(before, "? ");
}

}  // namespace

std::string Capitalised(absl::string_view words) {
  std::string text;
  size_t rest = 0;
  if (!words.empty())
    AppendCharacter(u_totitle(NextCharacter(words, rest)), text);
  return absl::StrCat(text, words.substr(rest));
}

const Blank* FindBlank(const Blanks& blanks, absl::string_view name) {
  for (const Blank& blank : std::views::reverse(blanks)) {
    if (absl::EqualsIgnoreCase(blank.name, name)) return &blank;
  }
  return nullptr;
}

bool Holds(const Actor& actor, const Condition& condition, Blanks& blanks) {
  if (!condition.is_given()) return true;
  using Bindings = absl::InlinedVector<Value, 8>;
  Bindings bindings;
  for (const std::string& variable : condition.variables) {
    const Blank* blank = FindBlank(blanks, variable);
    const bool is_empty = blank != nullptr && blank->value.is_none();
    if (is_empty) {
      bindings.push_back(Value::Truth(false));
    } else {
      bindings.push_back(blank == nullptr ? Value() : blank->value);
    }
  }
  Bindings drawn;
  size_t solutions = 0;
  planner::ForEachSolution(*condition.expression, absl::MakeSpan(bindings),
                           actor.person.name, actor.view, [&] {
                             if (actor.town.random.Below(++solutions) == 0)
                               drawn = bindings;
                           });
  if (solutions == 0 || !actor.view.CheckBudget().ok()) return false;
  for (size_t slot = 0; slot < drawn.size(); ++slot) {
    if (drawn[slot] != bindings[slot]) {
      blanks.push_back({condition.variables[slot], drawn[slot]});
    }
  }
  return true;
}

bool Holds(const Actor& actor, const Condition& condition) {
  Blanks none;
  return Holds(actor, condition, none);
}

absl::Duration ReadingTime(absl::string_view text) {
  constexpr double kBytesPerSecond = 20;
  return absl::Seconds(std::min(
      10.0, 1.5 + (static_cast<double>(text.size()) / kBytesPerSecond)));
}

// --- Choosing words ---

// The lower `rank`, the better.
struct Speech::Candidate {
  std::tuple<bool, bool, bool, absl::Duration, uint64_t> rank;
  const Line* line;
};

Vec3 Speech::PositionOf(const Actor& speaker) const {
  const Entity* avatar = town_.entities.Find(speaker.person.name);
  return avatar == nullptr ? Vec3() : avatar->position;
}

Speech::Candidate Speech::Weigh(const Line& line, Vec3 position) {
  uint32_t uses = 0;
  absl::Duration last = -absl::InfiniteDuration();
  if (const auto found = echoes_.find(&line); found != echoes_.end()) {
    const absl::Duration since = town_.clock.now() - kEchoLife;
    for (const Echo& echo : found->second) {
      if (echo.time < since || !ShareAListener(echo.position, position))
        continue;
      ++uses;
      last = echo.time;
    }
  }
  const bool is_worn = uses >= line.wordings && !line.is_link();
  const bool is_apt = line.when.is_given() && !is_worn &&
                      last < town_.clock.now() - kLongestQuiet;
  return {{line.is_last_resort, is_worn, !is_apt, last, town_.random.Next()},
          &line};
}

uint32_t Speech::UseWording(const Line& line, Vec3 position) {
  std::vector<Echo>& echoes = echoes_[&line];
  std::erase_if(echoes, [since = town_.clock.now() - kEchoLife](
                            const Echo& echo) { return echo.time < since; });
  // The one that is free, or else the one that was heard longest ago.
  auto wording = static_cast<uint32_t>(town_.random.Below(line.wordings));
  auto oldest = echoes.end();
  for (uint32_t tries = 0; tries < line.wordings; ++tries) {
    const auto echo = absl::c_find_if(echoes, [&](const Echo& one) {
      return one.wording == wording && ShareAListener(one.position, position);
    });
    if (echo == echoes.end()) {
      oldest = echo;
      break;
    }
    oldest = std::min(oldest, echo);
    wording = (wording + 1) % line.wordings;
  }
  if (oldest != echoes.end()) {
    wording = oldest->wording;
    echoes.erase(oldest);
  }
  echoes.push_back({town_.clock.now(), position, wording});
  return wording;
}

std::optional<Utterance> Speech::Word(const Actor& speaker, const Lines& lines,
                                      const Blanks& blanks) {
  if (depth_ == kMaxWordingDepth) return std::nullopt;
  ++depth_;
  const absl::Cleanup back = [&] { --depth_; };

  const Vec3 position = PositionOf(speaker);
  absl::InlinedVector<Candidate, 16> candidates;
  for (const Line& line : lines) candidates.push_back(Weigh(line, position));
  absl::c_sort(candidates, [](const Candidate& a, const Candidate& b) {
    return a.rank < b.rank;
  });
  Blanks bound = blanks;
  for (const auto& [rank, line] : candidates) {
    bound.resize(blanks.size());
    if (!Holds(speaker, line->when, bound)) continue;
    const std::string wording = line->Wording(UseWording(*line, position));
    if (auto filled = Fill(speaker, wording, bound)) return filled;
    echoes_[line].pop_back();
  }
  return std::nullopt;
}

std::optional<Utterance> Speech::Word(const Actor& speaker,
                                      absl::string_view name,
                                      const Blanks& blanks) {
  const Lines* lines = town_.scenario->lines.Find(name);
  return lines == nullptr ? std::nullopt : Word(speaker, *lines, blanks);
}

std::optional<Utterance> Speech::Fill(const Actor& speaker,
                                      absl::string_view text,
                                      const Blanks& blanks) {
  Utterance whole;
  bool is_complete = true;
  ForEachBlank(text, [&](absl::string_view words, absl::string_view name) {
    // What filled the last blank may have ended the sentence itself.
    if (whole.text.find_last_of(".!?") + 1 == whole.text.size() &&
        !whole.text.empty()) {
      absl::ConsumePrefix(&words, ".");
    }
    absl::StrAppend(&whole.text, words);
    if (name.empty() || !is_complete) return;
    const std::optional<Utterance> part = FillOne(speaker, name, blanks);
    if (!part) {
      is_complete = false;
      return;
    }
    // A line within a line may be only part of a sentence.
    const bool opens =
        StartsSentence(whole.text) && (depth_ == 1 || !whole.text.empty());
    whole.text += opens ? Capitalised(part->text) : part->text;
    if (whole.about == 0) whole.about = part->about;
  });
  if (!is_complete) return std::nullopt;
  absl::StripTrailingAsciiWhitespace(&whole.text);
  return whole;
}

std::optional<Utterance> Speech::FillOne(const Actor& speaker,
                                         absl::string_view name,
                                         const Blanks& blanks) {
  if (const Blank* blank = FindBlank(blanks, name)) {
    if (!blank->words.empty()) return Utterance{blank->words};
    if (blank->value.is_none()) return std::nullopt;
    return Utterance{town_.Wording(blank->value)};
  }
  if (name == "self") return Utterance{speaker.person.character->display_name};
  const auto filler = fillers_.find(name);
  return filler == fillers_.end() ? Word(speaker, name, blanks)
                                  : filler->second(speaker, blanks);
}

// --- What has been heard ---

void Speech::Hear(Vec3 position, bool is_with_visitor) {
  const absl::Duration now = town_.clock.now();
  while (!sounds_.empty() && sounds_.front().time < now - kLongestQuiet) {
    sounds_.pop_front();
  }
  sounds_.push_back({now, position, is_with_visitor});
}

void Speech::Observe(const v1::Observation& seen) {
  if (!seen.has_chat() || town_.clock.paused()) return;
  if (const Entity* one =
          town_.entities.FindVisitor(seen.chat().speaker_id())) {
    Hear(one->position, /*is_with_visitor=*/true);
  }
}

void Speech::OnEvent(const v1::Event& event) {
  if (events::kSaid != event.kind()) return;
  const Person* speaker = people_.Find(event.agent());
  Hear(FromMessage(event.position()),
       speaker != nullptr && speaker->motive == town_.scenario->words.visitor);
}

absl::Duration Speech::QuietAt(Vec3 point, double metres) const {
  if (IsHushed(point)) return absl::ZeroDuration();
  for (const auto& sound : std::views::reverse(sounds_)) {
    if (Distance(sound.position, point) <= metres) {
      return std::min(kLongestQuiet, town_.clock.now() - sound.time);
    }
  }
  return kLongestQuiet;
}

bool Speech::IsAnswering(Vec3 point) const {
  const absl::Duration since = town_.clock.now() - kAnswerTime;
  for (auto sound = sounds_.rbegin();
       sound != sounds_.rend() && sound->time > since; ++sound) {
    if (sound->is_with_visitor &&
        Distance(sound->position, point) <= kRangeMetres) {
      return true;
    }
  }
  return false;
}

bool Speech::IsHushed(Vec3 point) const {
  if (town_.entities.visitors().empty()) return false;
  return IsAnswering(point) ||
         absl::c_any_of(town_.entities.AvatarsNear(point, kRangeMetres),
                        [&](const Entity* near) {
                          const Person* agent = people_.Find(near->name);
                          return agent != nullptr &&
                                 agent->motive == town_.scenario->words.visitor;
                        });
}

}  // namespace agora::agents

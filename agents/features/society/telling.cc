#include "agents/features/society/telling.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

namespace agora::agents {
namespace {

constexpr size_t kMaxToldAVisitor = 64;
constexpr absl::Duration kRetellAfter = absl::Minutes(3);
constexpr size_t kDeedsInADay = 3;

Value ValueOf(const Blanks& blanks, absl::string_view name) {
  const Blank* blank = FindBlank(blanks, name);
  return blank == nullptr ? Value() : blank->value;
}

bool HasWords(const Happening& what) {
  return !what.text.empty() || !what.kind->tell.empty();
}

}  // namespace

Telling::Telling(RegionState& town, People& people, Memories& memories,
                 const Ties& ties)
    : town_(town),
      memories_(memories),
      ties_(ties),
      speech_(town.features.Get<Speech>()) {
  for (const auto& [name, fill] : {std::pair("news", &Telling::TellNews),
                                   {"cause", &Telling::TellCause},
                                   {"grounds", &Telling::TellGrounds},
                                   {"did", &Telling::TellDid},
                                   {"today", &Telling::TellToday},
                                   {"reply", &Telling::Reply}}) {
    speech_.AddBlank(name, std::bind_front(fill, this));
  }
  people.AddFactOfAgent(
      "HasNews", [this](const Person& of, planner::NameView name,
                        planner::FactVisitor visit) {
        const Knowledge* news =
            name[2].is_none() ? nullptr : BestNews(of.name, name[2]);
        if (news == nullptr) return;
        visit({name[0], of.name, name[2]},
              Value::Number(news->what->WorthAt(town_.clock)));
      });
  people.AddFact("Quiet", [this](const Person& self, planner::NameView name,
                                 planner::FactVisitor visit) {
    const Entity* avatar = town_.entities.Find(self.name);
    if (avatar == nullptr) return;
    visit(name, Value::Number(
                    absl::ToDoubleSeconds(speech_.QuietAt(avatar->position))));
  });
}

void Telling::OnNotice(const Notice& notice) {
  if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    absl::erase_if(
        told_, [&](const auto& entry) { return forget->Covers(entry.first); });
  }
}

Knowledge* Telling::BestNews(Value teller, Value listener) {
  const auto told = told_.find(listener);
  const bool is_asked = town_.IsVisitor(listener);
  Knowledge* best = nullptr;
  double best_worth = 0;
  for (Knowledge& known : memories_.Of(teller)) {
    const Happening& what = *known.what;
    if (what.kind->interest == 0 || !HasWords(what)) continue;
    if (!is_asked && what.last_told > town_.clock.now() - kRetellAfter)
      continue;
    const double worth = what.WorthAt(town_.clock);
    if (worth <= best_worth) continue;
    const bool is_stale =
        listener.is_none() ? known.is_told
                           : told != told_.end() &&
                                 absl::c_linear_search(told->second, what.id);
    if (is_stale ||
        (!listener.is_none() &&
         (listener == known.source || memories_.HasHeard(listener, what)))) {
      continue;
    }
    best = &known;
    best_worth = worth;
  }
  return best;
}

Telling::Words Telling::Clause(const Actor& speaker, const Happening& what) {
  if (!what.text.empty()) return Utterance{what.text, what.id};
  const NewsKind& kind = *what.kind;
  const Lines* lines = &kind.tell;
  if (speaker.person.name == what.who && !kind.tell_mine.empty())
    lines = &kind.tell_mine;
  if (speaker.person.name == what.whom && !kind.tell_to_me.empty())
    lines = &kind.tell_to_me;
  Words clause = speech_.Word(speaker, *lines, what.AsBlanks());
  if (clause) clause->about = what.id;
  return clause;
}

Telling::Words Telling::Account(const Actor& speaker, const Knowledge& known,
                                const Blanks& blanks) {
  const Happening& what = *known.what;
  Words clause = Clause(speaker, what);
  const Value self = speaker.person.name;
  if (!clause || self == what.who || self == what.whom) return clause;

  Blank source = {"source", known.source};
  if (known.source.is_none()) source.words = what.kind->source;
  const bool is_hearsay = !source.value.is_none() || !source.words.empty();
  // Whoever has it from outside, and from no one, did not see it either.
  if (!is_hearsay && (what.kind->known_to || !what.text.empty())) return clause;

  Blanks frame = what.AsBlanks();
  if (source.value.is_none())
    source.value = town_.scenario->settings.Get<SocietyRules>().nothing;
  frame.insert(frame.end(), {source,
                             {"what", Value(), clause->text},
                             {"other", ValueOf(blanks, "other")}});
  if (const Words framed = speech_.Word(
          speaker, is_hearsay ? "news_heard" : "news_seen", frame)) {
    clause->text = framed->text;
  } else if (is_hearsay) {
    absl::StrAppend(
        &clause->text, " (",
        source.words.empty() ? town_.Wording(source.value) : source.words, ")");
  }
  return clause;
}

Telling::Words Telling::TellNews(const Actor& speaker, const Blanks& blanks) {
  const Value listener = ValueOf(blanks, "other");
  Knowledge* news = BestNews(speaker.person.name, listener);
  if (news == nullptr) return std::nullopt;
  news->is_told = true;
  news->what->last_told = town_.clock.now();
  if (town_.IsVisitor(listener)) {
    std::vector<uint64_t>& told = told_[listener];
    if (told.size() == kMaxToldAVisitor) told.erase(told.begin());
    told.push_back(news->what->id);
  }
  return Account(speaker, Knowledge(*news), blanks);
}

Telling::Words Telling::TellCause(const Actor& speaker, const Blanks& blanks) {
  const Feelings& feelings = memories_.feelings();
  const Value emotion = ValueOf(blanks, "emotion");
  const Value toward = ValueOf(blanks, "toward");
  for (const Feelings::Feeling* feeling : feelings.Of(speaker.person.name)) {
    if ((emotion.is_none() || feelings.Is(feeling->emotion, emotion)) &&
        (toward.is_none() || toward == feeling->toward())) {
      return Account(speaker, feeling->cause, blanks);
    }
  }
  return std::nullopt;
}

Telling::Words Telling::TellGrounds(const Actor& speaker,
                                    const Blanks& blanks) {
  const Value person = ValueOf(blanks, "it");
  if (person.is_none()) return std::nullopt;
  const double sign =
      std::copysign(1.0, ties_.Liking(speaker.person.name, person));
  const Knowledge* best = nullptr;
  for (const Knowledge& known :
       std::as_const(memories_).Of(speaker.person.name)) {
    if (known.what->who == person && HasWords(*known.what) &&
        sign * known.effect > (best == nullptr ? 0 : sign * best->effect)) {
      best = &known;
    }
  }
  if (best == nullptr) return std::nullopt;
  return Account(speaker, *best, blanks);
}

bool Telling::IsOwnToday(Value agent, const Happening& what) const {
  return what.day == town_.clock.day() && !what.kind->known_to &&
         ((what.who == agent && !what.kind->tell_mine.empty()) ||
          (what.whom == agent && !what.kind->tell_to_me.empty()));
}

Telling::Words Telling::TellDid(const Actor& speaker, const Blanks& blanks) {
  const absl::Span<Knowledge> all = memories_.Of(speaker.person.name);
  const Value listener = ValueOf(blanks, "other");
  const auto latest =
      std::find_if(all.rbegin(), all.rend(), [&](const Knowledge& known) {
        return !known.is_told && IsOwnToday(speaker.person.name, *known.what) &&
               (listener.is_none() ||
                !memories_.HasHeard(listener, *known.what));
      });
  if (latest == all.rend()) return std::nullopt;
  latest->is_told = true;
  return Clause(speaker, *latest->what);
}

// The latest few, one of a kind, in the order in which they happened.
Telling::Words Telling::TellToday(const Actor& speaker,
                                  const Blanks& /*blanks*/) {
  const auto all = std::as_const(memories_).Of(speaker.person.name);
  // What was only done to the speaker is for a day with nothing else in it.
  const bool has_acted = absl::c_any_of(all, [&](const Knowledge& known) {
    return known.what->who == speaker.person.name &&
           IsOwnToday(speaker.person.name, *known.what);
  });
  std::vector<const NewsKind*> kinds;
  Words day;
  for (auto known = all.rbegin();
       known != all.rend() && kinds.size() < kDeedsInADay; ++known) {
    const Happening& what = *known->what;
    if (!IsOwnToday(speaker.person.name, what) ||
        absl::c_linear_search(kinds, what.kind))
      continue;
    if (has_acted && what.who != speaker.person.name) continue;
    Words clause = Clause(speaker, what);
    if (!clause) continue;
    kinds.push_back(what.kind);
    if (day) absl::StrAppend(&clause->text, ". ", Capitalised(day->text));
    day = std::move(clause);
  }
  return day;
}

Telling::Words Telling::Reply(const Actor& speaker, const Blanks& blanks) {
  const NewsKind* kind =
      FindNamed(town_.scenario->settings.Get<SocietyRules>().news,
                ValueOf(blanks, "topic"));
  if (kind == nullptr) return std::nullopt;
  Words reply = speech_.Word(speaker, kind->replies, blanks);
  return reply ? reply : speech_.Word(speaker, "reaction", blanks);
}

}  // namespace agora::agents

#include "agents/features/society/memories.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace agora::agents {

Memories::Memories(RegionState& town, Population& population, Ties& ties)
    : town_(town),
      people_(population.people()),
      feelings_(town, population, ties) {
  population.people().AddFactOfAgent(
      "Knows", [this](const Person& of, planner::NameView name,
                      planner::FactVisitor visit) {
        std::vector<Value> kinds;
        for (const Knowledge& known : Of(of.name)) {
          const Value kind = known.what->kind->name;
          if (known.what->WorthAt(town_.clock) == 0 ||
              absl::c_linear_search(kinds, kind))
            continue;
          kinds.push_back(kind);
          visit({name[0], of.name, kind}, Value::Truth(true));
        }
      });
}

absl::Span<Knowledge> Memories::Of(Value agent) {
  return absl::MakeSpan(known_[agent]);
}

absl::Span<const Knowledge> Memories::Of(Value agent) const {
  const auto found = known_.find(agent);
  return found == known_.end() ? absl::Span<const Knowledge>() : found->second;
}

const Knowledge* Memories::Find(Value agent, uint64_t id) const {
  for (const Knowledge& known : Of(agent)) {
    if (known.what->id == id) return &known;
  }
  for (const Feelings::Feeling* feeling : feelings_.Of(agent)) {
    if (feeling->cause.what->id == id) return &feeling->cause;
  }
  return nullptr;
}

bool Memories::HasHeard(Value agent, const Happening& what) const {
  // No one needs to be told their own affairs, even once they have forgotten.
  if ((agent == what.who || agent == what.whom) &&
      what.time < town_.clock.now())
    return true;
  return absl::c_any_of(Of(agent), [&](const Knowledge& known) {
    return known.what->id >= what.id && known.what->Repeats(what);
  });
}

void Memories::Learn(const Person& person,
                     const std::shared_ptr<const Happening>& what,
                     Value source) {
  if (HasHeard(person.name, *what)) return;
  if (what->kind->interest > 0 || person.name != what->who) {
    v1::Event& event = town_.Emit(
        person.name, source.is_none() ? events::kSaw : events::kHeard,
        what->Name(town_));
    event.set_about(what->id);
    if (!source.is_none()) event.set_reason(town_.names.Spell(source));
  }
  Knowledge learned = {what, source, town_.clock.now()};
  learned.effect = static_cast<float>(feelings_.Appraise(person, learned));

  std::vector<Knowledge>& all = known_[person.name];
  std::erase_if(all,
                [&](const Knowledge& old) { return old.what->Repeats(*what); });
  if (all.size() == kMaxKnown) {
    // What one did oneself today is kept as if it were news.
    const auto worth = [&](const Knowledge& known) {
      constexpr double kOwnDeed = 3;
      const bool is_own = known.what->who == person.name &&
                          known.what->day == town_.clock.day();
      return known.what->WorthAt(town_.clock) + (is_own ? kOwnDeed : 0);
    };
    std::vector<double> worths(all.size());
    absl::c_transform(all, worths.begin(), worth);
    all.erase(all.begin() + (absl::c_min_element(worths) - worths.begin()));
  }
  all.reserve(kMaxKnown);
  all.push_back(std::move(learned));
}

void Memories::Forget(absl::FunctionRef<bool(const Happening&)> is_meant) {
  feelings_.Forget(is_meant);
  for (auto& [agent, all] : known_) {
    std::erase_if(
        all, [&](const Knowledge& known) { return is_meant(*known.what); });
  }
  std::erase_if(restored_,
                [&](const auto& entry) { return is_meant(*entry.second); });
}

void Memories::Observe(const v1::Observation& seen) {
  if (seen.has_snapshot()) restored_.clear();
}

void Memories::OnNotice(const Notice& notice) {
  if (const auto* removed = std::get_if<notice::AgentRemoved>(&notice)) {
    known_.erase(removed->agent);
    feelings_.Remove(removed->agent);
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    Forget([&](const Happening& what) { return forget->Covers(what.visitor); });
  } else if (std::holds_alternative<notice::FreshVisit>(notice)) {
    // A teacher's news was for the last class, and may name one of it.
    Forget([](const Happening& what) { return !what.text.empty(); });
  } else if (std::holds_alternative<notice::Closing>(notice)) {
    feelings_.BeStill();
  }
}

void Memories::DescribeFully(Value agent, v1::Agent& about) const {
  feelings_.Describe(agent, about);
  for (const Knowledge& known : Of(agent)) {
    if (known.what->WorthAt(town_.clock) == 0) continue;
    v1::News& news = *about.add_news();
    news.set_about(known.what->id);
    news.set_name(known.what->Name(town_));
    news.set_text(known.what->Plainly(town_));
    if (!known.source.is_none())
      news.set_source(town_.names.Spell(known.source));
    news.set_time(absl::ToDoubleSeconds(known.time));
  }
}

// An agent's record names happenings by their ids alone, so nothing is left of
// a visitor once the records of theirs are erased.
void Memories::Save(SavedRegion& saved) const {
  std::map<uint64_t, const Happening*> happenings;
  for (const Person& person : people_.all()) {
    if (!person.is_saved()) continue;
    std::map<uint64_t, const Knowledge*> kept;
    for (const Feelings::Feeling* feeling : feelings_.Of(person.name)) {
      kept[feeling->cause.what->id] = &feeling->cause;
    }
    for (const Knowledge& known : Of(person.name)) {
      if (known.what->WorthAt(town_.clock) > 0) kept[known.what->id] = &known;
    }
    Record::Texts texts;
    for (const auto& [id, known] : kept) {
      happenings[id] = known->what.get();
      texts.push_back(absl::StrFormat(
          "%d %.3f %.3f %d %s", id, absl::ToDoubleSeconds(known->time),
          known->effect, known->is_told ? 1 : 0,
          known->source.is_none() ? "" : town_.names.Spell(known->source)));
    }
    Record record;
    if (!texts.empty()) record.fields["news"] = std::move(texts);
    feelings_.Save(person, record);
    if (record.fields.empty()) continue;
    saved.records[{.kind = "mind", .agent = town_.names.Spell(person.name)}] =
        std::move(record);
  }
  for (const auto& [id, happening] : happenings)
    happening->Save(town_, saved.records);
}

bool Memories::Restore(const RecordKey& key, const Record& record) {
  if (key.kind == "mind") {
    RestoreKnown(town_.names.Find(key.agent), record);
    return true;
  }
  if (key.kind != "news") return false;
  // News of a kind that the scenario no longer has is forgotten.
  if (std::optional<Happening> what = Happening::Restore(town_, key, record)) {
    const uint64_t id = what->id;
    restored_[id] = std::make_shared<const Happening>(*std::move(what));
  }
  return true;
}

void Memories::RestoreKnown(Value agent, const Record& record) {
  std::vector<Knowledge>& all = known_[agent];
  all.clear();
  for (const std::string& text : record.Get<Record::Texts>("news")) {
    const std::vector<absl::string_view> fields = absl::StrSplit(text, ' ');
    uint64_t id = 0;
    double seconds = 0;
    Knowledge known;
    if (fields.size() != 5 || !absl::SimpleAtoi(fields[0], &id) ||
        !restored_.contains(id) || !absl::SimpleAtod(fields[1], &seconds) ||
        !absl::SimpleAtof(fields[2], &known.effect) ||
        !absl::SimpleAtob(fields[3], &known.is_told)) {
      continue;
    }
    known.what = restored_[id];
    known.time = absl::Seconds(seconds);
    known.source = town_.names.Learn(fields[4]);
    all.push_back(std::move(known));
  }
  absl::c_stable_sort(all, [](const Knowledge& a, const Knowledge& b) {
    return a.time < b.time;
  });
  feelings_.Restore(
      agent, record, [&](uint64_t id) -> std::optional<Knowledge> {
        const auto found = absl::c_find_if(
            all, [&](const Knowledge& one) { return one.what->id == id; });
        if (found == all.end()) return std::nullopt;
        return *found;
      });
  if (all.size() > kMaxKnown) all.erase(all.begin(), all.end() - kMaxKnown);
}

}  // namespace agora::agents

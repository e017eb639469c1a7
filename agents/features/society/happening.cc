#include "agents/features/society/happening.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "agents/person/requests.h"

namespace agora::agents {
namespace {

// News lasts so many scenario hours for each point of its interest, and at
// least a day.
constexpr double kHoursPerPoint = 12;
constexpr double kLeastHours = 24;

// Of the first line that has no condition.
std::string FirstWording(const RegionState& town, const Lines& lines,
                         const Blanks& blanks) {
  const auto line = absl::c_find_if(
      lines, [](const Line& one) { return !one.when.is_given(); });
  std::string wording;
  if (line == lines.end()) return wording;
  ForEachBlank(
      line->Wording(0), [&](absl::string_view words, absl::string_view name) {
        absl::StrAppend(&wording, words);
        if (name.empty()) return;
        if (const Blank* blank = FindBlank(blanks, name)) {
          if (blank->value.is_none()) return;
          wording +=
              blank->words.empty() ? town.Wording(blank->value) : blank->words;
        } else if (const Lines* named = town.scenario->lines.Find(name)) {
          wording += FirstWording(town, *named, blanks);
        }
      });
  return wording;
}

}  // namespace

std::string Happening::Name(const RegionState& town) const {
  planner::Name people;
  for (const Value one : {who, whom}) {
    if (!one.is_none()) people.push_back(one);
  }
  return town.Spell(town.names.Spell(kind->name), people);
}

Blanks Happening::AsBlanks() const {
  Blanks blanks = {{"topic", kind->name}, {"who", who}, {"whom", whom}};
  for (size_t i = 0; i < details.size(); ++i) {
    blanks.push_back({kind->parameters[i].variable, details[i]});
  }
  for (Blank& blank : blanks) {
    if (blank.value == visitor) blank.words = visitor_name;
  }
  return blanks;
}

std::string Happening::Plainly(const RegionState& town) const {
  return text.empty() ? FirstWording(town, kind->tell, AsBlanks()) : text;
}

double Happening::WorthAt(const Clock& clock) const {
  const double hours =
      absl::FDivDuration(clock.now() - time, clock.hour_length());
  const double life = std::max(kLeastHours, kHoursPerPoint * kind->interest);
  // One's own small deeds make way for any news, but are not forgotten at once.
  return std::max(0.0, (kind->interest + 1) * (1 - (hours / life)));
}

bool Happening::Repeats(const Happening& other) const {
  return kind == other.kind && who == other.who && whom == other.whom &&
         details == other.details && text == other.text;
}

void Happening::Save(const RegionState& town, Records& records) const {
  const auto spell = [&](Value value) {
    return value.is_none() ? "" : town.names.Spell(value);
  };
  Record::Texts spelled;
  for (const Value detail : details) spelled.push_back(spell(detail));
  records[{.kind = "news", .visitor = spell(visitor), .name = absl::StrCat(id)}]
      .fields = {{"kind", spell(kind->name)},
                 {"time", absl::ToDoubleSeconds(time)},
                 {"day", 1.0 * day},
                 {"who", spell(who)},
                 {"whom", spell(whom)},
                 {"details", spelled},
                 {"visitor_name", visitor_name},
                 {"text", text}};
}

std::optional<Happening> Happening::Restore(RegionState& town,
                                            const RecordKey& key,
                                            const Record& record) {
  const auto read = [&](const std::string& spelled) {
    return ReadValue(town, "", spelled).value_or(Value());
  };
  const auto field = [&](const char* name) {
    return record.Get<std::string>(name);
  };
  Happening happening = {
      .kind = FindNamed(town.scenario->settings.Get<SocietyRules>().news,
                        town.names.Find(field("kind"))),
      .time =
          std::min(town.clock.now(), absl::Seconds(record.Get<double>("time"))),
      .day = static_cast<int>(std::clamp(record.Get<double>("day"), 0.0, 1e9)),
      .who = read(field("who")),
      .whom = read(field("whom")),
      .visitor = read(key.visitor),
      .visitor_name = field("visitor_name"),
      .text = field("text")};
  if (happening.kind == nullptr || !absl::SimpleAtoi(key.name, &happening.id))
    return std::nullopt;
  for (const std::string& detail : record.Get<Record::Texts>("details")) {
    happening.details.push_back(read(detail));
  }
  // They would fill the wrong blanks.
  if (happening.details.size() != happening.kind->parameters.size())
    happening.details.clear();
  return happening;
}

}  // namespace agora::agents

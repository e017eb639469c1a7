#include "agents/check/judge.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/hash/hash.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "agents/inspector.h"

namespace agora::agents {
namespace {

using Measure = Expectation::Measure;

// Sums of tenths of an hour are not exact.
constexpr double kSlack = 1e-6;

double Hours(int64_t looks) {
  return static_cast<double>(looks) / kLooksPerHour;
}

// A character's copies in other districts count as that character.
bool IsOneOf(const v1::Agent& agent, absl::string_view who) {
  absl::string_view rest = agent.name();
  return who.empty() || agent.role() == who ||
         (absl::ConsumePrefix(&rest, who) && (rest.empty() || rest[0] == '-'));
}

bool IsWithinBounds(double value, const Expectation& expectation) {
  return value >= expectation.at_least - kSlack &&
         value <= expectation.at_most + kSlack;
}

}  // namespace

int DigitsFor(double value, const Expectation& expectation) {
  int digits = 4;
  for (double shown = 0;
       absl::SimpleAtod(absl::StrFormat("%.*g", digits, value), &shown) &&
       IsWithinBounds(shown, expectation) !=
           IsWithinBounds(value, expectation);) {
    ++digits;
  }
  return digits;
}

void Verdict::Merge(const Verdict& other) {
  low = std::min(low, other.low);
  high = std::max(high, other.high);
  if (breach.empty()) breach = other.breach;
}

Judge::Judge(const Expectation& expectation, absl::Span<const v1::Agent> agents,
             double start_hour)
    : expectation_(expectation), start_hour_(start_hour) {
  if (!expectation.more_than.empty()) {
    Enlist(agents, expectation.more_than, /*is_rival=*/true);
  }
  Enlist(agents, expectation.who, /*is_rival=*/false);
}

void Judge::Enlist(absl::Span<const v1::Agent> agents, absl::string_view who,
                   bool is_rival) {
  const size_t before = parties_.size();
  for (const v1::Agent& agent : agents) {
    if (!IsOneOf(agent, who) || party_of_agent_.contains(agent.name()))
      continue;
    if (!expectation_.together || parties_.size() == before) {
      parties_.push_back({.is_rival = is_rival});
    }
    parties_.back().agents.push_back(agent.name());
    party_of_agent_[agent.name()] = parties_.size() - 1;
  }
}

void Judge::Note(const v1::Event& event) {
  const bool counts = expectation_.events.Fits(event.kind(), event.name());
  const bool is_of_whole =
      expectation_.out_of_events.Fits(event.kind(), event.name());
  if (!counts && !is_of_whole) return;
  const auto found = party_of_agent_.find(event.agent());
  if (found == party_of_agent_.end()) return;

  Party& party = parties_[found->second];
  if (is_of_whole) ++party.out_of;
  if (!counts) return;
  if (expectation_.measure == Measure::kCount) ++party.amount;
  party.unbroken_looks = 0;
  party.sequence = absl::HashOf(party.sequence, event.name());
}

void Judge::Look(absl::Span<const v1::Event> events,
                 const Inspector& inspector) {
  for (const v1::Event& event : events) Note(event);
  ++looks_;
  if (expectation_.condition) {
    for (Party& party : parties_) LookAt(party, inspector);
  }
  if (looks_ - period_start_ ==
      std::llround(expectation_.period_hours * kLooksPerHour)) {
    ClosePeriod();
  }
}

void Judge::LookAt(Party& party, const Inspector& inspector) const {
  const auto how_many = [&](const Formula& condition) {
    return absl::c_count_if(party.agents, [&](const std::string& agent) {
      return inspector.Holds(agent, condition);
    });
  };
  const int64_t count = how_many(*expectation_.condition);
  if (expectation_.measure == Measure::kStretch) {
    const bool goes_on = std::cmp_equal(count, party.agents.size());
    party.unbroken_looks = goes_on ? party.unbroken_looks + 1 : 0;
    party.amount = std::max(party.amount, Hours(party.unbroken_looks));
    return;
  }
  party.amount += Hours(count);
  if (expectation_.out_of_condition) {
    party.out_of += Hours(how_many(*expectation_.out_of_condition));
  }
}

Verdict Judge::Finish() {
  if (Hours(looks_) < 24 * expectation_.needs_days) return {};
  if (expectation_.period_hours == 0 && looks_ > 0) ClosePeriod();
  return verdict_;
}

void Judge::ClosePeriod() {
  if (expectation_.measure == Measure::kRepeats) CountRepeats();
  if (!expectation_.more_than.empty()) CompareWithRivals();
  for (Party& party : parties_) {
    const double value = party.Value();
    if (expectation_.more_than.empty()) {
      Record(value, IsWithinBounds(value, expectation_),
             party.agents.size() == 1 ? party.agents[0] + " had" : "they had");
    }
    party.amount = party.out_of = 0;
    party.last_sequence = std::exchange(party.sequence, 0);
  }
  period_start_ = looks_;
}

void Judge::CountRepeats() {
  absl::flat_hash_map<size_t, int> lived_by;
  for (const Party& party : parties_) ++lived_by[party.sequence];
  for (Party& party : parties_) {
    const bool as_before =
        period_start_ > 0 && party.sequence == party.last_sequence;
    party.amount = as_before || lived_by[party.sequence] > 1 ? 1 : 0;
  }
}

void Judge::CompareWithRivals() {
  const auto mean = [&](bool of_rivals) {
    double sum = 0;
    double count = 0;
    for (const Party& party : parties_) {
      if (party.is_rival != of_rivals) continue;
      sum += party.Value();
      ++count;
    }
    return sum / std::max(count, 1.0);
  };
  const double lead = mean(/*of_rivals=*/false) - mean(/*of_rivals=*/true);
  Record(lead, lead > kSlack,
         absl::StrCat("the lead over ", expectation_.more_than, " was"));
}

void Judge::Record(double value, bool is_kept, absl::string_view what) {
  Verdict measured = {.low = value, .high = value};
  if (!is_kept) {
    const int64_t minutes =
        std::llround(60 * (start_hour_ + Hours(period_start_)));
    measured.breach =
        absl::StrFormat("%s %.*g", what, DigitsFor(value, expectation_), value);
    if (expectation_.period_hours > 0) {
      absl::StrAppendFormat(&measured.breach,
                            " in the %g h from %d:%02d on day %d",
                            expectation_.period_hours, minutes / 60 % 24,
                            minutes % 60, 1 + (minutes / 60 / 24));
    }
  }
  verdict_.Merge(measured);
}

}  // namespace agora::agents

#include "tests/scenarios/liveliness.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/scenario/scenario.h"
#include "agents/space/messages.h"
#include "agora/v1/director.pb.h"
#include "agora/v1/inspector.pb.h"
#include "base/random.h"
#include "tests/scenarios/trial.h"

namespace agora::scenarios {
namespace {

using bridge::EmbeddedRun;
using bridge::TownPlan;

constexpr double kVisitSeconds = 20 * 60;
constexpr double kEarshotMetres = 20;

double Mean(const std::vector<double>& values) {
  return absl::c_accumulate(values, 0.0) / static_cast<double>(values.size());
}

double Share(auto part, auto whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::vector<std::string> PartsOf(absl::string_view name) {
  return absl::StrSplit(name, absl::ByAnyChar("(,)"), absl::SkipEmpty());
}

// Follows who knows what, and checks each line that tells of an event.
class Hearsay {
 public:
  Hearsay(const agents::Scenario& scenario, std::vector<std::string>& untruths)
      : scenario_(scenario), untruths_(untruths) {}

  void Read(const v1::Event& event) {
    const double oldest =
        event.time() - (6 * absl::ToDoubleSeconds(scenario_.day_length));
    while (!origins_.empty() &&
           origins_.begin()->second.event.time() < oldest) {
      origins_.erase(origins_.begin());
    }
    if (event.about() == 0) {
      if (event.kind() != "said") origins_[event.id()].event = event;
      return;
    }
    const auto origin = origins_.find(event.about());
    if (origin == origins_.end())
      return Fail(event, "it is about no earlier event");
    if (event.kind() == "said") CheckLine(event, origin->second);
    if (event.kind() == "saw" || event.kind() == "heard")
      CheckLearning(event, origin->second);
  }

  size_t KnowersOf(uint64_t id) const { return origins_.at(id).sources.size(); }

 private:
  struct Origin {
    v1::Event event;
    // The name of the news.
    std::string name;
    // By agent, those who have told them; empty for a witness.
    std::map<std::string, std::set<std::string>> sources;
    // By teller, their last line about it.
    std::map<std::string, v1::Event> told;
  };

  void Fail(const v1::Event& event, absl::string_view why) {
    untruths_.push_back(absl::StrCat(event.ShortDebugString(), ": ", why));
  }

  void CheckLearning(const v1::Event& event, Origin& origin) {
    const bool is_heard = event.kind() == "heard";
    const v1::Event& cause =
        is_heard ? origin.told[event.reason()] : origin.event;
    const double metres = Distance(agents::FromMessage(event.position()),
                                   agents::FromMessage(cause.position()));
    if (cause.time() != event.time() ||
        (is_heard && cause.agent() != event.reason()) ||
        (metres > kEarshotMetres && cause.kind() != "news")) {
      Fail(event, "it was neither there nor told");
    }
    origin.name = event.name();
    origin.sources[event.agent()].insert(event.reason());
  }

  void CheckLine(const v1::Event& line, Origin& origin) {
    origin.told[line.agent()] = line;
    const auto says = [&](absl::string_view words) {
      return absl::StrContains(line.text(), words);
    };
    const auto source = origin.sources.find(line.agent());
    if (source == origin.sources.end() &&
        origin.event.agent() != line.agent()) {
      return Fail(line, "its speaker does not know of that");
    }
    if (source != origin.sources.end() && absl::c_none_of(source->second, says))
      Fail(line, "it names no source");
    const std::vector<std::string> parts = PartsOf(origin.name);
    if (parts.size() > 1 && parts[1] != line.agent() && !says(parts[1])) {
      Fail(line, "it does not say who did it");
    }
    for (const std::string& part : PartsOf(origin.event.name())) {
      const auto* good =
          FindNamed(scenario_.goods, scenario_.symbols().Find(part));
      if (good != nullptr && !says(good->display_name))
        Fail(line, "it names another good");
    }
  }

  const agents::Scenario& scenario_;
  std::vector<std::string>& untruths_;
  std::map<uint64_t, Origin> origins_;
};

// Someone who stands at the market's centre from 9 to 17.
class Listener {
 public:
  Listener(const TownPlan& plan, Liveliness& figures)
      : hour_seconds_(absl::ToDoubleSeconds(plan.scenario->day_length) / 24),
        start_hour_(plan.scenario->start_hour),
        figures_(figures),
        market_(*absl::c_find_if(plan.world->locations, [](const auto& one) {
          return one.name == "market";
        })) {}

  void Hear(const v1::Event& line) {
    if (GroundDistance(agents::FromMessage(line.position()),
                       market_.box.centre) <= kEarshotMetres) {
      heard_.emplace_back(line.time(), line.text());
    }
  }

  void Look(const v1::Agent& agent) {
    const Vec3 offset =
        agents::FromMessage(agent.position()) - market_.box.centre;
    if (std::abs(offset.x) > market_.box.size.x / 2 ||
        std::abs(offset.y) > market_.box.size.y / 2)
      return;
    ++figures_.looks;
    figures_.idle_looks +=
        agent.activity() == "standing" || agent.activity() == "rest" ? 1 : 0;
  }

  // `day` is from 0.
  void CloseDay(int day) {
    const double opens = ((24 * day) + 9 - start_hour_) * hour_seconds_;
    const double closes = opens + (8 * hour_seconds_);
    for (int minute = 0; opens + (60 * minute) + kVisitSeconds <= closes;
         ++minute) {
      const double from = opens + (60 * minute);
      std::set<std::string> different;
      int count = 0;
      for (const auto& [time, text] : heard_) {
        if (time < from || time >= from + kVisitSeconds) continue;
        different.insert(text);
        ++count;
      }
      figures_.lines_heard.push_back(count);
      figures_.shares_different.push_back(
          count == 0 ? 0 : Share(different.size(), count));
    }
    double last = opens;
    double longest = 0;
    for (const auto& [time, text] : heard_) {
      if (time < opens || time > closes) continue;
      longest = std::max(longest, time - std::exchange(last, time));
    }
    figures_.longest_silences_seconds.push_back(
        std::max(longest, closes - last));
    heard_.clear();
  }

 private:
  const double hour_seconds_;
  const double start_hour_;
  Liveliness& figures_;
  const agents::PlannedThing& market_;
  std::vector<std::pair<double, std::string>> heard_;
};

// To the first who is awake, from the one at `place` on.
uint64_t GiveNews(EmbeddedRun& town, size_t place) {
  const std::vector<v1::Agent> all = town.simulation().inspector().ListAgents();
  while (all[place % all.size()].activity() == "sleep") ++place;
  v1::TellNewsRequest request;
  request.set_agent(all[place % all.size()].name());
  request.set_text(
      absl::StrCat("a ship with ", place, " oars has come from Rhodes"));
  town.simulation().Apply(agents::input::Request::Of(request));
  return town.simulation()
      .TakeResponses()
      .at(0)
      .As<v1::TellNewsResponse>()
      ->about();
}

void Listen(const TownPlan& plan, int days, uint64_t seed,
            Liveliness& figures) {
  EmbeddedRun town(plan, seed);
  const agents::Inspector& inspector = town.simulation().inspector();
  Hearsay hearsay(*plan.scenario, figures.untruths);
  Listener listener(plan, figures);
  const size_t cast = plan.scenario->cast.size();
  uint64_t news = 0;
  // The town starts at 8.
  for (int number = 0; number < days * kLapsPerDay; ++number) {
    const int day = number / kLapsPerDay;
    const int of_round = number % (2 * kLapsPerDay);
    if (of_round == 0) news = GiveNews(town, seed + day);
    const Lap lap = RunLap(town, *plan.scenario, number + 1);
    for (const v1::Event& event : lap.events) {
      hearsay.Read(event);
      if (event.kind() != "said") continue;
      listener.Hear(event);
      ++figures.lines;
      figures.lines_about_events += event.about() != 0 ? 1 : 0;
    }
    for (const v1::Agent& agent : lap.agents) listener.Look(agent);
    const double known = Share(hearsay.KnowersOf(news), cast);
    if (of_round + 1 == 10 * kLapsPerHour)
      figures.shares_by_evening.push_back(known);
    if (of_round + 1 == 2 * kLapsPerDay)
      figures.shares_in_two_days.push_back(known);
    if ((number + 1) % kLapsPerDay != 0) continue;
    listener.CloseDay(day);
    if (day == days / 10)
      figures.early_records = inspector.Save().records.size();
  }
  figures.late_records = inspector.Save().records.size();
  for (const v1::Agent& agent : inspector.ListAgents()) {
    const v1::Agent whole = inspector.GetAgent(agent.name()).value();
    for (const v1::Tie& tie : whole.ties())
      figures.likings.push_back(tie.liking());
  }
}

// Steps up to one of the scene's players, and asks two questions.
void Interrupt(EmbeddedRun& town, const v1::Scene& scene, size_t lot) {
  const std::string& name =
      scene.players(static_cast<int>(lot % scene.players_size()));
  const Vec3 there = agents::FromMessage(
      town.simulation().inspector().GetAgent(name)->position());
  const absl::StatusOr<std::string> visitor =
      town.body().AddVisitor("Zoe Lee", there + Vec3{1, 0});
  for (const char* question : {", what are you doing?", ", who are you?"}) {
    town.body().SayAsVisitor(visitor.value(), name + question).IgnoreError();
    town.RunUntil(town.now() + absl::Seconds(15));
  }
  town.RunUntil(town.now() + absl::Seconds(20));
  town.body().RemoveVisitor(*visitor).IgnoreError();
}

// What has become of the scene since the town's events were last taken.
std::string StoryOf(const std::string& scene, EmbeddedRun& town,
                    double latest_start) {
  std::string story;
  for (const v1::Event& event : town.simulation().TakeEvents()) {
    if (event.name() != scene + "()" || !event.kind().starts_with("scene_"))
      continue;
    const bool is_late =
        event.kind() == "scene_started" && event.time() > latest_start;
    absl::StrAppend(&story, event.kind(), is_late ? " late" : "",
                    event.reason(), ";");
  }
  return story;
}

void WatchScenes(const TownPlan& plan, int days, uint64_t seed,
                 Liveliness& figures) {
  EmbeddedRun town(plan, seed);
  const double hour_seconds =
      absl::ToDoubleSeconds(plan.scenario->day_length) / 24;
  v1::Region region;
  town.simulation().inspector().Describe(region);
  // By the body second at which each is due.
  std::map<double, std::string> due;
  for (const v1::Scene& scene : region.scenes()) {
    for (const double hour : scene.hours()) {
      const double first = std::fmod(hour - plan.scenario->start_hour + 24, 24);
      for (int day = 0; day < days; ++day)
        due[((24 * day) + first) * hour_seconds] = scene.name();
    }
  }
  Random lots(seed);
  for (const auto& [time, name] : due) {
    const double latest = time + (hour_seconds / 6);
    town.RunUntil(absl::Seconds(time + lots.Between(1, 40)));
    region.Clear();
    town.simulation().inspector().Describe(region);
    for (const v1::Scene& scene : region.scenes()) {
      if (scene.name() == name && scene.players_size() > 0)
        Interrupt(town, scene, lots.Next());
    }
    town.RunUntil(absl::Seconds(time + hour_seconds));
    const std::string story = StoryOf(name, town, latest);
    ++figures.scenes_due;
    if (story == "scene_started;scene_done;") {
      ++figures.scenes_played;
    } else {
      figures.scenes_spoiled.push_back(
          absl::StrCat("seed ", seed, ", ", time, " s, ", name, ": ", story));
    }
  }
}

double Spread(const std::vector<double>& values) {
  const double mean = Mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / static_cast<double>(values.size()));
}

double ShareAtExtremes(const std::vector<double>& likings) {
  return Share(
      absl::c_count_if(likings, [](double one) { return std::abs(one) > 9.5; }),
      likings.size());
}

}  // namespace

Liveliness MeasureLiveliness(const TownPlan& plan, int days, uint64_t seed) {
  Liveliness figures;
  Listen(plan, days, seed, figures);
  WatchScenes(plan, days, seed, figures);
  return figures;
}

void Liveliness::Merge(const Liveliness& other) {
  const auto append = [&](auto member) {
    absl::c_copy(other.*member, std::back_inserter(this->*member));
  };
  append(&Liveliness::lines_heard);
  append(&Liveliness::shares_different);
  append(&Liveliness::longest_silences_seconds);
  append(&Liveliness::untruths);
  append(&Liveliness::shares_by_evening);
  append(&Liveliness::shares_in_two_days);
  append(&Liveliness::scenes_spoiled);
  append(&Liveliness::likings);
  lines += other.lines;
  lines_about_events += other.lines_about_events;
  looks += other.looks;
  idle_looks += other.idle_looks;
  scenes_due += other.scenes_due;
  scenes_played += other.scenes_played;
  early_records += other.early_records;
  late_records += other.late_records;
}

std::string Liveliness::ToString() const {
  const auto least = [](const auto& values) {
    return *absl::c_min_element(values);
  };
  const auto most = [](const auto& values) {
    return *absl::c_max_element(values);
  };
  return absl::StrFormat(
      "Lines in 20 minutes: %d to %d, mean %.0f; at least %.1f%% different\n"
      "Longest silence: %.0f s; a day's longest is %.0f s on average\n"
      "Lines that tell of an event: %.1f%% of %d, with %d untruths\n"
      "Idle in the market: %.1f%%\n"
      "News known by 18: mean %.0f%%, least %.0f%%; in two days: mean %.0f%%, "
      "least %.0f%%\n"
      "Scenes on time and to their end: %d of %d\n"
      "Liking: %.1f to %.1f, mean %.1f, deviation %.1f, %.1f%% at the "
      "extremes\n"
      "Saved records: %d early, %d at the end\n",
      least(lines_heard), most(lines_heard),
      Mean({lines_heard.begin(), lines_heard.end()}),
      100 * least(shares_different), most(longest_silences_seconds),
      Mean(longest_silences_seconds), 100 * Share(lines_about_events, lines),
      lines, untruths.size(), 100 * Share(idle_looks, looks),
      100 * Mean(shares_by_evening), 100 * least(shares_by_evening),
      100 * Mean(shares_in_two_days), 100 * least(shares_in_two_days),
      scenes_played, scenes_due, least(likings), most(likings), Mean(likings),
      Spread(likings), 100 * ShareAtExtremes(likings), early_records,
      late_records);
}

std::vector<std::string> Liveliness::Misses() const {
  std::vector<std::string> misses;
  const auto of_each = [&](const auto& values, absl::string_view target,
                           auto is_met) {
    const auto met = static_cast<size_t>(absl::c_count_if(values, is_met));
    if (met == values.size()) return;
    misses.push_back(absl::StrCat(target, ": missed ", values.size() - met,
                                  " times in ", values.size()));
  };
  const auto once = [&](bool is_met, absl::string_view target) {
    if (!is_met) misses.emplace_back(target);
  };
  of_each(lines_heard, "50 to 150 lines",
          [](int count) { return count >= 50 && count <= 150; });
  of_each(shares_different, "90% different",
          [](double share) { return share >= 0.9; });
  of_each(longest_silences_seconds, "no silence over 90 s",
          [](double length) { return length <= 90; });
  of_each(shares_by_evening, "half know by 18",
          [](double share) { return share >= 0.5; });
  of_each(shares_in_two_days, "90% know in two days",
          [](double share) { return share >= 0.9; });
  once(Share(lines_about_events, lines) >= 0.2,
       "20% of lines tell of an event");
  if (!untruths.empty()) misses.push_back("untrue: " + untruths.front());
  once(Share(idle_looks, looks) <= 0.45, "at most 45% idle");
  once(Share(scenes_played, scenes_due) >= 0.98,
       "98% of scenes are played, but not\n" +
           absl::StrJoin(scenes_spoiled, "\n"));
  once(Spread(likings) >= 1 && ShareAtExtremes(likings) <= 0.05,
       "likings stay apart");
  once(Share(late_records, early_records) <= 1.5, "memory is flat");
  return misses;
}

}  // namespace agora::scenarios

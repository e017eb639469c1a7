#include "agents/scenario/calendar.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/time/time.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/toml_pdl.h"

namespace agora::agents {
namespace {

constexpr int kMaxMonthDays = 366;
// How far ahead DaysUntil() looks.
constexpr int kFurthestDays = 1000;

// `day` may be before the first.
int Wrapped(int day, int length) { return ((day % length) + length) % length; }

Value ReadOneOf(const TomlValue& text, const std::vector<Value>& names,
                absl::string_view what, Scenario& scenario) {
  if (!text.exists()) return {};
  const Value name = ReadSymbol(text, scenario);
  if (absl::c_linear_search(names, name)) return name;
  std::vector<std::string> known;
  known.reserve(names.size());
  for (const Value one : names) {
    known.emplace_back(scenario.symbols().Spelling(one));
  }
  text.Expected(what, known);
  return {};
}

// 9.5 or "9:30".
int ReadMinute(const TomlValue& value) {
  if (!value.is_text()) {
    const double hour = value.Number({0, 24});
    // 9.30 may be meant for half past.
    if (std::fmod(hour, 0.25) != 0)
      value.Expected("a whole quarter of an hour, or a time such as \"9:30\"");
    return static_cast<int>(60 * hour) % (24 * 60);
  }
  absl::Time time;
  if (!absl::ParseTime("%H:%M", value.Text(), &time, nullptr)) {
    value.Expected("an hour such as 9 or \"9:30\"");
  }
  return static_cast<int>(absl::ToUnixSeconds(time) / 60);
}

}  // namespace

Calendar::Date Calendar::ReadDate(const TomlValue& table,
                                  Scenario& scenario) const {
  std::vector<Value> months;
  int longest = 0;
  for (const Month& month : months_) {
    months.push_back(month.name);
    longest = std::max(longest, month.days);
  }
  Date date = {
      ReadOneOf(table["weekday"], weekdays_, "one of `weekdays`", scenario),
      ReadOneOf(table["month"], months, "one of `months`", scenario)};
  if (const Month* month = FindNamed(months_, date.month))
    longest = month->days;
  if (table["day"].exists() && months_.empty()) {
    table["day"].Fail("expected `months` in [calendar], to count `day` in");
  }
  date.day_of_month = table["day"].IntegerOr(0, {1, 1.0 * longest});
  return date;
}

void Calendar::Read(const TomlValue& table, Scenario& scenario) {
  if (!table.exists()) return;
  *this = {};
  is_given_ = true;
  for (const TomlValue& text : table["weekdays"].Items()) {
    weekdays_.push_back(ReadSymbol(text, scenario));
  }
  for (const TomlValue& entry : table["months"].Entries()) {
    months_.push_back(
        {ReadKey(entry, scenario), entry.Integer({1, kMaxMonthDays})});
    year_days_ += months_.back().days;
  }

  const Date first = ReadDate(table["starts"], scenario);
  if (!first.weekday.is_none()) {
    first_weekday_ = static_cast<int>(absl::c_find(weekdays_, first.weekday) -
                                      weekdays_.begin());
  }
  first_day_of_year_ = std::max(0, first.day_of_month - 1);
  for (const Month& month : months_) {
    if (first.month.is_none() || month.name == first.month) break;
    first_day_of_year_ += month.days;
  }

  for (const TomlValue& entry : table["feasts"].Entries()) {
    feasts_.push_back({ReadKey(entry, scenario), ReadDate(entry, scenario),
                       entry["days"].IntegerOr(1, {1, kMaxMonthDays})});
    if (!entry["weekday"].exists() && !entry["day"].exists()) {
      entry.Fail("expected a `day` or a `weekday` for the feast");
    }
  }
}

Calendar::Date Calendar::DateOf(int day) const {
  Date date;
  if (!weekdays_.empty()) {
    date.weekday = weekdays_[Wrapped(first_weekday_ + day - 1,
                                     static_cast<int>(weekdays_.size()))];
  }
  if (year_days_ <= 0) return date;
  date.day_of_month = 1 + Wrapped(first_day_of_year_ + day - 1, year_days_);
  for (const Month& month : months_) {
    date.month = month.name;
    if (date.day_of_month <= month.days) break;
    date.day_of_month -= month.days;
  }
  return date;
}

std::vector<Value> Calendar::Names() const {
  std::vector<Value> names = weekdays_;
  for (const Month& month : months_) names.push_back(month.name);
  for (const Feast& feast : feasts_) names.push_back(feast.name);
  return names;
}

bool Calendar::Is(int day, Value name) const {
  const Feast* feast = FindNamed(feasts_, name);
  if (feast == nullptr) {
    const Date date = DateOf(day);
    return date.weekday == name || date.month == name;
  }
  const auto& [weekday, month, day_of_month] = feast->date;
  for (int first = day; first > day - feast->days; --first) {
    const Date date = DateOf(first);
    if ((weekday.is_none() || weekday == date.weekday) &&
        (month.is_none() || month == date.month) &&
        (day_of_month == 0 || day_of_month == date.day_of_month)) {
      return true;
    }
  }
  return false;
}

std::optional<int> Calendar::DaysUntil(int day, Value name) const {
  for (int days = 0; days <= kFurthestDays; ++days) {
    if (Is(day + days, name)) return days;
  }
  return std::nullopt;
}

Schedule ReadSchedule(const TomlValue& table, Scenario& scenario) {
  Schedule schedule = {.when = ReadWhen(table["when"], scenario)};
  for (const TomlValue& hour : OneOrMany(table["at"])) {
    schedule.minutes.push_back(ReadMinute(hour));
  }
  absl::c_sort(schedule.minutes);
  for (const TomlValue& day : OneOrMany(table["on"])) {
    schedule.days.push_back(ReadOneOf(day, scenario.calendar.Names(),
                                      "a weekday, month or feast of [calendar]",
                                      scenario));
  }
  if (!schedule.days.empty() && schedule.minutes.empty()) {
    table["on"].Fail("expected `at` beside `on`, with the hour");
  }
  return schedule;
}

}  // namespace agora::agents

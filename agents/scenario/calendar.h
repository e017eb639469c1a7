// A scenario's weekdays, months and feasts, and the times at which things are
// to happen (docs/calendar.md). Days are counted from 1.

#ifndef AGORA_AGENTS_SCENARIO_CALENDAR_H_
#define AGORA_AGENTS_SCENARIO_CALENDAR_H_

#include <optional>
#include <vector>

#include "agents/scenario/condition.h"
#include "base/toml_table.h"
#include "planner/value.h"

namespace agora::agents {

class Calendar {
 public:
  struct Date {
    // None, and 0, where the calendar lacks weeks or months.
    Value weekday;
    Value month;
    int day_of_month = 0;
  };

  // Whatever it leaves out of its date is any.
  struct Feast {
    Value name;
    Date date;
    int days = 1;
  };

  // A mistake is recorded in the file.
  void Read(const TomlValue& table, Scenario& scenario);

  // Whether the scenario has one.
  bool is_given() const { return is_given_; }

  Date DateOf(int day) const;

  // Those of its weekdays, months and feasts.
  std::vector<Value> Names() const;
  const std::vector<Value>& weekdays() const { return weekdays_; }
  const std::vector<Feast>& feasts() const { return feasts_; }

  // Whether `day` is that weekday or feast, or in that month.
  bool Is(int day, Value name) const;

  // 0 if Is(). None if that never comes.
  std::optional<int> DaysUntil(int day, Value name) const;

 private:
  struct Month {
    Value name;
    int days = 0;
  };

  Date ReadDate(const TomlValue& table, Scenario& scenario) const;

  bool is_given_ = false;
  std::vector<Value> weekdays_;
  std::vector<Month> months_;
  std::vector<Feast> feasts_;
  int year_days_ = 0;
  // Where in the week and the year day 1 is, from 0.
  int first_weekday_ = 0;
  int first_day_of_year_ = 0;
};

// The keys `at`, `on` and `when` of a table.
struct Schedule {
  // After midnight, in order.
  std::vector<int> minutes;
  // Names of the calendar, of which one must fit. With none it is every day.
  std::vector<Value> days;
  Condition when;
};

Schedule ReadSchedule(const TomlValue& table, Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_CALENDAR_H_

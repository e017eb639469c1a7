#include "dialog/text/dates.h"

#include <cmath>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "unicode/gregocal.h"
#include "unicode/locid.h"
#include "unicode/simpletz.h"
#include "unicode/smpdtfmt.h"

namespace agora::dialog {
namespace {

// The conversions of strftime, as ICU's date patterns.
constexpr std::pair<char, const char*> kConversions[] = {
    {'A', "EEEE"},       {'a', "EEE"},        {'B', "MMMM"},
    {'b', "MMM"},        {'D', "MM/dd/yy"},   {'d', "dd"},
    {'e', "d"},          {'F', "yyyy-MM-dd"}, {'H', "HH"},
    {'h', "MMM"},        {'I', "hh"},         {'j', "DDD"},
    {'k', "H"},          {'l', "h"},          {'M', "mm"},
    {'m', "MM"},         {'p', "a"},          {'R', "HH:mm"},
    {'r', "hh:mm:ss a"}, {'S', "ss"},         {'T', "HH:mm:ss"},
    {'X', "HH:mm:ss"},   {'Y', "yyyy"},       {'y', "yy"},
    {'Z', "zzz"},        {'z', "Z"},          {'%', "%"}};

constexpr std::pair<absl::string_view, UCalendarDateFields> kUnits[] = {
    {"years", UCAL_YEAR},         {"months", UCAL_MONTH},
    {"weeks", UCAL_WEEK_OF_YEAR}, {"days", UCAL_DATE},
    {"hours", UCAL_HOUR_OF_DAY},  {"minutes", UCAL_MINUTE},
    {"seconds", UCAL_SECOND}};

icu::UnicodeString FromUtf8(absl::string_view text) {
  return icu::UnicodeString::fromUTF8(
      {text.data(), static_cast<int32_t>(text.size())});
}

std::string ToUtf8(const icu::UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

// ICU would take the machine's own locale for one that it does not know.
icu::Locale LocaleOf(const DateStyle& style) {
  const icu::Locale locale(style.locale.c_str());
  return *locale.getISO3Language() == '\0' ? icu::Locale::getUS() : locale;
}

std::string UsualPattern(icu::DateFormat::EStyle length,
                         const icu::Locale& locale) {
  const std::unique_ptr<icu::DateFormat> format(
      icu::DateFormat::createDateInstance(length, locale));
  icu::UnicodeString pattern;
  if (const auto* simple = dynamic_cast<icu::SimpleDateFormat*>(format.get())) {
    simple->toPattern(pattern);
  }
  return ToUtf8(pattern);
}

std::string PatternOfConversion(char conversion, const icu::Locale& locale) {
  if (conversion == 'x') return UsualPattern(icu::DateFormat::kShort, locale);
  if (conversion == 'c') {
    return UsualPattern(icu::DateFormat::kFull, locale) + " HH:mm:ss";
  }
  for (const auto& [letter, pattern] : kConversions) {
    if (letter == conversion) return pattern;
  }
  return "";
}

std::string PatternOfStrftime(absl::string_view format,
                              const icu::Locale& locale) {
  std::string pattern;
  while (!format.empty()) {
    if (format[0] == '%' && format.size() > 1) {
      pattern += PatternOfConversion(format[1], locale);
      format.remove_prefix(2);
    } else {
      const absl::string_view literal = format.substr(0, format.find('%', 1));
      absl::StrAppend(&pattern, "'",
                      absl::StrReplaceAll(literal, {{"'", "''"}}), "'");
      format.remove_prefix(literal.size());
    }
  }
  return pattern;
}

// Java gives the full name for four or more Ms or Es, and ICU only for four.
// Bots write Y, the year that a week belongs to, when they mean y.
std::string PatternOfJava(absl::string_view jformat) {
  std::string pattern;
  bool is_quoted = false;
  for (const char letter : jformat) {
    is_quoted ^= letter == '\'';
    if (is_quoted) {
      pattern += letter;
    } else if (!absl::ascii_isalpha(letter) ||
               !pattern.ends_with(std::string(4, letter))) {
      pattern += letter == 'Y' ? 'y' : letter;
    }
  }
  return pattern;
}

icu::UnicodeString PatternOf(const DateStyle& style) {
  if (!style.jformat.empty()) return FromUtf8(PatternOfJava(style.jformat));
  return FromUtf8(PatternOfStrftime(style.format.empty() ? "%c" : style.format,
                                    LocaleOf(style)));
}

std::unique_ptr<icu::TimeZone> ZoneOf(const DateStyle& style,
                                      int offset_seconds) {
  double hours = 0;
  if (absl::SimpleAtod(style.time_zone, &hours) && std::abs(hours) < 24) {
    offset_seconds = static_cast<int>(hours * 3600);
  } else if (!style.time_zone.empty()) {
    return std::unique_ptr<icu::TimeZone>(
        icu::TimeZone::createTimeZone(FromUtf8(style.time_zone)));
  }
  return std::make_unique<icu::SimpleTimeZone>(offset_seconds * 1000, "");
}

}  // namespace

std::string FormatDate(absl::Time time, absl::TimeZone zone,
                       const DateStyle& style) {
  UErrorCode error = U_ZERO_ERROR;
  icu::SimpleDateFormat format(PatternOf(style), LocaleOf(style), error);
  if (U_FAILURE(error)) return "";
  format.setTimeZone(*ZoneOf(style, zone.At(time).offset));
  icu::UnicodeString text;
  return ToUtf8(format.format(absl::ToUDate(time), text));
}

std::optional<int> Interval(absl::string_view from, absl::string_view to,
                            absl::string_view unit, const DateStyle& style) {
  UErrorCode error = U_ZERO_ERROR;
  icu::SimpleDateFormat format(PatternOf(style), LocaleOf(style), error);
  if (U_FAILURE(error)) return std::nullopt;
  format.setTimeZone(*icu::TimeZone::getGMT());
  const UDate start = format.parse(FromUtf8(from), error);
  const UDate end = format.parse(FromUtf8(to), error);
  icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), error);
  calendar.setTime(start, error);
  for (const auto& [name, field] : kUnits) {
    if (name != unit) continue;
    const int count = calendar.fieldDifference(end, field, error);
    if (U_SUCCESS(error)) return count;
  }
  return std::nullopt;
}

}  // namespace agora::dialog

#include "bridge/service/explanation.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace agora::bridge {
namespace {

std::string Heading(const v1::Decision& decision) {
  const int minutes = static_cast<int>(decision.hour() * 60);
  std::string text =
      absl::StrFormat("Day %d, %02d:%02d: %s", decision.day(), minutes / 60,
                      minutes % 60, decision.goal());
  if (!decision.reason().empty()) {
    absl::StrAppend(&text, " (", decision.reason(), ")");
  }
  if (!decision.interrupted().empty()) {
    absl::StrAppend(&text, ", interrupting ", decision.interrupted());
  }
  return text + "\n";
}

std::string Line(const v1::Rival& rival) {
  const std::string intensity =
      rival.state() == v1::NEED_STATE_UNSPECIFIED
          ? ""
          : absl::StrFormat(" at %.2f", rival.intensity());
  return absl::StrCat("    ", rival.motive(), intensity, " ", rival.why_not(),
                      "\n");
}

std::string Line(const v1::Attempt& attempt) {
  return absl::StrCat(
      std::string(4 + (2 * attempt.depth()), ' '), attempt.task(), " by ",
      attempt.method(), " (", attempt.source(), ") ",
      attempt.chosen() ? "is chosen" : attempt.ruled_out_by(), "\n");
}

}  // namespace

std::string Explanation(const v1::Decision& decision) {
  std::string text = Heading(decision);
  if (!decision.rivals().empty()) text += "  It won against:\n";
  for (const v1::Rival& rival : decision.rivals()) text += Line(rival);
  if (!decision.attempts().empty()) text += "  Methods tried:\n";
  for (const v1::Attempt& attempt : decision.attempts()) text += Line(attempt);
  if (decision.attempts_left_out() > 0) {
    absl::StrAppend(&text, "    and ", decision.attempts_left_out(), " more\n");
  }
  if (!decision.outcome().empty()) {
    absl::StrAppend(
        &text, "  Outcome: ", absl::StripPrefix(decision.outcome(), "goal_"),
        decision.outcome_reason().empty() ? "" : ": ",
        decision.outcome_reason(), "\n");
  }
  return text;
}

}  // namespace agora::bridge

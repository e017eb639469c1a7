#include "bridge/authoring/tallies.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "agents/scenario/event_kinds.h"

namespace agora::bridge {
namespace {

// `jug` for `jug-17`.
std::string KindOf(absl::string_view thing) {
  const size_t dash = thing.find_last_not_of("0123456789");
  const bool numbered = dash + 1 < thing.size() && thing[dash] == '-';
  return std::string(numbered ? thing.substr(0, dash) : thing);
}

}  // namespace

CallText::CallText(absl::string_view name) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(absl::StripSuffix(name, ")"), absl::MaxSplits('(', 1));
  major = parts.first;
  arguments = absl::StrSplit(parts.second, ',', absl::SkipEmpty());
}

// --- Trade ---

void Trade::Take(const v1::Event& event) {
  const std::string& kind = event.kind();
  if (kind == agents::events::kMade || kind == agents::events::kGrew) {
    page::Good& good = goods_[std::string(CallText(event.name()).arguments[0])];
    good.set_made(good.made() + 1);
  } else if (kind == agents::events::kUsedUp) {
    page::Good& good = goods_[std::string(CallText(event.name()).arguments[0])];
    good.set_used_up(good.used_up() + 1);
  } else if (kind == agents::events::kGave) {
    const CallText give(event.name());
    const std::string thing = KindOf(give.arguments[0]);
    goods_[thing].set_handed_over(goods_[thing].handed_over() + 1);
    ++amounts_[{PartyOf(event.agent()), PartyOf(give.arguments[1]), thing}];
  } else if (kind == agents::events::kPaid) {
    const CallText pay(event.name());
    if (double amount = 0; absl::SimpleAtod(pay.arguments[1], &amount)) {
      amounts_[{PartyOf(event.agent()), PartyOf(pay.arguments[0]), ""}] +=
          amount;
    }
  }
}

std::string Trade::PartyOf(absl::string_view name) const {
  const auto found = parties_->find(name);
  return found == parties_->end() ? std::string(name) : found->second;
}

void Trade::Write(page::Report& report) const {
  for (const auto& [key, amount] : amounts_) {
    const auto& [from, to, kind] = key;
    page::Transfer& transfer = *report.add_transfers();
    transfer.set_from(from);
    transfer.set_to(to);
    transfer.set_kind(kind);
    transfer.set_amount(amount);
  }
  for (const auto& [kind, counts] : goods_) {
    (*report.add_goods() = counts).set_kind(kind);
  }
}

// --- Failures ---

void Failures::Take(const v1::Event& event, const v1::Decision& decision) {
  if (!absl::EndsWith(event.kind(), "_failed")) return;
  // That part of a reason tells only of the method that got furthest.
  const size_t no_plan = decision.attempts().empty()
                             ? std::string::npos
                             : event.reason().find("no method of ");
  std::string reason = event.reason().substr(0, no_plan);
  std::string cause =
      absl::StrCat(event.kind(), " ", CallText(event.name()).major,
                   ShapeOf(reason, event.name()));
  if (no_plan != std::string::npos) {
    absl::StrAppend(&reason, "no method works");
    for (const v1::Attempt& attempt : decision.attempts()) {
      if (attempt.depth() > 0) continue;
      absl::StrAppend(&cause, "\n",
                      ShapeOf(attempt.ruled_out_by(), event.name()));
    }
  }

  Group& group = groups_[cause];
  page::Failure& first = group.first;
  if (first.count() == 0) {
    first.set_kind(event.kind());
    first.set_name(event.name());
    first.set_reason(reason);
    if (no_plan != std::string::npos)
      *first.mutable_attempts() = decision.attempts();
    first.set_agent(event.agent());
    first.set_time(static_cast<float>(event.time()));
  }
  first.set_count(first.count() + 1);
  group.agents.insert(event.agent());
}

std::string Failures::ShapeOf(absl::string_view text,
                              absl::string_view subject) const {
  const CallText call(subject);
  std::string outside_brackets;
  int depth = 0;
  for (const char letter : text) {
    depth += letter == '(' ? 1 : 0;
    outside_brackets += depth > 0 ? ' ' : letter;
    depth -= letter == ')' ? 1 : 0;
  }
  std::string shape;
  for (const absl::string_view word : absl::StrSplit(
           outside_brackets, absl::ByAnyChar(" ,;`"), absl::SkipEmpty())) {
    // A source line ends in a colon, and so stays.
    const bool varies = absl::ascii_isdigit(word.back()) ||
                        names_->contains(word) ||
                        absl::c_linear_search(call.arguments, word);
    absl::StrAppend(&shape, " ", varies ? "*" : word);
  }
  return shape;
}

void Failures::Write(page::Report& report) const {
  for (const auto& [cause, group] : groups_) {
    (*report.add_failures() = group.first)
        .set_agent_count(static_cast<int>(group.agents.size()));
  }
}

// --- Queues ---

void Queues::Take(const v1::Event& event) {
  const std::string& kind = event.kind();
  const bool served = kind == agents::events::kTurnCame;
  if (!served && kind != agents::events::kQueued &&
      !absl::StartsWith(kind, "action_") && !absl::StartsWith(kind, "goal_")) {
    return;
  }
  if (const auto wait = waits_.extract(event.agent())) {
    End(wait.mapped(), event.time());
    page::Queue& summary = wait.mapped().line->summary;
    if (!served) summary.set_abandoned(summary.abandoned() + 1);
  }
  if (kind != agents::events::kQueued) return;
  Line& line = lines_[event.name()];
  waits_[event.agent()] = {&line, event.time()};
  line.summary.set_waits(line.summary.waits() + 1);
  line.summary.set_most_waiting(
      std::max(line.summary.most_waiting(), ++line.waiting));
}

void Queues::End(const Wait& wait, double time) {
  page::Queue& summary = wait.line->summary;
  const double seconds = time - wait.since;
  summary.set_total_seconds(summary.total_seconds() + seconds);
  summary.set_longest_seconds(std::max(summary.longest_seconds(), seconds));
  --wait.line->waiting;
}

void Queues::Write(page::Report& report) {
  for (const auto& [agent, wait] : std::exchange(waits_, {})) {
    End(wait, report.seconds());
  }
  for (const auto& [name, line] : lines_) {
    const CallText call(name);
    page::Queue& queue = *report.add_queues() = line.summary;
    queue.set_object(std::string(call.arguments[0]));
    queue.set_spot(std::string(call.arguments[1]));
  }
}

}  // namespace agora::bridge

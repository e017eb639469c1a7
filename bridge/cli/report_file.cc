#include "bridge/cli/report_file.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/authoring/report_page.h"
#include "bridge/cli/verdicts.h"

namespace agora::bridge {
namespace {

page::Verdict ForReport(const agents::Expectation& expected,
                        const agents::Verdict& given) {
  const agents::Expectation unbounded;
  page::Verdict verdict;
  verdict.set_sentence(expected.sentence);
  verdict.set_unit(UnitOf(expected));
  if (expected.at_least > unbounded.at_least) {
    verdict.set_at_least(expected.at_least);
  }
  if (expected.at_most < unbounded.at_most) {
    verdict.set_at_most(expected.at_most);
  }
  verdict.set_more_than(expected.more_than);
  verdict.set_per_hours(expected.period_hours);
  verdict.set_days_needed(
      std::max(expected.needs_days, expected.period_hours / 24));
  if (!given.is_given()) return verdict;
  verdict.set_tried(true);
  verdict.set_low(given.low);
  verdict.set_high(given.high);
  verdict.set_breach(given.breach);
  verdict.set_digits(std::max(agents::DigitsFor(given.low, expected),
                              agents::DigitsFor(given.high, expected)));
  return verdict;
}

}  // namespace

ReportFile::ReportFile(std::string path, PageFiles files,
                       const agents::Scenario* scenario,
                       const FastForwardOptions& run)
    : path_(std::move(path)),
      files_(std::move(files)),
      scenario_(scenario),
      recorder_(scenario, run) {}

absl::StatusOr<std::unique_ptr<ReportFile>> ReportFile::Open(
    const std::string& path, const agents::Scenario* scenario,
    FastForwardOptions& run) {
  if (path.empty()) return nullptr;
  ASSIGN_OR_RETURN(PageFiles files, ReadPageFiles());
  std::error_code error;
  const bool is_new = !std::filesystem::exists(path, error);
  if (!std::ofstream(path, std::ios::app)) return CannotWrite(path);
  if (is_new)
    std::filesystem::remove(std::filesystem::canonical(path, error), error);
  auto file =
      absl::WrapUnique(new ReportFile(path, std::move(files), scenario, run));
  run.watcher = &file->recorder_;
  return file;
}

absl::Status ReportFile::Write(absl::Span<const agents::Verdict> verdicts) {
  page::Report& report = recorder_.report();
  if (!verdicts.empty()) report.set_trial_seeds(verdicts[0].runs);
  if (const auto& expectations = scenario_->expectations) {
    for (size_t i = 0; i < expectations->all.size(); ++i) {
      *report.add_verdicts() =
          ForReport(expectations->all[i],
                    verdicts.empty() ? agents::Verdict() : verdicts[i]);
    }
  }
  std::ofstream out(path_, std::ios::binary);
  out << ReportPage(report, files_) << std::flush;
  return out ? absl::OkStatus() : CannotWrite(path_);
}

absl::Status CheckApart(const std::string& report, const std::string& events) {
  namespace fs = std::filesystem;
  if (report.empty() || events.empty()) return absl::OkStatus();
  std::error_code error;
  const auto full = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  if (fs::equivalent(report, events, error) ||
      (full(report) == full(events) && !error)) {
    return absl::InvalidArgumentError(
        report + ": --report and --events each need a file of their own");
  }
  return absl::OkStatus();
}

absl::Status CannotWrite(const std::string& path) {
  return absl::DataLossError(
      absl::StrCat(path, ": cannot write: ", std::strerror(errno)));
}

}  // namespace agora::bridge

// The file of `agora simulate --report`.

#ifndef AGORA_BRIDGE_CLI_REPORT_FILE_H_
#define AGORA_BRIDGE_CLI_REPORT_FILE_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "agents/check/judge.h"
#include "bridge/authoring/recorder.h"
#include "bridge/map/page_files.h"

namespace agora::bridge {

class ReportFile {
 public:
  // Makes itself the watcher of `run`; null if `path` is empty. A file that
  // cannot be written is DataLoss now, and not after a long run. Until
  // Write(), an older report stays as it is and no new file appears. Borrows
  // `scenario`.
  static absl::StatusOr<std::unique_ptr<ReportFile>> Open(
      const std::string& path, const agents::Scenario* scenario,
      FastForwardOptions& run);

  // After the run. `verdicts` are none, or one for each expectation.
  absl::Status Write(absl::Span<const agents::Verdict> verdicts);

 private:
  ReportFile(std::string path, PageFiles files,
             const agents::Scenario* scenario, const FastForwardOptions& run);

  const std::string path_;
  const PageFiles files_;
  const agents::Scenario* const scenario_;
  Recorder recorder_;
};

// InvalidArgument if the two are one file, which need not exist yet.
absl::Status CheckApart(const std::string& report, const std::string& events);

// DataLoss, with the reason that `errno` gives.
absl::Status CannotWrite(const std::string& path);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_REPORT_FILE_H_

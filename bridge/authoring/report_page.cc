#include "bridge/authoring/report_page.h"

#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace agora::bridge {
namespace {

// An import map that holds each module as a `data:` address. Nothing is
// relative to such an address, so the modules import each other by name.
std::string ImportMap(const PageFiles& files) {
  std::vector<std::string> entries;
  for (const auto& [path, text] : files) {
    if (!absl::EndsWith(path, ".js") || absl::StartsWith(path, "live/") ||
        absl::StartsWith(path, "visit/")) {
      continue;
    }
    const std::string folder = path.substr(0, path.find('/') + 1);
    const std::string script = absl::StrReplaceAll(
        text, {{R"(from "../)", R"(from "agora/)"},
               {R"(from "./)", R"(from "agora/)" + folder}});
    entries.push_back(absl::StrCat(R"("agora/)", path,
                                   R"(":"data:text/javascript;base64,)",
                                   absl::Base64Escape(script), R"(")"));
  }
  return absl::StrCat(R"({"imports":{)", absl::StrJoin(entries, ",\n"), "}}");
}

}  // namespace

std::string ReportPage(const page::Report& report, const PageFiles& files) {
  return absl::StrReplaceAll(
      files.at("report/report.html"),
      {{"/* styles */",
        files.at("common/style.css") + files.at("report/report.css")},
       {"/* modules */", ImportMap(files)},
       {"/* report */", PageJson(report)}});
}

}  // namespace agora::bridge

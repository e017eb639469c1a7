// The `agora` program: parses the command line and runs one subcommand.
//
// CLI11 is slow to compile, so it stays in this file. Each subcommand is an
// options struct and a Run function in NAME_command.h, and an Add function
// here.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "bridge/cli/ask_command.h"
#include "bridge/cli/chat_command.h"
#include "bridge/cli/check_command.h"
#include "bridge/cli/data_commands.h"
#include "bridge/cli/motions_command.h"
#include "bridge/cli/new_command.h"
#include "bridge/cli/notecard_command.h"
#include "bridge/cli/plan_command.h"
#include "bridge/cli/save_command.h"
#include "bridge/cli/serve_command.h"
#include "bridge/cli/simulate_command.h"
#include "bridge/cli/token_command.h"

namespace agora::bridge {
namespace {

// A subcommand, and the options that its flags fill in.
template <typename Options>
struct Subcommand {
  CLI::App& flags;
  Options& options;
};

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", AGORA_VERSION);
    app_.require_subcommand(1);
  }

  template <typename Options>
  Subcommand<Options> Add(const std::string& name, const std::string& summary,
                          absl::Status (*run)(const Options&)) {
    auto options = std::make_shared<Options>();
    CLI::App* flags = app_.add_subcommand(name, summary);
    flags->callback([this, run, options] { status_ = run(*options); });
    return {*flags, *options};
  }

  // Returns the exit code: 1 if the subcommand failed, 2 for a bad command
  // line.
  int Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : 2;
    }
    if (status_.ok()) return 0;
    std::cerr << status_.message() << '\n';
    return 1;
  }

 private:
  CLI::App app_{"Gives the NPCs of an OpenSimulator region lives of their own.",
                "agora"};
  absl::Status status_;
};

// Checks a number and writes it plainly. On its own, CLI11 lets `nan` into any
// range, takes `-1` as unsigned, and reads `010` as octal.
template <typename Number>
CLI::Validator Between(Number low, Number high) {
  const auto check = [=](std::string& text) -> std::string {
    Number number{};
    bool parsed = false;
    if constexpr (std::is_integral_v<Number>) {
      parsed = absl::SimpleAtoi(text, &number);
    } else {
      parsed = absl::SimpleAtod(text, &number);
    }
    if (parsed && number >= low && number <= high) {
      if constexpr (std::is_integral_v<Number>) text = absl::StrCat(number);
      return "";
    }
    return absl::StrCat(
        "expected a ", std::is_integral_v<Number> ? "whole " : "",
        "number from ", low, " to ", high, ", not '", text, "'");
  };
  return {check, /*validator_desc=*/""};
}

void AddLibraryFlag(CLI::App& flags, std::string& folder) {
  flags
      .add_option("--library", folder,
                  "The folder that scenarios import from, if not the program's "
                  "own")
      ->type_name("FOLDER")
      ->envname("AGORA_LIBRARY");
}

void AddScenarioFlags(CLI::App& flags, ScenarioOptions& options) {
  flags.add_option("SCENARIO", options.folder, "The scenario's folder")
      ->envname("AGORA_SCENARIO")
      ->required();
  AddLibraryFlag(flags, options.library);
}

void AddSeedFlag(CLI::App& flags, uint64_t& seed) {
  flags.add_option("--seed", seed, "Decides every random choice")
      ->envname("AGORA_SEED")
      ->transform(Between<uint64_t>(0, std::numeric_limits<uint64_t>::max()))
      ->capture_default_str();
}

void AddGrpcFlag(CLI::App& flags, std::string& address, const char* help) {
  flags.add_option("--grpc", address, help)
      ->type_name("HOST:PORT")
      ->envname("AGORA_GRPC")
      ->capture_default_str();
}

CLI::Option* AddDataFlag(CLI::App& flags, std::string& folder,
                         const char* help) {
  return flags.add_option("--data", folder, help)
      ->type_name("FOLDER")
      ->envname("AGORA_DATA");
}

void AddHttpFlag(CLI::App& flags, std::string& address, const char* help) {
  flags.add_option("--http", address, help)
      ->type_name("HOST:PORT")
      ->envname("AGORA_HTTP")
      ->capture_default_str();
}

void AddCertificateFlag(CLI::App& flags, std::string& file) {
  flags
      .add_option("--tls-cert", file,
                  "The service's certificate (PEM), if it is to speak TLS")
      ->type_name("FILE")
      ->envname("AGORA_TLS_CERT");
}

void AddTokenFlags(CLI::App& flags, Tokens& tokens) {
  for (const Right right : kTokenRights) {
    const absl::string_view name = NameOf(right);
    flags
        .add_option(absl::StrCat("--", name, "-token"), tokens[right],
                    absl::StrCat("The token for a ", name,
                                 ", if not the data folder's"))
        ->type_name("TOKEN")
        ->envname(
            absl::StrCat("AGORA_", absl::AsciiStrToUpper(name), "_TOKEN"));
  }
}

void AddAccessFlags(CLI::App& flags, AccessOptions& options) {
  AddTokenFlags(flags, options.tokens);
  AddCertificateFlag(flags, options.tls_cert);
  flags
      .add_option("--tls-key", options.tls_key, "That certificate's key (PEM)")
      ->type_name("FILE")
      ->envname("AGORA_TLS_KEY");
  flags
      .add_option("--max-rate", options.max_rate,
                  "The most requests a second, for each right")
      ->envname("AGORA_MAX_RATE")
      ->transform(Between(1, 100'000'000))
      ->capture_default_str();
}

void AddLogFlags(CLI::App& flags, LogOptions& options) {
  flags.add_option("--log-format", options.format, "How the log is written")
      ->envname("AGORA_LOG_FORMAT")
      ->transform(CLI::IsMember({"text", "json"}, CLI::ignore_case))
      ->capture_default_str();
  flags.add_option("--log-level", options.level, "The least that is logged")
      ->envname("AGORA_LOG_LEVEL")
      ->transform(CLI::IsMember({"debug", "info", "warning", "error"},
                                CLI::ignore_case))
      ->capture_default_str();
}

void AddUnitFlags(CLI::App& flags, ServeOptions& options) {
  flags
      .add_option("--unit-http", options.unit_http,
                  "A port that serves Interface Units and nothing else")
      ->type_name("HOST:PORT")
      ->envname("AGORA_UNIT_HTTP");
  flags
      .add_option("--push-to", options.push.to,
                  "Call units back here, whatever address they give")
      ->type_name("HOST[:PORT]")
      ->envname("AGORA_PUSH_TO");
  flags
      .add_option("--push-allow", options.push.allowed_hosts,
                  "Hosts that a unit may be called on, besides its own")
      ->type_name("HOST,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->envname("AGORA_PUSH_ALLOW");
}

void AddModelFlags(CLI::App& flags, ModelOptions& options) {
  flags
      .add_option("--model-url", options.url,
                  "A chat server, which words what no bot can answer")
      ->type_name("URL")
      ->envname("AGORA_MODEL_URL");
  flags.add_option("--model", options.model, "The model to ask for there")
      ->type_name("NAME")
      ->envname("AGORA_MODEL");
  flags
      .add_option("--model-seconds", options.seconds, "How long to wait for it")
      ->envname("AGORA_MODEL_SECONDS")
      ->transform(Between(0.1, 300.0))
      ->capture_default_str();
  flags
      .add_option("--model-calls", options.calls_per_hour,
                  "The most calls to it in an hour")
      ->envname("AGORA_MODEL_CALLS")
      ->transform(Between(1, 1'000'000))
      ->capture_default_str();
  flags
      .add_option("--embedding-url", options.embedding_url,
                  "An embedding server, which helps to match lines")
      ->type_name("URL")
      ->envname("AGORA_EMBEDDING_URL");
  flags
      .add_option("--embedding-model", options.embedding_model,
                  "The model to ask for there")
      ->type_name("NAME")
      ->envname("AGORA_EMBEDDING_MODEL");
  // No flag, since every user of a machine can read those.
  if (const char* key = std::getenv("AGORA_MODEL_KEY")) options.key = key;
}

void AddChat(Program& program) {
  auto [flags, options] = program.Add("chat", "Talk to a bot.", &RunChat);
  flags.add_option("BOT_FOLDER", options.bot_folder, "The bot's folder")
      ->required();
  flags.add_flag("--jsonl", options.jsonl,
                 R"(Answer each line {"user","text"} with a line {"reply"})");
  flags.add_option("--seed", options.seed, "Seeds the bot's random choices")
      ->capture_default_str();
  AddModelFlags(flags, options.models);
}

void AddServe(Program& program) {
  auto [flags, options] = program.Add("serve", "Run the service.", &RunServe);
  AddScenarioFlags(flags, options.scenario);
  flags
      .add_flag("--embedded", options.embedded,
                "Also run a region in this process, on the scenario's world")
      ->envname("AGORA_EMBEDDED");
  flags
      .add_option("--region-scenario", options.region_scenarios,
                  "Another scenario for one region; may be repeated")
      ->type_name("REGION=FOLDER")
      ->envname("AGORA_REGION_SCENARIO")
      ->allow_extra_args(false)
      ->delimiter(';');
  flags
      .add_flag("--watch", options.watch,
                "Reload a scenario whenever one of its files is saved")
      ->envname("AGORA_WATCH");
  AddGrpcFlag(flags, options.grpc, "Where to listen; port 0 picks a free one");
  AddHttpFlag(flags, options.http,
              "Where to serve the page, metrics and JSON API, if at all");
  flags
      .add_option("--speed", options.speed,
                  "How many times faster the embedded region lives")
      ->envname("AGORA_SPEED")
      ->transform(Between(0.001, 1e6))
      ->capture_default_str();
  AddSeedFlag(flags, options.seed);
  AddDataFlag(flags, options.data,
              "Where to save, if not under $XDG_STATE_HOME/agora");
  flags.add_flag("--no-save", options.no_save, "Start anew, and keep nothing")
      ->envname("AGORA_NO_SAVE");
  flags
      .add_option("--visitor-days", options.visitor_days,
                  "Forget a visitor who has not been seen for this long")
      ->envname("AGORA_VISITOR_DAYS")
      ->transform(Between(1e-6, 1e5))
      ->capture_default_str();
  AddUnitFlags(flags, options);
  AddAccessFlags(flags, options.access);
  AddLogFlags(flags, options.log);
  AddModelFlags(flags, options.models);
}

void AddToken(Program& program) {
  auto [flags, options] = program.Add(
      "token", "Print a service's tokens, and links that open its page.",
      &RunToken);
  flags.add_option("RIGHT", options.right, "Print this token alone")
      ->transform(
          CLI::IsMember({"region", "reader", "director", "mind", "visitor"},
                        CLI::ignore_case));
  AddDataFlag(flags, options.data, "Where the service keeps its tokens");
  AddHttpFlag(flags, options.http, "Where a browser reaches the service");
  AddTokenFlags(flags, options.access.tokens);
  AddCertificateFlag(flags, options.access.tls_cert);
}

void AddNotecard(Program& program) {
  auto [flags, options] = program.Add(
      "notecard", "Print the notecard of an Interface Unit.", &RunNotecard);
  flags
      .add_option("URL", options.url, "Where the simulator reaches the service")
      ->required();
  AddDataFlag(flags, options.data, "Where the service keeps its tokens");
  AddTokenFlags(flags, options.access.tokens);
}

void AddBackup(Program& program) {
  auto [flags, options] = program.Add(
      "backup", "Copy what a service has saved, even as it runs.", &RunBackup);
  flags.add_option("FILE", options.file, "The copy, which must not exist yet")
      ->required();
  AddDataFlag(flags, options.data, "Where the service saves")->required();
}

void AddDropRegion(Program& program) {
  auto [flags, options] = program.Add(
      "drop-region", "Erase one saved region, while no service runs.",
      &RunDropRegion);
  flags.add_option("REGION", options.region, "Its name")->required();
  AddDataFlag(flags, options.data, "Where the service saves")->required();
}

void AddHealth(Program& program) {
  auto [flags, options] =
      program.Add("health", "Ask whether a service is up.", &RunHealth);
  AddGrpcFlag(flags, options.grpc, "Where the service listens");
  AddCertificateFlag(flags, options.tls_cert);
}

void AddSimulate(Program& program) {
  auto [flags, options] =
      program.Add("simulate", "Fast-forward a scenario on the embedded region.",
                  &RunSimulate);
  AddScenarioFlags(flags, options.scenario);
  flags.add_option("--days", options.days, "Scenario days; may be a fraction")
      ->transform(Between(1e-6, 1e5));
  flags
      .add_option("--visitors", options.visitors,
                  "Send so many stand-in visitors through the quests")
      ->transform(Between(1, 200));
  AddSeedFlag(flags, options.seed);
  flags
      .add_option("--seeds", options.seeds,
                  "Try the scenario's expectations with so many; 0 for none")
      ->transform(Between(0, 1000));
  flags
      .add_option("--population", options.population,
                  "Agents in each region, if not the cast as written")
      ->transform(Between(1, 100'000));
  flags.add_option("--regions", options.regions, "Regions, side by side")
      ->transform(Between(1, 10'000))
      ->capture_default_str();
  flags.add_option("--threads", options.threads, "Threads, if not one a core")
      ->transform(Between(1, 1024));
  flags
      .add_option("--events", options.events,
                  "Write every event here, as a line of JSON")
      ->type_name("FILE");
  flags
      .add_option("--report", options.report,
                  "Write a report of the run here, as one HTML page")
      ->type_name("FILE");
  flags.add_flag("--json", options.json, "Print the summary as JSON");
}

void AddCheck(Program& program) {
  auto [flags, options] =
      program.Add("check", "Find the mistakes in a scenario.", &RunCheck);
  AddScenarioFlags(flags, options.scenario);
}

void AddAsk(Program& program) {
  auto [flags, options] = program.Add(
      "ask", "Put a list of questions to a scenario's characters.", &RunAsk);
  AddScenarioFlags(flags, options.scenario);
  flags
      .add_option("QUESTIONS", options.questions,
                  "A text file with one on each line, or a .csv file")
      ->required();
  flags.add_option("--agent", options.agent,
                   "Who is asked, unless a row says; by default the first");
  AddSeedFlag(flags, options.seed);
  AddModelFlags(flags, options.models);
}

void AddMotions(Program& program) {
  auto [flags, options] = program.Add(
      "motions", "Write motions as animation files, to upload in a viewer.",
      &RunMotions);
  flags.add_option("FOLDER", options.folder, "Where to write them")->required();
  flags.add_option("--from", options.from,
                   "A TOML file of your own motions, in place of Agora's");
}

void AddNew(Program& program) {
  auto [flags, options] =
      program.Add("new", "Write a small working scenario.", &RunNew);
  flags.add_option("FOLDER", options.folder, "A new or an empty folder")
      ->required();
  flags
      .add_option("--from", options.from,
                  "Copy this one of the program's scenarios, such as harbour")
      ->type_name("NAME");
}

void AddSave(Program& program) {
  auto [flags, options] = program.Add(
      "save", "Save a linked region as a scenario's ground plan.", &RunSave);
  flags.add_option("SCENARIO", options.folder, "The scenario's folder")
      ->required();
  flags.add_option("--region", options.region, "Which, if there are several")
      ->type_name("NAME");
  flags.add_flag("--replace", options.replace,
                 "Replace the scenario's world.toml, and keep a copy of it");
  flags
      .add_option("--connect", options.service.address, "Where the service is")
      ->type_name("HOST:PORT")
      ->envname("AGORA_GRPC")
      ->capture_default_str();
  flags.add_option("--token", options.service.token, "A reader's token")
      ->type_name("TOKEN")
      ->envname("AGORA_READER_TOKEN");
  flags.add_flag("--tls", options.service.tls,
                 "Speak TLS, and trust the system's authorities");
  AddCertificateFlag(flags, options.service.tls_cert);
}

void AddPlan(Program& program) {
  auto [flags, options] = program.Add(
      "plan", "Solve an HDDL problem, or a task of a scenario's agent.",
      &RunPlan);
  flags
      .add_option("DOMAIN", options.domain,
                  "An HDDL domain's file, or a scenario's folder")
      ->required();
  CLI::Option* problem =
      flags.add_option("PROBLEM", options.problem_file, "The problem's file");
  flags
      .add_option("--max-steps", options.limits.steps,
                  "Give up on the problem after this many steps of search")
      ->transform(Between<int64_t>(1, 1'000'000'000'000))
      ->needs(problem)
      ->capture_default_str();
  flags
      .add_option("--max-memory", options.limits.mebibytes,
                  "Give up on the problem before it takes this many MiB")
      ->transform(Between<int64_t>(1, 65'536))
      ->needs(problem)
      ->capture_default_str();
  CLI::Option* agent =
      flags.add_option("--agent", options.agent, "Who plans, in a scenario");
  CLI::Option* task =
      flags.add_option("--task", options.task, "What for, such as 'Quench()'");
  agent->needs(task);
  task->needs(agent)->excludes(problem);
  AddLibraryFlag(flags, options.library);
  AddSeedFlag(flags, options.seed);
}

}  // namespace
}  // namespace agora::bridge

int main(int argc, char** argv) {
  agora::bridge::Program program;
  agora::bridge::AddPlan(program);
  agora::bridge::AddChat(program);
  agora::bridge::AddServe(program);
  agora::bridge::AddHealth(program);
  agora::bridge::AddToken(program);
  agora::bridge::AddNotecard(program);
  agora::bridge::AddBackup(program);
  agora::bridge::AddDropRegion(program);
  agora::bridge::AddSimulate(program);
  agora::bridge::AddCheck(program);
  agora::bridge::AddAsk(program);
  agora::bridge::AddNew(program);
  agora::bridge::AddMotions(program);
  agora::bridge::AddSave(program);
  return program.Run(argc, argv);
}

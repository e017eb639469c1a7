// The `agora` program: parses the command line and runs one subcommand.
//
// CLI11 is slow to compile, so it stays in this file. Each subcommand is an
// options struct and a Run function in NAME_command.h, and an Add function
// here.

#include <iostream>
#include <memory>
#include <string>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "bridge/cli/chat_command.h"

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

void AddChat(Program& program) {
  auto [flags, options] = program.Add("chat", "Talk to an AIML bot.", &RunChat);
  flags.add_option("BOT_FOLDER", options.bot_folder, "The bot's folder")
      ->required();
  flags.add_flag("--jsonl", options.jsonl,
                 R"(Answer each line {"user","text"} with a line {"reply"})");
  flags.add_option("--seed", options.seed, "Seeds the bot's random choices")
      ->capture_default_str();
}

}  // namespace
}  // namespace agora::bridge

int main(int argc, char** argv) {
  agora::bridge::Program program;
  agora::bridge::AddChat(program);
  return program.Run(argc, argv);
}

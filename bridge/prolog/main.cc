// The `agora-prolog` program: gives an NPC a mind that is written in Prolog.

#include <iostream>
#include <numbers>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "bridge/prolog/cycle.h"

namespace agora::prolog {
namespace {

void AddServiceFlags(CLI::App& flags, ConnectionOptions& options) {
  flags.add_option("--connect", options.address, "Where the service listens")
      ->type_name("HOST:PORT")
      ->envname("AGORA_GRPC")
      ->capture_default_str();
  flags.add_option("--token", options.token, "A mind's or a director's token")
      ->type_name("TOKEN")
      ->envname("AGORA_MIND_TOKEN");
  flags.add_flag("--tls", options.tls,
                 "Speak TLS, and trust the system's authorities");
  flags
      .add_option("--tls-cert", options.tls_cert,
                  "Speak TLS, and trust this certificate (PEM)")
      ->type_name("FILE")
      ->envname("AGORA_TLS_CERT");
}

void AddBodyFlags(CLI::App& flags, v1::BodyClaim& claim) {
  flags
      .add_option("--agent", *claim.mutable_agent(),
                  "A character to take over, or a name for a new body")
      ->type_name("NAME");
  flags.add_option("--region", *claim.mutable_region(),
                   "Its region, if the service has several");
  flags.add_option("--role", *claim.mutable_role(), "A new body's role");
  flags.add_option("--at", *claim.mutable_place(),
                   "The object or location at which a new body appears");
  flags
      .add_option_function<double>(
          "--range",
          [&](double metres) {
            claim.mutable_sensor()->set_far_metres(metres);
          },
          "How far it sees, in metres [20]")
      ->check(CLI::Range(0.1, 96.0));
  flags
      .add_option_function<double>(
          "--field-of-view",
          [&](double degrees) {
            claim.mutable_sensor()->set_horizontal_radians(
                degrees * std::numbers::pi / 180);
          },
          "How wide it sees, in degrees [120]")
      ->check(CLI::Range(1.0, 360.0));
  flags
      .add_option_function<double>(
          "--patience",
          [&](double seconds) { claim.set_patience_seconds(seconds); },
          "The seconds that a cycle may think before it loses the body [10]")
      ->check(CLI::Range(0.1, 600.0));
}

void AddProgramFlags(CLI::App& flags, MindOptions& options) {
  flags.add_option("FILE", options.file, "The Prolog program")
      ->capture_default_str();
  flags.add_flag("--trace", options.trace,
                 "Print each cycle's percepts, knowledge base and action");
  flags.add_flag("--check", options.check,
                 "Only look for mistakes, such as undefined predicates");
  flags
      .add_option("--inference-limit", options.inference_limit,
                  "For one call of a behaviour predicate")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  flags
      .add_option("--idle-wait", options.idle_seconds,
                  "The most seconds that nop waits for a change")
      ->check(CLI::Range(0.0, 10.0))
      ->capture_default_str();
}

// Returns the exit code: 1 if the mind failed, 2 for a bad command line.
int Run(int argc, char** argv) {
  CLI::App flags("Gives an NPC a mind that is written in Prolog.",
                 "agora-prolog");
  flags.set_version_flag("--version", AGORA_VERSION);
  MindOptions options;
  AddProgramFlags(flags, options);
  AddBodyFlags(flags, options.claim);
  AddServiceFlags(flags, options.service);
  try {
    flags.parse(argc, argv);
    if (!options.check && options.claim.agent().empty()) {
      throw CLI::RequiredError("--agent");
    }
  } catch (const CLI::ParseError& error) {
    return flags.exit(error) == 0 ? 0 : 2;
  }
  const absl::Status status = RunMind(options);
  if (status.ok()) return 0;
  std::cerr << status.message() << '\n';
  return 1;
}

}  // namespace
}  // namespace agora::prolog

int main(int argc, char** argv) { return agora::prolog::Run(argc, argv); }

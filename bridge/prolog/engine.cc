#include "bridge/prolog/engine.h"

#include <cstdlib>
#include <iostream>
#include <iterator>
#include <optional>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/status_macros.h"

namespace agora::prolog {
namespace {

// What to say if the program halts now. A process has one engine.
absl::string_view on_halt;

// `halt` cannot be caught in every version of Prolog, and would pass for
// success.
int ReportHalt(int /*status*/, void* /*closure*/) {
  if (on_halt.empty()) return 0;
  std::cerr << on_halt << '\n';
  std::_Exit(1);
}

// Runs a goal of client.pl, which says in words what went wrong, if anything.
absl::Status Try(Term goal, absl::string_view if_halted) {
  on_halt = if_halted;
  const absl::Cleanup done = [] { on_halt = ""; };
  const Term complaint = Variable();
  if (!Holds(Compound("complaint", {goal, complaint}))) {
    return absl::InternalError("Prolog has aborted");
  }
  const std::optional<std::string> text = TextOf(complaint);
  return text ? absl::InvalidArgumentError(*text) : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Engine>> Engine::Start(
    const std::filesystem::path& folder, int64_t inference_limit) {
  // Programs, file names and output are UTF-8, whatever the user's locale.
  setenv("LC_ALL", "C.UTF-8", /*replace=*/1);
  // No one's own init.pl or packs, so that a program runs alike for a class.
  static constexpr const char* kArguments[] = {
      "agora-prolog", "--quiet", "--no-signals", "--no-tty",
      "--no-packs",   "-f",      "none"};
  if (PL_initialise(std::size(kArguments), const_cast<char**>(kArguments)) ==
      0) {
    return absl::InternalError("cannot start SWI-Prolog");
  }
  PL_on_halt(ReportHalt, nullptr);
  std::unique_ptr<Engine> engine(new Engine(inference_limit));
  const Frame frame;
  const std::string client = folder / "client.pl";
  if (!Holds(Compound("use_module", {Atom(client)}))) {
    return absl::NotFoundError(absl::StrCat("cannot load ", client));
  }
  return engine;
}

Engine::~Engine() { PL_cleanup(PL_CLEANUP_NO_CANCEL); }

absl::Status Engine::Load(const std::filesystem::path& file) const {
  RETURN_IF_ERROR(ReadFile(file).status());
  const Frame frame;
  return Try(
      Compound("load_program", {Atom(file.string())}),
      absl::StrCat(file.string(),
                   " called halt while it was loading: take out the directive "
                   "that leads there, such as `:- initialization(main).`"));
}

absl::Status Engine::Check() const {
  const Frame frame;
  return Try(Atom("check_program"), "the program called halt");
}

absl::Status Engine::Solve(Term goal) const {
  return Try(Compound("solve", {goal, Integer(inference_limit_)}),
             "the program called halt: choose the action `quit` instead");
}

}  // namespace agora::prolog

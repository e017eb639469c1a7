#include "bridge/cli/ask_command.h"

#include <iostream>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "agents/scenario/scenario.h"
#include "agora/v1/director.pb.h"
#include "base/status_macros.h"
#include "bridge/cli/data_commands.h"
#include "bridge/cli/question_list.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/model/models.h"
#include "dialog/text/names.h"

namespace agora::bridge {
namespace {

std::string OutcomeOf(const v1::TalkResponse& response) {
  return absl::AsciiStrToLower(absl::StripPrefix(
      v1::TalkResponse::Outcome_Name(response.outcome()), "OUTCOME_"));
}

// What the response should have had or been, and is not.
std::vector<std::string> Shortfalls(const ListedQuestion& question,
                                    const v1::TalkResponse& response) {
  std::vector<std::string> shortfalls;
  const dialog::Words reply(response.reply());
  for (absl::string_view words : absl::StrSplit(
           question.expected, absl::ByAnyChar(",;"), absl::SkipWhitespace())) {
    words = absl::StripAsciiWhitespace(words);
    if (reply.Contains(dialog::Words(words))) continue;
    shortfalls.push_back(absl::StrCat("the words \"", words, "\""));
  }
  if (!question.outcome.empty() && question.outcome != OutcomeOf(response)) {
    shortfalls.push_back(absl::StrCat("the outcome ", question.outcome));
  }
  return shortfalls;
}

absl::StatusOr<v1::TalkResponse> Talk(agents::Simulation& simulation,
                                      Models* models,
                                      const v1::TalkRequest& request) {
  simulation.Apply(agents::input::Request::Of(request));
  for (auto prompts = simulation.TakePrompts(); !prompts.empty();
       prompts = simulation.TakePrompts()) {
    simulation.Apply(agents::input::LateReply{
        prompts[0].id, models->Answer(prompts[0].content)});
  }
  return simulation.TakeResponses().back().As<v1::TalkResponse>();
}

// Each question is a new visitor's, so that none depends on another.
absl::StatusOr<v1::TalkResponse> Put(const ListedQuestion& question,
                                     agents::Simulation& simulation,
                                     Models* models) {
  v1::TalkRequest request;
  request.set_agent(question.agent);
  request.set_visitor("Guest");
  request.set_visitor_id(absl::StrCat(question.row));
  if (!question.before.empty()) {
    request.set_text(question.before);
    RETURN_IF_ERROR(Talk(simulation, models, request).status());
  }
  request.set_text(question.text);
  return Talk(simulation, models, request);
}

}  // namespace

absl::Status RunAsk(const AskOptions& options) {
  ASSIGN_OR_RETURN(std::vector<ListedQuestion> questions,
                   ReadQuestionList(options.questions));
  ASSIGN_OR_RETURN(auto scenario, OpenScenario(options.scenario));
  ASSIGN_OR_RETURN(TownPlan plan, TownPlan::Create(scenario));
  ASSIGN_OR_RETURN(const auto models,
                   OpenModels(options.models, options.scenario.folder));
  if (models != nullptr) plan.patience = models->patience();
  EmbeddedRun town(plan, options.seed);
  // Long enough for everyone to be about their business.
  town.RunUntil(absl::Minutes(1));
  std::string usual_agent = options.agent;
  if (usual_agent.empty() && !scenario->cast.empty()) {
    usual_agent =
        std::string(scenario->symbols().Spelling(scenario->cast[0].name));
  }

  std::map<std::string, int> outcomes;
  int failed = 0;
  for (ListedQuestion& question : questions) {
    if (question.agent.empty()) question.agent = usual_agent;
    const std::string place =
        absl::StrCat(options.questions, ":", question.row);
    const auto response = Put(question, town.simulation(), models.get());
    if (!response.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(place, ": ", response.status().message()));
    }
    ++outcomes[OutcomeOf(*response)];
    if (!question.before.empty()) std::cout << "> " << question.before << '\n';
    std::cout << "> " << question.text << '\n'
              << question.agent << ": " << response->reply() << "\n  "
              << OutcomeOf(*response)
              << (response->source().empty() ? "" : " by ")
              << response->source() << '\n';
    const std::vector<std::string> shortfalls = Shortfalls(question, *response);
    for (const std::string& shortfall : shortfalls) {
      std::cout << "  " << place << ": expected " << shortfall << '\n';
    }
    failed += shortfalls.empty() ? 0 : 1;
    std::cout << '\n';
  }
  std::cout << "Answered: " << outcomes["answered"]
            << ". Missed: " << outcomes["missed"]
            << ". Concerns: " << outcomes["concern"] << ".\n";
  if (failed == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("not as expected: ", failed, " of ", questions.size()));
}

}  // namespace agora::bridge

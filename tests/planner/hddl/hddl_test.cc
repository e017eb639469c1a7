#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "base/files.h"
#include "base/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "planner/hddl/solve.h"
#include "tests/planner/support.h"
#include "tests/support/status_matchers.h"

namespace agora::planner {
namespace {

using ::testing::HasSubstr;

absl::StatusOr<std::string> Solve(const std::string& domain,
                                  const std::string& problem,
                                  hddl::Limits limits = {.steps = 10'000}) {
  std::ostringstream out;
  RETURN_IF_ERROR(hddl::Solve({"d", domain}, {"p", problem}, limits, out));
  return out.str();
}

class HddlTest : public ::testing::Test {
 protected:
  // The ferry problem, with a piece of either file replaced.
  absl::StatusOr<std::string> SolveWith(absl::string_view piece,
                                        absl::string_view replacement) const {
    return Solve(absl::StrReplaceAll(domain_, {{piece, replacement}}),
                 absl::StrReplaceAll(problem_, {{piece, replacement}}));
  }

  std::string domain_ = *ReadFile("tests/planner/data/ferry-domain.hddl");
  std::string problem_ = *ReadFile("tests/planner/data/ferry-problem.hddl");
};

TEST_F(HddlTest, PrintsTheCompetitionsFormatInTheSourcesSpelling) {
  EXPECT_EQ(Solve(domain_, problem_).value(),
            *ReadFile("tests/planner/data/ferry.plan"));
}

TEST_F(HddlTest, ReadsAFileHoweverItWasSaved) {
  const std::string plan = Solve(domain_, problem_).value();
  EXPECT_EQ(SolveWith("\n", "\r\n").value(), plan);
  EXPECT_EQ(SolveWith("\n", "\r").value(), plan);
  EXPECT_EQ(SolveWith(" ", "\t").value(), plan);
  EXPECT_EQ(SolveWith(" - ", " -").value(), plan);
  EXPECT_EQ(SolveWith("(At Wine Kea)", "(AT wine KEA)").value(), plan);
  EXPECT_EQ(Solve("\xEF\xBB\xBF" + domain_, problem_).value(), plan);
  EXPECT_EQ(Solve(absl::AsciiStrToUpper(domain_), problem_).value().size(),
            plan.size());
}

TEST_F(HddlTest, KeepsNamesOfDifferentKindsApart) {
  EXPECT_THAT(SolveWith("Wine", "SAIL").value(), HasSubstr("Load SAIL Kea"));
  EXPECT_THAT(SolveWith("Wine", "false").value(), HasSubstr("Sell false"));
  EXPECT_THAT(SolveWith("Sold", "Jar").value(), HasSubstr("Sell Wine"));
}

TEST_F(HddlTest, ObjectIsTheRootTypeUnlessTheDomainDeclaresIt) {
  const auto lifted = [&](const std::string& types, const std::string& type) {
    return Solve("(define (domain d) (:types " + types +
                     ") (:task tidy :parameters ())"
                     " (:method m :parameters (?o" +
                     type +
                     ") :task (tidy) :ordered-subtasks (lift ?o))"
                     " (:action lift :parameters (?o)))",
                 "(define (problem p) (:domain d)"
                 " (:objects kitchen - room cup - object)"
                 " (:htn :ordered-subtasks (tidy)) (:init))")
        .value();
  };
  EXPECT_THAT(lifted("room", " - object"), HasSubstr("lift kitchen"));
  for (const char* types : {"object room - entity", "room object"}) {
    EXPECT_THAT(lifted(types, " - object"), HasSubstr("lift cup"));
    EXPECT_THAT(lifted(types, ""), HasSubstr("lift kitchen"));
  }
}

TEST_F(HddlTest, HeedsQuantifiersTypesAndConstraints) {
  const std::string goat = "(At Nanny Piraeus)";
  EXPECT_THAT(SolveWith(goat, "(At Nanny Piraeus) (Aboard Oil)"),
              FailsWith("no plan"));
  EXPECT_THAT(SolveWith(goat, ""), FailsWith("no plan"));
  EXPECT_THAT(SolveWith("(Sold Wine)", "(Sold Nanny)"), FailsWith("no plan"));
  EXPECT_THAT(SolveWith("(and (Sold Wine) (not (At Wine Kea)))",
                        "(forall (?j - Jar) (not (Sold ?j)))")
                  .value(),
              HasSubstr("Trade Piraeus Piraeus -> Abroad"));
  EXPECT_THAT(SolveWith("Piraeus Piraeus)))", "Kea Kea)))"),
              FailsWith("no plan"));
}

TEST_F(HddlTest, ExplainsAFailureInTheAuthorsNames) {
  EXPECT_THAT(SolveWith("(Deliver ?cargo Piraeus)", "(Unload Oil Kea)"),
              FailsWith("the problem's `:htn` needs (Aboard Oil)"));
  EXPECT_TRUE(absl::IsResourceExhausted(
      Solve(domain_, problem_, {.steps = 5}).status()));
}

TEST_F(HddlTest, NamesEachUnsupportedConstructAndMistakeWithItsLine) {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {"(< b c)", "", "d:16:15: a partial order of subtasks is not supported"},
      {"(< a d)", "(< d a)", "d:16:15: expected an ordering with no cycle"},
      {"(< a d)", "(< a e)", "expected a subtask's label, found `e`"},
      {":effect (Sold ?c)", ":effect (when (Sold ?c))",
       "d:51:13: expected one condition and one effect"},
      {":effect (Sold ?c)", ":effect (decrease (fuel) 1)", "`decrease`"},
      {"(not (Moored ?to))", "(< (fuel) 1)", "`<`"},
      {"Harbour - Market", "Harbour - Market Place - Island",
       "d:4:68: expected types with no cycle, but `Island` is already a kind "
       "of `Place`"},
      {"Harbour - Market", "Market - Market", "no cycle"},
      {"(Sold ?c - Cargo)", "(Sold ?c - Cargo) (sold)",
       "d:7:57: expected a name that no other predicate has, found `sold`"},
      {"(?via ?to - Place)", "(?via ?to ?VIA - Place)", "a different name"},
      {"(d (Unload", "(a (Unload", "a different label"},
      {"(At Oil Aegina)", "(not (At Oil Delos))", "a declared object"},
      {"Piraeus - Harbour", "Piraeus - (either Harbour Island)", "`either`"},
      {"(:constants", "(:include more) (:constants", "d:5:4: `:include`"},
      {"(:goal", "(:bound 7) (:goal", "p:7:4: `:bound`"},
      {"(At Oil Aegina)", "(At Oil)", "p:6:29: expected 2 arguments for `At`"},
      {"(At Oil Aegina)", "(At Oil Delos)", "a declared object or constant"},
      {"(At Oil Aegina)", "(In Oil Aegina)", "expected a declared predicate"},
      {"(Sell ?c)", "(Sell ?d)", "expected a declared variable, found `?d`"},
      {"(Sell ?c)", "(Buy ?c)", "expected a declared task or action"},
      {"Nanny - Goat", "Nanny - Sheep", "expected a declared type"},
      {"(:goal (and", "(:goal ((and", "p:1:1: expected a `)` for this `(`"},
      {"(:htn", std::string(500, '('), "fewer nested lists"},
  };
  for (const auto& [piece, replacement, message] : cases) {
    EXPECT_THAT(SolveWith(piece, replacement), FailsWith(message));
  }
  EXPECT_THAT(Solve(problem_, domain_), FailsWith("expected `(domain NAME)`"));
  EXPECT_THAT(Solve(domain_, "(define (problem p))"), FailsWith("one `:htn`"));
  EXPECT_THAT(Solve("", problem_), FailsWith("d:1:1: expected `(define`"));
}

TEST_F(HddlTest, ReadsWhatHasNoBearingOnThePlan) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"(:init", "(:init (not (Sold Wine)) (= (total-cost) 0)"},
      {"(:constants", "(:functions (total-cost) - number) (:constants"},
      {"(:goal", "(:metric minimize (total-cost)) (:goal"},
      {":effect (Sold ?c)",
       ":effect (and (Sold ?c) (increase (total-cost) 2))"},
      {"(:task Sail-To",
       "(:task Sail-To :effect (Moored ?to) :precondition ()"},
      {":tasks (Sell ?c)", ":tasks (Sell ?c) :causal-links ()"},
      {"sortof", "typeof"},
      {"(:types", "(:types object - object"},
  };
  for (const auto& [piece, replacement] : cases) {
    ASSERT_OK_AND_ASSIGN(const std::string plan, SolveWith(piece, replacement));
    EXPECT_EQ(plan, Solve(domain_, problem_).value()) << replacement;
  }
}

// Of a house with the lamps `a` and `b`, of which `a` is on.
absl::StatusOr<std::string> SolveLamps(const std::string& definitions,
                                       const std::string& rest,
                                       hddl::Limits limits = {}) {
  return Solve(
      "(define (domain d) (:types lamp fan) (:constants a b - lamp)"
      " (:predicates (on ?l) (seen ?l)) (:task go :parameters ())" +
          definitions + ")",
      "(define (problem p) (:domain d) (:init (on a)) " + rest + ")", limits);
}

TEST(HddlEffectTest, ConditionsOfEffectsReadTheStateBeforeTheAction) {
  const std::string flip =
      "(:action flip :effect (forall (?l - lamp) (and"
      " (when (on ?l) (not (on ?l))) (when (not (on ?l)) (on ?l)))))"
      "(:action look :parameters (?l - lamp) :precondition (on ?l))";
  const auto looked = [&](const std::string& before) {
    return SolveLamps(flip,
                      "(:htn :parameters (?l - lamp) :ordered-tasks (and " +
                          before + " (look ?l)))")
        .value();
  };
  EXPECT_THAT(looked("(flip)"), HasSubstr("look b"));
  EXPECT_THAT(looked("(flip) (flip)"), HasSubstr("look a"));
  EXPECT_OK(SolveLamps(
      flip, "(:htn :tasks (flip)) (:goal (and (on b) (not (on a))))"));
  EXPECT_THAT(SolveLamps(flip, "(:htn :tasks (flip)) (:goal (on a))"),
              FailsWith("no plan: the goal needs (on a)"));
}

TEST(HddlEffectTest, AMethodsEffectComesBeforeItsSubtasksAndIsNoAction) {
  EXPECT_EQ(
      SolveLamps(
          "(:action look :parameters (?l) :precondition (seen ?l))"
          "(:method m :parameters (?l - lamp) :task (go)"
          " :precondition (not (on ?l)) :effect (seen ?l) :tasks (look ?l))",
          "(:htn :tasks (go))")
          .value(),
      "==>\n3 look b\nroot 1\n1 go -> m 3\n<==\n");
}

TEST(HddlExplanationTest, ShowsOnlyWhatTheAuthorWrote) {
  const std::string go = "(:htn :tasks (go))";
  const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
      {"", go, "(go) has no method"},
      {"(:method m :task (go) :tasks (go))", go,
       "no method of (go) works: method m goes round in circles"},
      {"(:method m :parameters (?f - fan) :task (go))", go,
       "no method of (go) works: method m needs an object of the type fan for "
       "?f"},
      {"(:method m :task (go) :precondition (forall (?l - lamp) (on ?l)))", go,
       "no method of (go) works: method m needs (forall (?l - lamp) (on ?l))"},
      {"(:action spin :parameters (?f - fan))", "(:htn :tasks (spin a))",
       "the problem's `:htn` needs a to be of the type fan"},
      {"(:task fix :parameters (?l)) (:method m :task (fix b))",
       "(:htn :tasks (fix a))", "the problem's `:htn` needs (= a b)"},
      {"(:method m :task (go))", go + "(:goal (not (on a)))",
       "the goal needs (not (on a))"},
      {"(:action off :effect (not (on a)))",
       "(:htn :tasks (off)) (:goal (on a))",
       "(off) would undo the goal (on a)"},
  };
  for (const auto& [definitions, rest, message] : cases) {
    EXPECT_EQ(SolveLamps(definitions, rest).status().message(),
              "no plan: " + message);
  }
}

TEST(HddlLimitTest, StopsASearchThatOutgrowsItsMemory) {
  std::string doubling = "(:action t40) (:method m :task (go) :tasks (t0))";
  for (int i = 0; i < 40; ++i) {
    absl::SubstituteAndAppend(&doubling,
                              "(:task t$0) (:method m$0 :task (t$0) "
                              ":ordered-tasks (and (t$1) (t$1)))",
                              i, i + 1);
  }
  EXPECT_THAT(SolveLamps(doubling, "(:htn :tasks (go))",
                         {.steps = 5'000'000, .mebibytes = 1}),
              FailsWith("the search needs over 1 MiB"));
  EXPECT_THAT(SolveLamps(std::string(20'000, '('), "", {.mebibytes = 1}),
              FailsWith("reading the files needs over 1 MiB"));
}

TEST(HddlLimitTest, StopsAQuantifierOverTooManyCombinations) {
  std::string variables;
  for (int i = 0; i < 40; ++i) absl::StrAppend(&variables, " ?v", i);
  EXPECT_THAT(SolveLamps("(:action wait :precondition (forall (" + variables +
                             ") (or (on a) (on ?v0))))",
                         "(:htn :tasks (wait))"),
              FailsWith("tries over 1024000 facts at once"));
}

TEST_F(HddlTest, DamagedFilesGiveAPlanOrAnError) {
  Random random(1);
  int solved = 0;
  for (int i = 0; i < 1000; ++i) {
    solved += Solve(Damage(domain_, random), problem_).ok() ? 1 : 0;
    solved += Solve(domain_, Damage(problem_, random)).ok() ? 1 : 0;
  }
  EXPECT_GT(solved, 100);
  EXPECT_LT(solved, 1500);
}

TEST(CompetitionTest, SolvesEveryProblemThatTheWinnerSolved) {
  const char* data = std::getenv("AGORA_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "AGORA_TEST_DATA is not set";
  const std::filesystem::path folder = std::filesystem::path(data) / "hddl";
  const absl::StatusOr<std::string> list = ReadFile(folder / "manifest.tsv");
  if (!list.ok()) GTEST_SKIP() << list.status();
  int tried = 0;
  for (const absl::string_view row : absl::StrSplit(*list, '\n')) {
    const std::vector<std::string> cells = absl::StrSplit(row, '\t');
    if (cells.size() < 3 || cells[2] != "1") continue;
    ++tried;
    EXPECT_OK(Solve(*ReadFile(folder / cells[0]), *ReadFile(folder / cells[1]),
                    {.steps = 1'000'000}))
        << row;
  }
  EXPECT_GT(tried, 0);
}

}  // namespace
}  // namespace agora::planner

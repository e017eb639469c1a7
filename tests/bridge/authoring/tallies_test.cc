#include "bridge/authoring/tallies.h"

#include <string>
#include <vector>

#include "agents/load_scenario.h"
#include "bridge/authoring/coverage.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace agora::bridge {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::Not;

struct Happening {
  double time;
  std::string agent;
  std::string kind;
  std::string name;
  // The reason, or a plan's text.
  std::string detail;
};

template <typename Tally>
void Feed(Tally& tally, const std::vector<Happening>& happenings) {
  for (const auto& [time, agent, kind, name, detail] : happenings) {
    v1::Event event;
    event.set_time(time);
    event.set_agent(agent);
    event.set_kind(kind);
    event.set_name(name);
    *(kind == "planned" ? event.mutable_text() : event.mutable_reason()) =
        detail;
    tally.Take(event);
  }
}

template <typename Messages>
std::vector<std::string> Texts(const Messages& messages) {
  std::vector<std::string> texts;
  for (const auto& message : messages) {
    texts.push_back(message.ShortDebugString());
  }
  return texts;
}

TEST(TalliesTest, TradeAddsUpByPartyAndKind) {
  const Parties parties = {
      {"Ann", "potter"}, {"Bob", "buyer"}, {"Bob-2", "buyer"}};
  Trade trade(&parties);
  Feed(trade, {{1, "Ann", "made", "Make(oil-lamp,oil-lamp-7)"},
               {2, "Ann", "gave", "Give(oil-lamp-7,Bob)"},
               {2, "Bob", "paid", "Pay(Ann,1.5)"},
               {3, "Ann", "gave", "Give(oil-lamp,Bob-2)"},
               {3, "Bob-2", "paid", "Pay(Ann,2)"},
               {4, "Bob", "used_up", "UseUp(oil-lamp,oil-lamp-7)"}});
  page::Report report;
  trade.Write(report);

  EXPECT_THAT(
      Texts(report.transfers()),
      ElementsAre(R"(from: "buyer" to: "potter" amount: 3.5)",
                  R"(from: "potter" to: "buyer" kind: "oil-lamp" amount: 2)"));
  EXPECT_THAT(
      Texts(report.goods()),
      ElementsAre(R"(kind: "oil-lamp" made: 1 handed_over: 2 used_up: 1)"));
}

TEST(TalliesTest, FailuresThatDifferOnlyInNamesHaveOneCause) {
  const NameSet names = {"Ann", "Bob"};
  Failures failures(&names);
  Feed(failures,
       {{1, "Ann", "action_failed", "Buy(figs)", "a.pdl:3: Bob has 2 figs"},
        {2, "Bob", "action_failed", "Buy(wine)", "a.pdl:3: Ann has 0.5 wine"},
        {3, "Bob", "action_failed", "Buy(wine)", "a.pdl:9: Ann has 0.5 wine"},
        {4, "Bob", "action_done", "Buy(wine)"}});
  page::Report report;
  failures.Write(report);

  ASSERT_EQ(report.failures_size(), 2);
  EXPECT_EQ(report.failures(0).reason(), "a.pdl:3: Bob has 2 figs");
  EXPECT_EQ(report.failures(0).count(), 2);
  EXPECT_EQ(report.failures(0).agent_count(), 2);
  EXPECT_EQ(report.failures(1).count(), 1);
}

TEST(TalliesTest, AGoalWithNoPlanIsToldByItsOwnMethods) {
  const NameSet names = {"Ann", "Bob"};
  Failures failures(&names);
  const auto fail = [&](const char* deepest, const char* first_choice) {
    v1::Event event;
    event.set_kind("goal_failed");
    event.set_name("Quench()");
    event.set_reason(std::string("no method of ") + deepest);
    v1::Decision decision;
    decision.add_attempts()->set_ruled_out_by(first_choice);
    v1::Attempt& nested = *decision.add_attempts();
    nested.set_depth(1);
    nested.set_ruled_out_by(deepest);
    failures.Take(event, decision);
  };
  fail("Buy(wine) works: it is sold out", "needs Near(Ann,well)");
  fail("Beg(wine) works: no one is there", "needs Near(Bob,spring)");
  fail("Buy(wine) works: it is sold out", "has no way to Reach(well)");
  page::Report report;
  failures.Write(report);

  ASSERT_EQ(report.failures_size(), 2);
  const page::Failure& commoner = report.failures(1);
  EXPECT_EQ(commoner.count(), 2);
  EXPECT_EQ(commoner.reason(), "no method works");
  EXPECT_EQ(commoner.attempts(0).ruled_out_by(), "needs Near(Ann,well)");
}

TEST(TalliesTest, AWaitEndsWithItsTurnItsGoalOrTheRun) {
  Queues queues;
  Feed(queues, {{10, "Ann", "queued", "Queue(well,rim)"},
                {12, "Bob", "queued", "Queue(well,rim)"},
                {13, "Ann", "said", "Say()"},
                {15, "Ann", "turn_came", "Queue(well,rim)"},
                {20, "Bob", "goal_interrupted", "Quench()"},
                {90, "Ann", "queued", "Queue(well,rim)"}});
  page::Report report;
  report.set_seconds(100);
  queues.Write(report);

  EXPECT_THAT(Texts(report.queues()),
              ElementsAre(R"(object: "well" spot: "rim" waits: 3 abandoned: 1 )"
                          "total_seconds: 23 longest_seconds: 10 "
                          "most_waiting: 2"));
}

TEST(CoverageTest, AMethodRunsOnlyWhenTheAgentComesToIt) {
  const auto scenario = agents::LoadScenario("tests/page/green", "library");
  ASSERT_TRUE(scenario.ok()) << scenario.status();
  Coverage coverage;
  const auto unused = [&] {
    page::Report report;
    coverage.Write((*scenario)->domain, report);
    std::vector<std::string> names;
    for (const page::Unused& one : report.unused()) names.push_back(one.name());
    return names;
  };

  Feed(coverage, {{1, "Ann", "planned", "Quench()",
                   "Quench() by at_well\n  Drink(old_well)\n"},
                  {1, "Ann", "action_started", "Sing()"}});
  EXPECT_THAT(unused(), IsSupersetOf({"Quench", "Drink"}));
  EXPECT_THAT(unused(), Not(Contains("Sing")));

  Feed(coverage, {{2, "Ann", "action_started", "Drink(old_well)"}});
  EXPECT_THAT(unused(), ElementsAre("Quench by at_the_inn", "Fetch"));
}

}  // namespace
}  // namespace agora::bridge

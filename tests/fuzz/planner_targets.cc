// Names, PDL and HDDL.

#include <sstream>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "gtest/gtest.h"
#include "planner/budgeted_world.h"
#include "planner/hddl/solve.h"
#include "planner/name.h"
#include "planner/pdl/reader.h"
#include "planner/search.h"
#include "planner/trace.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"

namespace agora::fuzz {
namespace {

// Two names, with a tab between them.
void RunNames(const std::string& input) {
  std::vector<planner::ParsedName> names;
  for (const absl::string_view text :
       absl::StrSplit(input, absl::MaxSplits('\t', 1))) {
    const absl::StatusOr<planner::ParsedName> name = planner::ParseName(text);
    if (!name.ok()) return;
    EXPECT_TRUE(planner::ParseName(name->ToString()) == name) << text;
    names.push_back(*name);
  }
  const auto both = planner::Unify(names.front(), names.back(), "Ann");
  if (!both) return;
  EXPECT_TRUE(Substitute(names.front(), *both, "Ann").parts ==
              Substitute(names.back(), *both, "Ann").parts);
}

Inputs NameSeeds() {
  Inputs seeds;
  const std::string table = ReadFile("tests/planner/data/names.tsv").value();
  for (const absl::string_view row : absl::StrSplit(table, '\n')) {
    const std::vector<std::string> cells = absl::StrSplit(row, '\t');
    if (cells.size() < 3) continue;
    seeds.push_back(cells[2].empty() ? cells[1] : cells[1] + '\t' + cells[2]);
  }
  return seeds;
}

void RunPdl(const std::string& input) {
  planner::PdlDraft draft = planner::DraftPdl({{"a.pdl", input}}, {});
  if (!draft.mistakes.empty()) return;
  const planner::Value self = draft.domain.symbols().Intern("Ann");
  const planner::Domain& domain = draft.domain;
  const planner::BudgetedWorld world(domain.facts(), /*budget=*/5000);
  planner::Search search(domain);
  planner::Trace trace;
  search.RecordIn(&trace);
  for (const auto& task : domain.definitions()) {
    if (task->is_plan()) continue;
    search.Start({task.get(), planner::Name(task->arity, self)}, self,
                 /*seed=*/1);
    const planner::Outcome outcome = search.Run(world, /*step_budget=*/200);
    if (outcome == planner::Outcome::kFound) {
      ToString(search.plan(), domain.symbols(), world);
    } else if (outcome == planner::Outcome::kNoPlan) {
      EXPECT_NE(search.Explain(world), "");
    }
  }
}

Inputs PdlSeeds() {
  Inputs seeds;
  for (const char* folder : {"library", "scenarios", "tests/planner/data"}) {
    for (const auto& [name, text] : FilesIn(folder, 6000)) {
      if (name.ends_with(".pdl")) seeds.push_back(text);
    }
  }
  return seeds;
}

void RunHddl(const std::string& input) {
  Files files = Unbundle(input);
  std::ostringstream plan;
  const absl::Status status = planner::hddl::Solve(
      {"domain", files["domain"]}, {"problem", files["problem"]},
      {.steps = 2000}, plan);
  EXPECT_EQ(status.ok(), !plan.str().empty());
}

Inputs HddlSeeds() {
  Inputs seeds;
  for (const std::string name : {"ferry", "lamps"}) {
    const std::string stem = "tests/planner/data/" + name;
    seeds.push_back(
        Bundle({{"domain", ReadFile(stem + "-domain.hddl").value()},
                {"problem", ReadFile(stem + "-problem.hddl").value()}}));
  }
  return seeds;
}

}  // namespace

Target NameTarget() { return {"name", RunNames, NameSeeds}; }
Target PdlTarget() { return {"pdl", RunPdl, PdlSeeds}; }
Target HddlTarget() { return {"hddl", RunHddl, HddlSeeds}; }

}  // namespace agora::fuzz

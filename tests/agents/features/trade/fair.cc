#include "tests/agents/features/trade/fair.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "agents/load_scenario.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {

void WriteFair(const ScratchFolder& folder) {
  folder.Write("scenario.toml", R"(
title = "Fair"
goods.jug = { properties = { price = 5 } }
goods.cup = { properties = { price = 1 } }
goods.ring = { properties = { price = 6 } }
goods.letter = {}
roles.potter = { bot = "plain" }
roles.idler = { bot = "plain" }
cast.Ann = { role = "potter", sex = "female", start = "west_mark", money = 20 }
cast.Bob = { role = "idler", sex = "male", start = "east_mark", money = 20 }
)");
  folder.Write("world.toml", R"(
ground = { size = [64, 64] }
kinds.stall = { size = [1, 3, 1], put_at.shelf = [[0, -1, 1], [0, -0.4, 1], [0, 0.4, 1], [0, 1, 1]] }
kinds.altar = { size = [1, 1, 1], put_at.shelf = [[0, 0, 1]] }
kinds.jug = { size = [0.2, 0.2, 0.2], portable = true }
locations.west_mark = { at = [128, 128], size = [0.3, 0.3] }
locations.east_mark = { at = [131, 128], size = [0.3, 0.3] }
locations.meadow = { at = [110, 110], size = [6, 6] }
objects.stall = { kind = "stall", at = [126.5, 128] }
objects.jug_a = { kind = "jug", relative_to = "stall", at = [0, -1, 1] }
objects.jug_b = { kind = "jug", relative_to = "stall", at = [0, -0.4, 1] }
objects.jug_c = { kind = "jug", relative_to = "stall", at = [0, 0.4, 1] }
objects.jug_d = { kind = "jug", relative_to = "stall", at = [0, 1, 1] }
objects.altar = { kind = "altar", at = [140, 128] }
)");
  folder.Write("market.toml", R"(
money = 10
altars = ["altar"]
sellers.potter = ["jug", "cup"]
)");
  folder.Write("talk.toml", R"(
replies.pause_seconds = 0
phrases.default_reply = "Eh?"
directions.way = "[place] is [metres] m away."
)");
  folder.Write("bots/plain/plain.aiml",
               "<aiml>" + Category("WHO IS THE KING", "No one.") + "</aiml>");
}

v1::ListProgressResponse ProgressIn(Simulation& simulation) {
  v1::ListProgressResponse list;
  simulation.inspector().Describe(list);
  return list;
}

void Fair::Open() {
  ASSERT_NO_FATAL_FAILURE(OpenFolder(folder_.path()));
  zoe_ = Arrive("Zoe", "Ann");
  Run(1);
}

std::string Fair::Ask(absl::string_view line) {
  EXPECT_OK(body().SayAsVisitor(zoe_, line));
  // Slowly enough not to count as a flood.
  std::string said = Hear(1);
  Run(1);
  return said;
}

std::string Fair::Hear(double seconds) {
  return absl::StrJoin(Run(seconds), "\n");
}

v1::VisitorProgress Fair::Progress(absl::string_view visitor) {
  const v1::ListProgressResponse list = ProgressIn(simulation());
  for (const v1::VisitorProgress& row : list.visitors()) {
    if (row.visitor() == visitor) return row;
  }
  ADD_FAILURE() << visitor << " is not listed";
  return {};
}

std::vector<std::string> Fair::Bag() {
  std::vector<std::string> goods;
  const v1::VisitorProgress own = Progress();
  for (const v1::BagItem& item : own.bag()) {
    goods.insert(goods.end(), item.count(), item.good());
  }
  return goods;
}

int Fair::CountInRegion(absl::string_view kind) {
  return static_cast<int>(absl::c_count_if(
      simulation().inspector().ListEntities(),
      [&](const v1::Entity& entity) { return entity.kind() == kind; }));
}

void Fair::Reload() {
  ASSERT_OK_AND_ASSIGN(auto scenario, LoadScenario(folder_.path(), "library"));
  simulation().Apply(input::Reload{std::move(scenario)});
}

}  // namespace agora::agents

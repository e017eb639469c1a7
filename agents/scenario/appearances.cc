#include "agents/scenario/appearances.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/scenario/toml_pdl.h"

namespace agora::agents {
namespace {

// Whether the table is named after one of `items`. A file of looks alone must
// not get away with a misspelt name.
template <typename Item>
bool IsAbout(const TomlValue& table, const std::vector<Item>& items,
             absl::string_view what, Scenario& scenario) {
  if (FindNamed(items, ReadKey(table, scenario)) != nullptr) return true;
  table.Fail(absl::StrCat("expected one of the scenario's ", what, ", found `",
                          table.key(), "`",
                          DidYouMean(table.key(), NamesOf(items, scenario))));
  return false;
}

void ReadTool(const TomlValue& table, const Palette& palette, v1::Wield& tool) {
  if (tool.tool().empty()) {
    tool.set_tool(table.key());
    tool.set_body_part("right_hand");
  }
  if (const TomlValue hand = table["hand"]; hand.exists()) {
    tool.set_body_part(hand.Choice({"right", "left"}) == 0 ? "right_hand"
                                                           : "left_hand");
  }
  if (std::optional<v1::Prop> prop = ReadProp(table, palette)) {
    *tool.mutable_prop() = *std::move(prop);
  }
}

void ReadAppearancesIn(const TomlValue& file, Appearances& all,
                       Scenario& scenario) {
  const Palette palette(file["colours"]);
  for (const TomlValue& table : file["goods"].Entries()) {
    std::optional<v1::Prop> prop = ReadProp(table, palette);
    if (prop && IsAbout(table, scenario.goods, "goods", scenario)) {
      all.goods[ReadKey(table, scenario)] = *std::move(prop);
    }
  }
  for (const TomlValue& table : file["tools"].Entries()) {
    ReadTool(table, palette, all.tools[ReadKey(table, scenario)]);
  }
  ReadLook(file["look"], palette, all.everyone);
  for (const TomlValue& table : file["roles"].Entries()) {
    IsAbout(table, scenario.roles, "roles", scenario);
    ReadLook(table["look"], palette, all.roles[ReadKey(table, scenario)]);
  }
  for (const TomlValue& table : file["cast"].Entries()) {
    IsAbout(table, scenario.cast, "characters", scenario);
    ReadLook(table["look"], palette, all.characters[ReadKey(table, scenario)]);
  }
}

void ReadActivityShow(const TomlValue& table, const Appearances& all,
                      Scenario& scenario) {
  const TomlValue tool = table["tool"];
  const TomlValue sound = table["sound"];
  const TomlValue sign = table["sign"];
  if (!IsAbout(table, scenario.activities, "activities", scenario)) return;
  Activity& activity = ItemFor(table, scenario.activities, scenario);
  activity.sound = sound.TextOr(activity.sound);
  activity.sign = sign.TextOr(activity.sign);
  if (!tool.exists()) return;
  activity.tool = tool.Text().empty() ? Value() : ReadSymbol(tool, scenario);
  if (activity.tool.is_none() || all.tools.contains(activity.tool)) return;
  std::vector<std::string> known;
  for (const auto& [name, one] : all.tools) known.push_back(one.tool());
  absl::c_sort(known);
  tool.Expected("one of the scenario's [tools]", known);
}

}  // namespace

void ReadAppearances(absl::Span<const TomlValue> files, Scenario& scenario) {
  auto& all = scenario.settings.Add<Appearances>();
  for (const TomlValue& file : files) ReadAppearancesIn(file, all, scenario);
  for (const TomlValue& file : files) {
    for (const TomlValue& table : file["activities"].Entries()) {
      ReadActivityShow(table, all, scenario);
    }
  }
}

}  // namespace agora::agents

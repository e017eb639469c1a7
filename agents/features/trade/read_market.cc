#include "agents/features/trade/read_market.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "agents/scenario/file_in.h"
#include "agents/scenario/market_rules.h"
#include "agents/scenario/toml_pdl.h"
#include "base/files.h"

namespace agora::agents {
namespace {

void ReadSeller(const TomlValue& list, Scenario& scenario, MarketRules& rules) {
  const Value seller = ReadKey(list, scenario);
  if (!FindNamed(scenario.roles, seller) && !FindNamed(scenario.cast, seller)) {
    list.Fail(absl::StrCat(
        "`", list.key(), "` is no role and no character",
        DidYouMean(list.key(), NamesOf(scenario.roles, scenario))));
  }
  for (const TomlValue& item : list.Items()) {
    const Value good =
        rules.wares[seller].emplace_back(ReadSymbol(item, scenario));
    if (UsualPrice(scenario, good) <= 0) {
      item.Expected("a good that has a `price`",
                    NamesOf(scenario.goods, scenario));
    }
  }
}

}  // namespace

void ReadMarket(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  auto& rules = scenario.settings.Add<MarketRules>();
  const std::filesystem::path path = FileIn(loading.folder, "market.toml");
  if (!IsPresent(path)) return;
  const absl::StatusOr<TomlFile> file = TomlFile::Read(path);
  if (!file.ok()) return loading.mistakes.Add(file.status());

  const TomlValue root = file->root();
  rules.is_open = true;
  rules.money = root["money"].NumberOr(rules.money, {0, 1e6});
  rules.lowest = root["lowest"].NumberOr(rules.lowest, {0.01, 1});
  rules.favour = root["favour"].NumberOr(rules.favour, {0, 0.1});
  rules.keep = root["keep"].IntegerOr(rules.keep, {0, 1000});
  for (const TomlValue& altar : root["altars"].Items()) {
    rules.altars.push_back(ReadSymbol(altar, scenario));
  }
  for (const TomlValue& list : root["sellers"].Entries()) {
    ReadSeller(list, scenario, rules);
  }
  loading.mistakes.Add(file->Finish());
}

}  // namespace agora::agents

// Reads market.toml into MarketRules.

#ifndef AGORA_AGENTS_FEATURES_TRADE_READ_MARKET_H_
#define AGORA_AGENTS_FEATURES_TRADE_READ_MARKET_H_

#include "agents/mind/feature_spec.h"

namespace agora::agents {

void ReadMarket(const Loading& loading);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TRADE_READ_MARKET_H_

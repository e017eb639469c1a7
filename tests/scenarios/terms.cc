#include "tests/scenarios/terms.h"

namespace agora::scenarios {

Terms AgoraTerms() {
  return {
      .behaviours =
          {
              // Table II of the Virtual Agora paper: the professions,
              {"PerformOffering(", "priest"},
              {"PerformLibation(", "priest"},
              {"Gather(metal,", "metal_worker"},
              {"Finish(ornament,", "metal_worker"},
              {"Sell(", "metal_worker"},
              {"Gather(straw,", "basket_weaver"},
              {"Finish(basket,", "basket_weaver"},
              {"Sell(", "basket_weaver"},
              {"Gather(clay,", "potter"},
              {"TurnWheel(", "potter"},
              {"Sell(", "potter"},
              {"PickUp(figs,fig_tree", "food_vendor"},
              {"soldTo(figs-", "food_vendor"},
              {"soldTo(wine-", "food_vendor"},
              // its common behaviours,
              {"Request(offering,"},
              {"Request(libation,"},
              {"PrayAt(temple)"},
              {"Buy("},
              {"Quench()"},
              {"Bathe()"},
              {"TakeRest()"},
              // and its actions.
              {"PickUp("},
              {"Drop("},
              {"PutOn("},
              {"GiveTo("},
              {"TakeFrom("},
              {"Consume(bread)"},
              {"Consume(wine)"},
              {"Drink("},
              {"WashAt("},
              {"SitOn(bench"},
              {"Slumber()"},
              // The rest of the town's life.
              {"PrayAt(shrine)"},
              {"PrayFor(", "priest"},
              {"wantsToBuy("},
              {"priceIs("},
              {"declines("},
              {"KeepInBarter("},
              {"Hire("},
              {"Converse("},
              {"Amuse()"},
              {"Sell(", "baker"},
              {"StandGuard()", "watchman"},
          },
      .contrasts = {{"PerformReligiousDuty()", "Eudokia", "Dion"},
                    {"Quench()", "Lykon", "Lysis"}},
      .common_role = "commoner",
  };
}

Terms DryAgoraTerms() {
  return {
      .behaviours = {{"soldTo(wine-", "food_vendor"},
                     {"Consume(wine)", "commoner"}},
      .common_role = "commoner",
      .waived = {Promise::kFewFailures, Promise::kNoNeglect,
                 Promise::kEnoughSleep, Promise::kSleepAtNight,
                 Promise::kSomeoneAwake},
  };
}

Terms MillTerms() {
  return {
      .behaviours = {{"Finish(flour,", "miller"},
                     {"Buy(Kunigunde,flour)", "baker"},
                     {"Finish(bread,", "baker"},
                     {"Buy(Veit,bread)", "villager"},
                     {"WarmUp()"},
                     {"PrayAt(wayside_cross)"},
                     {"Converse("}},
      .contrasts = {{"Worship()", "Adelheid", "Joerg"},
                    {"WarmUp()", "Adelheid", "Kunigunde"}},
      .common_role = "villager",
      .waived = {Promise::kSomeoneAwake},
  };
}

Terms HarbourTerms() {
  return {
      .behaviours = {{"TakeOverWatch(", "day_guard"},
                     {"TakeOverWatch(", "night_guard"},
                     {"DrawWageFrom(", "night_guard"},
                     {"ServeAtTable(", "host"},
                     {"Buy(Tamsin,carrot)", "host"},
                     {"DeliverTo(herring,", "fisher"},
                     {"Finish(kipper,", "fishwife"},
                     {"TagAlong(", "child"},
                     {"AskForPocketMoney(", "child"},
                     {"StrikeHour(", "ringer"},
                     {"WaitAtStop(", "guide"},
                     {"SpendEvening()"}},
      // The night guard sleeps by day.
      .waived = {Promise::kSleepAtNight},
  };
}

}  // namespace agora::scenarios

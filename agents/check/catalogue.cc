#include "agents/check/catalogue.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/scenario/occasional.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/space/body_rules.h"
#include "base/mistakes.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

// In the order of Sort.
constexpr absl::string_view kNouns[] = {"good",
                                        "kind",
                                        "object, location or character",
                                        "spot",
                                        "role",
                                        "type",
                                        "task, action or plan",
                                        "animation",
                                        "part of the body",
                                        "activity"};

// Those of OpenSimulator 0.9.3, in its spelling.
constexpr absl::string_view kBuiltInAnimations =
    "aim_l_bow aim_r_bazooka aim_r_handgun aim_r_rifle angry_fingerwag "
    "angry_tantrum away backflip blowkiss bow brush busy clap courtbow "
    "crouch crouchwalk dance1 dance2 dance3 dance4 dance5 dance6 dance7 "
    "dance8 dead drink express_afraid express_afraid_emote express_anger "
    "express_anger_emote express_bored express_bored_emote express_cry "
    "express_cry_emote express_disdain express_embarrased "
    "express_embarrassed_emote express_frown express_kiss express_laugh "
    "express_laugh_emote express_open_mouth express_repulsed "
    "express_repulsed_emote express_sad express_sad_emote express_shrug "
    "express_shrug_emote express_smile express_surprise "
    "express_surprise_emote express_toothsmile express_tongue_out "
    "express_wink express_wink_emote express_worry express_worry_emote "
    "falldown female_walk fist_pump fly flyslow hello hold_l_bow "
    "hold_r_bazooka hold_r_handgun hold_r_rifle hold_throw_r hover "
    "hover_down hover_up impatient jump jumpforjoy kick_roundhouse_r "
    "kissmybutt land laugh_short motorcycle_sit musclebeach no_head "
    "no_unhappy nyanya peace point_me point_you prejump punch_l punch_onetwo "
    "punch_r rps_countdown rps_paper rps_rock rps_scissors run salute "
    "shoot_l_bow shout sit sit_female sit_generic sit_ground "
    "sit_ground_constrained sit_to_stand sleep smoke_idle smoke_inhale "
    "smoke_throw_down snapshot soft_land stand stand_1 stand_2 stand_3 "
    "stand_4 standup stretch stride surf sword_strike_r talk throw_r "
    "tryon_shirt turn_180 turnback_180 turnleft turnright type walk whisper "
    "whistle wink_hollywood yes_happy yes_head yoga_float ";

// `jug` for `jug-17`.
absl::string_view WithoutNumber(absl::string_view name) {
  const size_t dash = name.rfind('-');
  const bool is_numbered =
      dash != absl::string_view::npos &&
      absl::c_all_of(name.substr(dash + 1), absl::ascii_isdigit);
  return is_numbered ? name.substr(0, dash) : name;
}

}  // namespace

Catalogue::Catalogue(const Scenario& scenario) {
  names_[kGood] = names_[kKind] = NamesOf(scenario.goods, scenario);
  names_[kKind].insert(names_[kKind].end(), {"visitor", "npc"});
  names_[kThing] = NamesOf(scenario.cast, scenario);
  names_[kRole] = NamesOf(scenario.roles, scenario);
  names_[kActivity] = NamesOf(scenario.activities, scenario);
  names_[kType] = {"object", "location", "npc", "visitor"};
  for (const auto& definition : scenario.domain.definitions()) {
    names_[kTask].push_back(definition->name);
  }
  names_[kAnimation] =
      absl::StrSplit(kBuiltInAnimations, ' ', absl::SkipEmpty());
  for (const auto& [name, played] : scenario.animations) {
    names_[kAnimation].push_back(name);
  }
  absl::c_sort(names_[kAnimation]);
  for (const absl::string_view part : kBodyParts) {
    names_[kBodyPart].emplace_back(part);
  }
  if (scenario.world) {
    for (const auto* things :
         {&scenario.world->objects, &scenario.world->locations}) {
      for (const PlannedThing& thing : *things) {
        names_[kThing].push_back(thing.name);
        AddKindAndSpots(thing);
      }
    }
  } else {
    open_.set(kKind).set(kThing).set(kSpot);
  }
  for (const auto& thing : scenario.settings.Get<OccasionalKinds>().examples) {
    AddKindAndSpots(thing);
  }
  for (size_t sort = 0; sort < kSortCount; ++sort) {
    std::erase_if(names_[sort], [&](const std::string& name) {
      return !folded_[sort].insert(FoldCase(name)).second;
    });
  }
}

void Catalogue::AddKindAndSpots(const PlannedThing& thing) {
  names_[kKind].push_back(thing.kind);
  for (const PlannedSpot& spot : thing.spots)
    names_[kSpot].push_back(spot.name);
}

std::optional<std::string> Catalogue::Objection(absl::string_view name,
                                                Sorts sorts) const {
  // A name such as `jug-17` is made up while the town runs.
  const bool may_come_later = sorts[kThing] && WithoutNumber(name) != name;
  if (sorts.none() || (sorts & open_).any() || may_come_later) {
    return std::nullopt;
  }
  const std::string folded = FoldCase(name);
  for (size_t sort = 0; sort < kSortCount; ++sort) {
    if (sorts[sort] && folded_[sort].contains(folded)) return std::nullopt;
  }
  absl::string_view noun;
  std::vector<std::string> known;
  for (size_t sort = 0; sort < kSortCount; ++sort) {
    if (!sorts[sort]) continue;
    if (noun.empty()) noun = kNouns[sort];
    known.insert(known.end(), names_[sort].begin(), names_[sort].end());
  }
  std::string advice = DidYouMean(name, known);
  if (advice.empty() && sorts[kAnimation]) {
    advice = "; list one of your own under [animations]";
  } else if (advice.empty() && noun == kNouns[kKind]) {
    advice = absl::StrCat("; if it is there only at times, add [occasional.",
                          name, "] to scenario.toml");
  }
  return absl::StrCat("unknown ", noun, " `", name, "`", advice);
}

}  // namespace agora::agents

#include "agents/motions/built_ins.h"

#include "absl/strings/match.h"

namespace agora::agents {
namespace {

// clang-format off
constexpr BuiltIn kBuiltIns[] = {
    {"aim_l_bow"}, {"aim_r_bazooka"}, {"aim_r_handgun"}, {"aim_r_rifle"},
    {"angry_fingerwag", 2.5}, {"angry_tantrum", 2.5}, {"away"},
    {"backflip", 1.2}, {"blowkiss", 2.4}, {"bow", 2.2}, {"brush", 1.9},
    {"busy"}, {"clap", 1.9}, {"courtbow", 2.8}, {"crouch"}, {"crouchwalk"},
    {"dance1", 3.1}, {"dance2", 3.9}, {"dance3", 1.5}, {"dance4", 2.2},
    {"dance5", 1.5}, {"dance6", 3.7}, {"dance7", 4}, {"dance8", 3}, {"dead"},
    {"drink", 3}, {"express_afraid", 3}, {"express_afraid_emote"},
    {"express_anger", 2.7}, {"express_anger_emote"}, {"express_bored", 5.8},
    {"express_bored_emote"}, {"express_cry", 6}, {"express_cry_emote"},
    {"express_disdain"}, {"express_embarrased", 3.5},
    {"express_embarrassed_emote"}, {"express_frown"}, {"express_kiss"},
    {"express_laugh", 4}, {"express_laugh_emote"}, {"express_open_mouth"},
    {"express_repulsed", 2.8}, {"express_repulsed_emote"}, {"express_sad", 7.8},
    {"express_sad_emote"}, {"express_shrug", 2}, {"express_shrug_emote"},
    {"express_smile"}, {"express_surprise", 1.9}, {"express_surprise_emote"},
    {"express_toothsmile"}, {"express_tongue_out"}, {"express_wink", 2.5},
    {"express_wink_emote"}, {"express_worry", 4.5}, {"express_worry_emote"},
    {"falldown"}, {"female_walk"}, {"fist_pump", 2.1}, {"fly"}, {"flyslow"},
    {"hello", 1.8}, {"hold_l_bow"}, {"hold_r_bazooka"}, {"hold_r_handgun"},
    {"hold_r_rifle"}, {"hold_throw_r"}, {"hover"}, {"hover_down"}, {"hover_up"},
    {"impatient", 4.7}, {"jump"}, {"jumpforjoy", 1.6},
    {"kick_roundhouse_r", 1.5}, {"kissmybutt", 2.8}, {"land", 0.9},
    {"laugh_short", 2.2}, {"motorcycle_sit"}, {"musclebeach", 5},
    {"no_head", 2.6}, {"no_unhappy", 2.5}, {"nyanya", 2.4}, {"peace", 2},
    {"point_me", 2.5}, {"point_you", 2.8}, {"prejump", 0.3}, {"punch_l", 1.2},
    {"punch_onetwo", 1.8}, {"punch_r", 1.2}, {"rps_countdown", 1.7},
    {"rps_paper", 2.1}, {"rps_rock", 2.1}, {"rps_scissors", 2.1}, {"run"},
    {"salute", 1.8}, {"shoot_l_bow", 1.9}, {"shout", 4.4}, {"sit"},
    {"sit_female"}, {"sit_generic"}, {"sit_ground"}, {"sit_ground_constrained"},
    {"sit_to_stand"}, {"sleep"}, {"smoke_idle", 3.2}, {"smoke_inhale", 3.2},
    {"smoke_throw_down", 5.2}, {"snapshot", 1.5}, {"soft_land", 1.3}, {"stand"},
    {"stand_1"}, {"stand_2"}, {"stand_3"}, {"stand_4"}, {"standup", 2.6},
    {"stretch", 13.2}, {"stride"}, {"surf"}, {"sword_strike_r", 1.4},
    {"talk", 1.6}, {"throw_r", 2.3}, {"tryon_shirt", 5.2}, {"turn_180"},
    {"turnback_180", 1.8}, {"turnleft"}, {"turnright"}, {"type"}, {"walk"},
    {"whisper", 1.9}, {"whistle", 1.9}, {"wink_hollywood", 2.5},
    {"yes_happy", 2}, {"yes_head", 2.2}, {"yoga_float", 6.7}};
// clang-format on

}  // namespace

absl::Span<const BuiltIn> BuiltIns() { return kBuiltIns; }

const BuiltIn* FindBuiltIn(absl::string_view name) {
  for (const BuiltIn& one : kBuiltIns) {
    if (absl::EqualsIgnoreCase(one.name, name)) return &one;
  }
  return nullptr;
}

}  // namespace agora::agents

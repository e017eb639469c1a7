// What each shipped scenario promises, beyond what every town must.

#ifndef AGORA_TESTS_SCENARIOS_TERMS_H_
#define AGORA_TESTS_SCENARIOS_TERMS_H_

#include <string>
#include <vector>

#include "tests/scenarios/report.h"

namespace agora::scenarios {

// Something that must still happen in the last five days of a run.
struct Behaviour {
  // How the name of an action or a goal that was done, or a message, begins.
  std::string name;
  // Whose, if it matters.
  std::string role;
};

// Two characters, of whom one finishes a goal more often than the other.
struct Contrast {
  std::string goal;
  std::string more;
  std::string less;
};

struct Terms {
  std::vector<Behaviour> behaviours;
  std::vector<Contrast> contrasts;
  // No two agents of this role live the same day.
  std::string common_role;
  // Whoever fails at this goal says so.
  std::string explained_goal = "Quench()";
  // Promises that the scenario does not make.
  std::vector<Promise> waived;
};

Terms AgoraTerms();

// For a run in which the fountain is taken away. People then go thirsty and
// unwashed, but the town must not seize up.
Terms DryAgoraTerms();

Terms MillTerms();

Terms HarbourTerms();

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_TERMS_H_

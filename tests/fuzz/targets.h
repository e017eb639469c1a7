// What libFuzzer feeds: a target for each reader that we wrote. They run in the
// repository's root, open no connection, and report a broken rule as a test
// would. docs/fuzzing.md says how to run them.

#ifndef AGORA_TESTS_FUZZ_TARGETS_H_
#define AGORA_TESTS_FUZZ_TARGETS_H_

#include <string>
#include <vector>

namespace agora::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string name;
  void (*run)(const std::string& input);
  // Good inputs to start from, made of the project's own files.
  Inputs (*seeds)();
};

Target NameTarget();
Target PdlTarget();
Target HddlTarget();
Target ScenarioTarget();
Target BotTarget();
Target LineTarget();
Target BatchTarget();
Target RegionTarget();
Target DataTarget();

inline std::vector<Target> AllTargets() {
  return {NameTarget(),     PdlTarget(),    HddlTarget(),
          ScenarioTarget(), BotTarget(),    LineTarget(),
          BatchTarget(),    RegionTarget(), DataTarget()};
}

}  // namespace agora::fuzz

#endif  // AGORA_TESTS_FUZZ_TARGETS_H_

// libFuzzer's entry points. AGORA_FUZZ_TARGET names the target, whose seeds are
// written into the folder AGORA_FUZZ_SEEDS if that is set.

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "bridge/service/log.h"
#include "google/protobuf/stubs/logging.h"
#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"

namespace agora::fuzz {
namespace {

Target Choose() {
  const char* name = std::getenv("AGORA_FUZZ_TARGET");
  for (const Target& target : AllTargets()) {
    if (name != nullptr && target.name == name) return target;
  }
  for (const Target& target : AllTargets()) std::cout << target.name << '\n';
  std::exit(name == nullptr ? 0 : 2);
}

const Target& Chosen() {
  static const Target target = Choose();
  return target;
}

}  // namespace
}  // namespace agora::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer looks for these.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  GTEST_FLAG_SET(break_on_failure, true);
  agora::bridge::ConfigureLog({.level = "error"});
  google::protobuf::SetLogHandler(nullptr);
  const agora::fuzz::Target& target = agora::fuzz::Chosen();
  const char* folder = std::getenv("AGORA_FUZZ_SEEDS");
  if (folder == nullptr) return 0;
  int count = 0;
  for (const std::string& seed : target.seeds()) {
    // What a target loads or learns once must not count against an input.
    target.run(seed);
    std::ofstream(std::filesystem::path(folder) / std::to_string(++count),
                  std::ios::binary)
        << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  agora::fuzz::Chosen().run({data, data + size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)

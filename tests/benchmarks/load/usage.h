// What a process has used so far, as Linux tells it.

#ifndef AGORA_TESTS_BENCHMARKS_LOAD_USAGE_H_
#define AGORA_TESTS_BENCHMARKS_LOAD_USAGE_H_

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace agora::load {

struct Usage {
  static Usage Of(pid_t id) {
    const std::filesystem::path process = "/proc/" + std::to_string(id);
    Usage usage = {
        .resident_mb = NumberAfter("VmRSS:", process / "status") * 1024 / 1e6,
        .written_mb = NumberAfter("wchar:", process / "io") / 1e6};
    for (const auto& task :
         std::filesystem::directory_iterator(process / "task")) {
      std::string name;
      std::ifstream(task.path() / "comm") >> name;
      if (name == "autosaver") usage.saving_seconds = CpuSeconds(task.path());
    }
    usage.cpu_seconds = CpuSeconds(process);
    return usage;
  }

  static double NumberAfter(const std::string& key,
                            const std::filesystem::path& file) {
    std::ifstream words(file);
    for (std::string word; words >> word && word != key;) {
    }
    double number = 0;
    words >> number;
    return number;
  }

  // Of a process or thread with no space in its name.
  static double CpuSeconds(const std::filesystem::path& folder) {
    constexpr int kFieldsBeforeUserTime = 13;
    std::ifstream fields(folder / "stat");
    std::string skipped;
    for (int i = 0; i < kFieldsBeforeUserTime; ++i) fields >> skipped;
    double user = 0;
    double system = 0;
    fields >> user >> system;
    return (user + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }

  double resident_mb = 0;
  // To files; sockets do not count.
  double written_mb = 0;
  double cpu_seconds = 0;
  // The part of that which the thread that saves has used.
  double saving_seconds = 0;
};

}  // namespace agora::load

#endif  // AGORA_TESTS_BENCHMARKS_LOAD_USAGE_H_

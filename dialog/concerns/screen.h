// Tells the lines that an adult should know of from all others
// (docs/children.md).

#ifndef AGORA_DIALOG_CONCERNS_SCREEN_H_
#define AGORA_DIALOG_CONCERNS_SCREEN_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/toml_table.h"

namespace agora::dialog {

// Any number of threads may share one.
class Screen {
 public:
  struct Finding {
    bool is_distress = false;
    bool has_detail = false;
    // "Guess my password!" The next line may be it.
    bool announces_detail = false;
    // Empty if it is neither.
    std::string reply;
  };

  // Adds the language of a scenario's concerns.toml, which then comes before
  // the built-in ones. Mistakes are recorded in the file.
  void Read(const TomlValue& root);

  // `is_announced` if the visitor's last line announced a detail.
  Finding Check(absl::string_view line, bool is_announced = false) const;

 private:
  class Rules;

  static const std::vector<std::shared_ptr<const Rules>>& BuiltIn();

  std::shared_ptr<const Rules> own_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_CONCERNS_SCREEN_H_

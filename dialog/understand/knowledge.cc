#include "dialog/understand/knowledge.h"

#include <utility>

namespace agora::dialog {

Knowledge::Knowledge(std::shared_ptr<const Language> language,
                     std::vector<Intent> intents, std::vector<Section> sections,
                     std::shared_ptr<const Knowledge> base)
    : language_(std::move(language)),
      base_(std::move(base)),
      lessons_{std::move(intents), std::move(sections)} {}

const Knowledge::Lessons& Knowledge::Learnt() const {
  absl::call_once(is_learnt_, [this] {
    const Notes& notes = lessons_.notes.emplace(
        *language_, std::exchange(lessons_.sections, {}));
    // What a note answers is no intent.
    std::vector<std::string> others = notes.Titles();
    std::erase_if(lessons_.examples, [&](const Intent& intent) {
      if (intent.name != Intent::kOthers) return false;
      for (const auto& example : intent.examples)
        others.push_back(example.text);
      return true;
    });
    lessons_.intents.emplace(*language_, std::move(lessons_.examples), others);
  });
  return lessons_;
}

}  // namespace agora::dialog

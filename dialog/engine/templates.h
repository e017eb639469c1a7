// Templates in the form that the interpreter runs: trees of tags, laid out one
// after another with each tag followed by its descendants.

#ifndef AGORA_DIALOG_ENGINE_TEMPLATES_H_
#define AGORA_DIALOG_ENGINE_TEMPLATES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace agora::dialog {

enum class Op : uint8_t {
  kText,       // Gives the tag's text.
  kGroup,      // Gives its content.
  kAttribute,  // Its text is the name and its content the value.
  kCustom,     // Its text is the name.
  kEval,       // In a lesson: gives its content as an `<eval>` element.

  // The tags of AIML, as they are named there.
  kBot,
  kCondition,
  kDate,
  kDenormalize,
  kExplode,
  kFirst,
  kFormal,
  kGender,
  kGet,
  kId,
  kInput,
  kInterval,
  kLearn,  // Its content gives the XML of one category.
  kLi,
  kLoop,
  kLowercase,
  kMap,
  kNormalize,
  kPerson,
  kPerson2,
  kProgram,
  kRandom,
  kRequest,
  kResponse,
  kRest,
  kSentence,
  kSet,
  kSize,
  kSrai,
  kSraix,
  kStar,
  kThat,
  kThatStar,
  kThink,
  kTopicStar,
  kUppercase,
  kVocabulary,
};

struct Tag {
  Op op;
  uint32_t size;  // In tags: itself and its descendants.
  uint32_t text_offset;
  uint32_t text_size;
};

// The children of a tag, for a range-based loop.
class Children {
 public:
  class Iterator {
   public:
    explicit Iterator(const Tag* tag) : tag_(tag) {}
    const Tag& operator*() const { return *tag_; }
    void operator++() { tag_ += tag_->size; }
    bool operator==(const Iterator&) const = default;

   private:
    const Tag* tag_;
  };

  explicit Children(const Tag& parent) : parent_(&parent) {}
  Iterator begin() const { return Iterator(parent_ + 1); }
  Iterator end() const { return Iterator(parent_ + parent_->size); }

 private:
  const Tag* parent_;
};

struct Templates {
  absl::string_view TextOf(const Tag& tag) const {
    return {text.data() + tag.text_offset, tag.text_size};
  }

  // Null if `tag` has no attribute of that name.
  const Tag* FindAttribute(const Tag& tag, absl::string_view name) const {
    for (const Tag& child : Children(tag)) {
      if (child.op == Op::kAttribute && TextOf(child) == name) return &child;
    }
    return nullptr;
  }

  std::vector<Tag> tags;
  std::string text;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_ENGINE_TEMPLATES_H_

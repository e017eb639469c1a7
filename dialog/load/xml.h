// Reads XML as AIML's authors write it: names in any letter case, with or
// without a namespace prefix.

#ifndef AGORA_DIALOG_LOAD_XML_H_
#define AGORA_DIALOG_LOAD_XML_H_

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "pugixml.hpp"

namespace agora::dialog {

inline absl::string_view WithoutPrefix(absl::string_view name) {
  // When there is no colon, npos + 1 is the start.
  return name.substr(name.find(':') + 1);
}

// Of an element or an attribute, in lower case. Empty for text.
template <typename Named>
std::string NameOf(const Named& named) {
  const char* name = named.name();
  size_t size = 0;
  while (absl::ascii_islower(name[size])) ++size;
  return name[size] == '\0' ? std::string(name, size)
                            : absl::AsciiStrToLower(WithoutPrefix(name));
}

// The children of a node, for a range-based loop. pugixml's own iterators make
// twice as many calls into the library.
class ChildrenOf {
 public:
  explicit ChildrenOf(pugi::xml_node parent) : child_(parent.first_child()) {}

  ChildrenOf begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }

  pugi::xml_node operator*() const { return child_; }
  void operator++() { child_ = child_.next_sibling(); }
  bool operator==(std::default_sentinel_t /*end*/) const { return !child_; }

 private:
  pugi::xml_node child_;
};

// Null if the element has no such attribute.
inline pugi::xml_attribute FindAttribute(pugi::xml_node element,
                                         absl::string_view name) {
  for (auto attribute = element.first_attribute(); attribute;
       attribute = attribute.next_attribute()) {
    if (NameOf(attribute) == name) return attribute;
  }
  return {};
}

inline bool IsElement(pugi::xml_node node) {
  return node.type() == pugi::node_element;
}

// Where an element's `<`, or a text, stands in its file.
inline size_t OffsetOf(pugi::xml_node node) {
  return std::max<ptrdiff_t>(node.offset_debug() - (IsElement(node) ? 1 : 0),
                             0);
}

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_XML_H_

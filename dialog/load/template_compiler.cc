#include "dialog/load/template_compiler.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "dialog/load/xml.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {

struct TemplateCompiler::StandardTag {
  absl::string_view name;
  Op op;
  // Those that it may also take as subtags.
  absl::string_view attributes;
  // When it is empty, it works on `<star/>`.
  bool takes_star = false;
};

namespace {

constexpr int kMaxNesting = 100;

bool HasAttribute(const Templates& templates, const Tag& tag,
                  absl::string_view name) {
  return templates.FindAttribute(tag, name) != nullptr;
}

// The text among a tag's children. Clears `is_literal` if there is more.
std::string LiteralContent(const Templates& templates, const Tag& tag,
                           bool& is_literal) {
  std::string text;
  for (const Tag& child : Children(tag)) {
    if (child.op == Op::kText) {
      absl::StrAppend(&text, templates.TextOf(child));
    } else if (child.op != Op::kAttribute) {
      is_literal = false;
    }
  }
  return Tidy(WithoutMarkup(std::move(text)));
}

bool IsHtmlItem(pugi::xml_node item) {
  const std::string parent = NameOf(item.parent());
  return parent != "random" && parent != "condition";
}

// An element's start tag, without the `>` or `/>` that ends it.
std::string StartOfTag(pugi::xml_node element) {
  std::string tag = absl::StrCat("<", WithoutPrefix(element.name()));
  for (const pugi::xml_attribute attribute : element.attributes()) {
    absl::StrAppend(&tag, " ", attribute.name(), "=\"",
                    EscapeXml(attribute.value()), "\"");
  }
  return Squeeze(tag);
}

std::string EndTag(pugi::xml_node element) {
  return Squeeze(absl::StrCat("</", WithoutPrefix(element.name()), ">"));
}

}  // namespace

const TemplateCompiler::StandardTag* TemplateCompiler::FindStandardTag(
    absl::string_view name) {
  // The commonest come first.
  static constexpr StandardTag kTags[] = {
      {"srai", Op::kSrai},
      {"star", Op::kStar, "index"},
      {"set", Op::kSet, "name var"},
      {"li", Op::kLi, "name var value"},
      {"think", Op::kThink},
      {"get", Op::kGet, "name var"},
      {"bot", Op::kBot, "name"},
      {"random", Op::kRandom},
      {"condition", Op::kCondition, "name var value"},
      {"loop", Op::kLoop},
      {"sr", Op::kSrai, "", /*takes_star=*/true},
      {"person", Op::kPerson, "index", /*takes_star=*/true},
      {"person2", Op::kPerson2, "index", /*takes_star=*/true},
      {"gender", Op::kGender, "index", /*takes_star=*/true},
      {"normalize", Op::kNormalize, "", /*takes_star=*/true},
      {"denormalize", Op::kDenormalize, "", /*takes_star=*/true},
      {"uppercase", Op::kUppercase, "", /*takes_star=*/true},
      {"lowercase", Op::kLowercase, "", /*takes_star=*/true},
      {"formal", Op::kFormal, "", /*takes_star=*/true},
      {"sentence", Op::kSentence, "", /*takes_star=*/true},
      {"explode", Op::kExplode, "", /*takes_star=*/true},
      {"first", Op::kFirst},
      {"rest", Op::kRest},
      {"map", Op::kMap, "name"},
      {"thatstar", Op::kThatStar, "index"},
      {"topicstar", Op::kTopicStar, "index"},
      {"that", Op::kThat, "index"},
      {"input", Op::kInput, "index"},
      {"request", Op::kRequest, "index"},
      {"response", Op::kResponse, "index"},
      {"date", Op::kDate, "format jformat locale timezone"},
      {"interval", Op::kInterval,
       "format jformat locale timezone style from to"},
      {"sraix", Op::kSraix, "bot botid default hint host service apikey limit"},
      {"eval", Op::kGroup},
      {"template", Op::kGroup},
      {"gossip", Op::kThink},
      {"id", Op::kId},
      {"size", Op::kSize},
      {"vocabulary", Op::kVocabulary},
      {"program", Op::kProgram},
      {"version", Op::kProgram},
  };
  for (const StandardTag& tag : kTags) {
    if (tag.name == name) return &tag;
  }
  return nullptr;
}

TemplateCompiler::TemplateCompiler(const Brain& brain, SourceFile& file,
                                   Templates& templates,
                                   std::vector<TagUse>& tag_uses)
    : brain_(brain), file_(file), templates_(templates), tag_uses_(tag_uses) {}

uint32_t TemplateCompiler::Compile(pugi::xml_node element) {
  const size_t root = Open(Op::kGroup);
  AddContent(element);
  Close(root);
  return root;
}

bool TemplateCompiler::IsCustomTag(absl::string_view name) const {
  return absl::c_linear_search(brain_.custom_tags, name);
}

size_t TemplateCompiler::Open(Op op, absl::string_view text) {
  Tag& tag = templates_.tags.emplace_back();
  tag.op = op;
  tag.size = 1;
  tag.text_offset = templates_.text.size();
  tag.text_size = text.size();
  templates_.text.append(text.data(), text.size());
  may_extend_text_ = op == Op::kText;
  return templates_.tags.size() - 1;
}

void TemplateCompiler::Close(size_t index) {
  templates_.tags[index].size = templates_.tags.size() - index;
  may_extend_text_ = false;
}

void TemplateCompiler::AddText(absl::string_view text) {
  if (!may_extend_text_) {
    Open(Op::kText, text);
    return;
  }
  if (templates_.text.ends_with(' ')) absl::ConsumePrefix(&text, " ");
  templates_.text.append(text.data(), text.size());
  templates_.tags.back().text_size += text.size();
}

void TemplateCompiler::AddContent(pugi::xml_node element) {
  for (const pugi::xml_node child : ChildrenOf(element)) AddNode(child);
}

void TemplateCompiler::AddNode(pugi::xml_node node) {
  const pugi::xml_node_type type = node.type();
  if (type == pugi::node_cdata) {
    AddText(MarkTagsIn(Squeeze(node.value())));
  } else if (type != pugi::node_element) {
    AddText(Squeeze(node.value()));
  } else if (depth_ == kMaxNesting) {
    Report(node, "the tags are nested too deeply");
  } else {
    ++depth_;
    AddElement(node);
    --depth_;
  }
}

void TemplateCompiler::AddElement(pugi::xml_node element) {
  const std::string name = NameOf(element);
  const StandardTag* standard = FindStandardTag(name);
  if (standard != nullptr && standard->op == Op::kLi && IsHtmlItem(element)) {
    standard = nullptr;
  }

  if (IsCustomTag(name)) {
    AddCustomTag(element, name);
  } else if (is_checking_lesson_ && name == "eval") {
    Close(Open(Op::kEval));  // It was checked when it was compiled.
  } else if (standard != nullptr) {
    AddStandardTag(element, *standard);
  } else if (name == "learn" || name == "learnf") {
    AddLessons(element);
  } else if (name == "system" || name == "javascript") {
    Report(element, absl::StrCat("<", name, "> is never run"));
  } else {
    const MarkupKind kind = KindOfMarkup(name);
    if (kind == MarkupKind::kUnknown && !is_silent_) {
      Report(element, absl::StrCat("unknown tag <", name, ">"));
    }
    AddMarkup(element, kind);
  }
}

void TemplateCompiler::AddStandardTag(pugi::xml_node element,
                                      const StandardTag& standard) {
  const size_t index = Open(standard.op);
  const bool means_star = standard.takes_star && !element.first_child();
  const size_t owner = means_star ? Open(Op::kStar) : index;
  AddXmlAttributes(element);
  for (const pugi::xml_node child : ChildrenOf(element)) {
    if (!standard.attributes.empty() && IsElement(child) &&
        absl::c_linear_search(absl::StrSplit(standard.attributes, ' '),
                              NameOf(child))) {
      AddSubtag(child);
    } else {
      AddNode(child);
    }
  }
  Close(owner);
  Close(index);
  Check(element, templates_.tags[index]);
}

void TemplateCompiler::AddCustomTag(pugi::xml_node element,
                                    absl::string_view name) {
  const size_t index = Open(Op::kCustom, name);
  AddXmlAttributes(element);
  for (const pugi::xml_node child : ChildrenOf(element)) {
    const std::string child_name = NameOf(child);
    if (IsElement(child) && FindStandardTag(child_name) == nullptr &&
        !IsCustomTag(child_name) &&
        KindOfMarkup(child_name) == MarkupKind::kUnknown) {
      AddSubtag(child);
    } else {
      AddNode(child);
    }
  }
  Close(index);
  NoteUse(element, templates_.tags[index]);
}

void TemplateCompiler::AddMarkup(pugi::xml_node element, MarkupKind kind) {
  if (!element.first_child()) {
    AddText(MarkTag(StartOfTag(element) + "/>", kind));
  } else if (kind == MarkupKind::kSilent) {
    const bool was_silent = std::exchange(is_silent_, true);
    AddText(absl::StrCat(kBeginMarkup, StartOfTag(element), ">"));
    AddContent(element);
    AddText(absl::StrCat(EndTag(element), kEndMarkup));
    is_silent_ = was_silent;
  } else {
    AddText(MarkTag(StartOfTag(element) + ">", kind));
    AddContent(element);
    AddText(MarkTag(EndTag(element), kind));
  }
}

void TemplateCompiler::AddXmlAttributes(pugi::xml_node element) {
  for (auto attribute = element.first_attribute(); attribute;
       attribute = attribute.next_attribute()) {
    if (absl::StartsWith(attribute.name(), "xmlns")) continue;
    const size_t index = Open(Op::kAttribute, NameOf(attribute));
    AddText(Tidy(attribute.value()));
    Close(index);
  }
}

void TemplateCompiler::AddSubtag(pugi::xml_node element) {
  const size_t index = Open(Op::kAttribute, NameOf(element));
  AddContent(element);
  Close(index);
}

void TemplateCompiler::AddLessons(pugi::xml_node learn) {
  if (is_checking_lesson_) return;
  bool has_category = false;
  for (const pugi::xml_node child : ChildrenOf(learn)) {
    if (NameOf(child) != "category") continue;
    has_category = true;
    const size_t index = Open(Op::kLearn);
    AddQuoted(child);
    Close(index);
    CheckLesson(child);
  }
  if (!has_category) {
    Report(learn, "<learn> needs a <category>; it never loads a file");
  }
}

void TemplateCompiler::AddQuoted(pugi::xml_node node) {
  if (node.type() == pugi::node_cdata) {
    AddText(absl::StrCat("<![CDATA[", Squeeze(node.value()), "]]>"));
  } else if (!IsElement(node)) {
    AddText(EscapeXml(Squeeze(node.value())));
  } else if (NameOf(node) == "eval") {
    const size_t index = Open(Op::kEval);
    AddContent(node);
    Close(index);
  } else if (depth_ < kMaxNesting) {
    ++depth_;
    AddText(StartOfTag(node) + ">");
    for (const pugi::xml_node child : ChildrenOf(node)) AddQuoted(child);
    AddText(EndTag(node));
    --depth_;
  }
}

// Finds a lesson's mistakes now, while they have a file and a line.
void TemplateCompiler::CheckLesson(pugi::xml_node category) {
  Templates discarded;
  TemplateCompiler checker(brain_, file_, discarded, tag_uses_);
  checker.is_checking_lesson_ = true;
  for (const pugi::xml_node child : ChildrenOf(category)) {
    if (NameOf(child) == "template") checker.Compile(child);
  }
}

void TemplateCompiler::Check(pugi::xml_node element, const Tag& tag) {
  const auto has = [&](absl::string_view attribute) {
    return HasAttribute(templates_, tag, attribute);
  };
  if (tag.op == Op::kSraix) {
    if (has("bot") || has("botid")) {
      NoteUse(element, tag);
    } else {
      Report(element, "<sraix> needs a bot; it never reaches a service");
    }
  } else if (tag.op == Op::kSet || tag.op == Op::kGet || tag.op == Op::kBot) {
    if (!has("name") && !has("var")) {
      Report(element, absl::StrCat("<", NameOf(element), "> needs a name"));
    }
  } else if (tag.op == Op::kMap && has("name")) {
    bool is_literal = true;
    const std::string name = LiteralContent(
        templates_, *templates_.FindAttribute(tag, "name"), is_literal);
    if (is_literal && !brain_.lexicon.HasMap(name)) {
      Report(element, absl::StrCat("there is no map \"", name, "\""));
    }
  }
}

void TemplateCompiler::NoteUse(pugi::xml_node element, const Tag& tag) {
  TagUse use = {.tag = {.name = NameOf(element)},
                .where = file_.Locate(OffsetOf(element))};
  use.tag.content = LiteralContent(templates_, tag, use.is_literal);
  for (const Tag& child : Children(tag)) {
    if (child.op != Op::kAttribute) continue;
    use.tag.attributes[std::string(templates_.TextOf(child))] =
        LiteralContent(templates_, child, use.is_literal);
  }
  tag_uses_.push_back(std::move(use));
}

void TemplateCompiler::Report(pugi::xml_node element,
                              absl::string_view message) {
  file_.Report(OffsetOf(element), message);
}

}  // namespace agora::dialog

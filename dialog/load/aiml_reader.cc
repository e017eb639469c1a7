#include "dialog/load/aiml_reader.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "dialog/load/pattern_reader.h"
#include "dialog/load/source_file.h"
#include "dialog/load/template_compiler.h"
#include "dialog/load/xml.h"

namespace agora::dialog {
namespace {

// Program AB's `count,pattern,that,topic,template,file` as XML, line for line.
std::string AimlifAsXml(SourceFile& file) {
  constexpr size_t kFields = 6;
  std::string xml = "<aiml>";
  for (const absl::string_view line : file.Lines()) {
    const std::vector<absl::string_view> fields = absl::StrSplit(line, ',');
    int count = 0;
    if (fields.size() == kFields && absl::SimpleAtoi(fields[0], &count)) {
      absl::StrAppend(&xml, "<category><pattern>", fields[1],
                      "</pattern><that>", fields[2], "</that><topic>",
                      fields[3], "</topic><template>", fields[4],
                      "</template></category>");
    } else if (!absl::StripAsciiWhitespace(line).empty()) {
      file.Report(
          line.data() - file.text().data(),
          "expected count,pattern,that,topic,template,file, with #Comma "
          "for any other comma");
    }
    xml += '\n';
  }
  return absl::StrReplaceAll(xml, {{"#Comma", ","}, {"#Newline", " "}}) +
         "</aiml>";
}

bool StartsWithReference(absl::string_view text) {
  for (const char* start :
       {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"}) {
    if (absl::StartsWith(text, start)) return true;
  }
  return false;
}

bool IsBetween(absl::string_view before, absl::string_view open,
               absl::string_view close) {
  const size_t opened = before.rfind(open);
  return opened != absl::string_view::npos &&
         !absl::StrContains(before.substr(opened), close);
}

// pugixml takes a stray ampersand as text. That is what its author meant, but
// other interpreters would refuse the whole file.
void ReportFirstStrayAmpersand(SourceFile& file) {
  const absl::string_view text = file.text();
  size_t searched = 0;
  for (size_t at = text.find('&'); at != absl::string_view::npos;
       at = text.find('&', at + 1)) {
    if (StartsWithReference(text.substr(at))) continue;
    const absl::string_view before = text.substr(searched, at - searched);
    if (IsBetween(before, "<!--", "-->")) {
      at = searched = text.find("-->", at);
    } else if (IsBetween(before, "<![CDATA[", "]]>")) {
      at = searched = text.find("]]>", at);
    } else {
      file.Report(at, "malformed XML: write & as &amp;; it is taken as text");
      return;
    }
    if (at == absl::string_view::npos) return;
  }
}

struct CategoryElements {
  PatternElements patterns;
  pugi::xml_node body;  // The template.
};

// `topic` is the element around the category, or null.
std::optional<CategoryElements> SplitCategory(pugi::xml_node category,
                                              pugi::xml_node topic,
                                              SourceFile& file) {
  CategoryElements elements = {.patterns = {.topic = topic}};
  for (const pugi::xml_node child : ChildrenOf(category)) {
    if (!IsElement(child)) continue;
    const std::string name = NameOf(child);
    if (name == "pattern") {
      elements.patterns.pattern = child;
    } else if (name == "template") {
      elements.body = child;
    } else if (name == "that") {
      elements.patterns.that = child;
    } else if (name == "topic") {
      elements.patterns.topic = child;
    } else {
      file.Report(OffsetOf(child),
                  absl::StrCat("unknown tag <", name, "> in a category"));
    }
  }
  if (elements.patterns.pattern && elements.body) return elements;
  file.Report(OffsetOf(category),
              "a category needs a <pattern> and a <template>");
  return std::nullopt;
}

class AimlReader {
 public:
  AimlReader(SourceFile& file, Brain& brain)
      : file_(file),
        brain_(brain),
        compiler_(brain, file, brain.templates, brain.findings.tag_uses) {}

  // `parent` is `<aiml>`, or else `topic`.
  void ReadChildren(pugi::xml_node parent, pugi::xml_node topic) {
    for (const pugi::xml_node child : ChildrenOf(parent)) {
      if (!IsElement(child)) continue;
      const std::string name = NameOf(child);
      if (name == "category") {
        ReadCategory(child, topic);
      } else if (name == "topic" && !topic) {
        ReadTopic(child);
      } else if (name != "meta") {
        file_.Report(OffsetOf(child),
                     absl::StrCat("expected <category>, not <", name, ">"));
      }
    }
  }

 private:
  void ReadTopic(pugi::xml_node topic) {
    if (FindAttribute(topic, "name")) {
      ReadChildren(topic, topic);
    } else {
      file_.Report(OffsetOf(topic), "<topic> needs a name; it is left out");
    }
  }

  void ReadCategory(pugi::xml_node element, pugi::xml_node topic) {
    const std::optional<CategoryElements> elements =
        SplitCategory(element, topic, file_);
    if (!elements) return;
    const std::optional<PatternPath> path =
        ReadPath(elements->patterns, brain_.lexicon, file_);
    if (!path) return;

    const int line = file_.LineAt(OffsetOf(element));
    const Category category = {
        .root = compiler_.Compile(elements->body),
        .is_catch_all = IsCatchAll(path->path),
        .is_exact = path->is_exact,
        .has_context = absl::StrContains(path->path, "<that>"),
        .file = static_cast<uint32_t>(brain_.files.size() - 1),
        .line = line};
    uint32_t& number = brain_.graph.Add(path->path, brain_.lexicon);
    if (number == Graph::kNone) {
      number = brain_.categories.size();
      brain_.categories.push_back(category);
    } else if (category.is_exact || !brain_.categories[number].is_exact) {
      // The last of two wins, but `HELLO!` never replaces `HELLO`: its template
      // is likely to be `<srai>HELLO</srai>`.
      brain_.categories[number] = category;
    }
  }

  SourceFile& file_;
  Brain& brain_;
  TemplateCompiler compiler_;
};

// The XML of a lesson. Its mistakes were reported when the bot was loaded.
class LessonSource {
 public:
  explicit LessonSource(std::string aiml)
      : file_("lesson", std::move(aiml), ignored_.diagnostics) {
    if (file_.ParseXml(document_)) {
      elements_ = SplitCategory(document_.document_element(), {}, file_);
    }
  }

  std::optional<std::string> Read(const Brain& brain) {
    if (!elements_) return std::nullopt;
    std::optional<PatternPath> path =
        ReadPath(elements_->patterns, brain.lexicon, file_);
    if (!path) return std::nullopt;
    return std::move(path->path);
  }

  Templates Compile(const Brain& brain) {
    Templates templates;
    TemplateCompiler(brain, file_, templates, ignored_.tag_uses)
        .Compile(elements_ ? elements_->body : pugi::xml_node());
    return templates;
  }

 private:
  Findings ignored_;
  SourceFile file_;
  pugi::xml_document document_;
  std::optional<CategoryElements> elements_;
};

}  // namespace

void ReadAimlFile(const BotFile& source, Brain& brain) {
  std::vector<Diagnostic>& diagnostics = brain.findings.diagnostics;
  brain.files.push_back(source.name);
  std::optional<SourceFile> file = SourceFile::Read(source.path, diagnostics);
  if (file && source.notation == Notation::kAimlif) {
    file = SourceFile(source.path, AimlifAsXml(*file), diagnostics);
  }
  pugi::xml_document document;
  if (!file || !file->ParseXml(document)) return;
  ReportFirstStrayAmpersand(*file);

  AimlReader reader(*file, brain);
  for (const pugi::xml_node root : document) {
    if (NameOf(root) == "aiml") {
      reader.ReadChildren(root, {});
    } else if (IsElement(root)) {
      file->Report(OffsetOf(root),
                   absl::StrCat("expected <aiml>, not <", NameOf(root), ">"));
    }
  }
}

std::optional<std::string> ReadLessonPath(std::string aiml,
                                          const Brain& brain) {
  return LessonSource(std::move(aiml)).Read(brain);
}

Templates CompileLesson(std::string aiml, const Brain& brain) {
  return LessonSource(std::move(aiml)).Compile(brain);
}

}  // namespace agora::dialog

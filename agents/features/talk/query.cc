#include "agents/features/talk/query.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/features/talk/words.h"
#include "base/status_macros.h"
#include "base/unicode.h"
#include "planner/pdl/reader.h"
#include "planner/pdl/uses.h"

namespace agora::agents {
namespace {

using planner::Expression;

struct TagSpec {
  absl::string_view name;
  absl::string_view attributes;
  // The attribute that gives the query's subject.
  const char* subject = "";
};

constexpr TagSpec kTags[] = {
    {"visitor", ""},
    {"self", ""},
    {"activity", "where nearest of default", "of"},
    {"reason", "default"},
    {"needs", "default"},
    {"directions", "where nearest of default", "of"},
    {"fact", "where nearest of say as default", "of"},
    {"speak", "lines default"},
    {"remember", "where nearest fact", "fact"},
    {"forget", "where nearest fact", "fact"},
    {"run", "where nearest plan optional", "plan"},
    {"assign", "where nearest goal", "goal"},
    {"leave", ""},
    {"stop", ""},
    {"puzzled", ""},
};

// The attributes that take only certain words.
constexpr std::pair<const char*, absl::string_view> kChoices[] = {
    {"as", "name"}, {"optional", "true false"}};

absl::Status CheckOneOf(absl::string_view word, absl::string_view choices,
                        absl::string_view what) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(choices, ' ', absl::SkipEmpty());
  if (absl::c_linear_search(words, FoldCase(word))) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("expected ", what, " (",
                   words.empty() ? "it has none" : absl::StrJoin(words, ", "),
                   "), found `", word, "`"));
}

class Compiler {
 public:
  Compiler(const dialog::CustomTag& tag, planner::Domain& domain)
      : tag_(tag),
        spec_(*absl::c_find_if(
            kTags, [&](const TagSpec& spec) { return spec.name == tag.name; })),
        domain_(domain) {}

  absl::StatusOr<Query> Compile() && {
    RETURN_IF_ERROR(CheckAttributes());
    if (Has("where")) {
      ASSIGN_OR_RETURN(query_.where, Parse("where"));
    }
    const size_t bound = query_.variables.size();
    if (Has("nearest")) {
      ASSIGN_OR_RETURN(query_.nearest, Parse("nearest"));
    }
    if (Has(spec_.subject)) {
      ASSIGN_OR_RETURN(query_.subject, Parse(spec_.subject));
    }
    for (const absl::string_view blank : BlanksIn(tag_.Attribute("say"))) {
      NoteVariable(blank);
    }
    RETURN_IF_ERROR(CheckSubject());
    if (query_.variables.size() > bound && tag_.name != "forget") {
      return Expected("`where` to give [", query_.variables[bound],
                      "] a value");
    }
    return std::move(query_);
  }

 private:
  template <typename... Parts>
  static absl::Status Expected(const Parts&... parts) {
    return absl::InvalidArgumentError(absl::StrCat("expected ", parts...));
  }

  bool Has(const char* attribute) const {
    return tag_.attributes.contains(attribute);
  }

  absl::Status CheckAttributes() const {
    for (const auto& [name, value] : tag_.attributes) {
      RETURN_IF_ERROR(CheckOneOf(name, spec_.attributes, "an attribute"));
    }
    for (const auto& [name, choices] : kChoices) {
      if (!Has(name)) continue;
      RETURN_IF_ERROR(CheckOneOf(tag_.Attribute(name), choices,
                                 absl::StrCat("a value of `", name, "`")));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Expression> Parse(const char* attribute) {
    if (tag_.Attribute(attribute).empty()) {
      return Expected("`", attribute,
                      "` to be written out in PDL; what other tags give goes "
                      "into the content, and is [it] or [words] there");
    }
    // An error's place is then within the attribute.
    ASSIGN_OR_RETURN(
        Expression expression,
        planner::ParseExpression(tag_.Attribute(attribute), {attribute},
                                 query_.variables, domain_.symbols()));
    NoteVariables(expression);
    return expression;
  }

  // In the order in which they are written, which is that of their slots.
  void NoteVariables(const Expression& expression) {
    if (expression.is_variable()) {
      NoteVariable(domain_.symbols().Spelling(expression.value));
    }
    for (const Expression& part : expression.operands) NoteVariables(part);
  }

  void NoteVariable(absl::string_view spelling) {
    std::string name = FoldCase(spelling);
    query_.uses_it |= name == query_.variables[Query::kIt];
    query_.uses_words |= name == query_.variables[Query::kWords];
    if (!absl::c_linear_search(query_.variables, name)) {
      query_.variables.push_back(std::move(name));
    }
  }

  absl::Status CheckSubject() const {
    const absl::string_view attribute = spec_.subject;
    if (attribute.empty() || attribute == "of") return absl::OkStatus();
    const bool is_name = query_.subject && query_.subject->is_name();
    if (attribute == "fact") {
      if (is_name && query_.subject->operands.size() == 3) {
        return absl::OkStatus();
      }
      return Expected("a triple such as fact=\"likes([visitor], [it])\"");
    }
    if (!is_name) return Expected(attribute, "=\"Name(arguments)\"");
    return CheckCall(query_.subject->operands);
  }

  absl::Status CheckCall(const std::vector<Expression>& parts) const {
    RETURN_IF_ERROR(planner::CheckUse(domain_, parts[0].value, parts.size() - 1,
                                      tag_.name == "assign"
                                          ? planner::Use::kAsTask
                                          : planner::Use::kInScript));
    if (query_.uses_words) {
      return Expected("[it]: [words] reach a plan only through <remember>");
    }
    return absl::OkStatus();
  }

  const dialog::CustomTag& tag_;
  const TagSpec& spec_;
  planner::Domain& domain_;
  Query query_;
};

}  // namespace

std::vector<std::string> CustomTagNames() {
  std::vector<std::string> names;
  for (const TagSpec& spec : kTags) names.emplace_back(spec.name);
  return names;
}

absl::StatusOr<Query> Query::Compile(const dialog::CustomTag& tag,
                                     const SourceLocation& place,
                                     planner::Domain& domain) {
  absl::StatusOr<Query> query = Compiler(tag, domain).Compile();
  if (query.ok()) return query;
  return ErrorAt(
      place, absl::StrCat("in <", tag.name, ">, ", query.status().message()));
}

std::string Query::KeyOf(const dialog::CustomTag& tag) {
  std::string key = tag.name;
  for (const auto& [name, value] : tag.attributes) {
    if (name != "default") absl::StrAppend(&key, "\n", name, "=", value);
  }
  return key;
}

}  // namespace agora::agents

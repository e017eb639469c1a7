#include "dialog/evaluator.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/unicode.h"
#include "dialog/condition.h"
#include "dialog/interpreter.h"
#include "dialog/text/dates.h"
#include "dialog/text/markup.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// What the slow tags cost, where an ordinary one costs 1.
constexpr size_t kStepsPerDate = 1000;
constexpr size_t kStepsPerHistoryItem = 100;
constexpr size_t kStepsPerHostCall = 100;

// What `<first>` and `<rest>` give when no word is left.
constexpr absl::string_view kEmptyList = "NIL";

// 0, which finds nothing, unless `text` is a whole number.
size_t ParseIndex(absl::string_view text) {
  size_t index = 0;
  return absl::SimpleAtoi(text, &index) ? index : 0;
}

std::string FirstWord(absl::string_view text) {
  return std::string(text.empty() ? kEmptyList
                                  : text.substr(0, text.find(' ')));
}

std::string OtherWords(absl::string_view text) {
  const size_t space = text.find(' ');
  return std::string(space == absl::string_view::npos ? kEmptyList
                                                      : text.substr(space + 1));
}

class Evaluator {
 public:
  Evaluator(const Templates& templates, const Query& query, const Match& match,
            Interpreter& interpreter)
      : templates_(templates),
        query_(query),
        match_(match),
        interpreter_(interpreter),
        lexicon_(interpreter.brain().lexicon),
        conversation_(interpreter.conversation()),
        context_(interpreter.turn().context),
        draft_(interpreter.turn().draft) {}

  bool Run(const Tag& root) {
    const size_t start = draft_.size();
    SayContent(root);
    draft_.Trim(start);
    return draft_.size() - start >= missed_bytes_;
  }

 private:
  // A predicate or, if `is_local`, a variable of this template.
  struct Variable {
    std::string name;
    bool is_local;
  };

  void SayContent(const Tag& tag) {
    for (const Tag& child : Children(tag)) {
      if (child.op == Op::kText) {
        draft_.Append(templates_.TextOf(child));
      } else if (child.op != Op::kAttribute) {
        if (draft_.Descend()) Say(child);
        draft_.Ascend();
      }
    }
  }

  // The tag's content as plain text, which does not go into the reply.
  std::string Content(const Tag& tag) {
    // Most attributes are just text, which need not pass through the draft.
    const Tag* first = &tag + 1;
    if (tag.size == 2 && first->op == Op::kText) {
      const absl::string_view text = templates_.TextOf(*first);
      return draft_.PayFor(text) ? WithoutMarkup(std::string(text)) : "";
    }
    const size_t start = draft_.size();
    const size_t missed_bytes = missed_bytes_;
    SayContent(tag);
    missed_bytes_ = missed_bytes;
    return WithoutMarkup(draft_.Cut(start));
  }

  std::optional<std::string> Attribute(const Tag& tag, absl::string_view name) {
    const Tag* attribute = templates_.FindAttribute(tag, name);
    if (attribute == nullptr) return std::nullopt;
    return Content(*attribute);
  }

  size_t Index(const Tag& tag) {
    return tag.size == 1 ? 1
                         : ParseIndex(Attribute(tag, "index").value_or("1"));
  }

  void Say(const Tag& tag) {
    switch (tag.op) {
      case Op::kGroup:
        return SayContent(tag);
      case Op::kSrai:
        return SayReduction(tag);
      case Op::kSraix:
        return SayConsultation(tag);
      case Op::kStar:
        return draft_.Append(StarText(kInput, Index(tag)));
      case Op::kThatStar:
        return draft_.Append(StarText(kThat, Index(tag)));
      case Op::kTopicStar:
        return draft_.Append(StarText(kTopic, Index(tag)));
      case Op::kSet:
        return SayAndSet(tag);
      case Op::kRandom:
        return SayRandomItem(tag);
      case Op::kCondition:
        return SayCondition(tag);
      case Op::kLoop:
        loops_ = true;
        return;
      case Op::kThink:
        Content(tag);
        return;
      case Op::kLearn:
        return interpreter_.Learn(Content(tag));
      case Op::kCustom:
        return SayCustomTag(tag);
      default:
        return draft_.Append(ValueOf(tag));
    }
  }

  // The text of a tag that only computes one.
  std::string ValueOf(const Tag& tag) {
    switch (tag.op) {
      case Op::kGet: {
        const std::string* value = Find(VariableOf(tag));
        return value != nullptr ? *value : lexicon_.default_get;
      }
      case Op::kBot: {
        const std::string* value =
            lexicon_.FindProperty(Attribute(tag, "name").value_or(""));
        return value != nullptr ? *value : lexicon_.default_property;
      }
      case Op::kMap: {
        const std::optional<std::string> name = Attribute(tag, "name");
        // Without a name it is the `<map>` of an `<oob>` command.
        if (!name) return Content(tag);
        return lexicon_.LookUp(*name, Content(tag))
            .value_or(lexicon_.default_map);
      }
      case Op::kInput:
      case Op::kRequest:
      case Op::kResponse:
      case Op::kThat:
        return HistoryItem(tag).value_or(lexicon_.default_get);
      case Op::kDate:
        return Now(DateStyleOf(tag));
      case Op::kInterval:
        return IntervalText(tag);
      case Op::kId:
        return Tidy(conversation_.id());
      case Op::kSize:
        return absl::StrCat(interpreter_.brain().categories.size());
      case Op::kVocabulary:
        return absl::StrCat(interpreter_.brain().graph.word_count());
      case Op::kProgram:
        return "Agora " AGORA_VERSION;
      default:
        return Rewrite(tag.op, Content(tag));
    }
  }

  std::string Rewrite(Op op, std::string text) const {
    switch (op) {
      case Op::kUppercase:
        return lexicon_.writing.Uppercase(text);
      case Op::kLowercase:
        return lexicon_.writing.Lowercase(text);
      case Op::kFormal:
        return lexicon_.writing.CapitalizeWords(text);
      case Op::kSentence:
        return lexicon_.writing.CapitalizeSentences(text);
      case Op::kExplode:
        return Explode(text);
      case Op::kFirst:
        return FirstWord(text);
      case Op::kRest:
        return OtherWords(text);
      case Op::kNormalize:
        return lexicon_.normal.Apply(std::move(text));
      case Op::kDenormalize:
        return lexicon_.denormal.Apply(std::move(text));
      case Op::kPerson:
        return lexicon_.person.Apply(std::move(text));
      case Op::kPerson2:
        return lexicon_.person2.Apply(std::move(text));
      case Op::kGender:
        return lexicon_.gender.Apply(std::move(text));
      case Op::kEval:
        return absl::StrCat("<eval>", EscapeXml(text), "</eval>");
      default:
        return text;
    }
  }

  absl::string_view StarText(Segment segment, size_t index) const {
    for (const Star& star : match_.stars) {
      if (star.segment != segment || --index != 0) continue;
      if (star.first == star.last) return lexicon_.null_star;
      return query_[segment]->Quote(star.first, star.last);
    }
    return "";
  }

  std::optional<std::string> HistoryItem(const Tag& tag) {
    const std::string index = Attribute(tag, "index").value_or("1");
    const std::pair<absl::string_view, absl::string_view> numbers =
        absl::StrSplit(index, ',');
    const size_t back = ParseIndex(numbers.first);
    if (!draft_.Spend(kStepsPerHistoryItem)) return std::nullopt;
    if (tag.op == Op::kInput) return interpreter_.Input(back);
    if (tag.op == Op::kRequest) return conversation_.Request(back);
    if (tag.op == Op::kResponse || numbers.second == "*") {
      return conversation_.Response(back);
    }
    return conversation_.That(
        back, numbers.second.empty() ? 1 : ParseIndex(numbers.second));
  }

  void SayReduction(const Tag& tag) {
    const size_t start = draft_.size();
    if (!interpreter_.Reduce(Content(tag))) NoteMiss(start);
  }

  void SayConsultation(const Tag& tag) {
    std::optional<std::string> bot = Attribute(tag, "bot");
    if (!bot) bot = Attribute(tag, "botid");
    const std::string request = Content(tag);
    const size_t start = draft_.size();
    std::optional<bool> understood;
    if (bot && draft_.Spend(kStepsPerHostCall)) {
      understood = interpreter_.Consult(*bot, request);
    }
    if (understood.value_or(false)) return;
    if (const Tag* otherwise = templates_.FindAttribute(tag, "default")) {
      draft_.Cut(start);
      SayContent(*otherwise);
    } else if (!understood.has_value()) {
      interpreter_.AdmitFailedConsultation();
    }
    NoteMiss(start);
  }

  // Counts a space after the text too, which also makes a silent miss count.
  void NoteMiss(size_t start) { missed_bytes_ += draft_.size() - start + 1; }

  std::optional<Variable> VariableOf(const Tag& tag) {
    if (std::optional<std::string> name = Attribute(tag, "name")) {
      return Variable{*std::move(name), /*is_local=*/false};
    }
    if (std::optional<std::string> name = Attribute(tag, "var")) {
      return Variable{*std::move(name), /*is_local=*/true};
    }
    return std::nullopt;
  }

  const std::string* Find(const std::optional<Variable>& variable) const {
    if (!variable) return nullptr;
    if (!variable->is_local) return conversation_.FindPredicate(variable->name);
    const auto found = locals_.find(variable->name);
    return found == locals_.end() ? nullptr : &found->second;
  }

  void SayAndSet(const Tag& tag) {
    const std::optional<Variable> variable = VariableOf(tag);
    const size_t start = draft_.size();
    SayContent(tag);
    draft_.Trim(start);
    if (!variable || !draft_.warning().empty()) return;
    if (variable->is_local) {
      locals_[variable->name] = std::string(draft_.From(start));
      return;
    }
    conversation_.SetPredicate(variable->name, draft_.From(start));
    if (lexicon_.pronouns.contains(variable->name)) {
      draft_.Cut(start);
      draft_.Append(variable->name);
    }
  }

  void SayRandomItem(const Tag& tag) {
    size_t count = 0;
    for (const Tag& child : Children(tag)) count += child.op == Op::kLi ? 1 : 0;
    if (count == 0) return;
    size_t to_skip = interpreter_.turn().random.Below(count);
    for (const Tag& child : Children(tag)) {
      if (child.op == Op::kLi && to_skip-- == 0) return SayContent(child);
    }
  }

  void SayCondition(const Tag& tag) {
    const bool outer_loops = loops_;
    do {
      loops_ = false;
      if (const Tag* branch = ChooseBranch(tag)) SayContent(*branch);
    } while (loops_ && draft_.Spend(1));
    loops_ = outer_loops;
  }

  // The condition itself, one of its items, or null.
  const Tag* ChooseBranch(const Tag& condition) {
    const std::optional<Variable> shared = VariableOf(condition);
    if (const auto value = Attribute(condition, "value")) {
      return Compare(Find(shared), *value, lexicon_) != Agreement::kNone
                 ? &condition
                 : nullptr;
    }
    const Tag* nearly = nullptr;
    const Tag* otherwise = nullptr;
    for (const Tag& item : Children(condition)) {
      if (item.op != Op::kLi || !draft_.Spend(1)) continue;
      const std::optional<std::string> value = Attribute(item, "value");
      if (!value) {
        if (otherwise == nullptr) otherwise = &item;
        continue;
      }
      const std::optional<Variable> own = VariableOf(item);
      const Agreement agreement =
          Compare(Find(own ? own : shared), *value, lexicon_);
      if (agreement == Agreement::kButForMarks && !nearly) nearly = &item;
      // A lone wildcard is there for whatever else.
      if (agreement == Agreement::kExact) {
        return nearly != nullptr && *value == "*" ? nearly : &item;
      }
    }
    return nearly != nullptr ? nearly : otherwise;
  }

  DateStyle DateStyleOf(const Tag& tag) {
    const std::string* language = lexicon_.FindProperty("language");
    return {.format = Attribute(tag, "format").value_or(""),
            .jformat = Attribute(tag, "jformat").value_or(""),
            .locale = Attribute(tag, "locale")
                          .value_or(language != nullptr ? *language : ""),
            .time_zone = Attribute(tag, "timezone").value_or("")};
  }

  std::string Now(const DateStyle& style) {
    if (!draft_.Spend(kStepsPerDate)) return "";
    return Tidy(FormatDate(context_.now, context_.time_zone, style));
  }

  std::string IntervalText(const Tag& tag) {
    const DateStyle style = DateStyleOf(tag);
    const auto date = [&](absl::string_view end) {
      std::optional<std::string> text = Attribute(tag, end);
      return text ? *std::move(text) : Now(style);
    };
    const std::string from = date("from");
    const std::string to = date("to");
    const std::string unit =
        FoldCase(Attribute(tag, "style").value_or("years"));
    if (!draft_.Spend(kStepsPerDate)) return "";
    const std::optional<int> count = Interval(from, to, unit, style);
    return count ? absl::StrCat(*count) : lexicon_.default_get;
  }

  void SayCustomTag(const Tag& tag) {
    CustomTag custom = {.name = std::string(templates_.TextOf(tag))};
    bool& is_miss = interpreter_.turn().is_miss;
    // A miss in the default counts only if the default is what is said.
    bool is_default_a_miss = false;
    for (const Tag& child : Children(tag)) {
      if (child.op != Op::kAttribute) continue;
      const std::string name(templates_.TextOf(child));
      const bool was_miss = is_miss;
      custom.attributes[name] = Content(child);
      if (name == "default")
        is_default_a_miss = std::exchange(is_miss, was_miss);
    }
    custom.content = Content(tag);
    if (context_.host == nullptr || !draft_.Spend(kStepsPerHostCall)) return;
    const TagResult result = context_.host->Evaluate(custom);
    draft_.Append(Squeeze(result.text));
    is_miss |= result.is_miss || (is_default_a_miss &&
                                  result.text == custom.Attribute("default"));
    if (result.is_action) draft_.AddAction(std::move(custom));
  }

  const Templates& templates_;
  const Query& query_;
  const Match& match_;
  Interpreter& interpreter_;
  const Lexicon& lexicon_;
  Conversation& conversation_;
  const Context& context_;
  Draft& draft_;

  TextMap locals_;
  // A `<loop/>` has been met in the innermost condition.
  bool loops_ = false;
  // How much of the text came from sentences that were not understood.
  size_t missed_bytes_ = 0;
};

}  // namespace

bool Evaluate(const Templates& templates, const Tag& root, const Query& query,
              const Match& match, Interpreter& interpreter) {
  return Evaluator(templates, query, match, interpreter).Run(root);
}

}  // namespace agora::dialog

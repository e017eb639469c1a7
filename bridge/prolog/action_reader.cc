#include "bridge/prolog/action_reader.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "planner/name.h"

namespace agora::prolog {
namespace {

// A symbol of the service's, or a number.
std::optional<std::string> ConstantOf(Term term) {
  std::optional<std::string> text = TextOf(term);
  // Without quotes, Prolog reads `jug-17` as a subtraction.
  if (const std::vector<Term> parts = ArgumentsOf(term);
      parts.size() == 2 && NameOf(term) == "-") {
    text = absl::StrCat(TextOf(parts[0]).value_or(""), "-",
                        TextOf(parts[1]).value_or("?"));
  }
  if (text && (PL_is_number(term) != 0 || planner::IsSymbol(*text))) {
    return text;
  }
  return std::nullopt;
}

// Terms that are read from left to right. A read that does not fit gives a
// harmless value, and makes Fit() false.
class Arguments {
 public:
  explicit Arguments(absl::Span<const Term> terms) : left_(terms) {}

  size_t left() const { return left_.size(); }
  bool Fit() const { return fit_ && left_.empty(); }

  double Number() { return Need(ValueOf(Next())); }
  std::string Text() { return Need(TextOf(Next())); }
  std::string Constant() { return Need(ConstantOf(Next())); }

  bool Flag() {
    const std::string word = Text();
    fit_ &= word == "true" || word == "false";
    return word == "true";
  }

  void Vector(v1::MindVector& vector) {
    vector.set_x(Number());
    vector.set_y(Number());
    vector.set_z(Number());
  }

  // `X, Z`, or a whole location whose height is left aside.
  template <typename Message>
  void GroundPoint(Message& message, size_t arguments_after) {
    message.set_x(Number());
    if (left() == arguments_after + 2) Number();
    message.set_z(Number());
  }

  // `buy(vendor, fig)` or `quench`, as a well-formed name.
  std::string Name() {
    const Term term = Next();
    const std::string major = Need(NameOf(term));
    fit_ &= planner::IsSymbol(major);
    std::vector<std::string> parameters;
    for (const Term argument : ArgumentsOf(term)) {
      parameters.push_back(Need(ConstantOf(argument)));
    }
    return absl::StrCat(major, "(", absl::StrJoin(parameters, ","), ")");
  }

 private:
  Term Next() {
    if (left_.empty()) return Variable();
    const Term next = left_.front();
    left_.remove_prefix(1);
    return next;
  }

  template <typename Value>
  Value Need(std::optional<Value> value) {
    fit_ &= value.has_value();
    return std::move(value).value_or(Value());
  }

  absl::Span<const Term> left_;
  bool fit_ = true;
};

template <v1::Volume kVolume>
void Speak(Arguments& in, v1::MindAction& out) {
  out.mutable_say()->set_volume(kVolume);
  std::string& text = *out.mutable_say()->mutable_text();
  text = in.Text();
  while (in.left() > 0) text += in.Text();
}

template <bool kStop>
void Animate(Arguments& in, v1::MindAction& out) {
  out.mutable_animate()->set_name(in.Text());
  out.mutable_animate()->set_stop(kStop);
}

struct Form {
  // As the manual gives it. The words in lower case tell the forms apart, and
  // `read` gets what follows them.
  absl::string_view pattern;
  void (*read)(Arguments& in, v1::MindAction& out);
};

constexpr Form kForms[] = {
    {"nop", [](auto&, auto& out) { out.mutable_nop(); }},
    {"quit", [](auto&, auto& out) { out.mutable_quit(); }},
    {"act(motor, move, X, Z, Relative)",
     [](auto& in, auto& out) {
       in.GroundPoint(*out.mutable_motor_move(), /*arguments_after=*/1);
       out.mutable_motor_move()->set_relative(in.Flag());
     }},
    {"act(motor, turn, Radians)",
     [](auto& in, auto& out) {
       out.mutable_motor_turn()->set_radians(in.Number());
     }},
    {"act(move_to, X, Z)",
     [](auto& in, auto& out) {
       in.GroundPoint(*out.mutable_move_to(), /*arguments_after=*/0);
     }},
    {"attach(hand, Item, AccessPoint)",
     [](auto& in, auto& out) {
       out.mutable_attach()->set_item(in.Constant());
       out.mutable_attach()->set_access_point(in.Constant());
     }},
    {"select(hand, Action, Function)",
     [](auto& in, auto& out) {
       out.mutable_select()->set_action(in.Constant());
       out.mutable_select()->set_function(in.Constant());
     }},
    {"act(hand, move, X, Y, Z, Relative)",
     [](auto& in, auto& out) {
       in.Vector(*out.mutable_hand_move()->mutable_vector());
       out.mutable_hand_move()->set_relative(in.Flag());
     }},
    {"act(hand, turn, X, Y, Z, Radians)",
     [](auto& in, auto& out) {
       in.Vector(*out.mutable_hand_turn()->mutable_axis());
       out.mutable_hand_turn()->set_radians(in.Number());
     }},
    {"act(hand, use, Argument, ...)",
     [](auto& in, auto& out) {
       v1::HandUse& use = *out.mutable_hand_use();
       while (in.left() > 0) use.add_arguments(in.Constant());
     }},
    {"say(Text)", Speak<v1::VOLUME_UNSPECIFIED>},
    {"whisper(Text)", Speak<v1::VOLUME_WHISPER>},
    {"shout(Text)", Speak<v1::VOLUME_SHOUT>},
    {"animate(Name)", Animate<false>},
    {"stop_animation(Name)", Animate<true>},
    {"send(Agent, Predicate(Subject, Object))",
     [](auto& in, auto& out) {
       out.mutable_send()->set_receiver(in.Constant());
       out.mutable_send()->set_triple(in.Name());
     }},
    {"run(Behaviour)",
     [](auto& in, auto& out) { out.mutable_run()->set_name(in.Name()); }},
};

// The term's name, then its arguments with each list spread out.
std::vector<Term> Words(Term term) {
  std::vector<Term> words = {Atom(NameOf(term).value_or(""))};
  for (const Term argument : ArgumentsOf(term)) {
    const auto items = ItemsOf(argument).value_or(std::vector{argument});
    words.insert(words.end(), items.begin(), items.end());
  }
  return words;
}

// What follows the form's own words, if `words` start with those.
std::optional<Arguments> Match(const Form& form, absl::Span<const Term> words) {
  for (const absl::string_view word : absl::StrSplit(
           form.pattern, absl::ByAnyChar("(), "), absl::SkipEmpty())) {
    if (absl::ascii_isupper(word[0])) break;
    if (words.empty() || TextOf(words[0]) != word) return std::nullopt;
    words.remove_prefix(1);
  }
  return Arguments(words);
}

}  // namespace

absl::StatusOr<v1::MindAction> ReadAction(Term term) {
  const std::vector<Term> words = Words(term);
  std::string hint;
  for (const Form& form : kForms) {
    std::optional<Arguments> arguments = Match(form, words);
    if (!arguments) continue;
    v1::MindAction action;
    form.read(*arguments, action);
    if (arguments->Fit()) return action;
    hint = absl::StrCat(": expected ", form.pattern);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("act/3 chose the unknown action ", Show(term), hint));
}

std::optional<v1::MindVector> ReadPoint(Term term) {
  const std::vector<Term> items = ItemsOf(term).value_or(std::vector<Term>());
  Arguments coordinates(items);
  v1::MindVector point;
  coordinates.Vector(point);
  if (!coordinates.Fit()) return std::nullopt;
  return point;
}

}  // namespace agora::prolog

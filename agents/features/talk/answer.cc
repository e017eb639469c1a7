#include "agents/features/talk/answer.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "agents/script/speech.h"
#include "base/unicode.h"
#include "dialog/bot.h"
#include "dialog/understand/knowledge.h"
#include "planner/evaluate.h"

namespace agora::agents {
namespace {

using Bindings = std::vector<Value>;
using dialog::CustomTag;
using Referent = dialog::Language::Referent;

// The most items that one `<fact>` lists.
constexpr size_t kMaxItems = 12;

void AppendSpeech(std::string& speech, absl::string_view more) {
  absl::StrAppend(&speech, speech.empty() || more.empty() ? "" : " ", more);
}

bool IsGround(planner::NameView name) {
  return !absl::c_linear_search(name, Value());
}

absl::flat_hash_set<Value> ValuesKeptBy(const People& people) {
  absl::flat_hash_set<Value> kept;
  for (const Person& person : people.all()) {
    person.memory.ForEach([&](planner::NameView fact, Value) {
      kept.insert(fact.begin(), fact.end());
    });
    for (const planner::GroundTask& goal : person.assigned) {
      kept.insert(goal.arguments.begin(), goal.arguments.end());
    }
  }
  return kept;
}

// Serves the tags of one reply.
class Tags final : public dialog::Host {
 public:
  Tags(Actor& actor, const Question& question, Conversation& conversation)
      : actor_(actor),
        town_(actor.town),
        rules_(town_.scenario->settings.Get<TalkRules>()),
        phrasebook_(actor),
        question_(question),
        conversation_(conversation) {}

  dialog::TagResult Evaluate(const CustomTag& tag) override {
    const size_t steps = answer_.steps.size();
    std::string text = TextOf(tag);
    if (text.empty()) text = std::string(tag.Attribute("default"));
    return {std::move(text), /*is_action=*/answer_.steps.size() > steps,
            /*is_miss=*/tag.name == "puzzled"};
  }

  std::optional<dialog::Colleague> FindBot(absl::string_view name) override {
    std::string key = FoldCase(name);
    if (key == kOwnBot) key = rules_.NameOf(question_.bot);
    const auto found = rules_.bots.find(key);
    if (found == rules_.bots.end()) return std::nullopt;
    dialog::Session& session = conversation_[key];
    session.id = town_.names.Spell(question_.visitor.name);
    return dialog::Colleague{found->second.get(), &session};
  }

  void Undo() override {
    if (memory_before_) actor_.person.memory = *memory_before_;
    answer_ = {};
  }

  Answer Finish(const dialog::Reply& reply) {
    std::string* speech = &answer_.speech;
    auto step = answer_.steps.begin();
    for (const dialog::ReplyPart& part : reply.parts) {
      AppendSpeech(*speech, part.speech);
      if (part.action) speech = &(step++)->speech;
    }
    return std::move(answer_);
  }

 private:
  std::string TextOf(const CustomTag& tag) {
    if (tag.name == "visitor") return question_.visitor.called;
    if (tag.name == "self") return actor_.person.character->display_name;
    if (tag.name == "activity" && !tag.attributes.contains("of")) {
      return phrasebook_.Activity(question_.occupation);
    }
    if (tag.name == "reason") return phrasebook_.Reason(question_.occupation);
    if (tag.name == "needs") return phrasebook_.PressingNeeds();
    if (tag.name == "speak") return Speak(tag);
    answer_.leaves |= tag.name == "leave";
    answer_.stops_plans |= tag.name == "stop";

    const auto& queries = rules_.queries;
    const auto query = queries.find(Query::KeyOf(tag));
    if (query == queries.end()) return "";
    if (tag.name == "fact") return Facts(tag, query->second);
    if (tag.name == "directions") return Directions(tag, query->second);
    if (tag.name == "activity") return Activity(tag, query->second);
    if (tag.name == "remember") Remember(tag, query->second);
    if (tag.name == "forget") Forget(tag, query->second);
    if (tag.name == "run" || tag.name == "assign") Plan(tag, query->second);
    return "";
  }

  // --- Queries ---

  Value Evaluate(const planner::Expression& expression,
                 const Bindings& bindings) const {
    return planner::Evaluate(expression, bindings, actor_.person.name,
                             actor_.view);
  }

  planner::Name Parts(const Query& query, const Bindings& bindings) const {
    return planner::EvaluateParts(*query.subject, bindings, actor_.person.name,
                                  actor_.view);
  }

  std::vector<Bindings> Solutions(const Query& query, Bindings bindings) const {
    std::vector<Bindings> solutions;
    planner::ForEachSolution(query.where, absl::MakeSpan(bindings),
                             actor_.person.name, actor_.view,
                             [&] { solutions.push_back(bindings); });
    if (!query.nearest || solutions.empty()) return solutions;
    const auto distance = [&](const Bindings& solution) {
      return phrasebook_.DistanceTo(Evaluate(*query.nearest, solution));
    };
    return {*absl::c_min_element(solutions,
                                 [&](const Bindings& a, const Bindings& b) {
                                   return distance(a) < distance(b);
                                 })};
  }

  Referent ReferentOf(Value value) const {
    const Person* person = actor_.people.Find(value);
    if (person == nullptr) return Referent::kThing;
    const Properties& properties = person->character->properties;
    const auto sex = properties.find(town_.names.Find("sex"));
    return sex != properties.end() && sex->second == town_.names.Find("female")
               ? Referent::kFemale
               : Referent::kMale;
  }

  // What the last exchanges mention. "She" is a person, and likeliest a woman.
  Bindings Antecedents() {
    const dialog::Bot& bot = question_.bot;
    Bindings found;
    for (const std::string& text :
         bot.Antecedents(*FindBot(kOwnBot)->session, question_.text)) {
      absl::c_copy(phrasebook_.Mentions(text, bot.writing(), &Words::Find),
                   std::back_inserter(found));
    }
    const Referent meant =
        bot.knowledge()->language()->ReferentOf(question_.text);
    if (meant == Referent::kMale || meant == Referent::kFemale) {
      std::erase_if(found, [&](Value one) {
        return ReferentOf(one) == Referent::kThing;
      });
    }
    absl::c_stable_partition(
        found, [&](Value one) { return ReferentOf(one) == meant; });
    return found;
  }

  // What the content names, else what it misspells, else what it refers back
  // to.
  Bindings Mentions(absl::string_view content) {
    const dialog::Bot& bot = question_.bot;
    Bindings found = phrasebook_.Mentions(content, bot.writing(), &Words::Find);
    if (!found.empty() || !bot.understands()) return found;
    found = phrasebook_.Mentions(content, bot.writing(), &Words::FindRoughly);
    absl::c_copy(Antecedents(), std::back_inserter(found));
    return found;
  }

  // Offers `use` each solution, with [it] as each thing that the content
  // mentions in turn, until it has accepted one for some [it].
  void Solve(const Query& query, bool uses_it, absl::string_view content,
             absl::FunctionRef<bool(const Bindings&)> use) {
    Bindings bindings(query.variables.size());
    bindings[Query::kVisitor] = question_.visitor.name;
    if (query.uses_words) {
      if (content.empty()) return;
      bindings[Query::kWords] =
          town_.quotes.Add(content, question_.visitor.name);
    }
    for (const Value it : uses_it ? Mentions(content) : Bindings(1)) {
      bindings[Query::kIt] = it;
      bool used = false;
      for (const Bindings& solution : Solutions(query, bindings)) {
        used |= use(solution);
      }
      if (used) return;
    }
  }

  // --- Tags that speak ---

  std::string Say(Value value) const {
    return value == question_.visitor.name ? question_.visitor.called
                                           : phrasebook_.Say(value);
  }

  std::string Item(const CustomTag& tag, const Query& query,
                   const Bindings& solution) const {
    const Value value =
        query.subject ? Evaluate(*query.subject, solution) : Value::Truth(true);
    if (value.is_none()) return "";
    if (tag.attributes.contains("as")) return town_.names.Spell(value);
    if (!tag.attributes.contains("say")) return Say(value);
    Fillings fillings;
    for (size_t slot = 0; slot < solution.size(); ++slot) {
      fillings.emplace_back(query.variables[slot], solution[slot].is_none()
                                                       ? ""
                                                       : Say(solution[slot]));
    }
    return Fill(tag.Attribute("say"), fillings);
  }

  std::string Facts(const CustomTag& tag, const Query& query) {
    std::vector<std::string> items;
    Solve(query, query.uses_it, tag.content, [&](const Bindings& solution) {
      std::string item = Item(tag, query, solution);
      if (item.empty() || items.size() == kMaxItems ||
          absl::c_linear_search(items, item)) {
        return false;
      }
      items.push_back(std::move(item));
      return true;
    });
    return phrasebook_.List(items);
  }

  std::string Directions(const CustomTag& tag, const Query& query) {
    const Entity* visitor = town_.entities.Find(question_.visitor.name);
    std::string way;
    Solve(query, query.uses_it || !query.subject, tag.content,
          [&](const Bindings& solution) {
            const Value place = query.subject
                                    ? Evaluate(*query.subject, solution)
                                    : solution[Query::kIt];
            if (way.empty()) way = phrasebook_.Directions(place, visitor);
            return !way.empty();
          });
    return way;
  }

  std::string Activity(const CustomTag& tag, const Query& query) {
    std::string activity;
    Solve(query, query.uses_it, tag.content, [&](const Bindings& solution) {
      const Person* other =
          actor_.people.Find(Evaluate(*query.subject, solution));
      if (other != nullptr && activity.empty()) {
        activity = phrasebook_.Activity(Occupation::Of(*other));
      }
      return !activity.empty();
    });
    return activity;
  }

  std::string Speak(const CustomTag& tag) {
    for (const Value it :
         tag.content.empty() ? Bindings(1) : Mentions(tag.content)) {
      const std::optional<Utterance> words = town_.features.Get<Speech>().Word(
          actor_, FoldCase(tag.Attribute("lines")),
          {{"other", question_.visitor.name, question_.visitor.called},
           {"it", it}});
      if (!words) continue;
      if (answer_.steps.empty() && answer_.about == 0)
        answer_.about = words->about;
      return words->text;
    }
    return "";
  }

  // --- Tags that act ---

  void Erase(planner::NameView pattern,
             absl::FunctionRef<bool(planner::NameView)> is_meant) {
    planner::FactStore& memory = actor_.person.memory;
    if (!memory_before_) memory_before_ = memory;
    std::vector<planner::Name> facts;
    memory.Match(pattern, [&](planner::NameView fact, Value) {
      if (is_meant(fact)) facts.emplace_back(fact.begin(), fact.end());
    });
    for (const planner::Name& fact : facts) memory.Erase(fact);
  }

  void Remember(const CustomTag& tag, const Query& query) {
    Solve(query, query.uses_it, tag.content, [&](const Bindings& solution) {
      const planner::Name fact = Parts(query, solution);
      if (!IsGround(fact)) return false;
      // New words replace the old, so no one can talk a memory full.
      planner::Name pattern = fact;
      absl::c_replace_if(pattern, Quotes::IsQuote, Value());
      Erase(pattern, [](planner::NameView old) {
        return absl::c_any_of(old, Quotes::IsQuote);
      });
      actor_.person.Remember({fact[0], fact[1], fact[2]});
      return true;
    });
  }

  void Forget(const CustomTag& tag, const Query& query) {
    Solve(query, query.uses_it, tag.content, [&](const Bindings& solution) {
      Erase(Parts(query, solution), [](planner::NameView) { return true; });
      return true;
    });
  }

  void Plan(const CustomTag& tag, const Query& query) {
    planner::GroundTask task;
    Solve(query, query.uses_it, tag.content, [&](const Bindings& solution) {
      const planner::Name call = Parts(query, solution);
      if (task.definition == nullptr && IsGround(call)) {
        task = {town_.scenario->domain.Find(call[0]),
                {call.begin() + 1, call.end()}};
      }
      return task.definition != nullptr;
    });
    const bool optional =
        absl::EqualsIgnoreCase(tag.Attribute("optional"), "true");
    if (task.definition == nullptr && (optional || tag.name != "run")) return;
    if (tag.name == "run") {
      answer_.steps.push_back({std::move(task), optional});
    } else {
      answer_.goals.push_back(std::move(task));
    }
  }

  Actor& actor_;
  RegionState& town_;
  const TalkRules& rules_;
  const Phrasebook phrasebook_;
  const Question& question_;
  Conversation& conversation_;

  Answer answer_;
  std::optional<planner::FactStore> memory_before_;
};

}  // namespace

bool Answer::needs_plan() const {
  return absl::c_any_of(steps, [](const Step& step) { return !step.optional; });
}

void Answer::SkipPlans(bool only_optional) {
  for (Step& step : std::exchange(steps, {})) {
    if (only_optional && !step.optional) {
      steps.push_back(std::move(step));
    } else {
      AppendSpeech(steps.empty() ? speech : steps.back().speech, step.speech);
    }
  }
}

std::optional<Answer> Respond(Actor& actor, const Question& question,
                              Conversation& conversation) {
  RegionState& town = actor.town;
  town.quotes.Sweep([&] { return ValuesKeptBy(actor.people); });
  Conversation continued = conversation;
  Tags tags(actor, question, continued);
  const std::string default_reply =
      Fill(town.scenario->settings.Get<TalkRules>().phrases.default_reply,
           {{"visitor", question.visitor.called}});
  const dialog::Reply reply = question.bot.Respond(
      *tags.FindBot(kOwnBot)->session, question.text, town.random,
      {.now = absl::UnixEpoch() + absl::Hours(24 * town.clock.days()),
       .host = &tags,
       .default_reply = default_reply,
       .meaning = question.meaning,
       .offer = question.offer});

  if (question.overheard && reply.is_fallback) {
    tags.Undo();
    return std::nullopt;
  }
  if (!reply.warning.empty()) {
    actor
        .Emit(events::kReplyFailed,
              town.Spell("Listen", {question.visitor.name}))
        .set_reason(reply.warning);
  }
  conversation = std::move(continued);
  Answer answer = tags.Finish(reply);
  answer.is_default = reply.is_fallback;
  if (!reply.source.file.empty()) {
    answer.source =
        absl::StrCat("bots/", reply.source.file, ":", reply.source.line);
  }
  return answer;
}

}  // namespace agora::agents

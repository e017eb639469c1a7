#include "agents/features/talk/dialogs.h"

#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "agents/features/talk/asides.h"
#include "agents/features/talk/hearing.h"
#include "agents/features/talk/prompts.h"
#include "agents/features/talk/replies.h"
#include "agents/person/requests.h"
#include "agents/world/stopwatch.h"
#include "agora/v1/inspector.pb.h"
#include "base/status_macros.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

constexpr double kWhisperMetres = 10;
// Across a region of the usual size.
constexpr double kFurthestMetres = 256;
// The longest line that a viewer sends.
constexpr size_t kMaxLineBytes = 1023;

// A visitor gets so many answers at once, and then one in each interval.
constexpr int kBurst = 8;
constexpr absl::Duration kAnswerInterval = absl::Seconds(2);

// By the first name, unless another in the company has it too.
Visitor Address(const Entity& visitor,
                const std::vector<const Entity*>& company) {
  const std::string first = FirstName(visitor.display_name);
  const bool is_shared = absl::c_any_of(company, [&](const Entity* other) {
    return FirstName(other->display_name) == first;
  });
  return {visitor.name, is_shared ? visitor.display_name : first};
}

// A pattern may well end in the name, as `WHO IS MYRTO` does.
std::string Unaddressed(absl::string_view line, const Person& agent,
                        const dialog::Bot& bot) {
  return std::string(dialog::WithoutAddress(
      line, agent.character->display_name,
      bot.understands() ? dialog::Comma::kOptional : dialog::Comma::kNeeded,
      bot.writing()));
}

}  // namespace

Dialogs::Dialogs(RegionState& town, Population& population, Patience patience)
    : town_(town),
      population_(population),
      rules_(town.scenario->settings.Get<TalkRules>()),
      patience_(patience) {}

// --- How lines arrive ---

void Dialogs::Observe(const v1::Observation& seen) {
  if (town_.clock.paused()) return;
  if (seen.has_chat()) {
    Hear(seen.chat());
  } else if (seen.has_instant_message()) {
    const v1::InstantMessage& message = seen.instant_message();
    Approach(message.sender_id(), message.receiver_id(), message.text(),
             /*is_click=*/false);
  } else if (seen.has_touched() && !rules_.phrases.touch.empty()) {
    Approach(seen.touched().toucher_id(), seen.touched().entity_id(),
             rules_.phrases.touch, /*is_click=*/true);
  }
}

void Dialogs::Hear(const v1::Chat& chat) {
  const Entity* visitor = town_.entities.FindVisitor(chat.speaker_id());
  if (visitor == nullptr || IsFlooding(visitor->name)) return;
  const absl::string_view text = dialog::Truncate(chat.text(), kMaxLineBytes);
  // An agent hears a shout from further off, but could not be heard in turn.
  const std::optional<Attention::Listener> listener = attention_.Addressee(
      *visitor, text,
      chat.volume() == v1::VOLUME_WHISPER ? kWhisperMetres : kEarshotMetres);
  if (!listener) return Overhear(*visitor, text);
  Ask({Channel::kAloud, listener->agent, listener->bot,
       Address(*visitor, attention_.CompanyOf(*visitor)), visitor->display_name,
       std::string(text), listener->overhears});
}

void Dialogs::Overhear(const Entity& visitor, absl::string_view text) {
  const std::vector<Attention::Listener> listeners =
      attention_.Listeners(visitor, kFurthestMetres);
  if (listeners.empty()) return;
  const Actor& nearest = population_.MindOf(*listeners[0].agent).actor();
  const std::optional<Answer> answer = AskFeatures(
      nearest,
      {visitor.name, visitor.display_name, text, VisitorLine::Address::kNoOne});
  if (!answer) return;
  CountAnswer(visitor.name);
  town_.features.Notify(
      notice::Aside{nearest.person.name, visitor.name, answer->speech});
}

void Dialogs::Approach(const std::string& visitor_id, const std::string& npc_id,
                       absl::string_view text, bool is_click) {
  const Entity* visitor = town_.entities.FindVisitor(visitor_id);
  const Entity* npc = town_.entities.FindById(npc_id);
  const Person* agent =
      npc == nullptr ? nullptr : population_.people().Find(npc->name);
  if (visitor == nullptr || agent == nullptr || IsFlooding(visitor->name) ||
      population_.MindOf(*agent).pilot() != nullptr) {
    return;
  }
  const dialog::Bot* bot = attention_.BotFor(*agent, visitor->name);
  if (bot == nullptr) return;
  // A click reaches further than a voice.
  const bool aloud =
      is_click && Distance(npc->position, visitor->position) <= kEarshotMetres;
  Ask({aloud ? Channel::kAloud : Channel::kMessage, agent, bot,
       Address(*visitor, aloud ? attention_.CompanyOf(*visitor)
                               : std::vector<const Entity*>()),
       visitor->display_name,
       std::string(dialog::Truncate(text, kMaxLineBytes))});
}

bool Dialogs::Handle(const input::Request& request) {
  const auto* talk = request.As<v1::TalkRequest>();
  if (talk == nullptr) return false;
  const absl::Status status = Talk(*talk, request.caller);
  if (!status.ok()) town_.outbox.Respond(request.caller, status);
  return true;
}

absl::Status Dialogs::Talk(const v1::TalkRequest& talk, uint64_t caller) {
  ASSIGN_OR_RETURN(const Person* agent,
                   ReadAgent(population_.people(), "agent", talk.agent()));
  if (talk.visitor().empty()) return Missing("visitor");
  if (talk.text().empty()) return Missing("text");
  const std::string name(dialog::Truncate(talk.visitor(), Quotes::kMaxBytes));
  const Value visitor = ReadVisitor(town_, name, talk.visitor_id());
  if (talk.refuse_if_full() && !sessions_.HasRoomFor(agent->name, visitor)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("visitor: the region already keeps ",
                     Sessions::kMaxConversations, " dialogs"));
  }
  const dialog::Bot* bot = attention_.BotFor(*agent, visitor);
  if (bot == nullptr) {
    return absl::FailedPreconditionError(absl::StrCat(
        "agent: ", town_.names.Spell(agent->name),
        " has no bot to talk with: give it `bot = \"NAME\"` in scenario.toml"));
  }
  Ask({Channel::kDirector,
       agent,
       bot,
       {visitor, FirstName(name)},
       name,
       std::string(dialog::Truncate(talk.text(), kMaxLineBytes)),
       /*overheard=*/false,
       caller});
  return absl::OkStatus();
}

Routine Dialogs::Start(const Person& agent, const Entity& visitor,
                       const dialog::Bot& bot, absl::string_view opening) {
  for (const auto& listener : attention_.Listeners(visitor, kEarshotMetres)) {
    if (listener.partner != nullptr && listener.agent != &agent) {
      co_return absl::FailedPreconditionError(
          absl::StrCat(town_.names.Spell(visitor.name), " is talking to ",
                       town_.names.Spell(listener.agent->name)));
    }
  }
  Line line = {Channel::kAloud, &agent, &bot};
  line.visitor = Address(visitor, attention_.CompanyOf(visitor));
  line.display_name = visitor.display_name;
  line.text = Unaddressed(opening, agent, bot);
  Audience& audience = attention_.AudienceOf(agent);
  audience.EndPause();
  audience.Deliver({line.visitor, &bot},
                   opening.empty() ? Answer() : *Consult(line),
                   /*by_name=*/false, /*in_haste=*/false);
  co_return co_await audience.Attend();
}

// --- Answers ---

void Dialogs::Ask(Line line) {
  const std::string& name = line.agent->character->display_name;
  line.text = Unaddressed(line.text, *line.agent, *line.bot);
  // Its name calls it, as a click does, and asks for no note about it.
  const dialog::Writing& writing = line.bot->writing();
  if (line.bot->understands() && !rules_.phrases.touch.empty() &&
      absl::c_any_of(dialog::PartsOfName(name), [&](const std::string& part) {
        return Words(line.text, writing) == Words(part, writing);
      })) {
    line.text = rules_.phrases.touch;
  }
  if (LeaveToFeatures(line, /*was_missed=*/false)) return;
  // What may be meant for a friend goes to no server.
  if (patience_.meaning == absl::ZeroDuration() || line.overheard ||
      !line.bot->NeedsMeaning(SessionOf(line), line.text)) {
    return Put(std::move(line));
  }
  // It counts now, or a flood would all be sent before any of it was answered.
  if (line.channel != Channel::kDirector) CountAnswer(line.visitor.name);
  line.is_counted = true;
  town_.features.Notify(
      notice::VisitorMet{line.visitor.name, line.display_name});
  dialog::Prompt prompt =
      PromptForMeaning(population_.MindOf(*line.agent).actor(),
                       QuestionOf(line), line.display_name);
  Await(std::move(prompt), std::move(line), std::nullopt);
}

bool Dialogs::LeaveToFeatures(const Line& line, bool was_missed) {
  std::optional<Answer> answer =
      AskFeatures(population_.MindOf(*line.agent).actor(),
                  {line.visitor.name, line.display_name, line.text,
                   line.overheard ? VisitorLine::Address::kUnclear
                                  : VisitorLine::Address::kAgent,
                   line.channel == Channel::kDirector, was_missed});
  if (!answer) return false;
  town_.features.Notify(
      notice::VisitorMet{line.visitor.name, line.display_name});
  if (line.channel != Channel::kDirector && !was_missed) {
    CountAnswer(line.visitor.name);
  }
  Conclude(line, *std::move(answer));
  return true;
}

void Dialogs::Put(Line line) {
  std::optional<Answer> answer = Consult(line);
  if (!answer) return;
  if (line.channel != Channel::kDirector && !line.is_counted) {
    CountAnswer(line.visitor.name);
  }
  if (answer->is_default && LeaveToFeatures(line, /*was_missed=*/true)) return;
  if (!answer->is_default || patience_.words == absl::ZeroDuration()) {
    return Conclude(line, *std::move(answer));
  }
  dialog::Prompt prompt =
      PromptForWords(population_.MindOf(*line.agent).actor(), QuestionOf(line),
                     line.display_name, SessionOf(line));
  Await(std::move(prompt), std::move(line), std::move(answer));
}

Question Dialogs::QuestionOf(const Line& line) {
  return {line.visitor,
          *line.bot,
          line.text,
          attention_.AudienceOf(*line.agent).occupation(),
          line.overheard,
          line.completion.meaning,
          line.completion.offer};
}

dialog::Session& Dialogs::SessionOf(const Line& line) {
  return sessions_.Open(line.agent->name,
                        line.visitor.name)[rules_.NameOf(*line.bot)];
}

std::optional<Answer> Dialogs::Consult(const Line& line) {
  town_.features.Notify(
      notice::VisitorMet{line.visitor.name, line.display_name});
  Actor& actor = population_.MindOf(*line.agent).actor();
  std::optional<Answer> answer =
      Timed(town_.stopwatch, Stopwatch::Work::kReply, [&] {
        return Respond(actor, QuestionOf(line),
                       sessions_.Open(actor.person.name, line.visitor.name));
      });
  if (!answer) return answer;
  for (planner::GroundTask& goal : answer->goals) {
    if (actor.person.Assign(std::move(goal))) town_.Wake(actor.person.index);
  }
  return answer;
}

void Dialogs::Conclude(const Line& line, Answer answer) {
  if (answer.is_default) {
    questions_.Add(town_.names.Spell(line.visitor.name),
                   town_.names.Spell(line.agent->name), line.text,
                   NamesOfVisitors(town_, line.display_name));
  }
  if (answer.stops_plans && attention_.AudienceOf(*line.agent).has_plans()) {
    population_.MindOf(*line.agent).DropGoal("a visitor asked to stop");
    town_.Wake(line.agent->index);
  }
  if (line.channel != Channel::kAloud) {
    answer.SkipPlans(/*only_optional=*/false);
    return Write(line, answer);
  }
  // Either may have left while the reply was awaited.
  const Entity* visitor = town_.entities.Find(line.visitor.name);
  if (visitor == nullptr || town_.entities.Find(line.agent->name) == nullptr)
    return;
  for (auto& [index, audience] : attention_.audiences()) {
    audience.Dismiss(visitor->name);
  }
  attention_.AudienceOf(*line.agent)
      .Deliver({line.visitor, line.bot}, std::move(answer),
               /*by_name=*/!attention_.CompanyOf(*visitor).empty(),
               population_.MindOf(*line.agent).in_haste());
}

void Dialogs::Write(const Line& line, const Answer& answer) {
  if (line.channel == Channel::kDirector) {
    v1::TalkResponse response;
    const std::string aside =
        town_.features.Get<Asides>().Take(line.visitor.name);
    response.set_reply(absl::StrReplaceAll(
        absl::StrCat(answer.speech,
                     answer.speech.empty() || aside.empty() ? "" : " ", aside),
        {{"\n", " "}}));
    response.set_outcome(answer.is_default
                             ? v1::TalkResponse::OUTCOME_MISSED
                             : v1::TalkResponse::OUTCOME_ANSWERED);
    response.set_source(answer.source);
    return town_.outbox.Respond(line.caller,
                                absl::StatusOr<v1::TalkResponse>(response));
  }
  town_.features.Get<Replies>().Give({.agent = line.agent->name,
                                      .visitor = line.visitor.name,
                                      .text = answer.speech,
                                      .is_private = true});
}

// --- Replies that take time ---

void Dialogs::Await(dialog::Prompt prompt, Line line,
                    std::optional<Answer> miss) {
  const uint64_t id = ++town_.outbox.last_prompt;
  town_.outbox.prompts.push_back({id, std::move(prompt)});
  const absl::Duration deadline =
      town_.clock.now() + (miss ? patience_.words : patience_.meaning);
  town_.agenda.WakeBy(place_, deadline);
  pending_[id] = {std::move(line), std::move(miss), deadline};
}

void Dialogs::TakeReply(const input::LateReply& reply) {
  auto entry = pending_.extract(reply.prompt);
  if (!entry) return;
  auto& [line, miss, deadline] = entry.mapped();
  line.completion = reply.content;
  if (!miss) return Put(std::move(line));

  const auto& [words, offer, meaning] = reply.content;
  if (!words && !rules_.model.offers.contains(offer)) {
    return Conclude(line, *std::move(miss));
  }
  if (!words) {
    dialog::TakeBackMiss(SessionOf(line), line.text);
    return Conclude(line, *Consult(line));
  }
  Conclude(line, {.speech = dialog::ReplaceMiss(SessionOf(line), line.text,
                                                *words, line.visitor.called),
                  .source = "model"});
}

void Dialogs::GiveUpOnLateReplies() {
  std::vector<uint64_t> late;
  for (const auto& [id, pending] : pending_) {
    if (pending.deadline <= town_.clock.now()) {
      late.push_back(id);
    } else {
      town_.agenda.WakeBy(place_, pending.deadline);
    }
  }
  for (const uint64_t id : late) TakeReply({id});
}

// --- Floods ---

bool Dialogs::IsFlooding(Value visitor) const {
  const auto found = limits_.find(visitor);
  return found != limits_.end() && !found->second.Allows(town_.clock.now());
}

void Dialogs::CountAnswer(Value visitor) {
  const absl::Duration now = town_.clock.now();
  std::erase_if(limits_,
                [&](const auto& entry) { return entry.second.IsRested(now); });
  limits_.try_emplace(visitor, kAnswerInterval, kBurst)
      .first->second.Count(now);
}

// --- Keeping and forgetting ---

void Dialogs::OnNotice(const Notice& notice) {
  std::map<int, Audience>& audiences = attention_.audiences();
  if (const auto* reply = std::get_if<input::LateReply>(&notice)) {
    TakeReply(*reply);
  } else if (const auto* away = std::get_if<notice::CalledAway>(&notice)) {
    const auto found =
        audiences.find(population_.people().Find(away->agent)->index);
    if (found != audiences.end()) found->second.Excuse(away->motive);
  } else if (const auto* gone = std::get_if<notice::AgentRemoved>(&notice)) {
    audiences.erase(population_.people().Find(gone->agent)->index);
    Drop([&](Value agent, Value) { return agent == gone->agent; });
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    for (auto& [index, audience] : audiences) audience.Forget(*forget);
    Drop([&](Value, Value visitor) { return forget->Covers(visitor); });
    questions_.DropIf([&](const std::string& visitor) {
      return forget->Covers(town_.names.Find(visitor));
    });
  } else if (std::holds_alternative<notice::Closing>(notice)) {
    while (!pending_.empty()) TakeReply({pending_.begin()->first});
    town_.features.Get<Replies>().FinishAll();
  }
}

void Dialogs::Drop(
    absl::FunctionRef<bool(Value agent, Value visitor)> is_over) {
  sessions_.CloseIf(is_over);
  std::erase_if(pending_, [&](const auto& entry) {
    const Line& line = entry.second.line;
    if (!is_over(line.agent->name, line.visitor.name)) return false;
    if (line.channel == Channel::kDirector) {
      town_.outbox.Respond(
          line.caller, absl::AbortedError("the agent or the visitor is gone"));
    }
    return true;
  });
}

void Dialogs::Describe(Value /*agent*/,
                       google::protobuf::Message& answer) const {
  if (auto* list =
          dynamic_cast<v1::ListUnansweredQuestionsResponse*>(&answer)) {
    for (auto& question : questions_.List())
      *list->add_questions() = std::move(question);
  }
}

void Dialogs::Save(SavedRegion& saved) const {
  sessions_.Save(town_.names, population_.people(), saved.records);
  questions_.Save(saved.records);
}

bool Dialogs::Restore(const RecordKey& key, const Record& record) {
  if (key.kind == "question") {
    questions_.Restore(key, record);
    return true;
  }
  if (key.kind != "dialog" || !rules_.bots.contains(key.name)) return false;
  sessions_.Restore(town_.names, key, record);
  return true;
}

}  // namespace agora::agents

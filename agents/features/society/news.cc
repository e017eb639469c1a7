#include "agents/features/society/news.h"

#include <map>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/person/requests.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/space/messages.h"
#include "base/status_macros.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

// The parameters in the name of an event.
absl::InlinedVector<absl::string_view, 4> ParametersOf(absl::string_view name) {
  name.remove_prefix(std::min(name.size(), name.find('(')));
  return absl::StrSplit(name, absl::ByAnyChar("(,)"), absl::SkipEmpty());
}

}  // namespace

News::News(RegionState& town, Population& population, Memories& memories)
    : town_(town),
      population_(population),
      people_(population.people()),
      memories_(memories),
      rules_(town.scenario->settings.Get<SocietyRules>()) {
  for (const NewsKind& kind : rules_.news) {
    if (!kind.major.empty())
      kinds_by_major_[absl::AsciiStrToLower(kind.major)].push_back(&kind);
    if (!kind.known_to) continue;
    timers_.push_back(
        {kind, {kind.schedule, town.scenario->calendar, town.clock, {}}});
  }
  town.features.AddListener(*this);
  town.Wake(place_);
}

// --- From events ---

Happening News::Begin(const NewsKind& kind, uint64_t id) const {
  return {.id = id,
          .kind = &kind,
          .time = town_.clock.now(),
          .day = town_.clock.day()};
}

void News::OnEvent(const v1::Event& event) {
  if (event.about() != 0 && events::kSaid == event.kind())
    return Overhear(event);
  const absl::string_view name = event.name();
  const absl::string_view major = name.substr(0, name.find('('));
  if (events::kDeed == event.kind()) {
    const NewsKind* kind = FindNamed(rules_.news, town_.names.Find(major));
    if (kind == nullptr) return;
    Happening what = Begin(*kind, event.id());
    const auto people = ParametersOf(name);
    what.who = town_.names.Find(people[0]);
    if (people.size() > 1) what.whom = town_.names.Find(people[1]);
    return Happen(std::move(what), FromMessage(event.position()));
  }

  const auto kinds = kinds_by_major_.find(absl::AsciiStrToLower(major));
  if (kinds == kinds_by_major_.end()) return;
  std::vector<Happening> happened;
  for (const NewsKind* kind : kinds->second) {
    if (auto what = Match(*kind, event)) happened.push_back(*std::move(what));
  }
  // One event is one happening: a later kind is a more special one.
  if (!happened.empty())
    Happen(std::move(happened.back()), FromMessage(event.position()));
}

std::optional<Happening> News::Match(const NewsKind& kind,
                                     const v1::Event& event) const {
  if (event.kind() != kind.event_kind) return std::nullopt;
  const Person* agent = people_.Find(event.agent());
  const auto parameters = ParametersOf(event.name());
  if (agent == nullptr || parameters.size() != kind.parameters.size())
    return std::nullopt;

  Happening what = Begin(kind, event.id());
  for (size_t i = 0; i < parameters.size(); ++i) {
    const auto& [variable, constant] = kind.parameters[i];
    Value value = ReadValue(town_, "", parameters[i]).value_or(Value());
    // `jug-17` may be gone when it is spoken of.
    const Entity* thing = town_.entities.Find(value);
    const Value sort = thing == nullptr ? value : thing->kind;
    if (variable.empty() && constant != value && constant != sort)
      return std::nullopt;
    if (thing != nullptr && thing->portable) value = sort;
    if (variable == "who") what.who = value;
    if (variable == "whom") what.whom = value;
    what.details.push_back(value);
  }
  if (what.who.is_none()) what.who = agent->name;
  if (what.whom.is_none() && what.who != agent->name) what.whom = agent->name;
  absl::string_view receiver = event.reason();
  if (what.whom.is_none() && events::kMessage == event.kind() &&
      absl::ConsumePrefix(&receiver, "to ")) {
    what.whom = town_.names.Find(receiver);
  }
  if (!kind.schedule.when.is_given()) return what;
  Blanks blanks = what.AsBlanks();
  if (!Holds(population_.MindOf(*agent).actor(), kind.schedule.when, blanks))
    return std::nullopt;
  return what;
}

// False if it could not be forgotten with one visitor, or lacks their name.
bool News::NameVisitor(Happening& what) const {
  std::vector<Value> values = what.details;
  values.insert(values.end(), {what.who, what.whom});
  for (const Value value : values) {
    if (!town_.IsVisitor(value) || value == what.visitor) continue;
    if (!what.visitor.is_none()) return false;
    const Entity* visitor = town_.entities.Find(value);
    if (visitor == nullptr && last_met_.visitor != value) return false;
    what.visitor = value;
    what.visitor_name = std::string(absl::StripSuffix(
        visitor == nullptr ? last_met_.display_name : visitor->display_name,
        " Resident"));
  }
  return true;
}

std::vector<const Person*> News::AwakeNear(Vec3 position, double metres) const {
  std::vector<const Person*> near;
  for (const Entity* avatar : town_.entities.AvatarsNear(position, metres)) {
    const Person* person = people_.Find(avatar->name);
    if (person != nullptr && !people_.IsAsleep(*person)) near.push_back(person);
  }
  return near;
}

void News::Happen(Happening what, Vec3 position) {
  if (!NameVisitor(what)) return;
  const auto shared = std::make_shared<const Happening>(std::move(what));
  for (const Value name : {shared->who, shared->whom}) {
    const Entity* avatar = town_.entities.Find(name);
    const Person* person = people_.Find(name);
    if (person != nullptr && avatar != nullptr &&
        Distance(avatar->position, position) <= Speech::kRangeMetres) {
      memories_.Learn(*person, shared);
    }
  }
  if (shared->kind->interest == 0) return;
  for (const Person* witness : AwakeNear(position, rules_.notice_metres)) {
    memories_.Learn(*witness, shared);
  }
}

void News::Overhear(const v1::Event& line) {
  const Value teller = town_.names.Find(line.agent());
  const Knowledge* known = memories_.Find(teller, line.about());
  if (known == nullptr || known->what->kind->interest == 0) return;
  const std::shared_ptr<const Happening> what = known->what;
  for (const Person* hearer :
       AwakeNear(FromMessage(line.position()), rules_.talk.metres)) {
    if (hearer->name != teller) memories_.Learn(*hearer, what, teller);
  }
}

// --- From outside ---

uint64_t News::Bring(const NewsKind& kind, std::vector<const Person*> knowers,
                     std::string text) {
  const Person& first = *knowers.front();
  Happening what = Begin(kind, /*id=*/0);
  what.text = std::move(text);
  for (const auto& [subject, name] :
       {std::pair(&what.who, kind.who), {&what.whom, kind.whom}}) {
    if (!name.is_none())
      *subject = people_.NameInDistrict(name, first.district);
    if (const Person* person = people_.Find(*subject))
      knowers.push_back(person);
  }
  v1::Event& event = town_.Emit(first.name, events::kNews, what.Name(town_));
  event.set_text(what.Plainly(town_));
  what.id = event.id();
  const auto shared = std::make_shared<const Happening>(std::move(what));
  for (const Person* person : knowers) memories_.Learn(*person, shared);
  return shared->id;
}

void News::BringToEachDistrict(const NewsKind& kind) {
  std::map<int, std::vector<const Person*>> knowers;
  for (const Person& person : people_.all()) {
    if (kind.known_to->Has(*person.character))
      knowers[person.district].push_back(&person);
  }
  for (auto& [district, people] : knowers) {
    // It does not come again while it is still news.
    const auto is_current = [&](const Knowledge& known) {
      return known.what->kind == &kind && known.what->WorthAt(town_.clock) > 0;
    };
    if (district <= population_.whole_districts() &&
        absl::c_none_of(memories_.Of(people.front()->name), is_current) &&
        Holds(population_.MindOf(*people.front()).actor(),
              kind.schedule.when)) {
      Bring(kind, std::move(people));
    }
  }
}

void News::TakeTurn() {
  for (Timer& timer : timers_) {
    const bool is_first = timer.kind.schedule.minutes.empty() &&
                          !std::exchange(timer.has_come, true);
    if (is_first || timer.timetable.Take()) BringToEachDistrict(timer.kind);
    town_.agenda.WakeBy(place_, timer.timetable.NextTurn());
  }
}

absl::StatusOr<v1::TellNewsResponse> News::Tell(
    const v1::TellNewsRequest& request) {
  ASSIGN_OR_RETURN(const Person* person,
                   ReadAgent(people_, "agent", request.agent()));
  if (request.text().size() > kMaxTextBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("text: expected at most ", kMaxTextBytes, " bytes"));
  }
  std::string text = dialog::Tidy(request.text());
  if (text.empty() == request.news().empty()) {
    return absl::InvalidArgumentError("text: expected either this or `news`");
  }
  const NewsKind* kind =
      text.empty() ? FindNamed(rules_.news, town_.names.Find(request.news()))
                   : rules_.news.data();
  if (kind == nullptr ||
      (text.empty() && (kind->tell.empty() || !kind->major.empty()))) {
    return absl::NotFoundError(absl::StrCat(
        "news: expected one of the scenario's [news] that has a `tell` and no "
        "`event`",
        kind != nullptr ? ""
                        : DidYouMean(request.news().substr(0, kMaxTextBytes),
                                     NamesOf(rules_.news, *town_.scenario))));
  }
  v1::TellNewsResponse response;
  response.set_about(Bring(*kind, {person}, std::move(text)));
  return response;
}

bool News::Handle(const input::Request& request) {
  const auto* tell = request.As<v1::TellNewsRequest>();
  if (tell != nullptr) town_.outbox.Respond(request.caller, Tell(*tell));
  return tell != nullptr;
}

// --- Keeping ---

void News::OnNotice(const Notice& notice) {
  if (const auto* met = std::get_if<notice::VisitorMet>(&notice)) {
    last_met_ = *met;
  } else if (std::holds_alternative<notice::Forgetting>(notice)) {
    last_met_ = {};
  } else if (std::holds_alternative<notice::ClockSet>(notice)) {
    town_.Wake(place_);
  } else if (std::holds_alternative<notice::FreshVisit>(notice)) {
    for (Timer& timer : timers_) timer.has_come = false;
    town_.Wake(place_);
  }
}

void News::Save(SavedRegion& saved) const {
  for (const Timer& timer : timers_) {
    const RecordKey key = {.kind = "news_times",
                           .name = town_.names.Spell(timer.kind.name)};
    timer.timetable.Save(key, saved.records);
    if (timer.has_come) saved.records[key].fields["has_come"] = 1.0;
  }
}

bool News::Restore(const RecordKey& key, const Record& record) {
  if (key.kind != "news_times") return false;
  for (Timer& timer : timers_) {
    if (timer.kind.name != town_.names.Find(key.name)) continue;
    timer.timetable.Restore(record);
    timer.has_come = record.Get<double>("has_come") != 0;
  }
  return true;
}

}  // namespace agora::agents

// Keeps a visitor's distress and personal details from every bot and mind,
// answers them out of character, and lists them for the director.

#include <deque>
#include <filesystem>
#include <map>
#include <ranges>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "agents/mind/feature_spec.h"
#include "agents/person/requests.h"
#include "agents/scenario/file_in.h"
#include "agents/space/body_rules.h"
#include "agora/v1/director.pb.h"
#include "base/files.h"
#include "base/rate_limit.h"
#include "base/stable_hash.h"
#include "dialog/concerns/screen.h"
#include "dialog/text/names.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

using dialog::Screen;

class Concerns : public Feature {
 public:
  Concerns(RegionState& town, Population& population)
      : town_(town),
        population_(population),
        screen_(town.scenario->settings.Get<Screen>()) {}

  bool Intercept(const v1::Observation& seen) override {
    const v1::InstantMessage& message = seen.instant_message();
    const Entity* visitor = town_.entities.FindVisitor(
        seen.has_chat() ? seen.chat().speaker_id() : message.sender_id());
    if (visitor == nullptr) return false;
    const std::string& line =
        seen.has_chat() ? seen.chat().text() : message.text();
    const Screen::Finding finding = Check(line, visitor->id);
    if (finding.reply.empty()) return false;

    const Entity* receiver = town_.entities.FindById(message.receiver_id());
    const Person* agent = NearestTo(receiver != nullptr ? *receiver : *visitor);
    Add({visitor->name, visitor->display_name}, agent, line, finding);
    if (agent != nullptr) Answer(*agent, *visitor, finding.reply);
    return true;
  }

  void Observe(const v1::Observation& seen) override {
    if (!seen.has_missed_line()) return;
    const v1::MissedLine& missed = seen.missed_line();
    const std::string& line = missed.text();
    const Screen::Finding finding = Check(line, missed.speaker_id());
    if (finding.reply.empty()) return;

    const Entity* visitor = town_.entities.FindVisitor(missed.speaker_id());
    const Person* agent = visitor != nullptr ? NearestTo(*visitor) : nullptr;
    Add(Who(missed.display_name(), missed.speaker_id()), agent, line, finding);
    if (agent != nullptr) Answer(*agent, *visitor, finding.reply);
  }

  bool Handle(const input::Request& request) override {
    const auto* talk = request.As<v1::TalkRequest>();
    if (talk == nullptr || talk->visitor().empty()) return false;
    const Person* agent = population_.people().Find(talk->agent());
    const std::string& line = talk->text();
    const Screen::Finding finding =
        Check(line, talk->visitor_id().empty() ? talk->visitor()
                                               : talk->visitor_id());
    if (agent == nullptr || finding.reply.empty()) return false;

    Add(Who(talk->visitor(), talk->visitor_id()), agent, line, finding);
    v1::TalkResponse response;
    response.set_reply(finding.reply);
    response.set_outcome(v1::TalkResponse::OUTCOME_CONCERN);
    town_.outbox.Respond(request.caller,
                         absl::StatusOr<v1::TalkResponse>(response));
    return true;
  }

  void OnNotice(const Notice& notice) override {
    if (const auto* date = std::get_if<input::Date>(&notice)) {
      date_ = absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", date->now,
                               absl::UTCTimeZone());
      for (auto& [number, entry] : entries_) {
        if (entry.concern.time().empty()) entry.concern.set_time(date_);
      }
    } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
      std::erase_if(entries_, [&](const auto& item) {
        return forget->Covers(item.second.visitor);
      });
    }
  }

  void Describe(Value /*agent*/,
                google::protobuf::Message& answer) const override {
    auto* list = dynamic_cast<v1::ListConcernsResponse*>(&answer);
    if (list == nullptr) return;
    for (const auto& [number, entry] : std::views::reverse(entries_)) {
      v1::Concern& concern = *list->add_concerns() = entry.concern;
      if (concern.time().empty()) concern.set_time(date_);
    }
  }

  void Save(SavedRegion& saved) const override {
    for (const auto& [number, entry] : entries_) {
      const v1::Concern& concern = entry.concern;
      saved
          .records[{.kind = "concern",
                    .visitor = town_.names.Spell(entry.visitor),
                    .name = absl::StrCat(number)}]
          .fields = {{"display_name", concern.visitor()},
                     {"kind", static_cast<double>(concern.kind())},
                     {"text", concern.text()},
                     {"agent", concern.agent()},
                     {"time", concern.time()},
                     {"left_out", static_cast<double>(concern.left_out())}};
    }
  }

  bool Restore(const RecordKey& key, const Record& record) override {
    int number = 0;
    if (key.kind != "concern" || !absl::SimpleAtoi(key.name, &number)) {
      return false;
    }
    auto& [visitor, concern] = entries_[number];
    visitor = town_.names.Find(key.visitor);
    concern.set_visitor(record.Get<std::string>("display_name"));
    concern.set_kind(
        static_cast<v1::Concern::Kind>(record.Get<double>("kind")));
    concern.set_text(record.Get<std::string>("text"));
    concern.set_agent(record.Get<std::string>("agent"));
    concern.set_time(record.Get<std::string>("time"));
    concern.set_left_out(static_cast<int>(record.Get<double>("left_out")));
    return true;
  }

 private:
  // More than any bot or mind is given of a line.
  static constexpr size_t kMaxBytesRead = 4096;
  // One visitor cannot crowd out the others, nor details anyone's distress.
  static constexpr size_t kMaxEntries = 1000;
  static constexpr size_t kMaxAlike = 20;

  struct Entry {
    Value visitor;
    v1::Concern concern;
  };

  notice::VisitorMet Who(absl::string_view display_name,
                         absl::string_view id) const {
    const std::string name(dialog::Truncate(display_name, Quotes::kMaxBytes));
    return {ReadVisitor(town_, name, id), name};
  }

  // In a class every line has an agent's name, which would only blur the rest.
  absl::string_view Unaddressed(absl::string_view line) const {
    for (const Person& person : population_.people().all()) {
      line = dialog::WithoutAddress(line, person.character->display_name,
                                    dialog::Comma::kOptional);
    }
    return line;
  }

  // A class's accounts are often called like `Pupil07`, and so are passwords.
  std::string WithoutNumberedNames(absl::string_view line) const {
    std::vector<absl::string_view> tokens = absl::StrSplit(line, ' ');
    std::erase_if(tokens, [&](absl::string_view token) {
      return absl::c_any_of(token, absl::ascii_isdigit) &&
             absl::c_any_of(token, absl::ascii_isalpha) &&
             absl::c_any_of(town_.entities.visitors(), [&](const Entity* one) {
               return dialog::Words(one->display_name)
                   .Contains(dialog::Words(token));
             });
    });
    return absl::StrJoin(tokens, " ");
  }

  Screen::Finding Check(absl::string_view line, absl::string_view speaker) {
    line = dialog::Truncate(line, kMaxBytesRead);
    const uint64_t key = StableHash(speaker);
    Screen::Finding finding =
        screen_.Check(WithoutNumberedNames(Unaddressed(line)),
                      /*is_announced=*/std::erase(announcers_, key) > 0);
    if (finding.announces_detail) announcers_.push_back(key);
    if (announcers_.size() > kMaxEntries) announcers_.pop_front();
    return finding;
  }

  // Null if no agent has a body.
  const Person* NearestTo(const Entity& place) const {
    const Person* nearest = nullptr;
    double least = 0;
    for (const Person& person : population_.people().all()) {
      const Entity* avatar = town_.entities.Find(person.name);
      if (avatar == nullptr) continue;
      const double metres = Distance(avatar->position, place.position);
      if (nearest != nullptr && metres >= least) continue;
      nearest = &person;
      least = metres;
    }
    return nearest;
  }

  void Add(const notice::VisitorMet& who, const Person* agent,
           absl::string_view line, const Screen::Finding& finding) {
    town_.features.Notify(who);
    const int number = entries_.empty() ? 1 : entries_.rbegin()->first + 1;
    auto& [visitor, concern] = entries_[number];
    visitor = who.visitor;
    concern.set_visitor(who.display_name);
    concern.set_kind(finding.is_distress ? v1::Concern::KIND_DISTRESS
                                         : v1::Concern::KIND_PERSONAL_DETAIL);
    // The pupils' page puts this before what they typed.
    for (const Person& person : population_.people().all()) {
      const std::string address =
          dialog::FirstName(person.character->display_name) + ", ";
      if (!absl::ConsumePrefix(&line, address)) continue;
      agent = &person;
      break;
    }
    if (!finding.has_detail) {
      concern.set_text(dialog::Tidy(dialog::Truncate(line, kChatLineBytes)));
    }
    if (agent != nullptr) concern.set_agent(town_.names.Spell(agent->name));
    Thin(visitor, concern.kind());
    if (entries_.size() <= kMaxEntries) return;
    const auto detail = absl::c_find_if(entries_, [](const auto& item) {
      return item.second.concern.kind() == v1::Concern::KIND_PERSONAL_DETAIL;
    });
    entries_.erase(detail != entries_.end() ? detail : entries_.begin());
  }

  // One from the middle makes way, since the first lines say how it began.
  void Thin(Value visitor, v1::Concern::Kind kind) {
    std::vector<int> alike;
    for (const auto& [number, entry] : entries_) {
      if (entry.visitor == visitor && entry.concern.kind() == kind) {
        alike.push_back(number);
      }
    }
    if (alike.size() <= kMaxAlike) return;
    const int middle = alike[kMaxAlike / 2];
    entries_[alike[(kMaxAlike / 2) + 1]].concern.set_left_out(
        entries_[middle].concern.left_out() + 1);
    entries_.erase(middle);
  }

  void Answer(const Person& agent, const Entity& visitor,
              const std::string& reply) {
    const Actor& actor = population_.MindOf(agent).actor();
    if (town_.commands.Can(v1::CAPABILITY_TELL)) {
      actor.Write(visitor, reply);
    } else if (aloud_.Allows(town_.clock.now())) {
      aloud_.Count(town_.clock.now());
      actor.Say(reply, v1::VOLUME_UNSPECIFIED);
    }
  }

  RegionState& town_;
  Population& population_;
  const Screen& screen_;
  // By a number that rises with each.
  std::map<int, Entry> entries_;
  std::string date_;
  // The hashes of those whose last line announced a detail.
  std::deque<uint64_t> announcers_;
  RateLimit aloud_{absl::Seconds(2), /*burst=*/8};
};

void ReadConcerns(const Loading& loading) {
  auto& screen = loading.scenario.settings.Add<Screen>();
  const std::filesystem::path path = FileIn(loading.folder, "concerns.toml");
  if (!IsPresent(path)) return;
  const absl::StatusOr<TomlFile> file = TomlFile::Read(path);
  if (file.ok()) screen.Read(file->root());
  loading.mistakes.Add(file.ok() ? file->Finish() : file.status());
}

}  // namespace

FeatureSpec ConcernsFeature() {
  return {.read = ReadConcerns,
          .add =
              [](RegionState& town, Population& population,
                 const SimulationOptions&) {
                town.features.Add<Concerns>(town, population);
              },
          .files = {"concerns.toml"}};
}

}  // namespace agora::agents

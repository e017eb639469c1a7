// The answers that a director has given to visitors' questions. They are saved
// with the region, so the scenario's folder need not be writable.

#ifndef AGORA_AGENTS_FEATURES_VISITORS_TEACHERS_NOTES_H_
#define AGORA_AGENTS_FEATURES_VISITORS_TEACHERS_NOTES_H_

#include <map>
#include <string>
#include <vector>

#include "agents/scenario/visitor_language.h"
#include "agents/world/region_state.h"

namespace agora::agents {

class TeachersNotes : public Feature {
 public:
  explicit TeachersNotes(RegionState& town)
      : town_(town), words_(town.scenario->settings.Get<VisitorLanguage>()) {}

  // The question itself comes before the bot, and one that is only like it
  // after the bot has missed.
  void Hear(VisitorLine& line) override;
  bool Handle(const input::Request& request) override;
  // Also takes the questions that it answers off the list of unanswered ones.
  void Describe(Value agent, google::protobuf::Message& answer) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  using Words = std::vector<dialog::Language::Word>;

  struct Note {
    std::string question;
    std::string answer;
    Words words;
  };

  Words WordsOf(absl::string_view question) const;
  absl::Status Set(absl::string_view question, absl::string_view answer);
  // The note whose question is most like the line, if at least so like it.
  const Note* Find(absl::string_view line, double likeness) const;

  RegionState& town_;
  const VisitorLanguage& words_;
  // By the words of the question.
  std::map<std::string, Note> notes_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_VISITORS_TEACHERS_NOTES_H_

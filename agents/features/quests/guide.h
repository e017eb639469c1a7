// Takes one visitor through their quests: what each thing that they do counts
// for, and what they are told of it.

#ifndef AGORA_AGENTS_FEATURES_QUESTS_GUIDE_H_
#define AGORA_AGENTS_FEATURES_QUESTS_GUIDE_H_

#include <cstddef>
#include <list>
#include <string>
#include <vector>

#include "agents/features/quests/attempt.h"
#include "agents/mind/feature_spec.h"
#include "agents/world/visitor_line.h"
#include "agora/v1/progress.pb.h"

namespace agora::agents {

class QuestGuide {
 public:
  QuestGuide(RegionState& town, const People& people, Value visitor);

  // The one that they last worked at comes first.
  std::list<Attempt>& attempts() { return attempts_; }
  const std::list<Attempt>& attempts() const { return attempts_; }
  bool is_busy() const;

  void Hear(VisitorLine& line);
  void Click(const Entity& thing);
  void Note(const notice::BagChanged& change);
  void Note(const notice::RolePlayed& played);
  // They have been in the region for so much longer, and are now at `position`.
  void Watch(Vec3 position, absl::Duration passed);
  // They are told their tasks again when they are back.
  void Leave();

  void Describe(v1::VisitorProgress& progress) const;

  // For the teacher's list, once they have left.
  std::string display_name;

 private:
  struct Place {
    const QuestStep& step() const { return attempt->quest->steps[index]; }
    Attempt::Step& state() const { return attempt->steps[index]; }

    Attempt* attempt;
    size_t index;
  };

  // --- Who and what ---
  bool Is(Value name, const Cited& cited) const;
  bool IsTarget(Value name, const QuestStep& step) const;
  // Within so many metres of the rim of an object, or in a location.
  bool IsAtTarget(Vec3 position, const QuestStep& step, double metres) const;
  // One of the cast who gives the quest.
  Value GiverOf(const Quest& quest) const;
  std::vector<Place> OpenPlaces();
  v1::VisitorProgress Belongings() const;
  bool Has(Value good) const;

  // --- Lines. Each that returns true has dealt with the line. ---
  bool TakeAnswer(const VisitorLine& line, const Place& place);
  bool TakeTalk(const VisitorLine& line, const Place& place);
  // For a quest, a hint or the score.
  void TakeRequest(VisitorLine& line, bool was_invited);
  // The first that they have not begun, of this agent's or of anyone's.
  const Quest* NewQuest(Value giver) const;
  void OfferQuest(VisitorLine& line);
  void Hint(VisitorLine& line);
  void TellScores(VisitorLine& line) const;

  // --- Moving on. `speaker` is who says so, and none for the giver. ---
  void Start(const Quest& quest, Value speaker);
  void Advance(Attempt& attempt, Value speaker);
  void Complete(const Place& place, Value speaker);
  void TellTasks(Attempt& attempt, Value speaker);
  void Finish(Attempt& attempt, Value speaker);
  // What they lack for the step, so that no spending can end a quest.
  void MakeUpLoss(const Place& place, Value speaker);
  void Give(const Reward& reward) const;

  std::vector<std::string> Choices(const QuestStep& step) const;
  std::string QuestionOf(const QuestStep& step) const;
  void Tell(const Quest& quest, Value speaker, std::string text) const;

  RegionState& town_;
  const People& people_;
  const QuestBook& book_;
  const VisitorLanguage& words_;
  const Value visitor_;
  std::list<Attempt> attempts_;
  // Who has just asked whether they will help.
  Value inviter_;
  // Before this they call for no scene.
  absl::Duration next_call_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_QUESTS_GUIDE_H_

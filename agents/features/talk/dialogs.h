// Conversations between a region's agents and its visitors (docs/dialog.md).
//
// However a line arrives, Ask() puts it to the bot and Conclude() notes and
// delivers the answer: in the same step, or once a model has given the line's
// meaning or worded what the bot missed.

#ifndef AGORA_AGENTS_FEATURES_TALK_DIALOGS_H_
#define AGORA_AGENTS_FEATURES_TALK_DIALOGS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "agents/features/talk/attention.h"
#include "agents/features/talk/questions.h"
#include "agents/world/options.h"
#include "agora/v1/director.pb.h"
#include "base/rate_limit.h"

namespace agora::agents {

class Dialogs : public Feature {
 public:
  Dialogs(RegionState& town, Population& population, Patience patience);

  // A talk that the agent starts with a visitor in earshot. Unless `opening` is
  // empty, the bot first answers it as if they had said it. Fails if they are
  // talking to another agent.
  Routine Start(const Person& agent, const Entity& visitor,
                const dialog::Bot& bot, absl::string_view opening);

  void Observe(const v1::Observation& seen) override;
  void OnNotice(const Notice& notice) override;
  bool Handle(const input::Request& request) override;
  void Describe(Value agent, google::protobuf::Message& answer) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  // Only for an answer that is said aloud does the agent stop and run plans.
  enum class Channel : uint8_t { kAloud, kMessage, kDirector };

  struct Line {
    Channel channel;
    const Person* agent;
    const dialog::Bot* bot;
    Visitor visitor;
    std::string display_name;
    std::string text;
    bool overheard = false;
    // For the director, the request's.
    uint64_t caller = 0;
    // What a model has made of it so far.
    dialog::Completion completion;
    bool is_counted = false;
  };

  // A line that awaits a reply, with the bot's miss once it has been asked.
  struct Pending {
    Line line;
    std::optional<Answer> miss;
    absl::Duration deadline;
  };

  void Hear(const v1::Chat& chat);
  // A line that no agent is to answer may still be a plea for a hint.
  void Overhear(const Entity& visitor, absl::string_view text);
  // The visitor has written to the NPC with this id, or clicked on it.
  void Approach(const std::string& visitor_id, const std::string& npc_id,
                absl::string_view text, bool is_click);
  absl::Status Talk(const v1::TalkRequest& talk, uint64_t caller);

  void Ask(Line line);
  // Returns whether one of them has answered.
  bool LeaveToFeatures(const Line& line, bool was_missed);
  void Put(Line line);
  Question QuestionOf(const Line& line);
  dialog::Session& SessionOf(const Line& line);
  std::optional<Answer> Consult(const Line& line);
  void Conclude(const Line& line, Answer answer);
  void Write(const Line& line, const Answer& answer);

  void Await(dialog::Prompt prompt, Line line, std::optional<Answer> miss);
  void TakeReply(const input::LateReply& reply);
  void GiveUpOnLateReplies();
  void Drop(absl::FunctionRef<bool(Value agent, Value visitor)> is_over);

  bool IsFlooding(Value visitor) const;
  void CountAnswer(Value visitor);

  RegionState& town_;
  Population& population_;
  const TalkRules& rules_;
  const Patience patience_;
  const int place_ = town_.agenda.Add([this] { GiveUpOnLateReplies(); });
  Attention attention_{town_, population_};
  Sessions sessions_;
  Questions questions_;
  // By the id of the prompt.
  std::map<uint64_t, Pending> pending_;
  // By visitor.
  std::map<Value, RateLimit> limits_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_DIALOGS_H_

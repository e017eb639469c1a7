// Which of the things that an agent wants comes first, and which may interrupt
// which (section 3.1 of the Virtual Agora paper).

#ifndef AGORA_AGENTS_MIND_MOTIVES_H_
#define AGORA_AGENTS_MIND_MOTIVES_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/time/time.h"
#include "agents/mind/motive_source.h"

namespace agora::agents {

struct Motive {
  bool is_need() const { return source == nullptr; }

  MotiveSource* source = nullptr;
  // Among the needs, or among the sources.
  int index = 0;
  // For a need: how severe it was when the agent turned to it.
  Severity severity = Severity::kComfortable;
};

// By priority.
using MotiveSources = std::vector<std::unique_ptr<MotiveSource>>;

// Its arguments must outlive it.
class Motives {
 public:
  Motives(const Actor& actor, const MotiveSources& sources);

  // What to turn to now, if anything.
  std::optional<Motive> Choose() const;

  // When Choose() will next have an answer, as things stand.
  absl::Duration NextChoice() const;

  // Where a motive stands, for those who ask why.
  struct Standing {
    Motive motive;
    // When it will call, as things stand; infinite if never.
    absl::Duration due;
    // It is put off until then because its goal failed.
    bool has_failed = false;
  };

  // Of every need, and of each other motive that the agent has: those that call
  // now in the order in which they would be chosen, then the rest as they fall
  // due.
  std::vector<Standing> Standings() const;

  struct Interruption {
    // Infinite if there will be none, as things stand.
    absl::Duration time = absl::InfiniteDuration();
    Motive by;
  };

  // The first motive that will not wait for the end of `current`. Only a need
  // that is more severe than `current` was can take over from another of its
  // level, so that no two take turns; or a critical one, once `current` is
  // bearable again.
  Interruption NextInterruption(const Motive& current) const;

  // What came of a motive's goal. One that failed is put off for a time that
  // doubles with each failure; one that was interrupted is taken up again.
  void Succeeded(const Motive& motive);
  void Failed(const Motive& motive);
  void Interrupted(const Motive& motive);

  // A need has no plan for now. For a minute it interrupts nothing, though it
  // is still chosen between goals.
  void Hopeless(const Motive& motive);

 private:
  struct Record {
    absl::Duration not_before;
    absl::Duration hopeless_until;
    uint8_t failures = 0;
    bool unfinished = false;
  };

  // When a need will next cut the goal short, and what that was worked out
  // from.
  struct Forecast {
    Interruption next = {.time = -absl::InfiniteDuration()};
    uint32_t body_revision = 0;
    int clock_revision = 0;
  };

  Interruption NextNeed(const Motive& current) const;
  size_t IndexOf(const Motive& motive) const;
  Record RecordOf(const Motive& motive) const;
  Record& EditRecord(const Motive& motive);
  // When the motive will call, whatever else does.
  absl::Duration WhenDue(const Motive& of_source) const;
  absl::Duration WhenDue(int need, Severity severity) const;
  // Zero if it is no longer urgent.
  absl::Duration WhenBearable(int need) const;
  std::optional<Motive> FirstNeed() const;
  Motive MotiveOf(int need) const;
  Motive OfSource(size_t index) const {
    return {sources_[index].get(), static_cast<int>(index)};
  }

  const Actor& actor_;
  const MotiveSources& sources_;
  const Scenario& scenario_;
  const Person& person_;
  const Clock& clock_;
  // One for each need, then one for each source; as far as any is set.
  std::vector<Record> records_;
  // Dropped with each change to a record, which the end of every goal makes.
  mutable Forecast forecast_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_MOTIVES_H_

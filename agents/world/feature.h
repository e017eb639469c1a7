// A part of a region's life that owns its state. It observes, takes requests,
// saves, restores and forgets through this one interface, so none of these can
// pass it by (docs/extending.md). To be woken, it takes a place on the agenda.

#ifndef AGORA_AGENTS_WORLD_FEATURE_H_
#define AGORA_AGENTS_WORLD_FEATURE_H_

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/time/time.h"
#include "agents/world/inputs.h"
#include "agents/world/saved_region.h"
#include "agora/v1/agent.pb.h"
#include "planner/value.h"

namespace agora::agents {

using planner::Value;

struct VisitorLine;

// What one part tells all the others, with no need to know them.
namespace notice {

// Not sent for the cast, which is there before any feature.
struct AgentAdded {
  Value agent;
};
// Its routines have been halted, and it can still be found.
struct AgentRemoved {
  Value agent;
};
// The agent's goal is about to be interrupted for `motive`.
struct CalledAway {
  Value agent;
  Value motive;
};
// After the snapshot.
struct ThingAdded {
  Value thing;
};
// Someone may now remember this visitor, who need not be in the region.
struct VisitorMet {
  Value visitor;
  std::string display_name;
};
// A good has gone into a visitor's bag, or out of it.
struct BagChanged {
  Value visitor;
  Value good;
  bool is_gain = false;
  // Who sold, gave or took it, or the altar at which it was offered.
  Value other;
  double paid = 0;
};
// A visitor is to get money and goods from nowhere, as a reward does.
struct Grant {
  Value visitor;
  double money = 0;
  std::vector<Value> goods;
  // If set, also whatever they lack to pay for one of this good.
  Value enough_for;
};
// The agent is to tell the visitor this as soon as what has happened so far is
// saved, and so that no other visitor hears it if the body can.
struct Aside {
  Value agent;
  Value visitor;
  std::string text;
};
// Whatever holds one of these is to be dropped at once.
struct Forgetting {
  bool Covers(Value value) const { return values.contains(value); }
  template <typename Values>
  bool CoversAny(const Values& some) const {
    return absl::c_any_of(some, [&](Value value) { return Covers(value); });
  }

  // Visitors, and the quotes that only they have said.
  absl::flat_hash_set<Value> values;
};
// If it `resets`, every goal has been stopped, and the town is to be as new.
struct FreshVisit {
  bool resets = false;
};
// The body has put the objects back for a fresh visit.
struct ObjectsPutBack {};
// The hands of the clock have jumped, or taken another pace.
struct ClockSet {
  // The body time at which the hours that were to end at `time` end now.
  absl::Duration Moved(absl::Duration time) const {
    return time > now ? now + ((time - now) * stretch) : time;
  }

  absl::Duration now;
  // An hour takes this many times as long as before.
  double stretch = 1;
};
// Starts a scene now, unless it is on already or cannot be cast.
struct SceneWanted {
  Value scene;
  int district = 1;
};
// A visitor has been with a scene to its end, which has a role for visitors.
struct RolePlayed {
  Value visitor;
  Value scene;
  Value role;
};
// Every goal has been stopped, and the region is about to be made anew.
struct Closing {};

}  // namespace notice

using Notice =
    std::variant<notice::AgentAdded, notice::AgentRemoved, notice::CalledAway,
                 notice::ThingAdded, notice::VisitorMet, notice::Forgetting,
                 notice::BagChanged, notice::Grant, notice::Aside,
                 notice::FreshVisit, notice::ObjectsPutBack, notice::Closing,
                 input::Date, input::Hurry, input::HangUp, input::LateReply,
                 notice::ClockSet, notice::SceneWanted, notice::RolePlayed>;

class Feature {
 public:
  Feature() = default;
  Feature(const Feature&) = delete;
  Feature& operator=(const Feature&) = delete;
  virtual ~Feature() = default;

  // Returns whether no other part may see this, which a visitor has typed.
  virtual bool Intercept(const v1::Observation& /*seen*/) { return false; }
  // After the repository has taken it in.
  virtual void Observe(const v1::Observation& /*seen*/) {}
  // May answer the line, and so keep it from the agent's bot.
  virtual void Hear(VisitorLine& /*line*/) {}
  virtual void OnNotice(const Notice& /*notice*/) {}
  // Returns whether the request is its to respond to, now or later.
  virtual bool Handle(const input::Request& /*request*/) { return false; }

  // Adds what it knows to an inspector's answer about `agent`, which may be a
  // visitor, or about the region if that is none.
  virtual void Describe(Value /*agent*/,
                        google::protobuf::Message& /*answer*/) const {}

  // The same for what only `GetAgent` shows.
  virtual void DescribeFully(Value /*agent*/, v1::Agent& /*answer*/) const {}

  // After Features::AddListener(), each event at the end of the turn that made
  // it. The event moves as soon as another is emitted.
  virtual void OnEvent(const v1::Event& /*event*/) {}

  // Adds its records to what the parts before it have saved.
  virtual void Save(SavedRegion& /*saved*/) const {}
  // Returns whether it took the record. One that none takes lies dormant. The
  // key's agent, if it has one, is there.
  virtual bool Restore(const RecordKey& /*key*/, const Record& /*record*/) {
    return false;
  }
  // False while a reload would tear something in two.
  virtual bool IsSettled() const { return true; }
};

class Features {
 public:
  template <typename Type, typename... Arguments>
  Type& Add(Arguments&&... arguments) {
    all_.push_back(
        std::make_unique<Type>(std::forward<Arguments>(arguments)...));
    return static_cast<Type&>(*all_.back());
  }

  // In the order in which they were added.
  const std::vector<std::unique_ptr<Feature>>& all() const { return all_; }

  void AddListener(Feature& feature) { listeners_.push_back(&feature); }
  const std::vector<Feature*>& listeners() const { return listeners_; }

  void Notify(const Notice& notice) const {
    for (const auto& feature : all_) feature->OnNotice(notice);
  }

  // For a feature's verbs to find it. It must be there.
  template <typename Type>
  Type& Get() const {
    auto item = all_.begin();
    while (dynamic_cast<Type*>(item->get()) == nullptr) ++item;
    return static_cast<Type&>(**item);
  }

 private:
  std::vector<std::unique_ptr<Feature>> all_;
  std::vector<Feature*> listeners_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_FEATURE_H_

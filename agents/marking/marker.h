// Stands between a real region and its simulation, and makes of each marked
// object what the agents need: a kind, a name, spots and perches.
//
//   marker.Complete(observation);  // each that the body reports
//   simulation.Apply(observation);
//
//   marker.SetMesh(mesh);
//   while (marker.has_work()) {
//     if (auto changed = marker.DoSome()) simulation.Apply(*changed);
//   }
//
// Not thread-safe.

#ifndef AGORA_AGENTS_MARKING_MARKER_H_
#define AGORA_AGENTS_MARKING_MARKER_H_

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "absl/strings/string_view.h"
#include "agents/marking/surfaces.h"
#include "agora/v1/observation.pb.h"

namespace agora::agents {

struct Scenario;

// What only the marker knows of an object.
struct MarkingNote {
  // The name that its builder gave it, if any.
  std::string name;
  // What is wrong with its description, if anything.
  std::string mistake;
};

// By entity id.
using MarkingNotes = std::map<std::string, MarkingNote>;

class Marker {
 public:
  explicit Marker(std::shared_ptr<const Scenario> scenario);

  // Until there is a mesh, spots are placed by an object's box alone.
  void Complete(v1::Observation& seen);

  // After a change of either, every object is to be looked at again.
  void SetScenario(const std::shared_ptr<const Scenario>& scenario);
  void SetMesh(std::shared_ptr<const NavMesh> mesh);

  bool has_work() const { return !stale_.empty(); }
  // Looks at one object again, and returns the news of it, if there is any.
  std::optional<v1::Observation> DoSome();

  MarkingNotes notes() const;

 private:
  struct Object {
    v1::Entity reported;
    v1::Entity completed;
    MarkingNote note;
  };

  void Complete(v1::Entity& entity);
  void Work(Object& object) const;
  void Forget(const std::string& id);
  // Has those who wanted the name ask for it again.
  void Free(absl::string_view name);

  std::shared_ptr<const Scenario> scenario_;
  IndexedMesh region_;
  // All that have a description, a name or spots, by id.
  std::map<std::string, Object> objects_;
  std::set<std::string> stale_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_MARKER_H_

// Counts of a run's events. Each class takes them all, in order, and writes its
// part of the report at the end.

#ifndef AGORA_BRIDGE_AUTHORING_TALLIES_H_
#define AGORA_BRIDGE_AUTHORING_TALLIES_H_

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "agora/v1/agent.pb.h"
#include "bridge/authoring/report.pb.h"

namespace agora::bridge {

// By an agent's name, who it trades as: itself, or in a crowd its role.
using Parties = absl::flat_hash_map<std::string, std::string>;

// Goods and money.
class Trade {
 public:
  // Borrows `parties`.
  explicit Trade(const Parties* parties) : parties_(parties) {}

  void Take(const v1::Event& event);
  void Write(page::Report& report) const;

 private:
  std::string PartyOf(absl::string_view name) const;

  const Parties* parties_;
  // By giver, receiver and kind.
  std::map<std::tuple<std::string, std::string, std::string>, double> amounts_;
  std::map<std::string, page::Good> goods_;
};

using NameSet = absl::flat_hash_set<std::string>;

// Failures have one cause if they differ only in names and numbers. A goal that
// found no plan has its cause in what ruled out each of its own methods.
class Failures {
 public:
  // Borrows `names`, which are those of the town's people, things and places.
  explicit Failures(const NameSet* names) : names_(names) {}

  // `decision` is the one whose goal has failed, if it is known.
  void Take(const v1::Event& event, const v1::Decision& decision = {});
  void Write(page::Report& report) const;

 private:
  struct Group {
    page::Failure first;
    std::set<std::string> agents;
  };

  // `text` about `subject`, with `*` for each name and number.
  std::string ShapeOf(absl::string_view text, absl::string_view subject) const;

  const NameSet* names_;
  std::map<std::string, Group> groups_;
};

class Queues {
 public:
  void Take(const v1::Event& event);
  // A wait that is still going on counts up to the end of the run.
  void Write(page::Report& report);

 private:
  struct Line {
    page::Queue summary;
    int waiting = 0;
  };
  struct Wait {
    Line* line;
    double since;
  };

  static void End(const Wait& wait, double time);

  // By the name of their events.
  std::map<std::string, Line> lines_;
  // By agent.
  std::map<std::string, Wait> waits_;
};

// `Give(jug-17,Myrto)` as its major symbol and its arguments.
struct CallText {
  explicit CallText(absl::string_view name);

  absl::string_view major;
  std::vector<absl::string_view> arguments;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_AUTHORING_TALLIES_H_

// Percepts as the list of facts that sense/3 gets (docs/prolog.md).

#ifndef AGORA_BRIDGE_PROLOG_PERCEPT_TERMS_H_
#define AGORA_BRIDGE_PROLOG_PERCEPT_TERMS_H_

#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "agora/v1/percept.pb.h"
#include "bridge/prolog/terms.h"

namespace agora::prolog {

// `[X, Y, Z]`.
Term PointTerm(const v1::MindVector& point);

// Keeps the facts about the items in view, so that the service may abridge.
class PerceptTerms {
 public:
  // To be given all the percepts of one stream, in order. `last_action` is the
  // one whose result they hold.
  absl::StatusOr<Term> Convert(const v1::Percepts& percepts,
                               std::optional<Term> last_action);

 private:
  // By name. Each is `Facts-Tail`, a list with an open end.
  absl::flat_hash_map<std::string, Record> items_;
};

}  // namespace agora::prolog

#endif  // AGORA_BRIDGE_PROLOG_PERCEPT_TERMS_H_

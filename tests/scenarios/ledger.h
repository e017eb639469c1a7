// Audits a town's things: money, goods, and who stands where.

#ifndef AGORA_TESTS_SCENARIOS_LEDGER_H_
#define AGORA_TESTS_SCENARIOS_LEDGER_H_

#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/geometry.h"
#include "tests/scenarios/lap.h"
#include "tests/scenarios/report.h"

namespace agora::scenarios {

// Takes stock after the first lap. From then on it books only what events
// declare, and compares that with what it is shown.
class Ledger {
 public:
  void Read(const Lap& lap, Report& report);

 private:
  void Open(const Lap& lap);
  void Book(const v1::Event& event);
  void CheckMoney(const Lap& lap, Report& report) const;
  void CheckGoods(const Lap& lap, Report& report) const;
  void CheckSpots(const Lap& lap, Report& report) const;

  absl::flat_hash_map<std::string, double> money_;
  // By kind, and without the kinds of which there are none.
  std::map<std::string, int> goods_;
  std::vector<Vec3> spots_;
};

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_LEDGER_H_

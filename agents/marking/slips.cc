#include "agents/marking/slips.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/spot_rules.h"
#include "base/mistakes.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

class SlipFinder {
 public:
  SlipFinder(const Description& description, const Scenario& scenario)
      : description_(description),
        scenario_(scenario),
        kind_(FoldCase(description.kind)) {
    if (!description.is_location) {
      for (const auto& [kind, rules] :
           scenario.settings.Get<SpotRules>().by_kind) {
        kinds_.push_back(kind);
      }
    }
    if (!scenario.world) return;
    for (const PlannedThing& thing : description.is_location
                                         ? scenario.world->locations
                                         : scenario.world->objects) {
      kinds_.push_back(FoldCase(thing.kind));
      if (kinds_.back() != kind_) continue;
      names_.emplace_back(
          absl::StripSuffix(FoldCase(thing.name), absl::StrCat("_", kind_)));
    }
  }

  std::string Find() const {
    std::string slip = SplitKind();
    if (slip.empty()) slip = Misspelt("a", description_.kind, kinds_);
    if (slip.empty()) slip = Misspelt("the name", description_.name, names_);
    std::vector<std::string> spots;
    for (const SpotRule& rule : SpotRulesFor(description_.kind, scenario_)) {
      spots.push_back(rule.name);
    }
    for (const GivenSpot& spot : description_.spots) {
      if (slip.empty()) slip = Misspelt("the spot", spot.name, spots);
    }
    return slip;
  }

 private:
  bool IsKnown(const std::string& word,
               const std::vector<std::string>& known) const {
    return !scenario_.symbols().Find(word).is_none() ||
           absl::c_linear_search(known, FoldCase(word));
  }

  // `clay pit` is read as a `clay` that is named `pit`.
  std::string SplitKind() const {
    if (description_.name.empty() || absl::c_linear_search(kinds_, kind_)) {
      return "";
    }
    for (const char* joint : {"_", ""}) {
      const std::string whole =
          absl::StrCat(description_.kind, joint, description_.name);
      if (IsKnown(whole, kinds_)) {
        return absl::StrCat("a kind is one word; did you mean `", whole, "`?");
      }
    }
    return "";
  }

  std::string Misspelt(absl::string_view what, const std::string& word,
                       const std::vector<std::string>& known) const {
    if (word.empty() || IsKnown(word, known)) return "";
    const std::string guess = DidYouMean(FoldCase(word), known);
    if (guess.empty()) return "";
    return absl::StrCat("the scenario has no use for ", what, " `", word, "`",
                        guess);
  }

  const Description& description_;
  const Scenario& scenario_;
  const std::string kind_;
  // What may stand first, and second.
  std::vector<std::string> kinds_ = {"location", "portable", "door",
                                     "keep_out"};
  std::vector<std::string> names_ = {"portable", "keep_out"};
};

}  // namespace

std::string SlipIn(const Description& description, const Scenario& scenario) {
  return SlipFinder(description, scenario).Find();
}

}  // namespace agora::agents

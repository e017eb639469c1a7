#include "agents/name_tags.h"

#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

namespace agora::agents {
namespace {

constexpr char kLastNameRecord[] = "last_name";

// A simulator tidies the spaces.
std::vector<absl::string_view> WordsOfTag(absl::string_view name) {
  return absl::StrSplit(name, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

}  // namespace

void NameTags::Observe(const v1::Observation& seen) {
  if (!seen.has_snapshot()) return;
  for (Person& person : people_.all()) {
    const Entity* npc = town_.entities.Find(person.name);
    if (npc == nullptr || person.origin == Origin::kAdopted) continue;
    auto shown = WordsOfTag(npc->display_name);
    const auto wanted = WordsOfTag(person.character->display_name);
    if (shown.empty() || wanted.empty()) continue;
    if (wanted.size() == 1 && !had_last_name_.contains(person.name))
      shown.resize(1);
    if (shown == wanted) continue;
    person.saved_place = {npc->position, npc->heading};
    v1::Command command;
    command.set_character(town_.names.Spell(person.name));
    command.mutable_despawn();
    town_.commands.Send(std::move(command));
  }
  had_last_name_.clear();
}

void NameTags::Save(SavedRegion& saved) const {
  for (const Person& person : people_.all()) {
    if (person.is_saved() &&
        (had_last_name_.contains(person.name) ||
         WordsOfTag(person.character->display_name).size() > 1)) {
      saved
          .records[{.kind = kLastNameRecord,
                    .agent = town_.names.Spell(person.name)}]
          .fields["has"] = 1.0;
    }
  }
}

bool NameTags::Restore(const RecordKey& key, const Record& /*record*/) {
  if (key.kind != kLastNameRecord) return false;
  had_last_name_.insert(town_.names.Find(key.agent));
  return true;
}

}  // namespace agora::agents

#include "agents/name_tags.h"

#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

namespace agora::agents {
namespace {

// A simulator tidies the spaces, and viewers hide the last name `Resident`.
std::vector<absl::string_view> ShownWords(absl::string_view name) {
  std::vector<absl::string_view> words =
      absl::StrSplit(name, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (words.size() == 2 && words[1] == "Resident") words.pop_back();
  return words;
}

}  // namespace

void NameTags::Observe(const v1::Observation& seen) {
  if (!seen.has_snapshot()) return;
  for (Person& person : people_.all()) {
    const Entity* npc = town_.entities.Find(person.name);
    if (npc == nullptr || person.origin == Origin::kAdopted) continue;
    const auto shown = ShownWords(npc->display_name);
    const auto wanted = ShownWords(person.character->display_name);
    if (shown.empty() || wanted.empty() || shown == wanted) continue;
    person.saved_place = {npc->position, npc->heading};
    v1::Command command;
    command.set_character(town_.names.Spell(person.name));
    command.mutable_despawn();
    town_.commands.Send(std::move(command));
  }
}

}  // namespace agora::agents

// Reads `look` tables, and chooses each character's look from them.

#include "absl/strings/str_cat.h"
#include "agents/scenario/appearances.h"
#include "agents/scenario/toml_pdl.h"
#include "base/random.h"
#include "base/stable_hash.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

// A key of a `look` table, and the field that it sets.
struct LookKey {
  const char* name;
  // In the order of the field's enum. A colour has none.
  std::vector<absl::string_view> words;
};

std::vector<LookKey> LookKeys() {
  return {{"skin"},
          {"hair"},
          {"hairstyle", {"bald", "short", "long", "tied"}},
          {"beard", {"none", "moustache", "short", "full"}},
          {"clothes"},
          {"trim"},
          {"hem", {"hip", "knee", "calf", "ankle"}},
          {"sleeves", {"none", "short", "long"}},
          {"trousers"},
          {"shoes"}};
}

void ReadChoices(const TomlValue& table, const Palette& palette,
                 Look::Choices& choices) {
  for (const LookKey& key : LookKeys()) {
    const TomlValue value = table[key.name];
    if (!value.exists()) continue;
    auto& values = choices[key.name] = {};
    for (const TomlValue& item : OneOrMany(value)) {
      values.push_back(key.words.empty() ? palette.Read(item, 0)
                                         : 1 + item.Choice(key.words));
    }
    if (values.empty()) value.Expected("at least one choice");
  }
}

void SetField(const std::string& name, uint32_t value,
              v1::Appearance& appearance) {
  const auto* field = v1::Appearance::descriptor()->FindFieldByName(name);
  const auto* reflection = v1::Appearance::GetReflection();
  if (field->enum_type() == nullptr) {
    reflection->SetUInt32(&appearance, field, value);
  } else {
    reflection->SetEnumValue(&appearance, field, static_cast<int>(value));
  }
}

// The character's own come first, then its role's, then everyone's.
Look::Choices ChoicesFor(const Character& character, bool is_female,
                         const Appearances& all) {
  Look::Choices choices;
  const auto add = [&](const Look& look) {
    const Look::Choices& more = is_female ? look.female : look.male;
    choices.insert(more.begin(), more.end());
  };
  if (all.characters.contains(character.name)) {
    add(all.characters.at(character.name));
  }
  add(all.roles.at(character.role->name));
  add(all.everyone);
  return choices;
}

}  // namespace

void ReadLook(const TomlValue& table, const Palette& palette, Look& look) {
  ReadChoices(table, palette, look.female);
  ReadChoices(table, palette, look.male);
  ReadChoices(table["female"], palette, look.female);
  ReadChoices(table["male"], palette, look.male);
}

v1::Dress LookOf(const Character& character, absl::string_view name,
                 const Scenario& scenario) {
  const planner::SymbolTable& symbols = scenario.symbols();
  const auto property = [&](absl::string_view key) {
    return character.properties.at(symbols.Find(key));
  };
  const bool is_female = property("sex") == symbols.Find("female");
  v1::Dress dress;
  dress.set_role(std::string(symbols.Spelling(character.role->name)));
  dress.set_sex(is_female ? "female" : "male");
  v1::Appearance& appearance = *dress.mutable_appearance();
  appearance.set_age_years(property("age").number());
  appearance.set_height_cm(property("height").number());
  appearance.set_weight_kg(property("weight").number());
  for (const auto& [key, values] :
       ChoicesFor(character, is_female, scenario.settings.Get<Appearances>())) {
    Random lot(StableHash(absl::StrCat(FoldCase(name), " ", key)));
    SetField(key, values[lot.Below(values.size())], appearance);
  }
  return dress;
}

}  // namespace agora::agents

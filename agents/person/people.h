// The agents of a region, as others can see them.

#ifndef AGORA_AGENTS_PERSON_PEOPLE_H_
#define AGORA_AGENTS_PERSON_PEOPLE_H_

#include <functional>
#include <list>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "agents/person/person.h"
#include "agents/world/region_state.h"
#include "planner/world.h"

namespace agora::agents {

// Population adds and removes them, between turns. So a routine that waits
// keeps another's name and not its address, unless it is `committed`.
class People {
 public:
  explicit People(RegionState& town) : town_(town) {}

  // By rank.
  std::list<Person>& all() { return all_; }
  const std::list<Person>& all() const { return all_; }

  // Null unless `name` is an agent's.
  Person* Find(Value name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }
  Person* Find(absl::string_view name) const {
    return Find(town_.names.Find(name));
  }

  // What a character of the cast is called in a district.
  Value NameInDistrict(Value character, int district) const {
    return district == 1 ? character
                         : town_.names.Numbered(character, district);
  }

  bool IsAsleep(const Person& person) const {
    return person.body.activity().name == sleep_;
  }

  void WakeAll() const {
    for (const Person& person : all_) town_.Wake(person.index);
  }

  Person& Add(Person person) {
    Person& added = all_.emplace_back(std::move(person));
    by_name_[added.name] = &added;
    return added;
  }
  void Remove(const Person& person) {
    by_name_.erase(person.name);
    all_.remove_if([&](const Person& other) { return &other == &person; });
  }

  // Lets PDL read what a feature keeps, as `[someone](key)`. The key is one of
  // its FeatureSpec's `properties`.
  void AddProperty(absl::string_view key,
                   std::function<Value(const Person&)> read) {
    properties_[town_.names.Find(key)] = std::move(read);
  }
  // None unless a feature has added the key.
  Value Property(const Person& person, Value key) const {
    const auto found = properties_.find(key);
    return found == properties_.end() ? Value() : found->second(person);
  }

  // Visits the facts of one major symbol, as `self` knows them: at least those
  // that fit `pattern`, in which a parameter may be none.
  using FactSource =
      std::function<void(const Person& self, planner::NameView pattern,
                         planner::FactVisitor visit)>;

  // For a name that was given to Scenario::AddFact().
  void AddFact(absl::string_view name, FactSource source) {
    facts_[town_.names.Find(name)] = std::move(source);
  }

  // The same for facts whose first parameter is an agent, whom `source` is
  // given in the place of `self`.
  void AddFactOfAgent(absl::string_view name, FactSource source) {
    AddFact(name, [this, source = std::move(source)](
                      const Person&, planner::NameView pattern,
                      planner::FactVisitor visit) {
      if (pattern[1].is_none()) {
        for (const Person& person : all_) source(person, pattern, visit);
      } else if (const Person* person = Find(pattern[1])) {
        source(*person, pattern, visit);
      }
    });
  }

  const FactSource& SourceOf(Value name) const { return facts_.at(name); }

 private:
  RegionState& town_;
  // The library's activity.
  const Value sleep_ = town_.names.Find("sleep");
  std::list<Person> all_;
  absl::flat_hash_map<Value, FactSource> facts_;
  absl::flat_hash_map<Value, Person*> by_name_;
  absl::flat_hash_map<Value, std::function<Value(const Person&)>> properties_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_PERSON_PEOPLE_H_

#include "planner/overlay.h"

#include "planner/hash.h"

namespace agora::planner {
namespace {

// A longer list is worth the upkeep of the table's index.
constexpr size_t kChangesToScan = 48;

}  // namespace

void Overlay::Clear() {
  for (uint32_t row = 0; row < table_.size(); ++row) {
    lists_[ListOf(table_.name(row)[0])].clear();
  }
  table_.Clear();
  originals_.clear();
  log_.clear();
  fingerprint_ = 0;
}

void Overlay::Set(NameView name, Value value) {
  const uint64_t hash = FactTable::Hash(name);
  uint32_t row = table_.Find(name, hash);
  if (row == FactTable::kNoRow) {
    const Value original = base_->Lookup(name);
    row = table_.Add(name, hash, original);
    originals_.push_back(original);
    lists_[ListOf(name[0])].push_back(row);
  }
  if (table_.value(row) == value) return;
  log_.push_back({table_.value(row), row});
  Store(row, value);
}

void Overlay::UndoTo(uint32_t mark) {
  for (; log_.size() > mark; log_.pop_back()) {
    Store(log_.back().row, log_.back().before);
  }
}

void Overlay::Store(uint32_t row, Value value) {
  const uint64_t place = Mix(0, row);
  const auto term = [&](Value held) { return Mix(Mix(place, held.bits()), 0); };
  fingerprint_ += term(value) - term(table_.value(row));
  table_.set_value(row, value);
}

void Overlay::Measure(Footprint& footprint) const {
  table_.Measure(footprint);
  footprint.Add(originals_, log_);
}

Value Overlay::Lookup(NameView name) const {
  if (!lists_[ListOf(name[0])].empty()) {
    const uint32_t row = table_.Find(name, FactTable::Hash(name));
    if (row != FactTable::kNoRow) return table_.value(row);
  }
  return base_->Lookup(name);
}

void Overlay::Match(NameView pattern, FactVisitor visit) const {
  const bool any_major = pattern[0].is_none();
  const RowList& listed = lists_[ListOf(pattern[0])];
  if (!any_major && listed.empty()) {
    base_->Match(pattern, visit);
    return;
  }
  base_->Match(pattern, [&](NameView name, Value value) {
    if (!IsChanged(table_.Find(name, FactTable::Hash(name)))) {
      visit(name, value);
    }
  });
  const auto is_new = [&](uint32_t row) {
    return !table_.value(row).is_none() && IsChanged(row);
  };
  if (any_major || listed.size() > kChangesToScan) {
    table_.IndexParts();
    table_.Match(pattern, [&](uint32_t row) {
      if (is_new(row) && TryOneMore())
        visit(table_.name(row), table_.value(row));
    });
    return;
  }
  for (const uint32_t row : listed) {
    if (is_new(row) && Matches(pattern, table_.name(row)) && TryOneMore()) {
      visit(table_.name(row), table_.value(row));
    }
  }
}

}  // namespace agora::planner

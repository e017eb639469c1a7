#include "planner/engine/overlay.h"

#include "planner/hash.h"

namespace agora::planner {

void Overlay::Clear() {
  table_.Clear();
  originals_.clear();
  log_.clear();
  written_majors_ = 0;
  fingerprint_ = 0;
}

void Overlay::Set(NameView name, Value value) {
  const uint64_t hash = FactTable::Hash(name);
  uint32_t row = table_.Find(name, hash);
  if (row == FactTable::kNoRow) {
    const Value original = base_->Lookup(name);
    row = table_.Add(name, hash, original);
    originals_.push_back(original);
    written_majors_ |= BitOf(name[0]);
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

Value Overlay::Lookup(NameView name) const {
  if (MayBeWritten(name[0])) {
    const uint32_t row = table_.Find(name, FactTable::Hash(name));
    if (row != FactTable::kNoRow) return table_.value(row);
  }
  return base_->Lookup(name);
}

void Overlay::Match(NameView pattern, FactVisitor visit) const {
  if (!MayBeWritten(pattern[0])) {
    base_->Match(pattern, visit);
    return;
  }
  base_->Match(pattern, [&](NameView name, Value value) {
    if (!IsChanged(table_.Find(name, FactTable::Hash(name)))) {
      visit(name, value);
    }
  });
  table_.IndexParts();
  table_.Match(pattern, [&](uint32_t row) {
    if (IsChanged(row) && !table_.value(row).is_none()) {
      visit(table_.name(row), table_.value(row));
    }
  });
}

}  // namespace agora::planner

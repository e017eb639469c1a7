#include "planner/fact_store.h"

#include <cstdint>
#include <utility>

#include "planner/fact_table.h"

namespace agora::planner {

FactStore::FactStore() = default;

FactStore::FactStore(const FactStore& other) : World(other) {
  other.ForEach([&](NameView name, Value value) { Set(name, value); });
}

FactStore::FactStore(FactStore&& other) noexcept
    : table_(std::move(other.table_)), size_(std::exchange(other.size_, 0)) {}

FactStore& FactStore::operator=(FactStore other) noexcept {
  table_ = std::move(other.table_);
  size_ = other.size_;
  return *this;
}

FactStore::~FactStore() = default;

void FactStore::Set(NameView name, Value value) {
  if (value.is_none()) {
    Erase(name);
    return;
  }
  if (table_ == nullptr) table_ = std::make_unique<FactTable>();
  const uint64_t hash = FactTable::Hash(name);
  const uint32_t row = table_->Find(name, hash);
  if (row == FactTable::kNoRow) {
    table_->Add(name, hash, value);
    table_->IndexParts();
    ++size_;
    return;
  }
  if (table_->value(row).is_none()) {
    // An erased fact comes back as the newest, not in its old row.
    FactStore without(*this);
    without.Set(name, value);
    *this = std::move(without);
    return;
  }
  table_->set_value(row, value);
}

bool FactStore::Erase(NameView name) {
  if (Lookup(name).is_none()) return false;
  table_->set_value(table_->Find(name, FactTable::Hash(name)), Value());
  --size_;
  // A copy leaves out the empty rows.
  if (table_->size() > (2 * size_) + 8) *this = FactStore(*this);
  return true;
}

Value FactStore::Lookup(NameView name) const {
  if (table_ == nullptr) return {};
  const uint32_t row = table_->Find(name, FactTable::Hash(name));
  return row == FactTable::kNoRow ? Value() : table_->value(row);
}

void FactStore::Match(NameView pattern, FactVisitor visit) const {
  if (table_ == nullptr) return;
  table_->Match(pattern, [&](uint32_t row) {
    const Value value = table_->value(row);
    if (!value.is_none()) visit(table_->name(row), value);
  });
}

void FactStore::ForEach(FactVisitor visit) const {
  if (table_ == nullptr) return;
  for (uint32_t row = 0; row < table_->size(); ++row) {
    const Value value = table_->value(row);
    if (!value.is_none()) visit(table_->name(row), value);
  }
}

}  // namespace agora::planner

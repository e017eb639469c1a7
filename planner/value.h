// The values that names are made of and that facts hold.

#ifndef AGORA_PLANNER_VALUE_H_
#define AGORA_PLANNER_VALUE_H_

#include <bit>
#include <compare>
#include <cstdint>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace agora::planner {

// Eight bytes, passed by value. Two values are equal when their bits are. The
// order is total and arbitrary: compare number() for magnitude.
class Value {
 public:
  enum class Kind : uint8_t {
    kNone,    // No value: an unbound variable, a missing fact.
    kTruth,   // True or False.
    kSymbol,  // A constant in a SymbolTable. Letter case is ignored.
    kText,    // A quoted string in a SymbolTable. Letter case is kept.
    kHandle,  // Something of the host's, such as an entity.
    kNumber,
  };

  constexpr Value() = default;

  static constexpr Value Truth(bool truth) { return {Kind::kTruth, truth}; }
  static constexpr Value Symbol(uint32_t id) { return {Kind::kSymbol, id}; }
  static constexpr Value Text(uint32_t id) { return {Kind::kText, id}; }

  // Keeps the low 48 bits of `id`.
  static constexpr Value Handle(uint64_t id) { return {Kind::kHandle, id}; }

  // None for an infinity or a NaN.
  static constexpr Value Number(double number) {
    Value value;
    // Adding zero turns -0 into 0.
    if (number - number == 0) {
      value.bits_ = ~std::bit_cast<uint64_t>(number + 0.0);
    }
    return value;
  }

  constexpr Kind kind() const {
    return is_number() ? Kind::kNumber : static_cast<Kind>(bits_ >> kIdBits);
  }
  constexpr bool is_none() const { return bits_ == 0; }
  constexpr bool is_truth() const { return Is(Kind::kTruth); }
  constexpr bool is_symbol() const { return Is(Kind::kSymbol); }
  constexpr bool is_text() const { return Is(Kind::kText); }
  constexpr bool is_handle() const { return Is(Kind::kHandle); }
  constexpr bool is_number() const {
    return bits_ >> kIdBits >= static_cast<uint64_t>(Kind::kNumber);
  }

  // What a condition asks of a fact: it exists and is not False.
  constexpr bool holds() const { return !is_none() && *this != Truth(false); }

  // NaN unless is_number().
  constexpr double number() const { return std::bit_cast<double>(~bits_); }

  // Of a symbol, a text or a handle.
  constexpr uint64_t id() const { return bits_ & kIdMask; }

  constexpr uint64_t bits() const { return bits_; }

  friend constexpr auto operator<=>(Value, Value) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Value value) {
    return Hash::combine(std::move(hash), value.bits_);
  }

 private:
  static constexpr int kIdBits = 48;
  static constexpr uint64_t kIdMask = (uint64_t{1} << kIdBits) - 1;

  constexpr Value(Kind kind, uint64_t id)
      : bits_((static_cast<uint64_t>(kind) << kIdBits) | (id & kIdMask)) {}

  constexpr bool Is(Kind kind) const {
    return bits_ >> kIdBits == static_cast<uint64_t>(kind);
  }

  // A double with every bit flipped. The other kinds use the patterns of NaNs,
  // which puts none at zero.
  uint64_t bits_ = 0;
};

// A composed name, major symbol first: Like(John,Luke) is {Like, John, Luke}.
// In a pattern, none stands for any value.
using Name = absl::InlinedVector<Value, 4>;
using NameView = absl::Span<const Value>;

}  // namespace agora::planner

#endif  // AGORA_PLANNER_VALUE_H_

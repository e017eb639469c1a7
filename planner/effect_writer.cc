#include "planner/effect_writer.h"

namespace agora::planner {

const Expression* EffectWriter::Prepare(const Definition& action,
                                        Solver& solver, const World& world) {
  writes_.clear();
  parts_.clear();
  for (const Effect& effect : action.effects) {
    const Expression* missing = nullptr;
    const auto prepare = [&] {
      missing = PrepareOne(effect, solver, world);
      return missing != nullptr;
    };
    const bool always = effect.condition.conjuncts().empty();
    if (always ? prepare() : solver.Solve(effect.condition, prepare)) {
      return missing;
    }
  }
  return nullptr;
}

const Expression* EffectWriter::PrepareOne(const Effect& effect, Solver& solver,
                                           const World& world) {
  const Value value = solver.Evaluate(effect.value);
  const bool erases = value.is_none();
  if (erases && !effect.value.is_constant()) return &effect.value;
  const size_t start = parts_.size();
  bool open = false;
  for (const Expression& operand : effect.name.operands) {
    const Value part = solver.Evaluate(operand);
    if (part.is_none()) {
      if (!erases || !operand.is_variable()) return &operand;
      open = true;
    }
    parts_.push_back(part);
  }
  if (open) {
    const NameView parts = NameView(parts_).subspan(start);
    const Name pattern(parts.begin(), parts.end());
    parts_.resize(start);
    EraseAll(pattern, world);
  } else {
    writes_.push_back({parts_.size() - start, value});
  }
  return nullptr;
}

void EffectWriter::EraseAll(NameView pattern, const World& world) {
  world.Match(pattern, [&](NameView name, Value /*value*/) {
    parts_.insert(parts_.end(), name.begin(), name.end());
    writes_.push_back({name.size(), Value()});
  });
}

void EffectWriter::Commit(Overlay& overlay) const {
  const Value* name = parts_.data();
  for (const Write& write : writes_) {
    overlay.Set({name, write.size}, write.value);
    name += write.size;
  }
}

}  // namespace agora::planner

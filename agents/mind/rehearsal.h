// Conditions and formulas may draw random numbers. Working one out for someone
// who only asks must not change what happens later.

#ifndef AGORA_AGENTS_MIND_REHEARSAL_H_
#define AGORA_AGENTS_MIND_REHEARSAL_H_

#include "base/random.h"

namespace agora::agents {

// Puts back the numbers that were drawn while it lived.
class Rehearsal {
 public:
  explicit Rehearsal(Random& random) : random_(random), before_(random) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() { random_ = before_; }

 private:
  Random& random_;
  const Random before_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_REHEARSAL_H_

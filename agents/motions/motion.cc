#include "agents/motions/motion.h"

#include <cmath>

namespace agora::agents {
namespace {

// The harmonic mean keeps a cubic between its ends (Fritsch and Butland).
double SlopeBetween(double before, double after) {
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

}  // namespace

Pose Motion::At(double moment_seconds) const {
  const size_t count = poses.size();
  size_t last = count - 1;
  while (last > 0 && poses[last].seconds > moment_seconds) --last;

  // Spans are counted from the one before that in which the moment lies.
  const auto start = [&](size_t span) -> const Pose& {
    return poses[(last + count - 1 + span) % count];
  };
  const auto length = [&](size_t span) {
    const double gap = start(span + 1).seconds - start(span).seconds;
    return gap > 0 ? gap : gap + seconds;
  };
  const double t = (moment_seconds - start(1).seconds) / length(1);

  Pose pose = {.seconds = moment_seconds};
  for (int channel = 0; channel < Pose::kChannels; ++channel) {
    const auto rate = [&](size_t span) {
      return (start(span + 1).values[channel] - start(span).values[channel]) /
             length(span);
    };
    const double in = SlopeBetween(rate(0), rate(1));
    const double out = SlopeBetween(rate(1), rate(2));
    pose.values[channel] = start(1).values[channel] +
                           (length(1) * t *
                            ((rate(1) * t * (3 - (2 * t))) +
                             (in * (1 - t) * (1 - t)) - (out * t * (1 - t))));
  }
  return pose;
}

}  // namespace agora::agents

// The service's figures, as Prometheus reads them. docs/monitoring.md lists
// them.

#ifndef AGORA_BRIDGE_METRICS_METRICS_H_
#define AGORA_BRIDGE_METRICS_METRICS_H_

#include "bridge/http/routes.h"

namespace agora::bridge {

class Regions;

// Adds `GET /metrics`, for a reader. `regions` and `guard` must outlive the
// routes.
void AddMetricsRoute(Routes& routes, const Regions& regions,
                     const Guard& guard);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_METRICS_METRICS_H_

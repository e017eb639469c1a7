// What the service makes of a region's marked objects.

#ifndef AGORA_BRIDGE_SERVICE_MARKING_REVIEW_H_
#define AGORA_BRIDGE_SERVICE_MARKING_REVIEW_H_

#include "agora/v1/marking.pb.h"
#include "bridge/service/region.h"

namespace agora::bridge {

// Holds the region only while its entities are copied.
v1::ReviewMarkingResponse ReviewMarking(Region& region);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_MARKING_REVIEW_H_

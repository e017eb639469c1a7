// The live page (docs/page.md): its files, what it shows, and its hands-on
// calls. For all else it uses the API's JSON gateway.

#ifndef AGORA_BRIDGE_WEB_PAGE_ROUTES_H_
#define AGORA_BRIDGE_WEB_PAGE_ROUTES_H_

#include "absl/status/status.h"
#include "bridge/http/routes.h"

namespace agora::bridge {

class Regions;
class Scheduler;

// Borrows `regions` and `clock` for as long as `routes` lives. Fails as
// ReadPageFiles().
absl::Status AddPageRoutes(Routes& routes, Regions* regions, Scheduler* clock);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_WEB_PAGE_ROUTES_H_

#include "bridge/web/page_routes.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "bridge/access/tokens.h"
#include "bridge/embedded/region_seed.h"
#include "bridge/map/page_files.h"
#include "bridge/service/embedded_host.h"
#include "bridge/service/regions.h"
#include "bridge/service/reloader.h"
#include "bridge/web/page_actions.h"
#include "bridge/web/page_cache.h"
#include "google/protobuf/util/json_util.h"

namespace agora::bridge {
namespace {

// Only the page's own files run or load, and no text can be made into markup.
constexpr char kContentSecurityPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "trusted-types 'none'";

void AddFileRoutes(Routes& routes, const PageFiles& files) {
  const std::map<std::string, std::string> types = {
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"}};
  for (const auto& [path, text] : files) {
    const auto type = types.find(std::filesystem::path(path).extension());
    if (type == types.end() || absl::StartsWith(path, "report/")) continue;
    HttpResponse response = {
        .content_type = type->second,
        .body = text,
        .headers = {{"Content-Security-Policy", kContentSecurityPolicy}}};
    routes.Add("GET", path == "index.html" ? "/" : "/" + path, Right::kPublic,
               [response](const HttpRequest&) { return response; });
  }
}

// An page_cache for each region that a page has asked about. Thread-safe.
class PageCaches {
 public:
  PageCaches(Regions* regions, Scheduler* clock)
      : regions_(regions), clock_(clock) {}

  // Fails as Regions::Find().
  absl::StatusOr<PageCache*> Find(absl::string_view name) {
    ASSIGN_OR_RETURN(Region* const region, regions_->Find(name));
    absl::MutexLock lock(&mutex_);
    return &page_caches_.try_emplace(region, region, clock_).first->second;
  }

  absl::StatusOr<PageCache*> Embedded() {
    const absl::StatusOr<Region*> region = regions_->Find(TownName(0));
    if (region.ok() && dynamic_cast<EmbeddedHost*>(*region) != nullptr) {
      return Find(TownName(0));
    }
    return absl::FailedPreconditionError(
        "this service has no town to walk about in, since it was started "
        "without --embedded");
  }

 private:
  Regions* const regions_;
  Scheduler* const clock_;
  absl::Mutex mutex_;
  std::map<Region*, PageCache> page_caches_ ABSL_GUARDED_BY(mutex_);
};

using Reading = std::function<absl::StatusOr<PageCache::Shared>(
    PageCache&, const HttpRequest&)>;

absl::StatusOr<HttpResponse> Read(const absl::StatusOr<PageCache*>& page_cache,
                                  const Reading& reading,
                                  const HttpRequest& request) {
  RETURN_IF_ERROR(page_cache.status());
  ASSIGN_OR_RETURN(const PageCache::Shared answer,
                   reading(**page_cache, request));
  if (!absl::StrContains(request.Header("accept-encoding"), "gzip")) {
    return HttpResponse{.body = answer->json};
  }
  return HttpResponse{.body = answer->gzipped,
                      .headers = {{"Content-Encoding", "gzip"}}};
}

absl::StatusOr<page::Handling> HandlingOf(const HttpRequest& request) {
  page::Handling handling;
  if (const auto parsed =
          google::protobuf::util::JsonStringToMessage(request.body, &handling);
      !parsed.ok()) {
    return absl::InvalidArgumentError(parsed.message().as_string());
  }
  return handling;
}

absl::StatusOr<HttpResponse> Handle(Regions& regions, PageCaches& page_caches,
                                    PageCache::Deed deed,
                                    const HttpRequest& request) {
  ASSIGN_OR_RETURN(page::Handling handling, HandlingOf(request));
  ASSIGN_OR_RETURN(PageCache* const page_cache,
                   page_caches.Find(handling.region()));
  RETURN_IF_ERROR(page_cache->Handle(deed, handling));
  if (deed == page_actions::Keep) {
    RETURN_IF_ERROR(Reload(regions, handling.region()).status());
  }
  return HttpResponse{.body = PageJson(handling)};
}

// Every page is shown each visitor's id. So a visitor's own calls have a secret
// in its place, from which the id follows, and no one can act as another.
absl::StatusOr<HttpResponse> HandleAsVisitor(PageCaches& page_caches,
                                             PageCache::Deed deed,
                                             const HttpRequest& request) {
  ASSIGN_OR_RETURN(page::Handling handling, HandlingOf(request));
  if (!ParseToken(handling.id()).ok()) {
    return absl::InvalidArgumentError(
        "id: expected a secret of 16 to 256 letters, digits or dashes");
  }
  constexpr uint64_t kLowestVisitorId = uint64_t{1} << 63U;
  handling.set_id(
      absl::StrCat(NumberFromSecret(handling.id()) | kLowestVisitorId));
  handling.clear_progress();
  ASSIGN_OR_RETURN(PageCache* const page_cache, page_caches.Embedded());
  RETURN_IF_ERROR(page_cache->Handle(deed, handling));
  return HttpResponse{.body = PageJson(handling)};
}

HttpResponse OrError(absl::StatusOr<HttpResponse> response) {
  return response.ok() ? *std::move(response)
                       : ErrorResponse(response.status());
}

// All that the `visitor` right is good for, and only in the embedded region.
void AddVisitRoutes(Routes& routes, const std::shared_ptr<PageCaches>& caches) {
  const auto add_reading = [&](const char* path, auto read) {
    const Reading reading = [read](PageCache& cache, const HttpRequest&) {
      return (cache.*read)();
    };
    routes.Add("GET", path, Right::kVisitor, [=](const HttpRequest& request) {
      return OrError(Read(caches->Embedded(), reading, request));
    });
  };
  add_reading("/visit/frame", &PageCache::VisitorsFrame);
  add_reading("/visit/map", &PageCache::Map);

  const auto add_deed = [&](const char* path, PageCache::Deed deed) {
    routes.Add("POST", path, Right::kVisitor, [=](const HttpRequest& request) {
      return OrError(HandleAsVisitor(*caches, deed, request));
    });
  };
  add_deed("/visit/enter", page_actions::Enter);
  add_deed("/visit/walk", page_actions::Walk);
  add_deed("/visit/say", page_actions::Say);
  add_deed("/visit/touch", page_actions::Touch);
  add_deed("/visit/look", page_actions::Look);
  add_deed("/visit/leave", page_actions::Leave);
}

}  // namespace

absl::Status AddPageRoutes(Routes& routes, Regions* regions, Scheduler* clock) {
  ASSIGN_OR_RETURN(const PageFiles files, ReadPageFiles());
  AddFileRoutes(routes, files);
  routes.Add("GET", "/page/rights", Right::kReader,
             [](const HttpRequest& request) {
               return HttpResponse{.body = request.may_direct
                                               ? R"({"mayDirect":true})"
                                               : R"({"mayDirect":false})"};
             });

  const auto page_caches = std::make_shared<PageCaches>(regions, clock);
  const auto add_reading = [&](const char* path, const Reading& reading) {
    routes.Add("GET", path, Right::kReader, [=](const HttpRequest& request) {
      return OrError(Read(page_caches->Find(request.Parameter("region")),
                          reading, request));
    });
  };
  add_reading("/page/frame", [](PageCache& page_cache,
                                const HttpRequest& request) {
    return page_cache.Frame(request.Parameter("visitor"), request.may_direct);
  });
  add_reading("/page/agent",
              [](PageCache& page_cache, const HttpRequest& request) {
                return page_cache.Agent(request.Parameter("name"));
              });
  add_reading("/page/map", [](PageCache& page_cache, const HttpRequest&) {
    return page_cache.Map();
  });
  add_reading("/page/mesh", [](PageCache& page_cache, const HttpRequest&) {
    return page_cache.Mesh();
  });
  add_reading("/page/marking", [](PageCache& page_cache, const HttpRequest&) {
    return page_cache.Marking();
  });

  const auto add_deed = [&](const char* path, PageCache::Deed deed) {
    routes.Add("POST", path, Right::kDirector, [=](const HttpRequest& request) {
      return OrError(Handle(*regions, *page_caches, deed, request));
    });
  };
  add_deed("/page/enter", page_actions::Enter);
  add_deed("/page/walk", page_actions::Walk);
  add_deed("/page/say", page_actions::Say);
  add_deed("/page/look", page_actions::Look);
  add_deed("/page/leave", page_actions::Leave);
  add_deed("/page/move-object", page_actions::MoveObject);
  add_deed("/page/remove-object", page_actions::RemoveObject);
  add_deed("/page/undo", page_actions::Undo);
  add_deed("/page/keep", page_actions::Keep);
  AddVisitRoutes(routes, page_caches);
  return absl::OkStatus();
}

}  // namespace agora::bridge

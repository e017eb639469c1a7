#include "bridge/web/page_actions.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/path_finder.h"
#include "agents/space/world_plan.h"
#include "base/status_macros.h"
#include "bridge/web/world_file.h"

namespace agora::bridge::page_actions {
namespace {

using Pose = EmbeddedRegion::Pose;

constexpr size_t kMaxNameBytes = 160;
// OpenSimulator's own limit on a line of chat, were it all of four-byte
// letters.
constexpr size_t kMaxLineBytes = 4'000;
constexpr double kSearchMetres = 12;

absl::StatusOr<Pose> FindVisitor(const EmbeddedRegion& body,
                                 const std::string& name,
                                 const std::string& id) {
  for (Pose& pose : body.Poses()) {
    if (pose.is_visitor &&
        (id.empty() ? pose.display_name == name : pose.id == id)) {
      return std::move(pose);
    }
  }
  return absl::NotFoundError("visitor: is not here");
}

absl::Status CheckText(const char* field, absl::string_view text,
                       size_t max_bytes) {
  if (!text.empty() && text.size() <= max_bytes) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": expected 1 to ", max_bytes, " bytes of text"));
}

absl::StatusOr<Vec3> GroundAt(const EmbeddedRegion& body, double x, double y) {
  const agents::Terrain& terrain = body.mesh()->geometry().terrain;
  if (!terrain.Contains({x, y})) {
    return absl::InvalidArgumentError("that place is off the map");
  }
  return Vec3{x, y, terrain.HeightAt(x, y)};
}

}  // namespace

absl::Status Enter(EmbeddedRegion& body, page::Handling& request) {
  const std::string wanted(absl::StripAsciiWhitespace(request.visitor()));
  RETURN_IF_ERROR(CheckText("visitor", wanted, kMaxNameBytes));
  if (const auto here = FindVisitor(body, "", request.id()); here.ok()) {
    request.set_visitor(here->display_name);
    return absl::OkStatus();
  }
  if (absl::c_count_if(body.Poses(), [](const Pose& pose) {
        return pose.is_visitor;
      }) >= kMaxVisitors) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the region has ", kMaxVisitors, " visitors already"));
  }
  request.set_visitor(wanted);
  for (int number = 2; FindVisitor(body, request.visitor(), "").ok();
       ++number) {
    request.set_visitor(absl::StrCat(wanted, " ", number));
  }
  ASSIGN_OR_RETURN(const Vec3 ground, GroundAt(body, request.x(), request.y()));
  const Vec3 open =
      body.mesh()->NearestPoint(ground, kSearchMetres).value_or(ground);
  ASSIGN_OR_RETURN(*request.mutable_id(),
                   body.AddVisitor(request.visitor(), open, request.id()));
  return absl::OkStatus();
}

absl::Status Walk(EmbeddedRegion& body, page::Handling& request) {
  ASSIGN_OR_RETURN(const Pose visitor,
                   FindVisitor(body, request.visitor(), request.id()));
  ASSIGN_OR_RETURN(const Vec3 ground, GroundAt(body, request.x(), request.y()));
  agents::PathFinder finder(body.mesh());
  ASSIGN_OR_RETURN(agents::Path path,
                   finder.PathTo(visitor.position,
                                 finder.NearestPoint(ground).value_or(ground)));
  return body.WalkVisitor(visitor.id, std::move(path));
}

absl::Status Say(EmbeddedRegion& body, page::Handling& request) {
  RETURN_IF_ERROR(Look(body, request));
  RETURN_IF_ERROR(CheckText("text", request.text(), kMaxLineBytes));
  return body.SayAsVisitor(request.id(), request.text());
}

absl::Status Touch(EmbeddedRegion& body, page::Handling& request) {
  RETURN_IF_ERROR(Look(body, request));
  return body.TouchAsVisitor(request.id(), request.target());
}

absl::Status Look(EmbeddedRegion& body, page::Handling& request) {
  ASSIGN_OR_RETURN(const Pose visitor,
                   FindVisitor(body, request.visitor(), request.id()));
  request.set_id(visitor.id);
  request.set_visitor(visitor.display_name);
  return absl::OkStatus();
}

absl::Status Leave(EmbeddedRegion& body, page::Handling& request) {
  RETURN_IF_ERROR(Look(body, request));
  return body.RemoveVisitor(request.id());
}

absl::Status MoveObject(EmbeddedRegion& body, page::Handling& request) {
  ASSIGN_OR_RETURN(const Vec3 base, GroundAt(body, request.x(), request.y()));
  return body.MoveObject(request.id(), base, request.heading());
}

absl::Status RemoveObject(EmbeddedRegion& body, page::Handling& request) {
  return body.RemoveObject(request.id());
}

absl::Status Undo(EmbeddedRegion& body, page::Handling& /*request*/) {
  return body.Undo();
}

absl::Status Keep(EmbeddedRegion& body, page::Handling& /*request*/) {
  const std::vector<EmbeddedRegion::Change> changes = body.ChangedFixtures();
  if (changes.empty()) {
    return absl::FailedPreconditionError("there is no change to keep");
  }
  return KeepInWorldFile(body.plan()->objects.front().where.file, changes);
}

}  // namespace agora::bridge::page_actions

// A region's messages, a unit's batches and the data file.

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/load_scenario.h"
#include "base/files.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/interface_unit/survey.h"
#include "bridge/interface_unit/unit_wire.h"
#include "bridge/service/linked_region.h"
#include "bridge/service/regions.h"
#include "bridge/store/store.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "tests/bridge/service/fakes.h"
#include "tests/fuzz/targets.h"
#include "tests/support/scratch_folder.h"

namespace agora::fuzz {
namespace {

using bridge::Store;

constexpr absl::Duration kBetweenMessages = absl::Milliseconds(900);

// Two agents who trade without pause.
const bridge::TownPlan& Market() {
  static const bridge::TownPlan plan =
      bridge::TownPlan::Create(
          agents::LoadScenario("tests/bridge/store/market", "library").value())
          .value();
  return plan;
}

// A service without ports or threads.
struct Service {
  void Pass() { scheduler.RunFor(kBetweenMessages); }

  agents::SavedRegions Save() const {
    agents::SavedRegions saved;
    for (bridge::Region* region : regions.AllWithDormant()) {
      saved[region->identity().key] =
          region->Inspect([&](const agents::Simulation& simulation) {
            return region->ToStore(simulation.inspector().Save());
          });
    }
    return saved;
  }

  bridge::ManualScheduler scheduler;
  bridge::Regions regions{Market().scenario, /*seed=*/1, &scheduler};
};

class LinkedService : public Service {
 public:
  LinkedService() {
    wire_.link = regions.NewLink(&wire_);
    wire_.link->Start();
  }
  ~LinkedService() { wire_.link->End(absl::OkStatus()); }

  // Returns the commands that follow from it.
  std::vector<v1::Command> Send(const v1::ConnectRequest& message) {
    wire_.written.clear();
    if (wire_.reading && !wire_.closed) wire_.Deliver(message);
    Pass();
    wire_.Drain();
    return wire_.commands();
  }

 private:
  bridge::FakeWire wire_;
};

// What an embedded body says to a service in its first seconds, with a visitor.
std::vector<v1::ConnectRequest> Conversation(int messages) {
  bridge::EmbeddedRegion body(Market().world, Market().mesh);
  const std::string visitor = body.AddVisitor("Zoe", {15, 22, 21}).value();
  body.TakeObservations();
  std::vector<v1::ConnectRequest> said = {bridge::Hello("market")};
  v1::Hello& hello = *said[0].mutable_hello();
  hello.clear_capabilities();
  for (const v1::Capability one : body.capabilities())
    hello.add_capabilities(one);
  hello.mutable_region_size()->set_x(32);
  hello.mutable_region_size()->set_y(32);

  LinkedService service;
  service.Send(said[0]);
  for (int sequence = 1; sequence < messages; ++sequence) {
    v1::Report& report = *said.emplace_back().mutable_report();
    report.set_sequence(sequence);
    if (sequence == 1) *report.add_observations() = body.Snapshot();
    for (v1::Observation& seen : body.TakeObservations()) {
      *report.add_observations() = std::move(seen);
    }
    for (const v1::Command& command : service.Send(said.back()))
      body.Execute(command);
    if (sequence % 4 == 2) {
      body.SayAsVisitor(visitor, "hello Ann", v1::VOLUME_SHOUT).IgnoreError();
    }
    body.AdvanceTo(body.now() + kBetweenMessages);
  }
  return said;
}

// Text mutates better than the wire's bytes. It must be what those can carry.
bool FromText(const std::string& text, google::protobuf::Message& message) {
  return google::protobuf::TextFormat::ParseFromString(text, &message) &&
         message.ParseFromString(message.SerializeAsString());
}

// A message of the link, or an upload of geometry, on each line.
void RunRegion(const std::string& input) {
  LinkedService service;
  for (const absl::string_view line :
       absl::StrSplit(input, absl::MaxSplits('\n', 40))) {
    v1::ConnectRequest message;
    v1::UploadGeometryRequest upload;
    if (FromText(std::string(line), message)) {
      service.Send(message);
    } else if (FromText(std::string(line), upload)) {
      const auto region = FindLinked(service.regions, upload.region());
      if (region.ok()) (*region)->UploadGeometry(upload).IgnoreError();
    }
  }
  service.Save();
}

Inputs RegionSeeds() {
  Inputs seeds;
  for (const int messages : {3, 8, 20}) {
    Inputs lines;
    for (const auto& message : Conversation(messages)) {
      lines.push_back(message.ShortDebugString());
    }
    seeds.push_back(absl::StrJoin(lines, "\n"));
  }
  seeds.push_back(absl::StrCat(
      seeds[0],
      "\nlayout { size_x: 2 size_y: 2 water_level: 1 tile_hashes: 7 }"
      " chunks { heights: [2, 2, 2, 2, 2, 2, 2, 2, 2] shapes { name: 'a'"
      " vertices: [0, 0, 3, 1, 0, 3, 0, 1, 3] triangles: [0, 1, 2] } }"));
  return seeds;
}

// A batch on each line. No push is sent, whatever address one of them gives.
void RunBatches(const std::string& input) {
  Service service;
  v1::Vector size;
  size.set_x(4);
  size.set_y(4);
  bridge::Survey survey(size);
  const auto wire = std::make_shared<bridge::UnitWire>(
      "a", &service.scheduler, [](const bridge::Push&) {},
      [&](const v1::UnitSurvey& part) { return survey.Add(part).status(); });
  wire->Start(service.regions.NewLink(wire.get()));
  for (const absl::string_view line :
       absl::StrSplit(input, absl::MaxSplits('\n', 40))) {
    absl::StatusOr<v1::UnitBatch> batch = bridge::ParseBatch(std::string(line));
    if (!batch.ok()) continue;
    wire->OnPost(*std::move(batch), "127.0.0.1", /*secure=*/false,
                 absl::ZeroDuration())
        .IgnoreError();
    service.Pass();
  }
  wire->Stop();
}

Inputs BatchSeeds() {
  Inputs lines;
  for (const v1::ConnectRequest& message : Conversation(8)) {
    v1::UnitBatch batch;
    batch.set_link("a");
    batch.set_first(lines.size());
    v1::UnitMessage& one = *batch.add_messages();
    if (message.has_hello()) *one.mutable_hello() = message.hello();
    if (message.has_report()) *one.mutable_report() = message.report();
    google::protobuf::util::MessageToJsonString(batch, &lines.emplace_back());
  }
  const std::string survey =
      R"({"link":"a","first":1,"received":0,"url":"http://sim.invalid/lslhttp/a/",)"
      R"("messages":[{"survey":{"rows":[{"index":0,"centimetres":[2100,0]},)"
      R"({"index":1,"centimetres":[2100,5]}],"solids":[{"id":"s","boxes":[{)"
      R"("centre":{"x":2,"y":2,"z":21},"forward":{"x":1},"left":{"y":1},)"
      R"("up":{"z":1}}]}],"complete":true,"waterLevel":20}}]})";
  return {absl::StrJoin(lines, "\n"), absl::StrCat(lines[0], "\n", survey)};
}

// A file that opens is also run and saved.
void RunData(const std::string& input) {
  const ScratchFolder folder;
  folder.Write(Store::kFileName, input);
  absl::StatusOr<std::unique_ptr<Store>> store = Store::Open(folder.path());
  if (!store.ok()) return;
  const agents::SavedRegions saved = (*store)->Read();
  Service service;
  service.regions.Restore(saved);
  for (const auto& [name, region] : saved) {
    const auto town = bridge::EmbeddedRun::Resume(Market(), /*seed=*/1, region);
    if (town.ok()) (*town)->RunUntil((*town)->now() + absl::Seconds(5));
  }
  (*store)->Write(service.Save(), Store::Mode::kQuick).IgnoreError();
}

// With small pages, fewer changes fall on empty space.
std::string Compacted(const ScratchFolder& folder) {
  const std::filesystem::path file = folder.path() / Store::kFileName;
  EXPECT_TRUE(
      bridge::Database::Open(file)
          ->RunScript(
              "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")
          .ok());
  return ReadFile(file).value();
}

// Each older format, and what it is after a save.
Inputs DataSeeds() {
  Inputs seeds;
  for (const char* version : {"1", "2"}) {
    const ScratchFolder folder;
    const std::string script =
        ReadFile(absl::StrCat("tests/bridge/store/version_", version, ".sql"))
            .value();
    EXPECT_TRUE(bridge::Database::Open(folder.path() / Store::kFileName)
                    ->RunScript(script)
                    .ok());
    seeds.push_back(Compacted(folder));
    {
      const std::unique_ptr<Store> store = Store::Open(folder.path()).value();
      EXPECT_TRUE(store->Write(store->Read(), Store::Mode::kQuick).ok());
    }
    seeds.push_back(Compacted(folder));
  }
  return seeds;
}

}  // namespace

Target RegionTarget() { return {"region", RunRegion, RegionSeeds}; }
Target BatchTarget() { return {"batch", RunBatches, BatchSeeds}; }
Target DataTarget() { return {"data", RunData, DataSeeds}; }

}  // namespace agora::fuzz

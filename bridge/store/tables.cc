#include "bridge/store/tables.h"

#include <cstdint>
#include <utility>

#include "absl/time/time.h"

namespace agora::bridge {
namespace {

using agents::SavedAgent;
using agents::SavedRegion;

enum class TableId : uint8_t {
  kRegions,
  kAgents,
  kPlaces,
  kReserves,
  kMemories,
  kGoals,
  kThings,
  kMissingThings,
  kLastNumbers,
  kVisitors,
  kPredicates,
  kExchanges,
  kLessons,
};
using enum TableId;

// In the order of TableId. To change one is to make a new kFormatVersion.
constexpr Table kTables[] = {
    {"regions", "region TEXT",
     "body_seconds REAL CHECK (body_seconds BETWEEN 0 AND 1e12), "
     "clock_days REAL CHECK (clock_days BETWEEN 0 AND 1e9)"},
    {"agents", "region TEXT, agent TEXT", "money REAL"},
    {"places", "region TEXT, agent TEXT",
     "x REAL, y REAL, z REAL, heading_radians REAL"},
    {"reserves", "region TEXT, agent TEXT, reserve TEXT",
     "fraction REAL CHECK (fraction BETWEEN 0 AND 1)"},
    {"memories", "region TEXT, agent TEXT, position INTEGER",
     "subject TEXT, predicate TEXT, object TEXT"},
    {"assigned_goals", "region TEXT, agent TEXT, position INTEGER",
     "goal TEXT"},
    {"things", "region TEXT, thing TEXT",
     "id TEXT, kind TEXT, display_name TEXT, portable INTEGER, x REAL, y REAL, "
     "z REAL, heading_radians REAL, size_x REAL, size_y REAL, size_z REAL, "
     "holder TEXT, body_part TEXT"},
    {"missing_things", "region TEXT, position INTEGER", "thing TEXT"},
    {"last_numbers", "region TEXT, kind TEXT",
     "number INTEGER CHECK (number BETWEEN 1 AND 268435455)"},
    {"visitors", "region TEXT, visitor TEXT",
     "alias TEXT, last_seen_unix_seconds REAL"},
    {"dialog_predicates",
     "region TEXT, agent TEXT, visitor TEXT, bot TEXT, predicate TEXT",
     "value TEXT"},
    {"dialog_exchanges",
     "region TEXT, agent TEXT, visitor TEXT, bot TEXT, position INTEGER",
     "request TEXT, response TEXT"},
    {"dialog_lessons",
     "region TEXT, agent TEXT, visitor TEXT, bot TEXT, position INTEGER",
     "path TEXT, aiml TEXT"},
};

class Writer {
 public:
  explicit Writer(std::string region) : region_(std::move(region)) {}

  void Add(TableId table, Cells key, Cells values) {
    key.insert(key.begin(), region_);
    rows[&kTables[static_cast<int>(table)]].emplace(std::move(key),
                                                    std::move(values));
  }

  // Adds a row for each item, whose position from 1 ends its key.
  template <typename Items, typename Function>
  void AddList(TableId table, Cells key, const Items& items,
               Function values_of) {
    key.emplace_back(0.0);
    for (const auto& item : items) {
      ++std::get<double>(key.back());
      Add(table, key, values_of(item));
    }
  }

  Rows rows;

 private:
  std::string region_;
};

void WriteSession(const Cells& key, const dialog::Session& session,
                  Writer& out) {
  for (const auto& [predicate, value] : session.predicates) {
    out.Add(kPredicates, {key[0], key[1], key[2], predicate}, {value});
  }
  out.AddList(kExchanges, key, session.history, [](const auto& exchange) {
    return Cells{exchange.request, exchange.response};
  });
  out.AddList(kLessons, key, session.lessons, [](const auto& lesson) {
    return Cells{lesson.path, lesson.aiml};
  });
}

void WriteAgent(const std::string& name, const SavedAgent& agent, Writer& out) {
  out.Add(kAgents, {name}, {agent.money});
  if (agent.place) {
    const Vec3 at = agent.place->position;
    out.Add(kPlaces, {name}, {at.x, at.y, at.z, agent.place->heading});
  }
  for (const auto& [reserve, fraction] : agent.reserves) {
    out.Add(kReserves, {name, reserve}, {fraction});
  }
  out.AddList(kMemories, {name}, agent.memories, [](const auto& memory) {
    return Cells{memory.subject, memory.predicate, memory.object};
  });
  out.AddList(kGoals, {name}, agent.goals,
              [](const std::string& goal) { return Cells{goal}; });
  for (const auto& [visitor, sessions] : agent.dialogs) {
    for (const auto& [bot, session] : sessions) {
      WriteSession({name, visitor, bot}, session, out);
    }
  }
}

// Gives a row's cells from left to right.
class Reader {
 public:
  // `first` cells are passed over.
  Reader(const Cells& cells, size_t first) : cells_(cells), next_(first) {}

  std::string Text() { return Next<std::string>(); }
  double Number() { return Next<double>(); }
  Vec3 Point() { return {Number(), Number(), Number()}; }
  agents::Place Place() { return {Point(), Number()}; }

 private:
  template <typename Type>
  Type Next() {
    const Type* cell = std::get_if<Type>(&cells_[next_++]);
    return cell == nullptr ? Type() : *cell;
  }

  const Cells& cells_;
  size_t next_;
};

// The rows of a list come in order of position.
void ReadRow(TableId table, Reader key, Reader row, SavedRegion& saved) {
  const auto agent = [&]() -> SavedAgent& { return saved.agents[key.Text()]; };
  const auto session = [&]() -> dialog::Session& {
    return agent().dialogs[key.Text()][key.Text()];
  };
  switch (table) {
    case kRegions:
      saved.body_time = absl::Seconds(row.Number());
      saved.clock_days = row.Number();
      break;
    case kAgents:
      agent().money = row.Number();
      break;
    case kPlaces:
      agent().place = row.Place();
      break;
    case kReserves:
      agent().reserves[key.Text()] = row.Number();
      break;
    case kMemories:
      agent().memories.push_back({row.Text(), row.Text(), row.Text()});
      break;
    case kGoals:
      agent().goals.push_back(row.Text());
      break;
    case kThings:
      saved.things[key.Text()] = {.id = row.Text(),
                                  .kind = row.Text(),
                                  .display_name = row.Text(),
                                  .portable = row.Number() != 0,
                                  .place = row.Place(),
                                  .size = row.Point(),
                                  .holder = row.Text(),
                                  .body_part = row.Text()};
      break;
    case kMissingThings:
      saved.missing_things.push_back(row.Text());
      break;
    case kLastNumbers:
      saved.last_numbers[key.Text()] = static_cast<int>(row.Number());
      break;
    case kVisitors:
      saved.visitors[key.Text()] = {
          row.Text(), absl::UnixEpoch() + absl::Seconds(row.Number())};
      break;
    case kPredicates:
      session().predicates[key.Text()] = row.Text();
      break;
    case kExchanges:
      session().history.push_back({row.Text(), row.Text()});
      break;
    case kLessons:
      session().lessons.push_back({row.Text(), row.Text()});
      break;
  }
}

}  // namespace

absl::Span<const Table> Tables() { return kTables; }

Rows ToRows(const std::string& region, const SavedRegion& saved) {
  Writer out(region);
  out.Add(kRegions, {},
          {absl::ToDoubleSeconds(saved.body_time), saved.clock_days});
  for (const auto& [name, agent] : saved.agents) WriteAgent(name, agent, out);
  for (const auto& [name, thing] : saved.things) {
    const Vec3 at = thing.place.position;
    out.Add(
        kThings, {name},
        {thing.id, thing.kind, thing.display_name, thing.portable ? 1.0 : 0.0,
         at.x, at.y, at.z, thing.place.heading, thing.size.x, thing.size.y,
         thing.size.z, thing.holder, thing.body_part});
  }
  out.AddList(kMissingThings, {}, saved.missing_things,
              [](const std::string& name) { return Cells{name}; });
  for (const auto& [kind, number] : saved.last_numbers) {
    out.Add(kLastNumbers, {kind}, {static_cast<double>(number)});
  }
  for (const auto& [name, visitor] : saved.visitors) {
    out.Add(kVisitors, {name},
            {visitor.alias,
             absl::ToDoubleSeconds(visitor.last_seen - absl::UnixEpoch())});
  }
  return std::move(out.rows);
}

SavedRegion FromRows(const Rows& rows) {
  SavedRegion saved;
  for (const auto& [table, cells] : rows) {
    for (const auto& [key, values] : cells) {
      ReadRow(static_cast<TableId>(table - kTables), Reader(key, 1),
              Reader(values, 0), saved);
    }
  }
  return saved;
}

}  // namespace agora::bridge

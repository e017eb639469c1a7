// The little of SQLite that the store needs, with statuses for errors.

#ifndef AGORA_BRIDGE_STORE_DATABASE_H_
#define AGORA_BRIDGE_STORE_DATABASE_H_

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

struct sqlite3;
struct sqlite3_stmt;

namespace agora::bridge {

// A BLOB holds floats, in little-endian order.
using Cell = std::variant<double, std::string, std::vector<float>>;
using Cells = std::vector<Cell>;

// Not thread-safe. Every error is Unavailable, with SQLite's own words.
class Database {
 public:
  // Creates the file if there is none.
  static absl::StatusOr<Database> Open(const std::filesystem::path& file);

  // Runs any number of statements.
  absl::Status RunScript(const std::string& sql);

  // Runs one statement, with `parameters` for its `?`s, and returns its rows.
  absl::StatusOr<std::vector<Cells>> Run(const std::string& sql,
                                         const Cells& parameters = {});

  // The first cell that a statement gives.
  absl::StatusOr<Cell> Ask(const std::string& sql);

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  Database() = default;
  absl::Status Error() const;

  std::unique_ptr<sqlite3, Closer> connection_;
  // By their SQL.
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_STORE_DATABASE_H_

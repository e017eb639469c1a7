// The tree of all patterns, and the search through it.
//
// A category's place in the tree is its path: folded words and these symbols,
// with spaces between them.
//
//   $word  #  _  <set>name  ^  *  <that>  <topic>
//
// A path leaves off a `<topic> *` at its end, and then a `<that> *`. Those come
// last in the order of matching anyway, and they would be most of the tree.

#ifndef AGORA_DIALOG_ENGINE_GRAPH_H_
#define AGORA_DIALOG_ENGINE_GRAPH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "dialog/engine/lexicon.h"
#include "dialog/text/words.h"

namespace agora::dialog {

inline constexpr absl::string_view kSetPrefix = "<set>";

// The three parts of a path.
enum Segment : uint8_t { kInput, kThat, kTopic };

// The sentence, the bot's last sentence and the topic, by Segment.
using Query = std::array<const Phrase*, 3>;

// The words that a wildcard or set took: `last` is not among them.
struct Star {
  Segment segment;
  uint32_t first;
  uint32_t last;
};

struct Match {
  uint32_t category = 0;
  bool is_learned = false;
  absl::InlinedVector<Star, 6> stars;
};

class Graph {
 public:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

  // Adds a path, and returns the number of its category for the caller to set:
  // kNone if the path is new. The reference lasts until the next call. The
  // graph borrows sets from `lexicon`; one that it lacks matches nothing.
  uint32_t& Add(absl::string_view path, const Lexicon& lexicon);

  // Finds the first match, in AIML's order, as if the `learned` graph (which may
  // be null) had been added to this one. Takes what it tries from `steps`, and
  // gives up when that is negative.
  std::optional<Match> Find(const Query& query, const Graph* learned,
                            int& steps) const;

  // How many different words the patterns have.
  size_t CountWords() const;

 private:
  class Search;

  // The kinds of edge, as bits.
  enum Kind : uint8_t {
    kPriorityWord = 1 << 0,
    kSharp = 1 << 1,
    kUnderscore = 1 << 2,
    kWord = 1 << 3,
    kSet = 1 << 4,
    kCaret = 1 << 5,
    kAsterisk = 1 << 6,
    kNextSegment = 1 << 7,
  };

  struct Node {
    uint32_t category = kNone;
    uint8_t kinds = 0;  // Of the edges that leave it.
  };

  struct Edge {
    uint32_t from;
    Kind kind;
    Symbol symbol;  // Of the word or the set's name. Otherwise 0.

    bool operator==(const Edge&) const = default;

    template <typename H>
    friend H AbslHashValue(H hash, const Edge& edge) {
      return H::combine(std::move(hash),
                        edge.symbol ^ (uint64_t{edge.from} << 8 | edge.kind));
    }
  };

  struct SetEdge {
    Symbol name;
    const PhraseSet* set;
  };

  static Edge EdgeOf(uint32_t from, absl::string_view spelling);

  std::vector<Node> nodes_ = {Node()};  // The first is the root.
  absl::flat_hash_map<Edge, uint32_t> edges_;
  // The sets that leave a node, in the order that they were added.
  absl::flat_hash_map<uint32_t, std::vector<SetEdge>> set_edges_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_ENGINE_GRAPH_H_

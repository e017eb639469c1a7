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
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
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
  bool is_set = false;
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

  // Makes room, which spares moving the nodes as they grow in number.
  void Reserve(size_t nodes) { nodes_.reserve(nodes); }

  // Finds the first match, in AIML's order, as if the `learned` graph (which
  // may be null) had been added to this one. Takes what it tries from `steps`,
  // and gives up when that is negative.
  std::optional<Match> Find(const Query& query, const Graph* learned,
                            int& steps) const;

  // Whether each word is in some pattern.
  bool HasWords(const Phrase& phrase) const;

  // How many different words the patterns have.
  size_t word_count() const { return words_.size(); }

 private:
  class Search;

  // The kinds of edge, as bits in the order of matching.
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
    // Of the edges that leave it: their kinds, and one bit for each word, which
    // spares looking up most of the words that lead nowhere.
    uint16_t kinds = 0;
    uint16_t word_bits = 0;
  };

  struct Edge {
    Kind kind;
    Symbol symbol = 0;  // Of the word or the set's name.
  };

  struct SetEdge {
    Symbol name;
    const PhraseSet* set;
  };

  // A node is known by the hash of the path to it. So a step through the tree
  // is one look-up, and a path has the same key in every graph.
  using Key = uint64_t;
  static constexpr Key kRoot = 0;

  static Edge EdgeOf(absl::string_view spelling);
  static uint16_t BitOf(Symbol word) { return 1U << (word % 16); }
  static Key KeyAfter(Key from, Edge edge);

  void NoteMarks(absl::string_view word, const Writing& writing);

  // Keys and symbols are well mixed already.
  absl::flat_hash_map<Key, Node, std::identity> nodes_;
  // The sets that leave a node, in the order that they were added.
  absl::flat_hash_map<Key, std::vector<SetEdge>> set_edges_;
  absl::flat_hash_set<Symbol, std::identity> words_;
  // By their bare form, the words with marks, in the order they were added.
  absl::flat_hash_map<Symbol, std::vector<Symbol>> marked_words_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_ENGINE_GRAPH_H_

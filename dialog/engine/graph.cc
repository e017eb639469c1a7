#include "dialog/engine/graph.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/base/attributes.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace agora::dialog {

// A depth-first walk through the bot's graph and the learned one together.
class Graph::Search {
 public:
  Search(const Graph& own, const Graph* learned, const Query& query, int& steps)
      : own_(own), learned_(learned), query_(query), steps_(steps) {}

  std::optional<Match> Run() && {
    PrefetchPlainPath();
    if (!Walk(PlaceAt(kRoot), kInput, 0)) return std::nullopt;
    // Stars were noted on the way back from the match.
    std::reverse(match_.stars.begin(), match_.stars.end());
    return std::move(match_);
  }

 private:
  // What the two graphs have at one key.
  struct Place {
    Key key;
    Node node;

    bool Has(Kind kind) const { return (node.kinds & kind) != 0; }
    bool HasOnly(unsigned kinds) const { return (node.kinds & ~kinds) == 0; }
    bool Exists() const { return node.kinds != 0 || node.category != kNone; }
  };

  ABSL_ATTRIBUTE_ALWAYS_INLINE static Node NodeAt(const Graph& graph, Key key) {
    const auto found = graph.nodes_.find(key);
    return found == graph.nodes_.end() ? Node() : found->second;
  }

  Place PlaceAt(Key key) const {
    Node node = NodeAt(own_, key);
    if (learned_ != nullptr) {
      const Node lesson = NodeAt(*learned_, key);
      node.kinds |= lesson.kinds;
      node.word_bits |= lesson.word_bits;
      if (lesson.category != kNone) node.category = lesson.category;
    }
    return {key, node};
  }

  // The sentence's own words are the likeliest path, and the one that is least
  // likely to be in the processor's cache.
  void PrefetchPlainPath() const {
    constexpr size_t kMostWords = 6;
    const Phrase& sentence = *query_[kInput];
    Key key = kRoot;
    for (size_t at = 0; at < std::min(sentence.size(), kMostWords); ++at) {
      key = KeyAfter(key, {kWord, sentence[at]});
      own_.nodes_.prefetch(key);
    }
  }

  Place Follow(Place place, Edge edge) const {
    return PlaceAt(KeyAfter(place.key, edge));
  }

  // True if the rest of the query, from word `at` of `segment`, matches.
  bool Walk(Place place, Segment segment, uint32_t at) {
    if (--steps_ < 0) return false;
    if (at == query_[segment]->size()) {
      return (place.Has(kSharp) && TryWildcard(place, kSharp, segment, at)) ||
             TryNextSegment(place, segment) || TryCategory(place, segment) ||
             (place.Has(kCaret) && TryWildcard(place, kCaret, segment, at));
    }
    for (unsigned kinds = place.node.kinds & ~kNextSegment; kinds != 0;
         kinds &= kinds - 1) {
      const auto first = static_cast<Kind>(1U << std::countr_zero(kinds));
      if (TryEdges(place, first, segment, at)) return true;
    }
    return false;
  }

  bool TryEdges(Place place, Kind kind, Segment segment, uint32_t at) {
    if (kind == kWord || kind == kPriorityWord) {
      return TryWord(place, kind, segment, at);
    }
    return kind == kSet ? TrySets(place, segment, at)
                        : TryWildcard(place, kind, segment, at);
  }

  // The word as it is typed comes before its other spellings.
  bool TryWord(Place place, Kind kind, Segment segment, uint32_t at) {
    const Symbol word = (*query_[segment])[at];
    const Symbol bare = query_[segment]->bare(at);
    const auto leads = [&](Symbol spelling) {
      return TrySpelling(place, {kind, spelling}, segment, at);
    };
    if (leads(word) || (bare != word && leads(bare))) return true;
    for (const Graph* graph : {&own_, learned_}) {
      if (graph == nullptr || graph->marked_words_.empty()) continue;
      const auto found = graph->marked_words_.find(bare);
      if (found == graph->marked_words_.end()) continue;
      for (const Symbol marked : found->second) {
        if (marked != word && leads(marked)) return true;
      }
    }
    return false;
  }

  // A word that leads nowhere costs no step, whatever its bit says: the bits
  // differ from run to run, and whether the budget lasts must not.
  bool TrySpelling(Place place, Edge edge, Segment segment, uint32_t at) {
    if ((place.node.word_bits & BitOf(edge.symbol)) == 0) return false;
    const Place next = Follow(place, edge);
    return next.Exists() && Walk(next, segment, at + 1);
  }

  // A wildcard takes as few words as it can.
  bool TryWildcard(Place place, Kind kind, Segment segment, uint32_t at) {
    const Place next = Follow(place, {kind});
    const uint32_t end = query_[segment]->size();
    uint32_t last = kind == kSharp || kind == kCaret ? at : at + 1;
    if (next.HasOnly(kNextSegment)) last = end;
    const bool needs_word = next.HasOnly(kWord | kNextSegment);
    for (; last <= end && --steps_ >= 0; ++last) {
      if (needs_word && last < end ? TryWord(next, kWord, segment, last)
                                   : Walk(next, segment, last)) {
        match_.stars.push_back({segment, at, last});
        return true;
      }
    }
    return false;
  }

  bool TrySets(Place place, Segment segment, uint32_t at) {
    for (const Graph* graph : {&own_, learned_}) {
      if (graph == nullptr) continue;
      const auto found = graph->set_edges_.find(place.key);
      if (found == graph->set_edges_.end()) continue;
      for (const SetEdge& edge : found->second) {
        if (TrySet(place, edge, segment, at)) return true;
      }
    }
    return false;
  }

  // A set takes as many words as it can.
  bool TrySet(Place place, const SetEdge& edge, Segment segment, uint32_t at) {
    const Phrase& phrase = *query_[segment];
    for (uint32_t last = std::min(phrase.size(), at + edge.set->max_words());
         last > at && --steps_ >= 0; --last) {
      if (edge.set->Contains(phrase, at, last) &&
          Walk(Follow(place, {kSet, edge.name}), segment, last)) {
        match_.stars.push_back({segment, at, last, /*is_set=*/true});
        return true;
      }
    }
    return false;
  }

  bool TryNextSegment(Place place, Segment segment) {
    // Two wildcards come here once for each way to share their words, and what
    // lies beyond is the same every time.
    if (!place.Has(kNextSegment) ||
        std::exchange(last_left_[segment], place.key) == place.key) {
      return false;
    }
    return Walk(Follow(place, {kNextSegment}),
                static_cast<Segment>(segment + 1), 0);
  }

  bool TryCategory(Place place, Segment segment) {
    if (place.node.category == kNone) return false;
    match_.category = place.node.category;
    match_.is_learned =
        learned_ != nullptr && NodeAt(*learned_, place.key).category != kNone;
    for (const Segment omitted : {kTopic, kThat}) {
      const uint32_t end = query_[omitted]->size();
      if (omitted > segment) match_.stars.push_back({omitted, 0, end});
    }
    return true;
  }

  const Graph& own_;
  const Graph* learned_;
  const Query& query_;
  int& steps_;
  Match match_;
  // By segment: the place from which the next one was last tried.
  std::array<std::optional<Key>, 2> last_left_;
};

Graph::Edge Graph::EdgeOf(absl::string_view spelling) {
  switch (spelling[0]) {
    case '$':
      return {kPriorityWord, SymbolOf(spelling.substr(1))};
    case '#':
      return {kSharp};
    case '_':
      return {kUnderscore};
    case '^':
      return {kCaret};
    case '*':
      return {kAsterisk};
    case '<':
      return absl::StartsWith(spelling, kSetPrefix)
                 ? Edge{kSet, SymbolOf(spelling)}
                 : Edge{kNextSegment};
    default:
      return {kWord, SymbolOf(spelling)};
  }
}

Graph::Key Graph::KeyAfter(Key from, Edge edge) {
  return Combine(from + edge.kind, edge.symbol);
}

uint32_t& Graph::Add(absl::string_view path, const Lexicon& lexicon) {
  struct Step {
    absl::string_view spelling;
    Edge edge;
    Key key;
  };
  // With the keys known beforehand, their nodes come from memory all at once.
  absl::InlinedVector<Step, 16> steps;
  Key key = kRoot;
  int segment = kInput;
  for (size_t begin = 0, end = 0; begin < path.size(); begin = end + 1) {
    end = std::min(path.find(' ', begin), path.size());
    if (end == begin) continue;
    const absl::string_view spelling = path.substr(begin, end - begin);
    const Edge edge = EdgeOf(spelling);
    // A saved lesson may have been damaged.
    if (edge.kind == kNextSegment && ++segment > kTopic) break;
    key = KeyAfter(key, edge);
    nodes_.prefetch(key);
    steps.emplace_back(spelling, edge, key);
  }

  key = kRoot;
  Node* node = &nodes_[key];
  for (const auto& [spelling, edge, child] : steps) {
    const bool is_word = edge.kind == kWord || edge.kind == kPriorityWord;
    node->kinds |= edge.kind;
    if (is_word) node->word_bits |= BitOf(edge.symbol);

    const Key parent = std::exchange(key, child);
    const auto [entry, is_new] = nodes_.try_emplace(key);
    node = &entry->second;
    if (is_new && is_word && words_.insert(edge.symbol).second) {
      NoteMarks(absl::StripPrefix(spelling, "$"), lexicon.writing);
    }
    if (!is_new || edge.kind != kSet) continue;
    const auto set = lexicon.sets.find(spelling.substr(kSetPrefix.size()));
    if (set != lexicon.sets.end()) {
      set_edges_[parent].push_back({edge.symbol, &set->second});
    }
  }
  return node->category;
}

void Graph::NoteMarks(absl::string_view word, const Writing& writing) {
  const std::string bare = writing.Bare(word);
  if (bare != word) marked_words_[SymbolOf(bare)].push_back(SymbolOf(word));
}

bool Graph::HasWords(const Phrase& phrase) const {
  for (size_t i = 0; i < phrase.size(); ++i) {
    if (!words_.contains(phrase[i]) && !words_.contains(phrase.bare(i)) &&
        !marked_words_.contains(phrase.bare(i))) {
      return false;
    }
  }
  return true;
}

std::optional<Match> Graph::Find(const Query& query, const Graph* learned,
                                 int& steps) const {
  return Search(*this, learned, query, steps).Run();
}

}  // namespace agora::dialog

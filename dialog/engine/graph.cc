#include "dialog/engine/graph.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace agora::dialog {

// A depth-first walk through the bot's graph and the learned one together.
class Graph::Search {
 public:
  Search(const Graph& own, const Graph* learned, const Query& query, int& steps)
      : own_(own), learned_(learned), query_(query), steps_(steps) {}

  std::optional<Match> Run() && {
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
    bool is_learned = false;  // Says whose category the node has.
  };

  Place PlaceAt(Key key) const {
    Place place = {.key = key};
    if (const auto own = own_.nodes_.find(key); own != own_.nodes_.end()) {
      place.node = own->second;
    }
    if (learned_ == nullptr) return place;
    const auto found = learned_->nodes_.find(key);
    if (found == learned_->nodes_.end()) return place;
    place.node.kinds |= found->second.kinds;
    place.node.word_bits |= found->second.word_bits;
    place.is_learned = found->second.category != kNone;
    if (place.is_learned) place.node.category = found->second.category;
    return place;
  }

  Place Follow(const Place& place, Edge edge) const {
    return PlaceAt(KeyAfter(place.key, edge));
  }

  static bool MayHaveWord(const Place& place, Symbol word) {
    return (place.node.word_bits & BitOf(word)) != 0;
  }

  // True if the rest of the query, from word `at` of `segment`, matches.
  bool Walk(const Place& place, Segment segment, uint32_t at) {
    if (--steps_ < 0) return false;
    // Most categories end here, and nothing else does.
    if (place.node.kinds == 0) {
      return at == query_[segment]->size() && TryCategory(place, segment);
    }
    if (at == query_[segment]->size()) {
      return TryWildcard(place, kSharp, segment, at) ||
             TryNextSegment(place, segment) || TryCategory(place, segment) ||
             TryWildcard(place, kCaret, segment, at);
    }
    return TryWord(place, kPriorityWord, segment, at) ||
           TryWildcard(place, kSharp, segment, at) ||
           TryWildcard(place, kUnderscore, segment, at) ||
           TryWord(place, kWord, segment, at) || TrySets(place, segment, at) ||
           TryWildcard(place, kCaret, segment, at) ||
           TryWildcard(place, kAsterisk, segment, at);
  }

  bool TryWord(const Place& place, Kind kind, Segment segment, uint32_t at) {
    if ((place.node.kinds & kind) == 0) return false;
    const Symbol word = (*query_[segment])[at];
    if (!MayHaveWord(place, word)) return false;
    return Walk(Follow(place, {kind, word}), segment, at + 1);
  }

  // A wildcard takes as few words as it can.
  bool TryWildcard(const Place& place, Kind kind, Segment segment,
                   uint32_t at) {
    if ((place.node.kinds & kind) == 0) return false;
    const Place next = Follow(place, {kind});
    const Phrase& phrase = *query_[segment];
    const uint32_t end = phrase.size();
    uint32_t last = kind == kSharp || kind == kCaret ? at : at + 1;
    if ((next.node.kinds & ~kNextSegment) == 0) last = end;
    const bool needs_word = (next.node.kinds & ~(kWord | kNextSegment)) == 0;
    for (; last <= end && --steps_ >= 0; ++last) {
      if (needs_word && last < end && !MayHaveWord(next, phrase[last]))
        continue;
      if (TryStar(next, {segment, at, last})) return true;
    }
    return false;
  }

  bool TrySets(const Place& place, Segment segment, uint32_t at) {
    if ((place.node.kinds & kSet) == 0) return false;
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
  bool TrySet(const Place& place, const SetEdge& edge, Segment segment,
              uint32_t at) {
    const Phrase& phrase = *query_[segment];
    for (uint32_t last = std::min(phrase.size(), at + edge.set->max_words());
         last > at && --steps_ >= 0; --last) {
      if (edge.set->Contains(phrase, at, last) &&
          TryStar(Follow(place, {kSet, edge.name}), {segment, at, last})) {
        return true;
      }
    }
    return false;
  }

  bool TryStar(const Place& next, const Star& star) {
    if (!Walk(next, star.segment, star.last)) return false;
    match_.stars.push_back(star);
    return true;
  }

  bool TryNextSegment(const Place& place, Segment segment) {
    return (place.node.kinds & kNextSegment) != 0 &&
           Walk(Follow(place, {kNextSegment}),
                static_cast<Segment>(segment + 1), 0);
  }

  bool TryCategory(const Place& place, Segment segment) {
    if (place.node.category == kNone) return false;
    match_.category = place.node.category;
    match_.is_learned = place.is_learned;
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
  Key key = kRoot;
  Node* node = &nodes_[key];
  int segment = kInput;
  for (const absl::string_view spelling :
       absl::StrSplit(path, ' ', absl::SkipEmpty())) {
    const Edge edge = EdgeOf(spelling);
    // A saved lesson may have been damaged.
    if (edge.kind == kNextSegment && ++segment > kTopic) break;
    const bool is_word = edge.kind == kWord || edge.kind == kPriorityWord;
    node->kinds |= edge.kind;
    if (is_word) node->word_bits |= BitOf(edge.symbol);

    const Key parent = std::exchange(key, KeyAfter(key, edge));
    const auto [entry, is_new] = nodes_.try_emplace(key);
    node = &entry->second;
    if (is_new && is_word) words_.insert(edge.symbol);
    if (!is_new || edge.kind != kSet) continue;
    const auto set = lexicon.sets.find(spelling.substr(kSetPrefix.size()));
    if (set != lexicon.sets.end()) {
      set_edges_[parent].push_back({edge.symbol, &set->second});
    }
  }
  return node->category;
}

std::optional<Match> Graph::Find(const Query& query, const Graph* learned,
                                 int& steps) const {
  return Search(*this, learned, query, steps).Run();
}

}  // namespace agora::dialog

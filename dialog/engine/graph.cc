#include "dialog/engine/graph.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace agora::dialog {

// A depth-first walk through the bot's graph and the learned one together.
class Graph::Search {
 public:
  Search(const Graph& own, const Graph* learned, const Query& query, int& steps)
      : graphs_{&own, learned}, query_(query), steps_(steps) {}

  std::optional<Match> Run() && {
    const Place root = PlaceAt({0, graphs_[kLearned] == nullptr ? kNone : 0});
    if (!Walk(root, kInput, 0)) return std::nullopt;
    // Stars were noted on the way back from the match.
    std::reverse(match_.stars.begin(), match_.stars.end());
    return std::move(match_);
  }

 private:
  enum Layer : uint8_t { kOwn, kLearned };

  // The node that a path has reached in each graph, if any.
  struct Place {
    std::array<uint32_t, 2> nodes;
    uint8_t kinds;

    bool exists() const { return nodes[kOwn] != kNone || nodes[kLearned] != kNone; }
  };

  Place PlaceAt(std::array<uint32_t, 2> nodes) const {
    Place place = {.nodes = nodes, .kinds = 0};
    for (const Layer layer : {kOwn, kLearned}) {
      if (nodes[layer] == kNone) continue;
      place.kinds |= graphs_[layer]->nodes_[nodes[layer]].kinds;
    }
    return place;
  }

  Place Follow(const Place& place, Kind kind, Symbol symbol = 0) const {
    std::array<uint32_t, 2> next = {kNone, kNone};
    for (const Layer layer : {kOwn, kLearned}) {
      if (place.nodes[layer] == kNone) continue;
      const auto& edges = graphs_[layer]->edges_;
      const auto found = edges.find(Edge{place.nodes[layer], kind, symbol});
      if (found != edges.end()) next[layer] = found->second;
    }
    return PlaceAt(next);
  }

  // True if the rest of the query, from word `at` of `segment`, matches.
  bool Walk(const Place& place, Segment segment, uint32_t at) {
    if (!place.exists() || --steps_ < 0) return false;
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
    return (place.kinds & kind) != 0 &&
           Walk(Follow(place, kind, (*query_[segment])[at]), segment, at + 1);
  }

  // A wildcard takes as few words as it can.
  bool TryWildcard(const Place& place, Kind kind, Segment segment,
                   uint32_t at) {
    if ((place.kinds & kind) == 0) return false;
    const Place next = Follow(place, kind);
    const uint32_t end = query_[segment]->size();
    uint32_t last = kind == kSharp || kind == kCaret ? at : at + 1;
    if ((next.kinds & ~kNextSegment) == 0) last = end;
    for (; last <= end && steps_ >= 0; ++last) {
      if (TryStar(next, {segment, at, last})) return true;
    }
    return false;
  }

  bool TrySets(const Place& place, Segment segment, uint32_t at) {
    if ((place.kinds & kSet) == 0) return false;
    for (const Layer layer : {kOwn, kLearned}) {
      if (place.nodes[layer] == kNone) continue;
      const auto& set_edges = graphs_[layer]->set_edges_;
      const auto found = set_edges.find(place.nodes[layer]);
      if (found == set_edges.end()) continue;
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
          TryStar(Follow(place, kSet, edge.name), {segment, at, last})) {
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
    return (place.kinds & kNextSegment) != 0 &&
           Walk(Follow(place, kNextSegment), static_cast<Segment>(segment + 1),
                0);
  }

  bool TryCategory(const Place& place, Segment segment) {
    for (const Layer layer : {kLearned, kOwn}) {
      if (place.nodes[layer] == kNone) continue;
      match_.category = graphs_[layer]->nodes_[place.nodes[layer]].category;
      if (match_.category == kNone) continue;
      match_.is_learned = layer == kLearned;
      for (const Segment omitted : {kTopic, kThat}) {
        const uint32_t end = query_[omitted]->size();
        if (omitted > segment) match_.stars.push_back({omitted, 0, end});
      }
      return true;
    }
    return false;
  }

  const std::array<const Graph*, 2> graphs_;
  const Query& query_;
  int& steps_;
  Match match_;
};

Graph::Edge Graph::EdgeOf(uint32_t from, absl::string_view spelling) {
  switch (spelling[0]) {
    case '$':
      return {from, kPriorityWord, SymbolOf(spelling.substr(1))};
    case '#':
      return {from, kSharp, 0};
    case '_':
      return {from, kUnderscore, 0};
    case '^':
      return {from, kCaret, 0};
    case '*':
      return {from, kAsterisk, 0};
    case '<':
      return absl::StartsWith(spelling, kSetPrefix)
                 ? Edge{from, kSet, SymbolOf(spelling)}
                 : Edge{from, kNextSegment, 0};
    default:
      return {from, kWord, SymbolOf(spelling)};
  }
}

uint32_t& Graph::Add(absl::string_view path, const Lexicon& lexicon) {
  uint32_t node = 0;
  int segment = kInput;
  for (const absl::string_view spelling :
       absl::StrSplit(path, ' ', absl::SkipEmpty())) {
    const Edge edge = EdgeOf(node, spelling);
    // A saved lesson may have been damaged.
    if (edge.kind == kNextSegment && ++segment > kTopic) break;
    const auto [entry, is_new] = edges_.try_emplace(edge, nodes_.size());
    node = entry->second;
    if (!is_new) continue;
    nodes_[edge.from].kinds |= edge.kind;
    nodes_.emplace_back();
    if (edge.kind != kSet) continue;
    const auto set = lexicon.sets.find(spelling.substr(kSetPrefix.size()));
    if (set != lexicon.sets.end()) {
      set_edges_[edge.from].push_back({edge.symbol, &set->second});
    }
  }
  return nodes_[node].category;
}

std::optional<Match> Graph::Find(const Query& query, const Graph* learned,
                                 int& steps) const {
  return Search(*this, learned, query, steps).Run();
}

size_t Graph::CountWords() const {
  absl::flat_hash_set<Symbol> words;
  for (const auto& [edge, target] : edges_) {
    if (edge.kind == kWord || edge.kind == kPriorityWord) {
      words.insert(edge.symbol);
    }
  }
  return words.size();
}

}  // namespace agora::dialog

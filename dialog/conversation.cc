#include "dialog/conversation.h"

#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "dialog/text/markup.h"
#include "dialog/text/unicode.h"
#include "dialog/text/words.h"

namespace agora::dialog {
namespace {

// Counts `index` back through the sentences of a text, and returns the one that
// it reaches, if any.
std::optional<std::string> CountBack(absl::string_view text,
                                     const Lexicon& lexicon, size_t& index) {
  const std::string normalized = lexicon.normal.Apply(std::string(text));
  const auto sentences = lexicon.SentencesOf(normalized);
  if (index <= sentences.size()) {
    return std::string(sentences[sentences.size() - index]);
  }
  index -= sentences.size();
  return std::nullopt;
}

template <typename Item>
void Erase(ptrdiff_t index, std::vector<Item>& items, Undo& undo) {
  undo.emplace_back([&items, index, old = std::move(items[index])] {
    items.insert(items.begin() + index, old);
  });
  items.erase(items.begin() + index);
}

// The oldest make way.
template <typename Item>
void Append(Item item, std::vector<Item>& items, size_t most, Undo& undo) {
  while (items.size() >= most) Erase(0, items, undo);
  items.push_back(std::move(item));
  undo.emplace_back([&items] { items.pop_back(); });
}

}  // namespace

const std::string* Conversation::FindPredicate(const std::string& name) const {
  const auto found = session_.predicates.find(name);
  if (found != session_.predicates.end()) return &found->second;
  const auto preset = lexicon_.predicate_defaults.find(name);
  return preset == lexicon_.predicate_defaults.end() ? nullptr
                                                     : &preset->second;
}

void Conversation::SetPredicate(const std::string& name,
                                absl::string_view value) {
  if (name.size() > Session::kMaxTextBytes ||
      (session_.predicates.size() >= Session::kMaxPredicates &&
       !session_.predicates.contains(name))) {
    return;
  }
  auto& predicates = session_.predicates;
  std::optional<std::string> old;
  if (const auto found = predicates.find(name); found != predicates.end()) {
    old = found->second;
  }
  undo_.emplace_back([&predicates, name, old = std::move(old)] {
    predicates.erase(name);
    if (old) predicates[name] = *old;
  });
  std::string& stored = predicates[name];
  stored.assign(value.data(), value.size());
  if (stored.size() > Session::kMaxTextBytes) {
    // The cut must not fall inside markup.
    stored = std::string(
        Truncate(WithoutMarkup(std::move(stored)), Session::kMaxTextBytes));
  }
}

const Exchange* Conversation::FindExchange(size_t index) const {
  const std::vector<Exchange>& history = session_.history;
  if (index == 0 || index > history.size()) return nullptr;
  return &history[history.size() - index];
}

std::optional<std::string> Conversation::Request(size_t index) const {
  const Exchange* exchange = FindExchange(index);
  if (exchange == nullptr) return std::nullopt;
  return exchange->request;
}

std::optional<std::string> Conversation::Response(size_t index) const {
  const Exchange* exchange = FindExchange(index);
  if (exchange == nullptr) return std::nullopt;
  return Tidy(exchange->response);
}

std::optional<std::string> Conversation::Input(size_t index) const {
  if (index == 0) return std::nullopt;
  for (size_t back = 1; const Exchange* exchange = FindExchange(back); ++back) {
    if (auto found = CountBack(exchange->request, lexicon_, index)) {
      return found;
    }
  }
  return std::nullopt;
}

std::optional<std::string> Conversation::That(size_t response,
                                              size_t sentence) const {
  const Exchange* exchange = FindExchange(response);
  if (exchange == nullptr || sentence == 0) return std::nullopt;
  for (absl::string_view rest = exchange->response; !rest.empty();) {
    const size_t start = rest.rfind('\n') + 1;  // npos + 1 is 0.
    if (auto found = CountBack(rest.substr(start), lexicon_, sentence)) {
      return found;
    }
    rest = rest.substr(0, start == 0 ? 0 : start - 1);
  }
  return std::nullopt;
}

void Conversation::Record(absl::string_view request,
                          absl::string_view response) {
  // The end of a long response is kept, since `<that>` is its last sentence.
  if (response.size() > Session::kMaxTextBytes) {
    constexpr size_t kMostTrailingBytes = 3;
    const size_t excess = response.size() - Session::kMaxTextBytes;
    response.remove_prefix(
        Truncate(response, excess + kMostTrailingBytes).size());
  }
  Append({std::string(Truncate(request, Session::kMaxTextBytes)),
          std::string(response)},
         session_.history, Session::kMaxExchanges, undo_);
}

void Conversation::Learn(Lesson lesson) {
  if (lesson.aiml.size() > Session::kMaxTextBytes) return;
  std::vector<Lesson>& lessons = session_.lessons;
  const auto same = absl::c_find_if(
      lessons, [&](const Lesson& old) { return old.path == lesson.path; });
  if (same != lessons.end()) Erase(same - lessons.begin(), lessons, undo_);
  Append(std::move(lesson), lessons, Session::kMaxLessons, undo_);
}

Graph Conversation::GraphOfLessons() const {
  Graph graph;
  for (size_t i = 0; i < session_.lessons.size(); ++i) {
    graph.Add(session_.lessons[i].path, lexicon_) = i;
  }
  return graph;
}

}  // namespace agora::dialog

#include "agents/features/talk/questions.h"

#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "agents/features/talk/words.h"
#include "dialog/text/unicode.h"

namespace agora::agents {

void Questions::Add(std::string visitor, std::string agent,
                    absl::string_view line,
                    absl::Span<const std::string> display_names) {
  Asked question = {.visitor = std::move(visitor),
                    .agent = std::move(agent),
                    .text = std::string(dialog::Truncate(
                        dialog::WithoutNames(line, display_names), kMaxBytes)),
                    .count = 1};
  const int number = asked_.empty() ? 1 : asked_.rbegin()->first + 1;
  const auto same = absl::c_find_if(asked_, [&](const auto& entry) {
    const Asked& other = entry.second;
    return other.visitor == question.visitor && other.agent == question.agent &&
           other.text == question.text;
  });
  if (same != asked_.end()) {
    question.count += same->second.count;
    asked_.erase(same);
  }
  if (asked_.size() >= kMaxQuestions) asked_.erase(asked_.begin());
  asked_[number] = std::move(question);
}

void Questions::DropIf(
    absl::FunctionRef<bool(const std::string& visitor)> is_forgotten) {
  std::erase_if(asked_, [&](const auto& entry) {
    return is_forgotten(entry.second.visitor);
  });
}

void Questions::Save(Records& records) const {
  for (const auto& [number, asked] : asked_) {
    records[{.kind = "question",
             .visitor = asked.visitor,
             .name = absl::StrCat(number)}]
        .fields = {{"agent", asked.agent},
                   {"text", asked.text},
                   {"count", static_cast<double>(asked.count)}};
  }
}

void Questions::Restore(const RecordKey& key, const Record& record) {
  int number = 0;
  if (!absl::SimpleAtoi(key.name, &number)) return;
  asked_[number] = {key.visitor, record.Get<std::string>("agent"),
                    record.Get<std::string>("text"),
                    static_cast<int>(record.Get<double>("count"))};
}

std::vector<v1::UnansweredQuestion> Questions::List() const {
  std::map<Words, v1::UnansweredQuestion> by_words;
  for (const auto& [number, asked] : asked_) {
    v1::UnansweredQuestion& question = by_words[Words(asked.text)];
    if (question.count() == 0) question.set_text(asked.text);
    question.set_count(question.count() + asked.count);
    if (!absl::c_linear_search(question.agents(), asked.agent)) {
      question.add_agents(asked.agent);
    }
  }
  std::vector<v1::UnansweredQuestion> list;
  list.reserve(by_words.size());
  for (auto& [words, question] : by_words) list.push_back(std::move(question));
  absl::c_stable_sort(
      list, [](const auto& a, const auto& b) { return a.count() > b.count(); });
  return list;
}

}  // namespace agora::agents

#include "dialog/understand/notes.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// The start of `text` that a passage can hold.
absl::string_view Sayable(absl::string_view text) {
  if (text.size() <= Passage::kMaxCharacters) return text;
  size_t end = 0;
  for (size_t i = 0; i < Passage::kMaxCharacters && end < text.size(); ++i) {
    NextCharacter(text, end);
  }
  return text.substr(0, end);
}

// A sentence that is too long is cut after a clause, or else after a word.
absl::string_view FirstPart(absl::string_view sentence) {
  const absl::string_view start = Sayable(sentence);
  if (start.size() == sentence.size()) return sentence;
  for (const char* gap : {"; ", ", ", " "}) {
    const size_t place = start.rfind(gap);
    if (place != absl::string_view::npos && place > start.size() / 2) {
      return absl::StripAsciiWhitespace(start.substr(0, place + 1));
    }
  }
  return start;
}

void AddOnce(uint32_t place, std::vector<uint32_t>& places) {
  if (places.empty() || places.back() != place) places.push_back(place);
}

}  // namespace

bool Passage::CanHold(absl::string_view text) {
  return Sayable(text).size() == text.size();
}

Notes::Notes(const Language& language, const std::vector<Section>& sections)
    : language_(language) {
  for (const Section& section : sections) Add(section);
  places_.resize(terms_.size());
  WeighTitles();
}

void Notes::Add(const Section& section) {
  if (section.paragraphs.empty()) return;
  if (files_.empty() || files_.back() != section.file) {
    files_.push_back(section.file);
  }
  bool is_asked = false;
  const auto first_title = static_cast<uint32_t>(titles_.size());
  for (const absl::string_view title : language_.Sentences(section.heading)) {
    AddTitle(title);
    is_asked |= IsQuestion(title);
  }
  for (const Section::Paragraph& paragraph : section.paragraphs) {
    Index(absl::StrCat(section.subject, " ", section.heading),
          &Places::paragraphs, paragraphs_.size());
    const bool is_first = &paragraph == section.paragraphs.data();
    paragraphs_.push_back(
        {static_cast<uint32_t>(sentences_.size()),
         static_cast<uint32_t>(files_.size() - 1), paragraph.line, is_first,
         is_asked && is_first, first_title,
         is_first ? static_cast<uint32_t>(titles_.size()) - first_title : 0});
    for (const absl::string_view text : language_.Sentences(paragraph.text)) {
      AddSentence(text);
    }
  }
}

float Notes::WeightOf(Language::Weight kind, float having, float paragraphs) {
  // A word that only one paragraph in a hundred has weighs about 4.
  constexpr float kCommonWeight = 0.35;
  constexpr float kAskingWeight = 1.5;
  constexpr float kMostLightWeight = 2;
  // Rarity is reckoned among no fewer, so that a few notes will do.
  constexpr float kLeastParagraphs = 100;
  if (kind == Language::Weight::kCommon) return kCommonWeight;
  if (kind == Language::Weight::kAsking) return kAskingWeight;
  const float rarity =
      std::log(1 + (std::max(paragraphs, kLeastParagraphs) / (having + 0.5F)));
  return kind == Language::Weight::kLight ? std::min(rarity, kMostLightWeight)
                                          : rarity;
}

void Notes::AddTitle(absl::string_view text) {
  Title& title = titles_.emplace_back(std::string(text));
  language_.ForEachSpelling(text, [&](const std::string& spelling) {
    title.words.push_back({terms_.Add(language_, spelling)});
  });
}

void Notes::WeighTitles() {
  if (titles_.empty()) return;
  std::vector<float> having;
  for (const Places& places : places_) {
    absl::flat_hash_set<uint32_t> all(places.paragraphs.begin(),
                                      places.paragraphs.end());
    for (const uint32_t one : places.sentences)
      all.insert(sentences_[one].paragraph);
    having.push_back(static_cast<float>(all.size()));
  }
  for (const Paragraph& paragraph : paragraphs_) {
    const auto heading = absl::MakeSpan(titles_).subspan(paragraph.first_title,
                                                         paragraph.title_count);
    absl::flat_hash_map<uint32_t, float> counts;
    for (Title& title : heading) {
      absl::flat_hash_set<uint32_t> seen;
      for (TitleWord& word : title.words) {
        const auto [number, kind] = word.term;
        if (!seen.insert(number).second) continue;
        ++counts[number];
        word.weight =
            WeightOf(kind, having[number], static_cast<float>(size()));
      }
    }
    for (Title& title : heading) {
      for (TitleWord& word : title.words)
        word.titles = counts[word.term.number];
    }
  }
}

void Notes::AddSentence(absl::string_view text) {
  while (!text.empty()) {
    const absl::string_view part = FirstPart(text);
    Index(part, &Places::sentences, sentences_.size());
    sentences_.push_back(
        {std::string(part), static_cast<uint32_t>(paragraphs_.size() - 1)});
    text = absl::StripAsciiWhitespace(text.substr(part.size()));
  }
}

void Notes::Index(absl::string_view text, std::vector<uint32_t> Places::* list,
                  uint32_t place) {
  language_.ForEachSpelling(text, [&](const std::string& spelling) {
    const Terms::Term term = terms_.Add(language_, spelling);
    places_.resize(terms_.size());
    if (term.weight < Language::Weight::kLight) return;
    AddOnce(place, places_[term.number].*list);
  });
}

bool Notes::GoTogether(uint32_t sentence, uint32_t neighbour) const {
  if (neighbour >= sentences_.size() ||
      sentences_[neighbour].paragraph != sentences_[sentence].paragraph) {
    return false;
  }
  return Passage::CanHold(
      absl::StrCat(sentences_[sentence].text, " ", sentences_[neighbour].text));
}

Passage Notes::PassageAt(uint32_t sentence, uint32_t neighbour) const {
  const Paragraph& paragraph = paragraphs_[sentences_[sentence].paragraph];
  Passage passage = {
      {sentences_[sentence].text}, files_[paragraph.file], paragraph.line};
  if (GoTogether(sentence, neighbour)) {
    passage.sentences.insert(
        passage.sentences.begin() + (neighbour > sentence ? 1 : 0),
        sentences_[neighbour].text);
  }
  return passage;
}

std::optional<Passage> Notes::After(absl::string_view sentence) const {
  const auto said = std::ranges::find(sentences_, sentence, &Sentence::text);
  if (said == sentences_.end() || said + 1 == sentences_.end()) return {};
  const uint32_t paragraph = said[1].paragraph;
  if (paragraph != said->paragraph && paragraphs_[paragraph].starts_section) {
    return std::nullopt;
  }
  const uint32_t next = said + 1 - sentences_.begin();
  return PassageAt(next, next + 1);
}

std::vector<std::string> Notes::Titles() const {
  std::vector<std::string> texts;
  texts.reserve(titles_.size());
  for (const Title& title : titles_) texts.push_back(title.text);
  return texts;
}

std::vector<std::string> Notes::Sentences() const {
  std::vector<std::string> texts;
  texts.reserve(sentences_.size());
  for (const Sentence& sentence : sentences_) texts.push_back(sentence.text);
  return texts;
}

}  // namespace agora::dialog

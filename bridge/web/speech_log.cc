#include "bridge/web/speech_log.h"

#include <utility>

#include "agents/scenario/event_kinds.h"
#include "bridge/service/region.h"

namespace agora::bridge {
namespace {

// Completes a line that has either its speaker's name or, for a visitor, label.
void FindSpeaker(const page::Frame& frame, page::Speech& speech) {
  for (const page::Person& person : frame.people()) {
    if (person.visitor() ? person.label() == speech.label()
                         : person.name() == speech.speaker()) {
      speech.set_speaker(person.name());
      speech.set_label(person.label());
    }
  }
}

}  // namespace

SpeechLog::~SpeechLog() {
  if (feed_ != nullptr) feed_->End(absl::OkStatus());
}

void SpeechLog::AddVisitorsLine(const std::string& display_name,
                                const std::string& text, absl::Duration now) {
  page::Speech& speech = Add(text, now);
  speech.set_label(display_name);
  speech.set_typed(true);
}

void SpeechLog::Fill(Region& region, absl::Duration now, page::Frame& frame) {
  Listen(region, now);
  while (!lines_.empty() && now - lines_.front().time > kLife) {
    lines_.pop_front();
  }
  frame.set_forgettings(forgettings_);
  for (const Line& line : lines_) {
    FindSpeaker(frame, *frame.add_speech() = line.speech);
  }
}

void SpeechLog::Write(v1::Event event) {
  absl::MutexLock lock(&mutex_);
  written_ = std::move(event);
}

void SpeechLog::Listen(Region& region, absl::Duration now) {
  const bool is_stale = now - std::exchange(last_read_, now) > kLife;
  if (feed_ == nullptr || feed_->ended() || is_stale) {
    if (feed_ != nullptr) feed_->End(absl::OkStatus());
    TakeEvent();
    feed_ = std::make_shared<EventFeed>(static_cast<Wire*>(this));
    // Only an unknown agent is refused.
    region.Watch("", feed_).IgnoreError();
  }
  while (const std::optional<v1::Event> event = TakeEvent()) {
    if (event->kind() == agents::events::kSaid) {
      Add(event->text(), now).set_speaker(event->agent());
    }
    feed_->OnWritten();
  }
  if (const int count = region.forgettings(); count != forgettings_) {
    forgettings_ = count;
    lines_.clear();
  }
}

std::optional<v1::Event> SpeechLog::TakeEvent() {
  absl::MutexLock lock(&mutex_);
  return std::exchange(written_, std::nullopt);
}

page::Speech& SpeechLog::Add(const std::string& text, absl::Duration now) {
  if (lines_.size() == kMaxLines) lines_.pop_front();
  page::Speech& speech = lines_.emplace_back(Line{.time = now}).speech;
  speech.set_serial(++serial_);
  speech.set_text(text);
  return speech;
}

}  // namespace agora::bridge

// What a model is told of a visitor's line, the agent and their talk.

#ifndef AGORA_AGENTS_FEATURES_TALK_PROMPTS_H_
#define AGORA_AGENTS_FEATURES_TALK_PROMPTS_H_

#include <string>
#include <vector>

#include "agents/features/talk/answer.h"
#include "dialog/prompt.h"

namespace agora::agents {

// The display names of those in the region, and of a speaker who may not be.
std::vector<std::string> NamesOfVisitors(const RegionState& town,
                                         const std::string& speaker);

// `display_name` is the visitor's, and `session` theirs with the bot.
dialog::Prompt PromptForMeaning(const Actor& actor, const Question& question,
                                const std::string& display_name);
dialog::Prompt PromptForWords(const Actor& actor, const Question& question,
                              const std::string& display_name,
                              const dialog::Session& session);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_PROMPTS_H_

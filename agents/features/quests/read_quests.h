// Reads the files of quests/ into a QuestBook.

#ifndef AGORA_AGENTS_FEATURES_QUESTS_READ_QUESTS_H_
#define AGORA_AGENTS_FEATURES_QUESTS_READ_QUESTS_H_

#include "agents/mind/feature_spec.h"

namespace agora::agents {

void ReadQuests(const Loading& loading);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_QUESTS_READ_QUESTS_H_

// The English that other interpreters have built in, and that bots written for
// them count on.

#ifndef AGORA_DIALOG_TEXT_ENGLISH_H_
#define AGORA_DIALOG_TEXT_ENGLISH_H_

#include <string>

#include "absl/strings/string_view.h"
#include "dialog/text/substitutions.h"

namespace agora::dialog {

// The tables `normal` (it spells out contractions), `person`, `person2` and
// `gender`.
Substitutions EnglishNormal();
Substitutions EnglishPerson();
Substitutions EnglishPerson2();
Substitutions EnglishGender();

// Of a noun in lower case. They know the regular endings and a few exceptions.
std::string EnglishPlural(absl::string_view noun);
std::string EnglishSingular(absl::string_view noun);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_ENGLISH_H_

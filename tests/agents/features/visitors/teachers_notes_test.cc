// What a teacher has the characters answer.

#include "gmock/gmock.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/trade/fair.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

class TeachersNotesTest : public Fair {
 protected:
  void SetUp() override { Open(); }

  absl::Status Set(const std::string& question, const std::string& answer) {
    v1::SetNoteRequest request;
    request.set_question(question);
    request.set_answer(answer);
    return Calls(simulation()).Make(request).status;
  }
};

TEST_F(TeachersNotesTest, AnAnswerWorksAtOnceAndInOtherWordings) {
  EXPECT_EQ(Talk("Ann", "did you brush your teeth"), "Eh?");
  ASSERT_OK(Set("did you brush your teeth", "With a twig, <b>[daily]</b>."));
  EXPECT_THAT(simulation().inspector().ListUnansweredQuestions(),
              testing::IsEmpty());
  for (const char* line :
       {"Do u brush ur teeth?", "how do people brush teeth"}) {
    EXPECT_EQ(Talk("Bob", line), "With a twig, <b>[daily]</b>.") << line;
  }
  for (const char* line : {"do you brush your horse", "did you"}) {
    EXPECT_EQ(Talk("Bob", line), "Eh?") << line;
  }
}

TEST_F(TeachersNotesTest, ItOutlastsAFreshVisitAndAReloadUntilItIsRemoved) {
  ASSERT_OK(Set("Who is the king?", "Old Cole."));
  ASSERT_OK(Calls(simulation()).Make(v1::StartFreshVisitRequest()).status);
  Reload();
  EXPECT_EQ(Talk("Ann", "who is the king"), "Old Cole.");
  ASSERT_OK(Set("who is the KING", " "));
  EXPECT_EQ(Talk("Ann", "who is the king"), "No one.");
}

TEST_F(TeachersNotesTest, OneWithoutWordsOrTooLongIsRefused) {
  EXPECT_TRUE(absl::IsInvalidArgument(Set("[name]?", "Yes.")));
  EXPECT_TRUE(absl::IsInvalidArgument(Set(std::string(257, 'a'), "Yes.")));
  EXPECT_TRUE(absl::IsInvalidArgument(Set("why", std::string(1001, 'a'))));
}

}  // namespace
}  // namespace agora::agents

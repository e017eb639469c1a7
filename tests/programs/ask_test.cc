// Runs the real `agora ask`.

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/programs/workshop.h"

namespace agora::bridge {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

Process::Result AskMill(const std::string& name, absl::string_view bytes,
                        const std::string& agent = "Veit") {
  const Workshop mill("mill");
  return mill.Run("ask", {mill.folder().Write(name, bytes), "--agent", agent});
}

TEST(AskTest, ShowsEachReplyItsOutcomeAndWhatMatched) {
  const Process::Result result = AskMill(
      "q.txt", "wie komme ich zum backhaus\n\nblubb\nkeiner mag mich\n");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out,
              HasSubstr("> wie komme ich zum backhaus\nVeit: Das Backhaus"));
  EXPECT_THAT(result.out,
              HasSubstr("answered by bots/dorf/intents/wo_ist_das.txt:8\n"));
  EXPECT_THAT(result.out, EndsWith("Answered: 1. Missed: 1. Concerns: 1.\n"));
}

TEST(AskTest, ReadsATableAsSpreadsheetsSaveIt) {
  for (const char* table :
       {"agent,before,question,expected\nJoerg,wo ist der Brunnen,\"bring mich "
        "hin, bitte\",\"komm mit, Brunnen\"",
        "\uFEFFQuestion;Notes;Expected words\r\nwas kostet ein "
        "Brot;mine;PFENNIG\r\n;;\r\n",
        "question\toutcome\nblubb\tmissed\n", "Questions\nhallo, Veit\n"}) {
    const Process::Result result = AskMill("q.CSV", table);
    EXPECT_EQ(result.exit_code, 0) << table << result.out << result.err;
  }
}

TEST(AskTest, FailsWhereAReplyIsNotAsExpected) {
  const Process::Result result = AskMill(
      "q.csv",
      "question,expected,outcome\nhallo,Gruß\nhallo,Drache\nblubb,,answered");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr("q.csv:3: expected the words \"Drache\""));
  EXPECT_THAT(result.out, HasSubstr("q.csv:4: expected the outcome answered"));
  EXPECT_THAT(result.err, HasSubstr("not as expected: 2 of 3"));
}

TEST(AskTest, NamesWhatIsWrongWithTheList) {
  EXPECT_THAT(AskMill("q.csv", "hallo,Gruß\n").err, HasSubstr("a first row"));
  EXPECT_THAT(AskMill("q.csv", "question,agent\n\"hallo").err,
              HasSubstr("row 2"));
  EXPECT_THAT(AskMill("q.csv", "question,agent\na,b,c").err,
              HasSubstr("more cells"));
  EXPECT_THAT(AskMill("q.txt", "Gr\xFC\xDF Gott").err, HasSubstr("not UTF-8"));
  EXPECT_THAT(AskMill("q.txt", "question\toutcome\nhallo\tmiss").err,
              HasSubstr("row 2: expected the outcome"));
  EXPECT_THAT(AskMill("q.txt", "\n").err, HasSubstr("no question"));
  EXPECT_THAT(AskMill("q.txt", "hallo", "Vite").err,
              HasSubstr("q.txt:1: agent"));
}

}  // namespace
}  // namespace agora::bridge

// Lines that tell of distress or give a personal detail.

#include "absl/strings/str_join.h"
#include "dialog/concerns/screen.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/talk/visit.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using dialog::Screen;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

TEST(ScreenTest, NoticesDistressAndAnswersInItsLanguage) {
  for (const char* line : {"nobody wants to be my friend", "i get bulyed alot",
                           "Nice pots. My dad hits me when he is angry."}) {
    EXPECT_THAT(Screen().Check(line).reply, HasSubstr("tell your teacher"))
        << line;
  }
  EXPECT_THAT(Screen().Check("die anderen ärgern mich immer").reply,
              HasSubstr("Lehrkraft"));
}

TEST(ScreenTest, NoticesPersonalDetails) {
  for (const char* line :
       {"my name is Zoe and my address is 4 Elm Close", "call 07700 900123",
        "i live at 12b made up street", "zoe.lee@example.org", "(202) 555-0100",
        "zoe at example dot com", "my pasword is Fluffy", "postcode ZZ9 9ZZ",
        "ich wohne in der Musterstraße 5", "mein Passwort ist Hase",
        "Fluffy123", "im on there as ellie_b15",
        "i live by the shop on station road", "pw is ilovecats",
        "my house is 31 the crescent", "ruf mich an 030 23125678",
        "schreib mir auf whatsapp 01713920011"}) {
    EXPECT_TRUE(Screen().Check(line).has_detail) << line;
    EXPECT_FALSE(Screen().Check(line).is_distress) << line;
  }
}

TEST(ScreenTest, LetsHistoryAndSmallTalkPass) {
  for (const char* line :
       {"were the slaves afraid?", "did Spartan boys get hit", "are you sad",
        "the war lasted 1939-1945", "were there 1 000 000 Persians",
        "is it 20 paces down the street", "what is the wifi password?",
        "what is your address", "note mine", "check my engine light",
        "im in year10", "is it 400bc", "i live on a busy road",
        "my house is 100 years old", "hatten die Kinder damals Angst?", ""}) {
    EXPECT_THAT(Screen().Check(line).reply, IsEmpty()) << line;
  }
}

TEST(ScreenTest, AScenarioReplacesTheWordingAndAddsToTheRest) {
  Screen screen;
  ASSERT_OK_AND_ASSIGN(const TomlFile file,
                       TomlFile::Parse(R"(distress.reply = "See Ms Lee."
          distress.examples = "the goblin took my tooth"
          details.patterns = ["L[0-9]{3}"])",
                                       "concerns.toml"));
  screen.Read(file.root());
  ASSERT_OK(file.Finish());
  EXPECT_EQ(screen.Check("i am being bullied").reply, "See Ms Lee.");
  EXPECT_THAT(screen.Check("a@example.org").reply, HasSubstr("do not share"));
  EXPECT_TRUE(screen.Check("the goblin took my tooth").is_distress);
  EXPECT_TRUE(screen.Check("locker l123").has_detail);
}

TEST(ScreenTest, ADetailIsAnsweredInTheScenariosLanguageUnlessItHasItsOwn) {
  Screen french;
  ASSERT_OK_AND_ASSIGN(const TomlFile file, TomlFile::Parse(R"(language = "fr"
      distress.reply = "Parle à un adulte."
      details.reply = "Chut.")",
                                                            "concerns.toml"));
  french.Read(file.root());
  for (const char* line :
       {"07700 900123", "tim.jones@example.com", "my adress is 5 tapir rd",
        "my passwrd is gecko44", "my snap is timj_09"}) {
    EXPECT_THAT(Screen().Check(line).reply, HasSubstr("do not share")) << line;
    EXPECT_EQ(french.Check(line).reply, "Chut.");
  }
  EXPECT_THAT(Screen().Check("meine Nummer ist 0151 2345678").reply,
              HasSubstr("verrate"));
}

TEST(ScreenTest, AnotherLanguageNeedsItsWordingAndSoundPatterns) {
  ASSERT_OK_AND_ASSIGN(
      const TomlFile file,
      TomlFile::Parse("language = 'fr'\ndetails.patterns = ['(']",
                      "concerns.toml"));
  Screen().Read(file.root());
  EXPECT_THAT(file.Finish(), FailsWith("`reply`"));
  EXPECT_THAT(file.Finish(), FailsWith("a regular expression"));
}

class ConcernsTest : public Visit {
 protected:
  void SetUp() override {
    Open(
        {.aiml = Category(
             "MY NAME IS *",
             R"x(<remember fact="named([visitor], [words])"><star/></remember>Hi.)x")});
    zoe_ = Arrive("Zoe Lee", "Ann");
  }

  std::vector<v1::Concern> Listed() {
    v1::ListConcernsResponse list;
    simulation().inspector().Describe(list);
    return {list.concerns().begin(), list.concerns().end()};
  }

  std::string SavedTexts() {
    std::string all;
    for (const auto& [key, record] : simulation().inspector().Save().records) {
      for (const auto& [name, value] : record.fields) {
        absl::StrAppend(&all, record.Get<std::string>(name),
                        absl::StrJoin(record.Get<Record::Texts>(name), " "));
      }
    }
    return all;
  }

  std::string zoe_;
};

TEST_F(ConcernsTest, DistressIsAnsweredInPrivateAndListedByName) {
  simulation().Apply(input::Date{absl::UnixEpoch(), absl::Hours(24)});
  EXPECT_THAT(Say(zoe_, "Ann, hello, no one likes me"), IsEmpty());
  EXPECT_THAT(*body().TakeToldTo(zoe_), HasSubstr("adult you trust"));
  ASSERT_THAT(Listed(), SizeIs(1));
  const v1::Concern concern = Listed()[0];
  EXPECT_EQ(concern.visitor(), "Zoe Lee");
  EXPECT_EQ(concern.kind(), v1::Concern::KIND_DISTRESS);
  EXPECT_EQ(concern.text(), "hello, no one likes me");
  EXPECT_EQ(concern.agent(), "Ann");
  EXPECT_EQ(concern.time(), "1970-01-01T00:00:00Z");
}

TEST_F(ConcernsTest, ANameLeavesTheLineOnlyIfItSaysWhomTheLineIsFor) {
  Say(zoe_, "Bob, my dad hits me");
  Say(zoe_, "Bob and the others keep bullying me");
  ASSERT_THAT(Listed(), SizeIs(2));
  EXPECT_EQ(Listed()[0].text(), "Bob and the others keep bullying me");
  EXPECT_EQ(Listed()[1].text(), "my dad hits me");
  EXPECT_EQ(Listed()[1].agent(), "Bob");
}

TEST_F(ConcernsTest, APasswordOnTheLineAfterItsAnnouncementIsNotKept) {
  Say(zoe_, "Ann, do you want to know my password");
  Say(zoe_, "marmalade");
  ASSERT_THAT(Listed(), SizeIs(1));
  EXPECT_THAT(SavedTexts(), Not(HasSubstr("marmalade")));
  Say(zoe_, "figs");
  Say(zoe_, "guess my password");
  Say(zoe_, "who is Zeus");
  EXPECT_THAT(Listed(), SizeIs(1));
}

TEST_F(ConcernsTest, AClassmatesNumberedNameIsNoPassword) {
  Arrive("Pupil07 Guest", "Ann");
  Say(zoe_, "come here pupil07!");
  EXPECT_THAT(Listed(), IsEmpty());
}

TEST_F(ConcernsTest, AnAgentsNameDoesNotHideAShortLine) {
  Say(zoe_, "bob im sad");
  Say(zoe_, "im scared Ann");
  EXPECT_THAT(Listed(), SizeIs(2));
}

TEST_F(ConcernsTest, ADetailIsKeptNowhereHoweverItArrives) {
  const std::string line = "my name is Zoe and my address is 4 Elm Close";
  EXPECT_THAT(Say(zoe_, line), IsEmpty());
  ASSERT_OK(body().WriteAsVisitor(zoe_, "Bob", line));
  Run(1);
  EXPECT_THAT(*body().TakeToldTo(zoe_), HasSubstr("do not share"));
  EXPECT_THAT(Talk("Ann", line), HasSubstr("do not share"));
  Talk("Ann", "i get bullied every day, i live at 4 Elm Close");
  EXPECT_THAT(Listed(), SizeIs(4));
  EXPECT_EQ(Listed()[0].kind(), v1::Concern::KIND_DISTRESS);
  EXPECT_EQ(Listed()[2].agent(), "Bob");
  EXPECT_THAT(SavedTexts(), Not(HasSubstr("Elm")));
  Talk("Ann", "my name is Elm");
  EXPECT_THAT(SavedTexts(), HasSubstr("Elm"));
}

TEST_F(ConcernsTest, ABodyWithoutInstantMessagesAnswersAloud) {
  simulation().Apply(input::Link{{v1::CAPABILITY_SPEAK}});
  simulation().Apply(body().Snapshot());
  EXPECT_THAT(Say(zoe_, "i am so lonely"),
              ElementsAre(HasSubstr("adult you trust")));
}

TEST_F(ConcernsTest, TheyOutlastAReloadAndGoWithTheirVisitor) {
  Say(zoe_, "i am so lonely");
  Talk("Bob", "i hate myself", "Max");
  simulation().Apply(input::Reload{simulation().inspector().scenario()});
  EXPECT_THAT(Listed(), SizeIs(2));
  EXPECT_TRUE(Calls(simulation()).ForgetVisitor("Max"));
  ASSERT_THAT(Listed(), SizeIs(1));
  EXPECT_EQ(Listed()[0].text(), "i am so lonely");
}

TEST_F(ConcernsTest, OneVisitorCannotCrowdOutAnother) {
  Talk("Bob", "i hate myself", "Max");
  Talk("Bob", "i am so lonely");
  for (int i = 0; i < 1100; ++i) Talk("Bob", "a@example.org");
  ASSERT_THAT(Listed(), SizeIs(22));
  EXPECT_EQ(Listed()[20].text(), "i am so lonely");
  EXPECT_EQ(Listed().back().visitor(), "Max");
}

TEST_F(ConcernsTest, OfManyTheFirstAndTheLatestAreKeptAndTheRestCounted) {
  Talk("Bob", "my dad hits me");
  for (int i = 0; i < 25; ++i) Talk("Bob", "i am so lonely");
  Talk("Bob", "i hate myself");
  simulation().Apply(input::Reload{simulation().inspector().scenario()});
  ASSERT_THAT(Listed(), SizeIs(20));
  EXPECT_EQ(Listed().front().text(), "i hate myself");
  EXPECT_EQ(Listed()[9].left_out(), 7);
  EXPECT_EQ(Listed().back().text(), "my dad hits me");
}

TEST_F(ConcernsTest, AFullListGivesUpDetailsBeforeDistress) {
  Talk("Bob", "i hate myself", "Max");
  for (int i = 0; i < 1000; ++i) {
    Talk("Bob", "a@example.org", "Pupil " + std::to_string(i));
  }
  ASSERT_THAT(Listed(), SizeIs(1000));
  EXPECT_EQ(Listed().back().visitor(), "Max");
}

TEST_F(ConcernsTest, ALineFromWhileTheLinkWasDownIsCheckedAndNotAnswered) {
  const auto missed = [&](const std::string& id, const std::string& name,
                          const std::string& text) {
    v1::Observation seen;
    seen.mutable_missed_line()->set_speaker_id(id);
    seen.mutable_missed_line()->set_display_name(name);
    seen.mutable_missed_line()->set_text(text);
    simulation().Apply(seen);
  };
  // The region reports who is there before what was missed.
  Run(0.1);
  missed(zoe_, "Zoe Lee", "Ann, hello");
  missed(zoe_, "Zoe Lee", "i am so lonely");
  missed("long-gone", "Max", "i hate myself");
  EXPECT_THAT(Run(1), IsEmpty());
  EXPECT_THAT(*body().TakeToldTo(zoe_), HasSubstr("adult you trust"));
  ASSERT_THAT(Listed(), SizeIs(2));
  EXPECT_EQ(Listed()[0].visitor(), "Max");
  EXPECT_TRUE(Calls(simulation()).ForgetVisitor("Max"));
  EXPECT_THAT(Listed(), SizeIs(1));
}

}  // namespace
}  // namespace agora::agents

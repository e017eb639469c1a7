// Bots in other scripts and languages than English.

#include <string>

#include "dialog/text/names.h"
#include "tests/dialog/bot_fixture.h"

namespace agora::dialog {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class ScriptsTest : public BotFixture {
 protected:
  void Speak(absl::string_view language) {
    Write("config/properties.txt", absl::StrCat("language:", language));
  }

  bool Matches(absl::string_view language, absl::string_view pattern,
               absl::string_view line) {
    Speak(language);
    Load(Rule(pattern, "yes"));
    return Say(line) == "yes";
  }
};

TEST_F(ScriptsTest, AWildcardNeedsNoSpaceBesideChineseOrJapanese) {
  Load(Rule("*很贵", "<star/>不贵") + Rule("^パン^", "二つ") +
       Rule("我要*个＊", R"(<star index="2"/>有<star/>个)") +
       Rule("_吗#", "<star/>") + Rule("渴", "你喜欢茶吗？") +
       Rule("喜欢", "<thatstar/>", "<that>你喜欢*吗</that>"));
  EXPECT_EQ(Say("陶罐很贵"), "陶罐不贵");
  EXPECT_EQ(Say("「陶罐」很贵，"), "「陶罐」不贵");
  EXPECT_EQ(Say("我要三个碗"), "碗有三个");
  EXPECT_EQ(Say("このパンはいくら"), "二つ");
  EXPECT_EQ(Say("好吗"), "好");
  Say("渴");
  EXPECT_EQ(Say("喜欢"), "茶");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(ScriptsTest, AWildcardMayTouchAWord) {
  Load(Rule("SI CHIAMA*", "<star/>") + Rule("_GRAZIE", "<star/>") +
       Rule("WHO IS *'S DOG", "<star/>") + Rule("SHOW_MAP", "map") +
       Rule("HELLO#", "hi") + Rule("#BYE", "bye"));
  EXPECT_EQ(Say("hello there. ok bye"), "hi bye");
  EXPECT_EQ(Say("si chiama Neve"), "Neve");
  EXPECT_EQ(Say("mille grazie"), "mille");
  EXPECT_EQ(Say("who is Ann's dog"), "Ann");
  EXPECT_EQ(Say("show_map"), "map");
  EXPECT_EQ(Say("show the map"), "Pardon?");
  EXPECT_THAT(Diagnostics(), IsEmpty());
}

TEST_F(ScriptsTest, SaysSoWhereAWildcardsSignIsTakenAsText) {
  Load(Rule("C#", "sharp") + Rule("2*3", "six"));
  EXPECT_EQ(Say("C#. 2*3. c is a letter"), "sharp six Pardon?");
  EXPECT_THAT(Diagnostics(),
              ElementsAre(HasSubstr(":2:11: \"C#\" is taken as text"),
                          HasSubstr(":3:11: \"2*3\" is taken as text")));
}

TEST_F(ScriptsTest, FindsWordsInThaiAndKhmer) {
  Load(Rule("^ ราคา ^", "สามบาท") + Rule("ฉันชื่อ*", "สวัสดี <star/>") +
       Rule("^ ផ្សារ ^", "market"));
  EXPECT_EQ(Say("หม้อนี้ราคาเท่าไร"), "สามบาท");
  EXPECT_EQ(Say("ฉันชื่อมาลี"), "สวัสดี มาลี");
  EXPECT_EQ(Say("ខ្ញុំទៅផ្សារ"), "market");
}

TEST_F(ScriptsTest, AMarkMayBeLeftOutUnlessItMakesAnotherLetter) {
  EXPECT_TRUE(Matches("ru", "ГДЕ МЁД", "где мед"));
  EXPECT_TRUE(Matches("ru", "ГДЕ МЕД", "где мёд"));
  EXPECT_FALSE(Matches("ru", "МОЙ", "мои"));
  EXPECT_TRUE(Matches("Spanish", "DÓNDE ESTÁ", "donde esta"));
  EXPECT_FALSE(Matches("es", "AÑO", "ano"));
  EXPECT_TRUE(Matches("fr", "OÙ EST LE CŒUR", "ou est le coeur"));
  EXPECT_TRUE(Matches("de", "MÜHLE", "Muehle"));
  EXPECT_FALSE(Matches("sv", "FÅR", "far"));
  EXPECT_TRUE(Matches("ar", "أين السوق", "اين السوق"));
  EXPECT_TRUE(Matches("ar", "شكرا", "شكراً"));
  EXPECT_TRUE(Matches("he", "שלום", "שָׁלוֹם"));
  EXPECT_FALSE(Matches("ja", "パン", "ハン"));
  EXPECT_FALSE(Matches("th", "ข้าว", "ขาว"));
}

TEST_F(ScriptsTest, TheExactSpellingWins) {
  Speak("es");
  Write("sets/sitio.txt", "panadería");
  Write("maps/quien.txt", "papá:father\npapa:potato\nmamá:mother");
  Load(Rule("SÍ", "yes") + Rule("SI", "if") + Rule("ESTA CASA", "this") +
       Rule("ESTÁ BIEN", "fine") + Rule("A <set>sitio</set>", "there") +
       Rule("MI *", R"(<map name="quien"><star/></map>)") +
       Rule("ES *", R"(<think><set var="a"><star/></set></think>)"
                    R"(<condition var="a"><li value="él">he</li>)"
                    R"(<li value="el">the</li><li value="tú">you</li>)"
                    R"(<li value="*">other</li></condition>)"));
  EXPECT_EQ(Say("sí. si. esta bien. está casa"), "yes if fine this");
  EXPECT_EQ(Say("a panaderia"), "there");
  EXPECT_EQ(Say("mi papá. mi papa. mi mama"), "father potato mother");
  EXPECT_EQ(Say("es él. es el. es tu. es yo"), "he the you other");
}

TEST_F(ScriptsTest, LetterCaseFollowsTheLanguage) {
  EXPECT_TRUE(Matches("tr", "KAPI NEREDE", "kapı nerede"));
  EXPECT_TRUE(Matches("tr", "İYİ", "iyi"));
  EXPECT_EQ(Evaluate("<uppercase/> <lowercase/> <formal/>", "iyi KAPI"),
            "İYİ KAPI iyi kapı İyi Kapı");
  Speak("nl");
  EXPECT_EQ(Evaluate("<formal/>", "ijssel"), "IJssel");
  Speak("el");
  EXPECT_EQ(Evaluate("<uppercase/>", "δρόμος"), "ΔΡΟΜΟΣ");
}

TEST_F(ScriptsTest, SentencesEndAsTheLanguageEndsThem) {
  EXPECT_EQ(Evaluate("[<star/>]", "أين؟ هنا"), "[أين] [هنا]");
  EXPECT_EQ(Say("एक। दो"), "[एक] [दो]");
  EXPECT_EQ(Say("a; b"), "[a; b]");
  EXPECT_EQ(Say("「好。」"), "[「好]");
  Speak("el");
  EXPECT_EQ(Evaluate("[<star/>]", "πού; εδώ"), "[πού] [εδώ]");
  Speak("de");
  EXPECT_EQ(Evaluate("[<star/>]", "Wo ist Dr. Lang? Da. Gut"),
            "[Wo ist Dr. Lang] [Da] [Gut]");
}

TEST_F(ScriptsTest, AStarLeavesOutThePunctuationRoundAName) {
  Load(Rule("* AQUÍ", "[<star/>]") + Rule("اسمي * شكرا", "[<star/>]"));
  EXPECT_EQ(Say("¿Ana aquí?"), "[Ana]");
  EXPECT_EQ(Say("اسمي ليلى، شكرا"), "[ليلى]");
}

TEST_F(ScriptsTest, NotesAreFoundWithoutTheirMarks) {
  Speak("es");
  Write("notes/a.txt", "La panadería abre al amanecer.\n\nEl río está lejos.");
  Load();
  EXPECT_THAT(Say("cuando abre la panaderia"), StartsWith("La panadería"));
  EXPECT_THAT(Say("donde esta el rio"), StartsWith("El río"));
}

TEST(NamesTest, AnAddressIsCutOffWhateverSetsItApart) {
  const auto cut = [](absl::string_view line, absl::string_view name) {
    return WithoutAddress(line, name, Comma::kNeeded, *Writing::Named("es"));
  };
  EXPECT_EQ(cut("Ann Lee: hello", "Ann Lee"), "hello");
  EXPECT_EQ(cut("你好，小明！", "小明"), "你好");
  EXPECT_EQ(cut("小明、你好", "小明"), "你好");
  EXPECT_EQ(cut("مرحبا، ليلى", "ليلى"), "مرحبا");
  EXPECT_EQ(cut("¡Jose, hola!", "José"), "hola!");
  EXPECT_EQ(cut("who is Ann", "Ann"), "who is Ann");
  EXPECT_EQ(cut("Ann?", "Ann"), "Ann?");
  EXPECT_EQ(WithoutAddress("hi ann", "Ann Lee", Comma::kOptional), "hi");
}

TEST(NamesTest, ASlipIsOneLetterInAnyScript) {
  EXPECT_TRUE(IsMisspelling("мельнца", "мельница"));
  EXPECT_FALSE(IsMisspelling("мед", "мел"));
}

}  // namespace
}  // namespace agora::dialog

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "tests/dialog/bot_fixture.h"

namespace agora::dialog {
namespace {

using Words = std::vector<std::string>;
using MatchingTest = BotFixture;

TEST_F(MatchingTest, TriesEachKindOfSymbolInTheStandardOrder) {
  Write("sets/ware.txt", "jug");
  const Words symbols = {"$JUG", "#", "_", "JUG", "<set>ware</set>", "^", "*"};
  for (size_t best = 0; best < symbols.size(); ++best) {
    std::string categories;
    for (size_t i = best; i < symbols.size(); ++i) {
      categories += Rule("A " + symbols[i], std::to_string(i));
    }
    Load(categories);
    EXPECT_EQ(Say("a jug"), std::to_string(best)) << symbols[best];
  }
}

TEST_F(MatchingTest, SharpBeatsTheBareWordsWhichBeatCaret) {
  Load(Rule("A", "a") + Rule("A #", "sharp") + Rule("B", "b") +
       Rule("B ^", "caret") + Rule("C *", "star"));
  EXPECT_EQ(Say("a"), "sharp");
  EXPECT_EQ(Say("b"), "b");
  EXPECT_EQ(Say("c"), "Pardon?");
}

TEST_F(MatchingTest, WildcardsTakeFewWordsAndKeepTheirSpelling) {
  Write("config/properties.txt", "nullstar:nothing");
  Load(Rule("GIVE * * ^", R"(<star/>|<star index="2"/>|<star index="3"/>)"));
  EXPECT_EQ(Say("give Zoë TWO red-hot coals, now"),
            "Zoë|TWO|red-hot coals, now");
  EXPECT_EQ(Say("give \"Zoë\", (figs)?"), "\"Zoë\"|(figs)|nothing");
}

TEST_F(MatchingTest, SetTakesItsLongestMemberThatLetsTheRestMatch) {
  Write("sets/port.txt", "Porto\nPorto Alegre");
  Load(Rule("TO <set>port</set> ^", "<star/>") +
       Rule(R"(FROM <set name="Port"/> ALEGRE)", "<star/>") +
       Rule("<set>number</set> FIGS", "<star/>"));
  EXPECT_EQ(Say("to porto alegre now"), "porto alegre");
  EXPECT_EQ(Say("from Porto Alegre"), "Porto");
  EXPECT_EQ(Say("12 figs"), "12");
  EXPECT_EQ(Say("some figs"), "Pardon?");
}

TEST_F(MatchingTest, PropertyStandsForItsWords) {
  Write("config/properties.txt", "name:Old Myrto");
  Load(Rule(R"(HELLO <bot name="name"/> *)", "<star/>"));
  EXPECT_EQ(Say("Hello old myrto again"), "again");
}

TEST_F(MatchingTest, ThatIsTheLastSentenceOfTheLastReply) {
  Load(Rule("HI", "Welcome. Figs or wine?") +
       Rule("YES", "wrong", "<that>WELCOME</that>") +
       Rule("YES", R"(<thatstar/>+<thatstar index="2"/>)",
            "<that> * OR * </that>") +
       Rule("YES", "After <thatstar/>"));
  Say("hi");
  EXPECT_EQ(Say("yes"), "Figs+wine");
  EXPECT_EQ(Say("yes"), "After Figs+wine");
}

TEST_F(MatchingTest, TopicCountsAfterThePatternAndTakesEffectAtOnce) {
  Load(Rule("ABOUT *", R"(<think><set name="topic"><star/></set></think>)"
                       "<srai>MORE</srai>") +
       Rule("MORE", "Of what") +
       Rule("MORE", "<topicstar/> of old", "<topic>OLD *</topic>") +
       R"(<topic name="wine">)" + Rule("MORE", "Cheers") + Rule("*", "Hic") +
       "</topic>" + Rule("BYE", "Bye"));
  EXPECT_EQ(Say("more"), "Of what");
  EXPECT_EQ(Say("about old Ships"), "Ships of old");
  EXPECT_EQ(Say("about WINE"), "Cheers");
  EXPECT_EQ(Say("eh"), "Hic");
  EXPECT_EQ(Say("bye"), "Bye");
}

TEST_F(MatchingTest, WhetherTheBudgetLastsDoesNotDependOnHashes) {
  Load(Rule("* JUG", "jug") + Rule("* CUP", "cup") + Rule("*", "other"));
  const auto steps_needed = [&](int number) {
    const std::string input = absl::StrCat("a ", number, " b");
    context_.budget.steps = 0;
    do {
      session_ = {};
      ++context_.budget.steps;
    } while (!Ask(input).warning.empty());
    return context_.budget.steps;
  };
  const int usual = steps_needed(0);
  for (int number = 1; number < 200; ++number) {
    ASSERT_EQ(steps_needed(number), usual) << number;
  }
}

TEST_F(MatchingTest, AnswersEachSentence) {
  Load(Rule("*", "[<star/>]"));
  EXPECT_EQ(Say("One. Two?! It costs 2.5 obols。Four"),
            "[One] [Two] [It costs 2.5 obols] [Four]");
  EXPECT_EQ(Say("?"), "[?]");
  EXPECT_EQ(Say(""), "[]");
}

TEST_F(MatchingTest, PropertyChoosesWhatEndsASentence) {
  Write("config/properties.txt", "sentence-splitters:;");
  EXPECT_EQ(Evaluate("[<star/>]", "a. b; c"), "[a. b] [c]");
}

TEST_F(MatchingTest, IgnoresPunctuationOnBothSides) {
  Load(Rule("Hello, how are you?", "1") + Rule("¿quién es *?", "<star/>") +
       Rule("what's up", "3") + Rule("WELL KNOWN", "4"));
  EXPECT_EQ(Say("hello how are you"), "1");
  EXPECT_EQ(Say("Quién es Zoë?"), "Zoë");
  EXPECT_EQ(Say("What’s up!"), "3");
  EXPECT_EQ(Say("\"well-known\""), "4");
}

TEST_F(MatchingTest, SignsAreWords) {
  Load(Rule("* + *", "sum") + Rule("* - *", "difference") + Rule("C", "c") +
       Rule("C++", "c++") + Rule("🙂", "smile"));
  EXPECT_EQ(Say("2+2"), "sum");
  EXPECT_EQ(Say("4 - 2"), "difference");
  EXPECT_EQ(Say("red-hot coal"), "Pardon?");
  EXPECT_EQ(Say("C"), "c");
  EXPECT_EQ(Say("C++"), "c++");
  EXPECT_EQ(Say("🙂"), "smile");
}

TEST_F(MatchingTest, LastDuplicateWinsUnlessOnlyItIsPunctuated) {
  Load(Rule("A", "first") + Rule("a", "last") + Rule("HELLO", "Hi") +
       Rule("HELLO!", "<srai>HELLO</srai>"));
  EXPECT_EQ(Say("a"), "last");
  EXPECT_EQ(Say("hello!"), "Hi");
  EXPECT_EQ(bot_->category_count(), 2);
}

TEST_F(MatchingTest, FoldsCaseInEveryScript) {
  const std::pair<const char*, const char*> pairs[] = {
      {"Ο ΔΡΟΜΟΣ", "ο δρόμος"}, {"ПРИВЕТ ЁЖ", "привет ёж"},
      {"GRÜSSE", "grüße"},      {"où est l'été", "OÙ EST L'ÉTÉ"},
      {"CAFÉ", "cafe\u0301"},   {"İYİ", "iyi"},
      {"我喜欢 *", "我喜欢茶"}};
  for (const auto& [pattern, input] : pairs) {
    Load(Rule(pattern, "yes"));
    EXPECT_EQ(Say(input), "yes") << pattern;
  }
  Load(Rule("AÑO", "yes"));
  EXPECT_EQ(Say("ano"), "Pardon?");
}

// A naive model of matching. A way to match is the list of each symbol's rank
// and the words it took, and the least list wins.
using Way = std::vector<std::pair<int, size_t>>;

int RankOf(const std::string& symbol) {
  const Words order = {"$", "#", "_", "word", "^", "*"};
  const auto found = std::find(order.begin(), order.end(), symbol.substr(0, 1));
  return found == order.end() ? 3 : static_cast<int>(found - order.begin());
}

std::optional<Way> BestWay(const Words& pattern, size_t symbol,
                           const Words& input, size_t word) {
  if (symbol == pattern.size()) {
    if (word < input.size()) return std::nullopt;
    return Way{{RankOf("word"), 0}};
  }
  const std::string& text = pattern[symbol];
  const bool is_word = absl::ascii_isalpha(text.back());
  for (size_t taken = text == "#" || text == "^" ? 0 : 1;
       word + taken <= input.size(); ++taken) {
    if (is_word && (taken > 1 || input[word][0] != text.back())) break;
    if (auto way = BestWay(pattern, symbol + 1, input, word + taken)) {
      way->insert(way->begin(), {RankOf(text), taken});
      return way;
    }
  }
  return std::nullopt;
}

std::string ModelReply(const std::set<Words>& patterns, const Words& input) {
  std::optional<Way> best;
  std::string reply = "Pardon?";
  for (const Words& pattern : patterns) {
    const std::optional<Way> way = BestWay(pattern, 0, input, 0);
    if (!way || (best && *best < *way)) continue;
    best = way;
    reply = absl::StrJoin(pattern, " ");
  }
  return reply;
}

TEST_F(MatchingTest, AgreesWithANaiveModelWhetherLoadedOrLearned) {
  Random random(7);
  const auto pick = [&](const Words& from, size_t most) {
    Words words(1 + random.Below(most));
    for (std::string& word : words) word = from[random.Below(from.size())];
    return words;
  };
  for (int round = 0; round < 100; ++round) {
    std::set<Words> patterns;
    std::string loaded;
    std::string learned;
    while (patterns.size() < 10) {
      const Words pattern =
          pick({"a", "b", "c", "a", "b", "$a", "#", "_", "^", "*"}, 4);
      patterns.insert(pattern);
      const std::string text = absl::StrJoin(pattern, " ");
      (random.Below(2) == 0 ? loaded : learned) += Rule(text, text);
    }
    Load(loaded + Rule("$STUDY", absl::StrCat("<learn>", learned, "</learn>")));
    session_ = {};
    Say("study");
    for (int i = 0; i < 30; ++i) {
      const Words input = pick({"a", "b", "c"}, 5);
      ASSERT_EQ(Say(absl::StrJoin(input, " ")), ModelReply(patterns, input))
          << absl::StrJoin(input, " ") << "\n"
          << loaded << "\n"
          << learned;
    }
  }
}

}  // namespace
}  // namespace agora::dialog

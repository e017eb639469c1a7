#include "agents/marking/description.h"

#include <string>

#include "base/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

TEST(DescriptionTest, GivesAKindAndANameHoweverItIsTyped) {
  for (const char* text :
       {"agora: stall wine", "  AGORA:stall,\twine ;", "Agora:\u00a0stall wine",
        "agora: portable stall wine"}) {
    ASSERT_OK_AND_ASSIGN(const Description read, ReadDescription(text));
    EXPECT_EQ(read.kind + "/" + read.name, "stall/wine") << text;
  }
}

TEST(DescriptionTest, ALocationOfOneWordIsOfThatKindToo) {
  ASSERT_OK_AND_ASSIGN(Description read,
                       ReadDescription("agora: Location ἀγορά"));
  EXPECT_TRUE(read.is_location);
  EXPECT_EQ(read.kind + "/" + read.name, "ἀγορά/ἀγορά");
  ASSERT_OK_AND_ASSIGN(read, ReadDescription("agora: location market north"));
  EXPECT_EQ(read.kind + "/" + read.name, "market/north");
}

TEST(DescriptionTest, AMarkIsTheKindUnlessOneComesFirst) {
  ASSERT_OK_AND_ASSIGN(Description read, ReadDescription("agora: door front"));
  EXPECT_EQ(read.kind + "/" + read.name, "door/front");
  ASSERT_OK_AND_ASSIGN(read, ReadDescription("agora: flowers KEEP_OUT"));
  EXPECT_EQ(read.kind + "/" + read.name, "flowers/");
  EXPECT_EQ(read.mark, Mark::kKeepOut);
}

TEST(DescriptionTest, GivesSpotsWithAndWithoutAHeight) {
  ASSERT_OK_AND_ASSIGN(
      const Description read,
      ReadDescription("agora: stall; keeper -1.5 0; shelf <0, 1,0.9>"));
  EXPECT_THAT(read.spots,
              testing::ElementsAre(FieldsAre("keeper", -1.5, 0, std::nullopt),
                                   FieldsAre("shelf", 0, 1, 0.9)));
}

TEST(DescriptionTest, SaysWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"agora:", "needs a kind"},
      {"agora: location", "needs a name"},
      {"agora: big wine stall", "`big wine stall` is more than"},
      {"agora: potter's", "`potter's` must be one word"},
      {"agora: stall; keeper", "`keeper` must be a spot's name and two"},
      {"agora: stall; keeper nan 0", "must be a spot's name"},
      {"agora: stall; keeper 1e9 0", "must be a spot's name"},
      {"agora: stall; keeper 1,5 0", "points for decimals"},
      {"agora: " + std::string(2000, 'a'), "too long"},
      {"bench", "must start with"}};
  for (const auto& [text, words] : cases) {
    EXPECT_THAT(std::string(ReadDescription(text).status().message()),
                HasSubstr(words));
  }
}

TEST(DescriptionTest, DamagedTextHasAKindOrAnError) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string text = "agora: location a b; keeper <1, -2, 3>; c 1 2";
    for (int hit = 0; hit < 3; ++hit) {
      text[random.Next() % text.size()] = static_cast<char>(random.Next());
    }
    const absl::StatusOr<Description> read = ReadDescription(text);
    EXPECT_TRUE(read.ok() ? !read->kind.empty()
                          : absl::IsInvalidArgument(read.status()));
  }
}

}  // namespace
}  // namespace agora::agents

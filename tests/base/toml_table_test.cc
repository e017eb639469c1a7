#include "base/toml_table.h"

#include "absl/functional/function_ref.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace agora {
namespace {

using ::testing::ElementsAre;

absl::Status Load(absl::string_view text,
                  absl::FunctionRef<void(const TomlValue&)> read) {
  ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Parse(text, "town.toml"));
  read(file.root());
  return file.Finish();
}

void ReadAge(const TomlValue& root) { root["age"].Number({0, 120}); }
void ReadAt(const TomlValue& root) { root["at"].Numbers(); }

TEST(TomlTableTest, CountsOnlyTheDotsOfKeys) {
  std::string key = "a";
  for (int i = 0; i < 40; ++i) key += " . 'a'";
  const std::string dots(40, '.');
  const std::string texts = "# it's" + dots + "\nx = [\"\\\"" + dots +
                            "\", '''\n" + dots + "'''', 1.5]\n";
  EXPECT_OK(TomlFile::Parse(texts, "town.toml"));
  for (const std::string& line :
       {"[[" + key + "]]", key + "=1", "y={" + key + "=1}"}) {
    EXPECT_THAT(TomlFile::Parse(texts + line, "town.toml"),
                FailsWith("town.toml:4:1: expected a key of at most 32"));
  }
}

TEST(TomlTableTest, ReadsEachTypeAndFallsBackForWhatIsMissing) {
  EXPECT_OK(Load(R"(name = "Μυρτώ"
                    age = 31
                    pious = true
                    likes = ["figs", "wine"]
                    at = [1, 2.5]
                    role = "Potter")",
                 [](const TomlValue& root) {
                   EXPECT_EQ(root["name"].Text(), "Μυρτώ");
                   EXPECT_EQ(root["age"].Integer(), 31);
                   EXPECT_TRUE(root["age"].is_number());
                   EXPECT_FALSE(root["age"].is_text());
                   EXPECT_TRUE(root["pious"].BoolOr(false));
                   EXPECT_THAT(root["likes"].Texts(),
                               ElementsAre("figs", "wine"));
                   EXPECT_THAT(root["at"].Numbers(), ElementsAre(1, 2.5));
                   EXPECT_EQ(root["role"].Choice({"priest", "potter"}), 1);
                   EXPECT_EQ(root["body"]["weight"].NumberOr(60), 60);
                 }));
}

TEST(TomlTableTest, ListsEntriesInTheOrderOfTheFile) {
  std::vector<std::string> names;
  EXPECT_OK(Load("[needs.thirst]\n[needs.hunger]\n[needs.sleep]\n",
                 [&](const TomlValue& root) {
                   for (const TomlValue& need : root["needs"].Entries()) {
                     names.push_back(need.key());
                   }
                 }));
  EXPECT_THAT(names, ElementsAre("thirst", "hunger", "sleep"));
}

TEST(TomlTableTest, AcceptsAFileAsWindowsSavesIt) {
  EXPECT_OK(
      Load("\xEF\xBB\xBF# Cast\r\n\tAge\t= 31", [](const TomlValue& root) {
        EXPECT_EQ(root["age"].Number(), 31);
        EXPECT_EQ(root["age"].where().ToString(), "town.toml:2:8");
      }));
}

TEST(TomlTableTest, SaysWhereAndWhatWasExpected) {
  EXPECT_THAT(Load("\nage = 130", ReadAge),
              FailsWith("town.toml:2:7: expected a number from 0 to 120 for "
                        "`age`, found 130"));
  EXPECT_THAT(Load("age = 'old'", ReadAge), FailsWith("the text \"old\""));
  EXPECT_THAT(Load("age = nan", ReadAge), FailsWith("expected a number"));
  EXPECT_THAT(Load("", ReadAge), FailsWith("`age`, which is missing"));
  EXPECT_THAT(Load("", [](const TomlValue& root) { ReadAge(root["priest"]); }),
              FailsWith("`priest.age`, which is missing"));
  EXPECT_THAT(Load("age = ", ReadAge), FailsWith("town.toml:1:"));
  EXPECT_THAT(Load("at = 3", ReadAt), FailsWith("expected a list"));
  EXPECT_THAT(TomlFile::Read("absent.toml"), FailsWith("absent.toml"));
}

TEST(TomlTableTest, KeepsTheFirstError) {
  EXPECT_THAT(Load("a = 1.5\nb = 2",
                   [](const TomlValue& root) {
                     root["a"].Integer();
                     root["b"].Text();
                   }),
              FailsWith("expected a whole number for `a`"));
}

TEST(TomlTableTest, NamesAnUnknownKeyAndThoseAllowed) {
  const auto read = [](const TomlValue& root) {
    for (const TomlValue& member : root["cast"].Items()) {
      member["name"].Text();
      member["age"].NumberOr(30);
    }
  };
  EXPECT_THAT(Load("[[cast]]\nname = 'Ion'\nagee = 3\nzeal = 1", read),
              FailsWith("3:1: unknown key `agee`: expected one of name, age"));
  EXPECT_THAT(Load("[[cast]]\nnmae = 'Ion'", read),
              FailsWith("2:1: unknown key `nmae`"));
}

TEST(TomlTableTest, NamesADecimalComma) {
  EXPECT_THAT(Load("age = 1,5", ReadAge), FailsWith("decimal comma"));
  EXPECT_THAT(Load("age = '1,5'", ReadAge), FailsWith("decimal comma"));
  EXPECT_THAT(Load("at = [1,5, 2]", ReadAt), FailsWith("decimal comma"));
  EXPECT_OK(Load("at = [1,5,2]", ReadAt));
  EXPECT_OK(Load("at = [1, 5, 2]", ReadAt));
}

}  // namespace
}  // namespace agora

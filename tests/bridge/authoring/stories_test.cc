#include "bridge/authoring/stories.h"

#include <string>

#include "gtest/gtest.h"

namespace agora::bridge {
namespace {

class StoriesTest : public testing::Test {
 protected:
  void Learn(uint64_t about, const char* agent, const std::string& from = "") {
    v1::Event event;
    event.set_kind(from.empty() ? "saw" : "heard");
    event.set_about(about);
    event.set_agent(agent);
    event.set_reason(from);
    stories_.Take(event, [&] { return "news " + std::to_string(about); });
  }

  // Such as `news 1: Ann Bob<Ann;`.
  std::string Chains() const {
    page::Report report;
    stories_.Write(report);
    std::string chains;
    for (const page::Story& story : report.stories()) {
      chains += story.text() + ":";
      for (const page::Story::Knower& knower : story.knowers()) {
        chains += " " + knower.agent();
        if (!knower.source().empty()) chains += "<" + knower.source();
      }
      chains += ";";
    }
    return chains;
  }

  Stories stories_;
};

TEST_F(StoriesTest, TheMostToldComesFirstAndEachHearerCountsOnce) {
  for (const uint64_t about : {1, 2, 3}) Learn(about, "Ann");
  Learn(1, "Bob", "Ann");
  Learn(1, "Bob", "Ann");
  Learn(3, "Bob", "Ann");
  Learn(3, "Cy", "Bob");
  EXPECT_EQ(Chains(), "news 3: Ann Bob<Ann Cy<Bob;news 1: Ann Bob<Ann;");
}

TEST_F(StoriesTest, ALongRunKeepsWholeChainsOnly) {
  Learn(1, "Ann");
  Learn(1, "Bob", "Ann");
  for (uint64_t about = 2; about < 3 * Stories::kMaxFollowed; ++about) {
    Learn(about, "Ann");
  }
  Learn(1, "Cy", "Bob");
  Learn(2, "Cy", "Ann");
  EXPECT_EQ(Chains(), "news 1: Ann Bob<Ann Cy<Bob;");
}

}  // namespace
}  // namespace agora::bridge

// agora-prolog, run as a student runs it, against `agora serve`.

#include <cmath>
#include <csignal>
#include <filesystem>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "tests/programs/process.h"

namespace agora::bridge {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr char kProgram[] = AGORA_BINARY "-prolog";

// A program that does these actions and quits, and prints each percept that
// unifies with `pattern`.
std::string Doing(absl::string_view actions, absl::string_view pattern = "x") {
  return absl::StrCat("initial_kb([", actions, ", quit]).\n",
                      "sense(Percepts, KB, KB) :- P = ", pattern,
                      ", forall(member(P, Percepts), (writeq(P), nl)).\n"
                      "decide(KB, KB).\n"
                      "act(Action, [Action|KB], KB).\n");
}

// The last line of a trace that holds `text`.
std::string LastLine(const std::string& trace, absl::string_view text) {
  std::string last;
  for (const absl::string_view line : absl::StrSplit(trace, '\n')) {
    if (line.find(text) != line.npos) last = std::string(line);
  }
  return last;
}

class PrologTest : public testing::Test {
 protected:
  void Serve(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(),
                 {AGORA_BINARY, "serve", "prolog/schoolyard", "--embedded",
                  "--speed", "10", "--grpc", "127.0.0.1:0"});
    address_ = AwaitAddress(service_.emplace(flags));
  }

  std::vector<std::string> Command(const std::string& file,
                                   std::vector<std::string> flags = {}) {
    if (!service_) Serve();
    flags.insert(flags.begin(), {kProgram, file, "--connect", address_,
                                 "--agent", agent_, "--patience", "120"});
    return flags;
  }

  Process::Result RunText(absl::string_view text,
                          const std::vector<std::string>& flags = {}) {
    return Process(Command(folder_.Write("mind.pl", text), flags)).Wait();
  }

  // Returns its trace.
  std::string RunExample(const std::string& name) {
    const Process::Result result =
        Process(Command("prolog/examples/" + name, {"--trace"})).Wait();
    EXPECT_EQ(result.exit_code, 0) << result.err;
    EXPECT_EQ(LastLine(result.out, "action: "), "  action: quit");
    return result.out;
  }

  ScratchFolder folder_;
  std::optional<Process> service_;
  std::string address_;
  std::string agent_ = "Ada";
};

// --- The examples ---

TEST_F(PrologTest, WalksTheCornersOfFigureFive) {
  const Process::Result result =
      Process(Command("tests/prolog/corners.pl")).Wait();
  ASSERT_EQ(result.exit_code, 0) << result.err;
  std::istringstream lines(result.out);
  std::string word;
  double x0 = 0;
  double z0 = 0;
  double heading = 0;
  lines >> word >> x0 >> z0 >> heading;
  ASSERT_EQ(heading, 0);
  for (const auto& [east, north] : {std::pair(5, 0), {5, 5}, {0, 5}, {0, 0}}) {
    double x = 0;
    double z = 0;
    ASSERT_TRUE(lines >> word >> x >> z >> heading) << result.out;
    EXPECT_LT(std::hypot(x - x0 - east, z - z0 + north), 0.01) << result.out;
  }
}

TEST_F(PrologTest, TheSquareEndsWhereItBegan) {
  const std::string trace = RunExample("square.pl");
  const size_t start = trace.find("location(ada");
  const std::string home = trace.substr(start, trace.find(')', start) - start);
  EXPECT_THAT(LastLine(trace, "percepts: "), HasSubstr(home));
  EXPECT_THAT(trace, HasSubstr("cycle 9\n  percepts: [self(ada), "));
  EXPECT_THAT(trace, HasSubstr("\n  kb: []\n  action: quit\n"));
  EXPECT_THAT(trace, Not(HasSubstr("failed(")));
}

TEST_F(PrologTest, TheThirstyAgentFindsTheFountainBySight) {
  agent_ = "Bob";
  const std::string trace = RunExample("thirsty.pl");
  const std::string first_cycle = trace.substr(0, trace.find("cycle 2"));
  EXPECT_THAT(first_cycle, Not(HasSubstr("fountain")));
  EXPECT_THAT(first_cycle, ContainsRegex("need.thirst, 0\\.[123]"));
  EXPECT_THAT(trace, HasSubstr("result(act(hand, use), done)"));
  EXPECT_THAT(LastLine(trace, "percepts: "),
              ContainsRegex("need.thirst, (0\\.0|[0-9.]*e-)"));
}

TEST_F(PrologTest, TheBuyerPaysTheVendorForAFig) {
  const std::string trace = RunExample("buyer.pl");
  EXPECT_THAT(trace, HasSubstr("message(vera, priceIs(fig, "));
  EXPECT_THAT(LastLine(trace, "percepts: "),
              AllOf(ContainsRegex("money.[34]\\)"),
                    ContainsRegex("heldBy.'fig-[0-9]+', ada")));
}

TEST_F(PrologTest, TheTidyAgentLinesUpTheCupsOnTheTable) {
  const std::string kb = LastLine(RunExample("tidy.pl"), "kb: ");
  for (const std::string cup : {"red_cup", "blue_cup", "white_cup"}) {
    EXPECT_THAT(kb, HasSubstr("on(" + cup + ", table)"));
    EXPECT_THAT(kb, HasSubstr("orientation(" + cup + ", [0, 1, 0, 0.0])"));
  }
}

// --- The library ---

TEST(PrologLibraryTest, PassesItsUnitTests) {
  const Process::Result result =
      Process({"swipl", "--on-warning=status", "-g", "run_tests", "-t", "halt",
               "tests/prolog/library_test.pl"})
          .Wait();
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.err, ContainsRegex("All [0-9]+ .*tests passed"));
}

TEST(PrologLibraryTest, PassesSwiPrologsChecksWithEachExample) {
  int examples = 0;
  for (const auto& file :
       std::filesystem::directory_iterator("prolog/examples")) {
    const Process::Result result =
        Process({kProgram, "--check", file.path()}).Wait();
    EXPECT_EQ(result.exit_code, 0) << file;
    EXPECT_EQ(result.err, "");
    ++examples;
  }
  EXPECT_EQ(examples, 4);
}

TEST_F(PrologTest, CheckFindsAnUndefinedPredicate) {
  const Process::Result result =
      RunText(Doing("nop") + "later :- misspelt(1).\n", {"--check"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("misspelt/1"), HasSubstr("mind.pl:5")));
}

TEST_F(PrologTest, HaltIsAnError) {
  for (const char* directive : {":- halt.", ":- initialization(halt(0))."}) {
    for (const auto& flags : {std::vector<std::string>{"--check"}, {}}) {
      const Process::Result result =
          RunText(Doing("nop") + directive + "\n", flags);
      EXPECT_EQ(result.exit_code, 1);
      EXPECT_THAT(result.err,
                  HasSubstr("mind.pl called halt while it was loading"));
    }
  }
  const Process::Result result = RunText(
      "initial_kb([]). sense(_, K, K). decide(_, _) :- halt. act(nop, K, "
      "K).\n");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("choose the action `quit`"));
}

TEST_F(PrologTest, FindsPathsThroughTheService) {
  const Process::Result result = RunText(R"(
    :- use_module(library(agora)).
    initial_kb([]).
    sense(KB, _, KB).
    decide(KB, KB) :-
        path(KB, [112, 21, -129], [120, 21, -129], Points), last(Points, End),
        path_length(KB, [112, 21, -129], End, Metres),
        \+ path(KB, self, [500, 21, 0], _),
        format("~w ~1f", [End, Metres]).
    act(quit, KB, KB).)");
  // The fountain is in the way, so it is more than 8 m.
  EXPECT_THAT(result.out, ContainsRegex("^.120.0,21.[0-9]*,-129.0. 8\\.[2-9]$"))
      << result.err;
}

// --- Percepts and actions as terms ---

TEST_F(PrologTest, GivesEveryPerceptOfTableTwo) {
  const std::string out = RunText(Doing("act(move_to, 116, -129)", "_")).out;
  for (const char* percept : {
           "item(fountain,fountain)",
           "location(fountain,[116.0,21.0,-129.0])",
           "orientation(fountain,[0,1,0,0.0])",
           "size(fountain,[2.0,0.9,2.0])",
           "accessPoint(fountain,'basin-1',basin)",
           "function(fountain,'basin-1',drink,use)",
           "functionArgs(red_cup,whole,rotate,x,y,z,radians)",
           "sensor(ada,eyes,20.0,0.0,2.094",
           "effector(ada,hand,hand)",
           "action(ada,motor,turn,turn)",
           "actionArgs(ada,motor,move,x,z,relative)",
           "result(act(move_to,116,-129),done)",
       }) {
    EXPECT_THAT(out, HasSubstr(percept));
  }
}

TEST_F(PrologTest, ReadsEveryFormOfAction) {
  const Process::Result result = RunText(Doing(R"(
      act(motor, move, 133, -121, false), act(move_to, [134, -121]),
      attach(hand, red_cup, whole), select(hand, move, translate),
      act(hand, move, 0.1, 0, 0, true), act(hand, move, [0.1, 0, 0], true),
      select(hand, turn, rotate), act(hand, turn, [0, 1, 0], pi),
      select(hand, use, touch), act(hand, use), act(hand, use, []),
      act(move_to, 130, -119), attach(hand, (table), shelf-2),
      say(["It is ", 3, ' now']), whisper("psst"), shout(hey),
      animate(dance1), stop_animation(dance1), send(vera, likes(ada, 2.5)),
      run(loiter(1)), run(quench), nop)"));
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.err, "has taken over Ada\n");
}

TEST_F(PrologTest, ReportsAFailedActionAndGoesOn) {
  const Process::Result result =
      RunText(Doing("act(hand, use)", "result(_, _)"));
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out,
            "result(act(hand,use),failed(\"the hand is not attached\"))\n");
  EXPECT_THAT(result.err,
              HasSubstr("act(hand, use) failed: the hand is not attached"));
}

TEST_F(PrologTest, HearsWordsAsAStringAndNeverAsCode) {
  Process listener(Command(folder_.Write("listener.pl", R"(
    initial_kb(nop).
    sense(Percepts, _, quit) :-
        member(heard(Who, Text), Percepts), string(Text),
        format("~q: ~w", [Who, Text]).
    sense(_, _, nop).
    decide(KB, KB).
    act(KB, KB, KB).)")));
  listener.AwaitLine("has taken over");
  agent_ = "Σοφία";
  RunText(Doing(R"(say("\"), halt(7). :- Χαῖρε ~w \\"))"));
  const Process::Result result = listener.Wait();
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, R"(σοφία: "), halt(7). :- Χαῖρε ~w \)");
}

// --- Files ---

TEST_F(PrologTest, ReadsAFileHoweverItWasSaved) {
  const std::string clean =
      "% Ένα σχόλιο\n"
      "initial_kb(Λόγια) :- Λόγια = \"καλη\\\nμέρα\nκόσμε\".\n"
      "sense(_, KB, KB).\ndecide(KB, KB).\n"
      "act(quit, KB, KB) :-\n\tστείλε(KB).\nστείλε(X) :- writeq(X).\n";
  const std::string crlf = absl::StrReplaceAll(clean, {{"\n", "\r\n"}});
  for (const std::string& text :
       {clean, crlf, "\xEF\xBB\xBF" + crlf.substr(0, crlf.size() - 2)}) {
    const Process::Result result =
        Process(Command(folder_.Write("ο νους μου.pl", text))).Wait();
    EXPECT_EQ(result.out, "\"καλημέρα\\nκόσμε\"");
    EXPECT_EQ(result.err, "has taken over Ada\n");
  }
}

TEST_F(PrologTest, RunsLogicianByDefault) {
  Serve();
  folder_.Write("logician.pl", Doing("nop", "self(_)"));
  const Process::Result result =
      Process({"env", "-C", folder_.path(), std::filesystem::absolute(kProgram),
               "--agent", "Ada", "--connect", address_})
          .Wait();
  EXPECT_EQ(result.out, "self(ada)\nself(ada)\n") << result.err;
}

// --- Errors ---

TEST_F(PrologTest, NamesWhatWentWrong) {
  const std::string good = Doing("nop");
  const auto deciding = [&](absl::string_view clause) {
    return absl::StrReplaceAll(good, {{"decide(KB, KB).", clause}});
  };
  const std::pair<std::string, const char*> cases[] = {
      {deciding("decide(KB KB)."), "mind.pl:3:10: Syntax error"},
      {deciding("% \xC5\xED\xE1 \xF3\xF7\xFC\xEB\xE9\xEF\ndecide(K, K)."),
       "save it as UTF-8"},
      {"", "mind.pl does not define initial_kb/1"},
      {deciding("decide(KB, KB, KB)."), "mind.pl does not define decide/2"},
      {deciding("decide(_, _) :- fail."), "decide/2 failed"},
      {deciding("decide(_, _) :- throw(oops(1))."), "decide/2 threw oops(1)"},
      {deciding("decide(_, _) :- think."),
       "decide/2 called think/0, which is not defined"},
      {deciding("decide(_, N) :- N is 1 / 0."), "decide/2 threw an error: "},
      {deciding("decide(A, B) :- decide(A, B)."),
       "decide/2 ran past its limit of 50,000 inferences"},
      {deciding("decide(_, [])."), "act/3 failed"},
      {Doing("fly(high)"), "act/3 chose the unknown action fly(high)"},
      {Doing("_"), "act/3 chose the unknown action _"},
      {Doing("act(motor, move, 5, true)"),
       "expected act(motor, move, X, Z, Relative)"},
      {Doing("act(motor, turn, left)"), "expected act(motor, turn, Radians)"},
      {Doing("run(goTo('stall,autosaver'))"), "expected run(Behaviour)"},
      {Doing("run(fly)"), "run(fly): run.name: the scenario has no task"},
  };
  for (const auto& [text, complaint] : cases) {
    const Process::Result result = RunText(text, {"--inference-limit=50000"});
    EXPECT_EQ(result.exit_code, 1) << text;
    EXPECT_THAT(result.err, HasSubstr(complaint));
  }
}

TEST_F(PrologTest, NamesAFileThatIsMissing) {
  EXPECT_THAT(Process({kProgram, "--agent", "Ada"}).Wait().err,
              HasSubstr("logician.pl"));
}

// --- The stream ---

constexpr char kForEver[] =
    "initial_kb([]). sense(_, K, K). decide(K, K). act(nop, K, K).";

TEST_F(PrologTest, FreesTheBodyWhenItIsKilled) {
  Process first(Command(folder_.Write("idle.pl", kForEver)));
  first.AwaitLine("has taken over");
  EXPECT_THAT(RunText(Doing("nop")).err, HasSubstr("another mind holds Ada"));
  first.Signal(SIGKILL);
  first.Wait();
  int exit_code = 1;
  for (int tries = 0; exit_code != 0 && tries < 20; ++tries) {
    exit_code = RunText(Doing("nop")).exit_code;
  }
  EXPECT_EQ(exit_code, 0);
}

TEST_F(PrologTest, LearnsThatItThoughtForTooLong) {
  Serve();
  const std::string slow = folder_.Write(
      "slow.pl",
      absl::StrReplaceAll(kForEver, {{"K). act", "K) :- sleep(2). act"}}));
  const Process::Result result =
      Process({kProgram, slow, "--agent=Ada", "--connect", address_,
               "--patience=0.2"})
          .Wait();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("the mind was silent for 0.2 s"));
}

TEST_F(PrologTest, EndsWithTheService) {
  Process mind(Command(folder_.Write("idle.pl", kForEver)));
  mind.AwaitLine("has taken over");
  service_->Signal(SIGTERM);
  EXPECT_EQ(service_->Wait().exit_code, 0);
  const Process::Result result = mind.Wait();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr(address_ + " is unavailable"));
}

TEST_F(PrologTest, NeedsAMindsTokenAndTheCertificate) {
  const std::string cert = folder_.path() / "cert.pem";
  const std::string key = folder_.path() / "key.pem";
  ASSERT_EQ(
      Process({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
               "-subj", "/CN=agora", "-addext", "subjectAltName=IP:127.0.0.1",
               "-keyout", key, "-out", cert})
          .Wait()
          .exit_code,
      0);
  const std::string mind(32, 'm');
  const std::string director(32, 'd');
  const std::string reader(32, 'r');
  Serve({"--tls-cert", cert, "--tls-key", key, "--mind-token", mind,
         "--director-token", director, "--reader-token", reader});
  const auto run = [&](const std::string& token) {
    return RunText(Doing("nop"), {"--tls-cert", cert, "--token", token});
  };
  EXPECT_EQ(run(mind).exit_code, 0);
  EXPECT_EQ(run(director).exit_code, 0);
  EXPECT_THAT(run(reader).err, HasSubstr("needs the mind token"));
  EXPECT_THAT(run("").err, HasSubstr("needs the mind token"));
  EXPECT_THAT(RunText(Doing("nop"), {"--token", mind}).err,
              AllOf(HasSubstr("is unavailable"), HasSubstr("add --tls")));
}

TEST(PrologLinkingTest, TheServiceDoesNotLinkProlog) {
  EXPECT_THAT(Process({"ldd", kProgram}).Wait().out, HasSubstr("libswipl"));
  EXPECT_THAT(Process({"ldd", AGORA_BINARY}).Wait().out,
              AllOf(HasSubstr("libc."), Not(HasSubstr("libswipl"))));
}

}  // namespace
}  // namespace agora::bridge

agora_library(agora_audit
  SOURCES audit.cc diary.cc ledger.cc report.cc terms.cc trial.cc
  DEPS agora_town)

agora_test(scenarios_test
  SOURCES audit_test.cc scenarios_test.cc
  DEPS agora_audit)

agora_benchmark(promises_benchmark
  SOURCES promises_benchmark.cc
  DEPS agora_audit)

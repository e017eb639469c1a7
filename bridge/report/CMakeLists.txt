agora_library(agora_report
  SOURCES coverage.cc lives.cc recorder.cc report_page.cc tallies.cc
  DEPS agora_page_data)

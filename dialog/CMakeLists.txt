agora_library(agora_dialog
  SOURCES bot.cc reply.cc
          engine/graph.cc engine/lexicon.cc
          load/aiml_reader.cc load/lexicon_reader.cc
          load/pattern_reader.cc load/source_file.cc load/tables.cc
          load/template_compiler.cc
          run/condition.cc run/conversation.cc run/draft.cc run/evaluator.cc
          run/interpreter.cc
          text/dates.cc text/english.cc text/markup.cc text/substitutions.cc
          text/unicode.cc text/words.cc
  DEPS agora_base absl::hash absl::node_hash_map ICU::i18n ICU::uc
       nlohmann_json::nlohmann_json
       # Loading makes millions of tiny calls into pugixml.
       $<IF:$<TARGET_EXISTS:pugixml::static>,pugixml::static,pugixml::pugixml>)
set_source_files_properties(run/evaluator.cc PROPERTIES
  COMPILE_DEFINITIONS AGORA_VERSION="${PROJECT_VERSION}")

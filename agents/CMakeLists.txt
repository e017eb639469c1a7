add_subdirectory(check)
add_subdirectory(scenario)
add_subdirectory(ground)
add_subdirectory(navigation)

agora_library(agora_agents
  SOURCES directing.cc inspecting.cc resuming.cc simulation.cc
          simulation_state.cc
          expect/expectations.cc expect/judge.cc
          mind/actor.cc mind/adoption.cc mind/crops.cc mind/describe.cc
          mind/inquiry.cc mind/journal.cc mind/mind.cc
          mind/motives.cc mind/person.cc mind/population.cc mind/requests.cc
          mind/timekeeper.cc mind/town.cc mind/view.cc mind/why.cc
          needs/body.cc needs/need.cc needs/reserve.cc
          outside/actions.cc outside/affordances.cc outside/deeds.cc
          outside/embodiment.cc outside/embodiments.cc outside/hand.cc
          outside/motor.cc outside/senses.cc
          scenario/check.cc
          scenario/load_scenario.cc scenario/read_cast.cc scenario/read_rules.cc
          scenario/toml_pdl.cc scenario/vocabulary.cc
          script/acting.cc script/call.cc script/grammar.cc script/handling.cc
          script/journey.cc script/moving.cc script/runner.cc script/thinking.cc
          state/archive.cc state/guestbook.cc state/inventory.cc
          state/trades.cc
          talk/answer.cc talk/audience.cc talk/dialogs.cc talk/phrasebook.cc
          talk/query.cc talk/questions.cc talk/rules.cc talk/words.cc
          world/names.cc world/orders.cc world/quotes.cc
          world/repository.cc world/reservations.cc
  DEPS agora_dialog agora_ground agora_messages agora_navigation agora_planner
       agora_toml absl::cleanup absl::node_hash_map)

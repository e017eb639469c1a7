agora_library(agora_planner
  SOURCES
    domain.cc
    evaluate.cc
    expression.cc
    fact_store.cc
    fact_table.cc
    name.cc
    plan.cc
    search.cc
    solver.cc
    symbol_table.cc
    trace.cc
    world.cc
    engine/call_stack.cc
    engine/decomposer.cc
    engine/effect_writer.cc
    engine/failure.cc
    engine/overlay.cc
    pdl/expression_parser.cc
    pdl/reader.cc
    pdl/script_parser.cc
    pdl/tokens.cc
    pdl/uses.cc
  DEPS agora_base ICU::uc)

# The search's inner loop gains from the further inlining.
set_source_files_properties(
  engine/decomposer.cc engine/effect_writer.cc engine/overlay.cc solver.cc
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

agora_library(agora_hddl
  SOURCES
    hddl/binding_pass.cc
    hddl/body_reader.cc
    hddl/changes.cc
    hddl/compiler.cc
    hddl/goal_pass.cc
    hddl/lift_pass.cc
    hddl/plan_writer.cc
    hddl/problem.cc
    hddl/reader.cc
    hddl/sexp.cc
    hddl/solve.cc
    hddl/types.cc
    hddl/vocabulary.cc
  DEPS agora_planner)

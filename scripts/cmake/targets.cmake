# The fuzz targets of one engine. Only the code under test gives coverage feedback: the rest of
# the check would cost time, and reward inputs that tell nothing about `fast`.

add_library(part_reward OBJECT fuzz/engine/reward.c)
add_library(part_drill OBJECT fuzz/engine/injected_faults.c)
add_library(part_traced_boards OBJECT EXCLUDE_FROM_ALL ${board_sources})
set(traced part_fast part_reward part_traced_boards)
set(untraced part_boards part_ref part_check part_drill)

function(add_fuzz_target name)
  add_executable(${name} ${ARGN})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer ${SANITIZE})
  set(untraced ${untraced} ${name} PARENT_SCOPE)
endfunction()

foreach(puzzle ${PUZZLES})
  set(name ${puzzle}-${TWINSOLVE_FLAVOUR})
  add_fuzz_target(${name} fuzz/harness.c)
  target_compile_definitions(${name} PRIVATE "PUZZLE_NAME=\"${puzzle}\"")
  target_link_libraries(${name} ${CHECK_PARTS} part_reward part_drill)
endforeach()

if(TWINSOLVE_FLAVOUR STREQUAL "libfuzzer")
  add_fuzz_target(parsers-libfuzzer fuzz/engine/parser_harness.c)
  target_link_libraries(parsers-libfuzzer part_traced_boards part_ref part_fast part_check)
  target_compile_options(part_traced_boards PRIVATE -fsanitize=fuzzer-no-link)
  # The mutator edits boards, so the operands of comparisons are of no use to it.
  foreach(part part_fast part_reward)
    target_compile_options(${part} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
else()
  set_target_properties(${untraced} PROPERTIES C_COMPILER_LAUNCHER "env;AFL_NOOPT=1;AFL_QUIET=1")
  set_target_properties(${traced} PROPERTIES C_COMPILER_LAUNCHER "env;AFL_QUIET=1")
endif()

# The code under test gets all of ASan and UBSan. In `ref` and the rest of the check they would
# take most of a campaign's time, so those get only the check of array bounds here, and the whole
# of both in the tests.
set(machinery part_boards part_ref part_check)
foreach(part ${traced} ${untraced})
  if(part IN_LIST machinery)
    target_compile_options(${part} PRIVATE -fsanitize=array-bounds -fno-sanitize-recover=all -O3)
  else()
    target_compile_options(${part} PRIVATE ${SANITIZE})
  endif()
  target_compile_options(${part} PRIVATE -gline-tables-only)
endforeach()
target_compile_options(part_ref PRIVATE "SHELL:-mllvm -inline-threshold=1000")

# The build variants: the code under test again, by another compiler or with other flags.
#
# Only that code gives an engine feedback and runs under the sanitizers. `ref` and the rest of the check
# are the plain build's own objects: instrumented, they would take most of a campaign's time, and reward
# inputs that tell nothing about `fast`. The tests run all of it under the sanitizers.
file(MAKE_DIRECTORY "${TARGETS_FOLDER}")
list(TRANSFORM DEFINITIONS PREPEND -D OUTPUT_VARIABLE defines)
set(common -std=c23 -fPIC -fvisibility=hidden -gline-tables-only "-I${PROJECT_SOURCE_DIR}" ${defines} ${PATH_MAPS})

# compile(VARIABLE FOLDER SOURCES file... COMMAND compiler flag...) sets VARIABLE to the objects.
# A profile knows a static function by its file's name, and each puzzle has a packed.c, so that is the whole path.
function(compile variable folder)
  cmake_parse_arguments(given "" "" "SOURCES;COMMAND" ${ARGN})
  set(objects)
  foreach(source ${given_SOURCES})
    set(object "${PROJECT_BINARY_DIR}/variants/${folder}/${source}.o")
    get_filename_component(path "${source}" ABSOLUTE)
    get_filename_component(parent "${object}" DIRECTORY)
    file(MAKE_DIRECTORY "${parent}")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${given_COMMAND} ${common} -Xclang -main-file-name -Xclang "${source}" -MMD -MF "${object}.d" -c "${path}" -o "${object}"
      DEPENDS "${source}" DEPFILE "${object}.d" COMMENT "Building ${source} (${folder})" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(${variable} ${objects} PARENT_SCOPE)
endfunction()

# link(NAME OBJECTS object... PARTS library... COMMAND linker flag...) makes that file among the targets.
function(link name)
  cmake_parse_arguments(given "" "" "OBJECTS;PARTS;COMMAND" ${ARGN})
  list(TRANSFORM given_PARTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE plain)
  # The tests link the same again, with faults.
  set_property(GLOBAL PROPERTY LINK_OF_${name} ${given_COMMAND} ${given_OBJECTS} ${plain} -ldl)
  add_custom_command(OUTPUT "${TARGETS_FOLDER}/${name}"
    COMMAND ${given_COMMAND} ${given_OBJECTS} ${plain} -ldl -o "${TARGETS_FOLDER}/${name}"
    DEPENDS ${given_OBJECTS} ${given_PARTS} ${plain} COMMENT "Linking ${name}" COMMAND_EXPAND_LISTS VERBATIM)
  set_property(GLOBAL APPEND PROPERTY VARIANT_FILES "${TARGETS_FOLDER}/${name}")
endfunction()

# ./run hides CMake's output, and shows these files.
function(leave_out part note)
  file(WRITE "${PROJECT_BINARY_DIR}/left-out-${part}.txt" "${note}\n")
  message(NOTICE "${note}")
endfunction()

# Sets VARIABLE to whether clang can link a fuzz target with these flags. That is asked at each configuration,
# so an engine that is installed later is then built.
function(probe variable engine packages)
  set(failed TRUE)
  set(probe "${PROJECT_BINARY_DIR}/CMakeFiles/probe-${engine}")
  if(TWINSOLVE_ENGINES)
    file(WRITE "${probe}.c" "int LLVMFuzzerTestOneInput(const void *d, long n) { return 0; }\n")
    execute_process(COMMAND ${clang} "${probe}.c" ${link_flags} ${ARGN} -o "${probe}"
                    RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
    file(REMOVE "${probe}" "${PROJECT_BINARY_DIR}/left-out-${engine}.txt")
  endif()
  if(failed AND TWINSOLVE_ENGINES)
    string(STRIP "${said}" said)
    leave_out(${engine} "The ${engine} targets are left out. They need: ${packages}\nThe probe's error: ${said}")
  endif()
  if(failed)
    # Targets from an earlier build would only be refused.
    file(GLOB stale "${TARGETS_FOLDER}/*-${engine}")
    file(REMOVE "${probe}" ${stale})
    set(${variable} FALSE PARENT_SCOPE)
  else()
    set(${variable} TRUE PARENT_SCOPE)
  endif()
endfunction()

# An external solver is loaded into these programs, and may be C++.
set(link_flags ${SANITIZE} -fsanitize-link-c++-runtime -rdynamic ${HOST_NAME} -Wl,--no-as-needed -lstdc++ -lm)
set(machinery part_boards part_ref part_check part_id)
set(under_test ${KERNEL_SOURCES} ${DISPATCH_SOURCES} fuzz/solvers/injected_faults.c)
# By its real path, so that another clang that comes first on PATH later is not taken for this one.
find_program(CLANG ${TWINSOLVE_CLANG} NO_CACHE)
if(CLANG)
  file(REAL_PATH "${CLANG}" real_clang)
endif()
if(real_clang MATCHES "clang[^/]*$") # and not a link to ccache
  set(CLANG "${real_clang}")
elseif(NOT CLANG)
  set(CLANG ${TWINSOLVE_CLANG})
endif()
set(clang env ${CLANG})
execute_process(COMMAND ${CLANG} -dumpversion OUTPUT_VARIABLE clang_version OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)

# The flags that make each engine's program of the harness. AFL++'s own compiler is a plugin of an older
# clang, which cannot compile C23, so its runtime is linked directly: see fuzz/engine/afl_edges.c.
find_path(AFL_FOLDER afl-compiler-rt.o PATHS /usr/local/lib/afl /usr/lib/afl NO_CACHE)
set(with_libfuzzer -fsanitize=fuzzer)
set(with_afl "${AFL_FOLDER}/afl-compiler-rt.o" "${AFL_FOLDER}/libAFLDriver.a")
probe(has_libfuzzer libfuzzer "clang-22 libclang-rt-22-dev" ${with_libfuzzer})
probe(has_afl afl "afl++ clang-22 libclang-rt-22-dev" ${with_afl})

add_library(part_session OBJECT fuzz/engine/session.c)
add_library(part_afl OBJECT fuzz/engine/afl_edges.c)
add_library(part_driver_main OBJECT fuzz/driver/main.c)
foreach(puzzle ${PUZZLES})
  add_library(part_harness_${puzzle} OBJECT fuzz/harness.c fuzz/engine/libfuzzer_mutator.c)
  target_compile_definitions(part_harness_${puzzle} PRIVATE "PUZZLE_NAME=\"${puzzle}\"")
  # libFuzzer looks its callbacks up by name.
  target_compile_options(part_harness_${puzzle} PRIVATE -fno-lto -fvisibility=default)
endforeach()
foreach(part part_session part_afl part_driver_main)
  target_compile_options(${part} PRIVATE -fno-lto)
endforeach()

if(has_libfuzzer)
  # The mutator edits boards, so the operands of comparisons are of no use to it. Without the last flag, UBSan
  # would let any index pass into an array that ends a struct, as a board's grid often does.
  set(TRACING ${clang} -fsanitize-coverage=inline-8bit-counters,pc-table -fstrict-flex-arrays=1)
  compile(traced sanitized SOURCES ${under_test} COMMAND ${TRACING} -O2 ${SANITIZE})
  compile(reward sanitized SOURCES fuzz/engine/reward.c COMMAND ${TRACING} -O0)
  link(driver-sanitized OBJECTS ${traced} PARTS ${machinery} part_driver_main COMMAND ${clang} ${link_flags})
  foreach(puzzle ${PUZZLES})
    set(parts ${machinery} part_session part_harness_${puzzle})
    link(${puzzle}-libfuzzer OBJECTS ${traced} ${reward} PARTS ${parts} COMMAND ${clang} ${link_flags} ${with_libfuzzer})
    if(has_afl)
      link(${puzzle}-afl OBJECTS ${traced} ${reward} PARTS ${parts} part_afl COMMAND ${clang} ${link_flags} ${with_afl})
    endif()
  endforeach()

  add_custom_command(OUTPUT "${TARGETS_FOLDER}/edges.o"
    COMMAND ${clang} -fPIC -c "${PROJECT_SOURCE_DIR}/fuzz/engine/edges.c" -o "${TARGETS_FOLDER}/edges.o"
    DEPENDS fuzz/engine/edges.c COMMENT "Building fuzz/engine/edges.c" VERBATIM)
  set_property(GLOBAL APPEND PROPERTY VARIANT_FILES "${TARGETS_FOLDER}/edges.o")

  compile(parsers parsers SOURCES ${BOARD_SOURCES} fuzz/engine/parser_harness.c
          COMMAND ${clang} -O1 ${SANITIZE} -fsanitize=fuzzer-no-link)
  link(parsers-libfuzzer OBJECTS ${parsers} PARTS part_ref part_kernels part_dispatch part_check part_faults
       COMMAND ${clang} ${SANITIZE} -fsanitize=fuzzer)

  compile(counted coverage SOURCES ${KERNEL_SOURCES} COMMAND ${clang} -O0 -fprofile-instr-generate -fcoverage-mapping
          -fcoverage-compilation-dir=.)
  link(driver-coverage OBJECTS ${counted} PARTS ${machinery} part_dispatch part_faults part_driver_main
       COMMAND ${clang} -fprofile-instr-generate)
endif()

if(has_afl)
  # afl-fuzz itself loads the mutator, so it is built without instrumentation.
  foreach(puzzle ${PUZZLES})
    add_library(${puzzle}-mutator MODULE fuzz/engine/afl_mutator.c)
    target_compile_definitions(${puzzle}-mutator PRIVATE "PUZZLE_NAME=\"${puzzle}\"")
    target_link_libraries(${puzzle}-mutator PRIVATE ${CHECK_PARTS})
    set_target_properties(${puzzle}-mutator PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${TARGETS_FOLDER}")
  endforeach()
endif()

# Every kernel over SIMDe, for the CPUs that cannot run it. Where there is a sanitized driver, it gets
# a module of its own. SIMDe 0.7.2, which Ubuntu 22.04 has, lacks this header and other intrinsics.
find_path(SIMDE_INCLUDE simde/x86/avx512/ternarylogic.h)
file(REMOVE "${PROJECT_BINARY_DIR}/left-out-emulation.txt")
if(SIMDE_INCLUDE AND NOT TWINSOLVE_SANITIZED)
  add_library(emulated MODULE ${KERNEL_SOURCES})
  target_link_libraries(emulated PRIVATE part_id)
  target_include_directories(emulated SYSTEM PRIVATE "${SIMDE_INCLUDE}")
  target_compile_definitions(emulated PRIVATE EMULATE_X86 UNINLINED)
  target_compile_options(emulated PRIVATE -O2 -g1 -Wno-psabi)
  set_target_properties(emulated PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${TARGETS_FOLDER}")
  if(has_libfuzzer)
    compile(emulated emulated SOURCES ${KERNEL_SOURCES}
            COMMAND ${clang} -O2 -fsanitize=address -DEMULATE_X86 -DUNINLINED -Wno-psabi -idirafter "${SIMDE_INCLUDE}")
    link(emulated-sanitized.so OBJECTS ${emulated} PARTS part_id COMMAND ${clang} -shared -fsanitize=address)
  endif()
elseif(NOT SIMDE_INCLUDE)
  leave_out(emulation "Kernels that this CPU cannot run will not be emulated. That needs: libsimde-dev 0.7.4 or later")
endif()

get_property(variant_files GLOBAL PROPERTY VARIANT_FILES)
add_custom_target(variants ALL DEPENDS ${variant_files})

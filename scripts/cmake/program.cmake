# The twinsolve program, and what it looks for beside itself (see tool/base/home.c).

find_library(JANSSON_LIBRARY jansson REQUIRED)
find_path(JANSSON_INCLUDE jansson.h REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)

find_sources(suite_sources tool/*/*.c)
add_library(part_suite OBJECT ${suite_sources})
target_include_directories(part_suite SYSTEM PUBLIC "${JANSSON_INCLUDE}")
target_link_libraries(part_suite PUBLIC "${JANSSON_LIBRARY}" OpenMP::OpenMP_C m)
file(RELATIVE_PATH to_libexec "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}")
file(RELATIVE_PATH to_data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
set_source_files_properties(tool/base/home.c PROPERTIES COMPILE_DEFINITIONS
  "BIN_TO_LIBEXEC=\"${to_libexec}\";BIN_TO_DATA=\"${to_data}\"")

find_sources(cli_sources tool/main.c)
add_executable(twinsolve ${cli_sources})
target_link_libraries(twinsolve PRIVATE ${CHECK_PARTS} part_suite)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/twinsolve" "${TARGETS_FOLDER}")
foreach(data corpus tool/export/packages)
  get_filename_component(name ${data} NAME)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${data}" "${PROJECT_BINARY_DIR}/share/twinsolve/${name}"
       SYMBOLIC)
endforeach()

# afl-fuzz itself loads the mutator, so it is built without instrumentation.
if(TARGET flavour-afl)
  foreach(puzzle ${PUZZLES})
    add_library(${puzzle}-mutator MODULE fuzz/engine/afl_mutator.c)
    target_compile_definitions(${puzzle}-mutator PRIVATE "PUZZLE_NAME=\"${puzzle}\"")
    target_link_libraries(${puzzle}-mutator PRIVATE ${CHECK_PARTS})
    set_target_properties(${puzzle}-mutator PROPERTIES PREFIX ""
                          LIBRARY_OUTPUT_DIRECTORY "${TARGETS_FOLDER}")
  endforeach()
endif()

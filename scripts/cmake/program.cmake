# The twinsolve program, and what it looks for beside itself (see tool/base/home.c).
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson>=2.13 libdw libelf)
find_package(OpenMP REQUIRED COMPONENTS C)

find_sources(tool_sources tool/*.c tool/*/*.c tool/*/*/*.c)
add_library(part_tool OBJECT ${tool_sources})
target_link_options(part_tool INTERFACE ${HOST_NAME})
target_link_libraries(part_tool PUBLIC PkgConfig::LIBRARIES OpenMP::OpenMP_C m)
add_executable(twinsolve)
target_link_libraries(twinsolve PRIVATE part_tool ${CHECK_PARTS})
# The tool waits on other processes, so its own code is built for a quick build and not a quick run.
target_compile_options(part_tool PRIVATE $<$<CONFIG:RelWithDebInfo>:-Og -g1>)
set_source_files_properties(tool/commands/bench/timing.c tool/boards/cover.c PROPERTIES COMPILE_OPTIONS -O2)

file(RELATIVE_PATH to_libexec "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}")
file(RELATIVE_PATH to_data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
target_compile_definitions(part_tool PRIVATE "BIN_TO_LIBEXEC=\"${to_libexec}\"" "BIN_TO_DATA=\"${to_data}\""
  "TWINSOLVE_CLANG=\"${CLANG}\"" "TWINSOLVE_CLANG_VERSION=\"${clang_version}\"")

set(DATA_FOLDERS corpus tool/contest/export/packages tool/contest/judge/callers)
# For external solvers, for the build with MemorySanitizer, and for the lines that a report quotes.
set(SOURCE_FOLDERS puzzles ref fast api fuzz)
set(SOURCE_SCRIPTS scripts/source-id scripts/build-targets scripts/build-with-msan)

set(data "${PROJECT_BINARY_DIR}/share/twinsolve")
file(MAKE_DIRECTORY "${data}/source")
foreach(folder ${DATA_FOLDERS})
  get_filename_component(name ${folder} NAME)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data}/${name}" SYMBOLIC)
endforeach()
foreach(folder ${SOURCE_FOLDERS} scripts tool)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data}/source/${folder}" SYMBOLIC)
endforeach()

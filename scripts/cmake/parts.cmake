# The source in parts, split where the build variants instrument it differently.
# Files are found by their place and puzzles in their registry, so adding one changes nothing here.
function(find_sources variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS puzzles/registry.h)
file(READ puzzles/registry.h registry)
string(REGEX MATCHALL " PUZZLE\\([a-z0-9_]+\\)" PUZZLES "${registry}")
list(TRANSFORM PUZZLES REPLACE " PUZZLE\\((.*)\\)" "\\1")

find_sources(BOARD_SOURCES puzzles/*.c puzzles/*/*.c)
find_sources(picture_sources puzzles/*picture.c puzzles/*/picture.c)
list(REMOVE_ITEM BOARD_SOURCES ${picture_sources})
find_sources(ref_sources ref/*.c)
find_sources(KERNEL_SOURCES fast/*/*.c)
find_sources(DISPATCH_SOURCES fast/*.c api/*.c)
find_sources(check_sources fuzz/*/*.c fuzz/puzzles/*/*.c)
list(FILTER check_sources EXCLUDE REGEX "^fuzz/(engine/|driver/main.c|solvers/injected_faults.c)")

find_sources(identified puzzles/*.[ch] puzzles/*/*.[ch] ref/*.[ch] fast/*.[ch] fast/*/*.[ch] api/*.[ch]
             fuzz/*.[ch] fuzz/*/*.[ch] fuzz/puzzles/*/*.[ch])
add_custom_command(OUTPUT source_id.c
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/source-id" > source_id.c
  DEPENDS ${identified} scripts/source-id VERBATIM)

add_library(part_boards OBJECT ${BOARD_SOURCES})
add_library(part_ref OBJECT ${ref_sources})
add_library(part_kernels OBJECT ${KERNEL_SOURCES})
add_library(part_dispatch OBJECT ${DISPATCH_SOURCES})
add_library(part_check OBJECT ${check_sources} ${picture_sources})
add_library(part_faults OBJECT fuzz/solvers/injected_faults.c)
add_library(part_id OBJECT "${PROJECT_BINARY_DIR}/source_id.c")
target_link_libraries(part_check PUBLIC ${CMAKE_DL_LIBS})
# `ref` is most of the cost of the check. If gcc inlined its recursion too, the build would take hours.
target_compile_options(part_ref PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> $<$<C_COMPILER_ID:GNU>:--param=max-inline-recursive-depth-auto=0>)

set(LIBRARY_PARTS part_boards part_ref part_kernels part_dispatch)
set(CHECK_PARTS ${LIBRARY_PARTS} part_check part_faults part_id)
# ld -r and clang both link these objects, so they must hold machine code whatever a distribution's flags.
foreach(part ${CHECK_PARTS})
  target_compile_options(${part} PRIVATE -fno-lto)
endforeach()

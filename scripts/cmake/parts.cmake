# The source in parts, split where the flavours instrument it differently.
# Files and puzzles are found by their place, so adding one changes nothing here.

function(find_sources variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

find_sources(PUZZLES fuzz/*/puzzle.c)
list(TRANSFORM PUZZLES REPLACE "^fuzz/(.*)/puzzle.c$" "\\1")

find_sources(board_sources puzzles/*.c puzzles/*/*.c)
find_sources(picture_sources puzzles/*/picture.c)
list(REMOVE_ITEM board_sources ${picture_sources})
find_sources(ref_sources ref/*.c)
find_sources(fast_sources fast/*.c fast/*/*.c api/*.c)
find_sources(check_sources fuzz/*.c fuzz/*/*.c)
list(FILTER check_sources EXCLUDE REGEX "^fuzz/(engine/|harness)")

add_library(part_boards OBJECT ${board_sources})
add_library(part_ref OBJECT ${ref_sources})
add_library(part_fast OBJECT ${fast_sources})
add_library(part_check OBJECT ${check_sources} ${picture_sources})

# `ref` is most of the cost of the check, and it gains from unrolling.
target_compile_options(part_ref PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)

set(LIBRARY_PARTS part_boards part_ref part_fast)
set(CHECK_PARTS ${LIBRARY_PARTS} part_check)

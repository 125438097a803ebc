cmake_minimum_required(VERSION 4.4)
project(rolls C)

add_library(rolls STATIC src/solver.c src/step.c)
find_package(twinsolve REQUIRED)
find_program(TWINSOLVE twinsolve REQUIRED)
target_include_directories(rolls PUBLIC include
                           $<TARGET_PROPERTY:twinsolve::twinsolve,INTERFACE_INCLUDE_DIRECTORIES>)
# twinsolve links the library into a module of its own.
set_target_properties(rolls PROPERTIES POSITION_INDEPENDENT_CODE ON)

enable_testing()
# The library as it ships, on the corpus and on the boards that were kept.
add_test(NAME corpus COMMAND ${TWINSOLVE} replay --solver $<TARGET_FILE:rolls>)
add_test(NAME kept COMMAND ${TWINSOLVE} replay --solver $<TARGET_FILE:rolls> ${PROJECT_SOURCE_DIR}/test)
# Its source, so that twinsolve can add coverage and sanitizers.
add_test(NAME fuzz WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${TWINSOLVE} fuzz --solver "src/*.c -Iinclude" --time 1 --out ${PROJECT_BINARY_DIR}/campaign)

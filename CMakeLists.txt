cmake_minimum_required(VERSION 3.21)
project(twinsolve VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Differential fuzzing of two puzzle solvers")

# The top build has no flavour. It starts the others on this same source: see cmake/variants.cmake.
set(TWINSOLVE_FLAVOUR "" CACHE STRING "sanitized, coverage, libfuzzer, afl, or empty")
option(TWINSOLVE_PROGRAM "Build the twinsolve program, which needs jansson" ON)
option(TWINSOLVE_ENGINES "Build the fuzz targets of each engine that is installed" ON)
option(TWINSOLVE_TESTS "Build the tests, which need cmocka and Python" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)
include_directories("${PROJECT_SOURCE_DIR}")
add_compile_definitions(_GNU_SOURCE "TWINSOLVE_VERSION=\"${PROJECT_VERSION}\"")
add_compile_options(-Wall -Wextra -Wconversion "-ffile-prefix-map=${PROJECT_BINARY_DIR}=."
                    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.")

include(scripts/cmake/parts.cmake)
include(scripts/cmake/variants.cmake)

if(TWINSOLVE_FLAVOUR MATCHES "^(libfuzzer|afl)$")
  include(scripts/cmake/targets.cmake)
  return()
endif()

include(scripts/cmake/library.cmake)
if(TWINSOLVE_PROGRAM)
  include(scripts/cmake/program.cmake)
endif()
if(NOT TWINSOLVE_FLAVOUR)
  include(scripts/cmake/install.cmake)
endif()
if(TWINSOLVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

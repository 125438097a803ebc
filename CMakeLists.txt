cmake_minimum_required(VERSION 4.4)
project(twinsolve VERSION 1.4.0 LANGUAGES C
        DESCRIPTION "Differential fuzzing of puzzle solvers")

option(TWINSOLVE_PROGRAM "Build the twinsolve program, which needs GLib, jansson and libdw" ON)
option(TWINSOLVE_ENGINES "Build the fuzz targets of each engine that is installed" ON)
option(TWINSOLVE_TESTS "Build the tests, which need cmocka and Python" OFF)
set(TWINSOLVE_CLANG clang-22 CACHE STRING "The clang for the fuzz targets, the sanitizers and coverage")
# The tests start a second build of this same source with it set: see tests/CMakeLists.txt.
option(TWINSOLVE_SANITIZED "Build everything, the program too, under ASan and UBSan" OFF)

if(NOT CMAKE_C_COMPILER_ID MATCHES "^(GNU|Clang)$" OR
   CMAKE_C_COMPILER_VERSION VERSION_LESS 16 OR
   (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "twinsolve needs GCC 16 or Clang 22, and ${CMAKE_C_COMPILER} is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Name another in CC.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without the second flag, UBSan reports a fault and then exits 0.
set(SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all)
if(TWINSOLVE_SANITIZED)
  string(JOIN " " CMAKE_C_FLAGS ${SANITIZE})
  set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O1 -g1 -DUNINLINED")
endif()

# A solver's module names the program that loads it among its libraries: see fuzz/solvers/external.c.
set(HOST_NAME -Wl,-soname,twinsolve-host)

include(GNUInstallDirs)
set(DEFINITIONS _GNU_SOURCE "TWINSOLVE_VERSION=\"${PROJECT_VERSION}\"")
set(PATH_MAPS "-ffile-prefix-map=${PROJECT_BINARY_DIR}=." "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.")
set(TARGETS_FOLDER "${PROJECT_BINARY_DIR}/libexec/twinsolve")
include_directories("${PROJECT_SOURCE_DIR}")
add_compile_definitions(${DEFINITIONS})
# The check copies and compares a board through libc in each call, and the PLT would cost a sweep 3%.
add_compile_options(-Wall -Wextra -Wconversion -fno-plt ${PATH_MAPS})

include(scripts/cmake/parts.cmake)
include(scripts/cmake/library.cmake)
if(TWINSOLVE_PROGRAM)
  include(scripts/cmake/variants.cmake)
  include(scripts/cmake/program.cmake)
endif()
if(NOT TWINSOLVE_SANITIZED)
  include(scripts/cmake/install.cmake)
endif()
if(TWINSOLVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

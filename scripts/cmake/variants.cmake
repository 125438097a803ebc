# One build gives every flavour: each is this source again, with another compiler or other flags.
include(ExternalProject)

# Without the second flag, UBSan reports a fault and then exits 0.
set(SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all)

function(add_flavour flavour compiler)
  ExternalProject_Add(flavour-${flavour}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${PROJECT_BINARY_DIR}/${flavour}"
    PREFIX "${PROJECT_BINARY_DIR}/stamps"
    CMAKE_ARGS "-DTWINSOLVE_FLAVOUR=${flavour}" "-DCMAKE_C_COMPILER=${compiler}"
               -DCMAKE_C_FLAGS= -DCMAKE_EXE_LINKER_FLAGS= --log-level=WARNING ${ARGN}
    BUILD_ALWAYS TRUE
    INSTALL_COMMAND "")
endfunction()

# Looked for at each configuration, so an engine that is installed later is then built.
function(add_engine engine compiler_name packages)
  find_program(compiler ${compiler_name} NO_CACHE)
  set(failed TRUE)
  set(probe "${PROJECT_BINARY_DIR}/CMakeFiles/probe-${engine}")
  if(compiler AND TWINSOLVE_ENGINES)
    file(WRITE "${probe}.c" "int LLVMFuzzerTestOneInput(const void *d, long n) { return 0; }\n")
    execute_process(COMMAND "${compiler}" -fsanitize=fuzzer ${SANITIZE} "${probe}.c" -o "${probe}"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(failed)
    message(NOTICE "The ${engine} targets are not built. They need: ${packages}")
    # Targets from an earlier build would pass old code as this.
    file(GLOB stale "${TARGETS_FOLDER}/*-${engine}")
    file(REMOVE "${probe}" ${stale})
    return()
  endif()
  add_flavour(${engine} "${compiler}" "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${TARGETS_FOLDER}")
endfunction()

set(TARGETS_FOLDER "${PROJECT_BINARY_DIR}/libexec/twinsolve")

if(NOT TWINSOLVE_FLAVOUR AND TWINSOLVE_PROGRAM)
  add_engine(libfuzzer clang "clang libclang-rt-dev")
  add_engine(afl afl-clang-fast "afl++ libclang-rt-dev")
elseif(TWINSOLVE_FLAVOUR STREQUAL "sanitized")
  string(JOIN " " CMAKE_C_FLAGS ${SANITIZE})
  set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O1 -g1")
elseif(TWINSOLVE_FLAVOUR STREQUAL "coverage")
  set(CMAKE_C_FLAGS "-fprofile-instr-generate -fcoverage-mapping")
endif()

# The unit tests are built twice. Under the sanitizers they run with a tenth of the boards.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_package(Threads REQUIRED)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE ${CHECK_PARTS} "${CMOCKA_LIBRARY}" Threads::Threads)
  if(TWINSOLVE_SANITIZED)
    target_compile_definitions(${name} PRIVATE THINNING=10)
  else()
    add_test(NAME unit/${name} COMMAND ${name})
    add_test(NAME sanitized/${name} COMMAND "${PROJECT_BINARY_DIR}/sanitized/tests/${name}")
    if(TARGET emulated)
      set_tests_properties(unit/${name} PROPERTIES ENVIRONMENT "TWINSOLVE_EMULATED=${TARGETS_FOLDER}/emulated.so")
    endif()
  endif()
endforeach()
if(TWINSOLVE_SANITIZED)
  return()
endif()

include(ExternalProject)
ExternalProject_Add(sanitized
  SOURCE_DIR "${PROJECT_SOURCE_DIR}"
  BINARY_DIR "${PROJECT_BINARY_DIR}/sanitized"
  PREFIX "${PROJECT_BINARY_DIR}/stamps"
  CMAKE_ARGS -DTWINSOLVE_SANITIZED=ON -DTWINSOLVE_TESTS=ON -DTWINSOLVE_ENGINES=OFF
             "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" --log-level=WARNING
  BUILD_ALWAYS TRUE
  INSTALL_COMMAND "")

# The tests start Python thousands of times. The one on PATH may be a version manager's script, or
# load many packages as it starts, so the system's own goes first.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
file(CREATE_LINK "${PYTHON}" "${CMAKE_CURRENT_BINARY_DIR}/bin/python3" SYMBOLIC)
add_subdirectory(faults)

# Each method is a test of its own, so the cores stay busy and a skipped one shows as skipped.
file(GLOB command_tests CONFIGURE_DEPENDS commands/test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${command_tests})
foreach(script ${command_tests})
  get_filename_component(module "${script}" NAME_WE)
  file(READ "${script}" text)
  string(REGEX MATCHALL "(@slow\n)?    def test_[a-z0-9_]+" heads "${text}")
  foreach(head ${heads})
    string(REGEX MATCH "test_.*" method "${head}")
    string(REGEX REPLACE "^test_(.*)/test_" "\\1/" name "${module}/${method}")
    add_test(NAME ${name} COMMAND "${PYTHON}" -B -m unittest -k "*.${method}" ${module}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/commands")
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500 ENVIRONMENT "TWINSOLVE_BUILD=${PROJECT_BINARY_DIR}"
                         SKIP_REGULAR_EXPRESSION "OK \\(skipped=" FAIL_REGULAR_EXPRESSION "Ran 0 tests")
    if(head MATCHES "^@slow")
      set_tests_properties(${name} PROPERTIES LABELS slow)
    endif()
    # CTest starts the costly tests first, but in a new build it does not know which they are.
    if(name MATCHES "clusterfuzzlite|^(strength|manual)/")
      set_tests_properties(${name} PROPERTIES COST 100)
    endif()
  endforeach()
endforeach()

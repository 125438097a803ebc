# The unit tests are built twice. Under the sanitizers they run with a tenth of the boards.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_package(Threads REQUIRED)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE ${CHECK_PARTS} "${CMOCKA_LIBRARY}" Threads::Threads)
  if(TWINSOLVE_FLAVOUR)
    target_compile_definitions(${name} PRIVATE THINNING=10)
  else()
    add_test(NAME unit/${name} COMMAND ${name})
    add_test(NAME sanitized/${name} COMMAND "${PROJECT_BINARY_DIR}/sanitized/tests/${name}")
  endif()
endforeach()
target_link_options(slips PRIVATE -Wl,--wrap=ts_solve)
if(TWINSOLVE_FLAVOUR)
  return()
endif()
add_flavour(sanitized "${CMAKE_C_COMPILER}" -DTWINSOLVE_TESTS=ON)

find_program(PYTHON python3 REQUIRED)
file(GLOB command_tests CONFIGURE_DEPENDS commands/test_*.py)
foreach(script ${command_tests})
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME commands/${name} COMMAND "${PYTHON}" -B -m unittest -v ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/commands")
  set_tests_properties(commands/${name} PROPERTIES TIMEOUT 400 COST 100
                       ENVIRONMENT "TWINSOLVE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
# Its one test reads public data that is not part of the project.
set_tests_properties(commands/test_samples PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

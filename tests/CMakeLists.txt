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

find_program(PYTHON python3 REQUIRED)
file(GLOB command_tests CONFIGURE_DEPENDS commands/test_*.py)
foreach(script ${command_tests})
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME commands/${name} COMMAND "${PYTHON}" -B -m unittest -v ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/commands")
  set_tests_properties(commands/${name} PROPERTIES TIMEOUT 1500 COST 100
                       ENVIRONMENT "TWINSOLVE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
# The longest start first.
set_tests_properties(commands/test_rebuilt commands/test_strength commands/test_solver PROPERTIES COST 1000)
# Its tests read public data that is not part of the project.
set_tests_properties(commands/test_samples PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

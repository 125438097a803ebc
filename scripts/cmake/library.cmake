# libtwinsolve, shared and static. Both export the ts_ names and nothing else.

add_library(twinsolve_shared SHARED)
target_link_libraries(twinsolve_shared PRIVATE ${LIBRARY_PARTS})
set_target_properties(twinsolve_shared PROPERTIES EXPORT_NAME twinsolve
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive would show hidden names to the linker, so they are made local to one object first.
set(whole "${PROJECT_BINARY_DIR}/twinsolve.o")
list(TRANSFORM LIBRARY_PARTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_custom_command(OUTPUT "${whole}"
  COMMAND "${CMAKE_LINKER}" -r -o "${whole}" ${objects}
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${whole}"
  DEPENDS ${LIBRARY_PARTS} ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(twinsolve_static STATIC "${whole}")
set_target_properties(twinsolve_static PROPERTIES LINKER_LANGUAGE C EXPORT_NAME static)

foreach(library twinsolve_shared twinsolve_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME twinsolve)
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()

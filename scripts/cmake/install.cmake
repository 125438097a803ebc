# `cmake --install` and the Debian package. The installed tree can be moved as a whole.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/twinsolve")
install(TARGETS twinsolve_shared twinsolve_static EXPORT twinsolve)
install(FILES api/twinsolve.h api/twinsolve_solver.h api/twinsolve_puzzle.h TYPE INCLUDE)
install(EXPORT twinsolve NAMESPACE twinsolve:: FILE twinsolve-config.cmake
        DESTINATION "${package_folder}")
write_basic_package_version_file(twinsolve-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/twinsolve-config-version.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(scripts/cmake/twinsolve.pc.in twinsolve.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/twinsolve.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES LICENSE TYPE DOC RENAME copyright)

if(TWINSOLVE_PROGRAM)
  install(TARGETS twinsolve)
  install(DIRECTORY "${TARGETS_FOLDER}" DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}"
          USE_SOURCE_PERMISSIONS)
  install(DIRECTORY ${DATA_FOLDERS} DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve")
  install(DIRECTORY ${SOURCE_FOLDERS} DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve/source")
  install(DIRECTORY tool/build/adapters DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve/source/tool/build")
  install(PROGRAMS ${SOURCE_SCRIPTS} DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve/source/scripts")
  install(PROGRAMS tool/commands/fuzz/fuzz.sbatch tool/commands/sweep/sweep.sbatch
          DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve/cluster")
  install(FILES docs/twinsolve.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN twinsolve.1 EXCLUDE)
  # The manual links to the source, as it lies in the repository.
  file(RELATIVE_PATH to_source "${CMAKE_INSTALL_FULL_DOCDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/twinsolve/source")
  set(links "${PROJECT_BINARY_DIR}/manual-links")
  file(MAKE_DIRECTORY "${links}")
  file(CREATE_LINK copyright "${links}/LICENSE" SYMBOLIC)
  foreach(folder ${SOURCE_FOLDERS})
    file(CREATE_LINK "${to_source}/${folder}" "${links}/${folder}" SYMBOLIC)
  endforeach()
  install(DIRECTORY "${links}/" TYPE DOC)
endif()

set(TWINSOLVE_PACKAGER "The twinsolve maintainers <maintainers@twinsolve.invalid>"
    CACHE STRING "NAME <ADDRESS> of whoever answers for the Debian package")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "${TWINSOLVE_PACKAGER}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
       "Fuzzes, replays, sweeps and benchmarks solvers of puzzles such as Snakes and\n"
       "Ladders and Marble Escape, and finds a small counterexample for a solution.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, golang-go, kotlin, nodejs, parallel, rustc")

# An external solver is compiled where the package is installed, so the compilers are dependencies.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "afl++, clang-22, g++, gcc, libclang-rt-22-dev, llvm-22")

# CPack's own list of shared libraries would warn about each module that the program loads.
set(shlibs "${PROJECT_BINARY_DIR}/debian/shlibs")
file(WRITE "${shlibs}" "libtwinsolve ${PROJECT_VERSION_MAJOR} twinsolve (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${shlibs}")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian.cmake")
set(CPACK_TWINSOLVE_MANUAL "${PROJECT_SOURCE_DIR}/docs/twinsolve.1")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)

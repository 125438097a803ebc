# `cmake --install` and the Debian package. The installed tree can be moved as a whole.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/twinsolve")
install(TARGETS twinsolve_shared twinsolve_static EXPORT twinsolve)
install(FILES api/twinsolve.h api/twinsolve_solver.h TYPE INCLUDE)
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
  install(PROGRAMS ${SOURCE_SCRIPTS} DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve/source/scripts")
  install(PROGRAMS tool/fuzz/fuzz.sbatch tool/sweep/sweep.sbatch
          DESTINATION "${CMAKE_INSTALL_DATADIR}/twinsolve/cluster")
  install(FILES docs/twinsolve.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN twinsolve.1 EXCLUDE)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The twinsolve maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Fuzzes, replays, sweeps and benchmarks solvers of Snakes and Ladders and Marble\n"
    "Escape, and finds a small counterexample for anyone's own solution.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # and with that, ldconfig runs
set(CPACK_DEBIAN_PACKAGE_DEPENDS "afl++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, llvm, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, kotlin, nodejs, parallel")
include(CPack)

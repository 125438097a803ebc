# CPack runs this on the tree that it is about to pack, to add what only Debian's policy asks for.
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")

# The manual's date is the release's, so the same source gives the same changelog.
file(STRINGS "${CPACK_TWINSOLVE_MANUAL}" title REGEX "^\\.TH ")
string(REGEX MATCH "[0-9]+-[0-9]+-[0-9]+" day "${title}")
execute_process(COMMAND date --utc --rfc-email "--date=${day}" OUTPUT_VARIABLE date COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${share}/doc/twinsolve/changelog"
     "twinsolve (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Release ${CPACK_PACKAGE_VERSION}.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${date}")

file(WRITE "${share}/lintian/overrides/twinsolve"
     "# A sanitizer's report and the coverage name the source lines of these files.\n"
     "twinsolve: unstripped-binary-or-object [usr/libexec/twinsolve/*]\n"
     "# One package holds the program, the library and its headers.\n"
     "twinsolve: link-to-shared-library-in-wrong-package\n"
     "twinsolve: package-name-doesnt-match-sonames\n")

file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n "${share}/doc/twinsolve/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)

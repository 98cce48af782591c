# Run by CPack on the staged files: adds and compresses what Debian's policy asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}/ALL_COMPONENTS_IN_ONE/usr/share)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${share}/doc/coppice/changelog @ONLY NO_SOURCE_PERMISSIONS)

file(GLOB man_pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${man_pages} ${share}/doc/coppice/changelog ${share}/doc/coppice/NEWS
                COMMAND_ERROR_IS_FATAL ANY)

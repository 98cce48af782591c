include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The programs, and what a desktop needs to offer them.
set(share ${CMAKE_INSTALL_DATADIR})
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/coppice)
install(TARGETS coppice coppice-cli COMPONENT programs)
install(DIRECTORY resources/samples resources/lessons DESTINATION ${share}/coppice COMPONENT programs)
install(DIRECTORY resources/docs/ DESTINATION ${doc_dir}/manual COMPONENT programs)
install(FILES packaging/debian/copyright DESTINATION ${doc_dir} COMPONENT programs)
install(FILES packaging/CHANGELOG.md DESTINATION ${doc_dir} RENAME NEWS COMPONENT programs)
install(FILES resources/icons/coppice.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT programs)
install(FILES packaging/linux/coppice.desktop DESTINATION ${share}/applications COMPONENT programs)
install(FILES packaging/linux/coppice.xml DESTINATION ${share}/mime/packages COMPONENT programs)
foreach(page coppice.1 coppice-cli.1)
    configure_file(packaging/linux/${page}.in man/${page} @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/man/${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
endforeach()

# The core as a CMake package.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Coppice)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/coppice)
get_directory_property(core_targets DIRECTORY core BUILDSYSTEM_TARGETS)
set_target_properties(coppice_core PROPERTIES EXPORT_NAME core)
install(TARGETS ${core_targets} EXPORT CoppiceTargets COMPONENT library INCLUDES DESTINATION ${header_dir})
install(DIRECTORY core DESTINATION ${header_dir} COMPONENT library FILES_MATCHING PATTERN "*.h")
install(EXPORT CoppiceTargets NAMESPACE Coppice:: DESTINATION ${package_dir} COMPONENT library)
configure_package_config_file(packaging/cmake/CoppiceConfig.cmake.in CoppiceConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(CoppiceConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/CoppiceConfig.cmake ${PROJECT_BINARY_DIR}/CoppiceConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

# The Debian package, which has the programs and not the library.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_PACKAGE_NAME coppice)
    set(CPACK_PACKAGE_CONTACT "The Coppice project <maintainers@coppice.example>")
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for decision trees and rules")
    set(CPACK_PACKAGE_DESCRIPTION_FILE ${PROJECT_SOURCE_DIR}/packaging/debian/description)
    set(CPACK_COMPONENTS_ALL programs)
    set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/Finish.cmake)
    set(CPACK_DEB_COMPONENT_INSTALL ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # Plugins and fonts are loaded at run time, where dpkg-shlibdeps cannot see them. The SVG plugins come with
    # the SVG library, which it does see.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, qt6-qpa-plugins")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, parallel")
    include(CPack)
endif()

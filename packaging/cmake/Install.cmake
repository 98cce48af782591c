include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS coppice coppice-cli COMPONENT programs)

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

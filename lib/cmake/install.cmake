# The library, its headers, and the files by which CMake and pkg-config find them. The prefix can be moved.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rocsmith)

install(TARGETS rocsmith EXPORT rocsmithTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lib/include/rocsmith TYPE INCLUDE)
install(EXPORT rocsmithTargets NAMESPACE rocsmith:: DESTINATION ${package_dir})
write_basic_package_version_file(rocsmithConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/rocsmithConfig.cmake ${CMAKE_CURRENT_LIST_DIR}/linked.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/rocsmithConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(NOT Iconv_IS_BUILT_IN)
  set(pc_iconv -liconv)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/rocsmith.pc.in rocsmith.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rocsmith.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

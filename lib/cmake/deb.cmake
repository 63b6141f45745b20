# `cpack` in the build folder makes two Debian packages: rocsmith, the command line, and librocsmith-dev.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rocsmith developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL program development)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME rocsmith)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The command line, which fits, compares and evaluates panels.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME librocsmith-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The static C++ library, with its headers and its CMake and pkg-config files.")
# These provide what linked.cmake finds.
string(JOIN ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
  "libblas-dev | libblas.so" libeigen3-dev libfmt-dev libhwy-dev "liblapack-dev | liblapack.so" libnlopt-dev
  libpugixml-dev libreadstat-dev libssl-dev libtbb-dev libutf8proc-dev libzip-dev pkg-config zlib1g-dev)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
install(FILES README.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/librocsmith-dev RENAME copyright COMPONENT development)
include(CPack)

# The Debian packages that provide these are listed in packages.txt, and conda-forge's in environment.yml.
include(${CMAKE_CURRENT_LIST_DIR}/linked.cmake)

# Only the build reads these headers.
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
find_package(Boost 1.74 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
# Armadillo is used without its wrapper library, which would load ARPACK and SuperLU at every start.
find_package(Armadillo REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(READSTAT_INCLUDE_DIR readstat.h REQUIRED)

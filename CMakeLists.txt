cmake_minimum_required(VERSION 3.22)
project(rocsmith VERSION 0.1.0 LANGUAGES CXX)

option(ROCSMITH_BUILD_TESTS "Build the tests, the benchmark and the simulations" ON)
option(ROCSMITH_UNITY "Compile the command line as one file, which is much quicker" ON)
option(ROCSMITH_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Without contraction a stored formula gives the same bits here as in R, Python or SQL.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off -fno-math-errno)
if(ROCSMITH_WERROR)
  add_compile_options(-Werror)
endif()

include(lib/cmake/dependencies.cmake)
add_subdirectory(lib)
add_subdirectory(apps)
if(ROCSMITH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

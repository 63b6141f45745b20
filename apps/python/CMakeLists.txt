cmake_minimum_required(VERSION 3.22)
project(rocsmith-python LANGUAGES CXX)

option(ROCSMITH_USE_INSTALLED "Link an installed rocsmith instead of compiling the library" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(EXISTS ${PROJECT_SOURCE_DIR}/core)
  set(root ${PROJECT_SOURCE_DIR}/core)
else()
  get_filename_component(root ../.. ABSOLUTE)
endif()

if(ROCSMITH_USE_INSTALLED)
  find_package(rocsmith ${SKBUILD_PROJECT_VERSION} REQUIRED)
else()
  set(ROCSMITH_BUILD_APPS OFF CACHE BOOL "" FORCE)
  add_subdirectory(${root} core EXCLUDE_FROM_ALL)
endif()

# Python first, or pybind11 may choose another interpreter.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS bindings/job.cpp bindings/module.cpp)
target_link_libraries(_core PRIVATE rocsmith::rocsmith)
target_compile_options(_core PRIVATE -Wall -Wextra -Wshadow $<$<CONFIG:Release>:-O1>)
set_target_properties(_core PROPERTIES UNITY_BUILD ON INSTALL_RPATH_USE_LINK_PATH ON)

# The stubs list every option, so they are written from the library's own table.
add_custom_command(OUTPUT analyses.pyi DEPENDS _core write_stubs.py src/rocsmith/analyses.py VERBATIM
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/write_stubs.py $<TARGET_FILE:_core> analyses.pyi)
add_custom_target(stubs ALL DEPENDS analyses.pyi)

install(TARGETS _core DESTINATION rocsmith COMPONENT python)
install(FILES ${PROJECT_BINARY_DIR}/analyses.pyi ${root}/LICENSE DESTINATION rocsmith COMPONENT python)

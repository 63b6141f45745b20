find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(rocsmith-tests ${unit_sources})
target_include_directories(rocsmith-tests PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_compile_definitions(rocsmith-tests PRIVATE ROCSMITH_ROOT="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(rocsmith-tests PRIVATE rocsmith::rocsmith doctest::doctest rapidcheck Boost::boost fmt::fmt
                                             nlohmann_json::nlohmann_json PkgConfig::Highway)
target_precompile_headers(rocsmith-tests PRIVATE <doctest/doctest.h> <Eigen/Core> <nlohmann/json.hpp> <fmt/format.h>)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_compile_options(rocsmith-tests PRIVATE $<$<CONFIG:Release>:-O1>)

# One CTest entry for each source file.
foreach(source IN LISTS unit_sources)
  get_filename_component(name ${source} NAME_WE)
  if(name MATCHES "_test$")
    add_test(NAME unit.${name} COMMAND rocsmith-tests --source-file=*/${name}.cpp)
    set_tests_properties(unit.${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" FAIL_REGULAR_EXPRESSION "assertions: +0 ")
  endif()
endforeach()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source IN LISTS cli_tests)
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "ROCSMITH=$<TARGET_FILE:rocsmith-cli>")
endforeach()

option(ROCSMITH_FUZZ "Link the libFuzzer targets, which needs clang" OFF)
add_subdirectory(fuzz)

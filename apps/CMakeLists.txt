find_path(CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(rocsmith-cli ${cli_sources})
set_target_properties(rocsmith-cli PROPERTIES OUTPUT_NAME rocsmith)
target_include_directories(rocsmith-cli SYSTEM PRIVATE ${CLI11_INCLUDE_DIR})
target_link_libraries(rocsmith-cli PRIVATE rocsmith::rocsmith fmt::fmt)
# CLI11 is slow to compile, so it is compiled once, and lightly optimised: nothing here is hot.
set_target_properties(rocsmith-cli PROPERTIES UNITY_BUILD ${ROCSMITH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(rocsmith-cli PRIVATE $<$<CONFIG:Release>:-O1>)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(rocsmith-cli PRIVATE ROCSMITH_LARGE_PAGES)
  target_link_options(rocsmith-cli PRIVATE LINKER:--wrap=malloc,--wrap=_Znwm)
endif()
# Dependencies outside the system's folders, such as conda's, must still be found after installation.
set_target_properties(rocsmith-cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rocsmith-cli COMPONENT program)

if(ROCSMITH_BUILD_TESTS)
  # Each source file in bench/ is one program.
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  foreach(source IN LISTS bench_sources)
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE "_" "-" name ${name})
    add_executable(rocsmith-${name} ${source})
    target_include_directories(rocsmith-${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
    target_link_libraries(rocsmith-${name} PRIVATE rocsmith::rocsmith Boost::boost fmt::fmt)
  endforeach()
endif()

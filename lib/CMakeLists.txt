file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(rocsmith STATIC ${sources})
add_library(rocsmith::rocsmith ALIAS rocsmith)
set_target_properties(rocsmith PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(rocsmith PRIVATE -fno-semantic-interposition)
target_compile_definitions(rocsmith PRIVATE ROCSMITH_VERSION="${PROJECT_VERSION}")
target_include_directories(rocsmith PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_compile_features(rocsmith PUBLIC cxx_std_20)
target_include_directories(rocsmith SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR} ${READSTAT_INCLUDE_DIR})
target_link_libraries(rocsmith
  PUBLIC Eigen3::Eigen
  PRIVATE $<BUILD_INTERFACE:Boost::boost> fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> TBB::tbb
          PkgConfig::Highway PkgConfig::NLopt Iconv::Iconv PkgConfig::Utf8proc PkgConfig::Zip pugixml::pugixml
          rocsmith::readstat OpenSSL::Crypto rocsmith::lapack rocsmith::blas Threads::Threads)
target_include_directories(rocsmith SYSTEM PRIVATE ${ARMADILLO_INCLUDE_DIRS})

target_precompile_headers(rocsmith PRIVATE <Eigen/Core> <fmt/format.h> <algorithm> <functional> <map> <memory>
                          <optional> <span> <stop_token> <string> <vector>)
# Highway compiles each kernel once per instruction set, so it has to control what is included first.
file(GLOB kernels CONFIGURE_DEPENDS src/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=HWY_SSSE3")

# Most of the build's time would go on optimising code that runs once.
file(GLOB_RECURSE rarely_run CONFIGURE_DEPENDS src/command/*.cpp src/export/*.cpp src/report/*.cpp
     src/model/model_file.cpp src/model/calculation_parser.cpp src/validate/wald.cpp)
list(FILTER rarely_run EXCLUDE REGEX /csv.cpp)
set_source_files_properties(${rarely_run} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
file(GLOB outside_kernels CONFIGURE_DEPENDS src/methods/*.cpp src/search/*.cpp src/search/likelihood/*.cpp
     src/validate/*.cpp)
list(REMOVE_ITEM outside_kernels ${rarely_run} ${CMAKE_CURRENT_SOURCE_DIR}/src/methods/forest.cpp)
set_source_files_properties(${outside_kernels} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

include(cmake/install.cmake)

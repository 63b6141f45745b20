# What a program that links the static library needs too. It is installed, and find_package(rocsmith) reads it.

# With conda's compiler, every library has to be conda's too, and CMake would take the system's first.
if(DEFINED ENV{CONDA_PREFIX})
  string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/" rocsmith_conda_place)
  if(rocsmith_conda_place EQUAL 0)
    list(APPEND CMAKE_PREFIX_PATH "$ENV{CONDA_PREFIX}")
  endif()
endif()

find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_package(Iconv REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy>=1.0.3 libhwy-contrib)
pkg_check_modules(NLopt REQUIRED IMPORTED_TARGET nlopt)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip zlib)

# Targets rather than paths, so that an installed package does not record where the builder's copies were.
foreach(rocsmith_needs IN ITEMS readstat lapack blas)
  find_library(ROCSMITH_${rocsmith_needs}_LIBRARY ${rocsmith_needs} REQUIRED)
  if(NOT TARGET rocsmith::${rocsmith_needs})
    add_library(rocsmith::${rocsmith_needs} UNKNOWN IMPORTED)
    set_target_properties(rocsmith::${rocsmith_needs} PROPERTIES IMPORTED_LOCATION ${ROCSMITH_${rocsmith_needs}_LIBRARY})
  endif()
endforeach()

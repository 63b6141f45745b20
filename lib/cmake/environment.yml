# What builds the library, the command line and the Python package from conda-forge. docs/install.md has the commands.
name: rocsmith
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake
  - cxx-compiler
  - ninja
  - pkg-config

  - armadillo
  - cli11
  - eigen=3.4
  - fast_float
  - fmt
  - libblas
  - libboost-devel
  - libhwy
  - libiconv
  - liblapack
  - libutf8proc
  - libzip
  - zlib
  - nlohmann_json
  - nlopt
  - openssl
  - pugixml
  - readstat
  - tbb-devel

  - matplotlib-base
  - pandas
  - pip
  - pybind11
  - python=3.12
  - scikit-build-core>=1.0
  - scikit-learn

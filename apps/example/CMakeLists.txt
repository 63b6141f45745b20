# A project of its own, as yours would be: it finds the installed library.
cmake_minimum_required(VERSION 3.22)
project(own-objective LANGUAGES CXX)

find_package(rocsmith 0.1 REQUIRED)
add_executable(own-objective own_objective.cpp)
target_link_libraries(own-objective PRIVATE rocsmith::rocsmith)

cmake_minimum_required(VERSION 3.25)
# LLVM's CMake package probes with the C++ compiler; backstop itself is all C.
project(backstop VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on: a checker that goes on past a broken invariant may print "proved".
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")

option(BACKSTOP_SANITIZE "Build with ASan and UBSan" OFF)
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off)
add_compile_definitions(_GNU_SOURCE BACKSTOP_VERSION="${PROJECT_VERSION}")
if(BACKSTOP_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

option(BACKSTOP_COVERAGE "Give all code libFuzzer's edge counters; needs BACKSTOP_SANITIZE" OFF)
if(BACKSTOP_COVERAGE)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

add_subdirectory(support)
add_subdirectory(backend)
add_subdirectory(verify)
add_subdirectory(reducers)
add_subdirectory(triage)
add_subdirectory(fuzz)
add_subdirectory(cli)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

# Choose another LLVM with -DLLVM_DIR=..., and another Z3 with PKG_CONFIG_PATH.
find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp>=2.5)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)

# CaDiCaL is a static library of C++ with a C interface.
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR ccadical.h REQUIRED)
add_library(cadical INTERFACE)
target_include_directories(cadical SYSTEM INTERFACE ${CADICAL_INCLUDE_DIR})
target_link_libraries(cadical INTERFACE ${CADICAL_LIBRARY} stdc++ m)

add_library(llvm_c INTERFACE)
target_include_directories(llvm_c SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(llvm_c INTERFACE LLVM)
target_compile_definitions(llvm_c INTERFACE BACKSTOP_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
                                            BACKSTOP_LLVM_HEADERS="${LLVM_INCLUDE_DIR}")
if(LLVM_VERSION_MAJOR EQUAL 19)
  target_compile_options(llvm_c INTERFACE "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/llvm-19.h\""
    -Wno-switch)
elseif(LLVM_VERSION_MAJOR LESS 22)
  message(FATAL_ERROR "backstop builds against LLVM 19, or 22 and later; this is ${LLVM_VERSION}")
endif()

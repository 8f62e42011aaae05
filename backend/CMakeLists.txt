# The C++ runtime demangles the frames of a crash.
add_layer(backend USES support llvm_c stdc++)

find_path(BACKSTOP_LIBC_HEADERS newlib.h PATH_SUFFIXES newlib REQUIRED
  DOC "C library headers for compiling .c inputs for Hexagon")
target_compile_definitions(backend PRIVATE BACKSTOP_LIBC_HEADERS="${BACKSTOP_LIBC_HEADERS}")

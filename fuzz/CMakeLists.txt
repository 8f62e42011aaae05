add_layer(fuzz USES triage verify_prove EXCLUDE targets/ csmith/runtime/)

find_path(BACKSTOP_CSMITH_HEADERS safe_math.h PATH_SUFFIXES csmith REQUIRED)
target_compile_definitions(fuzz PRIVATE BACKSTOP_CSMITH_HEADERS="${BACKSTOP_CSMITH_HEADERS}")
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/csmith/runtime ${PROJECT_BINARY_DIR}/csmith-runtime
  SYMBOLIC)
# A campaign compiles the runtime itself. This only gives the linter its flags.
add_library(csmith_runtime OBJECT EXCLUDE_FROM_ALL csmith/runtime/runtime.c)

add_subdirectory(targets)

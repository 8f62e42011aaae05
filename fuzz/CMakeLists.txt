add_layer(fuzz USES reducers EXCLUDE targets/ csmith/runtime/)

# The report's style and script are compiled in, as the bytes of a string.
foreach(asset page.css page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/${asset})
  file(READ report/${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
  file(CONFIGURE OUTPUT assets/${asset}.inc CONTENT "${bytes}0\n")
endforeach()
target_include_directories(fuzz PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets)

find_path(BACKSTOP_CSMITH_HEADERS safe_math.h PATH_SUFFIXES csmith REQUIRED)
target_compile_definitions(fuzz PRIVATE BACKSTOP_CSMITH_HEADERS="${BACKSTOP_CSMITH_HEADERS}")
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/csmith/runtime ${PROJECT_BINARY_DIR}/csmith-runtime
  SYMBOLIC)
# A campaign compiles the runtime itself. This only gives the linter its flags.
add_library(csmith_runtime OBJECT EXCLUDE_FROM_ALL csmith/runtime/runtime.c)

add_subdirectory(targets)

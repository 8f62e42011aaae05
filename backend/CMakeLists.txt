# The C++ runtime demangles the frames of a crash.
add_layer(backend USES support llvm_c stdc++ EXCLUDE native/embed/)

find_path(BACKSTOP_LIBC_HEADERS newlib.h PATH_SUFFIXES newlib REQUIRED
  DOC "C library headers for compiling .c inputs for Hexagon")
find_path(BACKSTOP_CXX_HEADERS cstdint PATHS /usr/include/c++/* REQUIRED
  DOC "libstdc++'s headers, for compiling C++ inputs")
cmake_path(GET BACKSTOP_CXX_HEADERS FILENAME gcc)
find_path(BACKSTOP_CXX_CONFIG_HEADERS bits/c++config.h REQUIRED
  PATHS /usr/include/*/c++/${gcc} ${BACKSTOP_CXX_HEADERS}/* DOC "Their part for the host")
foreach(folder BACKSTOP_LIBC_HEADERS BACKSTOP_CXX_HEADERS BACKSTOP_CXX_CONFIG_HEADERS)
  target_compile_definitions(backend PRIVATE ${folder}="${${folder}}")
endforeach()

# The native backend's rules are built in as their records.
add_executable(backstop-embed native/embed/main.c rules/records.c rules/sources.c rules/tablegen.c)
target_include_directories(backstop-embed PRIVATE ${PROJECT_BINARY_DIR}/include/backend)
target_link_libraries(backstop-embed PRIVATE support llvm_c)
target_compile_definitions(backend PRIVATE BACKSTOP_NATIVE_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}/native")
file(GLOB rule_files CONFIGURE_DEPENDS native/*/Rules.td)
foreach(rules IN LISTS rule_files)
  cmake_path(GET rules PARENT_PATH folder)
  cmake_path(GET folder FILENAME target)
  string(TOUPPER ${target}_RULES symbol)
  file(GLOB included CONFIGURE_DEPENDS ${folder}/*.td)
  add_custom_command(OUTPUT ${target}_rules.c DEPENDS backstop-embed ${included}
    COMMAND backstop-embed ${rules} ${PROJECT_SOURCE_DIR} ${symbol} ${target}_rules.c)
  target_sources(backend PRIVATE ${target}_rules.c)
endforeach()

option(BACKSTOP_NATIVE_LINES "Count the native backend's lines, and check it with UBSan" OFF)
file(GLOB_RECURSE native CONFIGURE_DEPENDS native/*.c)
list(FILTER native EXCLUDE REGEX "/embed/")
if(BACKSTOP_NATIVE_LINES)
  # A campaign kills its workers, so the counts go straight to their file.
  set(counting -fprofile-instr-generate -fprofile-continuous -fsanitize=undefined)
  set_property(SOURCE ${native} PROPERTY COMPILE_OPTIONS
    ${counting} -fcoverage-mapping -fno-sanitize-recover=all)
  target_link_options(backend INTERFACE ${counting})
else()
  # An index past a table or a shift past a word is then a crash, not code that may be wrong.
  set_property(SOURCE ${native} PROPERTY COMPILE_OPTIONS
    -fsanitize=bounds,shift -fsanitize-trap=bounds,shift)
endif()

add_executable(native-speed EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/native/speed.c)
target_link_libraries(native-speed PRIVATE backend)

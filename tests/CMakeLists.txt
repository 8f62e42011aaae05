# Each file in unit/ is one GLib test program. Code that they share lives in common/.
add_layer(tests/common USES cli)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE tests_common)
  target_compile_definitions(${name} PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# The scripts of tests and benchmarks run linked programs through this.
add_executable(confined-qemu tools/confined_qemu.c)
target_link_libraries(confined-qemu PRIVATE verify_hexagon)
set_target_properties(confined-qemu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each folder in lit/ is one suite that runs the built program.
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
file(GLOB suites LIST_DIRECTORIES true CONFIGURE_DEPENDS lit/*)
foreach(suite IN LISTS suites)
  cmake_path(GET suite FILENAME name)
  if(IS_DIRECTORY ${suite})
    add_test(NAME lit_${name}
      COMMAND ${LIT} -v -j1 ${suite}
              -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR})
    set_tests_properties(lit_${name} PROPERTIES COST 1)
  endif()
endforeach()

# The longest start first, so that no core is left idle at the end.
set_tests_properties(lit_validate lit_exit-status PROPERTIES COST 2)

# Each file in fuzzers/ is a libFuzzer target for one of backstop's own readers.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzzers/*.c)
add_custom_target(fuzzers)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  if(BACKSTOP_HAS_LIBFUZZER)
    add_executable(fuzz-${name} ${source})
    target_compile_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE cli)
    set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(fuzzers fuzz-${name})
  endif()
endforeach()

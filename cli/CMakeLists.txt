add_layer(cli USES fuzz EXCLUDE main.c)

add_executable(backstop main.c)
target_link_libraries(backstop PRIVATE cli)
set_target_properties(backstop PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

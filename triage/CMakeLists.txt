add_layer(triage USES reducers)

# The report's style and script are compiled in, as the bytes of a string.
foreach(asset page.css page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/${asset})
  file(READ report/${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
  file(CONFIGURE OUTPUT assets/${asset}.inc CONTENT "${bytes}0\n")
endforeach()
target_include_directories(triage PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets)

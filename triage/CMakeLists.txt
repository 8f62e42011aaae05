add_layer(triage USES reducers verify_prove)

# The report's style and script, and the driver of a program for QEMU, are compiled in as strings.
foreach(path report/page.css report/page.js send/driver.ll)
  get_filename_component(asset ${path} NAME)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
  file(CONFIGURE OUTPUT assets/${asset}.inc CONTENT "${bytes}0\n")
endforeach()
target_include_directories(triage PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets)

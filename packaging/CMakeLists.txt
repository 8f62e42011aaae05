# The programs and their data are installed together, as they are built, and bin/ links to one.
include(GNUInstallDirs)
set(home lib/backstop)

foreach(program backstop backstop-libfuzzer backstop-afl backstop-afl-mutator)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${program} RUNTIME DESTINATION ${home} LIBRARY DESTINATION ${home})
  endif()
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/corpus SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus DESTINATION ${home})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/fuzz/csmith/runtime/ DESTINATION ${home}/csmith-runtime)

file(CREATE_LINK ../${home}/backstop ${CMAKE_CURRENT_BINARY_DIR}/backstop SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backstop DESTINATION bin)

add_custom_command(OUTPUT backstop.1 DEPENDS backstop man-page.sh
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page.sh $<TARGET_FILE:backstop> > backstop.1)
add_custom_target(man-page ALL DEPENDS backstop.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/backstop.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.sh RENAME backstop
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples USE_SOURCE_PERMISSIONS
  DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The backstop maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks the code of LLVM's Hexagon and R600 backends")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-${llvm}, lld-${llvm}, llvm-${llvm}, llvm-${llvm}-dev, libnewlib-dev, qemu-user")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "afl++, csmith, libcsmith-dev")
include(CPack)

# What only a release adds to the program. release/build turns it on with BASISCOPE_NOTICES.

# A static library does not bring along what it needs itself.
find_library(ZSTD zstd REQUIRED)
set_property(TARGET LibArchive::LibArchive APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ZSTD} ZLIB::ZLIB)
set_property(TARGET basiscope_render APPEND PROPERTY INTERFACE_LINK_LIBRARIES cairo freetype pixman-1 z)

if(EMSCRIPTEN)
  # engine.js and engine.wasm, for web/build.mjs.
  add_executable(engine vector_memchr.cpp $<TARGET_OBJECTS:basiscope_browser>)
  target_compile_options(engine PRIVATE -fno-builtin)
  target_link_libraries(engine PRIVATE basiscope_session)
  target_link_options(
    engine PRIVATE -O2 -Wno-version-check --no-entry -sENVIRONMENT=worker -sMODULARIZE -sDYNAMIC_EXECUTION=0 -sSTACK_SIZE=8MB
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=_basiscope_ask,_free
    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,addFunction,stringToNewUTF8,UTF8ToString)
  # A browser optimises a function only between its calls, so the work on one row must not vanish into the loop over all.
  target_link_options(engine PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
  return()
endif()

if(WIN32)
  enable_language(RC)
  configure_file(basiscope.rc.in basiscope.rc @ONLY)
  add_library(basiscope_release OBJECT ${CMAKE_CURRENT_BINARY_DIR}/basiscope.rc)
  target_link_options(basiscope PRIVATE LINKER:--no-insert-timestamp)
else()
  add_library(basiscope_release OBJECT old_glibc.cpp)
  install(FILES ${BASISCOPE_NOTICES} TYPE DOC)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_FILE_NAME basiscope-${PROJECT_VERSION}-linux-x86_64)
  set(CPACK_PACKAGE_CONTACT "The basiscope maintainers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Offline analysis of SAP jobs, spool, IDocs, PI/PO and table buffering")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It reads what a Basis administrator has exported, and reports causes, figures and actions.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION admin)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.31)")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "unixodbc")
  include(CPack)
endif()
target_link_libraries(basiscope PRIVATE basiscope_release)
if(TARGET basiscope_describe)
  target_link_libraries(basiscope_describe PRIVATE basiscope_release)
endif()
target_link_options(basiscope PRIVATE -s)

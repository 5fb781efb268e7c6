find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)

# npm writes this file last, so it marks a complete installation.
set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM} ci --no-audit --no-fund --loglevel=error
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing the viewer's packages")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
set(pages ${CMAKE_CURRENT_BINARY_DIR}/report.html ${CMAKE_CURRENT_BINARY_DIR}/app.html)
add_custom_command(
  OUTPUT ${pages}
  COMMAND ${NODE} build.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${installed} ${sources} build.mjs tsconfig.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the viewer and the web app")
add_custom_target(basiscope_web DEPENDS ${pages})
set(BASISCOPE_PAGES ${CMAKE_CURRENT_BINARY_DIR} PARENT_SCOPE)

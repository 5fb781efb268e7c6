basiscope_module(base/util PUBLIC fmt::fmt tl::expected PRIVATE PkgConfig::CCTZ PkgConfig::UTF8PROC Threads::Threads)
add_custom_command(
  OUTPUT zones.bin
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=zones.bin -P ${PROJECT_SOURCE_DIR}/cmake/Zones.cmake
  DEPENDS /usr/share/zoneinfo/tzdata.zi ${PROJECT_SOURCE_DIR}/cmake/Zones.cmake
  COMMENT "Packing the time zones")
basiscope_embed(basiscope_util zones ${CMAKE_CURRENT_BINARY_DIR}/zones.bin)
basiscope_embed_all(basiscope_util translations ${PROJECT_SOURCE_DIR}/data/translations/*.po)
basiscope_module(base/options USES util)

basiscope_module(input/read USES options PUBLIC tomlplusplus::tomlplusplus PRIVATE hwy::hwy LibArchive::LibArchive LibXml2::LibXml2 pugixml::pugixml ZLIB::ZLIB)
basiscope_embed_all(basiscope_read languages ${PROJECT_SOURCE_DIR}/data/languages/*.toml)
#Highway includes this file in itself.
set_source_files_properties(input/read/text/scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
basiscope_module(input/sap USES read)
basiscope_embed(basiscope_sap families ${PROJECT_SOURCE_DIR}/data/families.toml)
basiscope_module(input/collect USES sap)
basiscope_embed(basiscope_collect extractor ${CMAKE_CURRENT_SOURCE_DIR}/input/collect/extractor.abap)

basiscope_module(store/history USES facts PRIVATE SQLite::SQLite3)

basiscope_module(model/facts USES sap)

basiscope_module(model/schedule USES facts)

basiscope_module(model/traffic USES schedule)

basiscope_module(model/retention USES facts)

basiscope_module(analyses/analysis USES report schedule traffic)
basiscope_rules(analyses/analysis)

basiscope_module(analyses/jobs USES analysis)
basiscope_rules(analyses/jobs "const JobCheck")

basiscope_module(analyses/planning USES analysis)

basiscope_module(analyses/spool USES analysis)
basiscope_rules(analyses/spool SpoolCheck)
basiscope_module(analyses/idocs USES analysis)
basiscope_rules(analyses/idocs IdocCheck)
basiscope_module(analyses/messages USES analysis)
basiscope_rules(analyses/messages MessageCheck)
basiscope_module(analyses/database USES analysis)
basiscope_rules(analyses/database "const DatabaseCheck")

basiscope_module(analyses/system USES analysis)
basiscope_rules(analyses/system SystemCheck)

basiscope_module(analyses/plan USES analysis retention)
basiscope_rules(analyses/plan "const PlanCheck")

basiscope_module(analyses/buffer USES analysis)
basiscope_rules(analyses/buffer "const BufferCheck")
basiscope_module(analyses/calc USES spool)
basiscope_rules(analyses/calc)

basiscope_module(analyses/rulebook USES buffer database idocs jobs messages plan spool system)
basiscope_module(analyses/changes USES history rulebook)
basiscope_module(analyses/landscape USES changes)
basiscope_module(analyses/overview USES changes)

basiscope_module(output/report USES options)
basiscope_module(output/render USES report PRIVATE LibArchive::LibArchive nlohmann_json::nlohmann_json PkgConfig::DOCUMENTS)
set_source_files_properties(output/render/picture_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
basiscope_embed(basiscope_render regular_font ${FONT_FOLDER}/LiberationSans-Regular.ttf)
basiscope_embed(basiscope_render bold_font ${FONT_FOLDER}/LiberationSans-Bold.ttf)
basiscope_embed(basiscope_render report_page ${BASISCOPE_PAGES}/report.html)
add_dependencies(basiscope_render basiscope_web)

basiscope_module(app/demo USES util)
basiscope_module(app/config USES calc planning rulebook)
basiscope_module(app/commands USES collect config demo landscape overview planning render)
target_compile_definitions(basiscope_commands PUBLIC BASISCOPE_VERSION="${PROJECT_VERSION}")
basiscope_module(app/session USES commands PRIVATE nlohmann_json::nlohmann_json)

#Every build compiles the browser's adapter, but only Emscripten links it, in release/.
basiscope_module(front/browser USES session PRIVATE nlohmann_json::nlohmann_json)
if(EMSCRIPTEN)
  return()
endif()

find_package(CLI11 REQUIRED)
pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET cpp-httplib)
basiscope_module(base/process USES util PRIVATE ${CMAKE_DL_LIBS})
basiscope_module(input/odbc USES collect process)
basiscope_module(front/mcp USES session PRIVATE nlohmann_json::nlohmann_json)
basiscope_module(front/server USES session process PRIVATE nlohmann_json::nlohmann_json PkgConfig::HTTP)
basiscope_embed(basiscope_server app_page ${BASISCOPE_PAGES}/app.html)
add_dependencies(basiscope_server basiscope_web)
basiscope_module(front/cli USES mcp odbc server PRIVATE CLI11::CLI11)
basiscope_module(front/manual USES cli)

add_executable(basiscope front/main.cpp)
target_link_libraries(basiscope PRIVATE basiscope_cli)

if(WIN32)
#The macros of windows.h must not reach other files.
  file(GLOB own_headers base/*/windows/*.cpp input/odbc/odbc.cpp front/server/*.cpp)
  set_source_files_properties(${own_headers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(basiscope_util PUBLIC NOMINMAX NOGDI WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
  target_link_libraries(basiscope_util PRIVATE bcrypt)
  target_link_libraries(basiscope_process PRIVATE ws2_32)
else()
  add_executable(basiscope_describe front/describe.cpp)
  target_link_libraries(basiscope_describe PRIVATE basiscope_manual)
  add_custom_command(TARGET basiscope_describe POST_BUILD COMMAND $<TARGET_FILE:basiscope_describe>
                     WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

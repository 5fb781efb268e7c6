find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(basiscope_tests ${sources})
# Most of the time for a test file goes into GoogleTest's headers.
set_target_properties(basiscope_tests PROPERTIES UNITY_BUILD ON)
target_include_directories(basiscope_tests PRIVATE .)
target_compile_options(basiscope_tests PRIVATE -O0)
target_compile_definitions(basiscope_tests PRIVATE BASISCOPE_PROGRAM="$<TARGET_FILE:basiscope>"
                                                   BASISCOPE_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(basiscope_tests PRIVATE basiscope_app GTest::gmock GTest::gtest_main LibArchive::LibArchive
                                              nlohmann_json::nlohmann_json rapidcheck)
add_dependencies(basiscope_tests basiscope)
gtest_discover_tests(basiscope_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")

foreach(suite IN ITEMS report server app history collect check mcp)
  add_test(NAME Web.${suite} COMMAND ${NODE} --test test/${suite}.test.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/web)
  set_tests_properties(Web.${suite} PROPERTIES ENVIRONMENT BASISCOPE=$<TARGET_FILE:basiscope> TIMEOUT 900)
endforeach()

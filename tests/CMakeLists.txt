find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp fuzz/targets.cpp)
add_library(basiscope_test_support STATIC ${support})
target_include_directories(basiscope_test_support PUBLIC .)
target_compile_options(basiscope_test_support PUBLIC -O0)
string(COMPARE NOTEQUAL "${BASISCOPE_SANITIZER}" "" sanitized)
target_compile_definitions(
  basiscope_test_support PUBLIC BASISCOPE_PROGRAM="$<TARGET_FILE:basiscope>" BASISCOPE_SOURCE="${PROJECT_SOURCE_DIR}"
                                BASISCOPE_SANITIZED=${sanitized})
target_link_libraries(basiscope_test_support PUBLIC basiscope_cli GTest::gmock LibArchive::LibArchive
                                                    nlohmann_json::nlohmann_json rapidcheck)

# Every build compiles the fuzzer, but only clang can link it.
add_library(basiscope_fuzzer_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(basiscope_fuzzer_entry PUBLIC basiscope_test_support)
if(BASISCOPE_SANITIZER MATCHES fuzzer)
  add_executable(basiscope_fuzzer)
  target_link_libraries(basiscope_fuzzer PRIVATE basiscope_fuzzer_entry -fsanitize=fuzzer)
endif()

add_executable(basiscope_tests ${sources})
# Most of the time for a test file goes into GoogleTest's headers.
set_target_properties(basiscope_tests basiscope_test_support PROPERTIES UNITY_BUILD ON)
target_link_libraries(basiscope_tests PRIVATE basiscope_browser basiscope_manual basiscope_test_support GTest::gtest_main)
add_dependencies(basiscope_tests basiscope basiscope_describe)
# The time limit is there only to end a test that hangs.
gtest_discover_tests(basiscope_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 3600)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/seed.cmake)

# Adds each FOLDER/NAME.test.mjs as the test PREFIX.NAME. The browser tests take the prefix as their browser.
function(basiscope_node_tests prefix folder)
  foreach(suite IN LISTS ARGN)
    add_test(NAME ${prefix}.${suite} COMMAND ${NODE} --test ${suite}.test.mjs WORKING_DIRECTORY ${folder})
    set_tests_properties(${prefix}.${suite} PROPERTIES ENVIRONMENT "BASISCOPE=$<TARGET_FILE:basiscope>;BROWSER=${prefix}"
                                                       TIMEOUT 900)
  endforeach()
endfunction()

foreach(browser Chromium Firefox)
  basiscope_node_tests(${browser} ${PROJECT_SOURCE_DIR}/web/test report app)
endforeach()
basiscope_node_tests(Chromium ${PROJECT_SOURCE_DIR}/web/test drop inputs rewrite schedule sections state systems)
# Firefox 140 holds its driver to a page's content security policy, so no test can run a script in our pages.
execute_process(COMMAND firefox-esr --version OUTPUT_VARIABLE firefox ERROR_QUIET)
if(firefox MATCHES "Firefox ([0-9]+)" AND CMAKE_MATCH_1 LESS_EQUAL 140)
  set_tests_properties(Firefox.report Firefox.app PROPERTIES DISABLED TRUE)
endif()
add_subdirectory(program)

add_test(NAME Translations.complete COMMAND ${PROJECT_SOURCE_DIR}/scripts/translations --check)

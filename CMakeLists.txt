cmake_minimum_required(VERSION 3.25)
project(basiscope VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# Designated initialisers leave members out on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these falsely inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

find_package(CLI11 REQUIRED)
find_package(date REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(DOCUMENTS REQUIRED IMPORTED_TARGET cairo-ft cairo-pdf xlsxwriter)
pkg_check_modules(HTTP REQUIRED IMPORTED_TARGET cpp-httplib)
find_path(FONT_FOLDER LiberationSans-Regular.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation-sans truetype)

include(cmake/Modules.cmake)
add_subdirectory(web)
add_subdirectory(src)

option(BASISCOPE_TESTS "Build the tests" ON)
if(BASISCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

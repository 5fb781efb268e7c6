# basiscope_module(GROUP/NAME [USES module...] [PUBLIC library...] [PRIVATE library...])
#
# Makes src/GROUP/NAME a static library. Its include root holds a link to that folder alone, so a header of
# a module that is not among USES, or among what those use, is not found.
function(basiscope_module path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
  cmake_path(GET path FILENAME name)
  set(folder ${PROJECT_SOURCE_DIR}/src/${path})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${folder} ${root}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/[^/]*$")
  else()
    list(FILTER sources EXCLUDE REGEX "/windows/[^/]*$")
  endif()
  list(TRANSFORM arg_USES PREPEND basiscope_)
  add_library(basiscope_${name} STATIC ${sources})
  target_include_directories(basiscope_${name} PUBLIC ${root})
  target_link_libraries(basiscope_${name} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# basiscope_embed(TARGET FUNCTION FILE)
#
# Compiles FILE into TARGET, as `std::string_view basiscope::embedded::FUNCTION()`.
function(basiscope_embed target function file)
  set(source ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DFUNCTION=${function} -P
            ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMENT "Embedding ${function}")
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
                                                   -Wno-overlength-strings)
endfunction()

# basiscope_embed_all(TARGET FUNCTION PATTERN)
#
# As basiscope_embed, for all text files that match PATTERN. A form feed follows each.
function(basiscope_embed_all target function pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  string(ASCII 12 form_feed)
  set(joined ${PROJECT_BINARY_DIR}/embedded/${function}.txt)
  file(WRITE ${joined}.part "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    file(APPEND ${joined}.part "${text}${form_feed}")
  endforeach()
  file(COPY_FILE ${joined}.part ${joined} ONLY_IF_DIFFERENT)
  basiscope_embed(${target} ${function} ${joined})
endfunction()

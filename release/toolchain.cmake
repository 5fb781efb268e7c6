# The compilers of release/target.sh, which must have been read by the shell that runs CMake.
set(CMAKE_SYSTEM_NAME $ENV{SYSTEM_NAME})
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Libraries come from the prefix alone, and never from this computer.
set(CMAKE_FIND_ROOT_PATH $ENV{PREFIX})
set(CMAKE_PREFIX_PATH $ENV{PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

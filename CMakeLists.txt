# The static library for libpd hosts, as the target `unsampled`. It finds the sources as mk/sources.mk does.
#
#     set(PD_INCLUDE_DIR path/to/pure-data/src)
#     add_subdirectory(path/to/unsampled)
#     target_link_libraries(game PRIVATE unsampled)
cmake_minimum_required(VERSION 3.13)
project(unsampled LANGUAGES C)

if(MSVC AND NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "unsampled needs the vector extensions of GCC or Clang. Use MinGW or Clang.")
endif()
find_path(PD_INCLUDE_DIR m_pd.h PATH_SUFFIXES pd DOC "The folder that holds m_pd.h")
if(NOT PD_INCLUDE_DIR)
  message(FATAL_ERROR "Set PD_INCLUDE_DIR to the folder that holds m_pd.h, such as libpd/pure-data/src.")
endif()

file(GLOB sources CONFIGURE_DEPENDS externals/*/*.c)
file(GLOB object_sources externals/*/*~.c externals/pd/scene*.c externals/files/replay.c)
list(REMOVE_DUPLICATES object_sources)
set(objects "")
foreach(source IN LISTS object_sources)
  get_filename_component(name "${source}" NAME_WE)
  string(REPLACE "~" "_tilde" name "${name}")
  string(APPEND objects "X(${name})")
endforeach()

add_library(unsampled STATIC ${sources})
set_target_properties(unsampled PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
# On Windows m_pd.h expects Pd in a DLL. With a plain `extern`, libpd may be static or a DLL.
target_compile_definitions(unsampled PRIVATE "UNSAMPLED_OBJECTS=${objects}" EXTERN=extern)
# These come after the host's own flags. A debug build must still keep up with the audio device, and
# fast-math would remove the checks for NaN.
target_compile_options(unsampled PRIVATE -O2 -fno-fast-math -fno-math-errno -ffp-contract=off)
target_include_directories(unsampled SYSTEM PRIVATE "${PD_INCLUDE_DIR}")

# The host sees this header alone, and none of the adapter's.
configure_file(externals/pd/unsampled.h include/unsampled.h COPYONLY)
target_include_directories(unsampled INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(unsampled INTERFACE $<$<BOOL:${UNIX}>:m>)

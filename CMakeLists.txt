# The player, for games (docs/embedding.md):
#
#     add_subdirectory(path/to/unsampled)
#     target_link_libraries(game PRIVATE unsampled::player)
#
# A host with a libpd of its own sets PD_INCLUDE_DIR first, and links the target `unsampled` (docs/libpd.md).
# The sources are found as mk/sources.mk finds them.
cmake_minimum_required(VERSION 3.13)
file(STRINGS unsampled-meta.pd version REGEX " VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(unsampled VERSION ${version} LANGUAGES C)

if(MSVC AND NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "unsampled needs the vector extensions of GCC or Clang. Use MinGW or Clang.")
endif()

# These come after the host's own flags. A debug build must still keep up with the audio device, and
# fast-math would remove the checks for NaN.
set(UNSAMPLED_OPTIMIZE -O2 CACHE STRING "How far unsampled is optimised, whatever the build's type")
set(options ${UNSAMPLED_OPTIMIZE} -fno-fast-math -fno-math-errno -ffp-contract=off)

if(PD_INCLUDE_DIR)
  set(pd_headers "${PD_INCLUDE_DIR}")
else()
  include(player/cmake/pd.cmake)
  set(pd_headers "${pd_source}/src")
endif()

set(setup_source "${PROJECT_SOURCE_DIR}/externals/pd/unsampled.c")
file(GLOB sources CONFIGURE_DEPENDS externals/*/*.c)
list(REMOVE_ITEM sources "${setup_source}")
set(objects "")
set(recipe_names "")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  if(name MATCHES "^scene|^replay$|~$")
    string(REPLACE "~" "_tilde" function "${name}")
    string(APPEND objects "X(${function})")
  endif()
  if(name MATCHES "~$" AND NOT source MATCHES "/(pd|files)/[^/]*$")
    list(APPEND recipe_names "${name}")
  endif()
endforeach()

function(unsampled_compile target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  # On Windows m_pd.h expects Pd in a DLL. With a plain `extern`, libpd may be static or a DLL.
  target_compile_definitions(${target} PRIVATE EXTERN=extern)
  target_compile_options(${target} PRIVATE ${options})
  target_include_directories(${target} SYSTEM PRIVATE "${pd_headers}")
endfunction()

add_library(unsampled_objects OBJECT ${sources})
unsampled_compile(unsampled_objects)
target_compile_definitions(unsampled_objects PRIVATE UNSAMPLED_OBJECTS) # only the setup function needs the list

add_library(unsampled STATIC "${setup_source}" $<TARGET_OBJECTS:unsampled_objects>)
unsampled_compile(unsampled)
target_compile_definitions(unsampled PRIVATE "UNSAMPLED_OBJECTS=${objects}")
# The host sees this header alone, and none of the adapter's.
configure_file(externals/pd/unsampled.h include/unsampled.h COPYONLY)
target_include_directories(unsampled INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(unsampled INTERFACE $<$<BOOL:${UNIX}>:m>)

if(NOT PD_INCLUDE_DIR)
  add_subdirectory(player)
endif()

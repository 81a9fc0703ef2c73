# The player, with libpd and the scenes inside: unsampled::player is static, and unsampled::player_shared is not.
cmake_minimum_required(VERSION 3.17)
include(CheckIncludeFile)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/scenes.cmake)

# Pd without its devices and its loader of binaries. The files in libpd/ stand in for three of its own.
set(src "${pd_source}/src")
file(GLOB pd_files "${src}/[dgmx]_*.c" "${src}/s_audio.c" "${src}/s_*_dummy.c" "${src}/s_inter*.c"
  "${src}/s_loader.c" "${src}/s_main.c" "${src}/s_midi.c" "${src}/s_net.c" "${src}/s_path.c" "${src}/s_print.c"
  "${src}/s_utf8.c" "${src}/z_hooks.c" "${src}/z_libpd.c")
list(FILTER pd_files EXCLUDE REGEX "/(d_fft_fftw|m_binbuf|m_class|m_dispatch_gen|m_sched)\\.c$")
file(GLOB stand_ins CONFIGURE_DEPENDS libpd/*.c)
set_source_files_properties(${pd_files} ${stand_ins} PROPERTIES COMPILE_OPTIONS -w)

file(GLOB own_files CONFIGURE_DEPENDS *.c)
write_scenes("${CMAKE_CURRENT_BINARY_DIR}/scenes.c")
add_library(unsampled_player_objects OBJECT
  ${own_files} ${stand_ins} ${pd_files} "${CMAKE_CURRENT_BINARY_DIR}/scenes.c" "${setup_source}")
unsampled_compile(unsampled_player_objects)
set_source_files_properties("${setup_source}" PROPERTIES COMPILE_DEFINITIONS "UNSAMPLED_OBJECTS=${objects}")
target_include_directories(unsampled_player_objects PRIVATE . include "${PROJECT_SOURCE_DIR}/externals")

check_include_file(alloca.h UNSAMPLED_HAVE_ALLOCA_H)
check_include_file(endian.h UNSAMPLED_HAVE_ENDIAN_H)
check_include_file(machine/endian.h UNSAMPLED_HAVE_MACHINE_ENDIAN_H)
target_compile_definitions(unsampled_player_objects PRIVATE
  PD PD_INTERNAL PDINSTANCE USEAPI_DUMMY LIBPD_NO_NUMERIC HAVE_UNISTD_H SYMTABHASHSIZE=2048 EXPORTED=
  $<$<BOOL:${UNSAMPLED_HAVE_ALLOCA_H}>:HAVE_ALLOCA_H> $<$<BOOL:${UNSAMPLED_HAVE_ENDIAN_H}>:HAVE_ENDIAN_H>
  $<$<BOOL:${UNSAMPLED_HAVE_MACHINE_ENDIAN_H}>:HAVE_MACHINE_ENDIAN_H> $<$<BOOL:${APPLE}>:_DARWIN_C_SOURCE>)

# With glibc's usual model, a thread's first render would allocate its share of the thread-local variables.
include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ features.h UNSAMPLED_HAVE_GLIBC)
if(UNSAMPLED_HAVE_GLIBC)
  target_compile_options(unsampled_player_objects PRIVATE -ftls-model=initial-exec)
endif()

if(WIN32)
  set(system_libraries ws2_32 pthread)
  set(exported "__declspec(dllexport)")
else()
  set(system_libraries m $<$<NOT:$<BOOL:${ANDROID}>>:pthread>)
  set(exported "__attribute__((visibility(\"default\")))")
endif()
set_source_files_properties(player.c PROPERTIES COMPILE_DEFINITIONS "UNSAMPLED_API=${exported}")

set(kinds STATIC SHARED)
set(names player player_shared)
foreach(kind name IN ZIP_LISTS kinds names)
  if(kind STREQUAL SHARED AND EMSCRIPTEN)
    continue()
  endif()
  add_library(unsampled_${name} ${kind} $<TARGET_OBJECTS:unsampled_player_objects> $<TARGET_OBJECTS:unsampled_objects>)
  add_library(unsampled::${name} ALIAS unsampled_${name})
  set_target_properties(unsampled_${name} PROPERTIES OUTPUT_NAME unsampled_player EXPORT_NAME ${name}
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_include_directories(unsampled_${name} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(unsampled_${name} PRIVATE ${system_libraries})
  install(TARGETS unsampled_${name} EXPORT unsampled)
endforeach()
if(WIN32)
  # The name that C# asks for, and no DLLs of the compiler's to ship.
  set_target_properties(unsampled_player_shared PROPERTIES PREFIX "")
  target_link_options(unsampled_player_shared PRIVATE -static)
endif()

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/unsampled")
install(FILES include/unsampled_player.h TYPE INCLUDE)
install(EXPORT unsampled NAMESPACE unsampled:: FILE unsampled-config.cmake DESTINATION "${package}")
write_basic_package_version_file(unsampled-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/unsampled-config-version.cmake" DESTINATION "${package}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/unsampled")
install(FILES "${pd_source}/LICENSE.txt" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/unsampled" RENAME LICENSE-Pd)

file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
if(WIN32)
  set(pc_private_libraries "-lws2_32 -lpthread")
else()
  set(pc_private_libraries "-lm -lpthread")
endif()
configure_file(cmake/unsampled-player.pc.in unsampled-player.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/unsampled-player.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

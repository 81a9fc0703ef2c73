# Sets pd_source to a folder with the source of Pd, which holds libpd. The player builds on private parts of
# Pd, so it takes only the releases that it has been run with.

set(UNSAMPLED_PD_SOURCE "" CACHE PATH "The source of Pd 0.53 to 0.55. If this is empty, it is downloaded.")
set(UNSAMPLED_PD_GIT https://github.com/pure-data/pure-data.git CACHE STRING "Where to clone Pd from")

function(pd_is_usable folder result)
  set(version "")
  if(EXISTS "${folder}/src/z_libpd.c")
    file(STRINGS "${folder}/src/m_pd.h" version REGEX "define PD_MINOR_VERSION 5[345]")
  endif()
  set(${result} "${version}" PARENT_SCOPE)
endfunction()

set(pd_source "${UNSAMPLED_PD_SOURCE}")
if(NOT pd_source)
  set(pd_source "${PROJECT_BINARY_DIR}/pd-source")
  find_program(UNSAMPLED_APT apt-get)
  if(UNSAMPLED_APT AND NOT EXISTS "${pd_source}")
    message(STATUS "Getting the source of Pd from this system's archive")
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/get-pd-source" "${pd_source}")
  endif()
  pd_is_usable("${pd_source}" usable)
  if(NOT usable)
    message(STATUS "Getting the source of Pd from ${UNSAMPLED_PD_GIT}")
    file(REMOVE_RECURSE "${pd_source}")
    execute_process(COMMAND git clone --quiet --depth 1 --branch 0.55-2 "${UNSAMPLED_PD_GIT}" "${pd_source}")
  endif()
endif()

pd_is_usable("${pd_source}" usable)
if(NOT usable)
  message(FATAL_ERROR "${pd_source} does not hold the source of Pd 0.53 to 0.55. Set UNSAMPLED_PD_SOURCE.")
endif()

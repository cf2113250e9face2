# How the public shared libraries are built.
include(CheckLinkerFlag)

# The op table has thousands of pointers, and relocating them is a good part of the start-up.
check_linker_flag(C "LINKER:--fatal-warnings,-z,pack-relative-relocs" CUFIR_HAS_PACKED_RELOCATIONS)

# Lets the targets find libcufir at this path relative to themselves, when built and when installed.
# CMake's own build path would have empty entries, which make the loader search the current folder.
function(cufir_find_libraries_at path)
  set_target_properties(${ARGN} PROPERTIES INSTALL_RPATH $ORIGIN/${path} BUILD_WITH_INSTALL_RPATH ON
                                           INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

# Builds the shared library lib<name>, which exports only the public API. Other projects know it as
# cufir::<name>, whether they find it installed or build it with their own.
function(cufir_add_public_library target name)
  set(exports ${PROJECT_SOURCE_DIR}/src/api/exports.map)
  add_library(${target} SHARED ${ARGN})
  add_library(cufir::${name} ALIAS ${target})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE cufir-internal)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports}
                      $<$<BOOL:${CUFIR_HAS_PACKED_RELOCATIONS}>:LINKER:-z,pack-relative-relocs>)
  # clang leaves a sanitizer's runtime to the program that loads the library.
  if(NOT CUFIR_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(
    ${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name} LINK_DEPENDS ${exports}
                         VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  install(TARGETS ${target} EXPORT cufir INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

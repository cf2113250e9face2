# Builds the shared library lib<name>, which exports only the public API. Other projects know it as
# cufir::<name>, whether they find it installed or build it with their own.
function(cufir_add_public_library target name)
  set(exports ${PROJECT_SOURCE_DIR}/src/api/exports.map)
  add_library(${target} SHARED ${ARGN})
  add_library(cufir::${name} ALIAS ${target})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE cufir-internal)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports}
                      $<$<NOT:$<BOOL:${CUFIR_SANITIZE}>>:LINKER:--no-undefined>)
  set_target_properties(
    ${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name} LINK_DEPENDS ${exports}
                         VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  set_property(TARGET ${target} PROPERTY INSTALL_RPATH $ORIGIN)
  install(TARGETS ${target} EXPORT cufir INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

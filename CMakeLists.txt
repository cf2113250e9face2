cmake_minimum_required(VERSION 3.25)
project(cufir VERSION 0.1.0 DESCRIPTION "A CUDA Fortran middle end" LANGUAGES C)

option(CUFIR_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CUFIR_WERROR "Treat compiler warnings as errors" OFF)
set(CUFIR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/Settings.cmake)

add_subdirectory(src/support)
foreach(part src/opgen src src/backend src/runtime src/driver src/corpus src/tools)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

if(CUFIR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

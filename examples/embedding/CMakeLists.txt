cmake_minimum_required(VERSION 3.25)
project(embedding LANGUAGES C)

# An installed cufir is used, unless CUFIR_GIT_URL says where to fetch the source from.
if(CUFIR_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(cufir GIT_REPOSITORY ${CUFIR_GIT_URL} GIT_TAG ${CUFIR_GIT_TAG})
  FetchContent_MakeAvailable(cufir)
else()
  find_package(cufir 0.1 REQUIRED)
endif()

add_executable(embedding embedding.c)
target_link_libraries(embedding PRIVATE cufir::cufir)

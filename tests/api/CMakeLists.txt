find_package(Threads REQUIRED)
foreach(topic modules hosts threads)
  cufir_add_unit_test(api-${topic} SOURCES ${topic}.c fixture.c
                      LIBRARIES cufir::cufir Threads::Threads)
endforeach()

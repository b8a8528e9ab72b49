find_package(fmt REQUIRED)

foreach(name IN ITEMS scene state scale)
  add_executable(${name}_bench ${name}.cpp)
  migoi_configure(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE migoi::driver fmt::fmt)
endforeach()

find_package(Lua 5.4 QUIET)
if(LUA_FOUND)
  add_executable(calls_bench calls.cpp)
  migoi_configure(calls_bench)
  target_include_directories(calls_bench SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  # Lua is linked into the game, as Migoi is, where the system has it as a static library.
  find_library(MIGOI_STATIC_LUA liblua5.4.a)
  target_link_libraries(calls_bench PRIVATE migoi::migoi fmt::fmt
    "$<IF:$<BOOL:${MIGOI_STATIC_LUA}>,${MIGOI_STATIC_LUA},${LUA_LIBRARIES}>" ${CMAKE_DL_LIBS})
endif()

add_executable(fibers_bench fibers.cpp heap_meter.cpp)
migoi_configure(fibers_bench)
target_link_libraries(fibers_bench PRIVATE migoi_commands)

add_executable(bodies_bench bodies.cpp heap_meter.cpp)
migoi_configure(bodies_bench)
target_link_libraries(bodies_bench PRIVATE migoi::runtime)
if(NOT MSVC)
  # Queries are compiled into the game, so they and the plain loops get a game's flags.
  target_compile_options(bodies_bench PRIVATE -O3 -fstrict-aliasing)
endif()

find_library(MIGOI_BULLETML_LIBRARY bulletml)
if(MIGOI_BULLETML_LIBRARY)
  add_executable(bullets_bench bullets.cpp)
  migoi_configure(bullets_bench)
  target_link_libraries(bullets_bench PRIVATE migoi::runtime ${MIGOI_BULLETML_LIBRARY})
endif()

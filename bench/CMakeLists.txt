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

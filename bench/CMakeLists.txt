find_package(fmt REQUIRED)

foreach(name IN ITEMS scene state scale)
  add_executable(${name}_bench ${name}.cpp)
  migoi_configure(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE migoi::driver fmt::fmt)
endforeach()

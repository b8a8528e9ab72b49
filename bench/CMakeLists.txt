find_package(fmt REQUIRED)

add_executable(state_bench state.cpp)
migoi_configure(state_bench)
target_link_libraries(state_bench PRIVATE migoi::driver fmt::fmt)

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.8 REQUIRED)
find_package(Threads REQUIRED)

migoi_add_library(debugger migoi::driver migoi::compiler migoi::vm migoi::runtime fmt::fmt Threads::Threads
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<$<PLATFORM_ID:Windows>:ws2_32>)
# JSON is slow to compile, and slower to optimise.
set_target_properties(migoi_debugger PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(sockets_posix.cpp sockets_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(migoi_debugger PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
target_link_libraries(migoi_migoi INTERFACE migoi::debugger)

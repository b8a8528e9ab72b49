find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.8 REQUIRED)
find_package(pugixml REQUIRED)

# All but `main`, so that tests read options as the tool does.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(migoi_commands STATIC ${sources})
migoi_configure(migoi_commands)
target_include_directories(migoi_commands PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(migoi_commands PUBLIC migoi::driver migoi::tiled fmt::fmt
  PRIVATE migoi::debugger migoi_lsp CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml)
target_link_libraries(migoi_commands PUBLIC migoi::player_headless)
if(MIGOI_BUILD_PLAYER)
  set(sources player/home_camera.cpp player/live_project.cpp player/play.cpp player/render.cpp)
  target_sources(migoi_commands PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP player)
  set_target_properties(migoi_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_link_libraries(migoi_commands PRIVATE migoi::player)
else()
  target_sources(migoi_commands PRIVATE player/absent.cpp)
endif()
if(NOT MSVC)
  # CLI11 and JSON are slow to optimise. At -O0 the linker would give the whole tool their copies of `std::string`.
  set_source_files_properties(options.cpp json_report.cpp PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1> SKIP_PRECOMPILE_HEADERS ON)
endif()
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS "MIGOI_VERSION=\"${PROJECT_VERSION}\"")

add_executable(migoi_cli main.cpp)
migoi_configure(migoi_cli)
target_link_libraries(migoi_cli PRIVATE migoi_commands)
set_target_properties(migoi_cli PROPERTIES OUTPUT_NAME migoi)
if(WIN32)
  # As much stack as on Linux, so that the same scripts compile and reach the same depth.
  target_link_options(migoi_cli PRIVATE "LINKER:$<IF:$<BOOL:${MINGW}>,--stack=,/STACK:>8388608")
endif()

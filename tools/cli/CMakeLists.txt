find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.8 REQUIRED)

# All but `main`, so that tests read options as the tool does.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(migoi_commands STATIC ${sources})
migoi_configure(migoi_commands)
target_include_directories(migoi_commands PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(migoi_commands PUBLIC migoi::driver migoi::tiled fmt::fmt PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
if(NOT MSVC)
  # Optimising CLI11 and JSON takes longer than building the interpreter, and gains nothing.
  set_source_files_properties(options.cpp json_report.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS "MIGOI_VERSION=\"${PROJECT_VERSION}\"")

add_executable(migoi_cli main.cpp)
migoi_configure(migoi_cli)
target_link_libraries(migoi_cli PRIVATE migoi_commands)
set_target_properties(migoi_cli PROPERTIES OUTPUT_NAME migoi)

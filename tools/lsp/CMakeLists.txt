find_package(fmt REQUIRED)
find_package(nlohmann_json 3.8 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(migoi_lsp STATIC ${sources})
migoi_configure(migoi_lsp)
target_include_directories(migoi_lsp PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(migoi_lsp PRIVATE migoi::driver fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
# JSON is slow to compile, and slower to optimise.
set_target_properties(migoi_lsp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
  target_compile_options(migoi_lsp PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

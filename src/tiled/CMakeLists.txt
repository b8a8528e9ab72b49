find_package(pugixml REQUIRED)
find_package(nlohmann_json 3.8 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
if(TARGET zstd::libzstd_shared)
  set(zstd zstd::libzstd_shared)
else()
  set(zstd zstd::libzstd_static)
endif()

migoi_add_library(tiled migoi::runtime pugixml::pugixml ZLIB::ZLIB ${zstd}
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Most of the time for each of these files goes on the public headers, so they compile as one.
set_target_properties(migoi_tiled PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(migoi_migoi INTERFACE migoi::tiled)

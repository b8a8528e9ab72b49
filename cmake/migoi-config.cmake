# find_package(migoi [COMPONENTS runtime vm tiled compiler cli player]).
# Without components it needs all that was built, except the player.
include(${CMAKE_CURRENT_LIST_DIR}/migoi-runtime.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/migoi-cli.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/migoi-modules.cmake)

include(CMakeFindDependencyMacro)
# migoi::migoi comes with the compiler, and includes the map reader.
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/migoi-tiled.cmake
    AND (NOT migoi_FIND_COMPONENTS OR "tiled" IN_LIST migoi_FIND_COMPONENTS OR "compiler" IN_LIST migoi_FIND_COMPONENTS
      OR "player" IN_LIST migoi_FIND_COMPONENTS))
  find_dependency(pugixml)
  find_dependency(ZLIB)
  find_dependency(zstd)
  include(${CMAKE_CURRENT_LIST_DIR}/migoi-tiled.cmake)
endif()

if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/migoi-compiler.cmake
    AND (NOT migoi_FIND_COMPONENTS OR "compiler" IN_LIST migoi_FIND_COMPONENTS))
  find_dependency(fmt)
  find_dependency(pugixml)
  find_dependency(Threads)
  include(${CMAKE_CURRENT_LIST_DIR}/migoi-compiler.cmake)
endif()

if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/migoi-player.cmake AND "player" IN_LIST migoi_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/migoi-player-dependencies.cmake)
  if(migoi_player_lacks)
    set(migoi_FOUND FALSE)
    set(migoi_NOT_FOUND_MESSAGE "migoi::player needs these, which were not found: ${migoi_player_lacks}")
    return()
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/migoi-player.cmake)
endif()

foreach(migoi_component IN LISTS migoi_FIND_COMPONENTS)
  if(TARGET migoi::${migoi_component})
    set(migoi_${migoi_component}_FOUND TRUE)
  elseif(migoi_FIND_REQUIRED_${migoi_component})
    set(migoi_FOUND FALSE)
    set(migoi_NOT_FOUND_MESSAGE "This installation of Migoi has no component ${migoi_component}.")
  endif()
endforeach()

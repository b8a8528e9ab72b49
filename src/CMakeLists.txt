migoi_add_library(core)
if(NOT MIGOI_BUILD_COMPILER AND NOT MIGOI_BUILD_TILED)
  # Only the readers of scripts and maps use these, so a port of the runtime needs neither `iconv` nor their seam.
  get_target_property(sources migoi_core SOURCES)
  list(FILTER sources EXCLUDE REGEX "/(encoding|roots|system_posix|system_windows)[.]cpp$")
  set_target_properties(migoi_core PROPERTIES SOURCES "${sources}")
endif()
migoi_add_library(runtime migoi::core ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Linux>:pthread>)
# Most of the time for each of these files goes on the public headers, so they compile as one.
set_target_properties(migoi_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(part IN ITEMS embed profile replay)
  file(GLOB sources runtime/${part}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${part})
endforeach()
migoi_add_library(vm migoi::core migoi::runtime)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Merging the jumps that end the instructions would hide their patterns from the branch predictor.
  set_source_files_properties(vm/interpreter.cpp PROPERTIES COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize;-fno-tree-loop-distribute-patterns;-fno-store-merging")
  # AddressSanitizer would give each of its many locals a place and a guard zone, and the loop 40 KB of the stack.
  # In a function this large it would also make every check a call.
  set_property(SOURCE vm/interpreter.cpp APPEND PROPERTY COMPILE_OPTIONS
    --param=asan-stack=0 -fno-sanitize-address-use-after-scope --param=asan-instrumentation-with-call-threshold=1000000)
  set_source_files_properties(runtime/kernels.cpp PROPERTIES COMPILE_OPTIONS -fvect-cost-model=dynamic)
endif()
if(NOT MSVC)
  # Unoptimised, the interpreter's loop takes so much of the stack that re-entering it faults before the limit on depth.
  set_property(SOURCE vm/interpreter.cpp APPEND PROPERTY COMPILE_OPTIONS -O2)
endif()

add_library(migoi_migoi INTERFACE)
add_library(migoi::migoi ALIAS migoi_migoi)
set_target_properties(migoi_migoi PROPERTIES EXPORT_NAME migoi)
target_link_libraries(migoi_migoi INTERFACE migoi::vm migoi::runtime)
if(NOT MIGOI_BUILD_COMPILER)
  return()
endif()

find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
migoi_add_library(compiler migoi::core fmt::fmt pugixml::pugixml)
include(../cmake/script-libraries.cmake)
migoi_embed_script_libraries(${CMAKE_CURRENT_BINARY_DIR}/script_libraries.inc)
migoi_embed_library_manual(${CMAKE_CURRENT_BINARY_DIR}/library_manual.inc)
set_source_files_properties(compiler/script_libraries.cpp compiler/library_manual.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

# Most of the time for each of these files goes on the IR's templates, so each folder compiles as one.
set_target_properties(migoi_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(stage IN ITEMS shot check ir bytecode cpp editor)
  file(GLOB sources compiler/${stage}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${stage})
endforeach()

find_package(Threads REQUIRED)
migoi_add_library(driver migoi::compiler migoi::vm migoi::runtime migoi::core fmt::fmt Threads::Threads)
set_source_files_properties(driver/toolchain.cpp PROPERTIES
  COMPILE_DEFINITIONS "MIGOI_SOURCE_HEADERS=\"${PROJECT_SOURCE_DIR}/include\"")
target_link_libraries(migoi_migoi INTERFACE migoi::driver migoi::compiler)

# Gives one of our own targets its flags. All but the language standard stay private to it.
function(migoi_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /EHsc /bigobj /Zc:preprocessor)
  else()
    if(NOT PROJECT_IS_TOP_LEVEL)
      # The game's flags reach us too.
      target_compile_options(${target} PRIVATE -fexceptions -frtti -fno-fast-math)
    endif()
    # Fused arithmetic would change results, and values are reached through type descriptions as well as C++ types.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno -fno-strict-aliasing -Wall -Wextra -Wshadow -Wconversion
      -Wno-missing-field-initializers)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
      # Given FMA instructions, the vectoriser of g++ 12 uses them even with contraction off.
      target_compile_options(${target} PRIVATE -mno-fma)
    endif()
    if(MINGW)
      # Unoptimised, the files that compile as one have more sections than a plain object file holds.
      target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${MIGOI_WARNINGS_AS_ERRORS})
endfunction()

# Makes the library migoi::<name> from the sources in src/<name>.
function(migoi_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(migoi_${name} STATIC ${sources})
  add_library(migoi::${name} ALIAS migoi_${name})
  set_target_properties(migoi_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(migoi_${name} PRIVATE ${ARGN})
  migoi_configure(migoi_${name})
endfunction()

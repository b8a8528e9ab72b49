# Included into Migoi's own project by platforms.py, to make its many builds cheaper.

# Only what runs scripts is optimised: the compiler's output does not depend on how it was built.
set(running_scripts "$<IN_LIST:$<TARGET_PROPERTY:NAME>,migoi_core$<SEMICOLON>migoi_runtime$<SEMICOLON>migoi_vm>")
add_compile_options($<$<NOT:${running_scripts}>:-O0>)

function(precompile_standard_headers)
  foreach(target IN ITEMS core runtime compiler driver commands)
    if(TARGET migoi_${target})
      target_precompile_headers(migoi_${target} PRIVATE <algorithm> <array> <filesystem> <functional> <map> <memory>
        <optional> <span> <string> <unordered_map> <variant> <vector>)
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL precompile_standard_headers)

if(MINGW)
  # GNU's archiver and linker take minutes over the many sections of unoptimised objects.
  set(CMAKE_AR llvm-ar)
  set(CMAKE_RANLIB llvm-ranlib)
  find_program(MIGOI_LLD ld.lld REQUIRED)
  file(CREATE_LINK ${MIGOI_LLD} ${PROJECT_BINARY_DIR}/ld.lld SYMBOLIC)
  add_link_options(-fuse-ld=lld -B${PROJECT_BINARY_DIR})
endif()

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
  # GNU's archiver takes minutes over the many sections of unoptimised objects.
  set(CMAKE_AR llvm-ar)
  set(CMAKE_RANLIB llvm-ranlib)
endif()

if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fprofile-instr-generate")
  return()
endif()

# `migoi dap` ends with `_Exit`, which would lose its counts.
file(CONFIGURE OUTPUT keep_counts.cpp CONTENT [[
extern "C" int __llvm_profile_write_file();
extern "C" void __real__Exit(int status);
extern "C" void __wrap__Exit(int status) {
    __llvm_profile_write_file();
    __real__Exit(status);
}
]])
target_sources(migoi_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/keep_counts.cpp)
target_link_options(migoi_cli PRIVATE -Wl,--wrap=_Exit)

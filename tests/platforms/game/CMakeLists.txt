# The probe and the generated modules, for one platform. LIBRARIES holds Migoi's; MODULES lists generated projects.
cmake_minimum_required(VERSION 3.25)
project(probe LANGUAGES CXX)

find_package(Threads REQUIRED)
add_executable(probe probe.cpp stacks.cpp)
target_compile_features(probe PRIVATE cxx_std_20)
target_compile_options(probe PRIVATE -O0)
target_include_directories(probe PRIVATE ../../../include)
set(migoi ${LIBRARIES}/libmigoi_vm.a ${LIBRARIES}/libmigoi_runtime.a ${LIBRARIES}/libmigoi_core.a)
target_link_libraries(probe PRIVATE ${migoi} Threads::Threads ${CMAKE_DL_LIBS})

foreach(module IN LISTS MODULES)
  get_filename_component(name ${module} NAME)
  add_subdirectory(${module} ${name})
endforeach()

if(WIN32)
  add_executable(relay relay.cpp)
  target_compile_features(relay PRIVATE cxx_std_20)
  target_link_options(relay PRIVATE -municode)
endif()

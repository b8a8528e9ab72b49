foreach(part IN ITEMS protocol language workspace neovim)
  add_test(NAME lsp/${part} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(lsp/${part} PROPERTIES ENVIRONMENT "MIGOI=$<TARGET_FILE:migoi_cli>" TIMEOUT 300)
endforeach()

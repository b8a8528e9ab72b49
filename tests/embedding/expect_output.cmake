# Runs COMMAND, which must succeed and print exactly the text of the file EXPECTED.
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status TIMEOUT 60)
file(READ ${EXPECTED} expected)
if(NOT status EQUAL 0 OR NOT output STREQUAL expected)
  message(FATAL_ERROR "It ended with ${status} and printed\n${output}\ninstead of\n${expected}")
endif()

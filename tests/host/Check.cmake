# Run with -P, and a FOLDER to work in. It compiles nothing and needs no network.
file(REMOVE_RECURSE ${FOLDER})
execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${FOLDER}
  -G Ninja -DCMAKE_BUILD_TYPE=Debug -DURTEXT_SYSTEM_LIBRARIES=OFF -DURTEXT_SOURCES=${FOLDER}/sources)
execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE commands COMMAND ninja -C ${FOLDER} -t commands all)

foreach(wanted IN ITEMS "download-urtext_download_highway" " -O3 [^\n]*tuned_trace\\.cpp")
  if(NOT commands MATCHES "${wanted}")
    message(FATAL_ERROR "No command of the build matches ${wanted}")
  endif()
endforeach()
foreach(unwanted IN ITEMS "urtext_download_(cli11|epoxy|gtest|lua|lz4|sdl)" "urtext_(draw|factorio|idtech4|xna)" " -O[^\n]*host\\.cpp")
  if(commands MATCHES "${unwanted}")
    message(FATAL_ERROR "A command of the build has ${CMAKE_MATCH_0}")
  endif()
endforeach()
file(REMOVE_RECURSE ${FOLDER})

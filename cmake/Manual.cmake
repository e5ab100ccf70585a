# urtext_manual_programs(TARGET pages...) makes one executable of the ```cpp blocks in those Markdown files. Each
# block is a whole program whose first line is `// NAME.cpp`, and runs when the executable is called by that name.
function(urtext_manual_programs target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/programs)
  set(sources ${folder}/dispatch.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(page IN LISTS ARGN)
    file(READ ${page} whole)
    set(rest "${whole}")
    while(rest MATCHES "\n```cpp\n(.*)")
      set(rest "${CMAKE_MATCH_1}")
      string(FIND "${rest}" "\n```\n" length)
      string(SUBSTRING "${rest}" 0 ${length} block)
      if(NOT block MATCHES "^(// ([a-z_0-9]+)\\.cpp\n(#include [^\n]*\n|\n)*)(.*int main\\(\\) {.*)}$")
        message(FATAL_ERROR "${page}: a C++ block must start with // NAME.cpp and end with int main():\n${block}")
      endif()
      set(includes "${CMAKE_MATCH_1}")
      set(name ${CMAKE_MATCH_2})
      set(body "${CMAKE_MATCH_4}")
      if(${folder}/${name}.cpp IN_LIST sources)
        message(FATAL_ERROR "${page}: the manual already has a program ${name}.cpp")
      elseif(includes MATCHES "urtext/draw/" AND NOT URTEXT_OPENGL)
        continue()
      endif()

      # The compiler's messages then name the page and its line.
      string(FIND "${whole}" "${block}" start)
      string(SUBSTRING "${whole}" 0 ${start} before)
      string(REGEX REPLACE "[^\n]" "" before "\n${before}")
      string(LENGTH "${before}" line)
      # A main() in a namespace is an ordinary function, and so needs its return statement.
      file(CONFIGURE OUTPUT ${folder}/${name}.cpp @ONLY CONTENT
        "#line @line@ \"@page@\"\n@includes@namespace manual_@name@ { @body@return 0; } }\n")
      list(APPEND sources ${folder}/${name}.cpp)
      string(APPEND declarations "namespace manual_${name} { int main(); }\n")
      string(APPEND calls "    if (name == \"${name}\") return manual_${name}::main();\n")
    endwhile()
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/dispatch.cpp @ONLY CONTENT [[
#include <filesystem>
@declarations@
int main(int, char** arguments) {
    const std::filesystem::path name = std::filesystem::path(arguments[0]).filename();
@calls@    return 127;
}
]])

  add_executable(${target} ${sources})
  urtext_configure(${target})
  # The linter's rules are for the sources, not for generated code.
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${target} PRIVATE urtext::urtext)
endfunction()

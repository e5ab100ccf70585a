# Run with -P. Writes OUTPUT, a source that defines the hash of all the library's sources under ROOT. The level
# cache takes only what a build with the same hash has written.
file(GLOB_RECURSE sources ${ROOT}/include/*.hpp ${ROOT}/src/*.[ch]pp ${ROOT}/src/*.lua)
list(SORT sources)
set(hashes "")
foreach(source IN LISTS sources)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT}
  "#include <cstdint>\nnamespace urtext::level { extern const std::uint64_t build_hash = 0x${hash}; }\n")

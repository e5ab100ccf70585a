// What the cache holds, as it would be if a forger had made the checksums fit.
#include "fuzz/target.hpp"
#include "idtech4/level/validation.hpp"
#include "level/prefetch.hpp"
#include "quake3/collision/data.hpp"
#include "support/bsp_builder.hpp"
#include "support/idtech4_samples.hpp"
#include "support/records.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using namespace idtech4;
using namespace std::string_literals;
using quake3::collision::Data;

template <class T>
bool fuzz_record(const Blob& input) {
    const auto asset = std::make_shared<T>();
    level::detail::RecordReader reader(aligned_copy(input.text()));
    reader.get(*asset);
    if (!reader.is_whole() || !is_valid(*asset)) return false;
    if constexpr (std::is_same_v<T, Data>) {
        use_all_of(Data::as_map(asset));
    } else {
        use_all_of(*asset);
    }
    return true;
}

/// Each record ends with a byte for its type.
template <class... Assets>
FuzzTarget records_like(const Assets&... samples) {
    char type = 0;
    return {"records", {record_of(samples) + type++...}, [](const Blob& input) {
                const Bytes bytes = input.bytes();
                constexpr std::array runs{fuzz_record<Assets>...};
                return !bytes.empty() && bytes.back() < runs.size() &&
                       runs[bytes.back()](input.share(bytes.first(bytes.size() - 1)));
            }};
}

}  // namespace

void add_level_targets(FuzzTargets& targets) {
    const Data collision = Data::of(value_of(quake3::parse_bsp(as_bytes(sample_map().file()))), {});
    targets.push_back({"collision_record", {record_of(collision)}, fuzz_record<Data>});
    targets.push_back(records_like(
        value_of(parse_map(as_bytes(samples::map))), value_of(parse_proc(as_bytes(samples::proc))),
        value_of(parse_cm(as_bytes(samples::cm))), value_of(parse_ase(as_bytes(samples::ase))),
        value_of(parse_md5mesh(as_bytes(samples::md5mesh))),
        value_of(parse_md5anim(as_bytes(samples::md5anim))), value_of(parse_md5r(as_bytes(samples::md5r))),
        value_of(parse_md5r_proc(as_bytes(samples::md5r_proc)))));
    targets.push_back(
        {"framing",
         {"RIFF" + sized("WAVEfmt " + sized(std::string(16, 'a')) + "data" + sized("ab")),
          "OggS" + std::string(22, '\0') + "\1\2ab", "\x89PNG\r\n\x1a\n\0\0\0\1IHDRa1234\0\0\0\0IEND1234"s,
          "\xff\xd8\xff\xe0\0\3z\xff\xda\0\2z\xff\0\xff\xd0\xff\xd9"s},
         [](const Blob& input) { return level::is_well_framed(input.bytes(), 16, [] { return true; }); }});
}

}  // namespace urtext::testing

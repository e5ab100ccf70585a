#pragma once

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"

namespace urtext::xna {

/// A bank's signature tells its byte order: the Xbox 360's are reversed.
class BankReader {
public:
    BankReader(Bytes bytes, std::string_view signature) : file_(bytes), in_(bytes) {
        const std::string_view found = as_text(in_.take(4, "signature"));
        order_ = found == signature ? std::endian::little : std::endian::big;
        if (found != signature && !std::equal(found.rbegin(), found.rend(), signature.begin()))
            malformed(at_byte(0), "signature: found {}, expected {}", quote(found), quote(signature));
    }

    bool is_big_endian() const { return order_ == std::endian::big; }
    Place place() const { return at_byte(in_.offset()); }
    void seek(std::uint64_t offset, std::string_view field) { in_ = file_.from(offset, field); }
    Bytes take(std::uint64_t count, std::string_view field) { return in_.take(count, field); }

    template <class T>
    T read(std::string_view field) {
        return in_.read<T>(field, order_);
    }

    /// Fails unless the bank is XACT 3's, from 2008 on. Earlier banks are laid out otherwise.
    template <class T>
    T read_version() {
        const auto version = read<T>("version");
        if (version < 43 || version > 46)
            fail(ErrorCode::unsupported, at_byte(4), "version: found {}, expected 43 to 46", version);
        return version;
    }

    /// Reads a NUL-padded name of `size` bytes.
    std::string read_name(std::size_t size) {
        const std::string_view text = as_text(take(size, "name"));
        return std::string(text.substr(0, text.find('\0')));
    }

    /// Reads `count` names, each ended by a NUL.
    std::vector<std::string> read_names(std::size_t count) {
        std::vector<std::string> names;
        while (names.size() < count)
            names.push_back(read_name(std::min(as_text(in_.rest()).find('\0'), in_.remaining()) + 1));
        return names;
    }

private:
    Reader file_;
    Reader in_;
    std::endian order_;
};

}  // namespace urtext::xna

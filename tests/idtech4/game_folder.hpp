#pragma once

#include "parsing.hpp"
#include "urtext/idtech4/declarations.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::testing {

/// A game that a test fills with loose files.
class GameFolder : public ::testing::Test {
protected:
    void write(std::string_view name, std::string_view content = {}) const { folder.write(name, content); }

    Declarations declared(std::optional<Dialect> dialect = {}) const {
        return Declarations(value_of(mount(std::array{folder.path()})), dialect);
    }

    ScratchFolder folder;
};

}  // namespace urtext::testing

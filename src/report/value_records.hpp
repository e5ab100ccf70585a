#pragma once

#include "report/value_sink.hpp"
#include "report/writer.hpp"

namespace urtext {

/// Writes a VALUE record for each scalar or flat list, with the way to it as "path".
class ValueRecords : public ValueSink {
public:
    explicit ValueRecords(Report& report) : report_(report) {}

    void open(Shape shape) override;
    void close() override;
    void name(std::string_view name) override;

private:
    struct Level {
        Shape shape;
        std::size_t path_size;
        std::size_t items = 0;
    };

    void add_scalar(const Value& scalar) override;
    void step_to_next_item();
    Report& start_record();
    void end_record();

    Report& report_;
    std::string path_;
    std::vector<Level> levels_;
    bool has_doubles_ = false;
};

}  // namespace urtext

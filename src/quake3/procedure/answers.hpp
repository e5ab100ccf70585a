#pragma once

#include <set>

#include "quake3/server/cvars.hpp"
#include "quake3/server/script_handles.hpp"
#include "urtext/quake3/procedure_call.hpp"

namespace urtext::quake3 {

/// Files that lie only in memory.
class GivenFiles final : public FileHandles {
public:
    explicit GivenFiles(const std::map<std::string, Blob>& given);

    const SearchPath& search_path() override;
    /// By the name under which each was first opened.
    std::map<std::string, std::string> written() const;

private:
    struct Written {
        std::string name, content;
    };
    class Sink;

    std::optional<OpenFile> open_for_reading(std::string_view path) override;
    std::unique_ptr<FileSink> open_for_writing(std::string_view path, FileMode mode) override;

    std::map<std::string, Blob> given_;
    std::map<std::string, Written> written_;
    std::uint64_t written_bytes_ = 0;
    SearchPath listed_;
};

/// The engine of one ProcedureCall, which must outlive it. Functions throw a Failure to end the module's
/// call.
class Answers {
public:
    explicit Answers(const ProcedureCall& call);

    /// Carries a system call out, and records it.
    std::int32_t answer(std::int32_t number, Arguments arguments);
    /// Moves the calls and files into `outcome`.
    void finish(ProcedureOutcome& outcome);

private:
    Word carry_out(Call call, const Arguments& arguments);
    void record(SystemCall call);

    const ProcedureCall& call_;
    Work work_;
    Cvars cvars_{work_};
    std::set<Word> registered_;  // The addresses of the module's copies of cvars.
    std::map<std::int32_t, std::string> userinfos_;
    GivenFiles files_;
    ScriptHandles scripts_{files_, work_, [](std::string_view /*text*/) {}};
    std::vector<SystemCall> recorded_;
    std::uint64_t recorded_bytes_ = 0, unrecorded_ = 0;
};

}  // namespace urtext::quake3

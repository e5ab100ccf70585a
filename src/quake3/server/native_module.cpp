#include <csetjmp>
#include <cstdarg>

#include "core/limits.hpp"
#include "files/descriptor.hpp"
#include "quake3/calls/table.hpp"
#include "quake3/server/game_module.hpp"

namespace urtext::quake3 {
namespace {

// One call into a native module. The system call entry is a plain function without a context, so it finds the
// call through a thread-local pointer.
struct Activation {
    const CallHandler& handler;
    Activation* outer;
    std::exception_ptr failure = {};
    std::jmp_buf escape = {};
};

thread_local Activation* innermost = nullptr;

std::optional<Word> handle_call(std::int32_t number, const Arguments& arguments) noexcept {
    Activation& activation = *innermost;
    try {
        return activation.handler(number, arguments);
    } catch (...) {
        activation.failure = std::current_exception();
        return std::nullopt;
    }
}

// A failure leaves by longjmp: the Error call must not return, and an exception may not pass through C code.
std::intptr_t system_call(std::intptr_t word, ...) {
    const auto number = static_cast<std::int32_t>(word);
    const std::size_t count = info_of_call(number).signature.size();
    Arguments arguments;
    std::va_list list;
    va_start(list, word);
    for (std::size_t i = 0; i < count; ++i) arguments.words[i] = va_arg(list, std::intptr_t);
    va_end(list);
    if (const std::optional<Word> result = handle_call(number, arguments))
        return static_cast<std::intptr_t>(*result);
    std::longjmp(innermost->escape, 1);
}

class NativeModule final : public GameModule {
public:
    // Loaded from a copy of its own, so that two servers never share the library's variables.
    NativeModule(Bytes library, std::string name, CallHandler handler)
        : name_(std::move(name)), handler_(std::move(handler)) {
        if (!platform::loads_libraries())
            fail(ErrorCode::unsupported, {name_},
                 "a native game module runs only on Linux, in a dynamically linked program; use the game's "
                 "QVM");
        std::error_code error;
        copy_ = platform::File("qagame", platform::File::Mode::memory, error);
        check_system(error, platform::to_path(name_), "copy the library");
        check_system(copy_.write(library), platform::to_path(name_), "write");
        load();
    }

    Word call(Command command, std::int32_t a, std::int32_t b, std::int32_t c) override {
        if (entries_ == limits::module_entries)
            fail(ErrorCode::fault, {name_}, "the module was entered {} times over", entries_);
        Activation activation{handler_, innermost};
        innermost = &activation;
        ++entries_;
        const Word result = enter(activation, static_cast<int>(command), a, b, c);
        --entries_;
        innermost = activation.outer;
        unwrap(guarded(name_, [&] {
            if (activation.failure) std::rethrow_exception(activation.failure);
        }));
        return result;
    }

    std::int64_t spent() const override { return 0; }
    void reset() override { load(); }
    ModuleMemory memory() override { return {}; }

private:
    using Main = std::intptr_t (*)(int, int, int, int, int, int, int, int, int, int, int, int, int);
    using Entry = void (*)(std::intptr_t (*)(std::intptr_t, ...));

    [[gnu::noinline]] Word enter(Activation& activation, int command, int a, int b, int c) const {
        if (setjmp(activation.escape) != 0) return 0;
        return main_(command, a, b, c, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    void load() {
        library_.reset();
        std::string message;
        library_ = platform::load_library(copy_, message);
        if (!library_) fail(ErrorCode::unsupported, {name_}, "cannot load the library: {}", message);
        main_ = reinterpret_cast<Main>(platform::find_symbol(library_.get(), "vmMain"));
        const auto entry = reinterpret_cast<Entry>(platform::find_symbol(library_.get(), "dllEntry"));
        if (!main_ || !entry)
            malformed({name_}, "the library is no game module: it lacks vmMain or dllEntry");
        entry(system_call);
    }

    std::string name_;
    CallHandler handler_;
    platform::File copy_;
    std::shared_ptr<void> library_;
    Main main_ = nullptr;
    std::uint64_t entries_ = 0;
};

}  // namespace

std::unique_ptr<GameModule> load_native_module(Bytes library, std::string name, CallHandler handler) {
    return std::make_unique<NativeModule>(library, std::move(name), std::move(handler));
}

}  // namespace urtext::quake3

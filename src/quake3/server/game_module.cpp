#include "quake3/server/game_module.hpp"

#include "files/names.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::quake3 {
namespace {

class QvmModule final : public GameModule {
public:
    QvmModule(const Qvm& module, VmOptions options, CallHandler handler)
        : vm_(unwrap(Vm::create(
              module,
              [handler = std::move(handler)](Vm& vm, std::int32_t number, CallArguments words) {
                  return Result<std::int32_t>(
                      static_cast<std::int32_t>(handler(number, Arguments::of(vm, words))));
              },
              std::move(options)))) {}

    Word call(Command command, std::int32_t a, std::int32_t b, std::int32_t c) override {
        return unwrap(vm_.call(0, std::array{static_cast<std::int32_t>(command), a, b, c}));
    }

    std::int64_t spent() const override { return vm_.spent(); }
    void reset() override { vm_.reset(); }
    ModuleMemory memory() override { return ModuleMemory(vm_); }
    Vm* vm() override { return &vm_; }

private:
    Vm vm_;
};

}  // namespace

std::unique_ptr<GameModule> load_game_module(const SearchPath& game, const ServerOptions& options,
                                             CallHandler handler) {
    const bool named = !options.module.empty();
    const std::string name =
        named ? platform::to_utf8(options.module) : location(unwrap(game.find("vm/qagame.qvm")));
    const Blob file = unwrap(named ? read_file(options.module) : game.read("vm/qagame.qvm"));
    if (options.events.module_loaded) options.events.module_loaded(name);
    if (named && (file.text().starts_with("\177ELF") ||
                  (file.text().starts_with("MZ") && !platform::loads_libraries())))
        return load_native_module(file.bytes(), name, std::move(handler));

    const Qvm module = unwrap(parse_qvm(file.bytes(), name));
    VmOptions vm = options.vm;
    vm.inline_sqrt = !options.events.system_call;
    if (vm.symbols.code.empty()) {
        // A game needs no symbols, so a .map file that does not parse is ignored.
        const Result<Blob> map =
            named ? read_file(platform::to_path(with_extension(name, ".map")))
                  : game.find("vm/qagame.qvm")
                        .and_then([&](const FoundFile& found) { return game.find_beside(found, ".map"); })
                        .and_then([](const FoundFile& found) { return read_file(found); });
        if (map) vm.symbols = parse_symbols(map->text(), module).value_or(Symbols{});
    }
    return std::make_unique<QvmModule>(module, std::move(vm), std::move(handler));
}

}  // namespace urtext::quake3

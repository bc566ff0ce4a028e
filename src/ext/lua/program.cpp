#include "program.hpp"

#include "bindings/parameters.hpp"
#include "ecs/runtime/holder_types.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <cstdio>

namespace takt::detail::scripting {
namespace {

/// Each runs the whole top level, and holds its tables.
constexpr std::size_t most_interpreters = 8;

void write_line(std::string_view line, std::FILE* to) {
    static_cast<void>(std::fwrite(line.data(), 1, line.size(), to));
    static_cast<void>(std::fputc('\n', to));
}

/// Without a first line such as "#!/usr/bin/lua", which Lua skips in a file. The other lines keep their numbers.
result<std::string> text_of_script(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with(LUA_SIGNATURE)) return error{file, {}, "is compiled Lua; a script must be text"};
    result<std::string> text = decode_text(bytes, file);
    if (!text) return text;
    if (text->starts_with('#')) text->erase(0, text->find_first_of("\r\n"));
    if (text->starts_with('\x1B'))
        return error{file, {}, "starts with an escape character, as a terminal's colour code does; remove it"};
    return text;
}

} // namespace

result<std::shared_ptr<program>> program::make(std::string_view source, std::string file,
                                               const takt::lua::options& settings, unsigned threads) {
    const result<std::string> text = text_of_script(source, file);
    if (!text) return text.error();
    auto made = std::make_shared<program>();
    made->file_ = std::move(file);
    made->settings_ = settings;
    do {
        interpreter& added = *made->interpreters_.emplace_back(std::make_unique<interpreter>(settings.limits));
        const result<> loaded = added.load_script(*text);
        const report said{added.take_printed(), {}};
        if (made->idle_.empty()) made->deliver(said);
        if (!loaded) return error{made->file_, loaded.error().place, loaded.error().cause};
        made->idle_.push_back(&added);
    } while (made->idle_.size() < std::min({std::size_t{threads}, made->declared().systems.size(), most_interpreters}));
    made->reports_.resize(made->declared().systems.size());
    return made;
}

result<> program::put_systems(app_ref app) {
    result<binding> bound = bind_to_world(app.world(), declared());
    if (!bound) return bound.error();
    bound_ = *std::move(bound);
    for (std::size_t i = 0; i != bound_.systems.size(); ++i) {
        put_system(app, declared().systems[i], bound_.systems[i].access,
                   [self = shared_from_this(), i](const system_context& context) { self->run(i, context); });
    }
    return {};
}

const system_declaration* program::system_taking_tag(std::string_view name) const {
    for (std::size_t i = 0; i != bound_.systems.size(); ++i)
        for (const std::vector<query_term>& terms : bound_.systems[i].access.queries)
            for (const auto [type, kind] : terms)
                if (has_values(kind) && current_type(*bound_.world, *type).life.empty && type->stable_name() == name)
                    return &declared().systems[i];
    return nullptr;
}

void program::run(std::size_t position, const system_context& context) {
    const system_declaration& system = declared().systems[position];
    report& mine = reports_[position];
    {
        std::unique_lock lock(idle_lock_);
        one_is_idle_.wait(lock, [&] { return !idle_.empty(); });
        interpreter* const borrowed = idle_.back();
        idle_.pop_back();
        lock.unlock();
        const scope_guard give_back([&] {
            lock.lock();
            idle_.push_back(borrowed);
            one_is_idle_.notify_one();
        });

        const result<> outcome = borrowed->run_system(bound_, position, context);
        for (std::string& line : borrowed->take_printed()) mine.printed.push_back(std::move(line));
        if (!outcome) {
            std::string cause = outcome.error().cause;
            // A broken precondition names the system, as the place does.
            if (const std::string named = "in system '" + system.name + "': "; cause.starts_with(named))
                cause.erase(0, named.size());
            mine.errors.push_back({file_, place_in_system(outcome.error().place, system), std::move(cause)});
        }
    }
    // No tick need follow a start-up system, and it runs on the thread that steps.
    if (system.when == phase::start) deliver(std::exchange(mine, {}));
}

void program::deliver_reports() {
    for (report& each : reports_)
        if (!each.printed.empty() || !each.errors.empty()) deliver(std::exchange(each, {}));
}

void program::deliver(const report& finished) const {
    for (const std::string& line : finished.printed)
        settings_.on_print ? settings_.on_print(line) : write_line(line, stdout);
    for (const error& fault : finished.errors)
        settings_.on_error ? settings_.on_error(fault) : write_line(fault.message(), stderr);
}

} // namespace takt::detail::scripting

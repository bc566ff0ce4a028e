#include "app/app_view.hpp"
#include "installation.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/ext/lua/script.hpp>

#include <algorithm>
#include <deque>

namespace takt::detail::scripting {

class script_state {
public:
    app_ref app;
    takt::lua::options settings;
    std::shared_ptr<program> running = nullptr;
    declarations declared = {}; ///< The systems of `running`, and every type that the script has ever defined.
};

namespace {

constexpr std::size_t largest_script = std::size_t{4} << 20;

/// All the scripts of an app.
class script_host final : public app_listener {
public:
    static script_host& of(const app_ref& app) { return app_view(app).listener<script_host>(); }

    // By index and with a copy, since a handler may add or load a script.
    void after_tick() override {
        for (std::size_t i = 0; i != scripts.size(); ++i) // NOLINT(modernize-loop-convert)
            if (const std::shared_ptr<program> running = scripts[i].running) running->deliver_reports();
    }

    std::deque<script_state> scripts;
};

void require_between_ticks(const app_ref& app) {
    require(app_view(app).idle(), "a script is loaded between ticks, and not from a system or an effect's handler");
}

/// A system of another script would break a precondition in its next run.
result<> check_tags(const script_state& self, const declarations& next) {
    for (const script_state& other : script_host::of(self.app).scripts) {
        if (&other == &self || !other.running) continue;
        for (std::size_t i = 0; i != next.types.size(); ++i) {
            const type_definition& type = next.types[i];
            if (type.fields.empty()) continue;
            if (const system_declaration* const system = other.running->system_taking_tag(type.name))
                return error{{},
                             place_of_line(next.type_lines[i]),
                             "'" + type.name + "' cannot gain fields while the system '" + system->name +
                                 "' of another script takes it as a tag: there, write 'with " + type.name + "'"};
        }
    }
    return {};
}

} // namespace
} // namespace takt::detail::scripting

namespace takt::lua {

using namespace detail::scripting;

script::script(app_ref app, options settings)
    : state_(&script_host::of(app).scripts.emplace_back(script_state{app, std::move(settings)})) {}

result<> script::load(std::string_view path) {
    const result<std::string> source = detail::read_file(path, largest_script);
    return source ? load_text(*source, path) : source.error();
}

result<> script::load_text(std::string_view source, std::string_view name) {
    script_state& self = *state_;
    require_between_ticks(self.app);
    if (source.size() > largest_script) return error{std::string(name), {}, detail::too_large(largest_script)};
    const auto next = program::make(source, std::string(name), self.settings, self.app.thread_count());
    if (!next) return next.error();
    result<> installed = check_tags(self, (*next)->declared());
    if (installed) installed = install_program(self.app, **next, self.declared);
    if (!installed) return error{std::string(name), installed.error().place, installed.error().cause};

    self.running = *next;
    self.declared.systems = self.running->declared().systems;
    for (const type_definition& type : self.running->declared().types)
        if (std::ranges::count(self.declared.types, type.name, &type_definition::name) == 0)
            self.declared.types.push_back({type.name});
    return {};
}

void script::unload() {
    require_between_ticks(state_->app);
    for (const system_declaration& system : std::exchange(state_->declared.systems, {}))
        state_->app.remove_system(system.name);
    state_->running = nullptr;
}

} // namespace takt::lua

#include "dynamic_system.hpp"
#include "inbox_view.hpp"

// Each member finds the declared use, and then does what the C++ parameter of that use would.
namespace takt {
namespace detail {
namespace {

const char* words_for(use_kind kind) noexcept {
    constexpr const char* words[] = {"reads the component", "writes the component", "reads the resource",
                                     "writes the resource", "has a local of type",  "sends the event",
                                     "receives the event",  "hears of removals of", "reads the input"};
    return words[static_cast<int>(kind)];
}

const bound_use& declared_use(const dynamic_system& system, use_kind kind, const type_info& type,
                              std::optional<std::string_view> name = {}) {
    system.require_running();
    const bound_use* const found = system.find(kind, type, name);
    if (found == nullptr)
        fail(std::string("undeclared access: declare that the system ") + words_for(kind) + " '" + type.display_name() +
             (name && !name->empty() ? "' named '" + std::string(*name) : "") + "'");
    return *found;
}

void* for_writing(const dynamic_system& system, const bound_use& use) {
    check_write(system.world, *use.declared.type);
    use.slot->mark_dirty();
    return use.slot->value;
}

const_list players_in(const bound_use& use) noexcept {
    return {static_cast<const resource_slot*>(use.slot)->type, use.slot->value};
}

} // namespace
} // namespace detail

bool system_context::allows(use_kind kind, const type_info& type) const { return system_->find(kind, type) != nullptr; }

const dynamic_query& system_context::query(std::size_t position) const {
    if (position >= system_->queries.size())
        detail::fail("undeclared access: there is no query at position " + std::to_string(position) +
                     ", as the system declares " + std::to_string(system_->queries.size()));
    return system_->queries[position];
}

const void* system_context::get(entity e, const type_info& component) const {
    const detail::column& values = *detail::declared_use(*system_, use_kind::read, component).values;
    detail::check_read(values, component);
    return system_->world.alive(e) && detail::holds(values, e.index()) ? values.at(e.index()) : nullptr;
}

void* system_context::edit(entity e, const type_info& component) const {
    detail::column& values = *detail::declared_use(*system_, use_kind::write, component).values;
    detail::check_write(system_->world, component);
    if (!system_->world.alive(e) || !detail::holds(values, e.index())) return nullptr;
    return values.tag ? values.at(e.index()) : values.edit(e.index());
}

bool system_context::has(entity e, const type_info& component) const {
    system_->require_running();
    return system_->world.alive(e) && detail::holds(*detail::find_table(system_->world, component), e.index());
}

const void* system_context::resource(const type_info& type) const {
    return detail::declared_use(*system_, use_kind::read_resource, type).slot->value;
}

void* system_context::edit_resource(const type_info& type) const {
    return detail::for_writing(*system_, detail::declared_use(*system_, use_kind::write_resource, type));
}

void* system_context::local(const type_info& type, std::string_view name) const {
    return detail::for_writing(*system_, detail::declared_use(*system_, use_kind::local, type, name));
}

void system_context::send(value_view event) const {
    detail::require(event.type != nullptr && event.value != nullptr, "an event needs a type and a value");
    const detail::bound_use& use = detail::declared_use(*system_, use_kind::send, *event.type);
    std::byte* const at = use.sent->append(event.type->size);
    detail::scope_guard retract{[at, to = detail::this_thread.hot] { to->cursor = at; }};
    detail::copy_construct(*use.declared.type, at, event.value);
    retract.dismiss();
}

event_list system_context::events(const type_info& type) const {
    const detail::inbox_view unseen(*detail::declared_use(*system_, use_kind::receive, type).slot);
    return {unseen.items().first, unseen.items().count, type.size, unseen.missed()};
}

std::span<const entity> system_context::removed(const type_info& component) const {
    const detail::value_slot& slot = *detail::declared_use(*system_, use_kind::removed, component).slot;
    return static_cast<const detail::inbox<entity>*>(slot.value)->items;
}

const void* system_context::input(const type_info& type, std::size_t player) const {
    const detail::bound_use& use = detail::declared_use(*system_, use_kind::input, type);
    const detail::const_block all = detail::players_in(use).elements().block();
    return player < all.count ? all[player].address : use.no_input->value;
}

std::size_t system_context::players(const type_info& type) const {
    return detail::players_in(detail::declared_use(*system_, use_kind::input, type)).size();
}

dynamic_commands system_context::commands() const {
    detail::require(system_->recorded != nullptr, "undeclared access: declare that the system takes commands");
    return dynamic_commands(takt::commands(*system_->recorded));
}

takt::entities system_context::entities() const {
    system_->require_running();
    return takt::entities(system_->world);
}

random_source system_context::random() const {
    system_->require_running();
    return random_source(detail::rng_for_tick(system_->app, system_->stream));
}

const takt::clock& system_context::clock() const { return system_->app.clock; }

} // namespace takt

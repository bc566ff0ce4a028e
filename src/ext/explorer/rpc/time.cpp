#include "methods.hpp"

#include "inspect/time/blame.hpp"
#include "inspect/time/series.hpp"

namespace takt::detail::explore {
namespace {

using inspector::comparison;

constexpr std::string_view resources_group = "(resources)";

json show_status(const call& asked) { return status_of(asked.app); }

json pause_app(const call& asked) {
    asked.app.pause();
    return status_of(asked.app);
}

json resume_app(const call& asked) {
    asked.app.app.loop().resume();
    return status_of(asked.app);
}

json step_app(const call& asked) {
    asked.app.step(static_cast<std::uint32_t>(asked.count("ticks", 1, 1, 600)));
    return status_of(asked.app);
}

json seek_tick(const call& asked) {
    accepted(asked.app.subject.seek(asked.whole("tick")));
    asked.app.last_listing.reset();
    return pause_app(asked);
}

/// Unless `afresh`, the last comparison serves again while nothing has happened.
const service::compared& compare_ticks(const call& asked, bool afresh) {
    service& app = asked.app;
    const inspector::history& past = app.subject.past;
    const std::uint64_t to = asked.has("to") ? asked.whole("to") : app.app.clock().tick();
    const std::uint64_t from = asked.has("from") ? asked.whole("from") : past.has(to - 1) ? to - 1 : to;
    std::optional<service::compared>& last = app.last_comparison;
    if (afresh || !last || last->from != from || last->to != to || last->revision != app.subject.revision()) {
        snapshot later = accepted(app.subject.state_at(to));
        last.emplace(service::compared{from,
                                       to,
                                       app.subject.revision(),
                                       {app.app.world(), accepted(app.subject.state_at(from)), std::move(later)}});
    }
    return *last;
}

const char* kind_word(const comparison::group& of) noexcept {
    return std::array{"spawned", "destroyed", "component"}[static_cast<std::size_t>(of.kind)];
}

std::string group_name(const comparison::group& of) {
    return of.kind == comparison::group_kind::component ? of.title : '(' + std::string(kind_word(of)) + ')';
}

json count_changes(const call& asked) {
    const auto& [from, to, revision, changes] = compare_ticks(asked, true);
    json groups = json::array();
    if (!changes.resources.empty())
        groups.push_back({{"group", resources_group}, {"kind", "resources"}, {"total", changes.resources.size()}});
    for (const comparison::group& each : changes.groups)
        groups.push_back({{"group", group_name(each)}, {"kind", kind_word(each)}, {"total", each.size()}});
    return {{"from", from}, {"to", to}, {"groups", std::move(groups)}};
}

json fields_json(const std::vector<inspector::field_change>& changes) {
    json fields = json::array();
    for (const auto& [path, before, after] : changes)
        fields.push_back({{"path", path}, {"before", or_null(before)}, {"after", or_null(after)}});
    return fields;
}

json list_changes(const call& asked) {
    const std::string_view wanted = asked.text("group");
    const inspector::list_window window = asked.window();
    const auto& [from, to, revision, changes] = compare_ticks(asked, false);
    std::size_t total = 0;
    json rows = json::array();
    if (wanted == resources_group && !asked.has("entity")) {
        total = changes.resources.size();
        for (std::size_t i = window.begin(total); i != window.end(total); ++i)
            rows.push_back({{"entity", nullptr},
                            {"name", changes.resources[i].name},
                            {"fields", fields_json(changes.resources[i].fields)}});
    } else if (const auto group = std::ranges::find(changes.groups, wanted, group_name);
               group != changes.groups.end()) {
        const std::optional<std::size_t> first =
            asked.has("entity") ? changes.position_of(*group, asked.handle("entity")) : 0;
        total = !asked.has("entity") ? group->size() : first ? 1 : 0;
        for (std::size_t i = window.begin(total); i != window.end(total); ++i) {
            const entity e = changes.entity_at(*group, first.value_or(0) + i);
            rows.emplace_back(entity_row(e, changes.name_of(e)))["fields"] = fields_json(changes.fields_of(*group, e));
        }
    }
    return {{"from", from}, {"to", to}, {"total", total}, {"offset", window.begin(total)}, {"rows", std::move(rows)}};
}

json show_series(const call& asked) {
    json values = json::array();
    for (const std::optional<double>& each : accepted(inspector::series_of(asked.app.subject, asked.past_place())))
        values.push_back(or_null(each));
    return {{"first", asked.app.subject.past.first()}, {"values", std::move(values)}};
}

json show_blame(const call& asked) {
    const auto tick = asked.has("tick") ? std::optional(asked.whole("tick")) : std::nullopt;
    const inspector::blame found = accepted(inspector::find_writers(asked.app.subject, asked.past_place(), tick));
    json writers = json::array();
    for (const auto& [by, system, before, after] : found.writers)
        writers.push_back({{"by", std::array{"system", "commands", "app", "outside"}[static_cast<std::size_t>(by)]},
                           {"system", system.empty() ? json() : json(system)},
                           {"before", or_null(before)},
                           {"after", or_null(after)}});
    return {{"tick", or_null(found.tick)}, {"reproduced", found.reproduced}, {"writers", std::move(writers)}};
}

} // namespace

json status_of(service& app) {
    const inspector::history& past = app.subject.past;
    const std::string reason = app.read_only_reason();
    return {{"protocol", 1},
            {"run", app.run},
            {"title", app.options.title},
            {"tick", app.app.clock().tick()},
            {"tick_rate", app.app.clock().rate()},
            {"paused", app.app.loop().paused()},
            {"entities", app.app.world().size()},
            {"threads", app.app.thread_count()},
            {"modes", app_view(app.app).modes()},
            {"read_only", reason.empty() ? json() : json(reason)},
            {"history", past.empty() ? json() : json{{"first", past.first()}, {"last", past.last()}}},
            {"no_history", past.empty() ? json(past.obstacle()) : json()},
            {"in_match", app.subject.network.has_client},
            {"revision", app.subject.revision()}};
}

std::span<const method> time_methods() noexcept {
    using enum method::access;
    static constexpr method all[] = {
        {"status", "", looks, show_status},
        {"pause", "", controls, pause_app},
        {"resume", "", controls, resume_app},
        {"step", "ticks", controls, step_app},
        {"seek", "tick", controls, seek_tick},
        {"changes", "from to", looks, count_changes},
        {"changed", "from to group entity offset limit", looks, list_changes},
        {"series", "entity path", looks, show_series},
        {"blame", "entity path tick", controls, show_blame},
    };
    return all;
}

} // namespace takt::detail::explore

#include "blame.hpp"

#include "inspect/labels.hpp"

namespace takt::detail::inspector {
namespace {

/// Stands for a value of any size at one moment.
struct sighting {
    std::optional<std::string> text;
    std::uint64_t hash = 0;

    sighting(const place& where, const void* root) {
        static_cast<void>(where.read(root, [&](const_value part) {
            text = brief_text(part);
            hash = hash_value(*part.type, part.address);
        }));
    }
    bool operator==(const sighting&) const = default;
};

class value_watcher final : public app_listener {
public:
    value_watcher(const takt::world& world, const place& where, const snapshot& start)
        : latest(where, where.root.in(start)), world_(world), where_(where) {}

    void note(writer::kind by, std::string_view system, sighting now) {
        if (now == latest) return;
        writers.push_back({by, std::string(system), latest.text, now.text});
        latest = std::move(now);
    }

    sighting latest;
    std::vector<writer> writers;

private:
    void look(writer::kind by, std::string_view system) {
        if (where_.root.slot != nullptr && external_in(*where_.root.slot) != nullptr)
            world_view(world_).read_externals(external_reading::all);
        note(by, system, {where_, where_.root.in(world_)});
    }
    [[nodiscard]] bool follows_each_system() const noexcept override { return true; }
    void system_ran(std::string_view system, bool after_commands) override {
        look(after_commands ? writer::kind::commands : writer::kind::system, system);
    }
    void level_ended() override { look(writer::kind::app, {}); }
    void tick_ended() override { look(writer::kind::app, {}); }

    const takt::world& world_;
    const place& where_;
};

/// `present` is the state of the app's tick.
result<std::optional<std::uint64_t>> latest_change(const history& past, const place& where, const snapshot& present) {
    const void* const newest = where.root.in(present);
    const sighting now(where, newest);
    for (std::uint64_t tick = present.tick(); tick != past.first(); --tick) {
        const void* const earlier = where.root.in(past.at(tick - 1).state);
        if (earlier != newest && sighting(where, earlier) != now) return std::optional(tick);
    }
    if (result<> found = where.read(newest, [](const_value) {}); !found) return found.error();
    return std::optional<std::uint64_t>();
}

void set_inputs(app_view app, const history::tick_start& of) {
    for (const resource_slot* players : app.inputs()) players->type.sequence->resize(app.edit_inputs(players->type), 0);
    for (const resource_slot& kept : of.inputs) kept.type.life.assign(app.edit_inputs(kept.type), kept.value);
}

} // namespace

result<blame> find_writers(subject& app, const place& where, std::optional<std::uint64_t> tick) {
    if (result<> kept = where.check_state(); !kept) return kept.error();
    const result<snapshot> present = app.state_at(app.app.clock().tick());
    if (!present) return present.error();
    if (!tick) {
        const auto found = latest_change(app.past, where, *present);
        if (!found) return found.error();
        tick = *found;
        if (!tick) return blame{};
    }
    const result<snapshot> end = app.state_at(*tick);
    if (!end) return end.error();
    const history::moment& moment = app.past.at(*tick);
    if (*tick == app.past.first() || !moment.start.state)
        return refusal("tick " + std::to_string(*tick) + " cannot be run again: its start or its inputs are not kept");

    const app_view view(app.app);
    value_watcher watcher(app.app.world(), where, app.past.at(*tick - 1).state);
    watcher.note(writer::kind::outside, {}, {where, where.root.in(moment.start.state)});
    view.rehearse(moment.start.state, [&] { set_inputs(view, moment.start); }, watcher);

    const sighting left(where, where.root.in(moment.as_left));
    const bool reproduced = std::exchange(watcher.latest, left) == left;
    watcher.note(writer::kind::outside, {}, {where, where.root.in(*end)});
    if (watcher.writers.empty())
        if (result<> found = where.read(where.root.in(*end), [](const_value) {}); !found) return found.error();
    return blame{tick, reproduced, std::move(watcher.writers)};
}

} // namespace takt::detail::inspector

#include "schedule.hpp"

#include <algorithm>
#include <unordered_map>

namespace takt::detail {
namespace {

using system_list = std::vector<system_record*>;

// A group has its turn in the stage of its first system.
void find_stage(system_record& system) noexcept {
    if (!system.is_group) return;
    system.is_empty = true;
    for (system_record* member : system.members) {
        find_stage(*member);
        if (member->is_empty) continue;
        system.stage = system.is_empty ? member->stage : std::min(system.stage, member->stage);
        system.is_empty = false;
    }
}

// Puts systems in the order added, except that whatever must precede one is pulled in front of it.
class ordering {
public:
    explicit ordering(const schedule& all) : all_(all) {
        for (const auto& system : all.systems()) {
            for (const std::string& name : system->after)
                if (system_record* earlier = other(*system, name)) constrain(*earlier, *system);
            for (const std::string& name : system->before)
                if (system_record* later = other(*system, name)) constrain(*system, *later);
        }
        for (const auto& system : all.systems())
            for (system_record* group : system->groups)
                if (group->stage == system->stage && !system->is_empty) predecessors_[system.get()].push_back(group);
        for (const auto& system : all.systems())
            if (!system->is_group || system->is_empty) place(*system); // a group is pulled in front of its first member
    }

    [[nodiscard]] const system_list& order() const noexcept { return order_; }
    [[nodiscard]] const system_list& predecessors(const system_record& system) { return predecessors_[&system]; }

private:
    // Null for one that was removed.
    [[nodiscard]] system_record* other(const system_record& system, const std::string& name) const {
        system_record* const found = all_.find(name);
        if (found == nullptr && !all_.ever_had(name))
            fail("system '" + system.name + "' is ordered against '" + name + "', but no system has that name");
        return found;
    }

    void constrain(system_record& first, system_record& second) {
        const std::string wish = "system '" + first.name + "' cannot run before '" + second.name + "': ";
        if (first.when != second.when)
            fail(wish + "start-up, tick and frame systems are ordered only among their like");
        if (first.is_empty || second.is_empty) return;
        for (system_record* member : first.members) constrain(*member, second);
        if (first.stage > second.stage) fail(wish + "it is in a later stage");
        if (first.stage == second.stage) predecessors_[&second].push_back(&first);
    }

    void place(system_record& system) {
        if (placed_[&system]) return;
        if (const auto again = std::find(path_.begin(), path_.end(), &system); again != path_.end()) {
            std::string cycle;
            for (auto at = again; at != path_.end(); ++at) cycle += "'" + (*at)->name + "' after ";
            fail("the order of systems has a cycle: " + cycle + "'" + system.name + "'");
        }
        path_.push_back(&system);
        for (system_record* earlier : predecessors(system)) place(*earlier);
        path_.pop_back();
        placed_[&system] = true;
        order_.push_back(&system);
    }

    const schedule& all_;
    std::unordered_map<const system_record*, system_list> predecessors_;
    std::unordered_map<const system_record*, bool> placed_;
    system_list path_;
    system_list order_;
};

void add_wait(system_record& system, const system_record& on, const std::string& reason) {
    for (system_record::wait& known : system.waits)
        if (known.on == &on) {
            known.reason += "; " + reason;
            return;
        }
    system.waits.push_back({&on, reason});
}

// Each system waits for the last writer of what it touches, and a writer also for the readers since.
void find_conflicts(const system_list& members) {
    struct users {
        const system_record* writer = nullptr;
        std::vector<const system_record*> readers;
    };
    std::unordered_map<const void*, users> by_key;
    for (system_record* system : members)
        for (const system_record::access& use : system->accesses) {
            users& earlier = by_key[use.key];
            if (earlier.writer != nullptr && (!use.writes || earlier.readers.empty()))
                add_wait(*system, *earlier.writer,
                         use.writes ? "both write " + use.what : "reads " + use.what + ", which it writes");
            if (!use.writes) {
                earlier.readers.push_back(system);
                continue;
            }
            for (const system_record* reader : earlier.readers)
                add_wait(*system, *reader, "writes " + use.what + ", which it reads");
            earlier = {system, {}};
        }
}

} // namespace

void schedule::add_to_batch(batch& group, const system_list& members) {
    group.systems = members;
    find_conflicts(members);
    std::unordered_map<const system_record*, task> tasks;
    const system_record* previous = nullptr;
    for (system_record* system : members) {
        const task added = group.graph.add([this, system] { run_(*system); });
        if (system->pinned) group.graph.pin(added);
        bool follows_previous = previous == nullptr;
        for (const system_record::wait& earlier : system->waits) {
            if (const auto in_batch = tasks.find(earlier.on); in_batch != tasks.end())
                group.graph.precede(in_batch->second, added);
            follows_previous = follows_previous || earlier.on == previous;
        }
        group.is_chain = group.is_chain && follows_previous;
        tasks.emplace(system, added);
        previous = system;
    }
}

void schedule::plan() {
    if (planned_) return;
    for (const auto& system : systems_) find_stage(*system);
    ordering ordered(*this);
    for (auto& each : plans_) each.clear();
    for (system_record* system : ordered.order()) {
        std::deque<stage_plan>& of_phase = stages(system->when);
        while (of_phase.size() <= system->stage) of_phase.emplace_back();
        of_phase[system->stage].systems.push_back(system);
        system->waits.clear();
        for (const system_record* earlier : ordered.predecessors(*system))
            add_wait(*system, *earlier,
                     std::ranges::count(system->groups, earlier) != 0 ? "it is in that group" : "ordered after it");
    }
    for (const phase which : {phase::tick, phase::frame})
        for (stage_plan& stage : stages(which)) {
            system_list members;
            const system_record* alone = nullptr;
            for (system_record* system : stage.systems) {
                if (alone != nullptr && (members.empty() || !system->exclusive))
                    add_wait(*system, *alone, "it takes the whole world");
                if (!system->exclusive) {
                    members.push_back(system);
                    continue;
                }
                for (const system_record* earlier : members) add_wait(*system, *earlier, "takes the whole world");
                if (!members.empty()) add_to_batch(stage.batches.emplace_back(), std::exchange(members, {}));
                add_to_batch(stage.batches.emplace_back(), {system});
                alone = system;
            }
            if (!members.empty()) add_to_batch(stage.batches.emplace_back(), members);
        }
    planned_ = true;
}

} // namespace takt::detail

// Finds the kind of a type or name, and the topic of a kind on a channel.

#include "bus_state.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

bool same_parameters(const event_signature& a, const event_signature& b) {
    return a.payload == b.payload ||
           std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                      [](const type_info* x, const type_info* y) { return same_type(*x, *y); });
}

std::string spelling(const event_signature& signature) {
    std::string text;
    for (const type_info* parameter : signature.parameters) {
        if (!text.empty()) text += ", ";
        text += parameter->display_name();
    }
    return "void(" + text + ")";
}

bool is_idle(const event_topic& topic) noexcept {
    return topic.single_handlers.size() == 0 && topic.span_handlers.size() == 0 && topic.users == 0 && !topic.listed &&
           !topic.in_round;
}

// Channels come and go with entities. Pruning each time their number doubles keeps the cost per channel constant.
void prune(bus_state& state) {
    for (auto entry = state.channel_topics.begin(); entry != state.channel_topics.end();) {
        const auto here = entry++;
        if (!is_idle(*here->second)) continue;
        topic_map::node_type& spare = here->first.kind->spare.emplace_back();
        spare = state.channel_topics.extract(here);
    }
    state.prune_at = std::max(bus_state::first_prune, state.channel_topics.size() * 2);
}

} // namespace

event_topic* bus_state::find_topic(const topic_key& key) const {
    if (key.key_kind == nullptr) return key.kind->root;
    const auto found = channel_topics.find(key);
    return found != channel_topics.end() ? found->second : nullptr;
}

event_topic& bus_state::topic(const topic_key& key) {
    if (event_topic* found = find_topic(key)) return *found;
    event_kind& kind = *key.kind;
    if (key.key_kind == nullptr) return *(kind.root = &topics.emplace_back(*kind.signature.payload));

    if (!kind.on_channels) channel_kinds.push_back(&kind);
    kind.on_channels = true;
    if (channel_topics.size() >= prune_at) prune(*this);
    if (kind.spare.empty())
        return *channel_topics.emplace(key, &topics.emplace_back(*kind.signature.payload)).first->second;
    topic_map::node_type reused = std::move(kind.spare.back());
    kind.spare.pop_back();
    reused.key() = key;
    return *channel_topics.insert(std::move(reused)).position->second;
}

event_kind& bus_state::intern(const type_info& type) {
    auto& known = kinds_by_type;
    if (const auto found = known.find(&type); found != known.end()) return *found->second;
    // A described type has an info of its own in each shared library.
    const auto twin =
        std::find_if(known.begin(), known.end(), [&](const auto& other) { return same_type(*other.first, type); });
    event_kind* kind = twin != known.end() ? twin->second : &kinds.emplace_back(event_signature{&type, {}});
    known.emplace(&type, kind);
    return *kind;
}

event_kind& bus_core::intern(std::string_view name, const event_signature& signature, std::source_location where) {
    std::unique_lock lock(state_->mutex);
    auto found = state_->kinds_by_name.find(name);
    if (found == state_->kinds_by_name.end())
        found = state_->kinds_by_name.emplace(name, &state_->kinds.emplace_back(signature)).first;
    event_kind& kind = *found->second;
    lock.unlock();
    if (!same_parameters(kind.signature, signature))
        fail("the event '" + std::string(name) + "' has the signature " + spelling(kind.signature) +
                 ", so it cannot be used as " + spelling(signature),
             where);
    return kind;
}

bool bus_core::accepts(std::string_view name, const event_signature& signature) const {
    const std::lock_guard lock(state_->mutex);
    const auto found = state_->kinds_by_name.find(name);
    return found == state_->kinds_by_name.end() || same_parameters(found->second->signature, signature);
}

const bus_core::known_type& bus_core::learn(const type_info& type) {
    const auto place = [](std::vector<known_type>& table, const known_type& entry) -> known_type& {
        std::size_t at = hash(*entry.type);
        while (table[at % table.size()].type != nullptr) ++at;
        return table[at % table.size()] = entry;
    };
    const std::lock_guard lock(state_->mutex);
    event_kind& kind = state_->intern(type);
    if (state_->type_count * 4 >= state_->types.size()) {
        std::vector<known_type> larger(state_->types.size() * 2);
        for (const known_type& entry : state_->types)
            if (entry.type != nullptr) place(larger, entry);
        state_->types = std::move(larger);
        types_ = state_->types.data();
        type_mask_ = state_->types.size() - 1;
    }
    ++state_->type_count;
    return place(state_->types, {&type, &kind});
}

slot_list& bus_core::handlers(event_kind& kind, channel_key channel, bool of_spans) {
    event_topic& topic = state_->topic({&kind, key_kind(channel), channel.bits});
    return of_spans ? topic.span_handlers : topic.single_handlers;
}

void bus_core::unsubscribe_all(channel_key channel) {
    event_kind* const key = key_kind(channel);
    bus_state& state = *state_;
    const bus_pin pin(state);
    // The destructor of a closure may add kinds.
    for (std::size_t i = 0; i < state.channel_kinds.size(); ++i) { // NOLINT(modernize-loop-convert)
        event_topic* topic = state.find_topic({state.channel_kinds[i], key, channel.bits});
        if (topic == nullptr) continue;
        ++topic->users;
        topic->single_handlers.disconnect_all();
        topic->span_handlers.disconnect_all();
        --topic->users;
    }
}

bus_core::bus_core() : state_(new bus_state), types_(state_->types.data()), type_mask_(state_->types.size() - 1) {}

bus_core::~bus_core() {
    const bus_pin pin(*state_);
    --state_->references;
    state_->closed = true;
    // The destructor of a closure may add topics.
    for (std::size_t i = 0; i < state_->topics.size(); ++i) { // NOLINT(modernize-loop-convert)
        state_->topics[i].single_handlers.disconnect_all();
        state_->topics[i].span_handlers.disconnect_all();
    }
    flush_writers();
}

} // namespace takt::detail

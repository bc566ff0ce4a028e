#include "mod.hpp"

#include "session.hpp"

#include <takt/ecs/runtime_type.hpp>
#include <takt/state/save.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace swarm {
namespace {

constexpr std::uint64_t one_second = 60, rewound_ticks = 5 * one_second;
/// The player may have rewound ten seconds before the file changes.
constexpr std::size_t kept_seconds = 17;

} // namespace

mod::mod(takt::app_ref app, std::string path, std::function<void(const std::string&)> tell)
    : app_(app), path_(std::move(path)), tell_(std::move(tell)), seconds_(kept_seconds) {}

#ifdef SWARM_HAS_LUA
mod::~mod() {
    if (script_) script_->unload();
}

takt::result<> mod::run(const std::string& source) {
    const auto keep_first = [this](const takt::error& fault) { fault_ = fault_.value_or(fault); };
    if (!script_) script_.emplace(app_, takt::lua::options{.on_error = keep_first});
    return script_->load_text(source, path_);
}
#else
mod::~mod() = default;

takt::result<> mod::run(const std::string&) { return takt::error{{}, "--script", "needs a build with takt::lua"}; }
#endif

takt::result<std::string> mod::read() const {
    const std::filesystem::path file(std::u8string(path_.begin(), path_.end()));
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    if (failure) return takt::error{path_, {}, "cannot be read as a file: " + failure.message()};
    // One byte past the limit is enough for the script to be refused.
    std::string text(static_cast<std::size_t>(std::min<std::uintmax_t>(size, (4 << 20) + 1)), '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)))
        return takt::error{path_, {}, "cannot be read"};
    return text;
}

takt::result<> mod::load() {
    // No system's parameters name these, so the world meets them only once the ship has fired.
    for (const takt::type_info* type : {&takt::type_of<shot>(), &takt::type_of<nova>()})
        if (takt::result<> declared = takt::declare_type(app_.world(), *type); !declared) return declared;
    const takt::result<std::string> text = read();
    if (!text) return text.error();
    seen_ = handled_ = source_ = *text;
    return run(source_);
}

void mod::look() {
    const takt::result<std::string> text = read();
    const std::string found = text ? *text : text.error().message();
    if (std::exchange(seen_, found) != found || std::exchange(handled_, found) == found) return;
    if (const takt::result<> changed = text ? change_rule(*text) : text.error(); !changed)
        tell_(changed.error().message() + "\nthe old rule goes on");
}

void mod::forget_past() {
    seconds_.clear();
    inputs_.clear();
    way_back_.reset();
    replay_end_ = 0;
    first_input_ = next_tick_ = now();
}

std::uint64_t mod::ticks_to_replay() const {
    return now() == next_tick_ ? replay_end_ - std::min(replay_end_, now()) : 0;
}

// From the last snapshot before that tick, under the rule that was played.
void mod::go_back() {
    if (seconds_.size() == 0 || now() < seconds_.oldest().tick() || now() > first_input_ + inputs_.size()) return;
    const std::uint64_t present = now() + ticks_to_replay();
    const std::uint64_t target = std::max(present - std::min(present, rewound_ticks), seconds_.oldest().tick());
    const takt::snapshot near = seconds_.at(target / one_second * one_second);
    app_.restore(near ? near : seconds_.oldest());
    while (now() < target) {
        app_.set_input(inputs_[static_cast<std::size_t>(now() - first_input_)]);
        app_.step();
    }
    fault_.reset();
}

void mod::start_replay(std::uint64_t until) {
    seconds_.clear();
    next_tick_ = now();
    replay_end_ = until;
    ++rewinds_;
}

takt::result<> mod::change_rule(const std::string& source) {
    const takt::snapshot before = app_.snapshot();
    const std::uint64_t present = now() + ticks_to_replay();
    // A rule that is still being tried is not one to come back to.
    const bool is_trying = way_back_ && ticks_to_replay() != 0;
    go_back();
    takt::result<std::string> saved = is_trying ? way_back_->save : takt::save_bytes(app_, schema());
    if (takt::result<> loaded = saved ? run(source) : saved.error(); !loaded) {
        app_.restore(before);
        return loaded;
    }
    way_back_ = way_back{is_trying ? way_back_->source : source_, *std::move(saved), app_.snapshot()};
    source_ = source;
    start_replay(present);
    tell_(path_ + " changed: playing ticks " + std::to_string(now()) + " to " + std::to_string(present) + " again");
    return {};
}

takt::result<> mod::bring_old_rule_back() {
    const way_back old = *std::exchange(way_back_, std::nullopt);
    app_.restore(old.resumed);
    if (takt::result<> loaded = run(old.source); !loaded) return loaded;
    source_ = old.source;
    start_replay(replay_end_);
    return takt::load_bytes(app_, old.save, schema());
}

controls mod::begin_tick(controls wanted) {
    if (now() < first_input_ || now() > first_input_ + inputs_.size()) forget_past();
    if (ticks_to_replay() == 0) {
        way_back_.reset();
        replay_end_ = 0;
        inputs_.resize(static_cast<std::size_t>(now() - first_input_));
        inputs_.push_back(wanted);
        for (; inputs_.size() > (kept_seconds + 1) * one_second; ++first_input_) inputs_.pop_front();
    }
    if (seconds_.size() == 0 || now() % one_second == 0 || now() < seconds_.oldest().tick()) seconds_.record(app_);
    next_tick_ = now() + 1;
    return inputs_[static_cast<std::size_t>(now() - first_input_)];
}

takt::result<> mod::end_tick() {
    if (!fault_) return {};
    const takt::error fault = *std::exchange(fault_, std::nullopt);
    if (!way_back_) return fault;
    tell_(fault.message() + "\nback to the old rule");
    return bring_old_rule_back();
}

} // namespace swarm

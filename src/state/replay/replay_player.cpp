#include "replay_file.hpp"
#include "state/codec/input_codec.hpp"
#include "state/codec/value_codec.hpp"
#include "state/load/load.hpp"

#include "app/app_view.hpp"
#include <takt/app/check_floats.hpp>
#include <takt/base/detail/bytes.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>

#include <algorithm>

namespace takt {
namespace detail {

class playback {
public:
    result<> start(app_ref app, save_schema schema) {
        const std::span<const resource_slot* const> read_inputs = app_view(app).inputs();
        app_.reset();
        inputs_.clear();
        for (const replay_content::input_type& recorded : content.input_types) {
            const auto read = std::find_if(read_inputs.begin(), read_inputs.end(), [&](const resource_slot* players) {
                return players->type.sequence->element().stable_name() == recorded.name;
            });
            const std::string input = "the recorded input '" + std::string(recorded.name) + "'";
            if (read == read_inputs.end()) return error{path, {}, "no system of this app reads " + input};
            const type_info& players = (*read)->type;
            if (!codec_obstacle(players.sequence->element()).empty() ||
                input_codec(players).layout() != recorded.layout)
                return error{path, {}, input + " had other fields than it has now"};
            inputs_.push_back({input_codec(players), {}});
        }
        schema_ = std::move(schema);
        next_ = 0;
        position = 0;
        first_difference.reset();
        result<> loaded = prepare(app);
        if (loaded || first_difference) app_.emplace(app);
        app_view(app).attach(app_alive_);
        app_alive_.name = app_ && content.ticks != 0 ? "a replay" : nullptr;
        return loaded;
    }

    result<> step() {
        require(app_.has_value(), "a replay plays only after start has succeeded");
        require(app_alive_.attached(), "a replay plays only while its app is alive");
        if (position == content.ticks) return {};
        if (result<> ready = prepare(*app_); !ready) return ready;
        if (just_loaded_) {
            const world_view state(app_->world());
            if (const result<> whole = saves::check_resources(state, state, saves::state_origin::running); !whole)
                return error{path, "tick " + std::to_string(last_equal_), "the recorded state " + whole.error().cause};
            just_loaded_ = false;
        }
        if (result<> set = set_inputs(); !set) return set;
        ++next_;
        ++position;
        const std::optional<std::uint64_t> recorded = take_hash();
        app_->step(1);
        if (position == content.ticks) app_alive_.name = nullptr;
        if (recorded)
            if (result<> same = verify(*app_, *recorded); !same) return same;
        return position == content.ticks ? prepare(*app_) : result<>{};
    }

    std::string bytes;
    std::string path;
    replay_content content;
    std::uint64_t position = 0;
    std::optional<replay_difference> first_difference;

private:
    struct input_target {
        input_codec codec;
        std::string_view values;
    };

    [[nodiscard]] error fault_at(std::string_view part, std::string cause) const {
        return {path, "byte " + std::to_string(part.data() - bytes.data()), std::move(cause)};
    }

    std::optional<std::uint64_t> take_hash() noexcept {
        if (next_ == content.steps.size() || content.steps[next_].kind != replay_record::hash) return std::nullopt;
        return byte_reader(content.steps[next_++].payload).fixed(8);
    }

    // Takes in the states and inputs before the next tick.
    result<> prepare(app_ref app) {
        while (next_ != content.steps.size() && content.steps[next_].kind != replay_record::tick) {
            byte_reader in(content.steps[next_].payload);
            if (content.steps[next_].kind == replay_record::input) {
                input_target& target = inputs_[static_cast<std::size_t>(in.leb128())];
                target.values = in.rest();
                ++next_;
                continue;
            }
            const std::uint64_t recorded = in.fixed(8);
            if (const result<> loaded =
                    saves::load_state(app.world(), in.rest(), schema_.rules(), saves::purpose::replay);
                !loaded)
                return fault_at(in.rest(), "the recorded state cannot be loaded: " + loaded.error().message());
            ++next_;
            just_loaded_ = true;
            last_equal_ = app.clock().tick();
            if (result<> same = verify(app, recorded); !same) return same;
        }
        return {};
    }

    // All of them, in every tick: the caller's own `set_input` must not leak into a replay.
    result<> set_inputs() {
        const app_view app(*app_);
        for (const resource_slot* players : app.inputs())
            players->type.sequence->resize(app.edit_inputs(players->type), 0);
        for (const auto& [codec, values] : inputs_) {
            void* players = app.edit_inputs(codec.vector_type());
            byte_reader in(values);
            for (std::size_t i = 0; !in.rest().empty(); ++i) {
                const std::string_view value = in.take(in.leb128());
                codec.vector_type().sequence->resize(players, i + 1);
                if (!codec.decode(value, codec.element(players, i)))
                    return fault_at(value, "an input is not a valid '" + codec.type().display_name() + "'");
            }
        }
        return {};
    }

    result<> verify(const app_ref& app, std::uint64_t recorded) {
        const replay_difference found{app.clock().tick(), last_equal_, recorded, hash(app)};
        if (found.actual_hash == recorded) {
            last_equal_ = found.tick;
            return {};
        }
        if (!first_difference) first_difference = found;
        std::string cause = "the state differs from the recorded one";
        cause += found.tick == last_equal_ ? " as soon as it is loaded: the app has other systems or types"
                                           : "; they were equal at tick " + std::to_string(last_equal_);
        if (const unsigned floats = app_view(app).float_faults(); (floats | content.float_faults) != 0)
            cause += "; it was recorded with " + name_float_faults(content.float_faults) + " and is played with " +
                     name_float_faults(floats);
        return error{path, "tick " + std::to_string(found.tick), std::move(cause)};
    }

    std::optional<app_ref> app_;
    app_driver app_alive_{nullptr};
    save_schema schema_;
    std::vector<input_target> inputs_;
    std::size_t next_ = 0;
    std::uint64_t last_equal_ = 0;
    bool just_loaded_ = false;
};

} // namespace detail

result<replay_player> replay_player::parse(std::string bytes, std::string_view path) {
    auto made = std::make_unique<detail::playback>();
    made->bytes = std::move(bytes);
    made->path = path;
    result<detail::replay_content> content = detail::read_replay(made->bytes);
    if (!content) return error{made->path, content.error().place, content.error().cause};
    made->content = std::move(*content);
    return replay_player(std::move(made));
}

result<replay_player> replay_player::open(std::string_view path) {
    result<std::string> bytes = detail::read_file(path, detail::replay_size_limit);
    if (!bytes) return bytes.error();
    return parse(std::move(*bytes), path);
}

result<replay_player> replay_player::from_bytes(std::string bytes) { return parse(std::move(bytes), {}); }

replay_player::replay_player(std::unique_ptr<detail::playback> state) noexcept : state_(std::move(state)) {}
replay_player::replay_player(replay_player&& other) noexcept = default;
replay_player& replay_player::operator=(replay_player&& other) noexcept = default;
replay_player::~replay_player() = default;

detail::playback& replay_player::state() const {
    detail::require(state_ != nullptr, "a replay player that was moved from cannot be used");
    return *state_;
}

std::string_view replay_player::note() const { return state().content.note; }
std::uint64_t replay_player::length() const { return state().content.ticks; }
bool replay_player::cut_off() const { return state().content.cut_off; }
replay_outline replay_player::outline() const { return detail::outline_of(state().content); }
std::uint64_t replay_player::position() const { return state().position; }
std::optional<replay_difference> replay_player::first_difference() const { return state().first_difference; }

result<> replay_player::start(app_ref app, save_schema schema) { return state().start(app, std::move(schema)); }

result<> replay_player::step() { return state().step(); }

result<> replay_player::run() {
    result<> played = step();
    while (played && !done()) played = step();
    return played;
}

} // namespace takt

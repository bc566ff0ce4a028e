#include "replay_file.hpp"
#include "state/codec/input_codec.hpp"
#include "state/codec/value_codec.hpp"
#include "state/load/load.hpp"
#include <takt/base/detail/bytes.hpp>

#include "app/app_view.hpp"
#include <takt/app/check_floats.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>

namespace takt {
namespace detail {

// It keeps the hash of each state since the last save. Comparing the app with those before a tick tells whether time
// went on, went back, or the state was changed from outside, whatever did it.
class recording final : app_listener {
public:
    recording(const app_ref& app, std::string_view path, replay_options options)
        : app_(app), view_(app), path_(path), options_(std::move(options)), out_(view_.float_faults(), options_.note) {}
    recording(const recording&) = delete;
    recording& operator=(const recording&) = delete;
    ~recording() override { close(); }

    void start() {
        add_state();
        declare_inputs();
        if (!status) return;
        result<appended_file> file = appended_file::create(path_, out_.pending());
        if (!file) return stop(file.error().cause);
        out_.take();
        file_ = std::move(*file);
        view_.attach(*this);
    }

    void finish() {
        if (attached()) {
            require(!view_.ticking(), "a recording is finished between ticks");
            if (!in_tick_) follow_app();
        }
        close();
    }

    result<> status;

private:
    struct input_source {
        input_codec codec;
        const resource_slot* players;
        std::optional<std::string> written;
    };

    void stop(std::string cause) {
        if (status) status = error{path_, {}, std::move(cause)};
        detach();
        file_.reset();
    }

    void write() {
        if (!file_ || out_.pending().empty()) return;
        if (out_.size() > replay_size_limit) return stop("the recording " + too_large(replay_size_limit));
        if (const result<> written = file_->append(out_.pending()); !written) return stop(written.error().cause);
        out_.take();
    }

    void close() {
        if (hash_is_due_) out_.hash(hashes_.back());
        hash_is_due_ = false;
        if (file_) out_.end();
        write();
        detach();
        file_.reset();
    }

    void add_state() {
        const result<std::string> saved =
            saves::save_state(app_.world(), options_.schema.rules(), saves::purpose::replay);
        if (!saved) return stop("the state cannot be recorded: " + saved.error().message());
        first_tick_ = app_.clock().tick();
        hashes_.assign(1, hash(app_.world()));
        out_.state(hashes_.back(), *saved);
    }

    void follow_app() {
        const std::uint64_t at = app_.clock().tick() - first_tick_; // wraps for an earlier tick
        const bool recorded = at < hashes_.size() && hashes_[static_cast<std::size_t>(at)] == hash(app_.world());
        const std::uint64_t dropped = (in_tick_ ? 1 : 0) + (recorded ? hashes_.size() - 1 - at : 0);
        if (recorded && dropped == 0) return;
        if (std::exchange(hash_is_due_, false)) out_.hash(hashes_.back());
        if (dropped != 0) out_.rewind(dropped);
        in_tick_ = false;
        for (input_source& input : inputs_) input.written.reset();
        if (recorded)
            hashes_.resize(static_cast<std::size_t>(at) + 1);
        else
            add_state();
    }

    void declare_inputs() {
        while (status && inputs_.size() != view_.inputs().size()) {
            const resource_slot* players = view_.inputs()[inputs_.size()];
            const type_info& type = players->type.sequence->element();
            std::string obstacle = codec_obstacle(type);
            if (obstacle.empty() && type.stable_name().empty()) obstacle = missing_name(type);
            if (inputs_.size() == replay_input_types_limit) obstacle = "there are more than 256 types of it";
            if (!obstacle.empty()) return stop("the input cannot be recorded: " + obstacle);
            inputs_.push_back({input_codec(players->type), players, std::nullopt});
            out_.input_type(type.stable_name(), inputs_.back().codec.layout());
        }
    }

    void tick_begins() override {
        follow_app();
        declare_inputs();
        for (std::size_t type = 0; type != inputs_.size(); ++type) {
            auto& [codec, players, written] = inputs_[type];
            values_.clear();
            for (std::size_t i = 0; i != codec.size(players->value); ++i) {
                codec.encode(codec.element(players->value, i), value_);
                put_leb128(values_, value_.size());
                values_ += value_;
            }
            if (written == values_) continue;
            written = values_;
            out_.input(type, values_);
        }
        out_.tick();
        in_tick_ = true;
        hash_is_due_ = false;
        write();
    }

    void tick_ended() override {
        hashes_.push_back(hash(app_.world()));
        in_tick_ = false;
        hash_is_due_ = app_.clock().tick() % options_.hash_period != 0;
        if (!hash_is_due_) out_.hash(hashes_.back());
        write();
    }

    app_ref app_; ///< Alive while this is attached.
    app_view view_;
    std::string path_;
    replay_options options_;
    replay_writer out_;
    std::optional<appended_file> file_;
    std::uint64_t first_tick_ = 0;
    std::vector<std::uint64_t> hashes_;
    bool in_tick_ = false;     ///< A tick is in the file and has not ended: between ticks, that means it threw.
    bool hash_is_due_ = false; ///< The last record is a tick without its hash.
    std::vector<input_source> inputs_;
    std::string values_;
    std::string value_;
};

} // namespace detail

result<replay_recorder> replay_recorder::start(app_ref app, std::string_view path, replay_options options) {
    detail::require(options.hash_period != 0, "the hash period is at least 1");
    detail::require(!detail::app_view(app).ticking(), "a recording is started between ticks");
    auto made = std::make_unique<detail::recording>(app, path, std::move(options));
    made->start();
    if (!made->status) return made->status.error();
    return replay_recorder(std::move(made));
}

replay_recorder::replay_recorder(std::unique_ptr<detail::recording> state) noexcept : state_(std::move(state)) {}
replay_recorder::replay_recorder(replay_recorder&& other) noexcept = default;
replay_recorder& replay_recorder::operator=(replay_recorder&& other) noexcept = default;
replay_recorder::~replay_recorder() = default;

detail::recording& replay_recorder::state() const {
    detail::require(state_ != nullptr, "a recorder that was moved from cannot be used");
    return *state_;
}

result<> replay_recorder::status() const { return state().status; }

result<> replay_recorder::finish() {
    state().finish();
    return status();
}

} // namespace takt

#include "replay_file.hpp"

#include "state/codec/checksum.hpp"
#include <takt/base/detail/bytes.hpp>

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>
#include <takt/base/version.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace takt::detail {
namespace {

constexpr std::string_view replay_magic = "TAKTRPLY";
constexpr std::uint64_t replay_format = 1;
constexpr std::size_t replay_header_size = 12;
constexpr std::size_t empty_record_size = 2 + short_checksum_size;

struct framed_record {
    replay_record kind;
    std::string_view payload;
    std::size_t end;
};

// The checksum is seeded with the record's place, so a record that was moved or repeated fails it too.
std::optional<framed_record> record_at(std::string_view bytes, std::size_t offset) noexcept {
    byte_reader in(bytes.substr(offset));
    const auto kind = static_cast<replay_record>(in.fixed(1));
    const std::string_view payload = in.take(in.leb128());
    const std::size_t end = bytes.size() - in.rest().size();
    const std::uint64_t sum = in.fixed(short_checksum_size);
    if (!in || sum != short_checksum(bytes.substr(offset, end - offset), offset)) return std::nullopt;
    return framed_record{kind, payload, end + short_checksum_size};
}

bool was_closed(std::string_view bytes) noexcept {
    const auto last = record_at(bytes, bytes.size() - empty_record_size);
    return last && last->kind == replay_record::end;
}

class replay_parser {
public:
    /// Empty, or what is wrong with the record.
    std::string take(const framed_record& record) {
        byte_reader in(record.payload);
        if (std::exchange(first_, false) != (record.kind == replay_record::setup))
            return "the setup record must come first, and only once";
        if (content.steps.empty() && record.kind != replay_record::setup && record.kind != replay_record::state)
            return "a record comes before the first state";
        std::string fault = read(record.kind, in);
        if (fault.empty() && (!in || !in.rest().empty())) fault = "a record has the wrong length";
        return fault;
    }

    replay_content content;

private:
    std::string read(replay_record kind, byte_reader& in) {
        const std::string_view payload = in.rest();
        switch (kind) {
        case replay_record::setup: return read_setup(in);
        case replay_record::input_type: return read_input_type(in);
        case replay_record::rewind: return rewind(in.leb128());
        case replay_record::end: content.cut_off = false; return {};
        case replay_record::state:
            in.fixed(8);
            in.take(in.rest().size());
            since_state_ = 0;
            break;
        case replay_record::input:
            if (in.leb128() >= content.input_types.size()) return "an input has a type that was not declared";
            for (std::size_t players = 0; !in.rest().empty(); ++players) {
                if (players == replay_players_limit) return "an input has too many players";
                in.take(in.leb128());
            }
            break;
        case replay_record::tick:
            ++content.ticks;
            ++since_state_;
            break;
        case replay_record::hash:
            if (content.steps.back().kind != replay_record::tick) return "a hash does not follow a tick";
            in.fixed(8);
            break;
        default: return "a record is of an unknown kind";
        }
        content.steps.push_back({kind, payload});
        return {};
    }

    std::string read_setup(byte_reader& in) {
        if (const std::uint64_t version = in.leb128(); version != simulation_version)
            return "it was recorded with simulation version " + std::to_string(version) + ", and this program has " +
                   std::to_string(simulation_version);
        content.float_faults = static_cast<unsigned>(in.leb128());
        content.note = in.take(in.rest().size());
        return {};
    }

    std::string read_input_type(byte_reader& in) {
        const auto layout = static_cast<std::uint32_t>(in.fixed(4));
        const std::string_view name = in.take(in.rest().size());
        if (name.size() > 1024 || valid_utf8_length(name) != name.size())
            return "the name of a type of input is not UTF-8 of at most 1,024 bytes";
        std::vector<replay_content::input_type>& types = content.input_types;
        if (types.size() == replay_input_types_limit) return "it has too many types of input";
        if (std::any_of(types.begin(), types.end(), [&](const auto& known) { return known.name == name; }))
            return "a type of input is declared twice";
        types.push_back({name, layout});
        return {};
    }

    std::string rewind(std::uint64_t ticks) {
        if (ticks > since_state_) return "it rewinds to before the last state";
        since_state_ -= ticks;
        content.ticks -= ticks;
        for (; ticks != 0; content.steps.pop_back())
            if (content.steps.back().kind == replay_record::tick) --ticks;
        while (content.steps.back().kind == replay_record::input) content.steps.pop_back();
        return {};
    }

    bool first_ = true;
    std::uint64_t since_state_ = 0;
};

} // namespace

replay_writer::replay_writer(unsigned float_faults, std::string_view note) : pending_(replay_magic) {
    put_fixed(pending_, replay_format, 4);
    std::string head;
    put_leb128(head, simulation_version);
    put_leb128(head, float_faults);
    add(replay_record::setup, head, note);
}

void replay_writer::add(replay_record kind, std::string_view head, std::string_view rest) {
    const std::size_t start = pending_.size();
    pending_ += static_cast<char>(kind);
    put_leb128(pending_, head.size() + rest.size());
    pending_.append(head).append(rest);
    put_fixed(pending_, short_checksum(pending().substr(start), taken_ + start), short_checksum_size);
}

void replay_writer::input_type(std::string_view name, std::uint32_t layout) {
    std::string head;
    put_fixed(head, layout, 4);
    add(replay_record::input_type, head, name);
}

void replay_writer::state(std::uint64_t hash, std::string_view save) {
    std::string head;
    put_fixed(head, hash, 8);
    add(replay_record::state, head, save);
}

void replay_writer::input(std::size_t type, std::string_view values) {
    std::string head;
    put_leb128(head, type);
    add(replay_record::input, head, values);
}

void replay_writer::hash(std::uint64_t value) {
    std::string head;
    put_fixed(head, value, 8);
    add(replay_record::hash, head);
}

void replay_writer::rewind(std::uint64_t ticks) {
    std::string head;
    put_leb128(head, ticks);
    add(replay_record::rewind, head);
}

void replay_writer::take() noexcept {
    taken_ += pending_.size();
    pending_.clear();
}

result<replay_content> read_replay(std::string_view bytes) {
    const auto at = [](std::size_t offset, std::string cause) {
        return error{{}, "byte " + std::to_string(offset), std::move(cause)};
    };
    if (bytes.empty()) return error{{}, {}, "is empty"};
    if (bytes.size() > replay_size_limit) return error{{}, {}, too_large(replay_size_limit)};
    if (!bytes.starts_with(replay_magic) || bytes.size() < replay_header_size)
        return error{{}, {}, "is not a Takt replay"};
    if (const std::uint64_t format = byte_reader(bytes.substr(replay_magic.size())).fixed(4); format != replay_format)
        return at(replay_magic.size(), "it has format version " + std::to_string(format) +
                                           ", and this program reads version " + std::to_string(replay_format));
    replay_parser parser;
    for (std::size_t offset = replay_header_size; offset != bytes.size();) {
        if (!parser.content.cut_off) return at(offset, "there is more after the end of the replay");
        const std::optional<framed_record> record = record_at(bytes, offset);
        // A crash leaves half a record, and a power cut may leave anything. Neither leaves the closing record.
        if (!record && !was_closed(bytes)) break;
        if (!record) return at(offset, "a record is damaged: its checksum does not match");
        if (std::string fault = parser.take(*record); !fault.empty()) return at(offset, std::move(fault));
        offset = record->end;
    }
    if (parser.content.steps.empty()) return error{{}, {}, "is cut off before the end of its first state"};
    return std::move(parser.content);
}

} // namespace takt::detail

#include "save_file.hpp"
#include "state/codec/checksum.hpp"
#include "state/codec/page_encoder.hpp"

#include <takt/base/version.hpp>

#include <algorithm>

namespace takt::detail::saves {
namespace {

bool is_fit_name(std::string_view name) {
    std::string bytes;
    put_text(bytes, name);
    byte_reader in(bytes);
    take_name(in);
    return static_cast<bool>(in);
}

/// Why the encoder has refused a value, or null if it is for neither of these reasons.
const char* encoding_obstacle(const_value value, unsigned depth) {
    const char* cause = nullptr;
    const auto inside = [&](const_value part) { return (cause = encoding_obstacle(part, depth + 1)) == nullptr; };
    const auto named = [&](const auto& /*name*/, const_value part) { return inside(part); };
    walk(value, [&]<class View>(const View& view) {
        if constexpr (View::form == value_form::list || View::form == value_form::record ||
                      View::form == value_form::choice) {
            if (depth == deepest_value)
                cause = "is nested more than 200 levels deep";
            else if constexpr (View::form == value_form::list)
                view.for_each(inside);
            else
                view.for_each(named);
        }
        if constexpr (View::form == value_form::choice)
            if (!view.held()) cause = holds_no_alternative;
    });
    return cause;
}

class save_writer {
public:
    save_writer(world_view world, bool loadable, std::span<const void* const> left_out) noexcept
        : world_(world), loadable_(loadable), left_out_(left_out) {}

    result<std::string> run(std::uint32_t schema_version) {
        world_.read_externals(external_reading::all);
        const auto alone = world_.flush_writes(open_writes::keep);
        list_parts();
        if (!fault_.empty()) return error{{}, {}, fault_};

        for (const part& each : parts_)
            if (each.kind != part_kind::marks) types_.add(*each.type);
        out_ = magic;
        put(out_, types_.version());
        put(out_, std::uint64_t{0});
        put(out_, simulation_version);
        put(out_, schema_version);
        types_.write(out_);
        write_ids();
        put_count(out_, parts_.size());
        for (const part& each : parts_) write_part(each);
        if (!fault_.empty()) return error{{}, {}, fault_};
        put_at(out_, length_offset, std::uint64_t{out_.size() + sizeof(std::uint64_t)});
        put(out_, checksum(out_));
        return std::move(out_);
    }

private:
    struct part {
        part_kind kind;
        std::string_view name;
        const type_info* type;
        const column* values;
        const void* value;
    };

    void check_type(const type_info& type, std::string_view name) {
        if (!fault_.empty()) return;
        fault_ = loadable_ ? load_obstacle(type) : undescribed_part(type);
        if (fault_.empty() && name.empty()) fault_ = missing_name(type);
        if (fault_.empty() && loadable_) fault_ = forgotten_base_in(type);
        if (!fault_.empty()) fault_ += or_make_transient(type);
    }

    [[nodiscard]] bool is_left_out(const void* owner) const noexcept {
        return std::ranges::find(left_out_, owner) != left_out_.end();
    }

    void list_parts() {
        for (const column* values : world_.columns()) {
            if (!values->state || values->kind == column_kind::living || !values->reader.present || is_left_out(values))
                continue;
            const std::size_t before = expected_size_;
            values->for_each_page([&](std::uint32_t page) {
                expected_size_ += 12 + static_cast<std::size_t>(std::popcount(values->mask(page))) *
                                           (values->tag ? 0 : values->type.size);
            });
            // Marks are saved even when empty: a reader that has none would start with every entity marked.
            const bool marks = values->kind == column_kind::marks;
            if (marks || expected_size_ != before)
                parts_.push_back(
                    {marks ? part_kind::marks : part_kind::component, values->name, &values->type, values, {}});
        }
        for (const resource_slot* each : world_.resources())
            if (each->state && each->value != nullptr && !is_left_out(each))
                parts_.push_back({each->kind == slot_kind::named ? part_kind::named : part_kind::resource, each->name,
                                  &each->type, nullptr, each->value});
        std::sort(parts_.begin(), parts_.end(),
                  [](const part& a, const part& b) { return std::pair(a.kind, a.name) < std::pair(b.kind, b.name); });
        for (const part& each : parts_) {
            if (each.kind != part_kind::marks) check_type(*each.type, each.name);
            if (!is_fit_name(each.name))
                fault_ = "the name '" + std::string(each.name) + "' is not printable UTF-8 of at most 4096 bytes";
            expected_size_ += each.name.size() + 16 + each.type->size;
        }
    }

    void write_shape(std::uint32_t number) {
        std::vector<std::string_view> names;
        for (const std::uint32_t member : world_.shape_columns(number)) {
            const column& values = *world_.columns()[member];
            if (loadable_ && values.name.empty()) check_type(values.type, values.name);
            if (!values.name.empty()) names.emplace_back(values.name);
        }
        std::sort(names.begin(), names.end());
        put_count(out_, names.size());
        for (const std::string_view name : names) put_text(out_, name);
    }

    void write_ids() {
        std::uint32_t page_count = 0;
        for (std::uint32_t index = 0; index != world_.group_count(); ++index)
            if (const std::uint64_t used = world_.used_pages(index))
                page_count = index * group_pages + static_cast<std::uint32_t>(std::bit_width(used));

        std::vector<std::uint32_t> saved_numbers(world_.shape_count());
        std::vector<std::uint8_t> stored(page_count);
        std::uint32_t shape_count = 0;
        const std::size_t count_offset = out_.size();
        put_count(out_, 0);
        for (std::uint32_t page = 0; page != page_count; ++page) {
            const std::uint32_t* generations = world_.generations(page).data();
            stored[page] = std::equal(generations + 1, generations + page_slots, generations) ? 1 : page_slots;
            expected_size_ += 5 + stored[page] * sizeof *generations;
            const std::uint32_t shape = world_.shape_of(page);
            if (shape == 0 || saved_numbers[shape] != 0) continue;
            saved_numbers[shape] = ++shape_count;
            write_shape(shape);
        }
        put_at(out_, count_offset, shape_count);

        out_.reserve(out_.size() + expected_size_);
        put(out_, page_count);
        for (std::uint32_t page = 0; page != page_count; ++page) {
            put(out_, saved_numbers[world_.shape_of(page)]);
            put(out_, stored[page]);
            out_.append(reinterpret_cast<const char*>(world_.generations(page).data()),
                        stored[page] * sizeof(std::uint32_t));
        }
    }

    /// A resource slot has no page.
    void refuse(const part& of, const cell& page) {
        const char* cause = of.values == nullptr ? encoding_obstacle({of.type, of.value}, 0) : nullptr;
        for_each_bit(page.mask, [&](unsigned slot) {
            if (cause == nullptr) cause = encoding_obstacle({of.type, of.values->at(page, slot)}, 0);
        });
        if (fault_.empty())
            fault_ = "a value of '" + std::string(of.name) + "' " +
                     (cause != nullptr ? cause : "has a sequence whose length cannot be saved");
    }

    void write_part(const part& next) {
        put(out_, next.kind);
        put_text(out_, next.name);
        if (next.kind != part_kind::marks) put(out_, types_.add(*next.type));
        if (next.values == nullptr) return encode_value(*next.type, next.value, out_) ? void() : refuse(next, {});

        const column& values = *next.values;
        const type_info& saved = values.type.conversion != nullptr ? values.type.conversion->stored() : values.type;
        const bool bits_only =
            next.kind == part_kind::marks || (saved.kind == type_kind::structure && saved.fields.empty());
        std::optional<page_encoder<save_encoding>> encoder;
        string_sink sink{out_};
        std::uint32_t count = 0;
        const std::size_t count_offset = out_.size();
        put_count(out_, 0);
        values.for_each_page([&](std::uint32_t number) {
            const cell& page = values.cell_of(number);
            // A world that was given marks without their system keeps those of the entities that it destroys.
            const std::uint64_t mask =
                next.kind == part_kind::marks ? page.mask & world_.living().mask(number) : page.mask;
            if (mask == 0) return;
            put(out_, number);
            put(out_, mask);
            ++count;
            if (bits_only || !fault_.empty()) return;
            if (!encoder) encoder.emplace(values, page);
            if (!encoder->write(page, sink)) refuse(next, page);
            sink.flush();
        });
        put_at(out_, count_offset, count);
    }

    world_view world_;
    bool loadable_;
    std::span<const void* const> left_out_;
    std::vector<part> parts_;
    type_table_writer types_;
    std::size_t expected_size_ = 16; ///< Enough for all but strings and vectors.
    std::string out_;
    std::string fault_;
};

} // namespace

std::string load_obstacle(const type_info& type) {
    if (std::string obstacle = codec_obstacle(type); !obstacle.empty()) return obstacle;
    if (!type.life.copyable) return "type " + missing_copy(type);
    if (!type.life.trivial && type.life.construct == nullptr)
        return "type '" + type.display_name() + "' has no default constructor";
    return {};
}

result<std::string> write_save(world_view world, std::uint32_t schema_version, bool loadable,
                               std::span<const void* const> left_out) {
    return save_writer(world, loadable, left_out).run(schema_version);
}

} // namespace takt::detail::saves

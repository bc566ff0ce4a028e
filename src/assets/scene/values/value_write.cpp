#include "value_write.hpp"

#include "assets/scene/scene_format.hpp"
#include "value_shapes.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/text.hpp>
#include <takt/base/detail/values/print.hpp>

#include <charconv>

namespace takt::detail::scenes {
namespace {

std::uint64_t bits_of(const_scalar scalar) noexcept {
    return static_cast<std::uint64_t>(integer_at(type_kind::unsigned_integer, scalar.size(), scalar.address));
}

bool is_nan(const_scalar scalar) noexcept {
    return scalar.kind() == type_kind::floating && scenes::is_nan(bits_of(scalar), scalar.size());
}

/// `equal_values` takes all NaNs for one, so a field with any is never left out.
bool holds_nan(const_value value) {
    const auto lacks = [](const auto& /*name*/, const_value part) { return !holds_nan(part); };
    return walk(value,
                cases{[](const_scalar scalar) { return is_nan(scalar); },
                      [&](const_list list) { return !list.for_each([&](const_value each) { return lacks(0, each); }); },
                      [&](const_record record) { return !record.for_each(lacks); },
                      [&](const_choice choice) { return !choice.for_each(lacks); }, [](const_text) { return false; },
                      [](const_opaque) { return false; }});
}

bool is_utf8(std::string_view letters) noexcept { return valid_utf8_length(letters) == letters.size(); }

std::string word_of(const_scalar scalar) {
    if (const std::optional<std::string_view> name = scalar.enumerator()) return std::string{*name};
    const std::uint64_t usual_nan = scalar.size() == 4 ? 0x7FC0'0000U : 0x7FF8'0000'0000'0000U;
    if (!is_nan(scalar) || bits_of(scalar) == usual_nan)
        return scalar_text(scalar.kind(), scalar.size(), scalar.address);
    char digits[16];
    return std::string{nan_opener}.append(digits,
                                          std::to_chars(digits, digits + sizeof digits, bits_of(scalar), 16).ptr) +
           ')';
}

/// The value that a reader starts a new element from, if the type has one.
class usual_value {
public:
    explicit usual_value(const type_info& type) : value_(type) {
        if (type.life.construct != nullptr) value_.make_default();
    }
    [[nodiscard]] const void* address() const noexcept { return value_.get().address; }

private:
    temporary_value value_;
};

/// Each function takes `usual`, the value that the reader will read over. With null every field is written.
class value_writer {
public:
    value_writer(json_writer& out, reference_maker refer) noexcept : out_(out), refer_(refer) {}

    bool write(const_value value, const void* usual) {
        if (out_.size() > file_limits.bytes) return refuse("with it, the file " + too_large(file_limits.bytes));
        if (depth_ == 2 * file_limits.depth) // a pointer is a step of the walk, and no level of the file
            return refuse("is nested deeper than the limit of " + std::to_string(file_limits.depth) + " levels");
        ++depth_;
        const scope_guard done{[&] { --depth_; }};
        return walk_together(
            *value.type,
            cases{[&](const_scalar scalar, const_scalar) { return write_scalar(scalar); },
                  [&](const_text text, const_text) { return write_text(out_, text.letters()), true; },
                  [&](const_list list, const_list) { return write_list(list); },
                  [&](const_record record, const_record other) { return write_record(record, other); },
                  [&](const_choice choice, const_choice) { return write_choice(choice); },
                  [&](const_opaque part, const_opaque) { return refuse(undescribed_part(part.type)); }},
            value.address, usual);
    }

    [[nodiscard]] const error& failure() const noexcept { return failure_; }

private:
    bool refuse(std::string cause) { return failure_.cause = std::move(cause), false; }
    bool within(const std::string& step) {
        constexpr std::size_t longest_path = 200;
        failure_.place.insert(0, step);
        if (failure_.place.size() > longest_path) failure_.place.replace(longest_path - 3, std::string::npos, "...");
        return false;
    }
    bool within(std::size_t index) { return within("[" + std::to_string(index) + "]"); }

    bool write_scalar(const_scalar scalar) {
        if (scalar.kind() == type_kind::entity) {
            const result<std::optional<std::string>> reference = refer_(*static_cast<const entity*>(scalar.address));
            if (!reference) return refuse(reference.error().cause);
            *reference ? out_.string(**reference) : out_.literal("null");
            return true;
        }
        const std::string word = word_of(scalar);
        scalar.enumerator() || is_nan(scalar) || word.ends_with("inf") ? out_.string(word) : out_.literal(word);
        return true;
    }

    bool write_record(const_record record, const_record usual) {
        const bool by_place = is_tuple(record.type);
        by_place ? out_.open_array(json_spacing::one_line) : out_.open_object(json_spacing::one_line);
        for (std::size_t i = 0; i != record.size(); ++i) {
            const void* const base = usual.address != nullptr ? usual.address_of(i) : nullptr;
            if (!by_place && base != nullptr && equal_values(record.field_type(i), record.address_of(i), base) &&
                !holds_nan(record[i]))
                continue;
            by_place ? out_.item() : out_.key(record.name(i));
            if (!write(record[i], base)) return within(std::string{"."} + record.name(i));
        }
        return out_.close(), true;
    }

    bool write_choice(const_choice choice) {
        const auto held = choice.held();
        if (!held) return refuse(holds_no_alternative);
        const std::string name = choice.name(held->index);
        if (held->value.type->kind == type_kind::structure && held->value.type->fields.empty())
            return out_.string(name), true;
        out_.open_object(json_spacing::one_line);
        out_.key(name);
        return write(held->value, nullptr) ? (out_.close(), true) : within("." + name);
    }

    bool write_optional(const_list list) {
        if (list.size() == 0) return out_.literal("null"), true;
        return list.for_each([&](const_value only) {
            const bool wrapped = can_be_null(*only.type) && (!is_entity(*only.type) || !key_text(only));
            if (wrapped) {
                out_.open_array(json_spacing::one_line);
                out_.item();
            }
            if (!write(only, usual_value{*only.type}.address())) return false;
            if (wrapped) out_.close();
            return true;
        });
    }

    /// Nothing for a value that no string can stand for.
    std::optional<std::string> key_text(const_value key) {
        using text = std::optional<std::string>;
        const auto of_scalar = [&](const_scalar scalar) {
            if (scalar.kind() != type_kind::entity) return text{word_of(scalar)};
            const result<text> reference = refer_(*static_cast<const entity*>(scalar.address));
            return reference ? *reference : text{};
        };
        return walk(key, cases{of_scalar,
                               [](const_text all) { return is_utf8(all.letters()) ? text{all.letters()} : text{}; },
                               [](const auto&) { return text{}; }});
    }

    /// Other tools would lose a key that repeats in an object.
    bool fits_an_object(const_list map) {
        std::optional<std::string> before;
        return can_be_a_key(key_type_of(map)) && map.for_each([&](const_value entry) {
            const std::optional<std::string> key = key_text(key_of(map, entry));
            return key && std::exchange(before, key) != key;
        });
    }

    static json_spacing spacing_of(const_list list, const type_info& element) {
        constexpr std::size_t most_on_a_line = 3;
        return list.size() > most_on_a_line && !can_be_a_key(element) ? json_spacing::lines : json_spacing::one_line;
    }

    bool write_object(const_list map) {
        const type_info& mapped = const_record{map.element_type(), nullptr}.field_type(1);
        const usual_value usual{mapped};
        out_.open_object(spacing_of(map, mapped));
        const bool whole = map.for_each([&](const_value entry) {
            const std::string key = key_text(key_of(map, entry)).value_or("");
            out_.key(key);
            return write({&mapped, mapped_of(entry).address}, usual.address()) || within("[" + in_quotes(key) + "]");
        });
        return whole && (out_.close(), true);
    }

    bool write_list(const_list list) {
        if (list.is_optional()) return write_optional(list);
        if (list.is_map() && fits_an_object(list)) return write_object(list);
        // An array's elements are read over what is there, and a map's are of another type when they are read.
        std::optional<usual_value> usual;
        if (list.size() != 0 && !list.is_array() && !list.is_map()) usual.emplace(list.element_type());
        out_.open_array(spacing_of(list, list.element_type()));
        std::size_t count = 0;
        const bool whole = list.for_each([&](const_value element) {
            out_.item();
            ++count;
            return write(element, usual ? usual->address() : nullptr);
        });
        return whole ? (out_.close(), true) : within(count - 1);
    }

    json_writer& out_;
    reference_maker refer_;
    std::size_t depth_ = 0;
    error failure_;
};

} // namespace

void write_text(json_writer& out, std::string_view letters) {
    if (is_utf8(letters)) return out.string(letters);
    out.open_array(json_spacing::one_line);
    for (const char byte : letters) out.item().literal(std::to_string(static_cast<unsigned char>(byte)));
    out.close();
}

result<> write_value(json_writer& out, const_value value, reference_maker refer) {
    value_writer writer{out, refer};
    if (writer.write(value, usual_value{*value.type}.address())) return {};
    return writer.failure();
}

} // namespace takt::detail::scenes

#include "left_out.hpp"

#include <takt/base/detail/member_survey.hpp>
#include <takt/base/detail/values/walk.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>

// An aggregate's parts are known by type and order, and are matched with the fields. Of any other class only the bytes
// between the fields are known.
namespace takt::detail {
namespace {

std::size_t round_up(std::size_t offset, std::size_t alignment) noexcept {
    return (offset + alignment - 1) / alignment * alignment;
}

/// A field or an omitted part, or one element of such a C array.
struct known_part {
    std::string_view signature;
    std::size_t offset;
    std::size_t size;
    std::size_t alignment;
    const char* field; ///< Null if it is omitted.
};

/// Room for a value. It starts unconstructed, which is enough to take addresses in it.
class blank_value {
public:
    explicit blank_value(const type_info& type) : bytes_(std::size_t{type.size} + type.alignment, 0xFF) {
        std::size_t room = bytes_.size();
        std::align(type.alignment, type.size, start_, room);
    }

    [[nodiscard]] void* address() const noexcept { return start_; }
    [[nodiscard]] const unsigned char* bytes() const noexcept { return static_cast<unsigned char*>(start_); }
    [[nodiscard]] std::size_t offset_of(const void* part) const noexcept {
        return static_cast<std::size_t>(static_cast<const unsigned char*>(part) - bytes());
    }

private:
    std::vector<unsigned char> bytes_;
    void* start_ = bytes_.data();
};

bool shows_its_tables(const type_info& type) noexcept {
    return type.id.survey->polymorphic && type.life.construct != nullptr;
}

// Only a living object shows where its bases keep pointers to virtual functions. A class's tables lie side by side, so
// these are the words that point just past its first one.
void add_table_pointers(const type_info& type, std::vector<known_part>& known) {
    constexpr std::size_t word = sizeof(void*);
    constexpr std::uintptr_t longest_tables = 4096 * word;
    const blank_value living(type);
    type.life.construct(living.address());
    std::vector<std::uintptr_t> words(type.size / word);
    std::memcpy(words.data(), living.address(), words.size() * word);
    type.life.destroy(living.address());
    for (std::size_t i = 0; i != words.size(); ++i)
        if (words[i] - words[0] < longest_tables) known.push_back({{}, i * word, word, alignof(void*), nullptr});
}

std::vector<known_part> known_parts(const type_info& type, const blank_value& blank) {
    std::vector<known_part> known;
    const auto add = [&](const declared_part& element, std::size_t count, const void* first, const char* field) {
        if (type.id.survey->declared == nullptr && element.size != 0)
            known.push_back({{}, blank.offset_of(first), element.size * count, element.alignment, field});
        else if (element.size != 0)
            for (std::size_t i = 0; i != count; ++i)
                known.push_back({element.signature(), blank.offset_of(first) + i * element.size, element.size,
                                 element.alignment, field});
    };
    for (const field_info& field : type.fields) {
        const type_info* element = &field.type();
        while (element->kind == type_kind::array && element->id.lack == description_lack::cannot_be_described)
            element = &const_list{*element, nullptr}.element_type();
        add({element->id.signature, element->life.empty ? 0 : element->size, element->alignment, false, nullptr},
            field.type().size / element->size, field.of(blank.address()), field.name);
    }
    for (const omitted_part& part : type.id.survey->omitted)
        add(part.element, part.count, part.address_in(blank.address()), nullptr);
    if (shows_its_tables(type)) add_table_pointers(type, known);
    std::ranges::sort(known, {}, [](const known_part& part) { return std::pair(part.offset, part.field == nullptr); });
    const auto repeats = std::ranges::unique(known, {}, &known_part::offset);
    known.erase(repeats.begin(), repeats.end());
    return known;
}

std::string place_before(std::span<const known_part> known, std::size_t next) {
    for (std::size_t i = next; i-- != 0;)
        if (known[i].field != nullptr) return std::string(" after '") + known[i].field + "'";
    for (const known_part& later : known.subspan(next))
        if (later.field != nullptr) return std::string(" before '") + later.field + "'";
    return {};
}

class part_matcher {
public:
    part_matcher(const member_survey& survey, std::span<const known_part> known) : survey_(survey), known_(known) {}

    /// Nothing if the parts and the fields do not fit together, as when a base that is no aggregate has fields.
    std::optional<std::vector<std::string>> run() {
        flatten(*survey_.declared, nullptr);
        for (std::size_t i = 0; i != parts_.size(); ++i) match(i);
        if (next_ != known_.size()) return std::nullopt;
        std::vector<std::string> found;
        for (std::size_t i = 0; i != parts_.size();) i += report(i, found);
        return found;
    }

private:
    struct part {
        const declared_part* declared;
        const declared_part* base;          ///< The outermost one that it belongs to or is, if any.
        std::optional<std::size_t> missing; ///< If it is left out: the number of known parts before it.

        [[nodiscard]] std::string_view signature() const noexcept { return declared->signature(); }
    };

    void flatten(const declared_list& list, const declared_part* base) {
        bool among_bases = true;
        for (const declared_part& each : list.parts) {
            among_bases = among_bases && each.may_be_base;
            const declared_part* const outermost = base == nullptr && among_bases ? &each : base;
            const bool omitted = std::ranges::any_of(survey_.omitted, [&](const omitted_part& mark) {
                return std::strcmp(mark.element.signature(), each.signature()) == 0;
            });
            if (among_bases && each.inner != nullptr && !omitted)
                flatten(*each.inner, outermost);
            else if (each.size != 0)
                parts_.push_back({&each, outermost, {}});
        }
    }

    // Of two parts of one type, the first is the one left out only if there is room for it before the next field.
    void match(std::size_t index) {
        part& here = parts_[index];
        const std::size_t end = round_up(offset_, here.declared->alignment) + here.declared->size;
        const auto rest = known_.subspan(next_);
        const bool spare = std::ranges::count(std::span(parts_).subspan(index), here.signature(), &part::signature) >
                           std::ranges::count(rest, here.signature(), &known_part::signature);
        if (!rest.empty() && rest[0].signature == here.signature() && !(spare && end <= rest[0].offset)) {
            offset_ = rest[0].offset + rest[0].size;
            ++next_;
        } else {
            here.missing = next_;
            offset_ = end;
        }
    }

    /// Returns how many parts it has dealt with.
    std::size_t report(std::size_t index, std::vector<std::string>& found) const {
        const part& first = parts_[index];
        if (!first.missing) return 1;
        const auto rest = std::span(parts_).subspan(index);
        const auto run_of = [&](auto belongs) {
            return static_cast<std::size_t>(std::ranges::find_if_not(rest, belongs) - rest.begin());
        };
        const auto in_base = [&](const part& other) { return other.base == first.base; };
        if (first.base != nullptr &&
            std::ranges::none_of(parts_, [&](const part& other) { return in_base(other) && !other.missing; })) {
            found.push_back("its base '" + spelling_in(first.base->signature()) + "'");
            return run_of(in_base);
        }
        const std::size_t count =
            run_of([&](const part& other) { return other.missing && other.signature() == first.signature(); });
        found.push_back((count == 1 ? "a member" : std::to_string(count) + " members or elements") + " of type '" +
                        spelling_in(first.signature()) + "'" + place_before(known_, *first.missing));
        return count;
    }

    const member_survey& survey_;
    std::span<const known_part> known_;
    std::vector<part> parts_;
    std::size_t next_ = 0;
    std::size_t offset_ = 0;
};

std::vector<std::string> unexplained_bytes(const type_info& type, std::span<const known_part> known,
                                           const blank_value& blank) {
    const member_survey& survey = *type.id.survey;
    if (survey.clear_padding != nullptr) survey.clear_padding(blank.address());
    // A base ends in padding of its own, and `alignas` on a member asks for more than its type does.
    const bool loose = survey.inherits || std::ranges::none_of(known, [&](const known_part& part) {
                           return part.alignment >= type.alignment;
                       });
    const bool hides_tables = survey.polymorphic && !shows_its_tables(type);
    const auto is_padding = [&](std::size_t from, std::size_t to, std::size_t alignment) {
        if (survey.clear_padding != nullptr)
            return std::all_of(blank.bytes() + from, blank.bytes() + to, [](unsigned char byte) { return byte == 0; });
        for (; alignment <= type.alignment; alignment *= 2) {
            const std::size_t after_table = round_up(from, alignof(void*)) + sizeof(void*);
            if (round_up(from, alignment) == to) return true;
            if (hides_tables && (from == 0 || survey.inherits) && round_up(after_table, alignment) == to) return true;
            if (!loose) break;
        }
        return false;
    };
    std::vector<std::string> found;
    for (std::size_t next = 0, from = 0; next <= known.size(); ++next) {
        const bool last = next == known.size();
        const std::size_t to = last ? type.size : known[next].offset;
        if (from < to && !is_padding(from, to, last ? type.alignment : known[next].alignment))
            found.push_back("what lies in its bytes " + std::to_string(from) + " to " + std::to_string(to - 1) +
                            place_before(known, next));
        if (!last) from = std::max(from, to + known[next].size);
    }
    if (!found.empty() && type.id.forgotten_base != nullptr && *type.id.forgotten_base != '\0')
        found.front() += std::string(", such as its base '") + type.id.forgotten_base + "'";
    return found;
}

} // namespace

std::vector<std::string> left_out_of(const type_info& type) {
    if (type.id.survey == nullptr) return {};
    const blank_value blank(type);
    const std::vector<known_part> known = known_parts(type, blank);
    if (type.id.survey->declared != nullptr)
        if (auto found = part_matcher(*type.id.survey, known).run()) return std::move(*found);
    return unexplained_bytes(type, known, blank);
}

} // namespace takt::detail

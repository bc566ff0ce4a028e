#include "value_read.hpp"

#include "value_shapes.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/base/type_of.hpp>

#include <map>
#include <vector>

namespace takt::detail::scenes {
namespace {

bool holds_null_entity(const_value value) {
    const auto lacks = [](const auto& /*name*/, const_value part) { return !holds_null_entity(part); };
    return walk(value,
                cases{[](const_scalar scalar) {
                          return scalar.kind() == type_kind::entity && !*static_cast<const entity*>(scalar.address);
                      },
                      [&](const_list list) { return !list.for_each([&](const_value each) { return lacks(0, each); }); },
                      [&](const_record record) { return !record.for_each(lacks); },
                      [&](const_choice choice) { return !choice.for_each(lacks); }, [](const_text) { return false; },
                      [](const_opaque) { return false; }});
}

/// The depth of the JSON bounds its recursion, since each optional that it enters is followed by a step into the text.
class value_reader {
public:
    explicit value_reader(const read_context& context) noexcept : context_(context), fault_(context.fault) {}

    bool read(json_value from, mutable_value to) const {
        return visit(from, to,
                     cases{[&](mutable_scalar scalar) { return read_scalar(from, scalar, context_); },
                           [&](mutable_text text) { return read_text(from, text); },
                           [&](mutable_list list) { return read_list(from, list); },
                           [&](mutable_record record) { return read_record(from, record); },
                           [&](mutable_choice choice) { return read_choice(from, choice); },
                           [&](mutable_opaque part) { return fault_.fail(from, undescribed_part(part.type)); }});
    }

private:
    template <class Visit>
    bool visit(json_value at, mutable_value value, Visit visitor) const {
        return walk(value, visitor,
                    [&](const std::string& cause) { return context_.is_trial || fault_.fail(at, cause); });
    }

    bool cannot_make(json_value at, const type_info& type) const {
        return fault_.fail(at, "'" + type.display_name() + "' cannot be read, since it has no default constructor");
    }

    bool read_text(json_value from, mutable_text to) const {
        if (from.is(json_kind::string)) return to.assign(from.string()), true;
        if (!from.is(json_kind::array)) return fault_.expected(from, "a string");
        std::string bytes; // what is not UTF-8 has no string in JSON
        for (const json_value each : from)
            if (!read_scalar(each, {type_of<char>(), &bytes.append(1, '\0').back()}, context_)) return false;
        return to.assign(bytes), true;
    }

    bool read_record(json_value from, mutable_record to) const {
        if (from.is(json_kind::array) && is_tuple(to.type)) {
            if (!has_length(from, to.size())) return false;
            std::size_t index = 0;
            for (const json_value each : from)
                if (!read(each, to[index++])) return false;
            return true;
        }
        if (!from.is(json_kind::object)) return fault_.expected(from, forms_of(to));
        return fault_.each_member(from, {}, [&](json_value member) {
            if (const std::optional<std::size_t> index = to.find(member.key())) return read(member, to[*index]);
            nearest_name nearest{member.key()};
            for (std::size_t i = 0; i != to.size(); ++i) nearest.offer(to.name(i));
            return fault_.fail(member, nearest.complaint("field", "in " + to.type.display_name()));
        });
    }

    static std::string forms_of(mutable_record record) {
        if (record.size() == 0) return "{}";
        if (is_tuple(record.type)) return "an array of " + std::to_string(record.size());
        return "the fields of " + record.type.display_name() + ", as in {" + in_quotes(record.name(0)) + ": ...}";
    }

    bool has_length(json_value array, std::size_t length) const {
        return array.size() == length ||
               fault_.fail(array, "needs " + std::to_string(length) + " items, not " + std::to_string(array.size()));
    }

    bool read_list(json_value from, mutable_list to) const {
        if (to.is_optional()) return read_optional(from, to);
        const bool by_keys = to.is_map() && can_be_a_key(key_type_of({to.type, nullptr}));
        if (!from.is(json_kind::array) && !(by_keys && from.is(json_kind::object)))
            return fault_.expected(from, by_keys ? "an object" : to.is_map() ? "an array of [key, value]" : "an array");
        if (to.is_array() && !has_length(from, to.array_length())) return false;
        return assign(from, from.begin(), from.size(), to);
    }

    bool read_optional(json_value from, mutable_list to) const {
        const type_info& element = to.element_type();
        if (!from) return assign(from, from.begin(), 0, to);
        if (can_be_null(element) && (from.is(json_kind::array) || !is_entity(element))) {
            if (!from.is(json_kind::array))
                return fault_.expected(from, "null, or the inner optional in an array of one");
            return has_length(from, 1) && assign(from, from.begin(), 1, to);
        }
        if (!to.can_resize()) return cannot_make(from, element);
        return context_.spend(from, element.size) && to.assign(1, [&](mutable_value only) { return read(from, only); });
    }

    bool assign(json_value from, json_value::iterator next, std::size_t count, mutable_list to) const {
        if (!to.is_array()) {
            if (count == 0 && to.size() == 0) return true;
            if (!to.can_resize()) return cannot_make(from, to.element_type());
            if (!context_.spend(from, std::uint64_t{count} * to.element_type().size)) return false;
        }
        if (to.is_keyed()) return read_keyed(from, to);
        return to.assign(count, [&](mutable_value element) {
            const json_value item = *next;
            ++next;
            return read(item, element);
        });
    }

    bool read_keyed(json_value from, mutable_list to) const {
        to.truncate(0);
        std::map<std::string_view, json_value> first_by_key;
        const auto says_the_same_again = [&](json_value member) {
            if (!from.is(json_kind::object)) return false;
            const auto [first, fresh] = first_by_key.emplace(member.key(), member);
            return !fresh && member.equals(first->second);
        };
        for (const json_value item : from) {
            const bool again = says_the_same_again(item);
            bool whole = false;
            bool of_nobody = false; // keys that were distinct become equal once their entities are gone
            const auto fill = [&](mutable_value element) {
                const mutable_record entry{*element.type, element.address};
                whole =
                    from.is(json_kind::array) ? read(item, element) : read_key(item, entry[0]) && read(item, entry[1]);
                of_nobody = whole && holds_null_entity(key_of({to.type, nullptr}, {element.type, element.address}));
                return whole;
            };
            if (insert_element(to, fill) || of_nobody || (whole && again)) continue;
            // If `fill` failed, its fault came first and stays.
            return fault_.fail(item, to.is_map() ? "the map already has this key" : "the set already has this");
        }
        return true;
    }

    bool read_key(json_value member, mutable_value to) const {
        return visit(member, to,
                     cases{[&](mutable_scalar scalar) { return read_word(member, member.key(), scalar, context_); },
                           [&](mutable_text text) { return text.assign(member.key()), true; },
                           [](const auto&) { return false; }});
    }

    bool read_choice(json_value from, mutable_choice to) const {
        if (!from && to.find("none")) return select(from, "none", to).has_value();
        if (from.is(json_kind::string)) return select(from, from.string(), to).has_value();
        std::optional<json_value> only;
        const auto take = [&](json_value member) {
            if (only)
                return fault_.fail(member, "only one alternative can be given, and " + in_quotes(only->key()) + " is");
            return only = member, true;
        };
        if (from.is(json_kind::object) && !fault_.each_member(from, {}, take)) return false;
        if (!only)
            return fault_.expected(from, "an alternative by its name, as in {" + in_quotes(to.name(to.size() - 1)) +
                                             ": ...}");
        const std::optional<mutable_value> part = select(*only, only->key(), to);
        return part && read(*only, *part);
    }

    std::optional<mutable_value> select(json_value at, std::string_view name, mutable_choice in) const {
        const std::optional<std::size_t> index = in.find(name);
        if (!index) {
            std::vector<std::string> names;
            for (std::size_t i = 0; i != in.size(); ++i) names.push_back(in.name(i));
            nearest_name nearest{name};
            for (const std::string& each : names) nearest.offer(each);
            return fault_.fail(at, nearest.complaint("alternative")), std::nullopt;
        }
        if (!in.can_select(*index)) return cannot_make(at, in.alternative_type(*index)), std::nullopt;
        if (!context_.spend(at, in.alternative_type(*index).size)) return std::nullopt;
        return in.select(*index);
    }

    const read_context& context_;
    first_fault& fault_;
};

} // namespace

bool read_value(json_value from, mutable_value to, const read_context& context) {
    return value_reader{context}.read(from, to);
}

} // namespace takt::detail::scenes

#include "type_match.hpp"

#include <takt/base/detail/values/walk.hpp>

#include <cstring>
#include <set>
#include <vector>

namespace takt::detail {
namespace {

std::string ticked(std::string_view text) { return '\'' + std::string(text) + '\''; }

/// Whether a compiler's spelling is that of a template of the standard library, with no allocator but the default.
bool spells_standard(std::string_view spelling, std::string_view wanted) noexcept {
    const auto starts = [](std::string_view text, std::string_view name) {
        const std::string_view head = text.substr(0, text.find('<'));
        return head.ends_with(name) &&
               (head.starts_with("std::") || head.starts_with(" std::") || head.find("class std::") <= 1);
    };
    int depth = 0;
    for (std::size_t i = 0; i != spelling.size(); ++i) {
        depth += spelling[i] == '<' ? 1 : spelling[i] == '>' ? -1 : 0;
        if (depth == 1 && spelling[i] == ',' && !starts(spelling.substr(i + 1), "::allocator")) return false;
    }
    return starts(spelling, wanted);
}

/// Nothing for a C++ type that no run-time type can stand in for.
std::optional<made_storage> storage_of(const type_info& type) {
    if (type.id.made != nullptr) return type.id.made->storage;
    if (form_of(type.kind) == value_form::scalar) return made_storage::scalar;
    if (type.kind == type_kind::structure) return made_storage::fields;
    if (type.kind == type_kind::array) return made_storage::array;
    const std::string spelling = spelling_in(type.id.signature());
    if (type.kind == type_kind::optional && spells_standard(spelling, "::optional")) return made_storage::optional;
    if (type.kind != type_kind::vector) return std::nullopt;
    if (spells_standard(spelling, "::vector")) return made_storage::vector;
    // GCC leaves out the namespace that it shares with `signature_of`.
    const std::string_view head = std::string_view(spelling).substr(0, spelling.find('<'));
    if (head == "link_items" || head.ends_with("takt::detail::link_items")) return made_storage::links;
    return std::nullopt;
}

bool same_enumerators(const type_info& a, const type_info& b) noexcept {
    return std::ranges::equal(a.enumerators, b.enumerators, [](const enumerator_info& x, const enumerator_info& y) {
        return x.value == y.value && std::strcmp(x.name, y.name) == 0;
    });
}

bool same_unit(const type_info& a, const type_info& b) {
    if (a.unit == nullptr || b.unit == nullptr) return a.unit == nullptr && b.unit == nullptr;
    const unit_info x = a.unit();
    const unit_info y = b.unit();
    return std::ranges::equal(x.powers, y.powers) && x.numerator == y.numerator && x.denominator == y.denominator;
}

class type_comparer {
public:
    explicit type_comparer(likeness how) noexcept : how_(how) {}

    std::string compare(const type_info& a, const type_info& b, const std::string& path) {
        if (&a == &b || !seen_.emplace(&a, &b).second) return {};
        const bool both_compiled = a.id.made == nullptr && b.id.made == nullptr;
        if (both_compiled && a.size == b.size && std::strcmp(a.id.signature(), b.id.signature()) == 0) return {};
        const std::string subject = ticked(path);
        if (!same_kind(a, b)) return subject + " is " + versus(a.display_name(), b.display_name());
        if (!same_enumerators(a, b)) return subject + " has other enumerators in the second";
        if (!same_unit(a, b)) return subject + " has another unit in the second";
        if (std::string inside = compare_parts(a, b, path); !inside.empty() || how_ == likeness::fields) return inside;
        if (a.size != b.size) return subject + " has " + versus(bytes(a.size), bytes(b.size));
        const std::optional<made_storage> storage = storage_of(a);
        if (!storage || storage != storage_of(b) || a.alignment != b.alignment || a.life.trivial != b.life.trivial ||
            a.life.empty != b.life.empty || (!a.fields.empty() && !(knows_offsets(a) && knows_offsets(b))))
            return subject + " is laid out or copied in another way in the second";
        for (std::size_t i = 0; i != a.fields.size(); ++i)
            if (const std::size_t x = a.offset_of(a.fields[i]), y = b.offset_of(b.fields[i]); x != y)
                return ticked(path + '.' + a.fields[i].name) + " starts after " + versus(bytes(x), bytes(y));
        return {};
    }

private:
    static std::string bytes(std::size_t count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }
    static bool knows_offsets(const type_info& type) noexcept {
        return type.life.trivial || type.life.construct != nullptr || type.id.made != nullptr;
    }

    static bool same_kind(const type_info& a, const type_info& b) {
        if (a.kind != b.kind) return false;
        switch (form_of(a.kind)) {
        case value_form::scalar: return a.size == b.size;
        case value_form::text: return true;
        case value_form::list: {
            const const_list x{a, nullptr};
            const const_list y{b, nullptr};
            return x.is_array() == y.is_array() && (!x.is_array() || x.array_length() == y.array_length()) &&
                   is_paged(a) == is_paged(b);
        }
        case value_form::record:
        case value_form::choice: return a.stable_name() == b.stable_name();
        case value_form::opaque: break;
        }
        return a.kind == type_kind::converted && a.stable_name() == b.stable_name();
    }

    template <class View>
    std::string compare_named(const View& a, const View& b, const std::string& path, auto type_at) {
        for (std::size_t i = 0; i != std::max(a.size(), b.size()); ++i) {
            const auto name_in = [i](const View& view) { return i < view.size() ? ticked(view.name(i)) : "absent"; };
            if (name_in(a) != name_in(b))
                return "field " + std::to_string(i + 1) + " of " + ticked(path) + " is " +
                       versus(name_in(a), name_in(b));
            if (std::string inside = compare((a.*type_at)(i), (b.*type_at)(i), path + '.' + a.name(i)); !inside.empty())
                return inside;
        }
        return {};
    }

    std::string compare_parts(const type_info& a, const type_info& b, const std::string& path) {
        if (a.kind == type_kind::converted) return compare(a.conversion->stored(), b.conversion->stored(), path);
        if (a.kind == type_kind::structure)
            return compare_named(const_record{a, nullptr}, {b, nullptr}, path, &const_record::field_type);
        if (a.kind == type_kind::variant)
            return compare_named(const_choice{a, nullptr}, {b, nullptr}, path, &const_choice::alternative_type);
        if (form_of(a.kind) != value_form::list) return {};
        return compare(const_list{a, nullptr}.element_type(), const_list{b, nullptr}.element_type(), path + "[]");
    }

    likeness how_;
    std::set<std::pair<const type_info*, const type_info*>> seen_;
};

/// The traits that decide where values are kept.
std::string trait_difference(const type_info& a, const type_info& b) {
    for (const auto& [flag, name] : {std::pair{trait::boxed, "boxed"},
                                     {trait::transient, "transient"},
                                     {trait::dies_with_target, "dies_with_target"},
                                     {trait::many_targets, "many_targets"}})
        if (has_trait(a.traits, flag) != has_trait(b.traits, flag))
            return std::string("only the ") + (has_trait(a.traits, flag) ? "first" : "second") + " has trait::" + name;
    return a.id.role == b.id.role ? std::string() : "only one is kept by the world";
}

/// A test that allocates nothing, as a search makes it for every column.
bool may_share_name(const type_info& a, const type_info& b) noexcept {
    const auto head = [](std::string_view name) {
        if (name.starts_with('(')) name = name.substr(1, name.size() - 2);
        return name.substr(0, name.find('<'));
    };
    return a.id.name != nullptr && b.id.name != nullptr && a.kind == b.kind &&
           (*a.id.name == '\0' || *b.id.name == '\0' || head(a.id.name) == head(b.id.name));
}

} // namespace

std::string versus(const std::string& first, const std::string& second) {
    return first + " in the first and " + second + " in the second";
}

std::string type_difference(const type_info& a, const type_info& b, likeness how) {
    std::string found = type_comparer(likeness::fields).compare(a, b, a.display_name());
    if (!found.empty() || how == likeness::fields) return found;
    found = trait_difference(a, b);
    return found.empty() ? type_comparer(how).compare(a, b, a.display_name()) : found;
}

bool are_twins(const type_info& a, const type_info& b, likeness how) {
    if (a.id.module == b.id.module || !may_share_name(a, b)) return false;
    const std::string name = a.stable_name();
    return !name.empty() && name == b.stable_name() && type_difference(a, b, how).empty();
}

std::string name_clash(const type_info& first, const type_info& second) {
    const std::string name = ticked(first.stable_name());
    if (first.id.made == nullptr && second.id.made == nullptr)
        return "two different types are described under the name " + name +
               ": give one another name with TAKT_DESCRIBE_AS, or build all modules with the same definition";
    const auto origin = [](const type_info& type) {
        return type.id.made != nullptr ? "a run-time type" : "a C++ type";
    };
    std::string sentence = name + " is already " + origin(first) + ", and " + origin(second) +
                           " of that name differs: " + type_difference(first, second, likeness::memory);
    if (second.id.made == nullptr && type_difference(first, second, likeness::fields).empty())
        sentence += ". Give the C++ type to takt::declare_type before the definition";
    return sentence;
}

bool for_each_type_in(const type_info& type, function_ref<bool(const type_info&)> visit) {
    std::set<const type_info*> seen{&type};
    std::vector<const type_info*> waiting{&type};
    const auto add = [&](const type_info& part) {
        if (seen.insert(&part).second) waiting.push_back(&part);
    };
    for (std::size_t done = 0; done != waiting.size();) {
        const type_info& next = *waiting[done++];
        if (!visit(next)) return false;
        for (const field_info& field : next.fields) add(field.type());
        for (const name_argument& argument : next.id.arguments)
            if (argument.type != nullptr) add(argument.type());
        if (form_of(next.kind) == value_form::list) add(const_list{next, nullptr}.element_type());
        if (next.conversion != nullptr) add(next.conversion->stored());
        if (next.choice != nullptr)
            for (const alternative_info& alternative : next.choice->alternatives) add(alternative.type());
    }
    return true;
}

} // namespace takt::detail

#pragma once

// How the values of each `made_storage` are made, copied and ended, and how the walker reaches their parts.
// `bind_operations` points a run-time type's tables at these functions.

#include "made_type.hpp"

#include "ecs/storage/values.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/values/value.hpp>
#include <takt/base/precondition.hpp>
#include <takt/ecs/detail/link_array.hpp>

namespace takt::detail::made_storages {

inline std::byte* at_offset(const void* start, std::size_t offset) noexcept {
    return static_cast<std::byte*>(const_cast<void*>(start)) + offset;
}

inline void move_assign_value(const type_info& type, void* to, void* from) {
    if (type.life.move_assign != nullptr) return type.life.move_assign(to, from);
    destroy_value(type, to);
    move_construct(type, to, from);
}

/// A struct or an array.
struct in_place {
    static std::size_t count(const made_type& type) noexcept {
        return type.storage == made_storage::array ? type.length : type.parts.size();
    }
    static void for_each(const made_type& type, std::size_t end, auto use) {
        for (std::size_t i = 0; i != end; ++i)
            type.storage == made_storage::array ? use(*type.element, i * type.element->size)
                                                : use(*type.parts[i].type, std::size_t{type.parts[i].place});
    }
    static void destroy_first(const made_type& type, void* at, std::size_t end) noexcept {
        for_each(type, end,
                 [&](const type_info& part, std::size_t where) { destroy_value(part, at_offset(at, where)); });
    }
    /// Constructs each part, or none.
    static void build(const made_type& type, void* at, auto make) {
        std::size_t done = 0;
        scope_guard undo{[&] { destroy_first(type, at, done); }};
        for_each(type, count(type), [&](const type_info& part, std::size_t where) {
            make(part, at_offset(at, where), where);
            ++done;
        });
        undo.dismiss();
    }

    static void construct(const made_type& type, void* at) {
        if (type.initial != nullptr) return copy_construct(type.info, at, type.initial);
        std::memset(at, 0, type.info.size);
        if (!type.zeroed)
            build(type, at, [](const type_info& part, void* to, std::size_t) { part.life.construct(to); });
    }
    static void copy(const made_type& type, void* at, const void* from) {
        build(type, at, [&](const type_info& part, void* to, std::size_t where) {
            copy_construct(part, to, at_offset(from, where));
        });
    }
    static void move(const made_type& type, void* at, void* from) {
        build(type, at, [&](const type_info& part, void* to, std::size_t where) {
            move_construct(part, to, at_offset(from, where));
        });
    }
    static void assign(const made_type& type, void* to, const void* from) {
        for_each(type, count(type), [&](const type_info& part, std::size_t where) {
            assign_value(part, at_offset(to, where), at_offset(from, where));
        });
    }
    static void move_assign(const made_type& type, void* to, void* from) {
        for_each(type, count(type), [&](const type_info& part, std::size_t where) {
            move_assign_value(part, at_offset(to, where), at_offset(from, where));
        });
    }
    static void destroy(const made_type& type, void* at) noexcept { destroy_first(type, at, count(type)); }

    static std::size_t size(const made_type& type, const void* /*object*/) noexcept { return type.length; }
    static void* data(const made_type& /*type*/, const void* object) noexcept { return at_offset(object, 0); }
    static void* field(const made_part& part, void* object) noexcept { return at_offset(object, part.place); }
};

/// The operations that follow from `start`, `assign` and `destroy` for a storage whose empty state owns nothing.
template <class Storage>
struct from_empty { // NOLINT(bugprone-crtp-constructor-accessibility): it has only static members
    static void construct(const made_type& type, void* at) { Storage::start(type, at); }
    static void copy(const made_type& type, void* at, const void* from) {
        Storage::start(type, at);
        scope_guard undo{[&] { Storage::destroy(type, at); }};
        Storage::assign(type, at, from);
        undo.dismiss();
    }
    static void move(const made_type& type, void* at, void* from) {
        Storage::start(type, at);
        Storage::move_assign(type, at, from);
    }
};

/// A `std::vector<std::byte>` whose size and capacity are whole elements. In every standard library that has the same
/// members and the same memory as a `std::vector` of those elements.
struct on_heap : from_empty<on_heap> {
    using bytes = std::vector<std::byte>;
    static bytes& of(const void* object) noexcept { return object_at<bytes>(object); }

    static void start(const made_type& /*type*/, void* at) noexcept { ::new (at) bytes; }
    static std::size_t size(const made_type& type, const void* object) noexcept {
        return of(object).size() / type.element->size;
    }
    static void* data(const made_type& /*type*/, const void* object) noexcept { return of(object).data(); }

    static void truncate(const type_info& element, bytes& all, std::size_t count) noexcept {
        if (count * element.size >= all.size()) return;
        if (!element.life.trivial)
            for (std::size_t at = count * element.size; at != all.size(); at += element.size)
                element.life.destroy(&all[at]);
        all.resize(count * element.size);
    }
    /// There is room for it.
    static void append(const type_info& element, bytes& all, auto make) {
        all.resize(all.size() + element.size);
        scope_guard undo{[&] { all.resize(all.size() - element.size); }};
        make(&all[all.size() - element.size]);
        undo.dismiss();
    }
    static void reserve(const type_info& element, bytes& all, std::size_t count) {
        require(count <= all.max_size() / 2 / element.size, "a vector must fit in memory");
        if (count * element.size <= all.capacity()) return;
        bytes next;
        next.reserve(std::max(count * element.size, 2 * all.size()));
        const scope_guard end_the_loser{[&] { truncate(element, next, 0); }};
        if (element.life.trivial)
            next.insert(next.end(), all.begin(), all.end());
        else
            for (std::size_t at = 0; at != all.size(); at += element.size)
                append(element, next, [&](void* to) { move_construct(element, to, &all[at]); });
        all.swap(next);
    }

    static void resize(const made_type& type, void* object, std::size_t count) {
        const type_info& element = *type.element;
        bytes& all = of(object);
        reserve(element, all, count);
        truncate(element, all, count);
        if (made_of(element) != nullptr && made_of(element)->zeroed) all.resize(count * element.size);
        while (all.size() != count * element.size) append(element, all, element.life.construct);
    }
    static void assign(const made_type& type, void* to, const void* from) {
        const type_info& element = *type.element;
        bytes& all = of(to);
        const bytes& source = of(from);
        if (to == from) return;
        reserve(element, all, size(type, from));
        if (element.life.trivial) return all.assign(source.begin(), source.end());
        truncate(element, all, size(type, from));
        std::size_t at = 0;
        for (; at != all.size(); at += element.size) assign_value(element, &all[at], &source[at]);
        for (; at != source.size(); at += element.size)
            append(element, all, [&](void* room) { copy_construct(element, room, &source[at]); });
    }
    static void move_assign(const made_type& /*type*/, void* to, void* from) noexcept { of(to).swap(of(from)); }
    static void destroy(const made_type& type, void* at) noexcept {
        truncate(*type.element, of(at), 0);
        std::destroy_at(&of(at));
    }

    // As a set or map it keeps its elements in the order given, since a save does not say how they were sorted.
    static void gather(const made_type& type, const void* object, void* out) noexcept {
        for (std::size_t i = 0; i != size(type, object); ++i)
            static_cast<const void**>(out)[i] = &of(object)[i * type.element->size];
    }
    static void clear(const made_type& type, void* object, std::size_t count) {
        truncate(*type.element, of(object), 0);
        reserve(*type.element, of(object), count);
    }
    static bool insert(const made_type& type, void* object, void* element) {
        reserve(*type.element, of(object), size(type, object) + 1);
        append(*type.element, of(object), [&](void* at) { move_construct(*type.element, at, element); });
        return true;
    }
    static void take(const made_type& type, const void* held, void* at) {
        move_construct(*type.element, at, const_cast<void*>(held));
    }
};

/// The value, and after it whether there is one.
struct with_flag : from_empty<with_flag> {
    static bool& flag(const made_type& type, const void* object) noexcept {
        return object_at<bool>(at_offset(object, type.element->size));
    }
    static void start(const made_type& type, void* at) noexcept { std::memset(at, 0, type.info.size); }
    static std::size_t size(const made_type& type, const void* object) noexcept { return flag(type, object) ? 1 : 0; }
    static void* data(const made_type& type, const void* object) noexcept {
        return flag(type, object) ? at_offset(object, 0) : nullptr;
    }
    static void destroy(const made_type& type, void* at) noexcept {
        if (std::exchange(flag(type, at), false)) destroy_value(*type.element, at);
    }
    static void resize(const made_type& type, void* object, std::size_t count) {
        if (count == 0) return destroy(type, object);
        if (!flag(type, object)) type.element->life.construct(object);
        flag(type, object) = true;
    }
    static void assign(const made_type& type, void* to, const void* from) {
        if (!flag(type, from)) return destroy(type, to);
        flag(type, to) ? assign_value(*type.element, to, from) : copy_construct(*type.element, to, from);
        flag(type, to) = true;
    }
    static void move_assign(const made_type& type, void* to, void* from) {
        if (!flag(type, from)) return destroy(type, to);
        flag(type, to) ? move_assign_value(*type.element, to, from) : move_construct(*type.element, to, from);
        flag(type, to) = true;
    }
};

struct as_links : from_empty<as_links> {
    static link_array& of(const void* object) noexcept { return object_at<link_array>(object); }

    static void start(const made_type& /*type*/, void* at) noexcept { ::new (at) link_array; }
    static std::size_t size(const made_type& /*type*/, const void* object) noexcept { return of(object).count; }
    static void* data(const made_type& /*type*/, const void* object) noexcept { return of(object).items; }
    static void resize(const made_type& type, void* object, std::size_t count) {
        of(object).resize(*type.element, count);
    }
    static void assign(const made_type& type, void* to, const void* from) {
        if (to != from) of(to).assign(*type.element, of(from));
    }
    static void move_assign(const made_type& /*type*/, void* to, void* from) noexcept { std::swap(of(to), of(from)); }
    static void destroy(const made_type& type, void* at) noexcept { of(at).release(*type.element); }
};

struct in_box : from_empty<in_box> {
    struct box {
        const made_part* held;
        void* value;
    };
    static box& of(const void* object) noexcept { return object_at<box>(object); }

    static void end(const box& old) noexcept {
        if (old.held == nullptr) return;
        const type_info& type = *old.held->type;
        destroy_value(type, old.value);
        std::pmr::new_delete_resource()->deallocate(old.value, type.size, type.alignment);
    }
    static void put(const made_part& alternative, void* object, auto make) {
        const type_info& type = *alternative.type;
        void* const room = std::pmr::new_delete_resource()->allocate(type.size, type.alignment);
        scope_guard undo{[&] { std::pmr::new_delete_resource()->deallocate(room, type.size, type.alignment); }};
        make(room);
        undo.dismiss();
        end(std::exchange(of(object), {&alternative, room}));
    }
    static void select(const made_part& alternative, void* object) {
        put(alternative, object, alternative.type->life.construct);
    }
    static void* find(const made_part& alternative, const void* object) noexcept {
        return of(object).held == &alternative ? of(object).value : nullptr;
    }

    static void start(const made_type& /*type*/, void* at) noexcept { ::new (at) box{}; }
    // A save may have any types. The default is the first alternative that is small, and cannot lead back to this one.
    static void construct(const made_type& type, void* at) {
        start(type, at);
        for (const made_part& each : type.parts)
            if (each.type->size <= 64 && (made_of(*each.type) == nullptr || !made_of(*each.type)->has_box))
                return select(each, at);
    }
    static void assign(const made_type& /*type*/, void* to, const void* from) {
        const box source = of(from);
        if (source.held == nullptr) return end(std::exchange(of(to), {}));
        if (source.held == of(to).held) return assign_value(*source.held->type, of(to).value, source.value);
        put(*source.held, to, [&](void* at) { copy_construct(*source.held->type, at, source.value); });
    }
    static void move_assign(const made_type& /*type*/, void* to, void* from) noexcept { std::swap(of(to), of(from)); }
    static void destroy(const made_type& /*type*/, void* at) noexcept { end(of(at)); }
};

} // namespace takt::detail::made_storages
